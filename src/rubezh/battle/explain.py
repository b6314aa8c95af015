"""The sums behind the odds: losses by arm, and what each rule adds to the expected margin."""

from itertools import pairwise

from rubezh.battle import active, passive, passive_odds, round_odds
from rubezh.battle.active import Front
from rubezh.battle.armies import casualties, loss_order, luck_rule
from rubezh.battle.model import Battle
from rubezh.battle.odds import Contribution, Explanation, Odds
from rubezh.core.dice import odds_of
from rubezh.core.names import ARMS, SIDES, Arm, Side


def explain(odds: Odds) -> Explanation:
    return Explanation(
        margin_by_rule(odds.battle), {side: losses_by_arm(odds, side) for side in SIDES}
    )


def losses_by_arm(odds: Odds, side: Side) -> dict[Arm, float]:
    battle, army = odds.battle, odds.battle.army(side)
    units, order = army.units, loss_order(army, battle.rules.battle)
    expected = dict.fromkeys(ARMS, 0.0)
    if battle.kind == "passive":
        harm = passive_odds.harm(battle, side, odds.margin)
        running = [0.0, *(harm.losses(order[:count]).mean for count in range(1, len(order) + 1))]
        for arm, (before, after) in zip(order, pairwise(running), strict=True):
            expected[arm] = max(0.0, after - before)
    else:
        losses = odds.army(side).losses
        for count, chance in zip(losses.values.tolist(), losses.chances.tolist(), strict=True):
            for arm, lost in casualties(units, order, count).items():
                expected[arm] += lost * chance
    return {arm: lost for arm, lost in expected.items() if units[arm]}


def margin_by_rule(battle: Battle) -> list[Contribution]:
    """The parts add up to the first round's expected margin.

    Special forces work through the other rules. So those are taken at the armies' own values, and
    B1 is credited with all that raising the values then adds.
    """
    red, blue = battle.red, battle.blue
    if battle.kind == "passive":
        luck = [odds_of(passive.passive_luck(battle, army)).mean for army in (red, blue)]
        return [
            Contribution("A2", red.size, blue.size),
            Contribution(luck_rule(battle.luck_version), *luck),
        ]
    raised = active.muster(battle, red.units, blue.units)
    power, *others = parts = _parts(
        battle,
        active.front(battle, red, blue, red.units, red.units, blue.units),
        active.front(battle, blue, red, blue.units, blue.units, red.units),
    )
    gain = sum(
        with_boost.margin - without.margin
        for with_boost, without in zip(_parts(battle, *raised), parts, strict=True)
    )
    red_leads = red.special_forces >= blue.special_forces
    return [power, Contribution("B1", *((gain, 0.0) if red_leads else (0.0, -gain))), *others]


def _parts(battle: Battle, red: Front, blue: Front) -> list[Contribution]:
    def expected(*throws: active.Throw) -> Contribution:
        return Contribution(throws[0].rule, *(odds_of(t.pool).mean * t.effect for t in throws))

    air = round_odds.sorties(battle, red, blue)
    return [
        Contribution("A2", red.stakes.power, blue.stakes.power),
        Contribution("B3a", *(round_odds.air_support(sortie).mean for sortie in air)),
        expected(red.artillery, blue.artillery),
        expected(red.armour, blue.armour),
        Contribution("B6", red.encirclement, blue.encirclement),
        Contribution("B7", red.ground, blue.ground),
        expected(red.luck, blue.luck),
    ]
