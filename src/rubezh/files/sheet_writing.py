"""Writes rows as CSV or xlsx, so that a spreadsheet takes no text for a formula or a number."""

import csv
import re
from collections.abc import Sequence
from io import BytesIO, StringIO

Rows = Sequence[Sequence[str | int]]
_WIDEST = 40  # characters


def as_csv(rows: Rows, separator: str) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and would ignore it after a `sep=` line."""
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    if re.fullmatch(r"[0-9][-0-9 .,:/%eE]*", value):  # 0712 would be a number, and 1-2 a date
        return f'="{value}"'
    return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value


def as_xlsx(rows: Rows, title: str) -> bytes:
    """The first row is the header."""
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        tab = book.add_worksheet(title)
        heading = book.add_format({"bold": True, "bottom": 1})
        text = book.add_format({"num_format": "@"})  # so that what is typed there stays text too
        for number, (header, *values) in enumerate(zip(*rows, strict=True)):
            width = min(_WIDEST, max(len(str(value)) for value in (header, *values))) + 3
            is_text = any(isinstance(value, str) for value in values)
            tab.set_column(number, number, width, text if is_text else None)
            tab.write_string(0, number, header, heading)
            for row, value in enumerate(values, 1):
                (tab.write_string if is_text else tab.write_number)(row, number, value)
        tab.freeze_panes(1, 1)
    return file.getvalue()
