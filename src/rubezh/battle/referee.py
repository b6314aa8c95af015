"""The books of a battle that is being rolled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rubezh.battle.armies import casualties, loss_order, luck_rule, survivors, winner
from rubezh.battle.model import Battle, Units
from rubezh.core.dice import Pool
from rubezh.core.events import Change, Event, Roll
from rubezh.core.keyed import Dice
from rubezh.core.names import SIDES, Aircraft, Arm, Side


@dataclass
class ArmyResult:
    units: Units
    losses: Counter[Arm] = field(default_factory=Counter)
    aircraft_lost: Counter[Aircraft] = field(default_factory=Counter)
    advances: bool = False
    intel: int = 0
    intel_spent: int = 0

    @property
    def destroyed(self) -> bool:
        return not any(self.units.values())

    def to_dict(self) -> dict[str, Any]:
        return {
            "advances": self.advances,
            "destroyed": self.destroyed,
            "losses": dict(self.losses),
            "aircraft_lost": dict(self.aircraft_lost),
            "intel": self.intel,
            "intel_spent": self.intel_spent,
            "survivors": {arm: count for arm, count in self.units.items() if count},
        }


@dataclass(frozen=True)
class Round:
    """The units that began a round, and its margin."""

    red: Units
    blue: Units
    margin: int


class Referee:
    """One battle's books while it is fought: the dice, the log and each army's result so far."""

    def __init__(self, battle: Battle, dice: Dice) -> None:
        self.battle, self.rules, self.dice = battle, battle.rules.battle, dice
        self.results = {side: ArmyResult(battle.army(side).units.copy()) for side in SIDES}
        self.rounds: list[Round] = []
        self.log: list[Event] = []
        self.round = 1

    def roll(self, side: Side, name: str, pool: Pool) -> Roll:
        name = f"{self.round}/{side}/{name}"
        faces = self.dice.roll(name, pool.dice, pool.sides)
        marks = pool.marks(faces)
        return Roll(name, pool.sides, faces[: len(marks)], marks)

    def note(
        self,
        rule: str,
        kind: str,
        side: Side | None,
        roll: Roll | None = None,
        changes: Sequence[Change] = (),
        **facts: object,
    ) -> None:
        self.log.append(Event(self.round, rule, kind, side, facts, roll, changes))

    def compare(self, rule: str, strength: dict[Side, list[tuple[str, int]]]) -> int:
        """B8, P1: adds up each army's strength from its parts, and gives the margin."""
        totals = {side: sum(amount for _, amount in strength[side]) for side in SIDES}
        for side in SIDES:
            parts = [[part, amount] for part, amount in strength[side] if amount]
            self.note(rule, "strength", side, parts=parts, strength=totals[side])
        margin = totals["red"] - totals["blue"]
        self.note(rule, "margin", winner(margin), margin=margin)
        self.rounds.append(Round(self.results["red"].units, self.results["blue"].units, margin))
        return margin

    def roll_luck(self, side: Side, pool: Pool) -> tuple[str, int]:
        rule = luck_rule(self.battle.luck_version)
        roll = self.roll(side, "luck", pool)
        luck = pool.score(roll.faces)
        self.note(rule, "luck", side, roll, [Change(side, "strength", luck)], luck=luck)
        return rule, luck

    def remove(self, side: Side, lost: Units) -> list[Change]:
        result = self.results[side]
        result.units = survivors(result.units, lost)
        result.losses.update(lost)
        return [Change(side, arm, -count) for arm, count in lost.items()]

    def take_damage(self, side: Side, damage: int) -> list[Change]:
        order = loss_order(self.battle.army(side), self.rules)
        return self.remove(side, casualties(self.results[side].units, order, damage))

    def take_from_arm(self, side: Side, arm: Arm, damage: int) -> list[Change]:
        """P7: a loss that names an arm stops when the arm is empty."""
        return self.remove(side, casualties(self.results[side].units, (arm,), damage))
