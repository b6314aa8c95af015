"""Writes a scenario as a short file, with its map as blocks of text."""

from textwrap import indent
from typing import Any

from rubezh.campaign.scenario import Scenario
from rubezh.files.documents import as_yaml

_WIDEST_SPACED = 100  # columns; with spaces, a wider map could pass the limit on a file's size
_FIRST = ("name", "hex", "turn")


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """Data that reads back as the same scenario."""
    from rubezh.files.writing import file_data  # it loads the table, which a map does not need

    data = file_data(scenario)
    for side in data["sides"]:
        side["armies"] = [
            {key: army[key] for key in _FIRST if key in army} | army
            for army in side.get("armies", ())
        ]
    return data


def scenario_text(scenario: Scenario) -> str:
    data = scenario_data(scenario)
    chart, sides = data.pop("map"), data.pop("sides")
    blocks = [_block(key, chart.pop(key)) for key in ("rows", "owners") if key in chart]
    body = indent("".join(blocks) + _entries(chart), "  ")
    return f"{_entries(data)}map:\n{body}{_entries({'sides': sides})}"


def _entries(section: dict[str, Any]) -> str:
    """One at a time, or a section of plain values would be put in braces."""
    return "".join(
        as_yaml({key: value}, compact=isinstance(value, dict | list))
        for key, value in section.items()
    )


def _block(key: str, rows: list[str]) -> str:
    gap = " " if len(rows[0]) <= _WIDEST_SPACED else ""
    return f"{key}: |\n" + "".join(f"  {gap.join(row)}\n" for row in rows)
