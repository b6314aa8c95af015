"""Load a battle, work out its odds, roll it, and report it."""

import secrets
from contextlib import suppress

from rubezh.app.language import speaker_for, worded
from rubezh.battle import explain as explaining
from rubezh.battle import fight as fighting
from rubezh.battle import need as needing
from rubezh.battle.fight import Fight
from rubezh.battle.model import Battle
from rubezh.battle.odds import Odds, exact_odds
from rubezh.core.fields import is_one_line
from rubezh.core.keyed import KeyedDice
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.battles import BattleSource, opened_battle
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.present.odds_words import OddsWords
from rubezh.present.posts import POST_FORMATS, PostFormat, post, unescaped
from rubezh.present.report import battle_report

MAX_SEED_LENGTH = 200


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


@worded
def fight(
    battle: BattleSource,
    seed: str | int | None = None,
    rules: RulesSource | None = None,
    *,
    lang: str | None = None,
) -> Fight:
    """Rolls the battle. The same seed always gives the same dice; without one, one is drawn."""
    text = checked_seed(seed) or draw_seed()
    with opened_battle(battle, rules) as loaded:
        return fighting.fight(loaded, KeyedDice(text), text)


@worded
def report(result: Fight | Odds, format: PostFormat = "text", *, lang: str | None = None) -> str:
    """A fight as text, markdown, bbcode or chat (for Telegram and VK); odds as text."""
    say = speaker_for(lang)
    formats = ("text",) if isinstance(result, Odds) else POST_FORMATS
    if format not in formats:
        raise refusal("unknown_choice", ("format",), given=format, choices=formats)
    if isinstance(result, Odds):
        return OddsWords(say, result).text()
    return post(battle_report(say, result), format)


@worded
def card(result: Fight, *, lang: str | None = None) -> bytes:
    """A fight's report as a PNG picture."""
    from rubezh.present.card import card_png  # loads the renderer and finds the font

    return card_png(battle_report(speaker_for(lang), result))


def draw_seed() -> str:
    return "-".join(f"{secrets.randbelow(10_000):04}" for _ in range(3))


def checked_seed(seed: str | int | None) -> str:
    """A seed copied out of a post gives the same dice, whatever spaces and escapes came with it."""
    text = "" if seed is None else unescaped(str(seed)).strip()
    if len(text) > MAX_SEED_LENGTH:
        raise refusal("text_too_long", ("seed",), limit=MAX_SEED_LENGTH)
    if not is_one_line(text):
        raise refusal("not_one_line", ("seed",))
    return text


def _chance(given: float | str) -> float:
    """0.8, 80 and "80%" are one chance. A bare 1 could be 1% or certainty, and is refused."""
    text = str(given).strip().replace(",", ".")
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        chance = number / 100 if text.endswith("%") or number > 1 else number
        if 0 < chance < 1:
            return chance
    raise refusal("not_a_chance", ("need",), given=given)
