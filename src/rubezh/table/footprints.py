"""Bases as shapes, in inches, and the measuring between them (M2 to M4)."""

from cmath import rect
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from math import radians
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rubezh.core.distribution import Ints
from rubezh.core.table_rules import Base, TableRules
from rubezh.table.position import Objective, Team

Shapes = NDArray[Any]
_QUERY_SIZE = 200  # shapes at a time, as a heap of teams on one spot has very many pairs


def size_of(piece: Team | Objective, rules: TableRules) -> Base:
    """M3, O1."""
    if isinstance(piece, Objective):
        return rules.bases.large
    size: Base = getattr(rules.bases, piece.base or ("hull" if piece.is_vehicle else "medium"))
    return size


def core_of(team: Team, facing: float, rules: TableRules) -> tuple[float, float]:
    """Half the width and depth of an upright box inside the base: all of it, at a quarter turn."""
    size = size_of(team, rules)
    if facing % 90:
        return (min(size.front, size.depth) / 3,) * 2
    return (size.depth / 2, size.front / 2) if facing % 180 else (size.front / 2, size.depth / 2)


class Footprints:
    """`bases[i]` is the base of the piece `ids[i]`. Its first edge is the front."""

    def __init__(
        self, pieces: Sequence[Team | Objective], rules: TableRules, per_inch: float = 1
    ) -> None:
        self.rules, self.tolerance = rules, rules.measures.tolerance
        self.ids = [piece.id for piece in pieces]
        self.index = {name: number for number, name in enumerate(self.ids)}
        self._pieces, self._per_inch = pieces, per_inch

    @cached_property
    def centres(self) -> NDArray[np.float64]:
        points = np.array([piece.at for piece in self._pieces], float).reshape(-1, 2)
        points /= self._per_inch
        return points

    @property
    def bases(self) -> Shapes:
        return self._rectangles[0]

    @property
    def shrunk(self) -> Shapes:
        """M2, M4: less the tolerance all round, so that a base which only touches is clear."""
        return self._rectangles[1]

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.bases)

    @cached_property
    def shrunk_tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.shrunk)

    def near(self, shapes: Shapes, reach: Sequence[float]) -> Iterator[tuple[int, int]]:
        """M2: each pair of a shape and a base within that shape's reach, edge to edge."""
        distances = np.add(reach, self.tolerance)
        for start in range(0, len(shapes), _QUERY_SIZE):
            part = slice(start, start + _QUERY_SIZE)
            found, teams = self.tree.query(shapes[part], "dwithin", distances[part])
            yield from zip((found + start).tolist(), teams.tolist(), strict=True)

    def within(self, others: "Footprints", reach: Sequence[float]) -> tuple[Ints, Ints]:
        """M2, for long reaches. Centres that are near enough spare measuring between edges."""
        distances = np.add(reach, self.tolerance)
        boxes = shapely.bounds(self.bases) + distances[:, None] * (-1, -1, 1, 1)
        first, second = others.tree.query(shapely.box(*boxes.T))
        near = np.hypot(*(self.centres[first] - others.centres[second]).T) <= distances[first]
        one, other = first[~near], second[~near]
        near[~near] = shapely.dwithin(self.bases[one], others.bases[other], distances[one])
        return first[near], second[near]

    def overlaps(self, others: "Footprints | None" = None) -> Iterator[tuple[int, int]]:
        """M4: each pair of these bases that overlap, or of one of these and one of the others."""
        for start in range(0, len(self.ids), _QUERY_SIZE):
            first, second = (others or self).shrunk_tree.query(
                self.shrunk[start : start + _QUERY_SIZE]
            )
            first += start
            if others is None:
                first, second = first[first < second], second[first < second]
            if len(first):
                meet = shapely.intersects(self.shrunk[first], (others or self).shrunk[second])
                yield from sorted(zip(first[meet].tolist(), second[meet].tolist(), strict=True))

    def outside(self, region: BaseGeometry) -> list[int]:
        """The bases that are not wholly inside the region."""
        inside = set(self.shrunk_tree.query(region, "covers").tolist())
        return [number for number in range(len(self.ids)) if number not in inside]

    @cached_property
    def _rectangles(self) -> tuple[Shapes, Shapes]:
        return self._drawn(self._pieces, self.centres)

    def _drawn(
        self, pieces: Sequence[Team | Objective], centres: NDArray[np.float64]
    ) -> tuple[Shapes, Shapes]:
        corners: list[complex] = []
        for piece, (x, y) in zip(pieces, centres.tolist(), strict=True):
            size, centre = size_of(piece, self.rules), complex(x, y)
            turn = rect(1, -radians(piece.facing))
            for shrink in (0, self.tolerance):
                right = (size.front / 2 - shrink) * turn
                ahead = (size.depth / 2 - shrink) * turn * 1j
                front, back = centre + ahead, centre - ahead
                corners += front - right, front + right, back + right, back - right
        both = np.asarray(
            shapely.polygons(np.array(corners, complex).view(float).reshape(-1, 4, 2))
        )
        return both[::2], both[1::2]


class Redrawn(Footprints):
    """Draws only the bases that differ from the last such in `memory`, as most teams stay put."""

    def __init__(self, teams: Sequence[Team], rules: TableRules, memory: list[Any]) -> None:
        super().__init__(teams, rules)
        self._teams, self._memory = teams, memory

    @cached_property
    def _rectangles(self) -> tuple[Shapes, Shapes]:
        poses = [(team.at, team.facing, team.kind, team.base) for team in self._teams]
        remembered: Sequence[Any] = self._memory or ({}, np.empty((2, 0), object))
        known, shapes = remembered
        new = [number for number, pose in enumerate(poses) if pose not in known]
        drawn = self._drawn([self._teams[number] for number in new], self.centres[new])
        places = np.array([known.get(pose, 0) for pose in poses], int)
        places[new] = shapes.shape[1] + np.arange(len(new))
        shapes = np.concatenate([shapes, np.stack(drawn)], axis=1)[:, places]
        self._memory[:] = dict(zip(poses, count())), shapes  # in one step, as threads share it
        return shapes[0], shapes[1]


def overhang(shape: BaseGeometry, region: BaseGeometry) -> float:
    """How far the shape sticks out of the region."""
    if region.convex_hull.area > region.area * (1 + 1e-12):
        # Its farthest point is then not always a corner: a base can lie across a notch.
        shape = shape.difference(region).segmentize(0.05)
    edge = shapely.points(shapely.get_coordinates(shape))
    return float(np.max(shapely.distance(edge, region), initial=0))


def overlap_depth(first: BaseGeometry, second: BaseGeometry) -> float:
    """The shortest move that parts two rectangles."""
    corners = shapely.get_coordinates([first, second]).view(complex).ravel().tolist()
    a, b = corners[:4], corners[5:9]
    depths = []
    for edge in (a[1] - a[0], a[2] - a[1], b[1] - b[0], b[2] - b[1]):
        along = abs(edge) / edge
        one, other = [(p * along).real for p in a], [(p * along).real for p in b]
        depths.append(min(max(one) - min(other), max(other) - min(one)))
    return float(min(depths))
