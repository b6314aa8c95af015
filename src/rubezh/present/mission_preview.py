"""What a mission's map shows before any game: zones, edges, and where the objectives go."""

from collections.abc import Iterator

import shapely

from rubezh.present import mission_drawing
from rubezh.present.counters import outline
from rubezh.present.drawing import CARD, COLOURS, INK, side_mark, text
from rubezh.present.language import Speaker
from rubezh.present.violations import Ruler
from rubezh.table.ground import Ground
from rubezh.table.mission import Mission

_NAME = 'class="name" text-anchor="middle" font-weight="700"'


def objective_name(say: Speaker, mission: Mission, index: int) -> str:
    return say.text(mission.objectives[index].name) or say("Objective {id}", id=index + 1)


def markings(ruler: Ruler, ground: Ground) -> str:
    return "".join((*mission_drawing.zones(ruler, ground), *_objectives(ruler, ground)))


def _objectives(ruler: Ruler, ground: Ground) -> Iterator[str]:
    size = ruler.rules.table.bases.large
    for index, goal in enumerate(ground.mission.objectives):
        colour, name = COLOURS[goal.holder], objective_name(ruler.say, ground.mission, index)
        paint = f'fill="{CARD}" stroke="{colour}" stroke-width=".25"'
        if goal.at:
            x, y = goal.at
        else:
            region = shapely.Polygon(goal.within) if goal.within else ground.table
            dotted = f'fill="none" stroke="{INK}" stroke-width=".14" stroke-dasharray=".2 .4"'
            yield mission_drawing.area(ground, region, dotted)
            x, y = region.intersection(ground.table).point_on_surface().coords[0]
            paint += ' stroke-dasharray=".5 .3" fill-opacity=".5"'
        dot = f'<circle cx="7" cy="7" r="4" fill="{colour}"/>'
        mark = side_mark(goal.holder) if goal.holder else dot
        yield (
            f'<g data-path="objectives.{index}" transform="translate({x:g} {ground.depth - y:g})">'
            + outline(size, 0, f'class="base" {paint}')
            + f'<g transform="scale(.09) translate(-7 -7)">{mark}</g>'
            + text(0, -size.depth / 2 - 0.5, name, 1.3, INK, _NAME)
            + "</g>"
        )
