"""The chances of one round of an active battle."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rubezh.battle import active
from rubezh.battle.active import Front, Sortie
from rubezh.battle.model import Battle
from rubezh.core.dice import Chain, odds_of, odds_of_sum
from rubezh.core.distribution import ZERO, Amount, Chances, Distribution, share, tally, total
from rubezh.core.refusals import refusal

# Four times what the largest battle needs under the standard rules. It bounds the memory.
MAX_CELLS = 4_000_000


class Ending(NamedTuple):
    """How the battle ends for one army."""

    losses: Distribution
    advance: float


class Clash(NamedTuple):
    """A round's dice in two independent parts, as armour moves both the margin and the damage.

    Only one army can lead in armour, so `armour` is red's successes, or minus blue's.
    """

    rest: Distribution
    armour: Distribution

    def margin(self, battle: Battle) -> Distribution:
        return self.rest + self.armour.times(battle.rules.battle.armour.effect)


def sorties(battle: Battle, red: Front, blue: Front) -> tuple[Sortie, Sortie]:
    rules = battle.rules.battle
    return (
        active.sortie(battle.red, blue.values["air_defence"], rules),
        active.sortie(battle.blue, red.values["air_defence"], rules),
    )


def downed(sortie: Sortie) -> Distribution:
    return odds_of(sortie.flak) if sortie.flak.dice else ZERO


def air_support(sortie: Sortie, sign: int = 1) -> Distribution:
    loss = _support_lost(sortie.flak, sortie.support_lost, -sign)
    return Distribution(sign * sortie.support + loss.least, loss.chances, loss.complete)


@lru_cache(maxsize=512)
def _support_lost(flak: Chain, support_lost: tuple[int, ...], sign: int) -> Distribution:
    lost = odds_of(flak)
    amounts = support_lost[lost.least : lost.least + len(lost.chances)]
    least = min(sign * amounts[0], sign * amounts[-1])
    chances = np.bincount([sign * amount - least for amount in amounts], lost.chances)
    return Distribution(least, chances.astype(float, copy=False), lost.complete)


def clash(red: Front, blue: Front, air: tuple[Sortie, Sortie] | None) -> Clash:
    terms = [
        odds_of_sum(
            (red.luck.pool, red.luck.effect),
            (blue.luck.pool, -blue.luck.effect),
            (red.artillery.pool, red.artillery.effect),
            (blue.artillery.pool, -blue.artillery.effect),
        )
    ]
    if air:
        terms += (air_support(air[0]), air_support(air[1], -1))
    armour = odds_of(red.armour.pool) if red.armour.pool.dice else odds_of(blue.armour.pool, -1)
    return Clash(total(terms, red.steady_strength - blue.steady_strength), armour)


def stacked(parts: list[Chances]) -> Chances:
    stack = np.zeros((len(parts), max(map(len, parts))))
    for row, part in enumerate(parts):
        stack[row, : len(part)] = part
    return stack


def joint_chances(armour: Chances, rest: Chances, effect: int) -> Chances:
    """The chance of each pair (armour, margin), for one round or a stack of them.

    Row k is the rest moved `k * effect` to the right. With the margin on an axis of its own, a rule
    that needs nothing else is worked out once for each margin, and not for each pair.
    """
    *stack, rows = armour.shape
    span = rest.shape[-1]
    width = span + effect * (rows - 1)
    if armour.size * width > MAX_CELLS:
        raise refusal("odds_too_large", ("rules",))
    # Rows written `effect` cells wider than they are read come out as a staircase.
    wide = np.zeros((*stack, rows, width + effect))
    np.multiply(armour[..., None], rest[..., None, :], out=wide[..., :span])
    return wide.reshape(*stack, -1)[..., : rows * width].reshape(*stack, rows, width)


def single_round(
    battle: Battle, red: Front, blue: Front, dice: Clash
) -> tuple[Distribution, Ending, Ending]:
    """The margin, and each army's ending."""
    rules, (rest, armour) = battle.rules.battle, dice
    complete = rest.complete and armour.complete
    least = rest.least + armour.least * rules.armour.effect
    if len(armour.chances) == 1:
        pairs = margins = rest.chances
        saved = active.saves(abs(armour.least), rules)
    else:
        pairs = joint_chances(armour.chances, rest.chances, rules.armour.effect)
        margins = np.add.reduce(pairs)
        saved = active.saves(np.abs(armour.values)[:, None], rules)
    margin = Distribution(least, margins, complete)

    def weights(outcomes: Amount) -> Chances:
        return pairs.ravel() if outcomes.ndim == 2 else margins

    def chance(advances: Amount) -> float:
        if advances is False:
            return 0.0
        no, yes = np.bincount(advances.ravel(), weights(advances), 2).tolist()
        return share(yes, no)

    stakes, values = (red.stakes, blue.stakes), margin.values
    saves = (saved, 0) if red.armour.pool.dice else (0, saved)
    red_lost, blue_lost = active.losses(battle, *stakes, values, *saves)
    of_red = tally(red_lost.ravel(), weights(red_lost), complete)
    of_blue = tally(blue_lost.ravel(), weights(blue_lost), complete)
    # Advancing asks only whether an army is destroyed. Where it never is, one number will do.
    red_advances, blue_advances = active.advancing(
        battle,
        *stakes,
        values,
        red_lost if len(of_red.chances) > red.stakes.units else 0,
        blue_lost if len(of_blue.chances) > blue.stakes.units else 0,
    )
    return margin, Ending(of_red, chance(red_advances)), Ending(of_blue, chance(blue_advances))
