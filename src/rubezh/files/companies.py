"""Reads company files."""

import os
from collections.abc import Mapping
from typing import Any

from rubezh.core.names import fold
from rubezh.core.refusals import Path, refusal
from rubezh.files.documents import Document, opened
from rubezh.files.shelf import DATA, Shelf, shipped_data
from rubezh.files.validation import refuse_any, validated
from rubezh.table import roster
from rubezh.table.roster import Roster

CompanySource = Roster | Mapping[str, Any] | Document | str | os.PathLike[str]
COMPANIES = Shelf(
    "companies",
    ("rifle", "tank", "mechanised", "militia", "vanguard", "picket"),
    "unknown_company",
    "not_a_company",
)
_ONE_TEAM = ("commander", "second_in_command")
_TEAM_LISTS = ("teams", "support", "warriors", "independents")


def team_types() -> dict[str, dict[str, Any]]:
    """The standard teams, each as an entry of a company file."""
    return dict(shipped_data(DATA / "team-types.yaml"))


def read_company(source: CompanySource) -> Roster:
    """From a shipped name, a file, or data in a file's shape."""
    if isinstance(source, Roster):
        return source
    with opened(COMPANIES.resolved(source)) as data:
        return company_from(data)


def company_from(data: object) -> Roster:
    company = validated(Roster, _with_types(COMPANIES.content(data), ()))
    refuse_any(roster.problems(company))
    return company


def _with_types(section: object, path: Path) -> object:
    """A company or platoon, with each team's `type` spelt out."""
    if not isinstance(section, dict):
        return section
    spelt = dict(section)
    for key, value in section.items():
        if key in _ONE_TEAM and value is not None:
            spelt[key] = _team(value, (*path, key))
        elif key in (*_TEAM_LISTS, "platoons", "parts"):
            read = _team if key in _TEAM_LISTS else _with_types
            entries = value
            if isinstance(value, str):
                entries = [name for name in value.split(",") if name.strip()]
            if isinstance(entries, list):
                spelt[key] = [read(entry, (*path, key, n)) for n, entry in enumerate(entries)]
    return spelt


def _team(entry: object, path: Path) -> object:
    entry = {"type": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, dict) or not entry.get("type"):
        return entry
    standard = team_types().get(fold(str(entry["type"])))
    if standard is None:
        choices = list(team_types())
        raise refusal("unknown_choice", (*path, "type"), given=entry["type"], choices=choices)
    return standard | entry
