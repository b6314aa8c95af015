"""A few figures of each of many battles, at a fraction of the cost of their whole odds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from rubezh.battle import active, passive_odds, round_odds
from rubezh.battle.batch_round import FirstRounds
from rubezh.battle.model import Battle
from rubezh.battle.odds import exact_odds
from rubezh.core.distribution import Chances, Distribution
from rubezh.core.names import SIDES, Side

# Each is a chance or a mean, named after its key in the odds.
FIGURES = ("advance", "win", "destroyed", "losses", "aircraft_lost", "intel")
MEASURES = (*(f"{side}.{figure}" for side in SIDES for figure in FIGURES), "draw", "margin")
_SIDE_OF: dict[str, Side] = {"red": "red", "blue": "blue", "": "red"}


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
    table = np.empty((len(battles), len(measures)))
    for rows in alike.values():
        batch = _Batch([battles[row] for row in rows])
        for column, measure in enumerate(measures):
            table[rows, column] = batch.figures(*parted(measure))
    return table


class _Batch:
    """Battles that share their rules, stances and rounds. Only what is asked for is worked out."""

    def __init__(self, battles: list[Battle]) -> None:
        self.battles, self.model = battles, battles[0]
        self._losses: dict[Side, list[Distribution]] = {}

    def figures(self, side: Side, figure: str) -> Any:
        is_passive = self.model.kind == "passive"
        if figure in ("win", "draw", "margin"):
            return self._of_margin(side, figure)
        if figure == "intel":
            return is_passive and [passive_odds.intel_gained(b, side).mean for b in self.battles]
        if figure == "aircraft_lost":
            return not is_passive and [_aircraft_lost(battle, side) for battle in self.battles]
        if figure == "advance" and not self.model.army(side).attacks:
            return 0.0
        if not is_passive and self.model.round_limit == 1:
            return self._first_rounds.ending(side, figure)
        if figure == "advance":
            return [odds.army(side).advance for odds in self._whole_odds]
        if figure == "losses":
            return [losses.mean for losses in self._losses_of(side)]
        pairs = zip(self._losses_of(side), self.battles, strict=True)
        return [losses.at_least(battle.army(side).size) for losses, battle in pairs]

    def _of_margin(self, side: Side, figure: str) -> Any:
        rule: Callable[[Any], Any] = {
            "margin": lambda margin: margin,
            "draw": lambda margin: margin == 0,
            "win": lambda margin: margin > 0 if side == "red" else margin < 0,
        }[figure]
        if self.model.kind == "active":
            return self._first_rounds.expected(rule)
        margins = self._passive_margins
        chances = round_odds.stacked([margin.chances for margin in margins])
        least = np.array([margin.least for margin in margins])[:, None]
        return (rule(least + np.arange(chances.shape[1])) * chances).sum(1) / chances.sum(1)

    def _losses_of(self, side: Side) -> list[Distribution]:
        if self.model.kind == "active":
            return [odds.army(side).losses for odds in self._whole_odds]
        if side not in self._losses:
            pairs = zip(self.battles, self._passive_margins, strict=True)
            self._losses[side] = [
                passive_odds.harm(b, side, margin).losses() for b, margin in pairs
            ]
        return self._losses[side]

    @cached_property
    def _first_rounds(self) -> FirstRounds:
        return FirstRounds(self.battles)

    @cached_property
    def _passive_margins(self) -> list[Distribution]:
        return [passive_odds.passive_margin(battle) for battle in self.battles]

    @cached_property
    def _whole_odds(self) -> list[Any]:
        return [exact_odds(battle) for battle in self.battles]


def _aircraft_lost(battle: Battle, side: Side) -> float:
    fronts = active.muster(battle, battle.red.units, battle.blue.units)
    return round_odds.downed(round_odds.sorties(battle, *fronts)[SIDES.index(side)]).mean
