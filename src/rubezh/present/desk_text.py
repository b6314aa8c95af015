"""The umpire's desk as plain text, from the JSON of a view."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rubezh.core.names import AIRCRAFT, ARMS, SIDES
from rubezh.present.language import Speaker, later
from rubezh.present.terms import counted

Json = Mapping[str, Any]
PHASES = {
    "open": later("orders are open"),
    "closed": later("orders are closed"),
    "battles": later("waiting for battles"),
    "previewed": later("previewed, and frozen"),
    "over": later("the war is over"),
}
_WAYS = {
    "open": later("dice or table?"),
    "dice": later("left to the dice"),
    "table": later("on the table"),
    "fought": later("fought on the table"),
}


def _block(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _printable(text: str) -> str:
    """Pasted text must not steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def lines_text(say: Speaker, lines: Sequence[Json], taken: bool) -> str:
    shown = [
        f"✗ {line['line']}: {_printable(line['text'])}\n     {line['problem']['message']}"
        if line["problem"]
        else f"✓ {line['line']}: {line['read_as']}"
        for line in lines
    ]
    if refused := sum(bool(line["problem"]) for line in lines):
        kept = say("The rest are kept.") if taken else say("Nothing was changed.")
        shown.append(say("Lines not taken: {count}.", count=refused) + " " + kept)
    return _block([*shown, ""] if shown else [])


def status_text(say: Speaker, view: Json) -> str:
    def named(sides: Sequence[str]) -> str:
        return ", ".join(view["sides"][side]["name"] for side in sides) or "—"

    if view["result"]:
        return _block([f"{view['scenario']} ({view['game']})", view["result"]["text"]])
    turn = say("Turn {turn} of {turns}", turn=view["turn"], turns=view["turns"])
    lines = [
        f"{view['scenario']} ({view['game']}) · {turn} · {say(PHASES[view['phase']])}",
        say("Orders are in: {sides}", sides=named(view["sent"])),
        say("Late: {sides}", sides=named(view["late"])),
        say("Post this hash before orders close: {hash}", hash=view["hash"])
        if view["phase"] == "open"
        else say("This turn's hash") + f": {view['hash']}",
    ]
    if view["deadline"]:
        lines.append(say("Deadline: {time}", time=view["deadline"]))
    lines += [notice["text"] for notice in view["notices"]]
    return _block(lines + [line for battle in view["battles"] for line in _battle(say, battle)])


def _battle(say: Speaker, battle: Json) -> Iterator[str]:
    yield ""
    yield f"{battle['title']} — {say(_WAYS[battle['way']])}"
    for colour in SIDES if battle["way"] in ("open", "table") else ():
        party = battle[colour]
        yield f"  {colour}: {party['name']}: {party['army']}"
        if party["attacks"]:
            chance = say.percent(party["advance"], sure=battle["odds_are_complete"])
            yield f"    {say('Chance to advance')}: {chance}"
        if battle["way"] == "table":
            yield "    " + say("Teams: {teams}", teams=counted(say, party["teams"]))
    for seat, link in battle["game"]["links"].items() if battle["game"] else ():
        yield f"  {seat}: play#{link}"


def hint_text(hint: Json) -> str:
    armies, why = hint["armies"], hint["reasons"]
    return _block([f"{armies[o['army']]}: {o['text']} — {why[o['army']]}" for o in hint["orders"]])


def armies_text(say: Speaker, view: Json) -> str:
    orders = {order["army"]: order["text"] for given in view["orders"].values() for order in given}
    lines = []
    for side, about in view["sides"].items():
        lines += ["", f"{about['name']} ({side})"]
        for name, army in view["armies"].items():
            if army["side"] == side:
                units = counted(
                    say, {key: army[key] for key in (*ARMS, *AIRCRAFT, "intel", "command")}
                )
                order = f" → {orders[name]}" if name in orders else ""
                lines.append(f"  {army['hex']} {army['name']} ({name}): {units}{order}")
    return _block(lines)


def links_text(say: Speaker, view: Json) -> str:
    names = {side: about["name"] for side, about in view["sides"].items()} | {
        "umpire": say("Umpire")
    }
    lines = ["", say("Secret links, to put after the address of “rubezh serve”:")]
    for side, name in names.items():
        link = f"war#{view['links'][side]}" if side in view["links"] else view["players"][side]
        lines.append(f"  {name} ({side}): {link}")
    return _block(lines)


def list_text(say: Speaker, listed: Sequence[Json]) -> str:
    return _block(
        [f"{e['id']}  {e['scenario']} · " + say("turn {turn}", turn=e["turn"]) for e in listed]
    )


def changes_text(say: Speaker, report: Json) -> str:
    lines = [f"− {entry['text']}" for entry in report["withdrawn"]]
    return _block(["", say("What changed"), *lines, *(f"+ {e['text']}" for e in report["added"])])
