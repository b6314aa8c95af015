"""Whether the table agrees with the dice: `python agreement.py [--seed TEXT] [--games 100]`.

Random match-ups, with exact odds spread evenly from 10% to 90%, are played out by `greedy` bots.
"""

import argparse
import random
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

import rubezh
from rubezh.battle.table_fight import advancing
from rubezh.bots.players import bot
from rubezh.bots.selfplay import play
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import AIRCRAFT, ARMS, SIDES
from rubezh.link.balance import attacker, odds_of
from rubezh.link.conversion import convert
from rubezh.link.losses import game_result
from rubezh.table.play.game import TABLE, start

_MIX = (3, 1.2, 0.9, 0.5, 0.5, 0.5)
_STANCES = [("attack", "defend")] * 2 + [("defend", "attack"), ("attack", "attack")]


def army(chance, units, stance):
    """Most are mixed, but some have little besides one arm."""
    drawn = chance.choices(ARMS, [chance.gammavariate(share, 1) for share in _MIX], k=units)
    flies = chance.random() < 0.5
    aircraft = {kind: flies * chance.randint(0, 1 + units // 12) for kind in AIRCRAFT}
    arms = {arm: drawn.count(arm) for arm in ARMS}
    return {"stance": stance, "command": chance.choice((0, 0, 1, 1, 2, 3)), **arms, **aircraft}


def match_up(chance, odds):
    """A battle in which the attacker, or red, advances with about these odds."""
    size, stances = round(6 * 15 ** chance.random()), chance.choice(_STANCES)
    while True:
        ground = {key: chance.randint(0, 3) for key in ("terrain", "fortification")}
        armies = {
            side: army(chance, round(size * chance.uniform(0.7, 1.4)), stance)
            for side, stance in zip(SIDES, stances, strict=True)
        }
        settings = {
            "rounds": chance.choice((1, 1, 1, 2)),
            "luck": chance.choice(("fixed", "scaled")),
        }
        battle = rubezh.load_battle(
            armies | settings | {"hex": ground | {"size": chance.randint(1, 5)}}
        )
        if abs(odds_of(battle).army(attacker(battle) or "red").advance - odds) < 0.02:
            return battle


def played(made, seed, players=("greedy", "greedy")):
    dice = KeyedDice(seed)
    bots = {side: bot(name, f"{seed}/{side}") for side, name in zip(SIDES, players, strict=True)}
    (last,) = deque(play(TABLE, start(made.setup(), made.rosters, dice), bots, dice), maxlen=1)
    return last.state


def compared(battle, games, seed):
    """The rate of advance and each side's share of units lost: by the dice, and on the table."""
    made, side = convert(battle), attacker(battle) or "red"
    ends = (played(made, f"{seed}/{number}") for number in range(games))
    results = [game_result(made.ledgers, end.board, end.result) for end in ends]
    pairs = [(made.odds.army(side).advance, mean(advancing(battle, r) == side for r in results))]
    for each in SIDES:
        lost, size = mean(sum(r.lost(each).values()) for r in results), battle.army(each).size
        pairs.append((made.odds.army(each).losses.mean / size, lost / size))
    return pairs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="agreement")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--match-ups", type=int, default=20)
    parser.add_argument("--processes", type=int)
    given = parser.parse_args()
    chance, count = random.Random(given.seed), given.match_ups
    battles = [match_up(chance, 0.1 + 0.8 * n / (count - 1)) for n in range(count)]
    print("| battle | advance: dice, table | red's losses | blue's losses |\n" + "| --- " * 4 + "|")
    rows = []
    with ProcessPoolExecutor(given.processes) as pool:
        seeds = [f"{given.seed}/{n}" for n in range(count)]
        for battle, row in zip(
            battles, pool.map(compared, battles, [given.games] * count, seeds), strict=True
        ):
            kind = "assault" if attacker(battle) else "meeting"
            cells = " | ".join(f"{dice:.0%}, {table:.0%}" for dice, table in row)
            print(f"| {kind}, {battle.red.size} v {battle.blue.size} | {cells} |", flush=True)
            rows.append(row)
    for title, gap in (("mean gap", abs), ("mean of table less dice", float)):
        gaps = (
            mean(gap(table - dice) for dice, table in column) for column in zip(*rows, strict=True)
        )
        print(f"| {title}, points | {' | '.join(f'{100 * each:.1f}' for each in gaps)} |")


if __name__ == "__main__":
    main()
