"""A war between turns. These classes are also its stored form: see docs/architecture.md."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from rubezh.battle.model import MAX_COUNT, Army
from rubezh.campaign.hexes import Grid
from rubezh.campaign.scenario import COUNTS, ArmyEntry, Place, Scenario, SideEntry, going_of
from rubezh.core.campaign_rules import CampaignRules, Going
from rubezh.core.ruleset import Ruleset
from rubezh.core.text import Text

Routes = dict[str, tuple[int, tuple[str, ...]]]  # to each hex, the cost and the steps


@dataclass(frozen=True, eq=False)
class Setup:
    """What never changes. Only the umpire may see the scenario's armies."""

    rules: Ruleset
    scenario: Scenario

    @cached_property
    def atlas(self) -> "Atlas":
        return _atlas(self, ())

    def atlas_for(self, world: "World") -> "Atlas":
        """With the terrain that the umpire has changed."""
        return _atlas(self, tuple(sorted(world.terrain.items()))) if world.terrain else self.atlas

    @cached_property
    def reinforcements(self) -> dict[str, tuple[str, ArmyEntry]]:
        """Each with its side, under a key that does not depend on the order of the lists."""
        return {
            f"{side.id}/{army.name.in_language('en')}": (side.id, army)
            for side in self.scenario.sides
            for army in side.armies
            if army.turn
        }


@lru_cache(maxsize=16)
def _atlas(setup: Setup, changes: tuple[tuple[str, str], ...]) -> "Atlas":
    sides = tuple(replace(side, armies=()) for side in setup.scenario.sides)
    return Atlas(setup.rules, replace(setup.scenario, sides=sides), dict(changes))


class Atlas:
    """What every side knows from the start: the rules, and the scenario without its armies."""

    def __init__(self, rules: Ruleset, scenario: Scenario, changes: dict[str, str]) -> None:
        self.ruleset, self.scenario = rules, scenario
        self.rules: CampaignRules = rules.campaign
        self.grid: Grid = scenario.map.grid
        self.terrain: dict[str, str] = scenario.map.terrain | changes
        self.going: dict[str, Going] = going_of(self.terrain, rules)
        self.places: dict[str, Place] = {place.hex: place for place in scenario.map.places}
        self.objectives = {p.hex: p.points for p in scenario.map.places if p.points}
        self.sides: dict[str, SideEntry] = {side.id: side for side in scenario.sides}
        self.team_of = {side.id: side.team or side.id for side in scenario.sides}
        self.teams = sorted(set(self.team_of.values()))
        self.routes: dict[str, Routes] = {}  # by start, filled as they are asked for
        ids = list(self.sides)
        owners = {label: ids[number - 1] for label, number in scenario.map.owner_numbers()}
        owners |= {place.hex: place.owner for place in scenario.map.places if place.owner}
        self.first_holdings = {
            label: Holding(
                owners.get(label, ""),
                self.places[label].fortification if label in self.places else 0,
            )
            for label in (*owners, *self.places)
        }

    def holding(self, changes: dict[str, "Holding"], label: str) -> "Holding":
        return changes.get(label) or self.first_holdings.get(label, UNHELD)

    def in_sight(self, hexes: Iterable[str]) -> frozenset[str]:
        """C13."""
        return frozenset().union(*(self.grid.within(label, self.rules.sight) for label in hexes))

    def points(self, changes: dict[str, "Holding"]) -> dict[str, int]:
        """C12: by side."""
        points = dict.fromkeys(self.sides, 0)
        for label, worth in self.objectives.items():
            if owner := self.holding(changes, label).owner:
                points[owner] += worth
        return points


@dataclass(frozen=True)
class Holding:
    owner: str = ""
    fortification: int = 0


UNHELD = Holding()


@dataclass(frozen=True)
class Force:
    """An army on the map. Its `id` is never shown to an enemy."""

    id: str
    side: str
    name: Text
    hex: str
    army: Army


@dataclass(frozen=True)
class Dossier:
    """C13: an enemy army's make-up, as of a turn."""

    name: Text
    army: Army
    turn: int


@dataclass(frozen=True)
class Result:
    """`winner` is a team, or empty for a draw."""

    cause: str
    winner: str = ""


@dataclass(frozen=True)
class World:
    """`holdings` has the hexes that have changed since the start.

    `beliefs` has, by team, those whose last change the team has not seen, as it last saw them.
    """

    turn: int = 1
    forces: dict[str, Force] = field(default_factory=dict)
    holdings: dict[str, Holding] = field(default_factory=dict)
    beliefs: dict[str, dict[str, Holding]] = field(default_factory=dict)
    dossiers: dict[str, dict[str, Dossier]] = field(default_factory=dict)
    raised: dict[str, int] = field(default_factory=dict)  # armies so far, by side
    to_come: tuple[str, ...] = ()
    result: Result | None = None
    terrain: dict[str, str] = field(default_factory=dict)


def altered(army: Army, **changes: Any) -> Army:
    """`replace`, which would take a good part of a turn."""
    new = object.__new__(Army)
    vars(new).update(vars(army), **changes)
    vars(new).pop("units", None)
    vars(new).pop("size", None)
    return new


def combined(army: Army, other: object, sign: int = 1) -> Army:
    """The army with another's units, aircraft and intel added, or taken away."""
    counts = {key: getattr(army, key) + sign * getattr(other, key) for key in COUNTS}
    return altered(army, **counts | {"intel": min(counts["intel"], MAX_COUNT)})


def fit_together(army: Army, other: Army) -> bool:
    return all(getattr(army, key) + getattr(other, key) <= MAX_COUNT for key in COUNTS[:-1])
