"""The names of sides, arms and rulesets, and lists made of them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rubezh.battle.model import Battle
from rubezh.core.names import Side
from rubezh.core.ruleset import Ruleset
from rubezh.present.language import Speaker, later

TERMS = {
    "red": later("Red"),
    "blue": later("Blue"),
    "infantry": later("infantry"),
    "armour": later("armour"),
    "artillery": later("artillery"),
    "air_defence": later("air defence"),
    "special_forces": later("special forces"),
    "engineers": later("engineers"),
    "fighters": later("fighters"),
    "multirole": later("multirole"),
    "bombers": later("bombers"),
    "attack": later("attack"),
    "defend": later("defend"),
    "strength": later("strength"),
    "damage": later("damage"),
    "intel": later("intel"),
    "command": later("command"),
    "cover": later("cover"),
    "terrain": later("terrain"),
    "fortification": later("fortification"),
    "conscript": later("conscript"),
    "trained": later("trained"),
    "veteran": later("veteran"),
    "unknown": later("quality unknown"),
    "reluctant": later("reluctant"),
    "confident": later("confident"),
    "fearless": later("fearless"),
    "gun": later("gun"),
    "tank": later("tank"),
    "transport": later("transport"),
    "plain": later("plain"),
    "forest": later("forest"),
    "hills": later("hills"),
    "marsh": later("marsh"),
    "town": later("town"),
    "mountains": later("mountains"),
    "water": later("water"),
    "woods": later("woods"),
    "building": later("building"),
    "aircraft": later("aircraft"),
    "earthworks": later("earthworks"),
    "rough": later("rough ground"),
    "impassable": later("impassable"),
}
_LUCK = {"fixed": later("fixed"), "scaled": later("scaled")}


def term(say: Speaker, key: str) -> str:
    return say(TERMS[key])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def luck_name(say: Speaker, version: str) -> str:
    return say(_LUCK[version]) if version in _LUCK else version


def army_name(say: Speaker, battle: Battle, side: Side) -> str:
    name, colour = battle.army(side).name, term(say, side)
    return f"{name} ({colour})" if name and battle.red.name == battle.blue.name else name or colour


def counted(say: Speaker, counts: Mapping[Any, int]) -> str:
    return ", ".join(f"{term(say, key)} {count}" for key, count in counts.items() if count)


def listed(say: Speaker, keys: Iterable[str]) -> str:
    return ", ".join(term(say, key) for key in keys)


def units(say: Speaker, count: int) -> str:
    return say.plural("{count} unit", "{count} units", count)


def battle_title(say: Speaker, battle: Battle) -> str:
    red, blue = army_name(say, battle, "red"), army_name(say, battle, "blue")
    if battle.kind == "passive":
        return say("Passive battle: {red} against {blue}", red=red, blue=blue)
    if battle.red.attacks and battle.blue.attacks:
        return say("Meeting: {red} against {blue}", red=red, blue=blue)
    attacker, defender = (red, blue) if battle.red.attacks else (blue, red)
    return say("Assault: {attacker} against {defender}", attacker=attacker, defender=defender)


def ruleset_summary(say: Speaker, rules: Ruleset, *games: str) -> str:
    """Lists every change too, as anyone can put any name on a ruleset."""
    changed = rules.changes()
    changes = "; ".join(
        s for game in games or ("battle",) for s in _settings(changed.get(game, {}))
    )
    if not changes:
        return say("standard")
    name = rules.name or say("changed")
    return f"{name} ({changes})"


def _settings(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, Mapping) and not prefix.endswith("tables."):
            yield from _settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = " + json.dumps(value, ensure_ascii=False).replace('"', "")
