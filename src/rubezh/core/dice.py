"""Pools of dice. Each kind can score rolled faces, or be turned into a distribution."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from rubezh.core.distribution import ZERO, Distribution, tally, total, trimmed

Faces = Sequence[int]
Mark = Literal["hit", "miss", "loss"]
D6 = 6


class Sum(NamedTuple):
    """Each face is worth its entry in `worth`, and the dice are added up."""

    dice: int
    worth: tuple[int, ...]

    @property
    def sides(self) -> int:
        return len(self.worth)

    def score(self, faces: Faces) -> int:
        return sum(self.worth[face - 1] for face in faces)

    def marks(self, faces: Faces) -> list[Mark]:
        worths = (self.worth[face - 1] for face in faces)
        return ["hit" if worth > 0 else "loss" if worth < 0 else "miss" for worth in worths]

    def work_out(self) -> Distribution:
        if self.dice == 0:
            return ZERO
        if self.dice == 1:
            least = min(self.worth)
            return tally(np.array(self.worth) - least, np.ones(self.sides), True, least)
        # Splitting at a power of two lets pools of every size share their parts.
        part = 1 << (self.dice - 1).bit_length() - 1
        return odds_of(Sum(part, self.worth)) + odds_of(Sum(self.dice - part, self.worth))


class Highest(NamedTuple):
    """Only the highest die counts."""

    dice: int
    sides: int

    def score(self, faces: Faces) -> int:
        return max(faces)

    def marks(self, faces: Faces) -> list[Mark]:
        kept = faces.index(max(faces))
        return ["hit" if index == kept else "miss" for index in range(len(faces))]

    def work_out(self) -> Distribution:
        at_most = (np.arange(self.sides + 1) / self.sides) ** self.dice
        return trimmed(1, np.diff(at_most), True)


class Table(NamedTuple):
    """One die, on which each value has as many faces as its weight."""

    values: tuple[int, ...]
    weights: tuple[int, ...]
    dice: int = 1

    @property
    def sides(self) -> int:
        return sum(self.weights)

    def score(self, faces: Faces) -> int:
        return self.values[bisect_left(list(accumulate(self.weights)), faces[0])]

    def marks(self, faces: Faces) -> list[Mark]:
        return ["hit" for _ in faces]

    def work_out(self) -> Distribution:
        least = min(self.values)
        return tally(np.array(self.values) - least, np.array(self.weights, float), True, least)


class Chain(NamedTuple):
    """d6 rolled one by one at a queue of targets. A hit brings up the next target."""

    dice: int
    targets: tuple[int, ...]
    sides: int = D6

    def score(self, faces: Faces) -> int:
        return self.marks(faces).count("hit")

    def marks(self, faces: Faces) -> list[Mark]:
        """One mark for each die that is needed: none once the targets are gone."""
        marks: list[Mark] = []
        hits = 0
        for face in faces:
            if hits == len(self.targets):
                break
            hit = face >= self.targets[hits]
            marks.append("hit" if hit else "miss")
            hits += hit
        return marks

    def work_out(self) -> Distribution:
        hit_chance = np.array([(D6 + 1 - target) / D6 for target in self.targets])
        chances = np.zeros(len(self.targets) + 1)
        chances[0] = 1.0
        waiting, moved_on = chances[:-1], chances[1:]
        for _ in range(self.dice):
            moving = waiting * hit_chance
            waiting -= moving
            moved_on += moving
        # A long chain's far tails underflow to 0, and look impossible when they are not.
        return trimmed(0, chances / np.add.reduce(chances), self.dice < 300)


Pool = Sum | Highest | Table | Chain

_AT_LEAST = [tuple(int(face >= target) for face in range(1, D6 + 1)) for target in range(D6 + 2)]
_AT_MOST = [tuple(1 - worth for worth in worths) for worths in _AT_LEAST[1:]]


@lru_cache(maxsize=2048)
def successes(dice: int, target: int) -> Sum:
    """Counts the d6 that show the target or more."""
    return Sum(dice, _AT_LEAST[target if target <= D6 else D6 + 1])


def mishaps(dice: int, up_to: int) -> Sum:
    """Counts the d6 that show this number or less."""
    return Sum(dice, _AT_MOST[min(up_to, D6)])


@lru_cache(maxsize=2048)
def odds_of(pool: Pool, factor: int = 1) -> Distribution:
    """The distribution of the pool's score times the factor."""
    distribution = pool.work_out() if factor == 1 else odds_of(pool).times(factor)
    distribution.chances.flags.writeable = False
    return distribution


@lru_cache(maxsize=256)
def odds_of_sum(*terms: tuple[Pool, int]) -> Distribution:
    """Several pools, each times its factor. The rounds of a battle often roll the same ones."""
    return total([odds_of(pool, factor) for pool, factor in terms])
