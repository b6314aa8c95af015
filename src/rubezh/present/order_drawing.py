"""Orders as arrows on the map, and a turn as scenes to play back."""

from collections.abc import Iterator, Sequence
from typing import Any

from rubezh.campaign.dispatch import Dispatch, SeenBattle
from rubezh.campaign.field import Note
from rubezh.campaign.pending import Pending
from rubezh.campaign.world import Atlas
from rubezh.present.drawing import CARD, INK
from rubezh.present.map_drawing import centre, hexagon, stamped, style_of
from rubezh.present.war_report import in_brief
from rubezh.present.war_words import WarWords

_SHORT_OF_CENTRE, _HEAD = 5.5, 3.6
_STYLES = {"move": (1.3, ""), "attack": (2.4, ""), "defend": (1.0, "1.2 1.6")}
_SCENES = (
    "moved",
    "advanced",
    "retreated",
    "overruns",
    "overrun",
    "trapped",
    "destroyed",
    "took",
    "arrived",
)


def arrow(atlas: Atlas, side: str, deed: str, path: Sequence[str]) -> str:
    """Thin for a move, thick for an attack, and dotted for operations."""
    if len(path) < 2:
        return ""
    points = [complex(*centre(atlas.grid, label)) for label in path]
    first, last = ((b - a) / abs(b - a) for a, b in (points[:2], points[-2:]))
    tip = points[-1] - last * (_SHORT_OF_CENTRE if deed != "move" else 1)
    shaft = [points[0] + first * _SHORT_OF_CENTRE, *points[1:-1], tip - last * _HEAD]
    (width, dashes), colour = _STYLES[deed], style_of(atlas, side)[0]
    wing = last * 1j * (1.2 + width * 0.8)

    def through(*corners: complex) -> str:
        return "M" + " ".join(f"{p.real:.1f} {p.imag:.1f}" for p in corners)

    line = f'd="{through(*shaft)}" fill="none" stroke-linejoin="round"'
    return (
        f'<g class="arrow {deed}"><path {line} stroke="{CARD}" stroke-width="{width + 1:g}"/>'
        f'<path {line} stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>'
        f'<path d="{through(tip, shaft[-1] + wing, shaft[-1] - wing)}z" fill="{colour}"'
        f' stroke="{CARD}" stroke-width=".5"/></g>'
    )


def _ring(atlas: Atlas, label: str, colour: str) -> str:
    paint = f'fill="{colour}" fill-opacity=".3" stroke="{colour}" stroke-width="1.4"'
    return stamped(atlas.grid, [label], hexagon(atlas.grid.is_flat), paint)


def battle_marks(atlas: Atlas, battle: SeenBattle | Pending) -> str:
    attackers = battle.parties if battle.step != "assault" else battle.parties[:1]
    deed = "defend" if battle.step == "passive" else "attack"
    other = [party.hexes[0] for party in reversed(battle.parties)]
    return _ring(atlas, battle.hex, "#d9730d") + "".join(
        arrow(atlas, side, deed, (here, other[number] if here == battle.hex else battle.hex))
        for number, party in enumerate(attackers)
        for side, here in zip(party.sides, party.hexes, strict=True)
    )


def scenes(words: WarWords, dispatch: Dispatch) -> Iterator[dict[str, Any]]:
    """Each has a caption, marks to draw, the hex to look at, and any counter's `start`."""
    atlas = words.atlas
    for entry in dispatch.entries:
        line, start = in_brief(words, entry), None
        if not isinstance(entry, Note):
            label, marks = entry.hex, battle_marks(atlas, entry)
        elif entry.kind in _SCENES:
            steps, start = entry.facts.get("path") or [entry.facts["hex"]], entry.facts.get("start")
            label = steps[-1]
            marks = (
                arrow(atlas, entry.side, "move", (start, *steps))
                if start
                else _ring(atlas, label, INK)
            )
        else:
            continue
        yield {"caption": f"{line.who}: {line.text}", "marks": marks, "hex": label, "start": start}
