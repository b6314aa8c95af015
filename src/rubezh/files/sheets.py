"""Reads a spreadsheet of armies."""

import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rubezh.battle.model import Army, army_problems
from rubezh.core.names import ARMS, plain_name
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.documents import read_bytes
from rubezh.files.order_vocabulary import COLOURS
from rubezh.files.sheet_cells import MAX_BYTES, Cell, Tab, read_tabs
from rubezh.files.sheet_layout import Findings, Line, Table, columns_of, tables_of
from rubezh.files.sheet_words import NUMBERS, PIECES, is_none, names_total, number_in, word_in
from rubezh.files.validation import MAX_PROBLEMS, validated

MAX_ARMIES = 2000
SheetSource = str | os.PathLike[str] | bytes
_LISTS = ("loss_order", "boost")


class Row(NamedTuple):
    """`cells` has one for each column of its table, even if blank.

    `captions` are the text that stands alone over it, and its tab's name. Each may name its side.
    """

    army: Army
    cells: dict[str, Cell]
    captions: tuple[str, ...]

    @property
    def is_empty(self) -> bool:
        return not any(getattr(self.army, key) for key in PIECES)

    def text(self, key: str) -> str:
        text = self.cells[key].text if key in self.cells else ""
        return "" if is_none(text) and not (key == "name" and text.isalpha()) else text

    def cell(self, key: str) -> Cell:
        """The cell to blame for this key."""
        return self.cells.get(key) or self.cells.get("name") or next(iter(self.cells.values()))

    def blamed(self, problem: Problem) -> Problem:
        """A problem with the army, moved to its cell."""
        key = next((step for step in reversed(problem.path) if step in self.cells), "name")
        return self.cell(str(key)).problem(problem.cause, problem.rule, **problem.facts)


@dataclass(frozen=True)
class Sheet:
    """`all_rows` has the empty armies too, as a 0 may be a change to a campaign's army.

    `notes` say what was left out. `tabs` are those that hold armies, if there are several.
    """

    rows: tuple[Row, ...]
    all_rows: tuple[Row, ...]
    notes: tuple[Problem, ...]
    source: str | None
    tabs: tuple[str, ...] = ()


@contextmanager
def blamed_on(source: str | None) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        named = (replace(each, source=source) for each in error.problems[:MAX_PROBLEMS])
        raise BadInputError(*named) from None


def read_sheet(
    source: SheetSource,
    name: str | None = None,
    *,
    tab: str | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    rules: Ruleset | None = STANDARD,
) -> Sheet:
    """From a path, a file's bytes, or text of several lines.

    With no `rules`, it is for the caller to check the armies and tabs against its own game.
    """
    if isinstance(source, str) and "\n" in source:
        content, encoding = source.encode(errors="replace"), "utf-8"
    elif isinstance(source, bytes):
        content = source
    else:
        content, name = read_bytes(source, MAX_BYTES), os.fspath(source)
    with blamed_on(name):
        found = Findings({plain_name(header) for header in ignore})
        by_tab = dict(_tabs(read_tabs(content, encoding), tab, found))
        named = tuple(row for rows in by_tab.values() for row in rows)
        rows = tuple(row for row in named if not row.is_empty)
        if rules:
            found.problems += (r.blamed(p) for r in rows for p in army_problems(r.army, rules))
        if found.problems:
            raise BadInputError(*found.problems)
        if not (rows if rules else named):
            raise refusal("sheet_no_armies" if by_tab else "sheet_no_header")
    notes = tuple(replace(note, source=name) for note in found.notes)
    sheet = Sheet(rows, named, notes, name, tuple(by_tab) if len(by_tab) > 1 else ())
    if rules:
        check_tabs(sheet, {*COLOURS, *COLOURS.values()})
    return sheet


def _tabs(tabs: list[Tab], wanted: str | None, found: Findings) -> Iterator[tuple[str, list[Row]]]:
    chosen = [tab for tab in tabs if not wanted or tab.name.casefold() == wanted.casefold()]
    if wanted and not chosen:
        raise refusal("no_such_tab", given=wanted, choices=[tab.name for tab in tabs if tab.name])
    count = 0
    for tab in chosen:
        tables = [] if tab.is_hidden and not wanted else tables_of(tab, found)
        if tab.cells and not tables:
            cause = "tab_hidden" if tab.is_hidden else "tab_left_out"
            found.notes.append(Problem(cause, (), {"given": tab.name}))
        rows: list[Row] = []
        for table in tables:
            for row in _rows(table, tab.name, rows, found):
                rows.append(row)
                if (count := count + 1) > MAX_ARMIES:
                    raise refusal("sheet_too_many_armies", limit=MAX_ARMIES)
        if tables:
            yield tab.name, rows


def check_tabs(sheet: Sheet, sides: Container[str]) -> None:
    """Tabs may hold different armies, or a side each, but not the same armies turn after turn."""
    names: dict[str, set[tuple[str, str]]] = {}
    for row in sheet.rows:
        if plain_name(tab := row.captions[-1]) not in sides:
            names.setdefault(tab, set()).add((row.army.name, row.text("side")))
    seen = Counter(name for each in names.values() for name in each)
    if any(2 * sum(seen[name] > 1 for name in each) > len(each) for each in names.values()):
        facts = {"tabs": list(names), "listed": ", ".join(names)}
        raise BadInputError(Problem("tabs_alike", (), facts, source=sheet.source))


def _rows(table: Table, tab: str, earlier: list[Row], found: Findings) -> Iterator[Row]:
    """`earlier` grows by each row that is given."""
    columns, caption = columns_of(table, found), table.caption
    if not columns.keys() & PIECES:
        return
    group = len(earlier)  # where the rows that a subtotal would add up begin
    for line in table.lines:
        cells = {key: line.get(place) or table.blank(line, place) for key, place in columns.items()}
        texts = [cell for cell in line.values() if not is_none(cell.text.strip(":"))]
        counts = {key: number_in(cells[key].text or "0") for key in NUMBERS if key in cells}
        if not texts or len(found.problems) > MAX_PROBLEMS:
            continue
        row = Row(Army(), cells, (caption, tab))
        is_on_map = bool(row.text("id") or row.text("hex"))
        if len(texts) == 1 and number_in(texts[0].text) is None:
            caption, group = texts[0].text, len(earlier)
            found.notes.append(texts[0].problem("row_left_out"))
        elif not is_on_map and _is_total(row, line, counts, (earlier, earlier[group:])):
            group = len(earlier)
            found.notes.append(texts[0].problem("total_left_out"))
        elif row.text("name") or row.text("id") or any(counts.get(k, 0) != 0 for k in PIECES):
            if not (army := _army(row, counts, found)):
                continue
            if (row := row._replace(army=army)).is_empty:
                found.notes.append(row.cell("name").problem("row_left_out"))
            yield row


def _is_total(
    row: Row, line: Line, counts: dict[str, int | None], groups: Iterable[list[Row]]
) -> bool:
    labels = [row.cells["name"]] if row.text("name") else line.values()
    verdicts = {names_total(cell.text) for cell in labels}
    if True in verdicts:
        return True
    if None not in verdicts and (row.text("name") or "name" not in row.cells):
        return False
    arms = [key for key in ARMS if key in counts]
    return any(counts[arm] for arm in arms) and any(
        len(rows) > (None not in verdicts)
        and all(counts[arm] == sum(each.army.units[arm] for each in rows) for arm in arms)
        for rows in groups
    )


def _army(row: Row, counts: dict[str, int | None], found: Findings) -> Army | None:
    problems = [row.cells[key].problem("not_whole") for key, n in counts.items() if n is None]
    if "name" in row.cells and not row.text("name"):
        problems.append(row.cells["name"].problem("army_without_name"))
    data: dict[str, Any] = {key: count or 0 for key, count in counts.items()}
    data["name"] = row.text("name")
    if stance := row.text("stance"):
        data["stance"] = word_in(stance) or stance
    for key in _LISTS:
        words = filter(None, map(str.strip, re.split("[,;>→]", row.text(key))))
        data[key] = [word_in(word) or word for word in words]
    try:
        army = validated(Army, data)
    except BadInputError as error:
        problems += map(row.blamed, error.problems)
    found.problems += problems
    return None if problems else army
