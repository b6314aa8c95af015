"""Reads positions."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rubezh.core.names import SIDES
from rubezh.core.refusals import Problem, refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.documents import Document, opened
from rubezh.files.rulesets import RulesSource, load_ruleset, with_rules
from rubezh.files.validation import refuse_any, validated
from rubezh.table import soundness
from rubezh.table.position import Position

PositionSource = Position | Mapping[str, Any] | Document | str | os.PathLike[str]


def read_position(source: PositionSource, rules: RulesSource | None = None) -> Position:
    ruleset = None if rules is None else load_ruleset(rules)
    if isinstance(source, Position):
        return replace(source, rules=ruleset) if ruleset else source
    with opened(source) as data:
        return _position_from(data, ruleset)


def _position_from(data: object, rules: Ruleset | None) -> Position:
    if not isinstance(data, dict):
        raise refusal("not_a_position")
    position = validated(Position, with_rules(data, rules))
    refuse_any(_keys_beside_parts(data))
    refuse_any(soundness.problems(position))
    return position


def _keys_beside_parts(data: dict[str, Any]) -> Iterator[Problem]:
    """Looked for in the data, as a key that is given its default value leaves no other trace."""
    for side in SIDES:
        for index, entry in enumerate((data.get(side) or {}).get("platoons") or ()):
            for key in entry if "parts" in entry else ():
                if key not in ("id", "parts"):
                    yield Problem("key_beside_parts", (side, "platoons", index, key), rule="D6")
