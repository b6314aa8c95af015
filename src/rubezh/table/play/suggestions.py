"""Spots to start from, for a player, a bot or "Deploy for me"."""

from math import atan2, cos, degrees, radians, sin

import shapely

from rubezh.core.names import ENEMY
from rubezh.table.play.actions import Offer, Spot
from rubezh.table.play.landing import landing_faults, loading, spotted
from rubezh.table.play.lattice import find_room
from rubezh.table.play.mounting import dismounting, mounting
from rubezh.table.play.objectives import objective_spots
from rubezh.table.play.sites import Site, site_of
from rubezh.table.play.state import Board, PlayTeam
from rubezh.table.position import Point

_FRONTAGE = 11  # inches, for a platoon in line


def suggestion(
    board: Board, offer: Offer, mounted: bool | None = None, near: Point | None = None
) -> list[Spot] | None:
    """Legal spots, or None if no room is found. For a move, spots that mount or dismount."""
    if offer.do == "objective":
        spot = next(objective_spots(board, offer.subject), None)
        return None if spot is None else [spot]
    if offer.do == "move":
        return mounting(board, offer) if mounted else dismounting(board, offer)
    return landing_spots(board, offer, site_of(board, offer), mounted, near)


def landing_spots(
    board: Board, offer: Offer, site: Site, mounted: bool | None = None, near: Point | None = None
) -> list[Spot] | None:
    """They have passed the check that a player's would."""
    if mounted is None:  # a side that has objectives to take wants its transports
        mounted = bool(board.setup.mission.orders(site.side).needs)
    anchor = near or _anchor(board, offer, site)
    for rides, gap in ((mounted, 0.5), (not mounted, 0.5), (True, 0), (False, 0)):
        standing, seated = _party(board, offer, rides)
        spots = find_room(board, site, standing, anchor, _facing(board, site, anchor), gap=gap)
        if spots:
            spots += [Spot(rider, in_=carrier) for rider, carrier in seated.items()]
            teams = spotted(board, offer, spots, site.rule)
            if not any(landing_faults(board, offer, teams, site)):
                return spots
    return None


def ride_choices(board: Board, offer: Offer) -> list[bool]:
    """The values of `mounted` that would make a difference to the suggestion."""
    if offer.do == "move":
        aboard = any(board.teams[name].in_ for name in offer.teams)
        return [True] * bool(mounting(board, offer)) + [False] * aboard
    differ = _party(board, offer, True)[1] != _party(board, offer, False)[1]
    return [True, False] * differ


def _party(board: Board, offer: Offer, mounted: bool) -> tuple[list[PlayTeam], dict[str, str]]:
    """Who stands, carriers first, and who rides in what."""
    teams = [board.teams[name] for name in offer.teams]
    if offer.do == "forward":
        return teams, {}
    transports = [team for team in teams if team.kind == "transport"]
    assigned = [team for team in transports if team.platoon != offer.subject]
    own = [team for team in transports if team.platoon == offer.subject]
    carriers = assigned + own if mounted else [] if offer.do == "arrive" else assigned
    seated = loading(board, teams, carriers)
    assault = board.platoons[offer.subject].mounted_assault
    standing = [t for t in carriers if assault or t in assigned or t.id in seated.values()]
    return standing + [t for t in teams if t not in transports and t.id not in seated], seated


def _anchor(board: Board, offer: Offer, site: Site) -> Point:
    """Platoons face the objectives in turn. Lone teams and transports go by a platoon."""
    platoon = board.platoons[offer.subject]
    placed = [each for each in board.platoons_of(site.side, "table") if each.is_counted]
    friends = site.friends
    if platoon.role != "platoon" and placed:
        host = placed[int(platoon.id[1:]) % len(placed)]
        friends = (board.footing(board.on_table(host.id)[-1]).id,)
    goals = [board.teams[friends[0]].at] if friends else [o.at for o in board.objectives.values()]
    goal = shapely.Point(goals[len(placed) % len(goals)] or ())
    x, y = shapely.shortest_line(site.region or goal, goal).coords[0]
    # Those that share an objective stand to its left and right by turns.
    rank = 0 if friends else len(placed) // len(goals)
    aside = _FRONTAGE * ((rank + 1) // 2) * (-1) ** rank
    facing = radians(_facing(board, site, (x, y)))
    return x + aside * cos(facing), y - aside * sin(facing)


def _facing(board: Board, site: Site, anchor: Point) -> float:
    orders = board.setup.mission.orders(ENEMY[site.side])
    theirs = board.setup.ground.region([orders.zone] if orders.zone else orders.areas)
    x, y = shapely.shortest_line(theirs, shapely.Point(anchor)).coords[0]
    return degrees(atan2(x - anchor[0], y - anchor[1]))
