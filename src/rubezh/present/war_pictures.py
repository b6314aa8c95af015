"""A campaign's map as a picture, by itself or at the head of a report."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rubezh.campaign.hexes import Grid
from rubezh.campaign.view import Picture
from rubezh.present import map_drawing
from rubezh.present.card import FONT_FAMILY, png_of
from rubezh.present.drawing import CARD, CARD_INSIDE, INK, Drawing, text
from rubezh.present.language import Speaker
from rubezh.present.war_words import WarWords

_PIXELS_PER_UNIT, _LONGEST_SIDE = 4.2, 4000
_READABLE = 2.4  # pixels a unit, below which a hex's label is only a smudge
_NARROWEST, _ROW = 170, 8


class Key(NamedTuple):
    colour: str
    mark: str
    caption: str


def map_figure(say: Speaker, picture: Picture) -> Drawing:
    left, top, width, height = map_drawing.extent(picture.atlas.grid)
    scale = min(CARD_INSIDE / width, 900 / height)
    size = f'width="{CARD_INSIDE}" height="{height * scale:.0f}"'
    layers = map_drawing.whole_map(say, picture, labelled=scale > 1.2)
    return Drawing(
        f'<svg {size} viewBox="{left} {top} {width} {height}">{layers}</svg>', height * scale
    )


def map_svg(say: Speaker, picture: Picture, title: str) -> str:
    words, atlas = WarWords(say, picture), picture.atlas
    keys = [
        Key(*map_drawing.style_of(atlas, side), f"{words.side(side)[:22]}: {picture.points[side]}")
        for side in atlas.sides
    ]
    return framed(atlas.grid, title, keys, partial(map_drawing.whole_map, say, picture))


def framed(grid: Grid, title: str, keys: list[Key], layers: Callable[[bool], str]) -> str:
    """A map between its title and its legend. `layers` is told whether to label the hexes."""
    left, top, width, height = map_drawing.extent(grid)
    width = max(width, _NARROWEST)
    across = int(width // 80)
    legend = [text(left + 4, top - 3.5, title, 5.5, INK, 'font-weight="700"')]
    for number, (colour, mark, caption) in enumerate(keys):
        x, y = left + 7 + 80 * (number % across), top + height + _ROW * (number // across + 0.5)
        legend.append(
            f'<path d="{mark}" fill="{colour}" transform="translate({x:g} {y:g}) scale(.5)"/>'
        )
        legend.append(text(x + 4.5, y + 1.5, caption, 4.5))
    top, height = top - 12, height + 14 + _ROW * -(-len(keys) // across)
    scale = min(_PIXELS_PER_UNIT, _LONGEST_SIDE / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" font-family="{FONT_FAMILY}, sans-serif"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}"'
        f' viewBox="{left} {top} {width} {height:g}">'
        f'<rect x="{left}" y="{top}" width="{width}" height="{height:g}" fill="{CARD}"/>'
        f"{layers(scale > _READABLE)}{''.join(legend)}</svg>"
    )


def map_png(say: Speaker, picture: Picture, title: str) -> bytes:
    return png_of(map_svg(say, picture, title))
