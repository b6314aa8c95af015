"""The names that the studies share: of numbers, measures, mixes and rulesets."""

from dataclasses import replace
from typing import Any

from rubezh.battle.batch_odds import parted
from rubezh.core.names import SIDES
from rubezh.core.ruleset import Ruleset
from rubezh.lab.luck_tables import OWN_TABLE, line_of
from rubezh.lab.numbers import LUCK_VERSION
from rubezh.present import terms
from rubezh.present.keys import key_note
from rubezh.present.language import Speaker, later
from rubezh.present.terms import TERMS, capital, term

MIX_NAMES = {
    "mixed": later("mixed army"),
    "rifle": later("infantry army"),
    "tank": later("armoured army"),
    "gun": later("artillery army"),
    "raiding": later("special forces army"),
    "sapper": later("engineer army"),
    "air": later("army with air power"),
}
ROLE_NAMES = {
    "both": later("in attack and defence"),
    "attack": later("in attack"),
    "defend": later("in defence"),
    "passive": later("in a passive battle"),
}
GROUPS = {
    "luck": later("Luck"),
    "special_forces": TERMS["special_forces"],
    "air": later("Aircraft"),
    "artillery": TERMS["artillery"],
    "armour": TERMS["armour"],
    "infantry": TERMS["infantry"],
    "engineers": TERMS["engineers"],
    "advance": later("Advancing"),
    "damage": TERMS["damage"],
    "rounds": later("Rounds"),
    "attrition": later("Attrition"),
    "recon": later("Reconnaissance in force"),
    "counter_sabotage": later("Counter-sabotage"),
    "bombardment": later("Bombardment"),
    "counter_battery": later("Counter-battery fire"),
}
_FIGURES = {
    "advance": later("chance to advance"),
    "win": later("chance to be stronger"),
    "destroyed": later("chance to be destroyed"),
    "losses": later("mean losses"),
    "aircraft_lost": later("mean aircraft lost"),
    "intel": later("mean intel gained"),
    "draw": later("chance of a draw"),
    "margin": later("mean margin"),
}
_KEYS = {
    "hex.size": later("Hex size"),
    "luck": later("Luck"),
    "rounds": later("Rounds"),
    "stance": later("Stance"),
    "turns": later("Turns"),
    "operations.recon": later("Reconnaissance in force"),
    "operations.bombard.guns": later("Bombardment: guns"),
    "operations.bombard.aim": later("Aim at"),
    "operations.counter_sabotage.special_forces": later("Counter-sabotage: special forces"),
    "operations.counter_sabotage.infantry": later("Counter-sabotage: infantry"),
}
_CHOICES = {
    "true": later("yes"),
    "false": later("no"),
    "successes": later("from their successes"),
    "dice": later("from each of their dice"),
    OWN_TABLE: later("my table"),
}


def chance(say: Speaker, value: float) -> str:
    """The lab drops the far tails, so it calls nothing certain."""
    return say.percent(value, sure=False)


def points(say: Speaker, change: float) -> str:
    """A change in a chance."""
    return say.signed(100 * change, 1)


def value_name(say: Speaker, value: Any) -> str:
    if type(value) in (int, float):
        return say.number(value, len(f"{value:.9f}".rstrip("0").partition(".")[2]))
    key = str(value).lower() if isinstance(value, bool) else str(value)
    known = _CHOICES.get(key) or TERMS.get(key)
    return say(known) if known else terms.luck_name(say, key)


def measure_name(say: Speaker, measure: str) -> str:
    side, figure = parted(measure)
    words = say(_FIGURES[figure])
    return f"{term(say, side)}: {words}" if "." in measure else capital(words)


def group_name(say: Speaker, group: str) -> str:
    return capital(say(GROUPS[group]))


def rule_note(say: Speaker, path: str) -> str:
    """What a number of the battle rules is, within its group."""
    steps = tuple(path.split("."))
    note = key_note(say, steps) or steps[-1]
    return f"{value_name(say, steps[2])}: {note}" if len(steps) > 3 else note


def number_name(say: Speaker, path: str) -> str:
    if path == LUCK_VERSION:
        return say("Luck")
    section, _, rest = path.partition(".")
    if section == "battle":
        return f"{group_name(say, rest.partition('.')[0])}: {rule_note(say, path)}"
    if section in ("table", "campaign"):
        note = key_note(say, tuple(path.split(".")))
        return f"{rest} ({note})" if note else rest
    key = rest if section in SIDES else path if path in _KEYS else path.removeprefix("hex.")
    if not (known := _KEYS.get(key) or TERMS.get(key)):
        return path
    return f"{term(say, section)}: {say(known)}" if section in SIDES else capital(say(known))


def rules_name(say: Speaker, rules: Ruleset) -> str:
    """Luck tables are written as they are typed: in full they overflow a chart's footer."""
    luck = rules.battle.luck
    rest = replace(rules, battle=replace(rules.battle, luck=replace(luck, tables={})))
    summary = terms.ruleset_summary(say, rest, "battle", "costs", "table", "campaign")
    parts = [say("changed") if luck.tables and not rest.changes() else summary]
    for name, table in luck.tables.items():
        lines = " / ".join(line_of(table[command]) for command in sorted(table))
        parts.append(say("“{name}” by command: {lines}", name=value_name(say, name), lines=lines))
    return "; ".join(parts)


def rules_line(say: Speaker, rules: Ruleset) -> str:
    return say("Rules: {rules}", rules=rules_name(say, rules))
