"""A position as SVG, seen from above with the corner [0, 0] at the bottom left."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from rubezh.core.names import SIDES, Side
from rubezh.present import drawing
from rubezh.present.counters import GROUND, YELLOW, counter
from rubezh.present.drawing import CARD, CARD_INSIDE, COLOURS, FAINT, INK, RULED, Drawing
from rubezh.present.table_report import Deployment, Objectives
from rubezh.table.layout import Layout
from rubezh.table.objectives import is_able

_WIDTH, _TALLEST, _EDGE = CARD_INSIDE, 900, 16
_LONGEST_LABEL, _MOST_STACKED = 12, 5


def position_drawing(result: Deployment | Objectives) -> Drawing:
    layout = result.layout
    sketch = _Sketch(layout)
    holders = {each.id: each.holder for each in layout.position.objectives}
    faults: dict[str, dict[str, None]] = defaultdict(dict)
    faded = set()
    if isinstance(result, Objectives):
        holders = {each.objective.id: each.holder for each in result.holdings}
        faded = {piece.team.id for piece in layout.standing if not is_able(piece)}
    else:
        for violation in result.violations:
            for name in violation.ids if violation.rule == "M4" else violation.ids[:1]:
                piece = layout.position.by_id.get(name)  # a passenger's fault shows on its carrier
                faults[(piece and piece.team.in_) or name][violation.rule] = None
    parts = [*sketch.ground(), *sketch.objectives(holders, faults), *sketch.teams(faults, faded)]
    height = layout.depth * sketch.scale + 2 * _EDGE
    # A nested svg clips what stands far off the table.
    return Drawing(f'<svg width="{_WIDTH}" height="{height:.0f}">{"".join(parts)}</svg>', height)


class _Sketch:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.written: set[tuple[int, int]] = set()
        self.scale = min((_WIDTH - 2 * _EDGE) / layout.width, _TALLEST / layout.depth)

    def at(self, x: float, y: float) -> tuple[float, float]:
        down = self.layout.depth - y
        return round(_EDGE + x * self.scale, 1), round(_EDGE + down * self.scale, 1)

    def path(self, shape: BaseGeometry, paint: str) -> str:
        steps = " ".join(
            "{},{}".format(*self.at(*p)) for p in shapely.get_coordinates(shape).tolist()
        )
        return f'<path d="M{steps}z" stroke-linejoin="round" {paint}/>'

    def label(self, shape: BaseGeometry, words: str, *, above: bool = False) -> str:
        left, bottom, right, top = shape.bounds
        x, y = self.at((left + right) / 2, top if above else bottom)
        short = words if above or len(words) <= _LONGEST_LABEL else words[:_LONGEST_LABEL] + "…"
        half, step = 2.7 * len(short), -9 if above else 9
        y += -5 if above else 9
        # Neighbours' labels are stacked. Cells of a coarse grid record what has been written on.
        for _ in range(_MOST_STACKED):
            columns = range(int(x - half) // 4, int(x + half) // 4 + 1)
            cells = {(column, int(y - rise) // 3) for column in columns for rise in (0, 3, 6)}
            if cells.isdisjoint(self.written):
                break
            y += step
        self.written |= cells
        style = f'text-anchor="middle" font-weight="{700 if above else 400}"'
        return drawing.text(x, y, short, 8, INK, style)

    def fault(self, shape: BaseGeometry, rules: dict[str, None] | None) -> str:
        if not rules:
            return ""
        halo = self.path(shape, f'fill="none" stroke="{YELLOW}" stroke-width="7"')
        return halo + self.label(shape, " ".join(rules), above=True)

    def ground(self) -> Iterator[str]:
        layout = self.layout
        yield self.path(layout.table, f'fill="{GROUND}" stroke="{INK}"')
        step = 12 * (1 + int(max(layout.width, layout.depth) // 200))
        for inches in range(0, int(max(layout.width, layout.depth)) + 1, step):
            words = f"{inches * layout.position.per_inch:g}"
            if inches <= layout.width:
                x, y = self.at(inches, 0)
                yield f'<path d="M{x} {y}V{_EDGE}" stroke="{RULED}" stroke-width=".6"/>'
                yield drawing.text(x, y + 12, words, 8, FAINT, 'text-anchor="middle"')
            if inches <= layout.depth:
                x, y = self.at(layout.width, inches)
                yield f'<path d="M{_EDGE} {y}H{x}" stroke="{RULED}" stroke-width=".6"/>'
                yield drawing.text(_EDGE - 2, y + 3, words, 8, FAINT, 'text-anchor="end"')
        for side in SIDES:
            company = layout.position.company(side)
            paint = f'fill="{COLOURS[side]}" fill-opacity=".1" stroke="{COLOURS[side]}"'
            if company.zone:
                yield self.path(layout.region(company.zone), paint)
            for _, platoon in company.each_platoon():
                if platoon.area:
                    yield self.path(layout.region(platoon.area), f'{paint} stroke-dasharray="4 3"')

    def objectives(
        self, holders: dict[str, Side | None], faults: dict[str, dict[str, None]]
    ) -> Iterator[str]:
        for (name, holder), shape in zip(
            holders.items(), self.layout.objectives.bases, strict=True
        ):
            reach = shape.buffer(self.layout.rules.objective_reach)
            yield self.path(reach, f'fill="none" stroke="{COLOURS[holder]}" stroke-dasharray="2 2"')
            yield self.fault(shape, faults.get(name))
            yield self.path(shape, f'fill="{CARD}" stroke="{COLOURS[holder]}" stroke-width="2"')
            yield self.mark(shape, holder)

    def mark(self, shape: BaseGeometry, side: Side | None) -> str:
        x, y = self.at(shape.centroid.x, shape.centroid.y)
        size = self.scale * 0.8 / 14
        place = f"translate({x} {y}) scale({size:.2f}) translate(-7 -7)"
        return f'<g transform="{place}">{drawing.side_mark(side)}</g>' if side else ""

    def teams(self, faults: dict[str, dict[str, None]], faded: set[str]) -> Iterator[str]:
        layout = self.layout
        riders = Counter(piece.team.in_ for piece in layout.position.pieces)
        for piece, base in zip(layout.standing, layout.bases, strict=True):
            yield self.fault(base, faults.get(piece.team.id))
        for piece, base in zip(layout.standing, layout.bases, strict=True):
            team = piece.team
            opacity = ' opacity=".4"' if team.id in faded else ""
            x, y = self.at(base.centroid.x, base.centroid.y)
            place = f"translate({x} {y}) rotate({team.facing:g}) scale({self.scale:.3f})"
            yield f'<g transform="{place}"{opacity}>{counter(team, piece.side, layout.rules)}</g>'
        for objective, shape in zip(
            layout.position.objectives, layout.objectives.bases, strict=True
        ):
            yield self.label(shape, objective.id)
        for piece, base in zip(layout.standing, layout.bases, strict=True):
            aboard = riders[piece.team.id]
            yield self.label(base, piece.team.id + (f" +{aboard}" if aboard else ""))
