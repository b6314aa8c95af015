"""The rules of a passive battle, P1 to P7, for rolled totals or arrays of them."""

from typing import NamedTuple

import numpy as np

from rubezh.battle.armies import luck
from rubezh.battle.model import Army, Battle
from rubezh.core.dice import Pool, Sum, mishaps, successes
from rubezh.core.distribution import Amount
from rubezh.core.names import Arm
from rubezh.core.ruleset import BattleRules, Patrol


class Mission(NamedTuple):
    """Units that roll one die each. The same faces decide both success and loss."""

    arm: Arm
    sent: int
    success_on: int
    lost_up_to: int

    @property
    def successes(self) -> Sum:
        return successes(self.sent, self.success_on)

    @property
    def losses(self) -> Sum:
        return mishaps(self.sent, self.lost_up_to)


class Fire(NamedTuple):
    guns: int
    target: int

    @property
    def hits(self) -> Sum:
        return successes(self.guns, self.target)


def passive_luck(battle: Battle, army: Army) -> Pool:
    """P1: strength is power and luck alone."""
    return luck(battle.luck_version, army.size, army.command, battle.rules.battle.luck)


def attrition(margin: Amount, rules: BattleRules) -> Amount:
    """P2: the damage to an army that is far the weaker."""
    return (margin <= -rules.attrition.weaker_by) * rules.attrition.damage


def recon(army: Army, penalty: int, rules: BattleRules) -> Mission:
    """P3: reconnaissance in force, with `penalty` taken off each die."""
    success_on, lost_up_to = rules.recon.success_on + penalty, rules.recon.lost_up_to + penalty
    return Mission("special_forces", army.operations.recon, success_on, lost_up_to)


def counter_sabotage(army: Army, rules: BattleRules) -> tuple[Mission, Mission]:
    """P4: special forces and infantry that guard against the enemy's scouts."""

    def mission(arm: Arm, sent: int, patrol: Patrol) -> Mission:
        return Mission(arm, sent, patrol.success_on, patrol.lost_up_to)

    guards, patrols = army.operations.counter_sabotage, rules.counter_sabotage
    return (
        mission("special_forces", guards.special_forces, patrols.special_forces),
        mission("infantry", guards.infantry, patrols.infantry),
    )


def recon_penalty(guard_successes: Amount, rules: BattleRules) -> Amount:
    """P4, in the reading that lowers each scout's die. Past 6 no die could tell the difference."""
    guards = rules.counter_sabotage
    return np.minimum(guard_successes * guards.effect * (guards.lowers == "dice"), 6)


def recon_cancelled(guard_successes: Amount, rules: BattleRules) -> Amount:
    """P4, P4a: how many of the scouts' successes the guards can cancel."""
    guards = rules.counter_sabotage
    return guard_successes * guards.effect * (guards.lowers == "successes")


def intel(net_successes: Amount, rules: BattleRules) -> Amount:
    """P3, P4a: the scouts' successes less those cancelled, down to 0, become intel."""
    return np.maximum(net_successes, 0) * rules.recon.intel


def bombardment(army: Army, rules: BattleRules) -> Fire:
    """P5, P5a: the guns that fire, blind or aimed."""
    order, numbers = army.operations.bombard, rules.bombardment
    return Fire(order.guns, numbers.aimed_on if order.aim else numbers.blind_on)


def covered(hits: Amount, cover: int, rules: BattleRules) -> Amount:
    """P5b: cover cancels hits, but never more than a share of them."""
    return np.minimum(hits // rules.bombardment.cover_divisor, cover)


def shell_damage(hits: Amount, cover: int, rules: BattleRules) -> Amount:
    """P5: each hit that gets through is damage."""
    return (hits - covered(hits, cover, rules)) * rules.bombardment.damage


def counter_battery(army: Army, enemy: Army, rules: BattleRules) -> Fire:
    """P6: an army that is bombarded, and does not itself bombard, fires back."""
    firing = army.operations.bombard.guns
    replies = enemy.operations.bombard.guns and (
        not firing or rules.counter_battery.idle_guns_reply
    )
    return Fire(army.artillery - firing if replies else 0, rules.counter_battery.success_on)


def guns_silenced(hits: Amount, enemy: Army, rules: BattleRules) -> Amount:
    """P6: each hit removes a gun, up to the number that fired."""
    return np.minimum(hits * rules.counter_battery.effect, enemy.operations.bombard.guns)
