"""Reads battles."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rubezh.battle.model import Battle
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.documents import Document, opened
from rubezh.files.rulesets import RulesSource, load_ruleset, with_rules
from rubezh.files.shelf import DATA
from rubezh.files.validation import validated

EXAMPLE = DATA / "example.yaml"

BattleSource = Battle | Mapping[str, Any] | Document | str | os.PathLike[str]


@contextmanager
def opened_battle(source: BattleSource, rules: RulesSource | None = None) -> Iterator[Battle]:
    """The battle. A problem that is raised while it is open is traced to its line in the file."""
    ruleset = None if rules is None else load_ruleset(rules)
    if isinstance(source, Battle):
        battle = replace(source, rules=ruleset) if ruleset else source
        battle.check()
        yield battle
    else:
        with opened(source) as data:
            yield battle_from(data, ruleset)


def battle_from(data: object, rules: Ruleset | None = None) -> Battle:
    if not isinstance(data, dict):
        raise refusal("empty" if data is None else "not_a_battle")
    if "battle" in data and not data.keys() & {"red", "blue"}:
        raise refusal("is_ruleset")
    battle = validated(Battle, with_rules(data, rules))
    battle.check()
    return battle
