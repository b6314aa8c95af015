"""Reads mission files."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from rubezh.core.names import SIDES, fold
from rubezh.core.refusals import Problem
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.companies import COMPANIES
from rubezh.files.documents import Document, opened
from rubezh.files.setups import homeless_objectives
from rubezh.files.shelf import Shelf
from rubezh.files.validation import refuse_any, validated
from rubezh.table import mission as missions
from rubezh.table.mission import Mission

MissionSource = Mission | Mapping[str, Any] | Document | str | os.PathLike[str]
MISSIONS = Shelf(
    "missions",
    ("lesson", "crossroads", "two-corners", "first-light", "hold-the-line", "the-pocket"),
    "unknown_mission",
    "not_a_mission",
)


def read_mission(source: MissionSource, rules: Ruleset = STANDARD) -> Mission:
    """From a shipped name, a file, or data in a file's shape. It keeps the file's unit."""
    if isinstance(source, Mission):
        return source
    with opened(MISSIONS.resolved(source)) as data:
        return mission_from(data, rules)


def mission_from(data: object, rules: Ruleset = STANDARD) -> Mission:
    mission = validated(Mission, MISSIONS.content(data))
    refuse_any(_problems(mission, rules))
    refuse_any(homeless_objectives(mission, rules))
    return mission


def _problems(mission: Mission, rules: Ruleset) -> Iterator[Problem]:
    yield from missions.problems(mission.in_inches(rules))
    for side in SIDES:
        if (name := mission.orders(side).company) not in map(fold, COMPANIES.names):
            facts = {"given": name, "choices": COMPANIES.names}
            yield Problem("unknown_company", (side, "company"), facts)
