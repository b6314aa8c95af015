"""A rolled battle, and how lucky it was."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rubezh.battle import active, round_odds
from rubezh.battle.active_fight import ActiveReferee
from rubezh.battle.model import MAX_COUNT, Army, Battle, TableResult
from rubezh.battle.odds import exact_odds
from rubezh.battle.passive_fight import Demands, PassiveReferee
from rubezh.battle.referee import ArmyResult, Round
from rubezh.core.distribution import Distribution
from rubezh.core.events import Event
from rubezh.core.keyed import Dice
from rubezh.core.names import SIDES, Side


class Fortune(NamedTuple):
    """The chance that a side does at least this well or, if not `lucky`, at least this badly."""

    round: int
    side: Side
    measure: Literal["margin", "losses", "intel"]
    lucky: bool
    chance: float


@dataclass(frozen=True)
class Fight:
    battle: Battle
    seed: str
    red: ArmyResult
    blue: ArmyResult
    rounds: list[Round]
    log: list[Event]
    demands: Mapping[Side, Demands] | None = None
    table: TableResult | None = None  # one that was fought on a table has no rounds

    @property
    def margin(self) -> int | None:
        return self.rounds[0].margin if self.rounds else None

    def army(self, side: Side) -> ArmyResult:
        return self.red if side == "red" else self.blue

    def survivors(self, side: Side) -> Army:
        """The army as it would enter its next battle."""
        army, result = self.battle.army(side), self.army(side)
        left: dict[Any, Any] = {k: n - result.aircraft_lost[k] for k, n in army.aircraft.items()}
        left.update(result.units)
        intel = min(MAX_COUNT, army.intel + result.intel - result.intel_spent)
        return replace(army, **left, intel=intel)

    @cached_property
    def fortunes(self) -> list[Fortune]:
        """Each round's margin, against its odds from where that round began."""
        fortunes = _active_fortunes if self.battle.kind == "active" else _passive_fortunes
        return [fortune for fortune in fortunes(self) if fortune.chance < 1]

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.battle.kind,
            "seed": self.seed,
            "margin": self.margin,
            "rounds": len(self.rounds),
            "red": self.red.to_dict(),
            "blue": self.blue.to_dict(),
            "fortune": [fortune._asdict() for fortune in self.fortunes],
            "log": [event.to_dict() for event in self.log],
            "battle": self.battle.to_dict(),
        }


def fight(
    battle: Battle, dice: Dice, seed: str, demands: Mapping[Side, Demands] | None = None
) -> Fight:
    """Rolls the battle. `seed` is what its report gives as the source of the dice."""
    referee = (ActiveReferee if battle.kind == "active" else PassiveReferee)(battle, dice)
    if demands and isinstance(referee, PassiveReferee):
        referee.demands = demands
    referee.fight()
    red, blue = referee.results.values()
    return Fight(battle, seed, red, blue, referee.rounds, referee.log, demands)


def _margin_fortune(number: int, margins: Distribution, margin: int) -> Fortune:
    red, blue = margins.at_least(margin), margins.at_most(margin)
    return Fortune(number, "red" if red <= blue else "blue", "margin", True, min(red, blue))


def margin_odds(fight: Fight) -> Iterator[Distribution]:
    """For each round of an active battle, the odds of its margin from where it began."""
    battle = fight.battle
    for number, fought in enumerate(fight.rounds, 1):
        fronts = active.muster(battle, fought.red, fought.blue)
        air = round_odds.sorties(battle, *fronts) if number == 1 else None
        yield round_odds.clash(*fronts, air).margin(battle)


def _active_fortunes(fight: Fight) -> Iterator[Fortune]:
    for number, (fought, odds) in enumerate(zip(fight.rounds, margin_odds(fight), strict=True), 1):
        yield _margin_fortune(number, odds, fought.margin)


def _passive_fortunes(fight: Fight) -> Iterator[Fortune]:
    """The margin decides little here, so losses and intel are weighed too."""
    odds = exact_odds(fight.battle)
    yield _margin_fortune(1, odds.margin, fight.rounds[0].margin)
    for side in SIDES:
        chances, result = odds.army(side), fight.army(side)
        lost = result.losses.total()
        few, many = chances.losses.at_most(lost), chances.losses.at_least(lost)
        yield Fortune(1, side, "losses", few <= many, min(few, many))
        much, little = chances.intel.at_least(result.intel), chances.intel.at_most(result.intel)
        yield Fortune(1, side, "intel", much <= little, min(much, little))
