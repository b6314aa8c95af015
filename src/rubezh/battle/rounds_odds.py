"""The chances of an active battle of several rounds (B12).

Losses always follow one order, so the state between rounds is two numbers: how many units each
army has lost. A round takes every state that is still being fought in, many at a time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from rubezh.battle import active
from rubezh.battle.active import Front, Stakes
from rubezh.battle.armies import casualties, loss_order, survivors
from rubezh.battle.model import Army, Battle, Units
from rubezh.battle.round_odds import Clash, Ending, clash, joint_chances, stacked
from rubezh.core.distribution import NEGLIGIBLE, Chances, Distribution, share, trimmed
from rubezh.core.refusals import refusal

MAX_UNITS = 200
MAX_WORK = 2_000_000_000  # cells; ten times the most that a search of standard battles has found
_BATCH_CELLS = 30_000  # small enough for the processor's cache
_REMEMBERED_STATES = 500
_UNLIKELY = 1e-7


@dataclass(slots=True)
class _State:
    """A round that can come about. `cell` is where its losses so far stand in the table of ends."""

    cell: int
    red: Stakes
    blue: Stakes
    rest: Distribution
    armour: Distribution

    def shortened(self, chance: float) -> "_State":
        """A state that is itself unlikely has longer tails that are negligible."""
        floor = min(NEGLIGIBLE / chance, _UNLIKELY)
        dice = (trimmed(d.least, d.chances, d.complete, floor) for d in (self.rest, self.armour))
        return _State(self.cell, self.red, self.blue, *dice)


class UnitsAfter(dict[int, Units]):
    """An army's units, by how many it has lost."""

    def __init__(self, battle: Battle, army: Army) -> None:
        self.units, self.order = army.units, loss_order(army, battle.rules.battle)

    def __missing__(self, lost: int) -> Units:
        left = self[lost] = survivors(self.units, casualties(self.units, self.order, lost))
        return left


class _LaterStates(dict[int, _State]):
    """The state at each cell. A later round often starts from a cell that an earlier one did."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.red, self.blue = UnitsAfter(battle, battle.red), UnitsAfter(battle, battle.blue)

    def __missing__(self, cell: int) -> _State:
        red_lost, blue_lost = divmod(cell, self.battle.blue.size + 1)
        red, blue = active.muster(self.battle, self.red[red_lost], self.blue[blue_lost])
        state = _State(cell, red.stakes, blue.stakes, *clash(red, blue, None))
        if len(self) < _REMEMBERED_STATES:
            self[cell] = state
        return state


def check_size(battle: Battle) -> None:
    largest = max(battle.red.size, battle.blue.size)
    if largest > MAX_UNITS:
        raise refusal("too_many_for_rounds", ("rounds",), units=largest, limit=MAX_UNITS)


def several_rounds(battle: Battle, red: Front, blue: Front, dice: Clash) -> tuple[Ending, Ending]:
    rules, shape = battle.rules.battle, (battle.red.size + 1, battle.blue.size + 1)
    red_stops = active.stops(battle.red, np.arange(shape[0]), rules)
    goes_on = ~(red_stops[:, None] | active.stops(battle.blue, np.arange(shape[1]), rules)).ravel()
    # The chance of each pair of losses: when nobody has advanced, when red has, when blue has.
    ends = np.zeros((3, shape[0] * shape[1]))
    later, complete, work = _LaterStates(battle), True, 0

    fighting: Iterable[tuple[_State, float]] = [(_State(0, red.stakes, blue.stakes, *dice), 1.0)]
    for rounds_left in reversed(range(battle.round_limit)):
        for states, chances in _batches(fighting):
            work += _fight_round(battle, states, chances, ends)
            if work > MAX_WORK:
                raise refusal("odds_too_large", ("rounds",))
            complete = complete and all(s.rest.complete and s.armour.complete for s in states)
        cells = (ends[0] * goes_on).nonzero()[0]
        if not rounds_left or not len(cells):
            break
        reached = ends[0, cells].tolist()
        ends[0, cells] = 0
        complete = complete and min(reached) >= NEGLIGIBLE
        fighting = (
            (later[cell] if chance >= _UNLIKELY else later[cell].shortened(chance), chance)
            for cell, chance in zip(cells.tolist(), reached, strict=True)
            if chance >= NEGLIGIBLE
        )

    nobody, reds, blues = np.add.reduce(ends, 1).tolist()
    losses = np.add.reduce(ends).reshape(shape)
    of_red, of_blue = (
        Distribution(0, sums / np.add.reduce(sums), complete)
        for sums in (np.add.reduce(losses, 1), np.add.reduce(losses, 0))
    )
    return Ending(of_red, share(reds, nobody + blues)), Ending(of_blue, share(blues, nobody + reds))


def _batches(
    fighting: Iterable[tuple[_State, float]],
) -> Iterator[tuple[list[_State], list[float]]]:
    states, chances, cells = [], [], 0
    for state, chance in fighting:
        states.append(state)
        chances.append(chance)
        rows = len(state.armour.chances)
        cells += rows * (rows + len(state.rest.chances))
        if cells > _BATCH_CELLS:
            yield states, chances
            states, chances, cells = [], [], 0
    if states:
        yield states, chances


def _fight_round(battle: Battle, states: list[_State], reached: list[float], ends: Chances) -> int:
    """Adds to `ends` each way in which a round from these states can end, and counts the cells."""
    rules = battle.rules.battle
    armour = stacked([state.armour.chances for state in states]) * np.array(reached)[:, None]
    rest = stacked([state.rest.chances for state in states])
    chances = joint_chances(armour, rest, rules.armour.effect)

    # Axes: the state, the armour's successes, the margin.
    numbers = [
        (
            s.cell,
            s.rest.least + s.armour.least * rules.armour.effect,
            s.armour.least,
            *s.red,
            *s.blue,
        )
        for s in states
    ]
    columns = numbers[0] if len(states) == 1 else np.array(numbers).T[:, :, None, None]
    start, least_margin, least_armour, *stakes = columns
    margin = least_margin + np.arange(chances.shape[2])
    saved = active.saves(least_armour + np.arange(chances.shape[1])[:, None], rules)
    red_saved = np.maximum(saved, 0) if any(s.armour.least >= 0 for s in states) else 0
    blue_saved = np.maximum(-saved, 0) if any(s.armour.least < 0 for s in states) else 0
    red, blue = Stakes(*stakes[:3]), Stakes(*stakes[3:])
    red_lost, blue_lost = active.losses(battle, red, blue, margin, red_saved, blue_saved)

    cell = red_lost * (battle.blue.size + 1) + blue_lost + start
    advancing = active.advancing(battle, red, blue, margin, red_lost, blue_lost)
    for plane, advances in enumerate(advancing, 1):
        if advances is not False:
            cell += advances * (plane * ends.shape[1])
    np.add.at(ends.ravel(), cell.ravel(), chances.ravel())
    return chances.size
