"""The pieces of SVG that pages and pictures share. Colours are literal, as resvg reads no var()."""

from collections import Counter
from html import escape
from typing import NamedTuple

from rubezh.core.dice import D6, Mark
from rubezh.core.events import Roll
from rubezh.core.names import Side

PAPER, CARD, INK, FAINT, RULED = "#efe8d6", "#fbf8ee", "#26241d", "#655f4e", "#cdc3a6"
ACCENT = "#3d5a2a"
CENTRED, BOLD = 'text-anchor="middle"', 'font-weight="700"'
COLOURS: dict[Side | None, str] = {"red": "#a8321f", "blue": "#1f5591", None: "#8a836e"}

DIE_SIZE = 26
_MOST_DICE_DRAWN = 36
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 × 3 grid

# Each is drawn in a 36 × 24 frame, after the usual staff-map signs.
_SIGNS = {
    "infantry": "M1 1L35 23M35 1L1 23",
    "armour": "M13 7h10a5 5 0 0 1 0 10H13a5 5 0 0 1 0-10z",
    "artillery": "M18 9a3 3 0 1 0 0 6a3 3 0 1 0 0-6zm0 1.5a1.5 1.5 0 1 0 0 3a1.5 1.5 0 1 0 0-3z",
    "air_defence": "M1 23Q18 3 35 23",
    "special_forces": "M9 18L27 6M22 5.5l5 .5l-2 4.5M27 18L9 6M14 5.5l-5 .5l2 4.5",
    "engineers": "M9 16V8h18v8M18 8v7",
    "fighters": "M18 4v16M10 16l8-8l8 8M15 20h6",
    "multirole": "M18 4v16M8 14l10-5l10 5zM14 20h8",
    "bombers": "M18 4v16M5 11h26M11 7v5M25 7v5M13 19h10",
}


CARD_INSIDE = 696


class Drawing(NamedTuple):
    """SVG as wide as the inside of a card."""

    svg: str
    height: float


def text(x: float, y: float, words: str, size: float, fill: str = INK, extra: str = "") -> str:
    style = f'font-size="{size}" fill="{fill}" {extra}'
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>' if words else ""


def unit_sign(kind: str) -> str:
    return (
        '<svg class="sign" viewBox="0 0 36 24" aria-hidden="true" fill="none"'
        ' stroke="currentColor" stroke-width="1.7" stroke-linejoin="round">'
        f'<rect x="1" y="1" width="34" height="22"/><path d="{_SIGNS[kind]}"/></svg>'
    )


def side_mark(side: Side, fill: str | None = None) -> str:
    """Red is a diamond and blue a square, so that they differ without colour. 14 × 14."""
    outline = "M7 0l7 7l-7 7l-7-7z" if side == "red" else "M1.5 1.5h11v11h-11z"
    return f'<path d="{outline}" fill="{fill or COLOURS[side]}"/>'


def dice_shown(roll: Roll) -> list[tuple[int, Mark, int]]:
    """Each die as (face, mark, how many). A large pool is sorted into heaps of equal dice."""
    dice = list(zip(roll.faces, roll.marks, strict=True))
    if len(dice) <= _MOST_DICE_DRAWN:
        return [(face, mark, 1) for face, mark in dice]
    return [(face, mark, count) for (face, mark), count in sorted(Counter(dice).items())]


def die(face: int, sides: int, mark: Mark, side: Side | None) -> str:
    """A hit is filled with the side's colour, a loss is black, and a miss is left hollow."""
    fill = {"hit": COLOURS[side], "loss": INK, "miss": CARD}[mark]
    ink, edge = (FAINT, FAINT) if mark == "miss" else ("#fff", fill)
    paint = f'fill="{fill}" stroke="{edge}" stroke-width="1.3"'
    if sides == D6:
        cells = (divmod(int(cell), 3) for cell in _PIPS[face])
        pips = (
            f'<circle cx="{7 + 6 * column}" cy="{7 + 6 * row}" r="2.3" fill="{ink}"/>'
            for row, column in cells
        )
        return f'<rect x="1" y="1" width="24" height="24" rx="5" {paint}/>{"".join(pips)}'
    size = min(13, 36 // len(str(face)))
    number = text(13, 14 + size / 3, str(face), size, ink, 'text-anchor="middle" font-weight="700"')
    return f'<path d="M13 1l12 9l-4.5 15h-15L1 10z" stroke-linejoin="round" {paint}/>{number}'
