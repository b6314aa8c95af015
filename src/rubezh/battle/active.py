"""The rules of an active battle, B1 to B12.

A fight feeds them rolled totals. The odds feed the same functions arrays of every possible total.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rubezh.battle.armies import lead, luck, luck_rule, units_lost
from rubezh.battle.model import Army, Battle, Hex, Units
from rubezh.core.dice import Chain, Pool, successes
from rubezh.core.distribution import Amount, lesser, not_negative
from rubezh.core.names import Aircraft
from rubezh.core.ruleset import BOOST_ORDER, TARGET_ORDER, BattleRules


@dataclass(slots=True)
class Throw:
    """Dice whose every point moves the margin by `effect`, in favour of the army that rolls."""

    rule: str
    pool: Pool
    effect: int
    target: int = 0


class Stakes(NamedTuple):
    """All that settling a round needs to know of an army."""

    units: Amount
    power: Amount
    needed: Amount


@dataclass(slots=True)
class Front:
    """What an army brings to a round, before any die is rolled."""

    values: Units
    stakes: Stakes
    artillery: Throw
    armour: Throw
    luck: Throw
    encirclement: int
    ground: int

    @property
    def steady_strength(self) -> int:
        """B8: the part of the army's strength that no die changes."""
        return self.stakes.power + self.encirclement + self.ground  # type: ignore[no-any-return]


@dataclass(slots=True)
class Sortie:
    """An army's aircraft under fire. They add `support`, less `support_lost[n]` if n go down."""

    planes: list[Aircraft]
    flak: Chain
    support: int
    support_lost: tuple[int, ...]


def boosted(army: Army, units: Units, enemy: Units, rules: BattleRules) -> Units:
    """B1, B2: a lead in special forces is dealt in turn to the arms on the boost list."""
    points = lead(units, enemy, "special_forces")
    if not points:
        return units
    arms = [arm for arm in army.boost if units[arm]] or [
        next(arm for arm in rules.special_forces.boost_order + BOOST_ORDER if units[arm])
    ]
    each, extra = divmod(points, len(arms))
    values = units.copy()
    for place, arm in enumerate(arms):
        values[arm] += (each + (place < extra)) * rules.special_forces.effect
    return values


def sortie(army: Army, enemy_air_defence: int, rules: BattleRules) -> Sortie:
    """B3, B3a: air defence fires die by die, and each aircraft left adds to strength."""
    planes: list[Aircraft] = []
    targets: list[int] = []
    worth: list[int] = []
    aircraft = army.aircraft
    for kind in rules.air.target_order + TARGET_ORDER:
        if count := aircraft.pop(kind, 0):
            plane = getattr(rules.air, kind)
            planes += [kind] * count
            targets += [plane.downed_on] * count
            worth += [plane.support] * count
    flak = Chain(enemy_air_defence if planes else 0, tuple(targets[:enemy_air_defence]))
    return Sortie(planes, flak, sum(worth), (0, *accumulate(worth[:enemy_air_defence])))


def artillery(guns: int, attacks: bool, rules: BattleRules) -> Throw:
    """B4: every gun fires, and each success takes from the enemy's strength."""
    target = rules.artillery.attack_on if attacks else rules.artillery.defence_on
    return Throw("B4", successes(guns, target), rules.artillery.effect, target)


def armour(lead: int, attacks: bool, rules: BattleRules) -> Throw:
    """B5: spare armour rolls, and each success takes from the enemy's strength."""
    target = rules.armour.attack_on if attacks else rules.armour.defence_on
    return Throw("B5", successes(lead, target), rules.armour.effect, target)


def saves(armour_successes: Amount, rules: BattleRules) -> Amount:
    """B5: each success also takes from the damage to its own army."""
    return armour_successes * rules.armour.saves


def encirclement(lead: int, ground: Hex, rules: BattleRules) -> int:
    """B6: spare infantry surrounds the enemy, as far as the hex has room."""
    return min(lead * rules.infantry.effect, ground.size)


def ground_penalty(engineers_lead: int, ground: Hex, rules: BattleRules) -> int:
    """B7: terrain and fortification weaken an assault, less what its engineers clear."""
    cleared = engineers_lead * rules.engineers.ground_cancelled
    return min(0, cleared - ground.terrain - ground.fortification)


def successes_needed(defending_engineers_lead: int, rules: BattleRules) -> int:
    """B9: what an attacker needs to advance."""
    return rules.advance.successes + defending_engineers_lead * rules.engineers.successes_added


def fire_damage(enemy_power: Amount, rules: BattleRules) -> Amount:
    """B10: what each army takes, win or lose."""
    return enemy_power // rules.damage.power_divisor


def defeat_damage(margin: Amount, rules: BattleRules) -> Amount:
    """B10: the loser's share of the margin, rounded up."""
    return -(lesser(margin, 0) // rules.damage.margin_divisor)


def damage(enemy_power: Amount, margin: Amount, saved: Amount, rules: BattleRules) -> Amount:
    """B10: both kinds of damage, less the armour's saves, down to 0."""
    return not_negative(fire_damage(enemy_power, rules) - saved + defeat_damage(margin, rules))


def advances(alive: Amount, margin: Amount, needed: Amount, enemy_destroyed: Amount) -> Amount:
    """B11: an attacker with units left advances on enough successes, or over a destroyed enemy."""
    return alive & ((margin >= needed) | enemy_destroyed)


def stops(army: Army, lost: Amount, rules: BattleRules) -> Amount:
    """B12: the battle ends when an army is destroyed, or an attacker has lost too large a share."""
    return lost * (rules.rounds.break_off_divisor if army.attacks else 1) >= army.size


def muster(battle: Battle, red: Units, blue: Units) -> tuple[Front, Front]:
    """B1, B2: starts a round between these units."""
    rules = battle.rules.battle
    red_values = boosted(battle.red, red, blue, rules)
    blue_values = boosted(battle.blue, blue, red, rules)
    return (
        front(battle, battle.red, battle.blue, red, red_values, blue_values),
        front(battle, battle.blue, battle.red, blue, blue_values, red_values),
    )


def front(
    battle: Battle, army: Army, enemy: Army, units: Units, values: Units, enemy_values: Units
) -> Front:
    """B4 to B9, as far as they go without dice."""
    rules, version, attacks = battle.rules.battle, battle.luck_version, army.attacks
    assaults = attacks and not enemy.attacks
    size = sum(units.values())
    power = sum(values.values()) if rules.special_forces.raises_power else size  # A2
    needed = successes_needed(lead(enemy_values, values, "engineers") if assaults else 0, rules)
    return Front(
        values,
        Stakes(size, power, needed),
        artillery(values["artillery"], attacks, rules),
        armour(lead(values, enemy_values, "armour"), attacks, rules),
        Throw(luck_rule(version), luck(version, power, army.command, rules.luck), 1),
        encirclement(lead(values, enemy_values, "infantry"), battle.hex, rules),
        ground_penalty(lead(values, enemy_values, "engineers"), battle.hex, rules)
        if assaults
        else 0,
    )


def army_losses(
    own: Stakes, enemy: Stakes, margin: Amount, saved: Amount, rules: BattleRules
) -> Amount:
    """B10, A6: the units that its own margin costs an army."""
    return units_lost(damage(enemy.power, margin, saved, rules), own.units)


def losses(
    battle: Battle, red: Stakes, blue: Stakes, margin: Amount, red_saved: Amount, blue_saved: Amount
) -> tuple[Amount, Amount]:
    """B10, A6: the units that a round's margin costs each army."""
    rules = battle.rules.battle
    return (
        army_losses(red, blue, margin, red_saved, rules),
        army_losses(blue, red, -margin, blue_saved, rules),
    )


def advancing(
    battle: Battle, red: Stakes, blue: Stakes, margin: Amount, red_lost: Amount, blue_lost: Amount
) -> tuple[Amount, Amount]:
    """B11, for each army. One that defends gives plain False."""
    return (
        battle.red.attacks
        and advances(red_lost < red.units, margin, red.needed, blue_lost == blue.units),
        battle.blue.attacks
        and advances(blue_lost < blue.units, -margin, blue.needed, red_lost == red.units),
    )
