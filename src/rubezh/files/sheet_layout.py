"""Finds the tables on a tab: which way they run, their headers, and what each column holds."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rubezh.core.names import plain_name
from rubezh.core.refusals import Problem, refusal
from rubezh.files.sheet_cells import Cell, Tab
from rubezh.files.sheet_words import PIECES, UNUSED, is_none, key_of, meant, number_in

MAX_STRANGE_COLUMNS = 100
# A row by its columns or, if the armies stand side by side, a column by its rows.
Line = dict[int, Cell]
_FIRST_LINES = 20  # in which a misspelt header is looked for, as that is slow
_COUNT_LIKE = re.compile(r"[~≈xх×]?\d+([.,+]\d+)?( ?[^\W\d]{1,7}\.?|[?*+])?")
_COUNT_OF_THINGS = re.compile(r"\d+ [^\W\d]+")  # “2 squadrons”, but also “2 Guards”


@dataclass
class Findings:
    """`notes` say what was left out or assumed. `ignored` are headers that the user waived."""

    ignored: Collection[str] = ()
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    strange_columns: int = 0


@dataclass
class Table:
    """`caption` is the text that stands alone above it, which may be a side's name."""

    header: Line
    caption: str
    is_turned: bool
    lines: list[Line] = field(default_factory=list)

    def blank(self, line: Line, place: int) -> Cell:
        """The empty cell at this place of a line."""
        cell = next(iter(line.values()))._replace(text="")
        return cell._replace(row=place) if self.is_turned else cell._replace(column=place)


def tables_of(tab: Tab, found: Findings) -> list[Table]:
    ways = {is_turned: _lines(tab.cells, is_turned) for is_turned in (False, True)}
    scores = {
        way: [_header_score(line, n < _FIRST_LINES) for n, line in enumerate(lines)]
        for way, lines in ways.items()
    }
    is_turned = max(scores[True], default=0) > max(scores[False], default=0)
    least = 2 if max(scores[is_turned], default=0) > 1 else 1  # a title may be an arm's name
    tables: list[Table] = []
    above: Line = {}
    strays: list[Cell] = []
    for line, score in zip(ways[is_turned], scores[is_turned], strict=True):
        if score >= least:
            is_second_row = bool(tables) and not tables[-1].lines
            tables.append(_table(line, tables.pop().header if is_second_row else above, is_turned))
        elif tables:
            tables[-1].lines.append(line)
        elif len(line) > 1 and any(number_in(cell.text) for cell in line.values()):
            strays.append(next(iter(line.values())))
        above = line
    if tables and strays:
        found.notes.append(strays[0].problem("before_header"))
    return tables


def _lines(cells: list[Cell], is_turned: bool) -> list[Line]:
    lines: dict[int, Line] = {}
    for cell in cells:
        number, place = (cell.column, cell.row) if is_turned else (cell.row, cell.column)
        lines.setdefault(number, {})[place] = cell
    return [lines[number] for number in sorted(lines)]


def _header_score(line: Line, is_early: bool) -> int:
    """How many columns it names, if it can be a header."""
    texts = [cell.text for cell in line.values()]
    if any(text[0].isdigit() and number_in(text) is not None for text in texts):
        return 0
    keys = set(map(key_of, texts)) - {None, UNUSED}
    if keys.intersection(PIECES):
        return len(keys)
    # Every arm may be misspelt, and the user is then to be told so.
    is_misspelt = (
        is_early and "name" in keys and any(meant(text, closely=True) for text in texts[:4])
    )
    return len(keys) if is_misspelt else 0


def _table(header: Line, above: Line, is_turned: bool) -> Table:
    """A header may have two rows, as when “Aircraft” stands over three columns."""
    is_text = not any(number_in(cell.text) is not None for cell in above.values())
    if is_text and sum(not is_none(cell.text) for cell in above.values()) > 1:
        return Table(above | header, "", is_turned)
    caption = next(iter(above.values())).text if is_text and above else ""
    return Table(header, caption, is_turned)


def columns_of(table: Table, found: Findings) -> dict[str, int]:
    """The place of each key. A column that may hold units is never left out unasked."""
    columns: dict[str, int] = {}
    strange = []
    for place, header, cells in _columns(table):
        key = key_of(header.text) if header else None
        if key == UNUSED or (header and plain_name(header.text) in found.ignored):
            continue
        if header and key in columns:
            first = table.header[columns[key]].address
            found.problems.append(header.problem("repeated_column", other=first))
        elif key:
            columns[key] = place
        elif header and header.text.startswith("#"):
            found.notes.append(header.problem("column_left_out"))
        else:
            strange.append((place, header, cells))
    found.strange_columns += len(strange)
    if found.strange_columns > MAX_STRANGE_COLUMNS:
        raise refusal("sheet_too_many_columns", limit=MAX_STRANGE_COLUMNS)
    first_arm = min((place for key, place in columns.items() if key in PIECES), default=0)
    for place, header, cells in strange:
        counts = [cell for cell in cells if _COUNT_LIKE.fullmatch(cell.text)]
        arm = header and meant(header.text, closely=True)
        if not arm and len(counts) < len(cells) and place < first_arm and "name" not in columns:
            columns["name"] = place
        elif header and (arm or counts or any(_COUNT_OF_THINGS.fullmatch(c.text) for c in cells)):
            name = arm or meant(header.text)
            cause = "misspelt_column" if name else "unknown_column"
            found.problems.append(header.problem(cause, meant=name))
        elif header:
            found.notes.append(header.problem("column_left_out"))
        elif counts and not (place < first_arm and _are_row_numbers(counts)):
            found.problems.append(counts[0].problem("column_without_header"))
    return columns


def _columns(table: Table) -> Iterator[tuple[int, Cell | None, list[Cell]]]:
    cells: dict[int, list[Cell]] = {place: [] for place in table.header}
    for line in table.lines:
        for place, cell in line.items():
            if len(line) > 1 and not is_none(cell.text):
                cells.setdefault(place, []).append(cell)
    return ((place, table.header.get(place), cells[place]) for place in sorted(cells))


def _are_row_numbers(cells: list[Cell]) -> bool:
    numbers = [number_in(cell.text) for cell in cells]
    return any(numbers == list(range(first, first + len(cells))) for first in (0, 1))
