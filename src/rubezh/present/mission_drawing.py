"""A mission's table as SVG, in inches. SVG's y runs down, so [0, 0] is at the bottom left."""

import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from rubezh.core.names import SIDES
from rubezh.present.counters import GROUND
from rubezh.present.drawing import COLOURS, FAINT, INK, RULED, text
from rubezh.present.terms import term
from rubezh.present.violations import Ruler
from rubezh.table.ground import Ground

MARGIN = 1
TERRAIN_PAINT = {
    "woods": 'fill="#93ad78" stroke="#55733f"',
    "building": 'fill="#b9a893" stroke="#4d4437"',
    "earthworks": 'fill="#c9ab7c" stroke="#5b4022" stroke-dasharray=".9 .25"',
    "rough": 'fill="#d8c596" stroke="#9a8347" stroke-dasharray=".5 .3"',
    "impassable": 'fill="#7d97a1" stroke="#35484f"',
}
_GRID, _LABEL_SIZE, _CORNER_WIDTH = 12, 0.85, 15
_LABEL = 'class="place" text-anchor="middle" font-style="italic"'


def view_box(ground: Ground) -> str:
    return f"{-MARGIN} {-MARGIN} {ground.width + 2 * MARGIN:g} {ground.depth + 2 * MARGIN:g}"


def area(ground: Ground, shape: BaseGeometry, attributes: str) -> str:
    """The part of a shape that is on the table."""
    rings = shapely.get_rings(shapely.get_parts(shape.intersection(ground.table)))
    steps = (
        "M" + " ".join(f"{x:g},{ground.depth - y:g}" for x, y in ring.coords) + "z"
        for ring in rings
    )
    return f'<path d="{"".join(steps)}" fill-rule="evenodd" {attributes}/>'


def _label(ruler: Ruler, ground: Ground, shape: BaseGeometry, words: str) -> str:
    """In the middle of the shape, or just below an objective that stands there."""
    x, y = shape.point_on_surface().coords[0]
    base = ruler.rules.table.bases.large
    for goal in ground.mission.objectives:
        if goal.at and math.dist(goal.at, (x, y)) < base.depth:
            y = goal.at[1] - (base.depth + _LABEL_SIZE) / 2
    return text(x, ground.depth - y + _LABEL_SIZE / 3, words, _LABEL_SIZE, INK, _LABEL)


def bare_table(ground: Ground) -> str:
    width, depth = ground.width, ground.depth
    grid = "".join(f"M{x} 0V{depth:g}" for x in range(_GRID, int(width), _GRID)) + "".join(
        f"M0 {depth - y:g}H{width:g}" for y in range(_GRID, int(depth), _GRID)
    )
    return (
        area(ground, ground.table, f'fill="{GROUND}" stroke="{INK}" stroke-width=".15"')
        + f'<path d="{grid}" stroke="{RULED}" stroke-width=".07"/>'
    )


def terrain(ruler: Ruler, ground: Ground) -> Iterator[str]:
    for piece in ground.mission.terrain:
        shape = shapely.Polygon(piece.outline)
        yield area(ground, shape, f'{TERRAIN_PAINT[piece.kind]} stroke-width=".15"')
        yield _label(ruler, ground, shape, term(ruler.say, piece.kind))


def zones(ruler: Ruler, ground: Ground) -> Iterator[str]:
    say = ruler.say
    for side in SIDES:
        orders, colour = ground.mission.orders(side), COLOURS[side]
        paint = f'fill="{colour}" fill-opacity=".09" stroke="{colour}" stroke-width=".12"'
        for outline in [orders.zone] if orders.zone else orders.areas:
            yield area(ground, shapely.Polygon(outline), f'{paint} stroke-dasharray=".8 .4"')
        if orders.edge:
            points = " ".join(f"{x:g},{ground.depth - y:g}" for x, y in orders.edge)
            yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width=".6"/>'
    if between := ground.no_mans_land:
        yield _corner_label(ground, between, say("no man's land"))


def _corner_label(ground: Ground, shape: BaseGeometry, words: str) -> str:
    """In the corner with the least terrain, whose own labels it would cross."""
    pieces = ground.region(each.outline for each in ground.mission.terrain)

    def covered(corner: tuple[float, float, str]) -> float:
        x, y, anchor = corner
        left = x if anchor == "start" else x - _CORNER_WIDTH
        return pieces.intersection(shapely.box(left, y, left + _CORNER_WIDTH, y + 1)).area

    x, y, anchor = min(_corners(ground, shape), key=covered)
    return text(x, ground.depth - y, words, 1.1, FAINT, _LABEL.replace("middle", anchor))


def _corners(ground: Ground, shape: BaseGeometry) -> Iterator[tuple[float, float, str]]:
    """A label's length depends on language and screen, so it runs away from the nearer edge."""
    _, bottom, _, top = shape.bounds
    for low in (top - 3, bottom):
        left, _, right, _ = shape.intersection(shapely.box(0, low, ground.width, low + 3)).bounds
        if left < ground.width / 3:
            yield left + 0.6, low + 1, "start"
        if left >= ground.width / 3 or right > ground.width * 2 / 3:
            yield right - 0.6, low + 1, "end"
