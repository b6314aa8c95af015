"""Writes companies and missions as short files: only what differs from the defaults."""

from dataclasses import fields, is_dataclass
from typing import Any

from rubezh.campaign.scenario import Scenario
from rubezh.core.text import Text
from rubezh.files.companies import team_types
from rubezh.files.documents import as_yaml
from rubezh.files.validation import validated
from rubezh.table.mission import Mission
from rubezh.table.roster import Roster, TeamEntry


def standard_team(type_name: str) -> TeamEntry:
    return validated(TeamEntry, team_types().get(type_name, {}))


def file_data(content: Roster | Mission | Scenario) -> dict[str, Any]:
    """Data that reads back as the same company, mission or scenario."""
    return _changes(content)


def file_text(content: Roster | Mission) -> str:
    return as_yaml(file_data(content), compact=True)


def _changes(section: Any, standard: object = None) -> dict[str, Any]:
    changes = {
        field.name: _plain(value)
        for field in fields(section)
        if (value := getattr(section, field.name)) != getattr(standard, field.name, field.default)
    }
    # Lists go last, or a company's skill would be lost below its platoons.
    return dict(sorted(changes.items(), key=lambda change: isinstance(change[1], list)))


def _plain(value: object) -> object:
    if isinstance(value, Text):
        return _changes(value) if value.ru else value.en
    if isinstance(value, TeamEntry):
        changes = _changes(value, standard_team(value.type))
        return value.type if list(changes) == ["type"] else changes
    if is_dataclass(value):
        return _changes(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
