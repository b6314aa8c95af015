"""Fits the ruleset's `link` points to games between `greedy` bots: `python fit_link.py`.

It plays each of many random match-ups once, and finds by logistic regression the points under
which C24's ratio best foretells the winner. It needs SciPy.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from agreement import match_up, played
from scipy.optimize import minimize

from rubezh.core.names import ARMS, ENEMY
from rubezh.core.ruleset import STANDARD
from rubezh.link.balance import attacker
from rubezh.link.companies import air_dice
from rubezh.link.conversion import convert
from rubezh.link.losses import game_result

KINDS = (*ARMS, "aircraft")


def one_game(seed):
    """The attacker, or in a meeting red, comes first."""
    chance = random.Random(seed)
    battle = match_up(chance, chance.uniform(0.1, 0.9))
    made, first = convert(battle), attacker(battle) or "red"
    end, sides = played(made, seed), (first, ENEMY[first])
    result = game_result(made.ledgers, end.board, end.result)
    air = [air_dice(battle.army(s), STANDARD) / STANDARD.link.teams.aircraft.rate for s in sides]
    return {
        "teams": [[made.ledgers[side].teams.get(arm, 0) for arm in ARMS] for side in sides],
        "air": air,
        "command": [battle.army(side).command for side in sides],
        "ground": [battle.hex.terrain, battle.hex.fortification],
        "meeting": attacker(battle) is None,
        "won": 0.5 if result.holder is None else result.holder == first,
        "lost": [sum(result.lost(side).values()) / battle.army(side).size for side in sides],
        "due": [made.odds.army(side).losses.mean / battle.army(side).size for side in sides],
    }


def numbers(free):
    """A team of infantry is 10 points, and command 0 is 100%."""
    attack, defence, worth, even, ground, (slope,) = np.split(free, [6, 12, 15, 17, 19])
    attack, defence, worth = (np.exp([0, *logs]) for logs in (attack, defence, worth))
    return 10 * attack, 10 * defence, 100 * worth, 100 * np.exp(even), 100 * ground, slope


def fit(games):
    data = {key: np.array([game[key] for game in games]) for key in games[0]}
    teams, meeting = np.dstack([data["teams"], data["air"]]), data["meeting"]

    def misfit(free):
        attack, defence, worth, (assault, level), per_level, slope = numbers(free)
        first = teams[:, 0] @ attack * worth[data["command"][:, 0]]
        second = np.where(meeting, teams[:, 1] @ attack, teams[:, 1] @ defence)
        even = np.where(meeting, level, np.maximum(assault + data["ground"] @ per_level, 1))
        logit = slope * np.log(100 * first / (second * worth[data["command"][:, 1]] * even))
        return np.sum(np.logaddexp(0, logit) - data["won"] * logit) + np.sum(free[:15] ** 2) / 2

    attack, defence, worth, even, per_level, slope = numbers(minimize(misfit, [0] * 19 + [5]).x)
    for kind, *points in zip(KINDS, attack, defence, strict=True):
        print("{}: attack {:.0f}, defence {:.0f}".format(kind, *points))
    print("worth:", ", ".join(f"{each:.0f}" for each in worth))
    print("assault {:.0f}, meeting {:.0f}".format(*even))
    print("per_terrain {:.0f}, per_fortification {:.0f}".format(*per_level))
    print(f"per_doubling {100 * (2 ** (1 / slope) - 1):.0f}")
    print(f"stake {STANDARD.link.stake * data['due'].mean() / data['lost'].mean():.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="fit")
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--processes", type=int)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.processes) as pool:
        seeds = (f"{given.seed}/{number}" for number in range(given.games))
        fit(list(pool.map(one_game, seeds, chunksize=20)))
