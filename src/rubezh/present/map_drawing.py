"""A campaign's map as SVG, for page and picture alike. A hex's side is 10 units long.

Hexes of one paint share a path, so that a map of 10,000 is a few dozen elements.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from html import escape
from itertools import pairwise
from math import cos, radians, sin

from rubezh.campaign.hexes import Grid
from rubezh.campaign.view import Picture, Sighting
from rubezh.campaign.world import Atlas, Force
from rubezh.present.drawing import BOLD, CARD, CENTRED, FAINT, INK, PAPER, text
from rubezh.present.language import Speaker

SIDE, MARGIN = 10, 12
TERRAIN_COLOURS = {
    "plain": "#e9e5c8", "forest": "#a9bf8e", "hills": "#d9c398", "marsh": "#b7ccb9",
    "town": "#d3c4b4", "mountains": "#b9a68d", "water": "#a5c2d1",
}  # fmt: skip
VOID, HATCHING, _HATCH = "#cfcecb", "#b3b2ae", 5  # where there is no hex
# Drawn from a hex's centre, so that terrain differs without colour.
TERRAIN_SIGNS = {
    "forest": "m-5 3l2-5l2 5zm6 0l2-5l2 5z",
    "hills": "m-6 3q3-6 6 0q3-5 6 0",
    "marsh": "m-5 1h10m-8 2.5h6m-3-2.5v-4m-2.5 4l-1-3m6 3l1-3",
    "town": "m-5-1h4v4h-4zm5.5-3h4v7h-4z",
    "mountains": "m-6 4l4-8l3 5l2-3l3 6",
    "water": "m-5 0q1.2-2 2.5 0t2.5 0t2.5 0t2.5 0",
}
# A colour and a shape for each side, in the scenario's order. Each shape fills 10 × 10.
SIDE_STYLES = (
    ("#a8321f", "M0-5l5 5l-5 5l-5-5z"),
    ("#1f5591", "M-4-4h8v8h-8z"),
    ("#2f6b35", "M0-5l5 9h-10z"),
    ("#946200", "M0-4.5a4.5 4.5 0 1 0 .01 0z"),
    ("#6b3a8c", "M0 5l5-9h-10z"),
    ("#0f6f78", "M-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z"),
    ("#3b3a35", "M-5-4h10l-3 4l3 4h-10l3-4z"),
    ("#a8326f", "M0-5l5 3.6l-2 6h-6l-2-6z"),
)
# A place's name has the gap between two neighbours' counters. A letter's width is in ems.
_NAME_WIDTH, _LETTER, _SMALLEST_NAME = 15.6, 0.56, 2.1
# Smoothing costs resvg time, and the edge of a hex's fill lies on the grid's line.
_UNSMOOTHED = 'shape-rendering="crispEdges"'
_HALO = f'stroke="{CARD}" stroke-width=".9" paint-order="stroke" stroke-linejoin="round"'


def style_of(atlas: Atlas, side: str) -> tuple[str, str]:
    return SIDE_STYLES[list(atlas.sides).index(side)]


def centre(grid: Grid, label: str) -> tuple[float, float]:
    x, y = grid.centre(label)
    return round(x * SIDE, 2), round(y * SIDE, 2)


def extent(grid: Grid) -> tuple[float, float, float, float]:
    """Left, top, width and height, without the empty columns and rows at the edges."""
    spans = []
    for is_across, (first, last) in zip((grid.is_flat, not grid.is_flat), grid.used, strict=True):
        step, stagger = (1.5 * SIDE, 0) if is_across else (3**0.5 * SIDE, 0.5)
        length = step * (last - first + stagger) + 2 * MARGIN
        spans.append((round(step * first) - MARGIN, round(length, 1)))
    (left, width), (top, height) = spans
    return left, top, width, height


@lru_cache
def hexagon(is_flat: bool, radius: float = SIDE) -> str:
    """Path data, from a hex's centre."""
    return _through_corners(is_flat, radius, 6) + "z"


def _through_corners(is_flat: bool, radius: float, count: int) -> str:
    angles = (radians(60 * n + (0 if is_flat else 30)) for n in range(count))
    corners = [(0.0, 0.0), *((radius * cos(a), radius * sin(a)) for a in angles)]
    steps = [f"{b[0] - a[0]:.2f} {b[1] - a[1]:.2f}" for a, b in pairwise(corners)]
    return f"m{' '.join(steps)}"


def stamped(grid: Grid, labels: Iterable[str], shape: str, attributes: str) -> str:
    """One path, with the shape at each hex."""
    data = "".join(f"M{x:g} {y:g}{shape}" for x, y in (centre(grid, label) for label in labels))
    return f'<path d="{data}" {attributes}/>' if data else ""


def _void(grid: Grid) -> str:
    """Hatching, for the hexes to cover. Bare paper would pass for a plain."""
    left, top, width, height = extent(grid)
    lines = []
    for reach in range(_HATCH, int(width + height), _HATCH):
        x, y = min(reach, width), min(reach, height)
        lines.append(f"M{left + x:g} {top + reach - x:g}L{left + reach - y:g} {top + y:g}")
    return (
        f'<rect class="void" x="{left}" y="{top}" width="{width}" height="{height}" fill="{VOID}"/>'
        f'<path d="{"".join(lines)}" stroke="{HATCHING}" stroke-width=".5"/>'
    )


def terrain_layer(grid: Grid, terrain: Mapping[str, str]) -> str:
    by_type = defaultdict(list)
    for label, name in terrain.items():
        by_type[name].append(label)
    parts = [_void(grid)] if grid.gaps else []
    for name, labels in by_type.items():
        paint = f'fill="{TERRAIN_COLOURS[name]}" {_UNSMOOTHED}'
        parts.append(stamped(grid, labels, hexagon(grid.is_flat), paint))
        if name in TERRAIN_SIGNS:
            ink = f'class="signs" fill="none" stroke="{INK}" stroke-opacity=".35" stroke-width=".5"'
            parts.append(stamped(grid, labels, TERRAIN_SIGNS[name], ink))
    return "".join((*parts, *_grid_lines(grid, terrain)))


def _grid_lines(grid: Grid, terrain: Mapping[str, str]) -> Iterator[str]:
    """A hex with six neighbours draws three of its sides, and leaves the rest to them."""
    inner: list[str] = []
    rim: list[str] = []
    for label in terrain:
        around = sum(other in terrain for other in grid.neighbours[label])
        (inner if around == 6 else rim).append(label)
    paint = 'fill="none" stroke="#a59c80" stroke-width=".3"'
    yield stamped(grid, inner, _through_corners(grid.is_flat, SIDE, 4), paint)
    yield stamped(grid, rim, hexagon(grid.is_flat), paint)


@lru_cache(maxsize=8)
def ground_layer(atlas: Atlas) -> str:
    return terrain_layer(atlas.grid, atlas.terrain)


def situation_layer(picture: Picture) -> str:
    """Owners, fortification, fog and the front."""
    atlas, grid = picture.atlas, picture.atlas.grid
    holdings = atlas.first_holdings | picture.holdings
    owned, forts = defaultdict(list), defaultdict(list)
    for label in sorted(holdings):
        owned[holdings[label].owner].append(label)
        forts[holdings[label].fortification].append(label)
    shape = hexagon(grid.is_flat)
    tint = f'fill-opacity=".15" {_UNSMOOTHED}'
    parts = [
        stamped(grid, owned[side], shape, f'fill="{style_of(atlas, side)[0]}" {tint}')
        for side in atlas.sides
    ]
    for level, labels in sorted(forts.items()):
        width = min(level, 4) * 0.55
        paint = f'fill="none" stroke="{INK}" stroke-dasharray="1.3 .9" stroke-width="{width:g}"'
        parts.append(stamped(grid, labels if level else (), hexagon(grid.is_flat, 8.4), paint))
    if picture.in_sight is not None:
        hidden = (label for label in grid.cells if label not in picture.in_sight)
        fog = f'class="fog" fill="#56523f" fill-opacity=".22" {_UNSMOOTHED}'
        parts.append(stamped(grid, hidden, shape, fog))
    owners = {label: side for side in atlas.sides for label in owned[side]}
    return "".join((*parts, *_front_lines(atlas, owners)))


def _front_lines(atlas: Atlas, owners: Mapping[str, str]) -> Iterator[str]:
    """Each side's colour runs along its own edge of a border with an enemy."""
    grid, edges = atlas.grid, defaultdict(list)
    for label, side in owners.items():
        for other in grid.neighbours[label]:
            if other in owners and atlas.team_of[owners[other]] != atlas.team_of[side]:
                here, there = (complex(*centre(grid, each)) for each in (label, other))
                middle, half = here + (there - here) * 0.46, (there - here) * 0.28j
                start = middle - half
                edges[side].append(
                    f"M{start.real:.1f} {start.imag:.1f}l{2 * half.real:.1f} {2 * half.imag:.1f}"
                )
    for side, steps in edges.items():
        paint = f'stroke="{style_of(atlas, side)[0]}" stroke-width="1.3" stroke-linecap="round"'
        yield f'<path class="front" d="{"".join(steps)}" {paint}/>'


def _places(say: Speaker, picture: Picture) -> Iterator[str]:
    atlas = picture.atlas
    occupied = {each.hex for each in picture.forces.values()} | {s.hex for s in picture.sightings}
    for label, place in atlas.places.items():
        x, y = centre(atlas.grid, label)
        if place.points:
            owner = picture.holding(label).owner
            fill = style_of(atlas, owner)[0] if owner else FAINT
            paint = f'fill="{fill}" stroke="#f4c20d" stroke-width=".6"'
            yield f'<circle cx="{x + 6.1:g}" cy="{y - 5.4:g}" r="2.5" {paint}/>'
            yield text(x + 6.1, y - 4.2, str(place.points), 3.4, "#fff", f"{CENTRED} {BOLD}")
        if place.name:
            yield from _place_name(atlas.grid, label, say.text(place.name), label in occupied)


def _place_name(grid: Grid, label: str, name: str, is_occupied: bool) -> Iterator[str]:
    """At the foot of its own hex, clear of the numbers and counters around it."""
    x, y = centre(grid, label)
    foot, largest = (8.0, 3.3) if grid.is_flat else (7.2, 2.8)
    most = int(_NAME_WIDTH / _LETTER / _SMALLEST_NAME)
    words = name.split(" ")
    lines = [name]
    if not is_occupied and len(words) > 1 and len(name) * _LETTER * largest > _NAME_WIDTH:
        halves = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
        lines = min(halves, key=lambda pair: max(map(len, pair)))
    lines = [_shortened(line, most) for line in lines]
    size = round(min(largest, _NAME_WIDTH / _LETTER / max(1, *map(len, lines))), 1)
    style = f'class="place" {CENTRED} font-style="italic" {_HALO}'
    for above, line in enumerate(reversed(lines)):
        yield text(x, y + foot - above * size, line, size, INK, style)


def _shortened(name: str, most: int) -> str:
    """Keeps the “/2” that tells a detachment from its parent."""
    if len(name) <= most:
        return name
    suffix = found[0] if (found := re.search(r"/\d{1,3}$", name)) else ""
    return f"{name[: most - 1 - len(suffix)].rstrip()}…{suffix}"


def rough_size(seen: Sighting) -> str:
    return f"{seen.least}–{seen.most}" if seen.most else f"{seen.least}+"


def counters_layer(say: Speaker, picture: Picture) -> str:
    """And the places. An army that is known exactly is filled, and one only seen is hollow."""
    exact = (_counter(say, picture.atlas, force) for force in picture.forces.values())
    seen = (_counter(say, picture.atlas, each) for each in picture.sightings)
    return "".join((*exact, *seen, *_places(say, picture)))


def _counter(say: Speaker, atlas: Atlas, army: Force | Sighting) -> str:
    colour, mark = style_of(atlas, army.side)
    x, y = centre(atlas.grid, army.hex)
    if isinstance(army, Force):
        fill, ink, size, name = colour, "#fff", str(army.army.size), say.text(army.name)
        known = f'data-army="{escape(army.id)}"'
    else:
        fill, ink, size, known = CARD, colour, rough_size(army), ""
        name = say.text(army.dossier.name) if army.dossier else ""
    return (
        f'<g class="counter" data-hex="{army.hex}" {known} transform="translate({x:g} {y:g})">'
        f'<rect x="-7" y="-4.6" width="14" height="9.6" rx=".6" fill="{fill}"'
        f' stroke="{INK if known else colour}" stroke-width=".5"/>'
        f'<path d="{mark}" fill="{ink}" transform="translate(-4.9 -1.6) scale(.3)"/>'
        + text(1.5, 0.3, size, 5 if len(size) < 4 else 3.3, ink, f"{CENTRED} {BOLD}")
        + text(0, 3.8, _shortened(name, 9), 2.5, ink, CENTRED)
        + "</g>"
    )


def labels_layer(grid: Grid) -> str:
    """On plates, which resvg draws much faster than a halo round every digit."""
    length = 3.2 * grid.digits - 2
    plate = f'stroke="{CARD}" stroke-width="2.7" stroke-linecap="round"'
    plates = stamped(grid, grid.cells, f"m{-length / 2:g} -6.5h{length:g}", plate)
    paint = f'{CENTRED} font-size="2.8" fill="{FAINT}"'
    labels = (
        f'<text x="{x:g}" y="{y - 5.5:g}">{label}</text>'
        for label in grid.cells
        for x, y in [centre(grid, label)]
    )
    return f"{plates}<g {paint}>{''.join(labels)}</g>"


def whole_map(say: Speaker, picture: Picture, labelled: bool = True) -> str:
    """The layers, without the element around them."""
    atlas = picture.atlas
    left, top, width, height = extent(atlas.grid)
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>'
        + ground_layer(atlas)
        + situation_layer(picture)
        + (labels_layer(atlas.grid) if labelled else "")
        + counters_layer(say, picture)
    )
