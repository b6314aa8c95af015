"""Roll a battle."""

import secrets

from rubezh.app.language import worded
from rubezh.battle import fight as fighting
from rubezh.battle.fight import Fight
from rubezh.core.fields import is_one_line
from rubezh.core.keyed import KeyedDice
from rubezh.core.refusals import refusal
from rubezh.files.battles import BattleSource, opened_battle
from rubezh.files.rulesets import RulesSource
from rubezh.present.posts import unescaped

MAX_SEED_LENGTH = 200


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
