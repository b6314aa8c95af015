"""A sweep of a whole scenario or mission by self-play: what is asked, and how the games went."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from rubezh.bots.series import CONFIDENCE, Series, wilson_interval
from rubezh.campaign.scenario import Scenario
from rubezh.core.ruleset import Ruleset
from rubezh.lab.axes import Axis
from rubezh.lab.findings import Row
from rubezh.table.mission import Mission

DRAWS = "draws"


class Share(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class SeriesPlan:
    """`measure` is a side, a bot or DRAWS. Every point plays from the same seeds."""

    subject: Mission | Scenario
    rules: Ruleset
    axes: tuple[Axis, ...]
    measure: str
    bots: tuple[str, ...]
    games: int
    seed: str

    @property
    def points(self) -> list[tuple[Any, ...]]:
        return list(product(*(axis.values for axis in self.axes)))


@dataclass(frozen=True)
class SeriesFindings:
    """`series` has one for each point."""

    question: SeriesPlan
    series: list[Series]

    @property
    def shares(self) -> list[Share]:
        games, shares = self.question.games, []
        for tally in map(Series.to_dict, self.series):
            count = (tally["wins"] | {DRAWS: tally["draws"]} | tally["seats"])[
                self.question.measure
            ]
            shares.append(Share(count / games, *wilson_interval(count, games)))
        return shares

    def facts(self) -> dict[str, Any]:
        plan = self.question
        return {
            "measure": plan.measure,
            "axes": {axis.path: list(axis.values) for axis in plan.axes},
            "bots": list(plan.bots),
            "seed": plan.seed,
            "confidence": CONFIDENCE,
        }

    def tables(self) -> dict[str, Iterable[Row]]:
        paths, rows = [axis.path for axis in self.question.axes], []
        for point, share, played in zip(
            self.question.points, self.shares, self.series, strict=True
        ):
            tally = played.to_dict()
            rows.append(
                dict(zip(paths, point, strict=True))
                | {"value": share.value, "low": share.low, "high": share.high}
                | {"games": tally["games"], "draws": tally["draws"]}
                | {f"wins.{side}": count for side, count in tally["seats"].items()}
            )
        return {"rows": rows}
