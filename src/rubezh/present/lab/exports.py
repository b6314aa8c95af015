"""A study as text, CSV, JSON or a page. Whatever users typed stays text in each form."""

import csv
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from io import StringIO
from itertools import islice
from typing import Any

from rubezh.lab.findings import Row
from rubezh.present.lab.sheet import Sheet
from rubezh.present.language import Speaker

_WIDTH = 100
_ROWS_AT_ONCE = 2000
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def text(sheet: Sheet) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    written = StringIO()
    plain: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
    console = Console(file=written, width=_WIDTH, color_system=None, **plain)
    console.print(sheet.title, sheet.sentence, sep="\n")
    for each in sheet.tables:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for n, heading in enumerate(each.header):
            table.add_column(
                heading, justify="left" if n < each.labels else "right", overflow="fold"
            )
        for row in each.rows:
            table.add_row(*row)
        console.print(f"\n{each.title}", table, *filter(None, [each.note]))
    console.print("", *sheet.notes, sheet.rules, sep="\n")
    return "".join(f"{line.rstrip()}\n" for line in written.getvalue().splitlines())


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch


def csv_chunks(say: Speaker, rows: Iterable[Row]) -> Iterator[str]:
    """Where the decimal mark is a comma, Excel needs semicolons, and a mark to know UTF-8 by."""
    has_comma = "," in say.number(0.5, 1)

    def cell(value: object) -> object:
        if isinstance(value, str):
            return f"'{value}" if value.startswith(_FORMULA_SIGNS) else value
        return str(value).replace(".", ",") if has_comma and isinstance(value, float) else value

    for number, batch in enumerate(_batches(rows)):
        written = StringIO()
        writer = csv.writer(written, delimiter=";" if has_comma else ",", lineterminator="\n")
        if not number:
            written.write("\ufeff" * has_comma)
            writer.writerow(map(cell, batch[0]))
        writer.writerows(map(cell, row.values()) for row in batch)
        yield written.getvalue()


def json_chunks(head: Mapping[str, Any], tables: Mapping[str, Iterable[Row]]) -> Iterator[str]:
    yield json.dumps(head, ensure_ascii=False).removesuffix("}")
    for name, rows in tables.items():
        yield f', "{name}": ['
        for number, batch in enumerate(_batches(rows)):
            yield ", " * bool(number) + json.dumps(batch, ensure_ascii=False)[1:-1]
        yield "]"
    yield "}\n"


@cache
def _report() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("rubezh.present.lab")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return templates.get_template("report.html")


def html(say: Speaker, sheet: Sheet, pictures: Mapping[str, bytes]) -> str:
    """`pictures` are SVG."""
    encoded = {name: b64encode(picture).decode() for name, picture in pictures.items()}
    return str(_report().render(say=say, sheet=sheet, pictures=encoded))
