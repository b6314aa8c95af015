"""One round of many active battles at once, a battle to a row.

Neighbours in a study mostly roll the same dice, so each sum of dice is worked out once. The rules
that settle a round are then fed every row together.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from rubezh.battle import active
from rubezh.battle.active import Front, Stakes
from rubezh.battle.model import Army, Battle, Units
from rubezh.battle.round_odds import air_support, joint_chances, stacked
from rubezh.core.dice import odds_of
from rubezh.core.distribution import ZERO, Amount, Chances, Distribution, Ints, total
from rubezh.core.names import SIDES, Side

_JOINT_CELLS = 60_000  # small enough for the processor's cache
Start = tuple[Battle, Units, Units]  # with the units that red and blue bring to the round


class Clashes:
    """The battles share their rules and their stances."""

    def __init__(self, starts: Sequence[Start], with_aircraft: bool) -> None:
        self.model, self._with_aircraft = starts[0][0], with_aircraft
        self.rules = self.model.rules.battle
        self._air: dict[object, Distribution] = {}
        self._own: dict[object, Distribution] = {}
        # Each distinct throw of a round: the rest of the dice, the armour's, and their sum.
        self.rests: list[Distribution] = []
        self.armours: list[Distribution] = []
        margins: list[Distribution] = []
        throws: dict[object, int] = {}
        numbers: list[int] = []
        for battle, red_units, blue_units in starts:
            red, blue = active.muster(battle, red_units, blue_units)
            reds = self._own_dice(battle.red, red, blue, 1)
            blues = self._own_dice(battle.blue, blue, red, -1)
            armour = (red.armour.pool, 1) if red.armour.pool.dice else (blue.armour.pool, -1)
            throw = throws.setdefault((reds, blues, armour), len(throws))
            if throw == len(margins):
                self.rests.append(rest := total((reds, blues)))
                self.armours.append(odds_of(*armour))
                moved = odds_of(armour[0], armour[1] * self.rules.armour.effect)
                margins.append(total((rest, moved)))
            numbers += (throw, red.steady_strength - blue.steady_strength)
            numbers += red.stakes
            numbers += blue.stakes

        columns = np.array(numbers, np.int32).reshape(len(starts), -1).T
        self.throw, self.steady, self.stakes = columns[0], columns[1], columns[2:]
        self.chances = stacked([margin.chances for margin in margins])[self.throw]
        # The most pairs of the armour's successes and the margin that a row can have.
        self.cells = max(len(armour.chances) for armour in self.armours) * self.chances.shape[1]
        least = self.steady + self._by_row([margin.least for margin in margins])
        self.margin = least[:, None] + np.arange(self.chances.shape[1], dtype=np.int32)

    def _own_dice(self, army: Army, front: Front, enemy: Front, sign: int) -> Distribution:
        """What one army's luck, guns and aircraft add to the margin."""
        air = sign, army.fighters, army.multirole, army.bombers, enemy.values["air_defence"]
        key = air, front.luck.pool, front.artillery.pool
        if (dice := self._own.get(key)) is None:
            if air not in self._air:
                sortie = active.sortie(army, air[-1], self.rules)
                self._air[air] = air_support(sortie, sign) if self._with_aircraft else ZERO
            luck = odds_of(front.luck.pool, sign * front.luck.effect)
            guns = odds_of(front.artillery.pool, sign * front.artillery.effect)
            dice = self._own[key] = total((luck, guns, self._air[air]))
        return dice

    def _by_row(self, by_throw: list[int]) -> Any:
        return np.array(by_throw, np.int32)[self.throw]

    def expected(self, rule: Callable[[Amount], Amount]) -> Chances:
        """The mean of something that the margin alone decides."""
        return row_means(rule(self.margin), self.chances)

    def ending(self, side: Side, figure: str) -> Chances:
        """The mean of an army's `losses`, or its chance to `advance` or be `destroyed`.

        Saves push each of these one way only. So where the armour's worst and best rolls end
        alike, every roll does, and it needs no axis of its own.
        """
        worst = self._by_row([armour.least for armour in self.armours])[:, None]
        lengths = self._by_row([len(armour.chances) for armour in self.armours])
        stakes = self.stakes[:, :, None]
        outcomes = self._settled(side, figure, stakes, self.margin, worst)
        means = row_means(outcomes, self.chances)
        if lengths.max() > 1:
            at_best = self._settled(side, figure, stakes, self.margin, worst + lengths[:, None] - 1)
            for rows in self._runs((outcomes != at_best).any(1).nonzero()[0]):
                chances, *roll = self._joint(rows)
                outcomes = self._settled(side, figure, *roll).reshape(len(rows), -1)
                means[rows] = row_means(outcomes, chances.reshape(len(rows), -1))
        return means

    def undecided(self) -> Iterator[tuple[Ints, Ints, Ints, Chances]]:
        """Each roll on which nobody advances: its row, each army's losses, and its chance."""
        for rows in self._runs(np.arange(len(self.throw))):
            chances, stakes, margin, armour = self._joint(rows)
            red, blue = Stakes(*stakes[:3]), Stakes(*stakes[3:])
            lost = active.losses(self.model, red, blue, margin, *self._saves(armour))
            advances = np.logical_or(*active.advancing(self.model, red, blue, margin, *lost))
            rolls = (chances > 0) & ~advances
            row = np.repeat(rows, np.count_nonzero(rolls, (1, 2)))
            yield row, lost[0][rolls], lost[1][rolls], chances[rolls]

    def _runs(self, rows: Ints) -> Iterator[Ints]:
        at_once = max(1, _JOINT_CELLS // self.cells)
        return (rows[start : start + at_once] for start in range(0, len(rows), at_once))

    def _joint(self, rows: Ints) -> tuple[Chances, Amount, Amount, Amount]:
        """Chances, stakes, margins and armour, on three axes: the row, the armour, the margin."""
        throws, effect = self.throw[rows].tolist(), self.rules.armour.effect
        armours, rests = [self.armours[n] for n in throws], [self.rests[n] for n in throws]
        chances = joint_chances(
            stacked([armour.chances for armour in armours]),
            stacked([rest.chances for rest in rests]),
            effect,
        )
        worst = np.array([armour.least for armour in armours], np.int32)
        least = self.steady[rows] + np.array([r.least for r in rests], np.int32) + worst * effect
        successes = worst[:, None, None] + np.arange(chances.shape[1], dtype=np.int32)[:, None]
        margin = least[:, None, None] + np.arange(chances.shape[2], dtype=np.int32)
        return chances, self.stakes[:, rows, None, None], margin, successes

    def _saves(self, armour: Amount) -> list[Amount]:
        """`armour` is red's successes, or minus blue's."""
        return [active.saves(np.maximum(own, 0), self.rules) for own in (armour, -armour)]

    def _settled(
        self, side: Side, figure: str, stakes: Amount, margin: Amount, armour: Amount
    ) -> Amount:
        red, blue, saves = Stakes(*stakes[:3]), Stakes(*stakes[3:]), self._saves(armour)
        if figure == "advance":
            lost = active.losses(self.model, red, blue, margin, *saves)
            return active.advancing(self.model, red, blue, margin, *lost)[SIDES.index(side)]
        own, enemy, own_margin = (red, blue, margin) if side == "red" else (blue, red, -margin)
        own_lost = active.army_losses(own, enemy, own_margin, saves[SIDES.index(side)], self.rules)
        return own_lost if figure == "losses" else own_lost == own.units


def row_means(outcomes: Amount, chances: Chances) -> Chances:
    """Both sums are added up in the same order, so that a certainty comes out as exactly 1."""
    means: Chances = np.add.reduce(outcomes * chances, 1) / np.add.reduce(chances, 1)
    return means
