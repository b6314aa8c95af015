"""Writes companies and missions as short files: only what differs from the defaults."""

from dataclasses import fields, is_dataclass
from io import StringIO
from typing import Any

from ruamel.yaml import YAML

from rubezh.core.text import Text
from rubezh.files.companies import team_types
from rubezh.files.validation import validated
from rubezh.table.mission import Mission
from rubezh.table.roster import Roster, TeamEntry

_LINE_WIDTH = 100


def standard_team(type_name: str) -> TeamEntry:
    return validated(TeamEntry, team_types().get(type_name, {}))


def file_data(content: Roster | Mission) -> dict[str, Any]:
    """Data that reads back as the same company or mission."""
    return _changes(content)


def file_text(content: Roster | Mission) -> str:
    yaml, text = YAML(typ="safe", pure=True), StringIO()
    yaml.default_flow_style = None  # a team or a point takes one line
    yaml.width = _LINE_WIDTH
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(file_data(content), text)
    return text.getvalue()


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
