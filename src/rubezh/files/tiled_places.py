"""A Tiled map's named objects, as places."""

import re
from cmath import rect
from math import floor, radians
from typing import TypeVar

from rubezh.campaign.hexes import Grid
from rubezh.campaign.scenario import Place
from rubezh.core.fields import MAX_NAME_LENGTH, whole_number
from rubezh.core.names import plain_name
from rubezh.core.refusals import Problem
from rubezh.core.text import Text
from rubezh.files.tiled_layers import TILE_BITS, Layer
from rubezh.files.tiled_markup import Entry
from rubezh.files.tiled_tilesets import Tilesets

T = TypeVar("T")
MAX_PLACES = 1000
_MOST_CORNERS = 100
_MOST = 100  # points, or levels of fortification
_NUMBERS = {
    **dict.fromkeys(("points", "vp", "очки"), "points"),
    **dict.fromkeys(("fortification", "укрепление", "укрепления"), "fortification"),
}


def text_of(name: str) -> Text:
    """Filed under the language of its letters."""
    name = name[:MAX_NAME_LENGTH].strip()
    return Text(ru=name) if re.search("[а-яё]", name.lower()) else Text(en=name)


class Ruler:
    """Finds the hex under a pixel of Tiled's, whose hexes may be squashed either way."""

    def __init__(self, chart: Entry, grid: Grid, origin: tuple[int, int]) -> None:
        self._grid, self._origin = grid, origin
        width, height = chart.whole("tilewidth", least=2), chart.whole("tileheight", least=2)
        self.size = complex(width, height)
        across, along = (width, height) if grid.is_flat else (height, width)
        side = min(chart.whole("hexsidelength", 0, least=0), across)
        self._pitch, self._length = (across - side) // 2 + side, along // 2 * 2
        self._half, self._shifted = across / 2, int(chart.text("staggerindex").lower() != "even")

    def label(self, point: complex) -> str | None:
        across, along = (point.real, point.imag) if self._grid.is_flat else (point.imag, point.real)
        first, near = floor((across - self._half) / self._pitch), []
        for line in (first, first + 1):
            start = (line % 2 == self._shifted) * self._length / 2
            step = floor((along - start) / self._length)
            middle = complex(line * self._pitch + self._half, start + (step + 0.5) * self._length)
            away = complex(across, along) - middle
            # Measured as if the hexes were regular.
            distance = abs(
                complex(1.5 * away.real / self._pitch, 3**0.5 * away.imag / self._length)
            )
            near.append((distance, (line, step) if self._grid.is_flat else (step, line)))
        cell = tuple(at - origin for at, origin in zip(min(near)[1], self._origin, strict=True))
        label = self._grid.label(*cell)
        return label if self._grid.cells.get(label) == cell else None


def places_of(
    layers: list[Layer], ruler: Ruler, tilesets: Tilesets
) -> tuple[tuple[Place, ...], list[Problem]]:
    """And a note on each that is left out, as a hidden one is: it may be a secret."""
    places: dict[str, Place] = {}
    notes: list[Problem] = []
    for layer, thing in ((each, one) for each in layers for one in each.entry.entries("objects")):
        name, numbers = thing.text("name") or _caption(thing), _numbers(thing, notes)
        if not name and not numbers and "template" not in thing:
            continue
        label = ruler.label(layer.offset + _middle(thing, tilesets))
        facts = {"given": name or thing.text("id"), "hex": label, "limit": MAX_PLACES}
        if max(len(places), len(notes)) >= MAX_PLACES:
            notes.insert(0, thing.problem("too_many_places", **facts))
            break
        if not name and not numbers:
            notes.append(thing.problem("template_unread"))
        elif not (layer.is_visible and thing.is_visible):
            notes.append(thing.problem("object_hidden", **facts))
        elif label is None:
            notes.append(thing.problem("object_off_map", **facts))
        elif label in places:
            notes.append(thing.problem("object_shares_hex", **facts))
        else:
            points, fortification = numbers.get("points", 0), numbers.get("fortification", 0)
            places[label] = Place(label, text_of(name), points, fortification)
    return tuple(places.values()), notes


def _caption(thing: Entry) -> str:
    words = thing.fields.get("text")
    return (Entry(words, thing.source) if isinstance(words, dict) else thing).text("text")


def _numbers(thing: Entry, notes: list[Problem]) -> dict[str, int]:
    numbers = {}
    for names, value in thing.properties():
        if key := _NUMBERS.get(plain_name(names[-1])):
            if (number := whole_number(value)) is not None and 0 <= number <= _MOST:
                numbers[key] = number
            else:
                facts = {"name": names[-1], "given": value, "limit": _MOST}
                notes.append(thing.problem("property_unread", **facts))
    return numbers


def _middle(thing: Entry, tilesets: Tilesets) -> complex:
    width, height = thing.real("width"), thing.real("height")
    middle = complex(width, height) / 2
    if corners := _corners(thing):
        xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
        middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    elif gid := thing.whole("gid", 0, least=0) & TILE_BITS:
        anchor = tilesets.holding(gid).entry.text("objectalignment")
        anchor = "bottomleft" if anchor in ("", "unspecified") else anchor
        right, down = (
            ("left" in anchor) - ("right" in anchor),
            ("top" in anchor) - ("bot" in anchor),
        )
        middle = complex(right * width, down * height) / 2
    turn = rect(1, radians(thing.real("rotation")))
    return complex(thing.real("x"), thing.real("y")) + middle * turn


def _corners(thing: Entry) -> list[complex]:
    """Enough of them to find the middle by."""
    key = "polygon" if "polygon" in thing else "polyline"
    points = thing.fields.get(key)
    if isinstance(points, str):
        pairs = (pair.partition(",") for pair in _thinned(points.split()))
        thing = Entry(thing.fields | {key: [{"x": x, "y": y} for x, _, y in pairs]}, thing.source)
    return [complex(each.real("x"), each.real("y")) for each in _thinned(thing.entries(key))]


def _thinned(corners: list[T]) -> list[T]:
    return corners[:: 1 + len(corners) // _MOST_CORNERS]
