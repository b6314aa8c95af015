"""The chances of an active battle of several rounds (B12).

Losses always follow one order, so the state between rounds is two numbers: how many units each
army has lost. A round takes every state that is still being fought in, many at a time.
"""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from rubezh.battle import active
from rubezh.battle.active import Stakes
from rubezh.battle.armies import casualties, loss_order, survivors
from rubezh.battle.model import Army, Battle, Units
from rubezh.battle.round_odds import Clash, Ending, clash, joint_chances
from rubezh.core.distribution import NEGLIGIBLE, Chances, Distribution, share
from rubezh.core.refusals import refusal

MAX_UNITS = 200
MAX_WORK = 2_000_000_000  # cells; the standard rules stay far below it
_BATCH_CELLS = 60_000  # small enough for the processor's cache

# Red's losses, blue's losses, the chance of getting there, and the dice and stakes of the round.
State = tuple[int, int, float, Clash, Stakes, Stakes]


def check_size(battle: Battle) -> None:
    largest = max(battle.red.size, battle.blue.size)
    if largest > MAX_UNITS:
        raise refusal("too_many_for_rounds", ("rounds",), units=largest, limit=MAX_UNITS)


def several_rounds(
    battle: Battle, red: active.Front, blue: active.Front, dice: Clash
) -> tuple[Ending, Ending]:
    rules = battle.rules.battle
    shape = (battle.red.size + 1, battle.blue.size + 1)
    goes_on = ~(
        active.stops(battle.red, np.arange(shape[0]), rules)[:, None]
        | active.stops(battle.blue, np.arange(shape[1]), rules)
    )
    red_after, blue_after = _units_after(battle, battle.red), _units_after(battle, battle.blue)
    complete, work = True, 0

    def later_states(fighting: Chances) -> Iterator[State]:
        reds, blues = fighting.nonzero()
        for red_lost, blue_lost, chance in zip(
            reds.tolist(), blues.tolist(), fighting[reds, blues].tolist(), strict=True
        ):
            nonlocal complete
            if chance < NEGLIGIBLE:
                complete = False
                continue
            red, blue = active.muster(battle, red_after(red_lost), blue_after(blue_lost))
            yield red_lost, blue_lost, chance, clash(red, blue, None), red.stakes, blue.stakes

    # Planes: nobody has advanced, red has, blue has.
    ends = np.zeros((3, *shape))
    states: Iterator[State] = iter([(0, 0, 1.0, dice, red.stakes, blue.stakes)])
    for rounds_left in reversed(range(battle.round_limit)):
        for batch, cells in _batches(states):
            work += cells
            if work > MAX_WORK:
                raise refusal("odds_too_large", ("rounds",))
            complete = complete and all(s[3].rest.complete and s[3].armour.complete for s in batch)
            _fight_round(battle, batch, ends)
        fighting = ends[0] * goes_on
        if not rounds_left or not fighting.any():
            break
        ends[0] -= fighting
        states = later_states(fighting)

    nobody, reds, blues = ends.sum(axis=(1, 2)).tolist()
    losses = ends.sum(axis=0)
    of_red, of_blue = losses.sum(axis=1), losses.sum(axis=0)
    return (
        Ending(Distribution(0, of_red / of_red.sum(), complete), share(reds, nobody + blues)),
        Ending(Distribution(0, of_blue / of_blue.sum(), complete), share(blues, nobody + reds)),
    )


def _units_after(battle: Battle, army: Army) -> Callable[[int], Units]:
    units, order = army.units, loss_order(army, battle.rules.battle)
    return cache(lambda lost: survivors(units, casualties(units, order, lost)))


def _batches(states: Iterator[State]) -> Iterator[tuple[list[State], int]]:
    batch: list[State] = []
    rows = span = 0
    for state in states:
        batch.append(state)
        rows, span = max(rows, len(state[3].armour.chances)), max(span, len(state[3].rest.chances))
        if (cells := len(batch) * rows * (span + rows)) > _BATCH_CELLS:
            yield batch, cells
            batch, rows, span = [], 0, 0
    if batch:
        yield batch, cells


def _stacked(parts: list[Chances]) -> Chances:
    stack = np.zeros((len(parts), max(map(len, parts))))
    for row, part in zip(stack, parts, strict=True):
        row[: len(part)] = part
    return stack


def _fight_round(battle: Battle, batch: list[State], ends: Chances) -> None:
    """Adds to `ends` the chance of each way in which a round from these states can end."""
    rules = battle.rules.battle
    armour = _stacked([state[3].armour.chances for state in batch])
    armour *= np.array([state[2] for state in batch])[:, None]
    rest = _stacked([state[3].rest.chances for state in batch])
    chances = joint_chances(armour, rest, rules.armour.effect)

    _, height, width = ends.shape
    start, least_rest, least_armour, *stakes = np.array(
        [
            (red_lost * width + blue_lost, dice.rest.least, dice.armour.least, *red, *blue)
            for red_lost, blue_lost, _, dice, red, blue in batch
        ]
    ).T[:, :, None, None]
    margin = least_rest + least_armour * rules.armour.effect + np.arange(chances.shape[2])
    saved = active.saves(least_armour + np.arange(chances.shape[1])[:, None], rules)
    red_saved, blue_saved = np.maximum(saved, 0), np.maximum(-saved, 0)
    red, blue = active.settle(
        battle, Stakes(*stakes[:3]), Stakes(*stakes[3:]), margin, red_saved, blue_saved
    )

    cell = red.lost * width + blue.lost + start
    for plane, outcome in enumerate((red, blue), 1):
        if outcome.advances is not False:
            cell += outcome.advances * (plane * height * width)
    ends += np.bincount(cell.ravel(), chances.ravel(), ends.size).reshape(ends.shape)
