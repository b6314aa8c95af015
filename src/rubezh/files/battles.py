"""Reads battles."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rubezh.battle.model import Battle
from rubezh.core.refusals import BadInputError, refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.documents import Document, tidy
from rubezh.files.rulesets import DATA, RulesSource, load_ruleset, ruleset_from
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
    elif isinstance(source, Document | str | os.PathLike):
        document = source if isinstance(source, Document) else Document.open(source)
        with document.blamed():
            yield battle_from(document.data(), ruleset)
    else:
        yield battle_from(tidy(source), ruleset)


def battle_from(data: object, rules: Ruleset | None = None) -> Battle:
    """`rules`, if given, replace any that the battle names."""
    if not isinstance(data, dict):
        raise refusal("empty" if data is None else "not_a_battle")
    if "battle" in data and not data.keys() & {"red", "blue"}:
        raise refusal("is_ruleset")
    data = {key: value for key, value in data.items() if key != "$schema"}
    try:
        named = ruleset_from(data.get("rules"))
    except BadInputError as error:
        within = (replace(problem, path=("rules", *problem.path)) for problem in error.problems)
        raise BadInputError(*within) from None
    battle = validated(Battle, data | {"rules": rules or named})
    battle.check()
    return battle
