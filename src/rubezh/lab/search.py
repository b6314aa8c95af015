"""Finds the build whose worst match-up is best."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from rubezh.lab.builds import Build, Market

Duel = tuple[Build, Build]
MOST_COUNTERS = 20
_CLIMBS = 4


class Answered(NamedTuple):
    """A build's score against the best counter found to it."""

    score: float
    build: Build
    counter: Build


class Search:
    """`scores` gives each duel's score for its first build."""

    def __init__(self, market: Market, scores: Callable[[list[Duel]], list[float]]) -> None:
        self.market, self._scores = market, scores
        self._known: dict[Duel, float] = {}
        self._starts = market.starts()

    def scores(self, duels: Sequence[Duel]) -> list[float]:
        new = [duel for duel in dict.fromkeys(duels) if duel not in self._known]
        self._known.update(zip(new, self._scores(new), strict=True))
        return [self._known[duel] for duel in duels]

    def ranked(self, enemy: Build, every: list[Build] | None) -> list[Build]:
        """The builds that were tried against one enemy, best first."""
        if every is None:
            self._climb(lambda builds, floor: self._above(builds, [enemy], floor), self._starts)
        tried = every or [build for build, _ in self._known]
        scores = self._above(tried, [enemy], -inf)
        return sorted(scores, key=lambda build: -scores[build])

    def safest(self, every: list[Build] | None) -> Answered:
        """Each leader's counter joins those that the next must face, until none does better."""
        counters = self._starts[:1]
        leaders: list[Build] = []
        while len(counters) <= MOST_COUNTERS:
            leader = self._climb(
                lambda builds, floor: self._above(builds, counters, floor), self._starts + leaders
            )
            leaders.append(leader)
            if (counter := self._counter(leader, counters)) in counters:
                break
            counters.insert(0, counter)
        best = max(self._answered(leader, counters) for leader in leaders)
        return best if every is None else self._proved(best.build, counters, every)

    def _proved(self, leader: Build, counters: list[Build], every: list[Build]) -> Answered:
        """A build is struck out once any counter holds it to no more than the best one scores."""
        best = self._answered(leader, every)
        hopes = self._above(every, [best.counter, *counters], best.score)
        while hopes:
            tried = self._answered(max(hopes, key=hopes.__getitem__), every)
            best = max(best, tried)
            del hopes[tried.build]
            left = self._above(list(hopes), [tried.counter], best.score)
            hopes = {b: min(hopes[b], left[b]) for b in left if hopes[b] > best.score}
        return best

    def _answered(self, build: Build, counters: list[Build]) -> Answered:
        scores = self._scores([(build, counter) for counter in counters])
        score, counter = min(zip(scores, counters, strict=True))
        return Answered(score, build, counter)

    def _counter(self, build: Build, known: list[Build]) -> Build:
        def stronger(counters: list[Build], floor: float) -> dict[Build, float]:
            scores = zip(counters, self.scores([(build, c) for c in counters]), strict=True)
            return {counter: -score for counter, score in scores if -score > floor}

        return self._climb(stronger, known + self._starts + list(self.market.neighbours(build)))

    def _above(self, builds: list[Build], enemies: list[Build], floor: float) -> dict[Build, float]:
        """The worst score of each build that stays above the floor against every enemy."""
        worst = dict.fromkeys(builds, inf)
        for enemy in enemies:
            scores = zip(worst, self.scores([(build, enemy) for build in worst]), strict=True)
            worst = {build: min(worst[build], score) for build, score in scores if score > floor}
        return worst

    def _climb(
        self, better: Callable[[list[Build], float], dict[Build, float]], starts: list[Build]
    ) -> Build:
        """From the best few starts, moves to the best neighbour while there is a better one."""
        heights, tops = better(starts, -inf), {}
        for build in sorted(heights, key=lambda start: -heights[start])[:_CLIMBS]:
            height = heights[build]
            while higher := better(list(self.market.neighbours(build)), height):
                build, height = max(higher.items(), key=lambda each: each[1])
            tops[build] = height
        return max(tops, key=tops.__getitem__)
