"""A few figures of each of many battles, at a fraction of the cost of their whole odds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from rubezh.battle import active, passive_odds, round_odds
from rubezh.battle.batch_passive import Standoffs
from rubezh.battle.batch_round import Clashes
from rubezh.battle.batch_rounds import SeveralRounds, TooManyRollsError
from rubezh.battle.model import Battle
from rubezh.battle.odds import ArmyOdds, exact_odds
from rubezh.core.distribution import Chances
from rubezh.core.names import SIDES, Side

# Each is a chance or a mean, named after its key in the odds.
FIGURES = ("advance", "win", "destroyed", "losses", "aircraft_lost", "intel")
MEASURES = (*(f"{side}.{figure}" for side in SIDES for figure in FIGURES), "draw", "margin")
_FEWEST_TO_SHARE = 8  # battles of several rounds
_SIDE_OF: dict[str, Side] = {"red": "red", "blue": "blue", "": "red"}
_OF_MARGIN: dict[str, Callable[[Any], Any]] = {
    "margin": lambda margin: margin,
    "draw": lambda margin: margin == 0,
    "win": lambda margin: margin > 0,
}


def parted(measure: str) -> tuple[Side, str]:
    """Whose figure it is, and which. The margin is red's."""
    side, _, figure = measure.rpartition(".")
    return _SIDE_OF[side], figure


def is_chance(measure: str) -> bool:
    return parted(measure)[1] in ("advance", "win", "destroyed", "draw")


def measured(battles: Sequence[Battle], measures: Sequence[str]) -> Chances:
    """A row for each battle, and a column for each measure."""
    alike = defaultdict(list)
    for row, battle in enumerate(battles):
        alike[id(battle.rules), battle.red.stance, battle.blue.stance, battle.rounds].append(row)
    table, wanted = np.empty((len(battles), len(measures))), list(map(parted, measures))
    for rows in alike.values():
        batch = _Batch([battles[row] for row in rows], wanted)
        for column, (side, figure) in enumerate(wanted):
            table[rows, column] = batch.figures(side, figure)
    return table


class _Batch:
    """Battles that share their rules, stances and rounds. Only what is asked for is worked out."""

    def __init__(self, battles: list[Battle], wanted: list[tuple[Side, str]]) -> None:
        self.battles, self.model = battles, battles[0]
        self._endings = [
            (side, figure)
            for side, figure in wanted
            if figure in ("losses", "destroyed")
            or (figure == "advance" and self.model.army(side).attacks)
        ]

    def figures(self, side: Side, figure: str) -> Any:
        is_passive = self.model.kind == "passive"
        if figure in _OF_MARGIN:
            sign = 1 if side == "red" else -1
            return self._first_rounds.expected(lambda margin: _OF_MARGIN[figure](sign * margin))
        if figure == "intel":
            return is_passive and [passive_odds.intel_gained(b, side).mean for b in self.battles]
        if figure == "aircraft_lost":
            return not is_passive and [_aircraft_lost(battle, side) for battle in self.battles]
        if (side, figure) not in self._endings:
            return 0.0
        if self.model.round_limit == 1:
            return self._first_rounds.ending(side, figure)
        means = self._all_rounds[:, self._endings.index((side, figure))]
        return means.clip(max=1) if is_chance(figure) else means

    @cached_property
    def _first_rounds(self) -> Clashes | Standoffs:
        if self.model.kind == "passive":
            return Standoffs(self.battles)
        return Clashes([(b, b.red.units, b.blue.units) for b in self.battles], with_aircraft=True)

    @cached_property
    def _all_rounds(self) -> Chances:
        if len(self.battles) >= _FEWEST_TO_SHARE:
            with suppress(TooManyRollsError):
                return SeveralRounds(self.battles, self._endings).means()
        whole = map(exact_odds, self.battles)
        return np.array([[_ending(odds.army(s), f) for s, f in self._endings] for odds in whole])


def _ending(army: ArmyOdds, figure: str) -> Any:
    return army.losses.mean if figure == "losses" else getattr(army, figure)


def _aircraft_lost(battle: Battle, side: Side) -> float:
    fronts = active.muster(battle, battle.red.units, battle.blue.units)
    return round_odds.downed(round_odds.sorties(battle, *fronts)[SIDES.index(side)]).mean
