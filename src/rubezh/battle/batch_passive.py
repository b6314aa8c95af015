"""Many passive battles at once, a battle to a row. Those with the same orders share their dice."""

from collections.abc import Callable, Sequence

import numpy as np

from rubezh.battle import passive
from rubezh.battle.armies import units_lost
from rubezh.battle.batch_round import row_means
from rubezh.battle.model import Battle
from rubezh.battle.passive_odds import Named, capped_by_arm, operations_harm
from rubezh.battle.round_odds import stacked
from rubezh.core.dice import odds_of_sum
from rubezh.core.distribution import Amount, Chances, Distribution, Ints, total
from rubezh.core.names import ENEMY, Side


class Standoffs:
    """The battles share their rules."""

    def __init__(self, battles: Sequence[Battle]) -> None:
        self.battles, self.rules = battles, battles[0].rules.battle
        luck = [
            odds_of_sum((passive.passive_luck(b, b.red), 1), (passive.passive_luck(b, b.blue), -1))
            for b in battles
        ]
        lead = np.array([battle.red.size - battle.blue.size for battle in battles])
        values, self.chances = _rows(luck)
        self.margin = values + lead[:, None]

    def expected(self, rule: Callable[[Amount], Amount]) -> Chances:
        """The mean of something that the margin alone decides."""
        return row_means(rule(self.margin), self.chances)

    def ending(self, side: Side, figure: str) -> Chances:
        """The mean of an army's `losses`, or its chance to be `destroyed`."""
        attrition = passive.attrition(self.margin if side == "red" else -self.margin, self.rules)
        damage, chances = _rows(self._from_operations(side))
        units = np.array([battle.army(side).size for battle in self.battles])[:, None]
        means = np.zeros(len(self.battles))
        for more in np.flatnonzero(np.bincount(attrition.ravel())):
            lost = units_lost(damage + more, units)
            outcomes = lost if figure == "losses" else lost == units
            means += row_means(attrition == more, self.chances) * row_means(outcomes, chances)
        return means

    def _from_operations(self, side: Side) -> list[Distribution]:
        by_orders: dict[object, tuple[Named, Distribution]] = {}
        by_units: dict[object, Distribution] = {}
        rows = []
        for battle in self.battles:
            army, enemy = battle.army(side), battle.army(ENEMY[side])
            orders = army.operations, army.cover, enemy.operations, enemy.artillery
            if (harm := by_orders.get(orders)) is None:
                harm = by_orders[orders] = operations_harm(battle, side)
            named, general = harm
            key = id(harm), *[army.units[arm] for arm, _ in named]
            if key not in by_units:
                by_units[key] = total([general, *capped_by_arm(named, army).values()])
            rows.append(by_units[key])
        return rows


def _rows(distributions: list[Distribution]) -> tuple[Ints, Chances]:
    """Their values and chances. Each distinct one is laid out once."""
    places: dict[Distribution, int] = {}
    rows = [places.setdefault(each, len(places)) for each in distributions]
    chances = stacked([each.chances for each in places])[rows]
    least = np.array([each.least for each in places])[rows]
    return least[:, None] + np.arange(chances.shape[1]), chances
