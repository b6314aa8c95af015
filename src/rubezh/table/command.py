"""M6: which teams are in command."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import shapely

from rubezh.core.ruleset import TableRules
from rubezh.table.layout import Layout
from rubezh.table.position import Piece, Platoon, Team


def command_distance(team: Team, platoon: Platoon, rules: TableRules) -> float:
    """M6; by D5, at the worst skill that the platoon could get."""
    distance: float = min(getattr(rules.command, skill) for skill in platoon.skill)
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


def out_of_command(layout: Layout) -> Iterator[tuple[Piece, Platoon, float | None]]:
    """Each team on the table that is out of command, and by how much; None if its leader is off."""
    members: list[tuple[Piece, Platoon]] = []
    base_of: list[int] = []  # a passenger measures from its carrier
    riding = defaultdict(list)
    for piece in layout.position.pieces:
        base = layout.index.get(piece.team.in_ or piece.team.id)
        if piece.platoon and base is not None:
            riding[piece.platoon.id, base].append(len(members))
            members.append((piece, piece.platoon))
            base_of.append(base)
    shapes = layout.bases[base_of]
    reach = [command_distance(piece.team, platoon, layout.rules) for piece, platoon in members]
    links = (
        (team, other)
        for team, base in layout.near(shapes, reach)
        for other in riding.get((members[team][1].id, base), ())
    )
    commanded = in_command((n for n, (p, _) in enumerate(members) if p.team.leader), links)

    anchors = defaultdict(list)
    for number in commanded:
        anchors[members[number][1].id].append(number)
    for number, (piece, platoon) in enumerate(members):
        if number not in commanded:
            gaps = shapely.distance(shapes[number], shapes[anchors[platoon.id]])
            yield piece, platoon, float(gaps.min()) - reach[number] if len(gaps) else None
