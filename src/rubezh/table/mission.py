"""A mission, in the shape of a mission file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import shapely

from rubezh.core.fields import AnyCase, Between, Length, Listed, Word
from rubezh.core.names import SIDES, Side
from rubezh.core.refusals import Path, Problem
from rubezh.core.ruleset import Ruleset
from rubezh.core.text import Paragraph, Prose, Text, Words
from rubezh.table.position import Outline, Point, TableSize, Unit, per_inch

MAX_TABLE_INCHES = 1000
_SLACK = 0.01  # inches, for lengths that were rounded or given in centimetres
TerrainKind = Literal["woods", "building", "earthworks", "rough", "impassable"]
SideName = Annotated[Side, AnyCase]


@dataclass(frozen=True)
class Terrain:
    kind: Annotated[TerrainKind, AnyCase]
    outline: Outline


@dataclass(frozen=True)
class Goal:
    """An objective: fixed `at` a point, or `placed_by` a side `within` an outline."""

    name: Words = Text()
    at: Point | None = None
    placed_by: SideName | None = None
    within: Outline | None = None
    holder: SideName | None = None


@dataclass(frozen=True)
class Orders:
    """What the mission gives one side. With no zone, its platoons take the `areas` in turn."""

    zone: Outline | None = None
    areas: Annotated[tuple[Outline, ...], Length(0, 20), Listed] = ()
    edge: Annotated[tuple[Point, ...], Length(2, 20)] | None = None
    reserves: Annotated[Literal["none", "immediate", "delayed"], AnyCase] = "none"
    ambush: Annotated[int, Between(0, 100)] = 0
    needs: Annotated[int, Between(1, 20)] | None = None
    company: Word = "rifle"


@dataclass(frozen=True)
class Mission:
    name: Words
    red: Orders
    blue: Orders
    objectives: Annotated[tuple[Goal, ...], Length(1, 20), Listed]
    brief: Prose = Paragraph()
    unit: Unit = "in"
    table: TableSize | None = None
    terrain: Annotated[tuple[Terrain, ...], Length(0, 200), Listed] = ()
    turns: Annotated[int, Between(1, 50)] = 8
    deploys_first: SideName = "red"
    moves_first: SideName = "red"
    at_limit: Annotated[Literal["most", "red", "blue"], AnyCase] = "most"
    deployed: bool = False

    def orders(self, side: Side) -> Orders:
        return self.red if side == "red" else self.blue

    def in_inches(self, rules: Ruleset) -> "Mission":
        """With the table's size filled in, too."""
        scale, measures = per_inch(self.unit, rules), rules.table.measures

        def point(given: Point) -> Point:
            return tuple(value / scale for value in given)

        def line(given: Outline) -> Outline:
            return tuple(map(point, given))

        def orders(given: Orders) -> Orders:
            return replace(
                given,
                zone=given.zone and line(given.zone),
                areas=tuple(map(line, given.areas)),
                edge=given.edge and line(given.edge),
            )

        return replace(
            self,
            unit="in",
            table=point(self.table) if self.table else (measures.width, measures.depth),
            terrain=tuple(replace(each, outline=line(each.outline)) for each in self.terrain),
            objectives=tuple(
                replace(
                    each, at=each.at and point(each.at), within=each.within and line(each.within)
                )
                for each in self.objectives
            ),
            red=orders(self.red),
            blue=orders(self.blue),
        )


def problems(mission: Mission) -> Iterator[Problem]:
    """For a mission in inches."""
    if not mission.name:
        yield Problem("no_value", ("name",))
    size = mission.table or (0, 0)
    if max(size) > MAX_TABLE_INCHES:
        yield Problem("table_too_large", ("table",), {"limit": MAX_TABLE_INCHES})
    table = shapely.box(0, 0, size[0], size[1])
    outlines: dict[Path, Outline | None] = {
        ("terrain", n, "outline"): each.outline for n, each in enumerate(mission.terrain)
    }
    for number, goal in enumerate(mission.objectives):
        outlines["objectives", number, "within"] = goal.within
        if bool(goal.at) == bool(goal.placed_by) or (goal.at and goal.within):
            yield Problem("objective_nowhere", ("objectives", number), rule="S1")
    for side in SIDES:
        orders = mission.orders(side)
        outlines[side, "zone"] = orders.zone
        outlines |= {(side, "areas", n): area for n, area in enumerate(orders.areas)}
        if bool(orders.zone) == bool(orders.areas):
            yield Problem("zone_or_areas", (side,), rule="D1")
        if orders.reserves != "none" and not orders.edge:
            yield Problem("missing", (side, "edge"), rule="R3")
        if orders.edge and not table.dwithin(shapely.LineString(orders.edge), _SLACK):
            yield Problem("not_on_table", (side, "edge"))
        if (orders.needs or 0) > len(mission.objectives):
            facts = {"given": orders.needs, "limit": len(mission.objectives)}
            yield Problem("too_large", (side, "needs"), facts, "W1")
    sound, roomy = {}, table.buffer(_SLACK)
    for path, outline in outlines.items():
        if not outline:
            continue
        shape = shapely.Polygon(outline)
        # Terrain may run over the edge, as a wood does.
        must_fit = path[0] != "terrain"
        if not shape.is_valid:
            yield Problem("not_simple", path)
        elif not table.intersection(shape).area or (must_fit and not roomy.covers(shape)):
            yield Problem("not_on_table", path)
        else:
            sound[path] = shape
    red = shapely.union_all([shape for path, shape in sound.items() if path[0] == "red"])
    for path, shape in sound.items():
        if path[0] == "blue" and shape.buffer(-_SLACK).intersects(red):
            yield Problem("zones_overlap", path, rule="D1")
