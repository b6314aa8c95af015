"""A team's counter as SVG: in inches, centred on the origin, with its front at the top."""

from functools import lru_cache

from rubezh.core.names import Side
from rubezh.core.table_rules import Base, TableRules
from rubezh.present.drawing import CARD, COLOURS, INK, side_mark
from rubezh.table.footprints import size_of
from rubezh.table.position import Team

GROUND, YELLOW = "#e6e3c6", "#f4c20d"


def outline(size: Base, reach: float = 0, attributes: str = "") -> str:
    """A base, or all the ground within reach of its edge (M2)."""
    x, y = size.front / 2 + reach, size.depth / 2 + reach
    shape = f'x="{-x:g}" y="{-y:g}" width="{2 * x:g}" height="{2 * y:g}" rx="{reach:g}"'
    return f"<rect {shape} {attributes}/>"


def counter(team: Team, side: Side, rules: TableRules) -> str:
    return _counter(team.kind, size_of(team, rules), side, team.leader)


@lru_cache(maxsize=256)
def _counter(kind: str, size: Base, side: Side, leader: bool) -> str:
    x, y = size.front / 2, size.depth / 2
    r = min(x, y) * 0.72
    sign = {
        "infantry": f"M{-x:g} {-y:g}L{x:g} {y:g}M{x:g} {-y:g}L{-x:g} {y:g}",
        "gun": f"M0 {-y:g}V0L{-r:g} {y:g}M0 0L{r:g} {y:g}M{-x * 0.7:g} {-r / 2:g}H{x * 0.7:g}",
        "tank": f"M0 {-y:g}V0M{-r:g} {-y / 3:g}a{r:g} {r:g} 0 0 1 {2 * r:g} 0V{y / 3:g}"
        f"a{r:g} {r:g} 0 0 1 {-2 * r:g} 0z",
        "transport": f"M{-x:g} {-y * 0.45:g}H{x:g}M{-r:g} {y * 0.5:g}v{y * 0.35:g}"
        f"M{r:g} {y * 0.5:g}v{y * 0.35:g}",
    }[kind]
    # A transport is hollow, as it cannot take an objective.
    fill, ink = (CARD, COLOURS[side]) if kind == "transport" else (COLOURS[side], CARD)
    mark = side_mark(side, YELLOW if leader else ink)
    return (
        outline(size, 0, f'class="base" fill="{fill}" stroke="{COLOURS[side]}" stroke-width=".1"')
        + f'<path d="{sign}" fill="none" stroke="{ink}" stroke-width=".09"/>'
        + f'<path d="M{-x:g} {-y:g}H{x:g}" stroke="{INK}" stroke-width=".2"/>'
        + f'<g transform="scale({r * 1.6 / 14:.3f}) translate(-7 -7)">{mark}</g>'
    )
