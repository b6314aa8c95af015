"""Where a game stands. These classes are also its stored form: see docs/architecture.md."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from rubezh.core.fields import AlreadyRead
from rubezh.core.names import SIDES, Side
from rubezh.core.ruleset import Ruleset
from rubezh.core.table_rules import Motivation, Skill, TableRules
from rubezh.core.text import Text
from rubezh.table.ground import Ground
from rubezh.table.mission import Mission
from rubezh.table.position import Point, Team, Unit
from rubezh.table.survey import Survey

Place = Literal["waiting", "reserve", "ambush", "table", "rear", "destroyed", "disbanded"]


@dataclass(frozen=True, eq=False)
class Setup:
    """What both sides know, and what never changes. `unit` is for show: play is in inches."""

    rules: Ruleset
    mission: Mission
    companies: dict[Side, Text]
    companion: bool = False
    unit: Unit = "in"

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.mission)


@dataclass(frozen=True, kw_only=True)
class PlayTeam(Team):
    """Its `status` is bogged or bailed: platoons are pinned, and being destroyed is a `place`."""

    side: Side
    platoon: str
    name: Text
    range: float = 0
    rate: int = 0
    punch: int = 0
    armour: int = 0
    place: Place = "waiting"
    moved: bool = False

    @property
    def is_standing(self) -> bool:
        return self.place == "table" and self.in_ is None

    def put(self, at: Point | None, facing: float, carrier: str | None) -> "PlayTeam":
        """On the table. It skips `replace`, which is slow enough to be felt in a drag."""
        team = object.__new__(PlayTeam)
        vars(team).update(vars(self), place="table", at=at, facing=facing % 360, in_=carrier)
        return team

    def sent(self, place: Place) -> "PlayTeam":
        return replace(self, place=place, at=None, in_=None, status=None)


@dataclass(frozen=True)
class PlayPlatoon:
    """S5: a warrior or an independent team is played as a platoon of one."""

    id: str
    side: Side
    name: Text
    role: Literal["platoon", "support", "warrior", "independent"] = "platoon"
    rank: Literal["commander", "second_in_command"] | None = None
    skill: Skill | None = None  # None until D9 has been rolled, and so is the motivation
    motivation: Motivation | None = None
    is_support: bool = False  # stays true once the support teams have formed a platoon
    is_transport: bool = False
    mounted_assault: bool = False
    attachments: bool = False
    assigned_to: str | None = None
    area: int | None = None
    order: int = 0  # counts from 1, as the side's platoons first come on to the table
    pinned: bool = False
    # These three last for one step.
    acted: bool = False
    hits: int = 0
    lost_a_team: bool = False

    @property
    def is_counted(self) -> bool:
        """R1, R2, K3: whether it counts as one of the company's platoons."""
        return self.role == "platoon" and not self.is_transport


@dataclass(frozen=True)
class PlayObjective:
    id: str
    at: Point | None = None
    facing: float = 0
    holder: Side | None = None


@dataclass(frozen=True)
class Board:
    """The pieces. That of a view has only those which the side knows of."""

    setup: Annotated[Setup, AlreadyRead]
    teams: dict[str, PlayTeam]
    platoons: dict[str, PlayPlatoon]
    objectives: dict[str, PlayObjective]
    turn: int = 0

    @property
    def rules(self) -> TableRules:
        return self.setup.rules.table

    @cached_property
    def members(self) -> dict[str, list[PlayTeam]]:
        members: dict[str, list[PlayTeam]] = {name: [] for name in self.platoons}
        for team in self.teams.values():
            members[team.platoon].append(team)
        return members

    @cached_property
    def survey(self) -> Survey:
        """A state, its views and the states after it share one, until a team moves or is lost."""
        return _first_of_its_kind(self.new_survey())

    def new_survey(self) -> Survey:
        standing = {s: [t for t in self.teams.values() if t.at and t.side == s] for s in SIDES}
        ranges = {side: [team.range for team in teams] for side, teams in standing.items()}
        return Survey(self.setup.ground, self.rules, standing, ranges)

    def place_of(self, platoon: str) -> Place:
        """A platoon is where its leader is. S4 keeps that true."""
        return self._places[platoon]

    @cached_property
    def _places(self) -> dict[str, Place]:
        return _leaders_places(self.members.values())

    @cached_property
    def memo(self) -> dict[Hashable, Any]:
        """Answers about this board. The step that makes it, its view and the next step all ask."""
        return {}

    @cached_property
    def transport_platoons(self) -> list[PlayPlatoon]:
        return [platoon for platoon in self.platoons.values() if platoon.is_transport]

    def platoons_of(self, side: Side, *places: Place) -> list[PlayPlatoon]:
        own = [platoon for platoon in self.platoons.values() if platoon.side == side]
        if not places:
            return own
        place_of = self._places
        return [platoon for platoon in own if place_of[platoon.id] in places]

    def count(self, side: Side, *places: Place) -> int:
        return sum(platoon.is_counted for platoon in self.platoons_of(side, *places))

    def on_table(self, platoon: str) -> list[PlayTeam]:
        return [team for team in self.members[platoon] if team.place == "table"]

    def riders(self, carrier: str) -> list[PlayTeam]:
        return self._aboard.get(carrier, [])

    @cached_property
    def _aboard(self) -> dict[str, list[PlayTeam]]:
        aboard: dict[str, list[PlayTeam]] = {}
        for team in self.teams.values():
            if team.in_:
                aboard.setdefault(team.in_, []).append(team)
        return aboard

    def footing(self, team: PlayTeam) -> PlayTeam:
        """The team on whose base this one is measured: its carrier, or itself."""
        return self.teams[team.in_] if team.in_ else team

    def skills(self, platoon: str) -> tuple[str, ...]:
        """D5: every skill that the platoon has or could get."""
        skill = self.platoons[platoon].skill
        return (skill,) if skill else self.rules.quality.skills

    def with_teams(self, teams: Iterable[PlayTeam]) -> "Board":
        changed = {team.id: team for team in teams}
        board = Board(self.setup, self.teams | changed, self.platoons, self.objectives, self.turn)
        if any(team.platoon != self.teams[name].platoon for name, team in changed.items()):
            return board
        touched = {
            platoon: [changed.get(team.id, team) for team in self.members[platoon]]
            for platoon in {team.platoon for team in changed.values()}
        }
        places = self._places | _leaders_places(touched.values())
        return board._knowing(self.members | touched, places)

    def with_platoons(self, platoons: Iterable[PlayPlatoon]) -> "Board":
        changed = self.platoons | {platoon.id: platoon for platoon in platoons}
        board = Board(self.setup, self.teams, changed, self.objectives, self.turn)
        return board._knowing(self.members, self._places)

    def _knowing(self, members: dict[str, list[PlayTeam]], places: dict[str, Place]) -> "Board":
        """Fills the caches, so that a change to one platoon does not go through every team."""
        vars(self).update(members=members, _places=places)
        return self


def _leaders_places(platoons: Iterable[list[PlayTeam]]) -> dict[str, Place]:
    return {team.platoon: team.place for teams in platoons for team in teams if team.leader}


@lru_cache(maxsize=64)
def _first_of_its_kind(survey: Survey) -> Survey:
    return survey


@dataclass(frozen=True)
class Task:
    """A step still to come, with the platoon or team that it concerns, or how often it repeats."""

    step: str
    side: Side
    subject: str = ""
    count: int = 0


@dataclass(frozen=True)
class Result:
    """A companion game's result can be taken back until it is `confirmed`."""

    rule: str
    winner: Side | None = None
    confirmed: bool = False


@dataclass(frozen=True)
class State:
    board: Board
    agenda: tuple[Task, ...] = ()
    rolls: int = 0
    result: Result | None = None
