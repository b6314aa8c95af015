"""The chances of a whole number's values, and arithmetic on independent ones."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress
from math import nextafter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Chances = NDArray[np.float64]
# What a rule works on: one rolled total in a fight, or an array of every possible total.
Amount = Any

NEGLIGIBLE = 1e-20
SMALLEST_LISTED = 5e-16
_ALMOST_CERTAIN = nextafter(1.0, 0.0)


def lesser(first: Amount, second: Amount) -> Amount:
    """NumPy is many times slower than `min` on plain numbers, which every fight has."""
    return min(first, second) if type(first) is type(second) is int else np.minimum(first, second)


def not_negative(amount: Amount) -> Amount:
    return max(amount, 0) if type(amount) is int else np.maximum(amount, 0)


@dataclass(slots=True, eq=False)
class Distribution:
    """`chances[i]` is the chance of `least + i`. Never changed once made: caches share them.

    Tails below NEGLIGIBLE are dropped, which keeps the length near the square root of the dice.
    `complete` is false from then on, for a chance of 0 no longer proves a value impossible.
    """

    least: int
    chances: Chances
    complete: bool = True

    @property
    def values(self) -> Ints:
        return np.arange(self.least, self.least + len(self.chances))

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances)

    def __add__(self, other: "Distribution") -> "Distribution":
        return total((self, other))

    def times(self, factor: int) -> "Distribution":
        if factor == 1:
            return self
        if factor == 0:
            return ZERO
        spread = np.zeros((len(self.chances) - 1) * abs(factor) + 1)
        spread[::factor] = self.chances
        end = self.least if factor > 0 else self.least + len(self.chances) - 1
        return Distribution(end * factor, spread, self.complete)

    def map(self, rule: Callable[[Ints], Amount]) -> "Distribution":
        outcomes = np.asarray(rule(self.values))
        least = int(outcomes.min())
        return tally(outcomes - least, self.chances, self.complete, least)

    def split(self, value: int) -> tuple[float, float, float]:
        """The chances of falling below the value, on it, and above it."""
        index = value - self.least
        if not 0 <= index < len(self.chances):
            return (0.0, 0.0, 1.0) if index < 0 else (1.0, 0.0, 0.0)
        chances = self.chances.tolist()
        below, on, above = sum(chances[:index]), chances[index], sum(chances[index + 1 :])
        return share(below, on + above), share(on, below + above), share(above, below + on)

    def at_least(self, value: int) -> float:
        if value >= self.least + len(self.chances):
            return 0.0
        return self.split(value - 1)[2]

    def at_most(self, value: int) -> float:
        return self.split(value + 1)[0]

    def to_dict(self) -> dict[str, float]:
        """Leaves out the impossible, and both ends as far as they are too unlikely to list."""
        chances = self.chances.tolist()
        first, end = 0, len(chances)
        if end == 1:
            return {str(self.least): 1.0}
        while chances[first] < SMALLEST_LISTED:
            first += 1
        while chances[end - 1] < SMALLEST_LISTED:
            end -= 1
        reach = 1 << (abs(self.least) + end).bit_length()
        labels = _labels(reach)[reach + self.least + first : reach + self.least + end]
        listed = chances[first:end]
        return dict(compress(zip(labels, listed), listed))  # noqa: B905 (`strict` is slow to pass)


_CERTAIN = np.ones(1)
ZERO = Distribution(0, _CERTAIN)


@cache
def _labels(reach: int) -> list[str]:
    return [str(value) for value in range(-reach, reach)]


def share(yes: float, no: float) -> float:
    """The chance of `yes`. It is exactly 1 only if `no` cannot happen, whatever the rounding."""
    return min(yes / (yes + no), _ALMOST_CERTAIN) if no else 1.0


def total(terms: Iterable[Distribution], constant: int = 0) -> Distribution:
    """The sum of independent terms. Direct convolution, as an FFT makes small chances negative."""
    chances, complete = _CERTAIN, True
    for term in terms:
        constant += term.least
        complete = complete and term.complete
        if len(chances) == 1:
            chances = term.chances
        elif len(term.chances) > 1:
            chances = np.correlate(chances, term.chances[::-1], "full")
    return trimmed(constant, chances, complete)


def trimmed(
    least: int, chances: Chances, complete: bool, floor: float = NEGLIGIBLE
) -> Distribution:
    if chances.item(0) >= floor <= chances.item(-1):
        return Distribution(least, chances, complete)
    kept = (chances >= floor).nonzero()[0]
    first, end = kept.item(0), kept.item(-1) + 1
    complete = complete and np.count_nonzero(chances) == len(kept)
    return Distribution(least + first, chances[first:end], complete)


def tally(outcomes: Amount, weights: Chances, complete: bool, least: int = 0) -> Distribution:
    """Adds up the weights of equal outcomes, which count from 0 and stand for `least` upwards."""
    sums = np.bincount(outcomes, weights)
    return Distribution(least, sums / np.add.reduce(sums), complete)


def mixture(cases: Distribution, given: Callable[[int], Distribution]) -> Distribution:
    """The distribution of something whose own dice depend on which case comes up."""
    parts = [given(case) for case in cases.values.tolist()]
    outcomes = np.concatenate([part.values for part in parts])
    weights = np.concatenate([p * x.chances for p, x in zip(cases.chances, parts, strict=True)])
    least = int(outcomes.min())
    complete = cases.complete and all(part.complete for part in parts)
    return tally(outcomes - least, weights, complete, least)
