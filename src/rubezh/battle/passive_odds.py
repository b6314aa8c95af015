"""The chances of a passive battle. Each army's losses come from pools that are independent."""

from dataclasses import dataclass

from rubezh.battle import passive
from rubezh.battle.armies import loss_order, units_lost
from rubezh.battle.model import Army, Battle
from rubezh.core.dice import odds_of
from rubezh.core.distribution import ZERO, Distribution, mixture, total
from rubezh.core.names import ENEMY, Arm, Side

Named = list[tuple[Arm, Distribution]]


@dataclass(frozen=True)
class Harm:
    """P7: the losses that name an arm, and the damage that follows the army's loss order."""

    army: Army
    order: tuple[Arm, ...]
    named: dict[Arm, Distribution]
    general: Distribution

    def losses(self, arms: tuple[Arm, ...] | None = None) -> Distribution:
        """The units lost from the first arms of the loss order; by default, from all."""
        arms = arms or self.order
        units = sum(self.army.units[arm] for arm in arms)
        damage = total([self.general, *(self.named.get(arm, ZERO) for arm in arms)])
        return _capped(damage, units)


def passive_margin(battle: Battle) -> Distribution:
    red, blue = battle.red, battle.blue
    luck = (
        odds_of(passive.passive_luck(battle, red)),
        odds_of(passive.passive_luck(battle, blue), -1),
    )
    return total(luck, red.size - blue.size)


def harm(battle: Battle, side: Side, margin: Distribution) -> Harm:
    rules, army = battle.rules.battle, battle.army(side)
    own_margin = margin.times(1 if side == "red" else -1)
    named, shells = operations_harm(battle, side)
    general = own_margin.map(lambda value: passive.attrition(value, rules)) + shells
    return Harm(army, loss_order(army, rules), capped_by_arm(named, army), general)


def operations_harm(battle: Battle, side: Side) -> tuple[Named, Distribution]:
    """What both armies' operations do to one: hits on named arms, and other damage."""
    rules, army, enemy = battle.rules.battle, battle.army(side), battle.army(ENEMY[side])
    general = ZERO
    named: Named = [
        (guard.arm, odds_of(guard.losses))
        for guard in passive.counter_sabotage(army, rules)
        if guard.sent
    ]
    if army.operations.recon:
        penalty = _guard_successes(battle, enemy).map(lambda n: passive.recon_penalty(n, rules))
        scouts = mixture(penalty, lambda off: odds_of(passive.recon(army, off, rules).losses))
        named.append(("special_forces", scouts))
    if (reply := passive.counter_battery(enemy, army, rules)).guns:
        silenced = odds_of(reply.hits).map(lambda n: passive.guns_silenced(n, army, rules))
        named.append(("artillery", silenced))
    if (fire := passive.bombardment(enemy, rules)).guns:
        shells = odds_of(fire.hits).map(lambda n: passive.shell_damage(n, army.cover, rules))
        if aim := enemy.operations.bombard.aim:
            named.append((aim, shells))
        else:
            general = shells
    return named, general


def capped_by_arm(named: Named, army: Army) -> dict[Arm, Distribution]:
    return {
        arm: _capped(total(part for hit, part in named if hit == arm), army.units[arm])
        for arm in dict(named)
    }


def intel_gained(battle: Battle, side: Side) -> Distribution:
    rules, army = battle.rules.battle, battle.army(side)
    if not army.operations.recon:
        return ZERO
    guards = _guard_successes(battle, battle.army(ENEMY[side]))
    # A ruleset uses one reading of P4, so one of these two is always 0 and they are independent.
    penalty = guards.map(lambda n: passive.recon_penalty(n, rules))
    cancelled = guards.map(lambda n: -passive.recon_cancelled(n, rules))
    found = mixture(penalty, lambda off: odds_of(passive.recon(army, off, rules).successes))
    return (found + cancelled).map(lambda net: passive.intel(net, rules))


def _guard_successes(battle: Battle, army: Army) -> Distribution:
    guards = passive.counter_sabotage(army, battle.rules.battle)
    return total(odds_of(guard.successes) for guard in guards)


def _capped(damage: Distribution, units: int) -> Distribution:
    return damage.map(lambda points: units_lost(points, units))
