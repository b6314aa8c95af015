"""A battle's exact odds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rubezh.battle import active, passive_odds, round_odds, rounds_odds
from rubezh.battle.model import Battle
from rubezh.battle.round_odds import Ending
from rubezh.core.distribution import ZERO, Distribution
from rubezh.core.names import SIDES, Aircraft, Arm, Side


class ArmyOdds(NamedTuple):
    win: float
    advance: float
    destroyed: float
    losses: Distribution
    aircraft_lost: Distribution
    intel: Distribution

    def to_dict(self) -> dict[str, Any]:
        return {
            "win": self.win,
            "advance": self.advance,
            "destroyed": self.destroyed,
            "losses": self.losses.to_dict(),
            "aircraft_lost": self.aircraft_lost.to_dict(),
            "intel": self.intel.to_dict(),
        }


class Contribution(NamedTuple):
    """What a rule adds to each army's side of the expected margin."""

    rule: str
    red: float
    blue: float

    @property
    def margin(self) -> float:
        return self.red - self.blue


class Explanation(NamedTuple):
    margin_by_rule: list[Contribution]
    losses_by_arm: dict[Side, dict[Arm, float]]


class Need(NamedTuple):
    """How many more of each kind, taken alone, give the chance. None: no number in the limits."""

    chance: float
    more: dict[Side, dict[Arm | Aircraft, int | None]]


@dataclass(slots=True)
class Odds:
    battle: Battle
    margin: Distribution
    draw: float
    red: ArmyOdds
    blue: ArmyOdds
    explanation: Explanation | None = None
    need: Need | None = None

    def army(self, side: Side) -> ArmyOdds:
        return self.red if side == "red" else self.blue

    @property
    def complete(self) -> bool:
        """Whether a chance of exactly 0 or 1 is sure, and not left by a dropped tail."""
        return self.margin.complete and self.red.losses.complete and self.blue.losses.complete

    def to_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "kind": self.battle.kind,
            "margin": self.margin.to_dict(),
            "draw": self.draw,
            "red": self.red.to_dict(),
            "blue": self.blue.to_dict(),
        }
        if self.explanation:
            result["expected_margin"] = self.margin.mean
            result["margin_by_rule"] = {
                part.rule: {"red": part.red, "blue": part.blue, "margin": part.margin}
                for part in self.explanation.margin_by_rule
            }
            for side in SIDES:
                result[side]["losses_by_arm"] = dict(self.explanation.losses_by_arm[side])
        if self.need:
            result["need"] = {"chance": self.need.chance, **self.need.more}
        return result


def exact_odds(battle: Battle) -> Odds:
    downed = intel = (ZERO, ZERO)
    if battle.kind == "passive":
        margin = passive_odds.passive_margin(battle)
        red, blue = (Ending(passive_odds.harm(battle, s, margin).losses(), 0.0) for s in SIDES)
        intel = passive_odds.intel_gained(battle, "red"), passive_odds.intel_gained(battle, "blue")
    else:
        fronts = active.muster(battle, battle.red.units, battle.blue.units)
        air = round_odds.sorties(battle, *fronts)
        dice = round_odds.clash(*fronts, air)
        downed = round_odds.downed(air[0]), round_odds.downed(air[1])
        if battle.round_limit == 1:
            margin, red, blue = round_odds.single_round(battle, *fronts, dice)
        else:
            rounds_odds.check_size(battle)
            margin = dice.margin(battle)
            red, blue = rounds_odds.several_rounds(battle, *fronts, dice)

    blue_wins, draw, red_wins = margin.split(0)
    red_dies, blue_dies = (
        red.losses.at_least(battle.red.size),
        blue.losses.at_least(battle.blue.size),
    )
    return Odds(
        battle,
        margin,
        draw,
        ArmyOdds(red_wins, red.advance, red_dies, red.losses, downed[0], intel[0]),
        ArmyOdds(blue_wins, blue.advance, blue_dies, blue.losses, downed[1], intel[1]),
    )
