"""Kills the server in mid-play, again and again: `python kills.py [--kills 200]`.

Wars, their table battles and table games are played as fast as the server answers. After each kill,
every acknowledged action must be in the store, and no game half written.
"""

import argparse
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from seats import half_applied, kept, orders_for, table_action, taken
from serving import Server

import rubezh


class Player:
    """Plays all sides of one war after another, and fights every other battle on the table."""

    def __init__(self, seed: int, at_war: bool) -> None:
        self.chance, self.at_war, self.links = random.Random(seed), at_war, {}
        self.orders, self.revisions, self.count = [], {}, 0

    def play(self, server: Server) -> None:
        with suppress(OSError, HTTPException):
            while True:
                self.in_a_war(server) if self.at_war else self.at_a_table(server)

    def at_a_table(self, server: Server) -> None:
        if not self.links or self.table_move(server, self.links["both"]):
            options = {"mission": "lesson", "shared": True}
            self.links = server.ask("/api/games", server.key, options)["links"]

    def table_move(self, server: Server, link: str) -> bool:
        """Whether the game is over."""
        view = server.ask("/api/game", link)
        if not view["result"]:
            gives_up = {"do": "concede"} if view["turn"] > 1 and self.chance.random() < 0.2 else {}
            view = server.ask("/api/game/act", link, table_action(view) | gives_up)
            self.acknowledged(link, view)
        return bool(view["result"])

    def acknowledged(self, link: str, view: dict) -> None:
        self.revisions[link] = view["revision"]
        self.count += 1

    def in_a_war(self, server: Server) -> None:
        war = self.links and server.ask("/api/campaign", self.links["umpire"])
        if not war or war["result"]:
            options = {"scenario": "first-war", "umpired": False, "tables": True}
            self.links = server.ask("/api/campaigns", server.key, options)["links"]
        elif waiting := [each for each in war["battles"] if each["way"] in ("open", "table")]:
            battle, link = waiting[0], self.links["umpire"]
            if battle["game"]:
                self.table_move(server, battle["game"]["links"]["both"])
                return
            do = "screen" if battle["way"] == "table" else self.chance.choice(("dice", "table"))
            wish = {"do": do, "turn": war["turn"], "battle": battle["name"]}
            self.acknowledged(link, server.ask("/api/campaign/battle", link, wish))
        else:
            link = self.links[war["late"][0]]
            orders = orders_for(server.ask("/api/campaign", link), self.chance)
            wish = {"do": "orders", "turn": war["turn"], "orders": orders}
            answer = server.ask("/api/campaign/act", link, wish)
            if answer["taken"]:
                self.orders.append((link, war["turn"], taken(answer)))
                self.acknowledged(link, answer["view"])

    def lost(self, wars: rubezh.Campaigns) -> int:
        lost = sum(wars.seats.seat(link).revision < seen for link, seen in self.revisions.items())
        lost += sum(kept(wars, link, turn) != orders for link, turn, orders in self.orders)
        self.orders, self.revisions = [], {}
        return lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, chance = parser.parse_args().kills, random.Random(0)
    players, lost, faults = [Player(n, at_war=n > 0) for n in range(4)], 0, []
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(len(players)) as threads:
        for number in range(1, kills + 1):
            server, before = Server(home), sum(player.count for player in players)
            playing = [threads.submit(player.play, server) for player in players]
            while sum(player.count for player in players) == before and not playing[0].done():
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.4))
            server.stop(gently=False)
            for each in playing:
                each.result()
            wars = rubezh.Campaigns(home, bots=False)
            lost += sum(player.lost(wars) for player in players)
            if number % 20 == 0 or number == kills:  # nothing mends a game, so none is missed
                faults += half_applied(wars)
            games = len(wars.all()), len(rubezh.Games(home).all())
            wars.store.connection.close()
    print(f"kills: {kills}; actions acknowledged: {sum(player.count for player in players)}")
    print("wars: {}; table games: {}".format(*games))
    print(f"lost: {lost}; half applied: {len(faults)}", *faults)
    return int(bool(lost or faults))


if __name__ == "__main__":
    sys.exit(main())
