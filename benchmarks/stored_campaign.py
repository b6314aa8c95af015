"""A stored campaign from Python and through the server: 30 armies and 300, turn 2 and turn 200."""

import http.client
import random
from collections import defaultdict
from statistics import median

from campaign import SIDES, new_scenario
from serving import request_time, serving
from timing import seconds

import rubezh

WARS, TURNS = 3, 3
ENDLESS = {
    "name": "Marches",
    "turns": 1000,
    "map": {"rows": ["." * 20] * 15},
    "sides": [
        {
            "id": side,
            "max_armies": 15,
            "armies": [
                {"name": f"Army {n}", "hex": f"{n:02}{row}", "infantry": 9} for n in range(1, 16)
            ],
        }
        for side, row in zip(SIDES, ("01", "14"), strict=True)
    ],
}


def time_war(port: int, wars: rubezh.Campaigns, scenario: dict, took: dict) -> None:
    """Both sides are late, so the `greedy` bot gives their orders as they close."""
    links = wars.create({"scenario": scenario})["links"]
    umpire, red = links["umpire"], links["red"]
    wars.act(umpire, {"do": "schedule", "turn": 1, "late_bots": SIDES})
    connection = http.client.HTTPConnection("127.0.0.1", port)
    for turn in range(1, TURNS + 1):
        for job, do in (("the bots' orders, saved", "close"), ("a turn, published", "publish")):
            took[job].append(seconds(wars.act, umpire, {"do": do, "turn": turn}))
        took["a view"].append(seconds(wars.view, red))
        took["a side's report"].append(seconds(wars.report, red, format="markdown"))
        took["a side's picture"].append(seconds(wars.map, red))
        took["the page, first sight"].append(request_time(connection, "/panel/war", link=red))
    connection.close()


def opening_times(home: str) -> dict[int, float]:
    """Every army marches to and fro. Each opening starts with nothing in memory."""
    wars, links = rubezh.Campaigns(home), {}
    for last in (2, 200):
        links[last] = wars.create({"scenario": ENDLESS})["links"]["umpire"]
        for turn in range(1, last):
            text = "\n".join(
                f"{side}:\n"
                + "\n".join(f"Army {n}: move {n:02}{row + turn % 2:02}" for n in range(1, 16))
                for side, row in zip(SIDES, (1, 14), strict=True)
            )
            wars.act(links[last], {"do": "orders", "turn": turn, "text": text})
            wars.act(links[last], {"do": "publish", "turn": turn})
    took = defaultdict(list)
    for _ in range(30):
        for turn, link in links.items():
            took[turn].append(seconds(rubezh.Campaigns(home).view, link))
    return {turn: median(times) for turn, times in took.items()}


def main() -> None:
    chance, small, large = random.Random(), defaultdict(list), defaultdict(list)
    with serving() as server:
        port, home = server.port, server.home
        for _ in range(WARS):
            for scale, took in ((1, small), (10, large)):
                time_war(port, rubezh.Campaigns(home), new_scenario(chance, scale), took)
        opening = opening_times(home)
    for job, times in small.items():
        took = median(times)
        print(f"{job}: {took * 1e3:.1f} ms for 30 armies; {median(large[job]) / took:.1f}× for 300")
    print(f"opening turn 2: {opening[2] * 1e3:.1f} ms; turn 200: {opening[200] / opening[2]:.2f}×")


if __name__ == "__main__":
    main()
