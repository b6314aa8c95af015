"""The rules that both kinds of battle share: leads, losses and luck."""

from collections.abc import Iterable

from rubezh.battle.model import Army, Units
from rubezh.core.dice import Highest, Pool, Sum, Table
from rubezh.core.distribution import Amount, lesser
from rubezh.core.names import Arm, Side
from rubezh.core.ruleset import LOSS_ORDER, BattleRules, Luck


def lead(own: Units, enemy: Units, arm: Arm) -> int:
    """A4: the army's value in an arm minus the enemy's, and never below 0."""
    difference = own[arm] - enemy[arm]
    return difference if difference > 0 else 0


def winner(margin: int) -> Side | None:
    """B8, P1: the stronger army. Equal strength is a draw."""
    return "red" if margin > 0 else "blue" if margin < 0 else None


def loss_order(army: Army, rules: BattleRules) -> tuple[Arm, ...]:
    """A6: the arms that the army names go first, and the rest follow."""
    return tuple(dict.fromkeys((*army.loss_order, *rules.damage.loss_order, *LOSS_ORDER)))


def units_lost(damage: Amount, units: Amount) -> Amount:
    """A6, P7: each point of damage removes one unit, while there are any."""
    return lesser(damage, units)


def casualties(units: Units, order: Iterable[Arm], damage: int) -> Units:
    """A6: damage empties one arm before the next."""
    lost = {}
    for arm in order:
        if damage and units[arm]:
            lost[arm] = min(damage, units[arm])
            damage -= lost[arm]
    return lost


def survivors(units: Units, lost: Units) -> Units:
    left = units.copy()
    for arm, count in lost.items():
        left[arm] -= count
    return left


def luck_rule(version: str) -> str:
    return "L2" if version == "fixed" else "L3" if version == "scaled" else "L4"


def luck(version: str, power: int, command: int, rules: Luck) -> Pool:
    """L1: the dice of an army's luck."""
    if version == "fixed":  # L2
        return Highest(rules.fixed.dice + command * rules.fixed.dice_per_command, rules.fixed.sides)
    if version == "scaled":  # L3
        unsteadiness = max(0, rules.scaled.steady_at - command)
        return Sum(-(-power * unsteadiness // rules.scaled.divisor), rules.scaled.faces)
    rows = sorted(row for row in rules.tables[version][command].items() if row[1])  # L4
    return Table(tuple(value for value, _ in rows), tuple(weight for _, weight in rows))
