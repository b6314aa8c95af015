"""C10: the passive battles of a turn, all rolled from one state and applied together."""

from collections import Counter, defaultdict
from typing import Any

from rubezh.battle.armies import casualties, loss_order, survivors
from rubezh.battle.fight import Fight, fight
from rubezh.battle.model import MAX_COUNT, Army, Battle
from rubezh.battle.passive_fight import Demands
from rubezh.campaign.engagements import Engagement, suffer
from rubezh.campaign.field import Corps, Field
from rubezh.campaign.world import altered
from rubezh.core.names import SIDES


def passive_battles(field: Field) -> list[tuple[Engagement, Fight]]:
    everyone = field.corps()
    idle = [corps for corps in everyone if not corps.has_fought]
    enemies = {c: [e for e in field.enemies_beside(c) if not e.has_fought] for c in idle}
    for corps in everyone:
        if corps.order.has_operations and field.at.get(corps.order.to) not in enemies.get(
            corps, ()
        ):
            field.note("C10", "no_operations", corps, hex=corps.order.to)
    replies = {corps: _reply(field, corps, near) for corps, near in enemies.items() if near}
    worn: set[Corps] = set()
    fought = []
    for red, blue in ((c, e) for c in idle for e in enemies[c] if c.hex < e.hex):
        name = f"passive/{red.hex}-{blue.hex}"
        battle = Battle(
            _against(field, red, blue), _against(field, blue, red), rules=field.atlas.ruleset
        )
        demands = {
            side: Demands(own in worn, replies[own].get(other, 0))
            for side, own, other in zip(SIDES, (red, blue), (blue, red), strict=True)
        }
        result = fight(battle, field.dice_for(name), name, demands)
        worn.update(red if e.side == "red" else blue for e in result.log if e.kind == "attrition")
        fought.append((Engagement(name, "passive", red.hex, battle, [red], [blue]), result))
    _apply(field, fought)
    return fought


def _guns_at(corps: Corps, enemy: Corps) -> int:
    return corps.order.operations.bombard.guns if corps.order.to == enemy.hex else 0


def _reply(field: Field, corps: Corps, enemies: list[Corps]) -> dict[Corps, int]:
    """The guns that it has for counter-battery fire, and the one enemy that they answer."""
    shelling = {enemy: guns for enemy in enemies if (guns := _guns_at(enemy, corps))}
    firing = sum(_guns_at(corps, enemy) for enemy in enemies)
    guns = corps.army.artillery - corps.spent_guns - firing
    if not (shelling and guns) or (
        firing and not field.atlas.ruleset.battle.counter_battery.idle_guns_reply
    ):
        return {}
    most = [enemy for enemy, fired in shelling.items() if fired == max(shelling.values())]
    return {field.pick("C10", f"reply/{corps.hex}", most, corps, told=False): guns}


def _against(field: Field, corps: Corps, enemy: Corps) -> Army:
    cover = field.atlas.going[corps.hex].terrain + field.holding(corps.hex).fortification  # P5b
    if corps.order.to == enemy.hex and corps.order.has_operations:
        return altered(corps.army, cover=cover, operations=corps.order.operations)
    return altered(corps.army, cover=cover) if cover else corps.army


def _apply(field: Field, fought: list[tuple[Engagement, Fight]]) -> None:
    """P7, over all of an army's battles: losses that name an arm, and then the damage."""
    named: dict[Corps, Counter[Any]] = defaultdict(Counter)
    damage: Counter[Corps] = Counter()
    scouted = []
    for engagement, result in fought:
        parties = dict(zip(SIDES, (engagement.red[0], engagement.blue[0]), strict=True))
        for side, corps in parties.items():
            own = result.army(side)
            if own.losses:
                named[corps].update(own.losses)
            if own.intel or own.intel_spent:
                intel = min(MAX_COUNT, corps.army.intel + own.intel - own.intel_spent)
                corps.army = altered(corps.army, intel=intel)
            if own.intel:
                scouted += [(corps.team, other) for other in parties.values() if other is not corps]
        for event in result.log:
            if event.kind == "passive_damage" and event.side:
                damage[parties[event.side]] += event.facts["damage"]
                named[parties[event.side]].update({c.what: c.amount for c in event.changes})
    for corps in sorted(named.keys() | damage.keys(), key=lambda corps: corps.hex):
        units = corps.army.units
        first = {arm: min(count, units[arm]) for arm, count in named[corps].items()}
        order = loss_order(corps.army, field.atlas.ruleset.battle)
        then = casualties(survivors(units, first), order, damage[corps])
        suffer(field, "C10", corps, Counter(first) + Counter(then))
    for team, corps in scouted:
        field.learn(team, corps)
