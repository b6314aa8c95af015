"""The versions of luck side by side, tested against the two demands of L1."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import sqrt
from typing import Annotated, Any, Literal, NamedTuple

from rubezh.battle.armies import luck
from rubezh.battle.model import Army, Battle
from rubezh.core.dice import odds_of
from rubezh.core.fields import AlreadyRead, Between, Length, Listed
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.lab.findings import Row, as_rows
from rubezh.lab.forces import measure_all, size_of
from rubezh.lab.runner import Runner, Size

# The stronger army's power, in hundredths of the weaker's.
RATIOS = (110, 120, 150, 200)
CLOSE_RATIO = 120
_ROUNDING = 1e-9
Verdict = Literal["met", "partly", "failed"]


class Spread(NamedTuple):
    """`spread` is luck's standard deviation, and `share` is that over power."""

    luck: str
    power: int
    command: int
    mean: float
    spread: float
    share: float


class Underdog(NamedTuple):
    """The weaker army's chances, by power and luck alone (P1). Both have the same command."""

    luck: str
    power: int
    command: int
    ratio: float
    enemy_power: int
    win: float
    draw: float


class Level(NamedTuple):
    """What this level of command adds to the one below it.

    The last three are changes in the chance to be stronger, with a draw as half, against an enemy
    at command 0: an equal one, and one that is weaker or stronger by CLOSE_RATIO.
    """

    luck: str
    power: int
    command: int
    mean: float
    spread: float
    even: float
    favourite: float
    underdog: float


class Demands(NamedTuple):
    luck: str
    matters_more_when_small: Verdict
    cut_by_command: Verdict


@dataclass(frozen=True)
class LuckQuestion:
    powers: Annotated[tuple[Annotated[int, Between(1, 500)], ...], Length(2, 20), Listed] = (
        5, 10, 20, 50, 100, 200,
    )  # fmt: skip
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD

    @property
    def versions(self) -> tuple[str, ...]:
        return self.rules.battle.luck.versions

    @property
    def sizes(self) -> list[int]:
        return sorted(set(self.powers))

    @property
    def commands(self) -> range:
        return range(self.rules.battle.luck.max_command + 1)

    @property
    def cases(self) -> list[tuple[str, int, int]]:
        return list(product(self.versions, self.sizes, self.commands))

    @property
    def size(self) -> Size:
        return size_of(len(self.cases) * (len(RATIOS) + 3), max(self.powers), 1)

    def answer(self, runner: Runner) -> "LuckFindings":
        spreads = {case: self._spread(*case) for case in self.cases}
        demands = [self._demands(version, spreads) for version in self.versions]
        levels = list(self._levels(runner, spreads))
        return LuckFindings(self, spreads, self._underdogs(runner), levels, demands)

    def _spread(self, version: str, power: int, command: int) -> Spread:
        dice = odds_of(luck(version, power, command, self.rules.battle.luck))
        spread = sqrt((dice.values - dice.mean) ** 2 @ dice.chances)
        return Spread(version, power, command, dice.mean, spread, spread / power)

    def _standoff(self, version: str, own: tuple[int, int], enemy: tuple[int, int]) -> Battle:
        red, blue = (Army(infantry=power, command=command) for power, command in (own, enemy))
        return Battle(red, blue, luck=version, rules=self.rules)

    def _underdogs(self, runner: Runner) -> list[Underdog]:
        cases = [(*c, ratio / 100, _times(c[1], ratio)) for c in self.cases for ratio in RATIOS]
        battles = [
            self._standoff(version, (power, command), (enemy, command))
            for version, power, command, _, enemy in cases
        ]
        chances = measure_all(runner, battles, "red.win", "draw").tolist()
        return [Underdog(*case, *each) for case, each in zip(cases, chances, strict=True)]

    def _levels(self, runner: Runner, spreads: dict[Any, Spread]) -> Iterator[Level]:
        battles = [
            self._standoff(version, (own, command), (enemy, 0))
            for version, power, command in self.cases
            for more in [_times(power, CLOSE_RATIO)]
            for own, enemy in ((power, power), (more, power), (power, more))
        ]
        scores = (measure_all(runner, battles, "red.win", "draw") @ (1, 0.5)).reshape(-1, 3)
        for (below, before), (row, after) in pairwise(zip(spreads.values(), scores, strict=True)):
            if row.command:
                changes = row.mean - below.mean, row.spread - below.spread
                yield Level(row.luck, row.power, row.command, *changes, *(after - before).tolist())

    def _demands(self, version: str, spreads: dict[Any, Spread]) -> Demands:
        by_size = [[spreads[version, p, c].share for p in self.sizes] for c in self.commands]
        by_command = [[spreads[version, p, c].spread for c in self.commands] for p in self.sizes]
        return Demands(version, _falls(by_size), _falls(by_command))


def _times(power: int, hundredths: int) -> int:
    return -(-power * hundredths // 100)


def _falls(runs: Sequence[Sequence[float]]) -> Verdict:
    """Met if each run falls at every step while any luck is left; partly if each falls overall."""
    lucky = [run for run in runs if max(run) > _ROUNDING]
    if not lucky or any(run[-1] > run[0] - _ROUNDING for run in lucky):
        return "failed"
    steps = (step for run in lucky for step in pairwise(run))
    steady = all(after < max(before - _ROUNDING, _ROUNDING) for before, after in steps)
    return "met" if steady else "partly"


@dataclass(frozen=True)
class LuckFindings:
    question: LuckQuestion
    spreads: dict[tuple[str, int, int], Spread]
    underdogs: list[Underdog]
    levels: list[Level]
    demands: list[Demands]

    def facts(self) -> dict[str, Any]:
        return {"versions": list(self.question.versions)}

    def tables(self) -> dict[str, Iterable[Row]]:
        return {
            "rows": as_rows(self.spreads.values()),
            "underdog": as_rows(self.underdogs),
            "command": as_rows(self.levels),
            "demands": as_rows(self.demands),
        }
