"""The armies that a budget can buy. A build is a count of each kind, in the order of KINDS."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from operator import mul

from rubezh.core.names import ARMS
from rubezh.lab.forces import KINDS, MIXES

Build = tuple[int, ...]


@dataclass(frozen=True)
class Market:
    """`on_sale` has the places in KINDS of what may be bought."""

    budget: int
    costs: tuple[int, ...]
    on_sale: tuple[int, ...]

    def cost(self, build: Sequence[int]) -> int:
        return int(sum(map(mul, build, self.costs)))

    def count(self) -> int:
        """How many builds have a unit. Those that spend less count too: more can be worse."""
        aircraft = [kind for kind in self.on_sale if kind >= len(ARMS)]
        return self._ways(self.on_sale) - self._ways(aircraft)

    def _ways(self, kinds: Sequence[int]) -> int:
        ways = [1] + [0] * self.budget
        for cost in (self.costs[kind] for kind in kinds):
            for spent in range(cost, self.budget + 1):
                ways[spent] += ways[spent - cost]
        return sum(ways)

    def every_build(self) -> list[Build]:
        begun: list[tuple[Build, int]] = [((), self.budget)]
        for kind, cost in enumerate(self.costs):
            begun = [
                ((*counts, count), left - count * cost)
                for counts, left in begun
                if kind < len(ARMS) or _has_units(counts)
                for count in range(left // cost + 1 if kind in self.on_sale else 1)
            ]
        return [build for build, _ in begun]

    def yardsticks(self) -> dict[str, Build]:
        """The usual mix, and all of one arm."""
        arms: dict[str, Sequence[int]] = {arm: [int(kind == arm) for kind in KINDS] for arm in ARMS}
        builds = {name: self.like(mix) for name, mix in {"mixed": MIXES["mixed"], **arms}.items()}
        return {name: build for name, build in builds.items() if build}

    def starts(self) -> list[Build]:
        """Where a search sets out from. Some have as many aircraft as the budget allows."""
        builds = [*self.yardsticks().values(), *filter(None, map(self.like, MIXES.values()))]
        lone = self._topped_up([int(kind == self.cheapest_arm) for kind in range(len(KINDS))])
        flights = [self._swapped(lone, self.cheapest_arm, -1, kind) for kind in self.on_sale]
        return [build for build in dict.fromkeys((*builds, lone, *flights)) if _has_units(build)]

    @property
    def cheapest_arm(self) -> int:
        return min((kind for kind in self.on_sale if kind < len(ARMS)), key=self.costs.__getitem__)

    def like(self, shares: Sequence[int]) -> Build | None:
        shares = [share * (kind in self.on_sale) for kind, share in enumerate(shares)]
        counts = [share * self.budget // (self.cost(shares) or 1) for share in shares]
        for kind in sorted(self.on_sale, key=lambda kind: -shares[kind]) * len(KINDS):
            if shares[kind] and self.cost(counts) + self.costs[kind] <= self.budget:
                counts[kind] += 1
        return tuple(counts) if _has_units(counts) else None

    def neighbours(self, build: Build) -> Iterator[Build]:
        """Some of one kind are sold, for as many of another as that pays for."""
        for sold, bought in permutations(self.on_sale, 2):
            held = build[sold]
            for count in sorted({0, 1, 2, held // 4, held // 2, held}):
                if count <= held and _has_units(near := self._swapped(build, sold, count, bought)):
                    yield near

    def _swapped(self, build: Build, sold: int, count: int, bought: int) -> Build:
        """A count of −1 sells all but one."""
        counts = list(build)
        counts[sold] = min(1, counts[sold]) if count < 0 else counts[sold] - count
        counts[bought] += (self.budget - self.cost(counts)) // self.costs[bought]
        return self._topped_up(counts)

    def _topped_up(self, counts: list[int]) -> Build:
        for kind in sorted(self.on_sale, key=lambda kind: -self.costs[kind]):
            counts[kind] += (self.budget - self.cost(counts)) // self.costs[kind]
        return tuple(counts)


def _has_units(build: Sequence[int]) -> bool:
    return any(build[: len(ARMS)])
