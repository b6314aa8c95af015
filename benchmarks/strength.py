"""How strong the bots are, and how fair the scenarios and missions: a Markdown table.

    python benchmarks/strength.py
    python benchmarks/strength.py river-front generated --games 200 --seed another
    python benchmarks/strength.py --turn-times

Seats are swapped every game, and each generated map is played once from each seat.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from operator import call

from campaign import new_scenario

import rubezh
from rubezh.app.selfplay import Fixture, fixture_for, play_game
from rubezh.bots.players import bot
from rubezh.bots.series import Series, wilson_interval
from rubezh.campaign.game import CAMPAIGN
from rubezh.campaign.generator import generate
from rubezh.campaign.scenario import Place, Scenario
from rubezh.core.keyed import KeyedDice
from rubezh.core.text import Text
from rubezh.lab.crews import cores

GENERATED = "generated"
MAP_SIZES = (12, 12), (20, 15), (16, 12), (9, 9), (24, 18)
PAIRINGS = ("greedy", "random"), ("strong", "greedy"), ("strong",)


def fixtures(name: str, games: int, seed: str) -> list[Fixture]:
    if name != GENERATED:
        return [fixture_for(name)] * games
    sizes = (MAP_SIZES[n % len(MAP_SIZES)] for n in range((games + 1) // 2))
    maps = [fixture_for(generate(f"{seed}/{n}", *size, 2)) for n, size in enumerate(sizes)]
    return [maps[game // 2] for game in range(games)]


def played(games: list[Fixture], bots: tuple[str, ...], seed: str, processes: int) -> dict:
    series = Series(bots, games[0].sides, seed, [])
    jobs = (partial(play_game, each, series.seating(n), seed, n) for n, each in enumerate(games))
    with ProcessPoolExecutor(processes) as pool:
        series.winners.extend(pool.map(call, jobs))
    return series.to_dict()


def share(count: int, games: int) -> str:
    low, high = wilson_interval(count, games)
    return f"{count / games:.0%} ({low * 100:.0f}–{high * 100:.0f})"


def row(name: str, games: int, seed: str, processes: int) -> str:
    lineup = fixtures(name, games, seed)
    greedy, strong, even = (played(lineup, bots, seed, processes) for bots in PAIRINGS)
    decided = max(1, games - even["draws"])
    cells = (
        name,
        share(greedy["wins"]["greedy"], games),
        share(strong["wins"]["strong"], games),
        ", ".join(f"{side} {won / decided:.0%}" for side, won in even["seats"].items()),
        share(even["draws"], games),
    )
    return f"| {' | '.join(cells)} |"


def turn_times(fixture: Fixture, seed: str, turns: int) -> list[float]:
    """Seconds of CPU for each decision of `strong`, on every side."""
    dice, took, played_by = KeyedDice(seed), [], Counter()
    state = fixture.start(dice).state
    while (waiting := CAMPAIGN.waiting_for(state)) and played_by[waiting[0]] < turns:
        side, view = waiting[0], CAMPAIGN.view(state, waiting[0])
        played_by[side] += 1
        began = time.process_time()
        action = bot("strong", f"{seed}/{len(took)}", "campaign").act(view)
        took.append(time.process_time() - began)
        state = CAMPAIGN.step(state, side, action, dice).state
    return took


def great_war(seed: str) -> Scenario:
    """A generated map, with two lines of armies and 60 more objectives across its middle."""
    chance, scenario = random.Random(seed), generate(seed, 100, 100, 2)
    chart = scenario.map

    def land(first: int, last: int) -> list[str]:
        cells, named = chart.grid.cells, {place.hex for place in chart.places}
        plain = (label for label, kind in chart.terrain.items() if kind == "plain")
        return [label for label in plain if first <= cells[label][1] <= last and label not in named]

    sides = []
    for side, rows in zip(scenario.sides, ((43, 48), (51, 56)), strict=True):
        hexes = chance.sample(land(*rows), 100)
        armies = (replace(side.armies[1], name=Text(label), hex=label) for label in hexes)
        sides.append(replace(side, armies=tuple(armies), max_armies=120, needs=None))
    places = tuple(Place(label, points=1) for label in chance.sample(land(30, 70), 60))
    return replace(scenario, map=replace(chart, places=chart.places + places), sides=tuple(sides))


def print_turn_times(seed: str) -> None:
    wars = {name: fixture_for(name) for name in rubezh.scenarios()["campaigns"]}
    wars["100 × 100, 100 armies a side"] = fixture_for(great_war(seed))
    crowded = rubezh.load_scenario(new_scenario(random.Random(seed), 10))
    wars["200 × 15, 150 armies a side"] = fixture_for(crowded)
    print("| war | decisions | mean, ms | worst, ms |\n| --- | --- | --- | --- |")
    for name, fixture in wars.items():
        took = turn_times(fixture, seed, 14)
        mean, worst = 1000 * statistics.mean(took), 1000 * max(took)
        print(f"| {name} | {len(took)} | {mean:.0f} | {worst:.0f} |", flush=True)


def main() -> None:
    listed = rubezh.scenarios()
    everything = [*listed["campaigns"], GENERATED, *listed["missions"]]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=everything, help=", ".join(everything))
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", default="strength")
    parser.add_argument("--processes", type=int, default=cores())
    parser.add_argument("--turn-times", action="store_true", help="time `strong` on the map")
    options = parser.parse_args()
    if options.turn_times:
        print_turn_times(options.seed)
        return
    print("| | greedy beats random | strong beats greedy | strong's seats | strong's draws |")
    print("| --- | --- | --- | --- | --- |")
    for name in options.names:
        print(row(name, options.games, options.seed, options.processes), flush=True)


if __name__ == "__main__":
    main()
