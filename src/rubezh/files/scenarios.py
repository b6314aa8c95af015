"""Reads scenario files."""

import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from rubezh.campaign import scenario as scenarios
from rubezh.campaign.scenario import Scenario
from rubezh.core.refusals import BadInputError, refusal, within
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.documents import Document, opened, tidy
from rubezh.files.shelf import Shelf
from rubezh.files.validation import MAX_PROBLEMS, validated

ScenarioSource = Scenario | Mapping[str, Any] | Document | str | os.PathLike[str]
SCENARIOS = Shelf("scenarios", ("first-war", "river-front", "four-crowns"), "unknown_scenario")


def read_scenario(source: ScenarioSource, rules: Ruleset = STANDARD) -> Scenario:
    """From a shipped name, a file, or data in a file's shape."""
    if isinstance(source, Scenario):
        return source
    with opened(SCENARIOS.resolved(source)) as data:
        return scenario_from(data, rules)


def scenario_from(data: object, rules: Ruleset = STANDARD, *, unfinished: bool = False) -> Scenario:
    """`data` is a shipped name, or a file's content. It can never name a file.

    If it is `unfinished`, only its shape and its map are checked.
    """
    data = SCENARIOS.data(data) if isinstance(data, str) else tidy(data)
    if not isinstance(data, dict):
        raise refusal("not_a_scenario")
    data.pop("$schema", None)
    if isinstance(chart := data.get("map"), dict):
        for key in ("rows", "owners"):  # each may be one block of text
            if isinstance(chart.get(key), str):
                chart[key] = [row for row in chart[key].splitlines() if row.strip()]
    scenario = validated(Scenario, data)
    with within("map"):
        if problems := list(islice(scenarios.map_problems(scenario.map), MAX_PROBLEMS)):
            raise BadInputError(*problems)
    if numbered := [entry for entry in _on_hexes(data) if type(entry["hex"]) is int]:
        for entry in numbered:  # JSON has no way to write the number 0712
            entry["hex"] = str(entry["hex"]).zfill(2 * scenario.map.grid.digits)
        scenario = validated(Scenario, data)
    scenario = replace(scenario, map=scenario.map.tidied())
    if unfinished:
        return scenario
    if problems := list(islice(scenarios.problems(scenario, rules), MAX_PROBLEMS)):
        raise BadInputError(*problems)
    return scenario


def _on_hexes(data: dict[str, Any]) -> list[dict[str, Any]]:
    """The places and armies of data that has a scenario's shape."""
    lists = [data["map"].get("places"), *(side.get("armies") for side in data["sides"])]
    return [entry for entries in lists for entry in entries or ()]
