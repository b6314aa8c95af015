"""Measures between the teams that stand on the table."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.table.footprints import Footprints
from rubezh.table.play.state import Board


class Contact(NamedTuple):
    """An enemy team that is in range and in sight."""

    target: str
    distance: float
    concealed: bool


class Survey:
    """Equal for boards on which the same teams stand in the same places."""

    def __init__(self, board: Board) -> None:
        self._ground, self._rules = board.setup.ground, board.rules
        self._standing = [team for team in board.teams.values() if team.at]
        self._key = (
            board.setup,
            *((t.id, t.at, t.facing, t.kind, t.base, t.range) for t in self._standing),
        )
        self._contacts: dict[Side, dict[str, list[Contact]]] = {}

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Survey) and self._key == other._key

    @cached_property
    def sides(self) -> dict[Side, Footprints]:
        return {
            side: Footprints([team for team in self._standing if team.side == side], self._rules)
            for side in SIDES
        }

    def contacts(self, side: Side) -> dict[str, list[Contact]]:
        """F1: what each of the side's teams could fire at."""
        if side not in self._contacts:
            ranges = [team.range for team in self._standing if team.side == side]
            self._contacts[side] = self.contacts_from(side, self.sides[side], ranges)
        return self._contacts[side]

    def contacts_from(
        self, side: Side, own: Footprints, ranges: list[float]
    ) -> dict[str, list[Contact]]:
        enemy = self.sides[ENEMY[side]]
        contacts: dict[str, list[Contact]] = defaultdict(list)
        if pairs := list(enemy.near(own.bases, ranges)):
            first, second = np.array(pairs).T
            seen = self._ground.sees(own.centres[first], enemy.centres[second])
            first, second = first[seen], second[seen]
            distances = shapely.distance(own.bases[first], enemy.bases[second]).tolist()
            concealed = self._concealed[ENEMY[side]]
            for one, other, gap in zip(first.tolist(), second.tolist(), distances, strict=True):
                contacts[own.ids[one]].append(Contact(enemy.ids[other], gap, concealed[other]))
        return dict(contacts)

    @cached_property
    def _concealed(self) -> dict[Side, list[bool]]:
        return {side: self._ground.concealed(self.sides[side].centres).tolist() for side in SIDES}


def survey(board: Board) -> Survey:
    """A state, its views and the states after it share one, until a team moves or is lost."""
    return _shared(Survey(board))


@lru_cache(maxsize=128)
def _shared(first_of_its_kind: Survey) -> Survey:
    return first_of_its_kind
