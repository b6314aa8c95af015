"""Load a battle, and work out its odds."""

from contextlib import suppress

from rubezh.app.language import worded
from rubezh.battle import explain as explaining
from rubezh.battle import need as needing
from rubezh.battle.model import Battle
from rubezh.battle.odds import Odds, exact_odds
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.battles import BattleSource, opened_battle
from rubezh.files.rulesets import RulesSource, load_ruleset


@worded
def load_battle(
    source: BattleSource, rules: RulesSource | None = None, *, lang: str | None = None
) -> Battle:
    """Reads a battle from a YAML or JSON file, or from a dict of the same shape."""
    with opened_battle(source, rules) as battle:
        return battle


@worded
def load_rules(source: RulesSource, *, lang: str | None = None) -> Ruleset:
    """Reads a ruleset from a shipped name, a file, or a dict of what it changes."""
    return load_ruleset(source)


@worded
def odds(
    battle: BattleSource,
    rules: RulesSource | None = None,
    *,
    explain: bool = False,
    need: float | str | None = None,
    lang: str | None = None,
) -> Odds:
    """The exact odds.

    `explain` adds losses by arm and each rule's part in the margin. `need`, a chance such as 0.8
    or "80%", adds how many more of each arm an attacker needs to advance that often.
    """
    if isinstance(battle, Battle) and rules is None and not explain and need is None:
        return exact_odds(battle)
    chance = None if need is None else _chance(need)
    with opened_battle(battle, rules) as loaded:
        result = exact_odds(loaded)
    if explain:
        result.explanation = explaining.explain(result)
    if chance is not None:
        if loaded.kind == "passive":
            raise refusal("nobody_attacks", ("need",))
        result.need = needing.need(result, chance)
    return result


def _chance(given: float | str) -> float:
    """0.8, 80 and "80%" are one chance. A bare 1 could be 1% or certainty, and is refused."""
    text = str(given).strip().replace(",", ".")
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        chance = number / 100 if text.endswith("%") or number > 1 else number
        if 0 < chance < 1:
            return chance
    raise refusal("not_a_chance", ("need",), given=given)
