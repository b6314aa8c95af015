"""A map before any war on it: its description, as JSON and in words, and a scenario to start."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rubezh.campaign.scenario import LETTERS, going_of
from rubezh.core.refusals import Problem
from rubezh.core.ruleset import STANDARD
from rubezh.files.maps import MapFile
from rubezh.files.scenario_writing import scenario_text
from rubezh.files.tiled import TileUse
from rubezh.files.tiled_terrain import SKIP
from rubezh.files.validation import MAX_PROBLEMS
from rubezh.present import problems
from rubezh.present.language import Speaker, later
from rubezh.present.terms import term

Json = dict[str, Any]
_LAYOUTS = {
    "flat_odd": later("Column 2 is lower"),
    "flat_even": later("Column 1 is lower"),
    "pointy_odd": later("Row 2 is indented"),
    "pointy_even": later("Row 1 is indented"),
}


def terrain_counts(read: MapFile) -> dict[str, int]:
    counts = Counter(read.terrain.values())
    return {name: counts[name] for name in LETTERS.values() if counts[name]}


def _borders(read: MapFile) -> int:
    return sum(map(len, read.draft.map.grid.neighbours.values())) // 2


def as_json(say: Speaker, read: MapFile) -> Json:
    chart, grid = read.draft.map, read.draft.map.grid
    return {
        "hexes": len(grid.cells),
        "borders": _borders(read),
        "name": say.text(read.draft.name),
        "layout": chart.layout,
        "columns": grid.columns,
        "rows": grid.rows,
        "origin": read.origin and list(read.origin),
        "terrain": terrain_counts(read),
        "unknown": len(read.unmatched),
        "places": [
            {
                "hex": place.hex,
                "name": say.text(place.name),
                "points": place.points,
                "fortification": place.fortification,
            }
            for place in chart.places
        ],
        "tiles": [
            {
                "tile": use.tile.key,
                "name": use.tile.name,
                "terrain": use.terrain,
                "suggestion": use.tile.suggestion,
                "hexes": len(use.hexes),
                "first_hex": use.hexes[0],
            }
            for use in read.tiles
        ],
        "unmatched": [use.tile.key for use in read.wanted],
        "notes": [problems.as_dict(say, note) for note in read.notes],
    }


def hex_count(say: Speaker, count: int) -> str:
    return say.plural("{count} hex", "{count} hexes", count)


def size_line(say: Speaker, read: MapFile) -> str:
    grid = read.draft.map.grid
    borders = say.plural("{count} border", "{count} borders", _borders(read))
    return f"{grid.columns} × {grid.rows}, {hex_count(say, len(grid.cells))}, {borders}"


def note_lines(say: Speaker, notes: Sequence[Problem], placed: bool = True) -> list[str]:
    words = problems.describe if placed else problems.cause
    lines = [words(say, note) for note in notes[:MAX_PROBLEMS]]
    more = len(notes) - len(lines)
    return lines + [say("Notes not shown: {count}.", count=more)] * (more > 0)


def as_text(say: Speaker, read: MapFile) -> str:
    chart = read.draft.map
    lines = [f"{say.text(read.draft.name)}: {size_line(say, read)}. {say(_LAYOUTS[chart.layout])}."]
    if read.origin:
        x, y = read.origin
        lines.append(say("Hex {hex} is ({x}, {y}) in Tiled.", hex=chart.grid.label(0, 0), x=x, y=y))
    counts = [f"{term(say, name)} {count}" for name, count in terrain_counts(read).items()]
    counts += [say("unknown {count}", count=len(read.unmatched))] * bool(read.unmatched)
    lines.append(say("Terrain: {counts}", counts=", ".join(counts)))
    if chart.places:
        lines.append(say("Places:"))
    for place in chart.places:
        worth = say.plural("{count} point", "{count} points", place.points) * (place.points > 0)
        lines.append(f"  {place.hex}  " + ", ".join(filter(None, (say.text(place.name), worth))))
    if matched := [use for use in read.tiles if use.terrain]:
        lines += [say("Tiles:"), *_tile_lines(say, matched)]
    return "".join(f"{line}\n" for line in lines) + remarks(say, read)


def remarks(say: Speaker, read: MapFile) -> str:
    """What the user must know, whatever form the map is given in."""
    lines = note_lines(say, read.notes)
    if wanted := read.wanted:
        guesses = (f"{use.handle}={_choice(say, use.tile.suggestion) or '?'}" for use in wanted)
        choices = ", ".join(term(say, name) for name in LETTERS.values())
        lines += [
            say("Tiles without a terrain:"),
            *_tile_lines(say, wanted),
            say("Give each a terrain ({choices}), or “skip” a decoration.", choices=choices),
            say("To see where they lie, add --output map.png."),
            say("Check these guesses, replace any “?”, and add this option:"),
            '  --tiles "{}"'.format(",".join(guesses)),
        ]
    return "".join(f"{line}\n" for line in lines)


def _choice(say: Speaker, terrain: str | None) -> str:
    return say("skip") if terrain == SKIP else term(say, terrain) if terrain else ""


def _tile_lines(say: Speaker, uses: list[TileUse]) -> Iterator[str]:
    rows = []
    for use in uses:
        where = say("{hexes}, from {hex}", hexes=hex_count(say, len(use.hexes)), hex=use.hexes[0])
        rows.append((use.handle, use.tile.name, _choice(say, use.terrain), where))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width)
        yield "  " + "  ".join(cells).rstrip()


def starting_file(say: Speaker, read: MapFile) -> str:
    """A side with no army gets one in a comment, on ground that it can stand on."""
    scenario = read.scenario()
    text = scenario_text(scenario)
    if all(side.armies for side in scenario.sides):
        return text
    going = going_of(scenario.map.terrain, STANDARD)
    land = sorted(label for label in going if going[label].cost) or list(going)
    last = len(scenario.sides) - 1
    spots = (land[n * (len(land) - 1) // last] for n in range(last + 1))
    army = "  armies:\n  # - {{name: {name}, hex: '{hex}', infantry: 8, armour: 2}}"
    name = say("Army {number}", number=1)
    text = re.sub(r"(?m)^  armies: \[\]$", lambda _: army.format(name=name, hex=next(spots)), text)
    advice = (
        say("To play, give each side its armies, at the foot of this file or in the editor."),
        say("Or take them from a spreadsheet: rubezh campaign new FILE --armies SHEET"),
        say("A place with “points” is an objective."),
    )
    return "".join(f"# {line}\n" for line in advice) + text
