"""The best army for a budget: against a given army, or against its own best counter."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np

from rubezh.battle.batch_odds import measured
from rubezh.battle.model import MAX_COUNT, Army, Battle, Count
from rubezh.battle.rounds_odds import MAX_UNITS
from rubezh.core.distribution import Chances
from rubezh.core.fields import AlreadyRead, AnyCase, Between, Length, Listed
from rubezh.core.names import ARMS
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.lab.builds import Build, Market
from rubezh.lab.findings import Row
from rubezh.lab.forces import KINDS, Ground, KindName, hex_of, size_of
from rubezh.lab.runner import Runner, Size
from rubezh.lab.search import Duel, Search

BestRole = Literal["both", "attack", "defend"]
RUNNERS_UP = 4
EVEN = 0.5 + 1e-9
_GIVEN: Build = ()  # stands for the army in `against`
_TIE_BREAK = 1e-12  # of equal chances, the wider mean margin is better
_MIRROR = 2.0  # above any chance, so that no build is its own counter
_SCANS, _CLIMBING_DUELS = 4, 2500  # about what a search takes


class Entry(NamedTuple):
    """`chance` is the entry's own against a given army, and otherwise the best's against it."""

    label: str
    build: Build
    chance: float


@dataclass(frozen=True)
class BestQuestion:
    """In the role `both`, each army attacks once, and the two chances are averaged."""

    budget: Annotated[int, Between(1, 100_000)] = 60
    against: Annotated[Army | None, AlreadyRead] = None
    role: Annotated[BestRole, AnyCase] = "both"
    ground: Ground = "plain"
    fortification: Count = 0
    kinds: Annotated[tuple[KindName, ...], Length(1, len(KINDS)), Listed] = KINDS
    exhaustive_up_to: Annotated[int, Between(0, 1_000_000)] = 30_000
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD

    @cached_property
    def market(self) -> Market:
        costs = tuple(getattr(self.rules.costs, kind) for kind in KINDS)
        return Market(self.budget, costs, tuple(n for n, k in enumerate(KINDS) if k in self.kinds))

    @cached_property
    def builds(self) -> int:
        return self.market.count()

    @property
    def exhaustive(self) -> bool:
        return self.builds <= self.exhaustive_up_to

    def check(self) -> None:
        if not set(self.kinds) & set(ARMS):
            raise refusal("no_units", ("kinds",))
        market, rounds = self.market, self.rules.battle.rounds.default
        least = market.costs[market.cheapest_arm]
        most = MAX_COUNT * min(market.costs[kind] for kind in market.on_sale)
        most = most if rounds == 1 else min(most, MAX_UNITS * least)
        if self.budget < least:
            raise refusal("too_small", ("budget",), given=self.budget, limit=least)
        if self.budget > most:
            raise refusal("too_large", ("budget",), given=self.budget, limit=most)

    @property
    def size(self) -> Size:
        units = self.budget // self.market.costs[self.market.cheapest_arm]
        if self.against:
            duels = self.builds if self.exhaustive else _CLIMBING_DUELS
            units = max(units, self.against.size)
        else:
            climbing = _CLIMBING_DUELS * 2 * units.bit_length()
            duels = min(climbing, self.builds**2) + _SCANS * self.builds * self.exhaustive
        size = size_of(duels, units, self.rules.battle.rounds.default)
        return size._replace(seconds=size.seconds * (3 if self.role == "both" else 1.5))

    def answer(self, runner: Runner) -> "BestFindings":
        def scores(duels: list[Duel]) -> list[float]:
            return list(runner.all(partial(_scores, self), duels).tolist())

        search = Search(self.market, scores)
        every = self.market.every_build() if self.exhaustive else None
        yardsticks = list(self.market.yardsticks().items())
        if self.against:
            best, *others = search.ranked(_GIVEN, every)[: RUNNERS_UP + 1]
            named = [("best", best), *(("runner_up", build) for build in others), *yardsticks]
            duels = [(build, _GIVEN) for _, build in named]
        else:
            _, best, counter = search.safest(every)
            named = [("best", best), ("counter", counter), *yardsticks]
            duels = [(best, counter), *((best, build) for _, build in named[1:])]
        chances = _fought(self, duels)[:, 0].tolist()
        return BestFindings(self, [Entry(*n, c) for n, c in zip(named, chances, strict=True)])

    def battle(self, duel: Duel, attacks: bool) -> Battle:
        """The first build is red."""
        red, blue = ("attack", "defend") if attacks else ("defend", "attack")
        enemy = self._given[blue] if duel[1] == _GIVEN else _army(duel[1], blue)
        return Battle(_army(duel[0], red), enemy, self._hex, rules=self.rules)

    @cached_property
    def _hex(self) -> Any:
        return hex_of(self.ground, self.rules, self.fortification)

    @cached_property
    def _given(self) -> dict[str, Army]:
        army = self.against or Army()
        return {"attack": replace(army, stance="attack"), "defend": replace(army, stance="defend")}


@lru_cache(maxsize=4096)
def _army(build: Build, stance: Any) -> Army:
    counts: dict[str, Any] = dict(zip(KINDS, build, strict=True))
    return Army(stance=stance, **counts)


def _fought(question: BestQuestion, duels: list[Duel]) -> Chances:
    """Each duel's chance and mean margin, for its first build."""
    roles = []
    if question.role != "defend":
        roles.append(measured([question.battle(d, True) for d in duels], ("red.advance", "margin")))
    if question.role != "attack":
        lost = measured([question.battle(d, False) for d in duels], ("blue.advance", "margin"))
        roles.append(np.column_stack((1 - lost[:, 0], lost[:, 1])))
    means: Chances = np.mean(roles, 0)
    return means


def _scores(question: BestQuestion, duels: list[Duel]) -> Chances:
    chances, margins = _fought(question, duels).T
    # Rounded, so that a duel scores the same whichever others it is worked out with.
    scores: Chances = chances.round(10) + _TIE_BREAK * margins.round(2)
    if question.role == "both":
        scores[[own == enemy for own, enemy in duels]] = _MIRROR
    return scores


@dataclass(frozen=True)
class BestFindings:
    question: BestQuestion
    entries: list[Entry]

    @property
    def beats_everything(self) -> bool | None:
        """Whether the best build is favoured against every other that was tried."""
        return None if self.question.against else self.entries[0].chance > EVEN

    def facts(self) -> dict[str, Any]:
        question, best = self.question, self.entries[0]
        return {
            "budget": question.budget,
            "role": question.role,
            "best": {kind: count for kind, count in zip(KINDS, best.build, strict=True) if count},
            "chance": best.chance,
            "beats_everything": self.beats_everything,
            "exhaustive": question.exhaustive,
            "builds": question.builds,
        }

    def tables(self) -> dict[str, Iterable[Row]]:
        cost = self.question.market.cost
        rows = [
            {"army": label, **dict(zip(map(str, KINDS), build, strict=True))}
            | {"cost": cost(build), "chance": chance}
            for label, build, chance in self.entries
        ]
        return {"rows": rows}
