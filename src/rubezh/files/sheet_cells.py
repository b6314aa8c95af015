"""Turns a spreadsheet's bytes into tabs of text cells, within limits."""

import csv
import json
import os
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files import sheet_workbook
from rubezh.files.sheet_words import arms_named
from rubezh.files.sheet_workbook import MAX_CELLS, MAX_SECONDS, MAX_TEXT

MAX_BYTES = 5_000_000
MAX_ROWS = 10_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
# Those in which spreadsheets save English and Russian. With more, short files are misjudged.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252",
    "cp866", "mac-cyrillic",
)  # fmt: skip
_SEPARATORS = "\t;|,"  # the comma is last, as it also stands inside headers
_LINES_BEFORE_HEADER = 200
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f\x1a"))


class Cell(NamedTuple):
    """`row` and `column` count from 0."""

    text: str
    row: int
    column: int
    tab: str = ""

    @property
    def address(self) -> str:
        letters, number = "", self.column + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{self.tab}{'!' * bool(self.tab)}{letters}{self.row + 1}"

    def problem(self, cause: str, rule: str | None = None, **facts: object) -> Problem:
        facts = {"given": self.text, "cell": self.address} | facts
        return Problem(cause, (), facts, rule, line=self.row + 1)


class Tab(NamedTuple):
    """Only the cells that hold something."""

    name: str
    cells: list[Cell]
    is_hidden: bool = False


def cleaned(text: str) -> str:
    """On one line, and without the marks that keep a cell from being a number or a formula."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    if wrapped := re.fullmatch(r'="([^"]*)"', text):
        return wrapped[1].strip()
    return re.sub(r"^'(?=[-=+@]|\d+$)", "", text)


def read_tabs(content: bytes, encoding: str | None = None) -> list[Tab]:
    if len(content) > MAX_BYTES:
        raise refusal("file_too_large", limit=MAX_BYTES)
    if content.startswith(_WORKBOOKS):
        return _workbook_tabs(content)
    return [Tab("", _filled(_text_cells(_decoded(content, encoding)), ""))]


def _filled(found: Iterable[tuple[int, int, str]], tab: str) -> list[Cell]:
    written = list(islice(found, MAX_CELLS + 1))
    if len(written) > MAX_CELLS:
        raise refusal("sheet_too_many_cells", limit=MAX_CELLS)
    cells = (Cell(cleaned(text), row, column, tab) for row, column, text in written)
    filled = [cell for cell in cells if cell.text]
    if len({cell.row for cell in filled}) > MAX_ROWS:
        raise refusal("sheet_too_many_rows", limit=MAX_ROWS)
    return filled


def _workbook_tabs(content: bytes) -> list[Tab]:
    try:
        printed = subprocess.run(
            [sys.executable, "-P", sheet_workbook.__file__],
            input=content,
            capture_output=True,
            timeout=MAX_SECONDS,
            check=True,
            env=os.environ | {"RUST_BACKTRACE": "0"},
        ).stdout
    except subprocess.SubprocessError:
        raise refusal("sheet_unreadable") from None
    answer = json.loads(printed)
    if cause := answer.pop("cause", None):
        raise refusal(cause, **answer)
    several = len(answer["tabs"]) > 1
    return [
        Tab(name, _filled(cells, name * several), is_hidden)
        for name, cells, is_hidden in answer["tabs"]
    ]


def _decoded(content: bytes, encoding: str | None) -> str:
    if not encoding:
        import chardet

        found = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
        if not (encoding := found["encoding"]):
            raise refusal("not_a_sheet")
    try:
        return content.decode(encoding)
    except (LookupError, ValueError):
        raise refusal("sheet_encoding", given=encoding) from None


def _text_cells(text: str) -> Iterator[tuple[int, int, str]]:
    # Excel does not show this line, so it is not counted as a row.
    text = re.sub(r'(?i)\A\ufeff?("?sep=."?[;,\t]*(\r\n?|\n))?', "", text)
    # Titles and names are full of commas, so the separator is judged by the header alone.
    lines = (line[:MAX_TEXT] for line in StringIO(text, newline="") if line.strip())
    header = max(islice(lines, _LINES_BEFORE_HEADER), key=arms_named, default="")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        separator = sniffer.sniff(header.replace('"', ""), _SEPARATORS).delimiter
    except csv.Error:
        raise refusal("sheet_no_header") from None
    reader = csv.reader(
        StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row, values in enumerate(reader):
            line = reader.line_num + 1
            if any(values):
                yield from ((row, n, value[:MAX_TEXT]) for n, value in enumerate(values) if value)
    except csv.Error:
        raise BadInputError(Problem("sheet_quotes", line=line)) from None
