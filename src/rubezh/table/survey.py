"""Range and sight between the teams that stand on a table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import shapely

from rubezh.core.distribution import Ints
from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.core.table_rules import TableRules
from rubezh.table.footprints import Footprints, Redrawn
from rubezh.table.ground import Ground
from rubezh.table.position import Team


class Contact(NamedTuple):
    """An enemy team that is in range and in sight."""

    target: str
    distance: float
    concealed: bool


class Survey:
    """Equal to another in which the same teams stand in the same places."""

    def __init__(
        self,
        ground: Ground,
        rules: TableRules,
        standing: Mapping[Side, Sequence[Team]],
        ranges: Mapping[Side, Sequence[float]],
    ) -> None:
        self._ground, self._rules, self._standing, self._ranges = ground, rules, standing, ranges
        self._key = (
            ground,
            *(
                (team.id, team.at, team.facing, team.kind, team.base, reach)
                for side in SIDES
                for team, reach in zip(standing[side], ranges[side], strict=True)
            ),
        )
        self._contacts: dict[Side, dict[str, list[Contact]]] = {}

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Survey) and self._key == other._key

    @cached_property
    def sides(self) -> dict[Side, Footprints]:
        last = self._ground.last_drawn
        return {side: Redrawn(self._standing[side], self._rules, last[side]) for side in SIDES}

    def lines_of_fire(
        self, side: Side, own: Footprints, ranges: Sequence[float]
    ) -> tuple[Ints, Ints]:
        """F1: each pair of one of these bases and an enemy in its range and in its sight."""
        enemy = self.sides[ENEMY[side]]
        first, second = own.within(enemy, ranges)
        seen = self._ground.sees(own.centres[first], enemy.centres[second])
        return first[seen], second[seen]

    def contacts(self, side: Side) -> dict[str, list[Contact]]:
        """What each of the side's teams could fire at."""
        if side not in self._contacts:
            own, enemy = self.sides[side], self.sides[ENEMY[side]]
            first, second = self.lines_of_fire(side, own, self._ranges[side])
            distances = shapely.distance(own.bases[first], enemy.bases[second]).tolist()
            concealed = self._ground.concealed(enemy.centres).tolist()
            found = defaultdict(list)
            for one, other, gap in zip(first.tolist(), second.tolist(), distances, strict=True):
                found[own.ids[one]].append(Contact(enemy.ids[other], gap, concealed[other]))
            self._contacts[side] = dict(found)
        return self._contacts[side]
