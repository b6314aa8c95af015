"""Where everything stands on a table, in the shape of a position file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from rubezh.core.fields import AlreadyRead, AnyCase, Between, Id, Length, Listed, Real, Section
from rubezh.core.names import SIDES, Side
from rubezh.core.refusals import Path
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.core.table_rules import Skill

Kind = Literal["infantry", "gun", "tank", "transport"]
BaseName = Annotated[Literal["small", "medium", "large", "hull"], AnyCase]
Unit = Annotated[Literal["in", "cm"], AnyCase]
Role = Literal["platoon", "warrior", "independent"]

# Any list means a skill that is rolled. Doubling a list of one keeps that apart from a known skill.
_AsRolled = BeforeValidator(
    lambda given: given * 2 if isinstance(given, list) and len(given) == 1 else given,
    json_schema_input_type=Skill | list[Skill],
)
Point = Annotated[tuple[Annotated[float, Real(-10_000, 10_000)], ...], Length(2, 2)]
Outline = Annotated[tuple[Point, ...], Length(3, 500)]
TableSize = Annotated[tuple[Annotated[float, Real(1, 10_000)], ...], Length(2, 2)]
Facing = Annotated[float, Real(-3600, 3600)]


def per_inch(unit: str, rules: Ruleset) -> float:
    """M1: how many of the unit make an inch."""
    return rules.table.measures.cm_per_inch if unit == "cm" else 1.0


@dataclass(frozen=True)
class Team:
    id: Id
    kind: Annotated[Kind, AnyCase] = "infantry"
    base: BaseName | None = None
    leader: bool = False
    at: Point | None = None
    facing: Facing = 0
    in_: Annotated[Id | None, Field(alias="in")] = None
    seats: Annotated[int, Between(0, 1000)] | None = None
    status: Annotated[Literal["pinned", "bogged", "bailed", "destroyed"], AnyCase] | None = None

    @property
    def is_vehicle(self) -> bool:
        return self.kind in ("tank", "transport")

    @property
    def is_standing(self) -> bool:
        """On the table, on its own base."""
        return self.at is not None

    @property
    def is_placed(self) -> bool:
        """D7: a passenger counts as placed."""
        return self.at is not None or self.in_ is not None


Teams = Annotated[tuple[Team, ...], Listed]


@dataclass(frozen=True)
class Platoon:
    id: Id
    teams: Teams = ()
    skill: Annotated[tuple[Skill, ...], Length(1, 20), Listed, _AsRolled] = ("trained",)
    place: Annotated[Literal["table", "reserve", "ambush", "rear"], AnyCase] = "table"
    mounted_assault: bool = False
    assigned_to: Id | None = None
    area: Outline | None = None

    @property
    def skill_unknown(self) -> bool:
        return len(self.skill) > 1

    @cached_property
    def is_transport(self) -> bool:
        return all(team.kind == "transport" for team in self.teams)


@dataclass(frozen=True)
class Formation(Platoon):
    """An entry in a company's list: one platoon, or the parts of a multi-part one."""

    parts: Annotated[tuple[Platoon, ...], Listed] = ()


@dataclass(frozen=True)
class Company:
    zone: Outline | None = None
    reserves: bool = False
    ambush: Annotated[int, Between(0, 1000)] = 0
    morale_failed: bool = False
    platoons: Annotated[tuple[Formation, ...], Listed] = ()
    warriors: Teams = ()
    independents: Teams = ()

    def each_platoon(self) -> Iterator[tuple[Path, Platoon]]:
        """D6: each part is a platoon for every purpose. They come in the order of deployment."""
        for index, entry in enumerate(self.platoons):
            if not entry.parts:
                yield ("platoons", index), entry
            for number, part in enumerate(entry.parts):
                yield ("platoons", index, "parts", number), part


@dataclass(frozen=True)
class Objective:
    id: Id
    at: Point
    facing: Facing = 0
    holder: Annotated[Side, AnyCase] | None = None


class Piece(NamedTuple):
    """A team, with where it belongs in its company and in the file."""

    team: Team
    side: Side
    role: Role
    platoon: Platoon | None
    path: Path


@dataclass(frozen=True)
class Position:
    unit: Unit = "in"
    table: TableSize | None = None
    objectives: Annotated[tuple[Objective, ...], Length(0, 100), Listed] = ()
    red: Annotated[Company, Section] = Company()
    blue: Annotated[Company, Section] = Company()
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD

    def company(self, side: Side) -> Company:
        return self.red if side == "red" else self.blue

    @property
    def per_inch(self) -> float:
        return per_inch(self.unit, self.rules)

    @cached_property
    def pieces(self) -> list[Piece]:
        pieces = []
        for side in SIDES:
            company = self.company(side)
            groups: list[tuple[Role, Platoon | None, Path, tuple[Team, ...]]] = [
                ("platoon", platoon, (*path, "teams"), platoon.teams)
                for path, platoon in company.each_platoon()
            ]
            groups.append(("warrior", None, ("warriors",), company.warriors))
            groups.append(("independent", None, ("independents",), company.independents))
            for role, platoon, path, teams in groups:
                pieces += [
                    Piece(team, side, role, platoon, (side, *path, index))
                    for index, team in enumerate(teams)
                ]
        return pieces

    @cached_property
    def by_id(self) -> dict[str, Piece]:
        return {piece.team.id: piece for piece in self.pieces}
