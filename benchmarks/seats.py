"""Quick, legal play from the JSON of a view, and a check that the store has kept it."""

import json
import random

import rubezh
from rubezh.games import bouts, history, lobby
from rubezh.games.kinds import KINDS


def orders_for(view: dict, chance: random.Random) -> list[dict]:
    """Each army makes for an enemy that it sees, or else for an objective."""

    def gap(one: str, other: str) -> int:
        return max(abs(int(one[part]) - int(other[part])) for part in (slice(2), slice(2, 4)))

    enemies, orders = [seen["hex"] for seen in view["sightings"]], []
    for name, army in view["armies"].items():
        if reach := army.get("reach"):
            goal = min(enemies or view["objectives"], key=lambda label: gap(label, army["hex"]))
            to = min(reach, key=lambda label: gap(label, goal) + 2 * chance.random())
            attacks = to in enemies and gap(to, army["hex"]) == 1
            orders.append({"army": name, "do": "attack" if attacks else "move", "to": to})
    return orders


def table_action(view: dict) -> dict:
    offers = {offer["do"]: offer for offer in reversed(view["offers"])}
    offer = next(offers[do] for do in ("fire", "auto", "pass") if do in offers)
    target = {"target": offer["teams"][0]} if offer["do"] == "fire" else {}
    return {"revision": view["revision"], "do": offer["do"], "subject": offer["subject"], **target}


def taken(answer: dict) -> set[tuple[str, str, str]]:
    orders = (line["order"] for line in answer["lines"] if line["order"])
    return {(order["army"], order["do"], order["to"]) for order in orders}


def kept(wars: rubezh.Campaigns, link: str, turn: int) -> set[tuple[str, str, str]]:
    """The side's orders for that turn, as the store has them."""
    seat, state = wars.seats.state(link, "campaign")
    if state.sheet.start.turn > turn:
        state = wars.seats.state(link, "campaign", turn + 1)[1].last
    return {(order.army, order.do, order.to) for order in state.sheet.orders.get(seat.sides[0], ())}


def half_applied(wars: rubezh.Campaigns) -> list[str]:
    """The games whose rows do not agree with each other."""
    faults, over, awaited = [], {}, set()
    with wars.store.reading() as db:
        faults += [each for (each,) in db.execute("PRAGMA integrity_check") if each != "ok"]
        rows = db.execute(
            """SELECT id, kind, setup, head, summary,
            (SELECT count(*) FROM moves WHERE game = id) FROM games"""
        ).fetchall()
        for game, name, setup, head, summary, moves in rows:
            kind = KINDS[name]
            data = history.state_after(db, game, head)
            state = kind.load_state(kind.load_setup(json.loads(setup)), data)
            if moves != head + 1 or json.loads(summary) != kind.summary(state):
                faults.append(game)
            if name == "campaign":
                awaited |= {each.ticket for each in state.battles if each.is_waiting}
            elif state.result and (bout := bouts.of_game(db, game)):
                over[bout.ticket] = game
    faults += [game for ticket, game in over.items() if ticket in awaited]
    return faults + ["a game with no link"] * (len(lobby.listings(wars.store)) != len(rows))
