"""200 seats in 50 wars, beside a study and a bot: `python load.py [--seconds 300] [--pause 10]`.

Each seat keeps a WebSocket open. After a random pause it fetches its view and sends all its orders,
and one action in about eight resolves a turn. The idle server takes the same actions one at a time.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from threading import Barrier, Lock

from seats import half_applied, kept, orders_for, table_action, taken
from serving import RefusedError, Server, serving
from websockets.asyncio.client import connect

import rubezh
from rubezh.app.reference import example_data

WARS, SCENARIO = 50, "four-crowns"


class Seat:
    def __init__(self, server: Server, link: str, tally: Counter, lock: Lock) -> None:
        self.server, self.link, self.tally, self.lock = server, link, tally, lock
        self.chance, self.acknowledged = random.Random(link), {}

    def act(self, ready: Barrier | None = None) -> list[float]:
        """How long it took, unless it was refused."""
        view = self.server.ask("/api/campaign", self.link)
        wish = {"do": "orders", "turn": view["turn"], "orders": orders_for(view, self.chance)}
        if ready:
            ready.wait()
        began, took = time.perf_counter(), []
        try:
            answer = self.server.ask("/api/campaign/act", self.link, wish)
            took, outcome = [time.perf_counter() - began], "actions"
            if answer["taken"]:
                self.acknowledged[view["turn"]] = taken(answer)
        except RefusedError as error:  # another seat may have ended the turn meanwhile
            outcome = "stale" if error.args[0] == 409 else "errors"
        with self.lock:
            self.tally[outcome] += 1
        return took

    def play(self, until: float, pause: float) -> list[float]:
        times = []
        while time.sleep(self.chance.uniform(0, 2 * pause)) or time.monotonic() < until:
            times += self.act()
        return times


def listen(server: Server, seats: list[Seat], until: float) -> int:
    async def follow(link: str) -> int:
        heard = 0
        async with connect(f"ws://127.0.0.1:{server.port}/api/game/live", proxy=None) as socket:
            await socket.send(link)
            try:
                while await asyncio.wait_for(socket.recv(), until - time.monotonic()):
                    heard += 1
            except TimeoutError:
                pass
        return heard

    async def follow_all() -> int:
        return sum(await asyncio.gather(*(follow(seat.link) for seat in seats)))

    return asyncio.run(follow_all())


def studies(server: Server, until: float) -> int:
    done = 0
    while time.monotonic() < until:
        done += bool(
            server.ask(
                "/api/lab/best", "", {"budget": 100 + done % 100, "against": {"infantry": 9}}
            )
        )
    return done


def games_against_a_bot(server: Server, until: float) -> int:
    """The person does the least that it can, so that the bot is nearly always thinking."""
    done, options = 0, {"mission": "crossroads", "blue": {"player": "strong"}}
    while time.monotonic() < until:
        link = server.ask("/api/games", server.key, options)["links"]["red"]
        while not (view := server.ask("/api/game", link))["result"] and time.monotonic() < until:
            if view["offers"]:
                server.ask("/api/game/act", link, table_action(view))
            else:
                time.sleep(0.5)
        done += 1
    return done


def percentile(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--pause", type=float, default=10, help="a seat's mean pause, in seconds")
    given, tally, lock = parser.parse_args(), Counter(), Lock()
    scenario = example_data(SCENARIO) | {"turns": 1000}
    for side in scenario["sides"]:
        side.pop("needs", None)
    with serving() as server, ThreadPoolExecutor(4 * WARS + 3) as threads:
        options = {"scenario": scenario, "umpired": False}
        wars = [server.ask("/api/campaigns", server.key, options)["links"] for _ in range(WARS)]
        links = (link for war in wars for side, link in war.items() if side != "umpire")
        seats = [Seat(server, link, tally, lock) for link in links]
        idle = [took for seat in random.choices(seats, k=1500) for took in seat.act()]

        until = time.monotonic() + given.seconds
        beside = [threads.submit(job, server, until) for job in (studies, games_against_a_bot)]
        beside.append(threads.submit(listen, server, seats, until))
        played = threads.map(lambda seat: seat.play(until, given.pause), seats)
        busy = [took for times in played for took in times]
        counts = [each.result() for each in beside]
        ready = Barrier(len(seats))
        rush = [
            took for times in threads.map(lambda seat: seat.act(ready), seats) for took in times
        ]

        store = rubezh.Campaigns(server.home, bots=False)
        sent = ((seat.link, *each) for seat in seats for each in seat.acknowledged.items())
        lost = sum(kept(store, link, turn) != orders for link, turn, orders in sent)
        faults = len(half_applied(store))
    for name, times in (("idle", idle), ("under load", busy), ("all in one instant", rush)):
        figures = (
            f"median {median(times) * 1e3:.0f} ms, 95th percentile {percentile(times) * 1e3:.0f} ms"
        )
        print(
            f"{name}: {len(times)} actions, {figures}, {percentile(times) / percentile(idle):.1f}×"
        )
    print("studies: {}; games against the bot: {}; messages to pages: {}".format(*counts))
    print(
        f"errors: {tally['errors']}; stale: {tally['stale']}; lost: {lost}; half applied: {faults}"
    )
    return int(bool(tally["errors"] or lost or faults))


if __name__ == "__main__":
    sys.exit(main())
