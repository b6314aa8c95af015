"""Spots for a move that gets a platoon into transports, or out of them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import cos, dist, sin, tau

from rubezh.table.footprints import Footprints
from rubezh.table.play.actions import Offer, Spot
from rubezh.table.play.landing import loading, spotted
from rubezh.table.play.lattice import find_room
from rubezh.table.play.moving import Move, allowance
from rubezh.table.play.sites import Site, base_faults
from rubezh.table.play.state import Board, PlayTeam

_RINGS, _BEARINGS = 8, 16


def dismounting(board: Board, offer: Offer) -> list[Spot] | None:
    """In formation if that is legal, and otherwise each team wherever it may stand."""
    riders = [board.teams[name] for name in offer.teams if board.teams[name].in_]
    spots = _in_formation(board, offer)
    if len(spots) < len(riders) or (spots and any(Move(board, offer, spots).faults())):
        spots = []
        for rider in riders:
            tries = ([*spots, spot] for spot in _around_its_carrier(board, rider))
            spots = next((t for t in tries if not any(Move(board, offer, t).faults())), spots)
    return spots or None


def _around_its_carrier(board: Board, rider: PlayTeam) -> Iterator[Spot]:
    """Free ground within the team's move, the nearest first."""
    carrier, step = board.footing(rider), allowance(rider, board.rules) / _RINGS
    x, y = carrier.at or ()
    points = [
        (x + ring * step * sin(tau * n / _BEARINGS), y + ring * step * cos(tau * n / _BEARINGS))
        for ring, n in product(range(1, _RINGS + 1), range(_BEARINGS))
    ]
    bases = Footprints([rider.put(at, carrier.facing, None) for at in points], board.rules)
    taken = {number for number, _ in base_faults(board, Site(rider.side, "V4"), bases)}
    return (Spot(rider.id, at, carrier.facing) for n, at in enumerate(points) if n not in taken)


def _in_formation(board: Board, offer: Offer) -> list[Spot]:
    aboard = defaultdict(list)
    for name in offer.teams:
        if ride := board.teams[name].in_:
            aboard[ride].append(board.teams[name])
    spots: list[Spot] = []
    for name, riders in aboard.items():
        carrier = board.teams[name]
        site, at = Site(carrier.side, "V4"), carrier.at or ()
        found = find_room(board, site, riders, at, carrier.facing, gap=0.25, nearby=True) or []
        board = board.with_teams(spotted(board, offer, found, "V4"))
        spots += found
    return spots


def mounting(board: Board, offer: Offer) -> list[Spot] | None:
    spots = []
    for team in (board.teams[name] for name in offer.teams):
        here = team.at or ()
        carriers = [
            board.teams[name]
            for name in offer.carriers
            if here and dist(here, board.teams[name].at or ()) <= allowance(team, board.rules)
        ]
        for carrier in loading(board, [team], carriers).values():
            board = board.with_teams([replace(team, at=None, in_=carrier)])
            spots.append(Spot(team.id, in_=carrier))
    return spots or None
