"""Matches a sheet's sides and hexes to those of a scenario."""

import re
from collections.abc import Container, Iterable, Sequence

from rubezh.campaign.scenario import Scenario, SideEntry, spellings
from rubezh.core.names import plain_name
from rubezh.core.refusals import BadInputError
from rubezh.files.order_vocabulary import COLOURS, ENDINGS
from rubezh.files.sheet_cells import Cell
from rubezh.files.sheet_words import number_in
from rubezh.files.sheets import Row


def side_names(sides: Iterable[SideEntry]) -> dict[str, str]:
    """The id for each spelling that only one side has."""
    by_colour, by_name, by_id = {}, dict[str, str](), {}
    for number, side in enumerate(sides, 1):
        by_id[plain_name(side.id)] = by_colour[str(number)] = side.id
        if side.id in COLOURS:
            by_colour |= {COLOURS[side.id][:-2] + ending: side.id for ending in ENDINGS}
        for name in spellings(side.name):
            by_name[name] = "" if name in by_name else side.id
    return {name: side for name, side in (by_colour | by_name | by_id).items() if side}


def side_cells(rows: Sequence[Row], names: Container[str]) -> list[Cell | None]:
    """A side that is written once over its armies, as in a merged cell, holds for all of them.

    It ends at a caption or a tab that has one of the sides' `names`.
    """
    written = [row.text("side") for row in rows if row.text("side")]
    is_grouped = len(written) == len(set(written))
    cells: list[Cell | None] = []
    for number, row in enumerate(rows):
        new = set(row.captions) - set(rows[number - 1].captions)
        goes_on = "side" in row.cells and not any(plain_name(each) in names for each in new)
        above = cells[-1] if cells and is_grouped and goes_on else None
        cells.append(row.cells["side"] if row.text("side") else above)
    return cells


def side_of(row: Row, cell: Cell | None, names: dict[str, str], scenario: Scenario) -> str:
    """From its cell, else from a caption or its tab's name. Empty if nothing says."""
    if cell is None:
        captions = (plain_name(caption) for caption in row.captions if not caption.isdigit())
        return next((names[caption] for caption in captions if caption in names), "")
    if plain_name(cell.text) not in names:
        lang = "en" if cell.text.isascii() else "ru"
        choices = [side.name.in_language(lang) or side.id for side in scenario.sides]
        raise BadInputError(cell.problem("unknown_side", choices=choices))
    return names[plain_name(cell.text)]


def label_in(text: str, digits: int = 0) -> str:
    """A spreadsheet turns 0712 into 712, and people write 07.12."""
    if parts := re.fullmatch(r"([0-9]{2})[-.: /]([0-9]{2})", text):
        text = parts[1] + parts[2]
    number = number_in(text)
    if number is None or number < 100:
        return text
    return str(number).zfill(2 * (digits or (len(str(number)) + 1) // 2))


def hex_of(row: Row, scenario: Scenario) -> str:
    """By its label or its place's name. Empty if the row gives none."""
    text, grid = row.text("hex"), scenario.map.grid
    if not text or (label := label_in(text, grid.digits)) in grid:
        return text and label
    named = [p.hex for p in scenario.map.places if plain_name(text) in spellings(p.name)]
    if len(named) != 1:
        raise BadInputError(row.cells["hex"].problem("no_such_hex", "C1"))
    return named[0]
