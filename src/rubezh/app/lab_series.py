"""Plays the games of a sweep by self-play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any

from rubezh.app.selfplay import DRAWN, Fixture, Programme, fixture_for, games_size
from rubezh.bots.series import Series
from rubezh.campaign.scenario import Scenario
from rubezh.core.names import SIDES
from rubezh.core.ruleset import Ruleset
from rubezh.files.writing import file_data
from rubezh.lab.axes import varied_rules
from rubezh.lab.numbers import Number, numbers_of, put, rule_numbers
from rubezh.lab.runner import Runner, Size
from rubezh.lab.series import SeriesFindings, SeriesPlan
from rubezh.table.mission import Mission


def sides_of(subject: Mission | Scenario) -> tuple[str, ...]:
    return SIDES if isinstance(subject, Mission) else tuple(side.id for side in subject.sides)


def game_numbers(subject: Mission | Scenario, rules: Ruleset) -> dict[str, Number]:
    """The subject's own, and those of the rules that its kind of game uses."""
    used = ("table.",) if isinstance(subject, Mission) else ("campaign.", "battle.")
    return numbers_of(subject) | {
        p: n for p, n in rule_numbers(rules).items() if p.startswith(used)
    }


@dataclass(frozen=True)
class _Games:
    """A piece of one point's games."""

    programme: Programme
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def winners(self) -> list[int]:
        return self.programme.winners(self.numbers)


class SeriesQuestion(SeriesPlan):
    @property
    def size(self) -> Size:
        return games_size(self.games * prod(len(axis.values) for axis in self.axes), self.bots)

    def answer(self, runner: Runner) -> SeriesFindings:
        series = partial(Series, self.bots, sides := sides_of(self.subject), self.seed)
        players = {name: name for name in self.bots}
        # Every point is set up first, so that a bad one is refused before any game is played.
        programmes = [
            Programme(self._fixture(point), series([]), players, self.games)
            for point in self.points
        ]
        pieces = (_Games(each, range(n, n + 1)) for each in programmes for n in range(self.games))
        places = (int(result.item()) for result in runner.each(_Games.winners, pieces))
        winners = [None if place == DRAWN else sides[place] for place in places]
        starts = range(0, len(winners), self.games)
        return SeriesFindings(self, [series(winners[n : n + self.games]) for n in starts])

    def _fixture(self, point: Sequence[Any]) -> Fixture:
        """The subject is read afresh, as a changed number may make it unsound."""
        data, rules, own = file_data(self.subject), self.rules, numbers_of(self.subject)
        for axis, value in zip(self.axes, point, strict=True):
            if axis.path in own:
                put(data, axis.path, value)
            else:
                rules = varied_rules(rules, axis.path, value)
        return fixture_for(data, rules)
