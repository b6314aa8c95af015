"""Turns the companies' lists into the pieces of a game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from rubezh.core.names import SIDES, Side
from rubezh.core.text import Text
from rubezh.table.play.state import Board, PlayObjective, PlayPlatoon, PlayTeam, Setup
from rubezh.table.roster import Roster, TeamEntry


def muster(setup: Setup, rosters: Mapping[Side, Roster]) -> Board:
    """Red's second platoon is `r2`, and its leader `r2.1`. The objectives are `o1` onwards."""
    platoons = {}
    teams: dict[str, PlayTeam] = {}
    for side in SIDES:
        areas, dealt = len(setup.mission.orders(side).areas), count()
        for platoon, entries in _platoons(side, rosters[side]):
            if areas and platoon.role in ("platoon", "support") and not platoon.is_transport:
                platoon = replace(platoon, area=next(dealt) % areas)
            platoons[platoon.id] = platoon
            teams |= {team.id: team for team in _teams(platoon, entries)}
    objectives = [
        PlayObjective(f"o{number}", goal.at, holder=goal.holder)
        for number, goal in enumerate(setup.mission.objectives, 1)
    ]
    return Board(setup, teams, platoons, {objective.id: objective for objective in objectives})


def _platoons(side: Side, roster: Roster) -> Iterator[tuple[PlayPlatoon, list[TeamEntry]]]:
    numbers = count(1)

    def platoon(name: Text, **settings: Any) -> PlayPlatoon:
        quality: dict[str, Any] = {"skill": roster.skill, "motivation": roster.motivation}
        return PlayPlatoon(f"{side[0]}{next(numbers)}", side, name, **quality | settings)

    for _, entry in roster.each_platoon():
        known = entry.skill != "unknown"
        listed = platoon(
            entry.name,
            skill=(entry.skill or roster.skill) if known else None,
            motivation=(entry.motivation or roster.motivation) if known else None,
            is_transport=entry.is_transport,
            mounted_assault=entry.mounted_assault,
            attachments=entry.attachments,
        )
        yield listed, _singly(entry.teams)
    if roster.support:
        yield platoon(Text(), role="support", is_support=True), _singly(roster.support)
    for rank in ("commander", "second_in_command"):
        if officer := getattr(roster, rank):
            yield platoon(Text(), role="warrior", rank=rank), [officer]
    for role, entries in (("warrior", roster.warriors), ("independent", roster.independents)):
        for team in _singly(entries):
            yield platoon(team.name, role=role), [team]


def _singly(entries: Iterable[TeamEntry]) -> list[TeamEntry]:
    teams = [entry for entry in entries for _ in range(entry.count)]
    return sorted(teams, key=lambda team: team.kind == "transport")


def _teams(platoon: PlayPlatoon, entries: list[TeamEntry]) -> Iterator[PlayTeam]:
    for number, entry in enumerate(entries, 1):
        yield PlayTeam(
            f"{platoon.id}.{number}",
            entry.kind,
            entry.base,
            leader=number == 1,
            seats=entry.seats,
            side=platoon.side,
            platoon=platoon.id,
            name=entry.name,
            range=entry.range,
            rate=entry.rate,
            punch=entry.punch,
            armour=entry.armour,
        )
