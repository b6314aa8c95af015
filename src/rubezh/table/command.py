"""M6: which teams are in command."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

import shapely

from rubezh.core.table_rules import TableRules
from rubezh.table.footprints import Footprints
from rubezh.table.position import Team

_SMALL = 16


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


def _in_doubt(everyone: Iterable[Member], footprints: Footprints) -> Iterator[Member]:
    """Leaves out each small platoon that is in command by its centres alone, as most are."""
    platoons = defaultdict(list)
    for member in everyone:
        if (base := footprints.index.get(member.team.in_ or member.team.id)) is not None:
            platoons[member.platoon].append((member, base))
    centres = footprints.centres.tolist()
    # Two bases' edges are at least this much nearer than their centres.
    spare = min(min(size.front, size.depth) for size in vars(footprints.rules.bases).values())
    for placed in platoons.values():
        links = (
            (team, other)
            for team, (member, base) in enumerate(placed if len(placed) <= _SMALL else ())
            for other, (_, its_base) in enumerate(placed)
            if dist(centres[base], centres[its_base]) - spare <= member.reach
        )
        leaders = (number for number, (member, _) in enumerate(placed) if member.team.leader)
        if len(in_command(leaders, links)) < len(placed):
            yield from (member for member, _ in placed)


def command_gaps(everyone: Iterable[Member], footprints: Footprints) -> dict[str, float | None]:
    """Each team on the table that is out of command, and by how much; None if its leader is off."""
    members = list(_in_doubt(everyone, footprints))
    if not members:
        return {}
    # A passenger measures from its carrier.
    base_of = [footprints.index[member.team.in_ or member.team.id] for member in members]
    riding = defaultdict(list)
    for number, (member, base) in enumerate(zip(members, base_of, strict=True)):
        riding[member.platoon, base].append(number)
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
