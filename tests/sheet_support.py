"""Spreadsheets for tests."""

import csv
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from xlsxwriter import Workbook

import rubezh

SAMPLES = Path(__file__).with_name("sheets")


def workbook(hidden=(), **tabs):
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows):
                tab.write_row(number, 0, row)
            if name in hidden:
                tab.hide()
    return file.getvalue()


def faults(call, *arguments, **options):
    """The cause and the cell of each problem for which the call is refused."""
    with pytest.raises(rubezh.BadInputError) as refused:
        call(*arguments, **options)
    return [(each.cause, each.facts.get("cell")) for each in refused.value.problems]


class Export:
    """A campaign's English CSV, to edit as a spreadsheet would."""

    def __init__(self, content):
        self.rows = list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))

    def __getitem__(self, name):
        return next(row for row in self.rows if row["Name"] == name)

    def without(self, *columns):
        self.rows = [{k: v for k, v in row.items() if k not in columns} for row in self.rows]
        return self

    @property
    def text(self):
        text = StringIO()
        writer = csv.DictWriter(text, list(self.rows[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(self.rows)
        return text.getvalue()
