"""A table game through the server and from Python, on 120 teams and on 1,200."""

import http.client
import json
import random
import time
from statistics import median

from serving import request_time, serving
from timing import seconds

import rubezh
from rubezh.table.deployment import out_of_command
from rubezh.table.footprints import Footprints
from rubezh.table.play.positions import position_of

SIZES = (120, 1200)


def box(left: float, bottom: float, right: float, top: float) -> list:
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def options(chance: random.Random, teams: int) -> dict:
    """Platoons of six, 16″ from the enemy, on a table that widens with the companies."""
    lanes = teams // 60
    width, depth = 36 * lanes, 48
    kinds = ("woods", "building", "rough", "impassable")
    corners = [
        (chance.uniform(0, width - 6), depth / 2 + chance.uniform(-7, 3)) for _ in range(5 * lanes)
    ]
    terrain = [
        {"kind": chance.choice(kinds), "outline": box(x, y, x + 6, y + 4)} for x, y in corners
    ]
    count = min(20, 2 * lanes)
    mission = {
        "name": "Benchmark",
        "table": [width, depth],
        "deployed": True,
        "terrain": terrain,
        "objectives": [{"at": [width * (n + 0.5) / count, depth / 2 + 9]} for n in range(count)],
        "red": {"zone": box(0, 0, width, depth / 2 - 8)},
        "blue": {"zone": box(0, depth / 2 + 8, width, depth)},
    }
    types = ("rifles", "rifles", "medium_tank", "light_gun", "machine_gun")
    platoons = [{"teams": [{"type": types[n % 5], "count": 6}]} for n in range(teams // 12)]
    entrant = {"company": {"name": "Company", "platoons": platoons}}
    return {"mission": mission, "red": entrant, "blue": entrant}


def drag(chance: random.Random, view: dict, whole: bool) -> dict:
    """To anywhere within 9″, so that many are illegal."""
    offer = chance.choice([each for each in view["offers"] if each["do"] == "move"])
    names = offer["teams"] if whole else [chance.choice(offer["teams"])]
    x, y = chance.uniform(-5, 5), chance.uniform(-2, 8)
    spots = [
        {
            "id": name,
            "at": [team["at"][0] + x * (name in names), team["at"][1] + y * (name in names)],
            "facing": team["facing"],
        }
        for name in offer["teams"]
        for team in [view["teams"][name]]
    ]
    return {"revision": view["revision"], "do": "move", "subject": offer["subject"], "spots": spots}


def measure(port: int, games: rubezh.Games, chance: random.Random, teams: int) -> dict[str, float]:
    began = time.perf_counter()
    link = games.create(options(chance, teams))["links"]["red"]
    took = {"start, with both sides deployed": time.perf_counter() - began}
    connection = http.client.HTTPConnection("127.0.0.1", port)
    view = games.view(link)
    assert len(view["teams"]) == teams

    # In runs of one kind, as an empty request is slower just after a longer one.
    empty, drags = [], {"drag of a platoon": [], "drag of one team": []}
    for _ in range(10):
        empty += [request_time(connection, "/api/health") for _ in range(200)]
        for name, times in drags.items():
            bodies = [drag(chance, view, "platoon" in name) for _ in range(100)]
            texts = [json.dumps(body | {"look_from": body["spots"][0]["id"]}) for body in bodies]
            times += [request_time(connection, "/api/game/check", text, link) for text in texts]
    took |= {name: median(times) for name, times in drags.items()}
    took["empty request"] = median(empty)

    moves, pages = [], []
    while len(moves) < 6:
        body = drag(chance, view := games.view(link), True)
        if games.check(link, body)["legal"]:
            moves.append(request_time(connection, "/api/game/act", json.dumps(body), link))
            pages.append(request_time(connection, "/panel/game", link=link))
    took |= {"a move, saved": median(moves), "the page after it": median(pages)}

    board = games.seats.view(link)[1].board
    pieces = position_of(board, board.platoons.values()).pieces
    standing = list(board.teams.values())
    jobs = {
        "sight of every team": lambda: [
            board.new_survey().contacts(side) for side in ("red", "blue")
        ],
        "command of every team": lambda: list(
            out_of_command(pieces, Footprints(standing, board.rules))
        ),
    }
    return took | {name: median(seconds(job) for _ in range(15)) for name, job in jobs.items()}


def main() -> None:
    chance = random.Random()
    with serving() as server:
        port, home = server.port, server.home
        small, large = (measure(port, rubezh.Games(home), chance, teams) for teams in SIZES)
    for name, took in small.items():
        print(
            f"{name}: {took * 1e3:.2f} ms for 120 teams, {took / small['empty request']:.1f}× an"
            f" empty request; {large[name] / took:.1f}× that for 1,200"
        )


if __name__ == "__main__":
    main()
