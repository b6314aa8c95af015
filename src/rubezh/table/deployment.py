"""Whether a deployment is legal, and every rule that it breaks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import shapely

from rubezh.core.names import SIDES, Side
from rubezh.core.table_rules import TableRules
from rubezh.table.command import Member, command_distance, command_gaps
from rubezh.table.footprints import Footprints, overhang, overlap_depth
from rubezh.table.layout import Layout
from rubezh.table.position import Company, Outline, Piece, Platoon
from rubezh.table.transports import transport_violations
from rubezh.table.violation import Violation

MAX_OVERLAPS_LISTED = 200


def violations(layout: Layout) -> list[Violation]:
    found = [
        *objectives_off_table(layout.objectives, layout.table),
        *_overlaps(layout),
        *_out_of_bounds(layout),
        *out_of_command(layout.position.pieces, layout),
    ]
    for side in SIDES:
        company = layout.position.company(side)
        for _, platoon in company.each_platoon():
            found += placing(side, platoon)
        found += held_back(side, company, layout.rules)
    return [*found, *transport_violations(layout.position)]


def out_of_command(pieces: Sequence[Piece], footprints: Footprints) -> Iterator[Violation]:
    """D4, D5: every team of a platoon is placed in command."""
    members = [
        Member(team, platoon.id, command_distance(team, platoon.skill, footprints.rules))
        for team, _, _, platoon, _ in pieces
        if platoon
    ]
    gaps = command_gaps(members, footprints)
    for team, side, _, platoon, _ in pieces:
        if platoon and team.id in gaps:
            rule = "D5" if platoon.skill_unknown else "D4"
            cause = "leader_off_table" if gaps[team.id] is None else "out_of_command"
            yield Violation(rule, cause, side, (team.id,), gaps[team.id])


def objectives_off_table(objectives: Footprints, table: shapely.Polygon) -> Iterator[Violation]:
    """O1: an objective lies wholly on the table."""
    for number in objectives.outside(table):
        distance = overhang(objectives.bases[number], table)
        yield Violation("O1", "off_table", None, (objectives.ids[number],), distance)


def _overlaps(layout: Layout) -> Iterator[Violation]:
    """M4: bases may touch, but not overlap."""
    for first, second in islice(layout.overlaps(), MAX_OVERLAPS_LISTED):
        one, other = layout.standing[first], layout.standing[second]
        depth = overlap_depth(layout.bases[first], layout.bases[second])
        yield Violation("M4", "overlap", one.side, (one.team.id, other.team.id), depth)


def _allowed_ground(piece: Piece, company: Company) -> tuple[str, list[Outline]]:
    """D3: the cause to give if the team is outside, and the regions that it may use."""
    if piece.platoon and piece.platoon.area:
        return "outside_area", [piece.platoon.area]
    if company.zone:
        return "outside_zone", [company.zone]
    areas = [] if piece.platoon else [each.area for _, each in company.each_platoon() if each.area]
    return "outside_area" if areas else "nowhere_to_deploy", areas


def _out_of_bounds(layout: Layout) -> Iterator[Violation]:
    """D3: every team stands wholly on the table, and inside its zone or area."""
    on_table = shapely.covers(layout.table, layout.shrunk)
    groups = defaultdict(list)
    for number, piece in enumerate(layout.standing):
        if on_table[number]:
            own_area = piece.platoon.id if piece.platoon and piece.platoon.area else None
            groups[piece.side, piece.role, own_area].append(number)
        else:
            distance = overhang(layout.bases[number], layout.table)
            yield Violation("D3", "off_table", piece.side, (piece.team.id,), distance)
    for numbers in groups.values():
        first = layout.standing[numbers[0]]
        cause, outlines = _allowed_ground(first, layout.position.company(first.side))
        ground = shapely.union_all([layout.region(outline) for outline in outlines])
        shapely.prepare(ground)
        for number, fits in zip(
            numbers, shapely.covers(ground, layout.shrunk[numbers]), strict=True
        ):
            if not fits:
                gap = overhang(layout.bases[number], ground) if outlines else None
                yield Violation("D3", cause, first.side, (layout.standing[number].team.id,), gap)


def placing(side: Side, platoon: Platoon) -> Iterator[Violation]:
    """D7: a platoon on the table places all but its own transports, and any other places none."""
    if platoon.place == "rear" and not platoon.is_transport:
        yield Violation("D7", "in_the_rear", side, (platoon.id,))
    for team in platoon.teams:
        may_wait = team.kind == "transport" and not platoon.is_transport  # T1
        if platoon.place != "table" and team.is_placed:
            yield Violation("D7", "placed_but_held_back", side, (team.id, platoon.id))
        elif platoon.place == "table" and not team.is_placed and not may_wait:
            yield Violation("D7", "not_placed", side, (team.id, platoon.id))


def fewest_in_reserve(platoons: int, rules: TableRules) -> int:
    """R1."""
    return -(-platoons // rules.reserve_divisor)


def held_back(side: Side, company: Company, rules: TableRules) -> Iterator[Violation]:
    """R1, R2: how many platoons are in reserve and in ambush. T6: transport ones do not count."""
    counted = [platoon for _, platoon in company.each_platoon() if not platoon.is_transport]
    reserve = tuple(platoon.id for platoon in counted if platoon.place == "reserve")
    ambush = tuple(platoon.id for platoon in counted if platoon.place == "ambush")
    needed = fewest_in_reserve(len(counted), rules)
    if company.reserves and len(reserve) < needed:
        yield Violation(
            "R1", "too_few_in_reserve", side, reserve, number=len(reserve), limit=needed
        )
    if not company.reserves and reserve:
        yield Violation("R1", "no_reserves_allowed", side, reserve)
    if len(ambush) > company.ambush:
        yield Violation("R2", "too_many_in_ambush", side, ambush, None, len(ambush), company.ambush)
