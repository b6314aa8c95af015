"""A position's shapes, in inches, and the measuring between them (M1 to M4)."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rubezh.core.ruleset import Base
from rubezh.table.position import Objective, Outline, Piece, Position, Team

Shapes = NDArray[Any]
_CORNERS = np.array([(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)])  # the front edge first
_QUERY_SIZE = 200  # shapes at a time, as a heap of teams on one spot has very many pairs


class Layout:
    """`bases[i]` is the base of `standing[i]`. Passengers and teams off the table have none."""

    def __init__(self, position: Position) -> None:
        self.position, self.rules = position, position.rules.table
        self.tolerance = self.rules.measures.tolerance
        self.standing: list[Piece] = [p for p in position.pieces if p.team.at is not None]
        self.index = {piece.team.id: number for number, piece in enumerate(self.standing)}
        size = self.rules.measures.width, self.rules.measures.depth
        self.width, self.depth = [n / position.per_inch for n in position.table or ()] or size
        self.table = shapely.box(0, 0, self.width, self.depth)

    @cached_property
    def bases(self) -> Shapes:
        return self._rectangles([piece.team for piece in self.standing], 0)

    @cached_property
    def shrunk(self) -> Shapes:
        """M2, M4: less the tolerance all round, so that a base which only touches is clear."""
        return self._rectangles([piece.team for piece in self.standing], self.tolerance)

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.bases)

    def objectives(self, shrink: float = 0) -> Shapes:
        return self._rectangles(self.position.objectives, shrink)

    def region(self, outline: Outline) -> shapely.Polygon:
        return shapely.Polygon(np.array(outline) / self.position.per_inch)

    def near(self, shapes: Shapes, reach: Sequence[float]) -> Iterator[tuple[int, int]]:
        """M2: each pair of a shape and a standing team within that shape's reach, edge to edge."""
        distances = np.add(reach, self.tolerance)
        for start in range(0, len(shapes), _QUERY_SIZE):
            part = slice(start, start + _QUERY_SIZE)
            found, teams = self.tree.query(shapes[part], "dwithin", distances[part])
            yield from zip((found + start).tolist(), teams.tolist(), strict=True)

    def overlaps(self) -> Iterator[tuple[int, int]]:
        """M4: each pair of teams whose bases overlap."""
        for start in range(0, len(self.standing), _QUERY_SIZE):
            first, second = self.tree.query(self.shrunk[start : start + _QUERY_SIZE])
            first, second = first[first + start < second] + start, second[first + start < second]
            meet = shapely.intersects(self.shrunk[first], self.shrunk[second])
            yield from sorted(zip(first[meet].tolist(), second[meet].tolist(), strict=True))

    def _size(self, piece: Team | Objective) -> Base:
        """M3, O1."""
        if isinstance(piece, Objective):
            return self.rules.bases.large
        size: Base = getattr(
            self.rules.bases, piece.base or ("hull" if piece.is_vehicle else "medium")
        )
        return size

    def _rectangles(self, pieces: Sequence[Team | Objective], shrink: float) -> Shapes:
        rows = [
            (*(piece.at or ()), piece.facing, size.front, size.depth)
            for piece, size in zip(pieces, map(self._size, pieces), strict=True)
        ]
        x, y, facing, front, depth = np.array(rows, float).reshape(-1, 5).T[:, :, None]
        across, ahead = _CORNERS[:, 0] * (front - 2 * shrink), _CORNERS[:, 1] * (depth - 2 * shrink)
        sin, cos, scale = (
            np.sin(np.radians(facing)),
            np.cos(np.radians(facing)),
            self.position.per_inch,
        )
        corners = (x / scale + across * cos + ahead * sin, y / scale - across * sin + ahead * cos)
        return np.asarray(shapely.polygons(np.stack(corners, axis=-1)))


def overhang(shape: BaseGeometry, region: BaseGeometry) -> float:
    """How far the shape sticks out of the region."""
    outside = shape.difference(region)
    # Its farthest point is not always a corner: a base can lie across a notch.
    edge = shapely.points(shapely.get_coordinates(outside.segmentize(0.05)))
    return float(np.max(shapely.distance(edge, region), initial=0))


def overlap_depth(first: BaseGeometry, second: BaseGeometry) -> float:
    """The shortest move that parts two rectangles."""
    a, b = shapely.get_coordinates(first), shapely.get_coordinates(second)
    edges = np.concatenate([np.diff(a[:3], axis=0), np.diff(b[:3], axis=0)])
    axes = (edges / np.linalg.norm(edges, axis=1, keepdims=True)).T
    a, b = a @ axes, b @ axes
    return float(np.minimum(a.max(0) - b.min(0), b.max(0) - a.min(0)).min())
