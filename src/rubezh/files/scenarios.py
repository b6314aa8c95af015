"""Reads scenario files."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rubezh.campaign import scenario as scenarios
from rubezh.campaign.scenario import Scenario
from rubezh.core.refusals import within
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.documents import Document, opened
from rubezh.files.shelf import Shelf
from rubezh.files.validation import refuse_any, validated

ScenarioSource = Scenario | Mapping[str, Any] | Document | str | os.PathLike[str]
SCENARIOS = Shelf(
    "scenarios", ("first-war", "river-front", "four-crowns"), "unknown_scenario", "not_a_scenario"
)


def read_scenario(source: ScenarioSource, rules: Ruleset = STANDARD) -> Scenario:
    """From a shipped name, a file, or data in a file's shape."""
    if isinstance(source, Scenario):
        return source
    with opened(SCENARIOS.resolved(source)) as data:
        return scenario_from(data, rules)


def scenario_from(data: object, rules: Ruleset = STANDARD, *, unfinished: bool = False) -> Scenario:
    """If it is `unfinished`, only its shape and its map are checked."""
    data = SCENARIOS.content(data)
    if isinstance(chart := data.get("map"), dict):
        for key in ("rows", "owners"):  # each may be one block of text
            if isinstance(chart.get(key), str):
                chart[key] = [row for row in chart[key].splitlines() if row.strip()]
    scenario = validated(Scenario, data)
    with within("map"):
        refuse_any(scenarios.map_problems(scenario.map))
    if numbered := [entry for entry in _on_hexes(data) if type(entry["hex"]) is int]:
        for entry in numbered:  # JSON has no way to write the number 0712
            entry["hex"] = str(entry["hex"]).zfill(2 * scenario.map.grid.digits)
        scenario = validated(Scenario, data)
    scenario = replace(scenario, map=scenario.map.tidied())
    if not unfinished:
        refuse_any(scenarios.problems(scenario, rules))
    return scenario


def _on_hexes(data: dict[str, Any]) -> list[dict[str, Any]]:
    """The places and armies of data that has a scenario's shape."""
    lists = [data["map"].get("places"), *(side.get("armies") for side in data["sides"])]
    return [entry for entries in lists for entry in entries or ()]
