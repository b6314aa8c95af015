"""Schemathesis hooks that aim its requests at games in play.

Left alone, nearly every generated action stops at its turn or revision. These put in the right
one, and often real ids and points, keep the rest as generated, and move the games along.
Likewise a generated file nearly always has a fault, so one part of it is often put in a sound one.
"""

import atexit
import os
import random
from collections import Counter
from contextlib import suppress

import schemathesis
from seats import orders_for
from serving import Client, RefusedError

server = Client(os.environ["RUBEZH_FUZZ_LINK"])
chance, statuses = random.Random(), Counter()
known = server.ask("/api/scenarios")


def aimed(value: object, real: dict, key: str = "") -> object:
    """Most of the values under the keys of `real` are replaced by one of its own."""
    if real.get(key) and chance.random() < 0.9:
        return chance.choice(real[key])
    if isinstance(value, dict):
        return {name: aimed(each, real, name) for name, each in value.items()}
    return [aimed(each, real, f"{key}[]") for each in value] if isinstance(value, list) else value


class Table:
    link = ""

    def aim(self, body: dict, route: str) -> tuple[str, dict]:
        view = self.moved_on()
        offer, (width, depth) = chance.choice(view["offers"]), view["table"] or (72, 48)
        questions = offer.get("questions", [])
        places = [team["at"] for name in offer["teams"] if (team := view["teams"][name])["at"]]
        x, y = chance.choice(places or [(chance.uniform(0, width), chance.uniform(0, depth))])
        real = {
            "id": [each["id"] for each in questions] or offer["teams"] or [offer["subject"]],
            "to": [option for each in questions for option in each["options"]],
            "at": [[chance.gauss(x, 2), chance.gauss(y, 2)] for _ in range(9)],
            "in": [None, None, *offer.get("carriers", ())],
            "target": offer["teams"],
            "look_from": offer["teams"],
        }
        body = aimed(body, real) | {"revision": view["revision"]}
        if "do" in body and chance.random() < 0.9:
            body |= {"do": offer["do"], "subject": offer["subject"]}
        return self.link, body

    def moved_on(self) -> dict:
        if self.link and chance.random() < 0.4:
            try:
                hint = server.ask("/api/game/hint", self.link)
                server.ask("/api/game/act", self.link, hint["action"])
            except RefusedError as error:  # the bot has nothing more to do in this game
                assert error.args[0] < 500
                self.link = ""
        while not self.link or not (view := server.ask("/api/game", self.link))["offers"]:
            mode = chance.choice(("screen", "screen", "companion"))
            options = {"mission": chance.choice(known["missions"]), "mode": mode, "shared": True}
            self.link = server.ask("/api/games", server.key, options)["links"]["both"]
        return view


class War:
    umpire = ""

    def aim(self, body: dict, route: str) -> tuple[str, dict]:
        view = self.moved_on()
        while route in ("battle", "briefing") and not view["battles"]:
            view = self.moved_on()
        link, armies = chance.choice([self.umpire, *view["links"].values()]), view["armies"]
        seen = server.ask("/api/campaign", link)
        hexes = [hex for army in seen["armies"].values() for hex in army.get("reach", ())]
        hexes += [army["hex"] for army in armies.values()]
        real = dict.fromkeys(("hex", "to", "via[]"), hexes)
        real |= dict.fromkeys(("side", "owner", "late_bots[]"), tuple(view["sides"]))
        real |= {"army": list(armies), "battle": [each["name"] for each in view["battles"]]}
        real |= {"orders[]": orders_for(seen, chance), "reason": ["A correction"]}
        turn = {"turn": view["turn"] - (body.get("do") == "amend")} if "turn" in body else {}
        return link, aimed(body, real) | turn

    def moved_on(self) -> dict:
        if self.umpire and chance.random() < 0.3:
            view = server.ask("/api/campaign", self.umpire)
            for side, link in view["links"].items():
                orders = orders_for(server.ask("/api/campaign", link), chance)
                do = chance.choice(("battles", "publish")) if side == "umpire" else "orders"
                wish = {"do": do, "turn": view["turn"], "orders": orders}
                with suppress(RefusedError):
                    server.ask("/api/campaign/act", link, wish)
        while not self.umpire or (view := server.ask("/api/campaign", self.umpire))["result"]:
            options = {"scenario": chance.choice(known["campaigns"]), "tables": True}
            self.umpire = server.ask("/api/campaigns", server.key, options)["links"]["umpire"]
        return view


GAMES = {"game": Table(), "campaign": War()}
BATTLE = {"red": {"infantry": 9, "armour": 2, "stance": "attack"}, "blue": {"infantry": 7}}
SOUND = {  # a body and a query
    "POST /api/battle": (BATTLE, {}),
    "POST /api/table/briefing": (BATTLE, {}),
    "POST /api/table/result": (BATTLE, {"holder": "red"}),
    "POST /api/games": ({"mission": "crossroads"}, {}),
    "POST /api/campaigns": ({"scenario": "first-war"}, {}),
    "POST /api/lab/sweep": ({"vary": {"red.armour": "0..3"}}, {}),
}


def with_one_part_of(generated: object, sound: dict) -> dict:
    parts = list(generated.items()) if isinstance(generated, dict) else []
    return sound | dict(chance.sample(parts, min(len(parts), chance.randint(0, 1))))


@schemathesis.hook
def before_call(context, case, kwargs) -> None:
    secret = server.key
    if game := GAMES.get(case.path.split("/")[2]):
        is_an_object = isinstance(case.body, dict)
        secret, body = game.aim(case.body if is_an_object else {}, case.path.split("/")[-1])
        case.body = body if is_an_object else case.body
    elif case.operation.label in SOUND and chance.random() < 0.8:
        body, query = SOUND[case.operation.label]
        case.body = with_one_part_of(case.body, body)
        case.query = with_one_part_of(dict(case.query or {}), query)
    case.headers["Authorization"] = f"Bearer {secret}"


@schemathesis.hook
def after_call(context, case, response) -> None:
    statuses[case.operation.label, response.status_code] += 1


@atexit.register
def print_statuses() -> None:
    for label in sorted({label for label, _ in statuses}):
        counts = sorted((status, n) for (each, status), n in statuses.items() if each == label)
        print(label, *(f"{status} × {n}" for status, n in counts), sep="; ")
