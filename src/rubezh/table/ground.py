"""A mission's table as shapes, and what its terrain does: G1 to G3."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rubezh.core.names import SIDES
from rubezh.table.footprints import LastDrawn, Shapes
from rubezh.table.mission import Mission
from rubezh.table.position import Outline

Points = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Ground:
    """Nothing here is prepared in Shapely's sense, as threads may not share a prepared shape."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.width, self.depth = mission.table or ()
        self.table = shapely.box(0, 0, self.width, self.depth)
        self.cover = self._terrain("woods", "building", "earthworks")
        self.rough = self._terrain("woods", "building", "earthworks", "rough")
        self.impassable = self._terrain("impassable")
        self._regions: dict[tuple[Outline, ...], BaseGeometry] = {}
        self.last_drawn = {side: LastDrawn() for side in SIDES}

    def region(self, outlines: Iterable[Outline]) -> BaseGeometry:
        key = tuple(outlines)
        if key not in self._regions:
            self._regions[key] = shapely.union_all([shapely.Polygon(each) for each in key])
        return self._regions[key]

    @cached_property
    def no_mans_land(self) -> BaseGeometry | None:
        """D1: the ground between two zones."""
        zones = [zone for zone in (self.mission.red.zone, self.mission.blue.zone) if zone]
        if len(zones) < 2:
            return None
        both = self.region(zones)
        return both.convex_hull.intersection(self.table).difference(both)

    def concealed(self, centres: Points) -> Flags:
        """G2: a team is concealed if its centre is in woods, a building or earthworks."""
        return meets(np.asarray(shapely.points(centres)), self.cover)

    def sees(self, first: Points, second: Points) -> Flags:
        """G3: whether each pair is in sight. Cover blocks it, unless one of them stands in it."""
        clear = np.ones(len(first), bool)
        line, piece = self.cover.query(lines(first, second), "intersects")
        if not len(line):
            return clear
        crossed = self.cover.geometries[piece]
        stood_in = shapely.intersects_xy(crossed, first[line]) | shapely.intersects_xy(
            crossed, second[line]
        )
        clear[line[~stood_in]] = False
        return clear

    def _terrain(self, *kinds: str) -> shapely.STRtree:
        pieces = [each.outline for each in self.mission.terrain if each.kind in kinds]
        return shapely.STRtree([shapely.Polygon(outline) for outline in pieces])


def lines(starts: Points, ends: Points) -> Shapes:
    return np.asarray(shapely.linestrings(np.concatenate([starts, ends], axis=1).reshape(-1, 2, 2)))


def meets(shapes: Shapes, terrain: shapely.STRtree) -> Flags:
    found = np.zeros(len(shapes), bool)
    found[terrain.query(shapes, "intersects")[0]] = True
    return found
