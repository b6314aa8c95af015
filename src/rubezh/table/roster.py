"""A company's list, in the shape of a company file (M5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from rubezh.core.fields import AnyCase, Between, Length, Listed, Word
from rubezh.core.refusals import Path, Problem
from rubezh.core.table_rules import Inches, Motivation, Skill
from rubezh.core.text import Text, Words
from rubezh.table.position import BaseName, Kind

MAX_TEAMS = 750
MAX_PLATOONS = 150
ListedSkill = Annotated[Literal["conscript", "trained", "veteran", "unknown"], AnyCase]


@dataclass(frozen=True)
class TeamEntry:
    """`count` teams alike. `type` names the standard team that the entry started from."""

    type: Word = ""
    name: Words = Text()
    count: Annotated[int, Between(1, 30)] = 1
    kind: Annotated[Kind, AnyCase] = "infantry"
    base: BaseName | None = None
    range: Inches = 0
    rate: Annotated[int, Between(0, 10)] = 0
    punch: Annotated[int, Between(0, 20)] = 0
    armour: Annotated[int, Between(0, 20)] = 0
    seats: Annotated[int, Between(0, 1000)] | None = None


TeamEntries = Annotated[tuple[TeamEntry, ...], Length(0, 30), Listed]


@dataclass(frozen=True)
class PlatoonEntry:
    """Its first team that is not a transport leads it. Quality defaults to the company's."""

    name: Words = Text()
    teams: TeamEntries = ()
    skill: ListedSkill | None = None
    motivation: Motivation | None = None
    mounted_assault: bool = False
    attachments: bool = False

    @property
    def is_transport(self) -> bool:
        return all(team.kind == "transport" for team in self.teams)


@dataclass(frozen=True)
class FormationEntry(PlatoonEntry):
    """One platoon, or the parts of a multi-part one."""

    parts: Annotated[tuple[PlatoonEntry, ...], Length(0, 10), Listed] = ()


@dataclass(frozen=True)
class Roster:
    name: Words
    platoons: Annotated[tuple[FormationEntry, ...], Length(1, MAX_PLATOONS), Listed]
    skill: Skill = "trained"
    motivation: Motivation = "confident"
    commander: TeamEntry | None = None
    second_in_command: TeamEntry | None = None
    support: TeamEntries = ()
    warriors: TeamEntries = ()
    independents: TeamEntries = ()

    def each_platoon(self) -> Iterator[tuple[Path, PlatoonEntry]]:
        """D6: each part is a platoon."""
        for index, entry in enumerate(self.platoons):
            if not entry.parts:
                yield ("platoons", index), entry
            for number, part in enumerate(entry.parts):
                yield ("platoons", index, "parts", number), part

    @property
    def officers(self) -> list[TeamEntry]:
        return [team for team in (self.commander, self.second_in_command) if team]

    @property
    def size(self) -> int:
        in_platoons = [team for _, platoon in self.each_platoon() for team in platoon.teams]
        others = (*self.officers, *self.support, *self.warriors, *self.independents)
        return sum(team.count for team in (*in_platoons, *others))


def problems(roster: Roster) -> Iterator[Problem]:
    if not roster.name:
        yield Problem("no_value", ("name",))
    if roster.size > MAX_TEAMS:
        yield Problem("too_many_teams", (), {"limit": MAX_TEAMS})
    for index, entry in enumerate(roster.platoons):
        if entry.parts and entry != FormationEntry(entry.name, parts=entry.parts):
            yield Problem("more_than_parts", ("platoons", index), rule="D6")
    for path, platoon in roster.each_platoon():
        if not platoon.teams:
            yield Problem("no_teams", (*path, "teams"), rule="M5")
        elif platoon.attachments and platoon.is_transport:
            yield Problem("transports_attached", (*path, "attachments"), rule="D8")
    if all(platoon.teams and platoon.is_transport for _, platoon in roster.each_platoon()):
        yield Problem("only_transports", ("platoons",), rule="M5")
    for key in ("commander", "second_in_command"):
        officer: TeamEntry | None = getattr(roster, key)
        if officer and officer.count > 1:
            yield Problem("too_large", (key, "count"), {"given": officer.count, "limit": 1})
        if officer and officer.kind == "transport":
            yield Problem("lone_transport", (key,), rule="T1")
    for key in ("warriors", "independents"):
        for index, team in enumerate(getattr(roster, key)):
            if team.kind == "transport":
                yield Problem("lone_transport", (key, index), rule="T1")
