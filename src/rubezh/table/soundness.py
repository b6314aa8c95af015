"""Whether a position makes sense at all. One that does may still break the rules."""

from collections.abc import Iterator

import shapely

from rubezh.core.names import SIDES
from rubezh.core.refusals import Path, Problem
from rubezh.table.position import Position

MAX_TEAMS = 1500


def problems(position: Position) -> Iterator[Problem]:
    if len(position.pieces) > MAX_TEAMS:
        yield Problem("too_many_teams", (), {"limit": MAX_TEAMS})
        return
    if position.red.morale_failed and position.blue.morale_failed:
        yield Problem("both_fled", ("blue", "morale_failed"), rule="O5")
    yield from _repeated_ids(position)
    yield from _team_problems(position)
    yield from _platoon_problems(position)


def _repeated_ids(position: Position) -> Iterator[Problem]:
    ids: dict[Path, str] = {
        ("objectives", n): each.id for n, each in enumerate(position.objectives)
    }
    for side in SIDES:
        company = position.company(side)
        ids |= {(side, "platoons", n): entry.id for n, entry in enumerate(company.platoons)}
        ids |= {(side, *path): platoon.id for path, platoon in company.each_platoon()}
    ids |= {piece.path: piece.team.id for piece in position.pieces}
    seen = set()
    for path, name in ids.items():
        if name in seen:
            yield Problem("repeated_id", (*path, "id"), {"given": name})
        seen.add(name)


def _team_problems(position: Position) -> Iterator[Problem]:
    for team, _, _, _, path in position.pieces:
        if team.in_ is not None and team.at is not None:
            yield Problem("at_and_in", path, {"given": team.id})
        elif team.in_ is not None and team.in_ not in position.by_id:
            carriers = [each.team.id for each in position.pieces if each.team.kind == "transport"]
            yield Problem("no_such_team", (*path, "in"), {"given": team.in_, "choices": carriers})


def _platoon_problems(position: Position) -> Iterator[Problem]:
    platoons = {
        (side, *path): platoon
        for side in SIDES
        for path, platoon in position.company(side).each_platoon()
    }
    names = dict.fromkeys(platoon.id for platoon in platoons.values())
    wholes = {e.id for side in SIDES for e in position.company(side).platoons if e.parts}
    outlines = {(side, "zone"): position.company(side).zone for side in SIDES} | {
        (*path, "area"): platoon.area for path, platoon in platoons.items()
    }
    for path, platoon in platoons.items():
        if (leaders := sum(team.leader for team in platoon.teams)) != 1:
            yield Problem("leaders", path, {"given": platoon.id, "leaders": leaders}, "M5")
        load, place = platoon.assigned_to, (*path, "assigned_to")
        if load in wholes:
            yield Problem("assigned_to_whole", place, {"given": load}, "D6")
        elif load is not None and load not in names:
            yield Problem("no_such_platoon", place, {"given": load, "choices": list(names)})
    for path, outline in outlines.items():
        if outline and not shapely.Polygon(outline).is_valid:
            yield Problem("not_simple", path)
