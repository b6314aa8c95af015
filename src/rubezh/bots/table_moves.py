"""Moves that all the table's bots try."""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, degrees, sin

from rubezh.table.footprints import core_of
from rubezh.table.play.actions import Action, Offer, Spot
from rubezh.table.play.game import spot_faults
from rubezh.table.play.moving import allowance
from rubezh.table.play.state import Board, PlayTeam
from rubezh.table.play.suggestions import suggestion
from rubezh.table.position import Point


def standing(board: Board, offer: Offer) -> list[PlayTeam]:
    return [team for team in map(board.teams.__getitem__, offer.teams) if team.at]


def pace(board: Board, teams: Sequence[PlayTeam]) -> float:
    """How far they can all go."""
    return min((allowance(team, board.rules) for team in teams), default=0)


def marches(teams: Sequence[PlayTeam], ways: Iterable[tuple[float, float]]) -> Iterator[list[Spot]]:
    """The teams in formation, after each bearing (radians from +y) and distance."""
    for bearing, distance in ways:
        if not distance:  # a ruleset may allow no move at all
            continue
        across, ahead = distance * sin(bearing), distance * cos(bearing)
        moved = [(team, (team.at[0] + across, team.at[1] + ahead)) for team in teams if team.at]
        yield [Spot(team.id, at, round(degrees(bearing) / 90) * 90) for team, at in moved]
        yield [Spot(team.id, at, team.facing) for team, at in moved]


def landings(board: Board, offer: Offer, mounted: bool, near: Point) -> Iterator[list[Spot] | None]:
    """Last comes the referee's own suggestion: if that finds room, R3 says that reserves come."""
    yield suggestion(board, offer, mounted, near)
    yield suggestion(board, offer)


def first_legal(board: Board, offer: Offer, tries: Iterable[list[Spot] | None]) -> Action | None:
    for spots in filter(None, tries):
        if offer.do == "move" and _surely_overlap(board, spots):
            continue
        action = Action(offer.do, offer.subject, spots=tuple(spots))
        if not any(spot_faults(board, offer, action)):
            return action
    return None


def _surely_overlap(board: Board, spots: Sequence[Spot]) -> bool:
    """Most trial moves fail by M4, and this finds it out without making any shapes."""
    rules, lifted = board.rules, {spot.id for spot in spots}
    if "cores" not in board.memo:
        board.memo["cores"] = {
            team.id: (*team.at, *core_of(team, team.facing, rules))
            for team in board.teams.values()
            if team.at
        }
    taken = [box for name, box in board.memo["cores"].items() if name not in lifted]
    slack = 4 * rules.measures.tolerance
    for spot in spots:
        if spot.at:
            (x, y), (wide, deep) = spot.at, core_of(board.teams[spot.id], spot.facing, rules)
            for its_x, its_y, its_wide, its_deep in taken:
                if (
                    abs(x - its_x) + slack < wide + its_wide
                    and abs(y - its_y) + slack < deep + its_deep
                ):
                    return True
            taken.append((x, y, wide, deep))
    return False
