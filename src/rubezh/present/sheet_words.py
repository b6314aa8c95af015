"""Armies as a table, and a sheet's differences from a campaign, in words."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rubezh.battle.model import Army
from rubezh.campaign.scenario import COUNTS
from rubezh.core.names import ARMS, plain_name
from rubezh.core.text import Text
from rubezh.files.sheet_changes import EDITABLE, Change, Stamp, values_of
from rubezh.files.sheet_places import label_in, side_names
from rubezh.files.sheets import Row
from rubezh.present.language import Speaker, later
from rubezh.present.terms import capital, counted, term

if TYPE_CHECKING:  # it loads the whole campaign, which listing a sheet does not need
    from rubezh.present.war_words import WarWords

Json = dict[str, Any]
_TITLES = {
    "name": later("Name"),
    "side": later("Owner"),
    "hex": later("Hex"),
    "id": later("Army id"),
    "stamp": later("Export"),
}


def title(say: Speaker, key: str) -> str:
    return say(_TITLES[key]) if key in _TITLES else capital(term(say, key))


def make_up(say: Speaker, army: Army) -> str:
    return counted(say, {key: getattr(army, key) for key in (*COUNTS, "command", "cover")})


def army_json(army: Army) -> Json:
    """As in a battle file. The name, the arms and command are there even if they are 0."""
    always = {key: getattr(army, key) for key in ("name", *ARMS, "command")}
    rest = {key: value for key, value in vars(Army()).items() if key not in always}
    changed = {key: value for key in rest if (value := getattr(army, key)) != rest[key]}
    return always | {k: list(v) if isinstance(v, tuple) else v for k, v in changed.items()}


def place_json(row: Row) -> Json:
    return {"id": row.text("id"), "side": row.text("side"), "hex": label_in(row.text("hex"))}


def armies_text(say: Speaker, armies: Iterable[tuple[Army, Json]]) -> str:
    """Each army comes with its place."""
    lines = []
    for number, (army, place) in enumerate(armies, 1):
        where = ", ".join(filter(None, (place["side"], place["hex"])))
        name = army.name or say("Army {number}", number=number)
        lines.append(f"{name}{f' ({where})' * bool(where)}: {make_up(say, army)}\n")
    return "".join(lines)


def export_rows(words: "WarWords", stamp: Stamp) -> list[list[Any]]:
    say, sides = words.say, list(words.atlas.sides)
    names = side_names(words.atlas.sides.values())
    owners = {s: words.side(s) if names.get(plain_name(words.side(s))) == s else s for s in sides}
    keys = ("name", "side", "hex", *EDITABLE, "id", "stamp")
    rows = [[title(say, key) for key in keys]]
    for force in sorted(words.picture.forces.values(), key=lambda each: sides.index(each.side)):
        named = {"name": say.text(force.name), "side": owners[force.side]}
        values = values_of(force) | named | {"id": force.id, "stamp": str(stamp)}
        rows.append([values[key] for key in keys])
    return rows


def change_json(words: "WarWords", change: Change) -> Json:
    say, (force, row, values) = words.say, change
    old = values_of(force) | {"name": say.text(force.name)} if force else {}
    known = values | old
    army = words.army(Text(known["name"]), known["side"])
    if force and row:

        def shown(key: str, value: str) -> str:
            if key == "name":
                return say("“{name}”", name=value)
            return words.side(value) if key == "side" else value

        parts = (
            f"{term(say, key) if key in EDITABLE else title(say, key).lower()} "
            f"{shown(key, old[key])} → {shown(key, new)}"
            for key, new in values.items()
        )
        do, text = "change", ", ".join(parts)
    elif row:
        units = make_up(say, row.army)
        do, text = "add", say("new, in {hex}: {units}", hex=known["hex"], units=units)
    else:
        do, text = "remove", say("taken off the map, from {hex}", hex=known["hex"])
    return {
        "do": do,
        "army": force and force.id,
        "from": {key: value for key, value in old.items() if key in values or not row},
        "to": values,
        "text": f"{army}: {text}",
    }


def differences_text(say: Speaker, changes: Sequence[Json]) -> str:
    marks = {"add": "+", "change": "~", "remove": "−"}
    lines = [f"{marks[change['do']]} {change['text']}" for change in changes]
    return "\n".join(lines or [say("The sheet changes nothing.")]) + "\n"
