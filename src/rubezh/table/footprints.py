"""Bases as shapes, in inches, and the measuring between them (M2 to M4)."""

from cmath import rect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot, radians
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rubezh.core.distribution import Ints
from rubezh.core.table_rules import Base, TableRules
from rubezh.table.position import Objective, Point, Team

Shapes = NDArray[Any]
Bounds = tuple[float, float, float, float]
Pose = tuple[Point | None, float, str, str | None]  # place, facing, kind and base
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

    @cached_property
    def bases(self) -> Shapes:
        return self._rectangles(0)

    @cached_property
    def shrunk(self) -> Shapes:
        """M2, M4: less the tolerance all round, so that a base which only touches is clear."""
        return self._rectangles(self.tolerance)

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

    def _rectangles(self, shrink: float) -> Shapes:
        return _drawn(self._pieces, self.centres, self.rules, shrink)


def _drawn(
    pieces: Sequence[Team | Objective],
    centres: NDArray[np.float64],
    rules: TableRules,
    shrink: float,
) -> Shapes:
    corners: list[complex] = []
    for piece, (x, y) in zip(pieces, centres.tolist(), strict=True):
        size, centre = size_of(piece, rules), complex(x, y)
        turn = rect(1, -radians(piece.facing))
        right = (size.front / 2 - shrink) * turn
        ahead = (size.depth / 2 - shrink) * turn * 1j
        front, back = centre + ahead, centre - ahead
        corners += front - right, front + right, back + right, back - right
    return np.asarray(shapely.polygons(np.array(corners, complex).view(float).reshape(-1, 4, 2)))


@dataclass
class LastDrawn:
    """One side's bases, by how much they were shrunk. Threads share it, so no entry is edited."""

    shapes: dict[float, Mapping[Pose, shapely.Polygon]] = field(default_factory=dict)


class Redrawn(Footprints):
    """Draws only the bases that differ from the `last`, as most teams stay put."""

    def __init__(self, teams: Sequence[Team], rules: TableRules, last: LastDrawn) -> None:
        super().__init__(teams, rules)
        self._teams, self._last = teams, last

    def _rectangles(self, shrink: float) -> Shapes:
        poses = [(team.at, team.facing, team.kind, team.base) for team in self._teams]
        shapes = np.fromiter(map(self._last.shapes.get(shrink, {}).get, poses), object, len(poses))
        if new := shapely.is_missing(shapes).nonzero()[0].tolist():
            teams = [self._teams[number] for number in new]
            shapes[new] = _drawn(teams, self.centres[new], self.rules, shrink)
        self._last.shapes[shrink] = dict(zip(poses, shapes.tolist(), strict=True))
        return shapes


class Crowd:
    """Bases that come on a platoon at a time. Adding one measures none of those before it."""

    def __init__(self, groups: Iterable[Footprints]) -> None:
        self._groups: list[tuple[Bounds, Footprints]] = []
        for group in groups:
            self.add(group)

    def add(self, group: Footprints) -> None:
        if group.ids:
            self._groups.append((_bounds(group), group))

    def around(self, bases: Footprints) -> list[Footprints]:
        """The groups that any of these bases could overlap."""
        if not bases.ids:
            return []
        left, bottom, right, top = _bounds(bases)
        return [
            group
            for (x1, y1, x2, y2), group in self._groups
            if x1 <= right and left <= x2 and y1 <= top and bottom <= y2
        ]


def _bounds(bases: Footprints) -> Bounds:
    """A box that holds the bases however they are turned, found without drawing them."""
    radius = max(hypot(size.front, size.depth) for size in vars(bases.rules.bases).values()) / 2
    xs, ys = bases.centres.T.tolist()
    return min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius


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
