"""Run as a program: reads a workbook from standard input, and prints its tabs or a refusal as JSON.

Calamine allocates whatever range a file claims, and ends its process if it cannot. So it is given
a process of its own, which imports nothing else of rubezh and starts quickly.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZipFile, is_zipfile

MAX_UNPACKED = 50_000_000
MAX_RANGE = 2_000_000  # cells from a tab's first filled one to its last
MAX_CELLS = 100_000
MAX_TEXT = 1000  # characters kept of a cell: far more than any name or number has
MAX_MEMORY = 500_000_000
MAX_SECONDS = 20


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it
    return str(getattr(value, "value", value))[:MAX_TEXT]  # an error has a value, such as #REF!


def _read(content: bytes) -> dict[str, Any]:
    import python_calamine as calamine

    is_packed = is_zipfile(BytesIO(content)) and content.startswith(b"PK")
    parts = ZipFile(BytesIO(content)).infolist() if is_packed else []
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        return {"cause": "sheet_unpacks_too_large", "limit": MAX_UNPACKED}
    try:
        book = calamine.load_workbook(BytesIO(content))
        tabs, room = [], MAX_CELLS
        for about in book.sheets_metadata:
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            tab = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if tab.height * tab.width > MAX_RANGE:
                return {"cause": "sheet_range", "limit": MAX_RANGE}
            top, left = tab.start or (0, 0)
            cells = []
            rows: list[Any] = tab.to_python(preserve_errors=True)
            for row, values in enumerate(rows, top):
                cells += [(row, n, _text(v)) for n, v in enumerate(values, left) if v != ""]
                if len(cells) > room:
                    return {"cause": "sheet_too_many_cells", "limit": MAX_CELLS}
            room -= len(cells)
            tabs.append((about.name, cells, about.visible != calamine.SheetVisibleEnum.Visible))
    except calamine.PasswordError:
        return {"cause": "sheet_password"}
    except calamine.CalamineError as error:
        if "Cell limit" in str(error):
            return {"cause": "sheet_range", "limit": MAX_RANGE}
        raise
    return {"tabs": tabs}


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: MAX_SECONDS,
            resource.RLIMIT_AS: MAX_MEMORY,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # not every system lets each be set
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _limit_resources()
    sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read())))
