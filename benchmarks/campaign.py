"""A campaign turn of 30 armies beside a movement phase of `diplomacy`, and one of 300 armies."""

import os
import random
import time
from collections import defaultdict
from dataclasses import replace
from statistics import mean, median

from rubezh.battle.model import Bombard, Operations
from rubezh.campaign.commitment import dice_of, whole_chain
from rubezh.campaign.game import start
from rubezh.campaign.orders import Order, routes
from rubezh.campaign.records import Sheet, record_turn
from rubezh.campaign.scenario import Counts
from rubezh.campaign.state import Schedule, State
from rubezh.campaign.turn import resolve
from rubezh.campaign.view import view_of
from rubezh.campaign.world import Setup, World
from rubezh.core.keyed import KeyedDice
from rubezh.core.ruleset import STANDARD
from rubezh.files.scenarios import scenario_from

try:
    import diplomacy
except ImportError:
    diplomacy = None

BATCHES, TURNS = 12, 15
SIDES = ("red", "blue")
ARMS = {"armour": 4, "artillery": 3, "air_defence": 1, "special_forces": 2, "engineers": 1}


def new_scenario(chance: random.Random, scale: int) -> dict:
    """For each `scale`, 20 by 15 hexes and 30 armies, of which five pairs stand face to face."""
    armies: dict[str, list] = {side: [] for side in SIDES}
    digits = len(str(20 * scale))
    for block in range(scale):
        columns = range(20 * block + 1, 20 * block + 21)
        front = chance.sample(columns[::2], 5)
        for side, line, rear in (("red", 7, range(1, 6)), ("blue", 8, range(10, 16))):
            behind = chance.sample([(column, row) for column in columns for row in rear], 10)
            for column, row in [(column, line) for column in front] + behind:
                label = f"{column:0{digits}}{row:0{digits}}"
                arms = {arm: chance.randint(0, most) for arm, most in ARMS.items()}
                more = {"infantry": chance.randint(5, 12), "bombers": chance.randint(0, 1)}
                armies[side].append({"name": f"Army {label}", "hex": label, **arms, **more})
    rows = ["".join(chance.choices("......fht", k=20 * scale)) for _ in range(15)]
    sides = [{"id": side, "max_armies": 1000, "armies": own} for side, own in armies.items()]
    return {"name": "Benchmark", "turns": 1000, "map": {"rows": rows}, "sides": sides}


def new_war(chance: random.Random, scale: int) -> State:
    setup = Setup(STANDARD, scenario_from(new_scenario(chance, scale)))
    return start(setup, Schedule(), KeyedDice(str(chance.random()))).state


def new_orders(chance: random.Random, setup: Setup, world: World) -> dict[str, tuple[Order, ...]]:
    """Those at the front attack or bombard, and most of the rest move. A few of those split."""
    held, orders = {force.hex: force.side for force in world.forces.values()}, defaultdict(list)
    for force in world.forces.values():
        near = setup.atlas.grid.neighbours[force.hex]
        enemies = [label for label in near if held.get(label, force.side) != force.side]
        order = Order(force.id)
        if enemies and chance.random() < 0.6:
            order = Order(force.id, "attack", enemies[0], rounds=chance.randint(1, 2))
        elif enemies and force.army.artillery:
            guns = Operations(bombard=Bombard(force.army.artillery))
            order = Order(force.id, "defend", enemies[0], operations=guns)
        elif not enemies and chance.random() < 0.8:
            to = chance.choice(list(routes(setup.atlas, force.hex))[1:])
            order = Order(force.id, "move", to)
            order = replace(order, leave=Counts(infantry=3)) if chance.random() < 0.05 else order
        orders[force.side].append(order)
    return {side: tuple(own) for side, own in orders.items()}


def seconds(job, *arguments) -> tuple[float, object]:
    """Of the processor, as on a busy machine a longer job is interrupted more often."""
    began = time.process_time()
    result = job(*arguments)
    return time.process_time() - began, result


def time_turns(chance: random.Random, scale: int, turns: int, took: dict) -> None:
    """No turn is timed twice. The routes from a hex are known, as in any war under way."""
    state = new_war(chance, scale)
    setup, world = state.setup, state.sheet.start
    for _ in range(turns):
        links = whole_chain(KeyedDice(str(chance.random())), 1)
        orders = new_orders(chance, setup, world)
        spent, turn = seconds(
            resolve, setup, world, orders, lambda n, s=links[1]: dice_of(s, {}, n)
        )
        took["resolve"].append(spent)
        fighting = {h for each in turn.battles for party in each.parties for h in party.hexes}
        took["fighting"].append(len(fighting) / len(world.forces))
        sheet = Sheet(world, new_orders(chance, setup, world))
        took["record_turn"].append(seconds(record_turn, setup, sheet, links, {})[0])
        after = replace(state, sheet=Sheet(turn.world))
        took["view_of"].append(seconds(view_of, after, "red")[0])


def legal_orders(chance: random.Random, game) -> dict[str, list[str]]:
    legal = game.get_all_possible_orders()
    return {
        power: [chance.choice(sorted(legal[place])) for place in places if legal[place]]
        for power, places in game.get_orderable_locations().items()
    }


def play_phase(game, orders: dict[str, list[str]]) -> None:
    for power, own in orders.items():
        game.set_orders(power, own)
    game.process()


def time_diplomacy(chance: random.Random, phases: int, took: dict) -> None:
    """Random play from the opening. Only movement phases of 28 to 32 units are counted."""
    game = diplomacy.Game()
    while phases:
        units = sum(len(power.units) for power in game.powers.values())
        counts = game.phase_type == "M" and 28 <= units <= 32
        spent, _ = seconds(play_phase, game, legal_orders(chance, game))
        if counts:
            took["diplomacy"].append(spent)
            phases -= 1
        if game.is_game_done or units > 32:
            game = diplomacy.Game()


def main() -> None:
    chance, small, large = random.Random(), defaultdict(list), defaultdict(list)
    for _ in range(BATCHES):  # in turns, so that a busy machine slows each alike
        time_turns(chance, 1, TURNS, small)
        time_turns(chance, 10, TURNS, large)
        if diplomacy:
            time_diplomacy(chance, TURNS, small)
    print(f"{mean(small['fighting']):.0%} of the armies fight in a turn")
    for name in ("resolve", "record_turn", "view_of"):
        took = median(small[name])
        print(
            f"{name}: {took * 1e3:.3f} ms for 30 armies; {median(large[name]) / took:.1f}× for 300"
        )
    if diplomacy:
        theirs = median(small["diplomacy"])
        ratio = median(small["resolve"]) / theirs
        print(f"diplomacy: {theirs * 1e3:.3f} ms for 30 units; resolve takes {ratio:.2f}× that")
    else:
        print("To compare, run `pip install --target DIR diplomacy` and put DIR on PYTHONPATH.")
    if hasattr(os, "getloadavg"):
        print(f"load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
