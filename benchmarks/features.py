"""For each feature, a new random input of a given scale, and the way to it in each interface."""

import json
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from battles import army, battle
from campaign import new_scenario
from maps import tiled_map
from play import drag, options
from table import position

import rubezh
from rubezh.core.names import ARMS
from rubezh.files.documents import Document
from rubezh.web.form import Form


class Request(NamedTuple):
    path: str
    body: dict | str | None = None
    secret: str = ""


def saved(server, name: str, content: dict | str) -> Path:
    file = Path(mkdtemp(dir=server.home), name)
    file.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return file


def of_a_battle(call, command: str, route: str, panel: str, chance, scale, server) -> dict:
    data = battle(chance, 10 * scale, 14 * scale)
    return {
        "command": [*command.split(), saved(server, "battle.json", data)],
        "Python": lambda: call(data).to_dict(),
        "JSON": Request(f"/api/{route}", data),
        "page": Request(f"/panel/{panel}", Form.of(rubezh.load_battle(data)).query),
    }


def deployment(chance, scale, server) -> dict:
    data = position(chance, 120 * scale)
    return {
        "command": ["table", "check", saved(server, "position.json", data)],
        "Python": lambda: rubezh.check_deployment(data).to_dict(),
        "JSON": Request("/api/table/check", data),
    }


def new_table(chance, scale, server) -> dict:
    wish = options(chance, 120 * scale)
    create = partial(rubezh.Games(server.home).create, wish)
    return {"Python": create, "JSON": Request("/api/games", wish, server.key)}


def at_a_table(job: str, chance, scale, server) -> dict:
    games = rubezh.Games(server.home)
    link = games.create(options(chance, 120 * scale))["links"]["red"]
    move = drag(chance, server.ask("/api/game", link), whole=True)
    games.view(link)
    calls = {"": games.view, "/hint": games.hint, "/check": partial(games.check, action=move)}
    ways = {
        "Python": partial(calls[job], link),
        "JSON": Request(f"/api/game{job}", move if job == "/check" else None, link),
    }
    return ways if job else ways | {"page": Request("/panel/game", None, link)}


def new_war(chance, scale, server) -> dict:
    scenario = new_scenario(chance, scale)
    return {
        "command": ["campaign", "new", saved(server, "war.json", scenario)],
        "Python": partial(rubezh.Campaigns(server.home).create, {"scenario": scenario}),
        "JSON": Request("/api/campaigns", {"scenario": scenario}, server.key),
    }


def in_a_war(job: str, chance, scale, server) -> dict:
    """After one turn between `greedy` bots, with the next turn's orders closed."""
    wars = rubezh.Campaigns(server.home)
    war = wars.create({"scenario": new_scenario(chance, scale)})
    umpire, red, game = war["links"]["umpire"], war["links"]["red"], ["--game", war["id"]]
    saved_hash = wars.view(red)["hash"]
    wars.act(umpire, {"do": "schedule", "turn": 1, "late_bots": ["red", "blue"]})
    wars.act(umpire, {"do": "publish", "turn": 1})
    armies = server.ask("/api/campaign", red)["armies"].values()
    typed = {
        "text": "\n".join(
            f"{a['name']}: move {chance.choice(a['reach'] or [a['hex']])}" for a in armies
        )
    }
    of_red = ["--side", "red", *game]
    match job:
        case "view":
            command, call, query = ["status", *game], partial(wars.view, red), ""
            page = Request("/panel/war", None, red)
        case "orders":
            return {
                "Python": partial(wars.read, red, typed),
                "JSON": Request("/api/campaign/read", typed, red),
                "page": Request("/panel/war/read", typed, red),
            }
        case "report":
            command, call = ["report", *of_red], partial(wars.report, red, format="text")
            query, page = "/report?format=text", None
        case "map":
            command, call = ["map", "--output", "map.png", *of_red], partial(wars.map, red)
            query, page = "/map", None
        case "hint":
            command, call = ["hint", *of_red], partial(wars.hint, red)
            query, page = "/hint", Request("/panel/war/hint", None, red)
        case "verify":
            post = wars.report(red, format="text")
            return {
                "command": ["verify", saved(server, "post.txt", post), "--hash", saved_hash],
                "Python": lambda: rubezh.verify(Document(post), saved_hash).to_dict(),
                "JSON": Request(f"/api/verify?hash={saved_hash}", post),
                "page": Request(f"/panel/verify?hash={saved_hash}", post),
            }
        case _:
            wars.act(umpire, {"do": "close", "turn": 2})
            copies = [wars.entry(wars.take_in(wars.export(war["id"]))) for _ in range(2)]
            first, second = (each["links"]["umpire"] for each in copies)
            server.ask("/api/campaign", first), wars.view(second)
            return {
                "command": ["campaign", "publish", *game],
                "Python": partial(wars.act, second, {"do": "publish", "turn": 2}),
                "JSON": Request("/api/campaign/act", {"do": "publish", "turn": 2}, first),
            }
    ways = {"command": ["campaign", *command], "Python": call}
    return (
        ways
        | {"JSON": Request(f"/api/campaign{query}", None, red)}
        | ({"page": page} if page else {})
    )


def spreadsheet(chance, scale, server) -> dict:
    armies = (army(chance, 15, "defend") for _ in range(30 * scale))
    rows = (";".join((f"Армия {n}", *(str(a[arm]) for arm in ARMS))) for n, a in enumerate(armies))
    text = "\n".join(("Армия;Пехота;Танки;Арта;ПВО;Спецназ;Инженеры", *rows))
    file = saved(server, "armies.csv", text)
    return {
        "command": ["armies", file],
        "Python": lambda: rubezh.load_armies(file).to_dict(),
        "JSON": Request("/api/armies", text),
        "page": Request("/panel/sheet/battle", text),
    }


def tiled(chance, scale, server) -> dict:
    text = tiled_map(*{1: (30, 20), 10: (100, 60)}[scale])
    file = saved(server, "map.tmx", text)
    return {
        "command": ["map", file],
        "Python": lambda: rubezh.load_map(file).to_dict(),
        "JSON": Request("/api/map", text),
        "page": Request("/panel/editor/tiled", text),
    }


def sweep(chance, scale, server) -> dict:
    data, axes = battle(chance, 10, 14), ["red.infantry=1..20", f"blue.infantry=1..{20 * scale}"]
    fields = {
        f"{key}.{n}": part
        for n, axis in enumerate(axes)
        for key, part in zip(("vary", "values"), axis.split("="), strict=True)
    }
    varied = (word for axis in axes for word in ("--vary", axis))
    return {
        "command": ["lab", "sweep", saved(server, "battle.json", data), *varied],
        "Python": lambda: rubezh.Lab().sweep(axes, data).to_dict(),
        "JSON": Request("/api/lab/sweep", {"vary": axes, "battle": data}),
        "page": Request(
            "/panel/lab",
            Form.of(rubezh.load_battle(data)).but(study="sweep", unsliced="1", **fields).query,
        ),
    }


def self_play(chance, scale, server) -> dict:
    seed, games = str(chance.random()), 4 * scale
    return {
        "command": ["selfplay", "lesson", "--games", games, "--seed", seed, "--processes", 1],
        "Python": partial(rubezh.selfplay, "lesson", games=games, seed=seed),
    }


def backup(chance, scale, server) -> dict:
    wars = rubezh.Campaigns(server.home)
    for _ in range(len(wars.all()), 20 * scale):
        wars.create({"scenario": "river-front"})
    return {
        "command": ["backup", mkdtemp(dir=server.home)],
        "Python": partial(rubezh.backup, Path(mkdtemp(dir=server.home), "copy"), server.home),
        "JSON": Request("/api/backup", None, server.key),
    }


FEATURES = {
    "odds, 12 units a side": partial(of_a_battle, rubezh.odds, "odds", "odds", "odds"),
    "a rolled battle": partial(of_a_battle, rubezh.fight, "battle", "battle", "roll"),
    "a briefing": partial(
        of_a_battle, rubezh.briefing, "table briefing", "table/briefing", "briefing"
    ),
    "a deployment's check, 120 teams": deployment,
    "a table game, started and deployed": new_table,
    "a table's view": partial(at_a_table, ""),
    "a drag's check": partial(at_a_table, "/check"),
    "a hint on the table": partial(at_a_table, "/hint"),
    "a campaign started, 30 armies": new_war,
    "a side's typed orders, read": partial(in_a_war, "orders"),
    "a turn, published": partial(in_a_war, "turn"),
    "a campaign's view": partial(in_a_war, "view"),
    "a side's report": partial(in_a_war, "report"),
    "a side's map as PNG": partial(in_a_war, "map"),
    "a hint on the map": partial(in_a_war, "hint"),
    "a report, verified": partial(in_a_war, "verify"),
    "a spreadsheet, 30 armies": spreadsheet,
    "a Tiled map, 600 hexes": tiled,
    "a sweep, 400 match-ups": sweep,
    "self-play, 4 table games": self_play,
    "a backup, 20 campaigns": backup,
}
