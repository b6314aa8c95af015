"""Reads rulesets. A file names only what it changes."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from rubezh.core.names import fold
from rubezh.core.refusals import BadInputError, Problem, refusal, within
from rubezh.core.ruleset import BUILT_IN_LUCK, STANDARD, Luck, Ruleset
from rubezh.files.documents import Document, opened
from rubezh.files.shelf import DATA, is_name
from rubezh.files.validation import validated

SHIPPED = ("standard", "sharp-intel")

RulesSource = Ruleset | Mapping[str, Any] | Document | str | os.PathLike[str]


def load_ruleset(source: RulesSource) -> Ruleset:
    """A ruleset from a shipped name, a file, or data in a file's shape."""
    if isinstance(source, Ruleset):
        return source
    if is_name(source, SHIPPED):
        return shipped(source)
    with opened(source) as data:
        return ruleset_from(data)


def with_rules(data: dict[str, Any], rules: Ruleset | None) -> dict[str, Any]:
    """A file's data, with its `rules` key read. `rules`, if given, replace what it names."""
    with within("rules"):
        named = ruleset_from(data.get("rules"))
    return {key: value for key, value in data.items() if key != "$schema"} | {
        "rules": rules or named
    }


def shipped(name: object, place: tuple[str, ...] = ()) -> Ruleset:
    for known in SHIPPED:
        if isinstance(name, str) and fold(name) == fold(known):
            return _read_shipped(known)
    if isinstance(name, str) and name.lower().endswith((".yaml", ".yml", ".json")):
        raise refusal("ruleset_file", place)
    raise refusal("unknown_ruleset", place, given=name, choices=SHIPPED)


@cache
def _read_shipped(name: str) -> Ruleset:
    return STANDARD if name == "standard" else load_ruleset(DATA / "rulesets" / f"{name}.yaml")


def ruleset_from(data: object, base: Ruleset = STANDARD) -> Ruleset:
    """`data` is a shipped name, or changes to a shipped ruleset. It can never name a file."""
    if data is None:
        return base
    if isinstance(data, str):
        return shipped(data)
    if isinstance(data, dict):
        data = {key: value for key, value in data.items() if key != "$schema"}
        if "extends" in data:
            base = shipped(data.pop("extends"), ("extends",))
    ruleset = validated(Ruleset, _merged(replace(base, name="").to_dict(), data))
    if problems := list(_luck_problems(ruleset.battle.luck)):
        raise BadInputError(*problems)
    return base if ruleset == replace(base, name="") else ruleset


def _merged(base: object, changes: object) -> object:
    if isinstance(base, dict) and changes is None:
        return base
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return changes


def _luck_problems(luck: Luck) -> Iterator[Problem]:
    if luck.version not in luck.versions:
        facts = {"given": luck.version, "choices": luck.versions}
        yield Problem("unknown_choice", ("battle", "luck", "version"), facts, "L1")
    for name, table in luck.tables.items():
        place = ("battle", "luck", "tables", name)
        if not name or name in BUILT_IN_LUCK:
            yield Problem("luck_name_taken", place, {"given": name}, "L4")
        for command in range(luck.max_command + 1):
            if not any(table.get(command, {}).values()):
                yield Problem("luck_row_missing", place, {"command": command}, "L4")
