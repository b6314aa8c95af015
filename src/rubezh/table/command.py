"""M6: which teams are in command."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import shapely

from rubezh.core.table_rules import TableRules
from rubezh.table.footprints import Footprints
from rubezh.table.position import Team


class Member(NamedTuple):
    team: Team
    platoon: str
    reach: float


def command_distance(team: Team, skills: Iterable[str], rules: TableRules) -> float:
    """M6; by D5, at the worst skill that the platoon could get."""
    distance: float = min(getattr(rules.command, skill) for skill in skills)
    return distance + (rules.command.tank_bonus if team.kind == "tank" else 0)


def in_command(leaders: Iterable[int], links: Iterable[tuple[int, int]]) -> set[int]:
    """M6: the leaders, and every team linked to one. A link is (a team, one within its reach)."""
    followers = defaultdict(list)
    for team, other in links:
        followers[other].append(team)
    commanded = set(leaders)
    waiting = list(commanded)
    while waiting:
        joining = set(followers[waiting.pop()]) - commanded
        commanded |= joining
        waiting += joining
    return commanded


def command_gaps(everyone: Iterable[Member], footprints: Footprints) -> dict[str, float | None]:
    """Each team on the table that is out of command, and by how much; None if its leader is off."""
    members: list[Member] = []
    base_of: list[int] = []  # a passenger measures from its carrier
    riding = defaultdict(list)
    for member in everyone:
        base = footprints.index.get(member.team.in_ or member.team.id)
        if base is not None:
            riding[member.platoon, base].append(len(members))
            members.append(member)
            base_of.append(base)
    shapes = footprints.bases[base_of]
    links = (
        (team, other)
        for team, base in footprints.near(shapes, [member.reach for member in members])
        for other in riding.get((members[team].platoon, base), ())
    )
    commanded = in_command((n for n, member in enumerate(members) if member.team.leader), links)

    anchors = defaultdict(list)
    for number in commanded:
        anchors[members[number].platoon].append(number)
    gaps: dict[str, float | None] = {}
    for number, (team, platoon, reach) in enumerate(members):
        if number not in commanded:
            distances = shapely.distance(shapes[number], shapes[anchors[platoon]])
            gaps[team.id] = float(distances.min()) - reach if len(distances) else None
    return gaps
