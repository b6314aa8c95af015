"""The `strong` bot's attacks, and its fire and scouting where it does not attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rubezh.battle.model import Bombard, Hex, Operations
from rubezh.bots.campaign_marches import Marches
from rubezh.bots.campaign_odds import Prospect, prospect
from rubezh.bots.campaign_positions import Positions
from rubezh.bots.campaign_situation import Situation
from rubezh.campaign.world import Force, altered

_LEAST_GAIN = 0.3
_REGRET = 0.8  # how much a march that is given up counts, as it is less sure than a battle
_LONG_BATTLE, _LONG_BATTLE_UNITS = 3, 60  # rounds; and the most units whose odds are quick
_DRIVEN_OFF = 0.75
_GUN = 1.5  # what a unit lost to counter-battery fire is worth
_MOST_GUNS_WEIGHED = 40


class Attack(NamedTuple):
    """The first of the `party` leads."""

    worth: float
    target: str
    party: list[Force]
    rounds: int = 1


def attacks(situation: Situation, positions: Positions, marches: Marches) -> Iterator[Attack]:
    """The best first. Their armies are no longer free to march."""
    first_look = [_best_on(target, situation, positions, marches) for target in situation.foes]
    for seen in sorted(filter(None, first_look), key=lambda attack: -attack.worth):
        attack = _best_on(seen.target, situation, positions, marches)
        if attack is None:
            continue
        target, armies = attack.target, [force.army for force in attack.party]
        foe = situation.foes[target]
        odds = situation.assault(armies, foe, target)
        is_quick = max(foe.size, sum(army.size for army in armies)) <= _LONG_BATTLE_UNITS
        if odds.advance < 0.95 and is_quick:
            longer = positions.gain(armies, target, _LONG_BATTLE) - positions.gain(armies, target)
            attack = attack._replace(rounds=_LONG_BATTLE) if longer > _LEAST_GAIN else attack
        for force in attack.party:
            marches.settle(force, force.hex, force.army)
        if odds.advance >= _DRIVEN_OFF:
            positions.doomed.add(target)
        yield attack


def _best_on(
    target: str, situation: Situation, positions: Positions, marches: Marches
) -> Attack | None:
    """Armies join, largest first, while each adds more than it gives up."""
    beside = situation.grid.neighbours[target]
    near = [force for force in marches.free.values() if force.hex in beside]
    best = None
    for count in range(1, len(near) + 1):
        # The one that advances should not be the one that guards an objective.
        party = sorted(near[:count], key=lambda force: situation.worth.get(force.hex, 0))
        armies, lead = [force.army for force in party], party[0].hex
        if situation.are_tokens(sum(army.size for army in armies), situation.foes[target].size):
            continue
        worth = positions.gain(armies, target) - _REGRET * sum(map(marches.regret, party))
        if any(foe != target for foe in situation.entered_by.get(lead, ())):
            advance = situation.assault(armies, situation.foes[target], target).advance
            worth -= advance * situation.worth.get(lead, 0) / 2 * (situation.turns_left > 1)
        if worth > (best.worth if best else _LEAST_GAIN):
            best = Attack(worth, target, party)
    return best


class Shelling(NamedTuple):
    worth: float
    target: str
    hits: float


def best_shelling(situation: Situation, force: Force, targets: list[str]) -> Shelling | None:
    """None if no target is worth the counter-battery fire."""
    if not force.army.artillery:
        return None
    options = (_shelling(situation, force, target) for target in targets)
    return max((each for each in options if each.worth > 0), default=None)


def _shelling(situation: Situation, force: Force, target: str) -> Shelling:
    """The enemy is as likely to bombard too as to keep its guns for the reply (P6)."""

    def duel(fires: bool, is_fired_on: bool) -> Prospect:
        armies = []
        sides = (force.army, force.hex, fires), (situation.foes[target], target, is_fired_on)
        for army, label, firing in sides:
            guns = min(army.artillery, _MOST_GUNS_WEIGHED)
            orders = Operations(bombard=Bombard(guns * firing))
            armies.append(
                altered(army, artillery=guns, cover=situation.cover(label), operations=orders)
            )
        return prospect(situation.atlas, armies[0], armies[1], Hex())

    alone, idle = duel(True, False), duel(False, False)
    both, replying = duel(True, True), duel(False, True)
    hits = alone.enemy_losses - idle.enemy_losses
    first = hits - _GUN * (alone.losses - idle.losses)
    second = both.exchange - replying.exchange
    return Shelling((first + second) / 2, target, hits)
