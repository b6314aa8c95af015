"""Many active battles of several rounds at once (B12).

An army's losses add up over the rounds, and it advances or is destroyed in one at most. So each
figure is the sum of that figure over every round that can come about, times the round's chance.
Neighbours in a study come to the same rounds, which are worked out once for them all.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rubezh.battle import active
from rubezh.battle.batch_round import Clashes, Start
from rubezh.battle.model import Army, Battle
from rubezh.battle.rounds_odds import MAX_UNITS, UnitsAfter, check_size
from rubezh.core.distribution import NEGLIGIBLE, Chances, Ints
from rubezh.core.names import AIRCRAFT, ARMS, Side

# A place is a battle's row and each army's losses, as the three digits of a number in this base.
_BASE = MAX_UNITS + 1
# These three bound the memory.
_PLACES_AT_ONCE = 1000
_REMEMBERED_ROUNDS = 5000
_MOST_CELLS = 20_000
_NOTHING: dict[str, Any] = dict.fromkeys((*ARMS, *AIRCRAFT), 0)
Endings = Sequence[tuple[Side, str]]


class TooManyRollsError(Exception):
    """A round can go so many ways that each battle is better worked out alone."""


class _Round(NamedTuple):
    """Its figures; and if nobody advances, how far it can move a place, with what chances."""

    figures: list[float]
    moves: Ints
    chances: Chances


class _Remnants(dict[int, int]):
    """By an army's losses, a number that it shares with every army that is then its equal."""

    def __init__(self, battle: Battle, army: Army, numbers: dict[object, int]) -> None:
        self.units, self._numbers = UnitsAfter(battle, army), numbers
        self._orders = numbers.setdefault(replace(army, **_NOTHING), len(numbers))
        self.stops_at = active.stops(army, np.arange(_BASE), battle.rules.battle).argmax()

    def __missing__(self, lost: int) -> int:
        key = self._orders, *self.units[lost].values()
        number = self[lost] = self._numbers.setdefault(key, len(self._numbers))
        return number


class SeveralRounds:
    """The battles share their rules, stances and rounds."""

    def __init__(self, battles: Sequence[Battle], endings: Endings) -> None:
        self.battles, self.endings, self.limit = battles, endings, battles[0].round_limit
        self._known: dict[object, _Round] = {}
        numbers: dict[object, int] = {}
        armies: dict[int, _Remnants] = {}
        for battle in battles:
            check_size(battle)
            for army in (battle.red, battle.blue):
                if id(army) not in armies:
                    armies[id(army)] = _Remnants(battle, army, numbers)
        self._armies = [(armies[id(b.red)], armies[id(b.blue)]) for b in battles]
        self._fields = [numbers.setdefault((b.hex, b.luck_version), len(numbers)) for b in battles]

    def means(self) -> Chances:
        """A row for each battle, and a column for each ending."""
        means = np.zeros((len(self.battles), len(self.endings)))
        stops = np.array([(red.stops_at, blue.stops_at) for red, blue in self._armies])
        places, reached = np.arange(len(means)) * _BASE**2, np.ones(len(means))
        for number in range(1, self.limit + 1):
            runs = (slice(n, n + _PLACES_AT_ONCE) for n in range(0, len(places), _PLACES_AT_ONCE))
            places, reached = _merged(
                *_joined(self._fight(number, places[run], reached[run], means) for run in runs)
            )
            rows, red, blue = _digits(places)
            goes_on = (red < stops[rows, 0]) & (blue < stops[rows, 1]) & (reached >= NEGLIGIBLE)
            if not goes_on.any():
                break
            places, reached = places[goes_on], reached[goes_on]
        return means

    def _fight(
        self, number: int, places: Ints, reached: Chances, means: Chances
    ) -> tuple[Ints, Chances]:
        """Adds to `means` a round from each place, and gives the places that those lead to."""
        figures, moves, chances = zip(*self._rounds(number, places), strict=True)
        np.add.at(means, places // _BASE**2, np.array(figures) * reached[:, None])
        if number == self.limit:
            return places[:0], reached[:0]
        counts = list(map(len, moves))
        onward = places.repeat(counts) + np.concatenate(moves)
        return _merged(onward, reached.repeat(counts) * np.concatenate(chances))

    def _rounds(self, number: int, places: Ints) -> list[_Round]:
        if number == 1:
            battles = (self.battles[row] for row in (places // _BASE**2).tolist())
            return self._worked_out(number, [(b, b.red.units, b.blue.units) for b in battles])
        if len(self._known) > _REMEMBERED_ROUNDS:
            self._known.clear()
        keys, new = [], {}
        for row, red_lost, blue_lost in zip(*(d.tolist() for d in _digits(places)), strict=True):
            red, blue = self._armies[row]
            keys.append(key := (self._fields[row], red[red_lost], blue[blue_lost]))
            if key not in self._known:
                new[key] = self.battles[row], red.units[red_lost], blue.units[blue_lost]
        if new:
            self._known.update(zip(new, self._worked_out(number, [*new.values()]), strict=True))
        return [self._known[key] for key in keys]

    def _worked_out(self, number: int, starts: list[Start]) -> list[_Round]:
        clashes = Clashes(starts, with_aircraft=number == 1)
        if clashes.cells > _MOST_CELLS:
            raise TooManyRollsError
        figures = np.array([clashes.ending(*ending) for ending in self.endings]).T.tolist()
        places, chances = np.empty(0, int), np.empty(0)
        if number < self.limit:
            places, chances = _joined(
                _merged((row * _BASE + red) * _BASE + blue, weights)
                for row, red, blue, weights in clashes.undecided()
            )
        rows, moves = np.divmod(places, _BASE**2)
        bounds = pairwise(rows.searchsorted(np.arange(len(starts) + 1)).tolist())
        return [_Round(figures[n], moves[a:b], chances[a:b]) for n, (a, b) in enumerate(bounds)]


def _digits(places: Ints) -> tuple[Ints, Ints, Ints]:
    return places // _BASE**2, places // _BASE % _BASE, places % _BASE


def _joined(parts: Iterable[tuple[Ints, Chances]]) -> tuple[Ints, Chances]:
    places, chances = zip(*parts, strict=True)
    return np.concatenate(places), np.concatenate(chances)


def _merged(places: Ints, chances: Chances) -> tuple[Ints, Chances]:
    """Each place once, in order, with the sum of its chances."""
    distinct, which = np.unique(places, return_inverse=True)
    return distinct, np.bincount(which, chances).astype(float, copy=False)
