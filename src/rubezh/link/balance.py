"""C24: how many teams each company has, so that the table gives the odds that the dice would."""

from dataclasses import replace
from itertools import product
from math import log

import numpy as np

from rubezh.battle.fight import fight
from rubezh.battle.model import Battle, Units
from rubezh.battle.odds import ArmyOdds, Odds, exact_odds
from rubezh.core.distribution import tally
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import SIDES, Side
from rubezh.core.refusals import BadInputError
from rubezh.link.companies import air_dice, growing, points

LONGEST_ODDS, TRIALS = 200, 100
MOST_LEVELS = 4  # of terrain, and of fortification
_SIZE_MATTERS = 0.1  # beside the ratio, which matters 1


def odds_of(battle: Battle) -> Odds:
    """If the armies are too large for exact odds of several rounds, trial fights give the end."""
    try:
        return exact_odds(battle)
    except BadInputError:
        odds = exact_odds(replace(battle, rounds=1))
    trials = [fight(battle, KeyedDice(f"trial/{number}"), "") for number in range(TRIALS)]

    def as_fought(side: Side) -> ArmyOdds:
        ends = [trial.army(side) for trial in trials]
        losses = tally(np.array([end.losses.total() for end in ends]), np.ones(TRIALS), False)
        advance = sum(end.advances for end in ends) / TRIALS
        return odds.army(side)._replace(advance=advance, losses=losses)

    return replace(odds, battle=battle, red=as_fought("red"), blue=as_fought("blue"))


def attacker(battle: Battle) -> Side | None:
    """None in a meeting."""
    return (
        None
        if battle.red.attacks == battle.blue.attacks
        else "red"
        if battle.red.attacks
        else "blue"
    )


def chance_of(odds: Odds) -> float:
    """The attacker's, to advance. In a meeting it is red's, given that one of the two does."""
    if side := attacker(odds.battle):
        return odds.army(side).advance
    either = odds.red.advance + odds.blue.advance
    return odds.red.advance / either if either else 0.5


def ratio(battle: Battle, chance: float) -> float:
    """The attacker's points, or in a meeting red's, for each of the enemy's."""
    rules, ground = battle.rules.link.balance, battle.hex
    even = rules.meeting
    if attacker(battle):
        even = rules.assault + rules.per_terrain * min(ground.terrain, MOST_LEVELS)
        even += rules.per_fortification * min(ground.fortification, MOST_LEVELS)
    on = min(max(chance / max(1 - chance, 1e-9), 1 / LONGEST_ODDS), LONGEST_ODDS)
    return float(max(even, 1) / 100 * (1 + rules.per_doubling / 100) ** log(on, 2))


def balanced(battle: Battle, chance: float) -> dict[Side, Units]:
    """The two companies that come nearest to the ratio, and after that to the usual size."""
    rules = battle.rules
    due = log(ratio(battle, chance)) * (-1 if attacker(battle) == "blue" else 1)
    usual = log(rules.link.balance.points)

    def options(side: Side) -> list[tuple[float, Units]]:
        army = battle.army(side)
        dice = air_dice(army, rules)
        return [(log(points(army, teams, dice, rules.link)), teams) for teams in growing(army)]

    def miss(pair: tuple[tuple[float, Units], ...]) -> float:
        (red, _), (blue, _) = pair
        return abs(red - blue - due) + _SIZE_MATTERS * abs((red + blue) / 2 - usual)

    (_, red), (_, blue) = min(product(*map(options, SIDES)), key=miss)
    return {"red": red, "blue": blue}
