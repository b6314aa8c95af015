"""A campaign's views and reports as JSON."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from rubezh.battle.model import Army
from rubezh.campaign.dispatch import Dispatch, Entry, SeenBattle
from rubezh.campaign.field import Note
from rubezh.campaign.orders import Order, routes
from rubezh.campaign.records import Inputs
from rubezh.campaign.scenario import COUNTS
from rubezh.campaign.view import View
from rubezh.files.validation import adapter
from rubezh.present.language import Speaker
from rubezh.present.order_words import order_text
from rubezh.present.war_report import battle_outcome, battle_title, party_name
from rubezh.present.war_words import WarWords

Json = dict[str, Any]


def brief(shape: type, value: object) -> Json:
    """Without what is at its default."""
    return dict(adapter(shape).dump_python(value, mode="json", exclude_defaults=True))


def _army(army: Army) -> Json:
    lists = {"loss_order": list(army.loss_order), "boost": list(army.boost)}
    return {key: getattr(army, key) for key in (*COUNTS, "command")} | lists


def picture_json(words: WarWords) -> Json:
    say, picture, atlas = words.say, words.picture, words.atlas
    holdings = atlas.first_holdings | picture.holdings
    return {
        "armies": {
            force.id: {"name": say.text(force.name), "side": force.side, "hex": force.hex}
            | _army(force.army)
            for force in picture.forces.values()
        },
        "sightings": [
            seen._asdict()
            | {
                "dossier": seen.dossier
                and {"name": say.text(seen.dossier.name), "turn": seen.dossier.turn}
                | _army(seen.dossier.army)
            }
            for seen in picture.sightings
        ],
        "owners": {
            side: sorted(h for h, held in holdings.items() if held.owner == side)
            for side in atlas.sides
        },
        "fortifications": {
            h: held.fortification for h, held in sorted(holdings.items()) if held.fortification
        },
        "to_come": [
            {"name": say.text(army.name), "side": side, "hex": army.hex, "turn": army.turn}
            | _army(army.army)
            for side, army in picture.to_come
        ],
        "points": picture.points,
        "result": picture.result
        and {
            "winner": picture.result.winner or None,
            "cause": picture.result.cause,
            "text": words.ending(),
        },
    }


def order_json(words: WarWords, order: Order) -> Json:
    known = order.army in words.picture.forces
    return brief(Order, order) | {
        "do": order.do,
        "text": order_text(words.say, words.picture, order) if known else "",
    }


def view_json(say: Speaker, view: View) -> Json:
    words, picture, schedule = WarWords(say, view.picture), view.picture, view.schedule
    atlas, grid = picture.atlas, picture.atlas.grid
    shown = picture_json(words)
    for force in picture.forces.values():
        if force.side == picture.reader:
            shown["armies"][force.id]["reach"] = sorted(
                routes(atlas, force.hex).keys() - {force.hex}
            )
    return shown | {
        "reader": picture.reader,
        "scenario": say.text(atlas.scenario.name),
        "turn": picture.turn,
        "turns": atlas.scenario.turns,
        "phase": "over"
        if picture.result
        else "battles"
        if view.is_waiting
        else "previewed"
        if view.is_previewed
        else "closed"
        if view.is_closed
        else "open",
        "sides": {
            side.id: {
                "name": words.side(side.id),
                "team": atlas.team_of[side.id],
                "needs": side.needs,
                "max_armies": side.max_armies,
            }
            for side in atlas.sides.values()
        },
        "map": {
            "layout": grid.layout,
            "columns": grid.columns,
            "rows": grid.rows,
            "digits": grid.digits,
        },
        "objectives": atlas.objectives,
        "sent": list(view.sent),
        "late": list(view.waiting_for),
        "orders": {
            side: [order_json(words, o) for o in orders] for side, orders in view.orders.items()
        },
        "hash": view.commitment,
        "salts": view.salts,
        "notices": [_entry(words, note) for note in view.notices],
        "last_edition": view.last_edition,
        "when_all_in": schedule.when_all_in,
        "tables": schedule.tables,
        "deadline": schedule.deadline
        and datetime.fromtimestamp(schedule.deadline, UTC).isoformat(),
        "every_hours": schedule.every_hours,
    }


def _entry(words: WarWords, entry: Entry, with_dice: bool = True) -> Json:
    if isinstance(entry, Note):
        line = words.note(entry)
        return {
            "rule": entry.rule,
            "kind": entry.kind,
            "side": entry.side or None,
            "army": words.say.text(entry.army) or None,
            "facts": entry.facts,
            "text": f"{line.who}: {line.text}",
        } | (
            {"toss": asdict(entry.toss) | {"faces": list(entry.toss.faces)}}
            if entry.toss and with_dice
            else {}
        )
    return _battle(words, entry) | (_dice(entry) if with_dice else {})


def _battle(words: WarWords, seen: SeenBattle) -> Json:
    return {
        "kind": seen.step,
        "hex": seen.hex,
        "parties": [
            {"name": party_name(words, p), "sides": list(p.sides), "hexes": list(p.hexes)}
            | {"armies": [words.say.text(name) for name in p.names]}
            for p in seen.parties
        ],
        "advances": seen.advances or None,
        "text": f"{battle_title(words, seen)}. {battle_outcome(words, seen)}",
    }


def _dice(seen: SeenBattle) -> Json:
    inputs = seen.inputs and brief(Inputs, seen.inputs)
    return {"name": seen.name, "edition": seen.edition, "inputs": inputs, "log": list(seen.log)}


def _names(words: WarWords) -> Json:
    """With these a report's lines can be written again from its JSON, to check them."""
    say, atlas = words.say, words.atlas
    return {
        "war": say.text(atlas.scenario.name),
        "sides": {side: words.side(side) for side in atlas.sides},
        "places": {label: say.text(p.name) for label, p in atlas.places.items() if p.name},
    }


def report_json(say: Speaker, dispatch: Dispatch, is_preview: bool = False) -> Json:
    """Each die is in it once, in `entries`."""
    words = WarWords(say, dispatch.picture)
    dice = {
        "hash": dispatch.hash,
        "secret": dispatch.secret,
        "salts": dispatch.salts,
        "next_hash": dispatch.next_hash or None,
    }
    return {
        "turn": dispatch.turn,
        "edition": dispatch.edition,
        "reader": dispatch.picture.reader,
        "lang": say.lang,
        "names": _names(words),
        "entries": [_entry(words, entry) for entry in dispatch.entries],
        "withdrawn": [_entry(words, entry, with_dice=False) for entry in dispatch.withdrawn],
        "added": [_entry(words, entry, with_dice=False) for entry in dispatch.added],
        **picture_json(words),
        "luck": {side: asdict(luck) for side, luck in dispatch.luck.items()},
        "dice": None if is_preview else dice,
        "rules": dispatch.picture.atlas.ruleset.changes(),
    }
