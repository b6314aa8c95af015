"""Measuring for thousands of trial spots at once. It is only near enough: the referee confirms."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, radians, sin
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from rubezh.core.table_rules import TableRules
from rubezh.table.footprints import size_of
from rubezh.table.ground import Ground
from rubezh.table.position import Objective, Point, Team

Array = NDArray[Any]
_MOST_PIECES, _MOST_CORNERS, _MOST_WAYPOINTS = 24, 14, 48
_BERTH = 1.5  # inches that a route keeps from impassable ground


def half_size(piece: Team | Objective, facing: float, rules: TableRules) -> Point:
    """Half the width and depth of the upright box around a base."""
    size = size_of(piece, rules)
    straight, turned = abs(cos(radians(facing))) / 2, abs(sin(radians(facing))) / 2
    return size.front * straight + size.depth * turned, size.depth * straight + size.front * turned


def spans(first: Array, second: Array) -> Array:
    """The distance from each of the first points to each of the second."""
    across, up = first[:, 0, None] - second[:, 0], first[:, 1, None] - second[:, 1]
    distances: Array = np.sqrt(across * across + up * up)
    return distances


def gaps(at: Array, half: Array, others: Array, their_half: Array) -> Array:
    """[team, other, trial]: edge to edge, from teams `at` [axis, team, trial] to fixed boxes."""
    apart = np.abs(at[:, :, None].astype("f4") - others.T[:, None, :, None].astype("f4"))
    apart -= (half.T[:, :, None] + their_half.T[:, None])[..., None].astype("f4")
    np.maximum(apart, 0, out=apart)
    apart *= apart
    distances: Array = np.sqrt(apart[0] + apart[1])
    return distances


def clashes(at: Array, half: Array, others: Array, their_half: Array) -> Array:
    """[box, other]: whether they overlap."""
    room = half.reshape(-1, 2).T[:, :, None] + their_half.T[:, None] - 1e-9
    meet = np.abs(at.T[:, :, None] - others.T[:, None]) < room
    overlap: Array = meet[0] & meet[1]
    return overlap


def run_through(starts: Array, ends: Array, boxes: Array, half: Array) -> Array:
    """[start, end]: whether the line between them meets any of the boxes."""
    way = (ends.T[:, None] - starts.T[:, :, None])[:, None] / 2
    off = boxes.T[:, :, None, None] - (starts.T[:, None, :, None] + way)
    size, length = half.T[:, :, None, None], np.abs(way)
    beside = np.abs(way[0] * off[1] - way[1] * off[0]) > size[0] * length[1] + size[1] * length[0]
    return np.asarray(((np.abs(off) < size + length).all(0) & ~beside).any(0))


class Outlines:
    """Pieces of terrain, the largest first."""

    def __init__(self, terrain: shapely.STRtree) -> None:
        self._shapes = sorted(terrain.geometries, key=lambda shape: -shape.area)
        self._rings = [_corners(shape) for shape in self._shapes]
        self._bounds = np.reshape([shape.bounds for shape in self._shapes], (-1, 4))

    def hold(self, points: Array) -> Array:
        inside = np.zeros(len(points), bool)
        for piece in self._among(points):
            inside |= shapely.intersects_xy(self._shapes[piece], points)
        return inside

    def crossed(self, first: Array, second: Array) -> Array:
        """[first, second]: whether the line between them meets a piece."""
        met = np.zeros((len(first), len(second)), bool)
        for cut, from_inside, to_inside in self._cuts(first, second):
            met |= cut | from_inside[:, None] | to_inside
        return met

    def sees(self, first: Array, second: Array) -> Array:
        """[first, second]: as `Ground.sees`."""
        blocked = np.zeros((len(first), len(second)), bool)
        for cut, from_inside, to_inside in self._cuts(first, second):
            blocked |= cut & ~from_inside[:, None] & ~to_inside
        return ~blocked

    def _among(self, points: Array) -> list[int]:
        if not (self._shapes and len(points)):
            return []
        near = (self._bounds[:, :2] <= points.max(0)) & (self._bounds[:, 2:] >= points.min(0))
        return list(near.all(1).nonzero()[0][:_MOST_PIECES])

    def _cuts(self, first: Array, second: Array) -> Iterator[tuple[Array, Array, Array]]:
        """For each piece: the lines that cut its edge, and which of their ends are inside it."""
        both, count = np.concatenate([first, second]), len(first)
        x, y = both.T.astype("f4")
        turn = x[:count, None] * y[count:] - y[:count, None] * x[count:]
        for piece in self._among(both):
            corner_x, corner_y = self._rings[piece]
            about = corner_x * y - corner_y * x
            edge = corner_x[:-1] * corner_y[1:] - corner_y[:-1] * corner_x[1:]
            left = about[1:] - about[:-1] + edge > 0
            passes_left = turn + about[:, :count, None] > about[:, None, count:]
            cut = passes_left[1:] != passes_left[:-1]
            cut &= left[:, :count, None] != left[:, None, count:]
            below = corner_y <= y
            inside = np.logical_xor.reduce((below[1:] != below[:-1]) & (left == below[:-1]))
            yield cut.any(0), inside[:count], inside[count:]


def _corners(shape: shapely.Polygon) -> Array:
    """[axis, corner, 1], closed, and smoothed until there are few."""
    ring: shapely.Geometry = shape.exterior
    tolerance = 0.1
    while shapely.get_num_coordinates(ring) > _MOST_CORNERS:
        ring, tolerance = shape.exterior.simplify(tolerance, False), tolerance * 2
    return shapely.get_coordinates(ring).T[:, :, None].astype("f4")


class Landscape:
    def __init__(self, ground: Ground) -> None:
        self.cover, self.rough = Outlines(ground.cover), Outlines(ground.rough)
        self.impassable = Outlines(ground.impassable)
        around = shapely.buffer(ground.impassable.geometries, _BERTH, join_style="mitre")
        corners = np.unique(shapely.get_coordinates(shapely.simplify(around, 0.5)), axis=0)
        corners = corners[shapely.intersects_xy(ground.table, corners)]
        self._waypoints = corners[:: len(corners) // _MOST_WAYPOINTS + 1]
        self._between = self._straight(self._waypoints, self._waypoints)
        for via in range(len(self._waypoints)):
            by_way_of = self._between[:, via, None] + self._between[via]
            self._between = np.minimum(self._between, by_way_of)

    def route(self, points: Array, goal: Sequence[float]) -> Array:
        """How far each point is from the goal, going round what is impassable."""
        end = np.array([goal])
        lengths = spans(points, end)[:, 0]
        barred = self.impassable.crossed(points, end)[:, 0]
        if barred.any() and len(self._waypoints):
            onward = (self._between + self._straight(end, self._waypoints)).min(1)
            detours = (self._straight(points[barred], self._waypoints) + onward).min(1)
            lengths[barred] = np.where(np.isfinite(detours), detours, lengths[barred])
        return lengths

    def _straight(self, first: Array, second: Array) -> Array:
        return np.where(self.impassable.crossed(first, second), np.inf, spans(first, second))


landscape = lru_cache(maxsize=16)(Landscape)
