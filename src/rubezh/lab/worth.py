"""What one more of each arm or aircraft adds, and so what it should cost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from statistics import fmean, median
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np

from rubezh.battle.batch_odds import measured
from rubezh.battle.model import Army, Battle
from rubezh.core.distribution import Chances
from rubezh.core.fields import AlreadyRead, Between, Length, Listed
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.lab.findings import Row, as_rows
from rubezh.lab.forces import KINDS, MIXES, Ground, Kind, army, bombarding, hex_of, size_of
from rubezh.lab.runner import Runner, Size

Role = Literal["attack", "defend", "passive"]
ROLES: tuple[Role, ...] = ("attack", "defend", "passive")
ACTIVE_ROLES = ROLES[:2]
TOLERANCE = 0.1  # a cost within this share of the fair one is fair
_SUCCESS = {"attack": "red.advance", "defend": "blue.advance", "passive": "red.win"}
_NOTHING = 1e-9
Pair = tuple[str, str]


class Gain(NamedTuple):
    """What one more adds, on average over the mixes of both armies.

    `chance` is to advance, to hold, or in a passive battle to be stronger. `exchange` is the
    enemy's losses less the army's own.
    """

    kind: Kind
    role: Role
    size: int
    ground: str
    chance: float
    exchange: float
    intel: float


class Price(NamedTuple):
    """The cost at which a kind would be as good a buy as the middle one: overall, and by role."""

    kind: Kind
    cost: int
    fair: float
    fair_in_attack: float
    fair_in_defence: float
    verdict: Literal["overpriced", "fair", "underpriced"]


@dataclass(frozen=True)
class WorthQuestion:
    sizes: Annotated[tuple[Annotated[int, Between(1, 500)], ...], Length(1, 10), Listed] = (
        10, 20, 50,
    )  # fmt: skip
    grounds: Annotated[tuple[Ground, ...], Length(1, 6), Listed] = (
        "plain", "forest", "hills", "mountains",
    )  # fmt: skip
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD

    @property
    def cases(self) -> list[tuple[Role, int, str]]:
        return list(product(ROLES, sorted(set(self.sizes)), dict.fromkeys(self.grounds)))

    @property
    def size(self) -> Size:
        count = sum(len(_pairs(role)) for role, _, _ in self.cases) * (len(KINDS) + 1)
        return size_of(count, max(self.sizes), self.rules.battle.rounds.default)

    def answer(self, runner: Runner) -> "WorthFindings":
        gains = []
        pieces = ([case] * (len(_pairs(case[0])) * (len(KINDS) + 1)) for case in self.cases)
        results = runner.each(partial(_gains, self.rules), pieces)
        for case, result in zip(self.cases, results, strict=True):
            by_kind = zip(KINDS, result.reshape(len(KINDS), -1).tolist(), strict=True)
            gains += [Gain(kind, *case, *figures) for kind, figures in by_kind]
        return WorthFindings(self, gains)


def _pairs(role: Role) -> list[Pair]:
    """A passive battle hardly depends on the army's own mix."""
    return list(product(["mixed"] if role == "passive" else MIXES, MIXES))


def _gains(rules: Ruleset, piece: list[tuple[Role, int, str]]) -> Chances:
    """The piece names its case once for each battle, which is how progress is counted."""
    role, size, ground = piece[0]
    battles = [b for pair in _pairs(role) for b in _battles(rules, role, size, ground, pair)]
    figures = measured(battles, (_SUCCESS[role], "blue.losses", "red.losses", "red.intel"))
    means = figures.reshape(-1, len(KINDS) + 1, figures.shape[1]).mean(0)
    chance, inflicted, suffered, intel = (means[1:] - means[0]).T
    return np.column_stack((-chance if role == "defend" else chance, inflicted - suffered, intel))


def _battles(rules: Ruleset, role: Role, size: int, ground: str, pair: Pair) -> Iterator[Battle]:
    """Red as it is, and then with one more of each kind."""
    own = army(pair[0], size, "attack" if role == "attack" else "defend")
    enemy = army(pair[1], size, "attack" if role == "defend" else "defend")
    place = hex_of(ground, rules)
    armies = [own]
    for kind in KINDS:
        more: dict[str, Any] = {kind: getattr(own, kind) + 1}
        armies.append(replace(own, **more))
    if role == "passive":
        armies, enemy = [_busy(a, place.terrain) for a in armies], _busy(enemy, place.terrain)
    return (Battle(each, enemy, place, rules=rules) for each in armies)


def _busy(idle: Army, cover: int) -> Army:
    """Every gun bombards, and all special forces scout."""
    operations = replace(bombarding(idle).operations, recon=idle.special_forces)
    return replace(idle, cover=cover, operations=operations)


@dataclass(frozen=True)
class WorthFindings:
    question: WorthQuestion
    gains: list[Gain]

    def mean(self, kind: str, figure: str, roles: Iterable[Role], **where: object) -> float:
        return fmean(
            getattr(gain, figure)
            for gain in self.gains
            if gain.kind == kind and gain.role in roles
            if all(getattr(gain, key) == value for key, value in where.items())
        )

    def fair_costs(
        self, roles: Iterable[Role] = ACTIVE_ROLES, **where: object
    ) -> dict[Kind, float]:
        """Scaled to the median buy, so that a wrong cost of any one kind shows as its own fault."""
        costs = self.question.rules.costs
        adds = {kind: max(0.0, self.mean(kind, "chance", roles, **where)) for kind in KINDS}
        rates = [getattr(costs, kind) / gain for kind, gain in adds.items() if gain > _NOTHING]
        return {kind: gain * median(rates or [0]) for kind, gain in adds.items()}

    def prices(self) -> list[Price]:
        """The worst buy comes first."""
        fair = self.fair_costs()
        attack, defence = (self.fair_costs([role]) for role in ACTIVE_ROLES)
        prices = []
        for kind in KINDS:
            cost = getattr(self.question.rules.costs, kind)
            # Costs are whole numbers, so half a point out is as near as one can be.
            is_fair = abs(cost - fair[kind]) <= max(0.5, TOLERANCE * fair[kind])
            verdict: Any = (
                "fair" if is_fair else "overpriced" if cost > fair[kind] else "underpriced"
            )
            prices.append(Price(kind, cost, fair[kind], attack[kind], defence[kind], verdict))
        return sorted(prices, key=lambda price: price.fair / price.cost)

    def facts(self) -> dict[str, Any]:
        return {"fair_costs": {kind: max(1, round(c)) for kind, c in self.fair_costs().items()}}

    def tables(self) -> dict[str, Iterable[Row]]:
        return {"rows": as_rows(self.gains), "prices": as_rows(self.prices())}
