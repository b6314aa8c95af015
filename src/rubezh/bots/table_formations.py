"""The ways in which a platoon might stand: on a lattice about many anchors, or as it is, moved."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from rubezh.bots.table_forces import Force
from rubezh.bots.table_geometry import Array, clashes, half_size, spans
from rubezh.table.command import command_distance
from rubezh.table.play.actions import Spot
from rubezh.table.play.state import Board

LARGEST_PARTY = 24  # teams on their own bases; the work grows with the square of this
_SPACING = 0.05  # inches between bases
_COVER, _LOYALTY = 2.5, 3.0  # inches that a team goes out of its way, for cover or to stand still
_LARGEST_CHECKED = 16  # teams, for command


@dataclass
class Formations:
    """`places[team, trial]` numbers one of the `points`, of which the teams' own come first."""

    party: Force
    points: Array
    places: Array
    facings: Array

    def spots(self, trial: int) -> Iterator[Spot]:
        for team, place in zip(self.party.teams, self.places[:, trial], strict=True):
            yield Spot(team.id, tuple(self.points[place].tolist()), float(self.facings[place]))


class Lattice(NamedTuple):
    """Cells that any of the party's bases fits in. `half` is each team's size when it is in one."""

    cells: Array
    half: Array


def lattice(
    party: Force, facing: float, low: Array, high: Array, focus: Array, most: int
) -> Lattice:
    """The `most` cells nearest the focus, of those that lie wholly between two corners."""
    half = np.array([half_size(team, facing, party.rules) for team in party.teams])
    margin = half.max(0)
    pitch, low, high = 2 * margin + _SPACING, low + margin, high - margin
    origin = np.clip(focus, low + 1e-6, high - 1e-6)
    steps = np.arange(-(out := ceil(most**0.5)), out + 1)
    x, y = (origin[axis] + steps * pitch[axis] for axis in (0, 1))
    x, y = x[(x >= low[0]) & (x <= high[0])], y[(y >= low[1]) & (y <= high[1])]
    cells = np.stack([x.repeat(len(y)), np.tile(y, len(x))], 1)
    nearest = spans(origin[None], cells)[0].argsort(kind="stable")[:most]
    return Lattice(cells[nearest], half)


def gather(
    party: Force, grid: Lattice, anchors: Array, covered: Array, allowed: Array, may_stay: Array
) -> Array:
    """[team, trial]: each team takes the cell nearest the anchor, of those `allowed` to it.

    Each anchor is tried twice: as tightly as can be, and with a liking for cover and for standing
    still. Cells are numbered after the teams' own spots.
    """
    count = len(party.teams)
    points = np.concatenate([party.at, grid.cells])
    far = spans(anchors, points)
    costs = np.concatenate([far, far - _COVER * covered]).astype("f4")
    costs[len(anchors) :, :count] -= _LOYALTY
    in_the_way = clashes(grid.cells, grid.half.max(0), party.at, party.half)
    barred = np.where(np.concatenate([np.diag(may_stay), allowed], 1), 0, np.inf).astype("f4")
    blocks = np.eye(len(points), dtype=bool)
    blocks[count:, :count], blocks[:count, count:] = in_the_way, in_the_way.T
    trials, places = np.arange(len(costs)), np.zeros((count, len(costs)), int)
    fits = np.ones(len(costs), bool)
    for team in allowed.sum(1).argsort(kind="stable"):
        choices = costs + barred[team]
        places[team] = choices.argmin(1)
        fits &= np.isfinite(choices[trials, places[team]])
        costs[blocks[places[team]]] = np.inf
    return places[:, fits]


def distinct(places: Array) -> Array:
    """Without repeats, and in the same order."""
    firsts = {column.tobytes(): n for n, column in reversed(list(enumerate(places.T)))}
    return places[:, sorted(firsts.values())]


def strays(board: Board, party: Force, at: Array, half: Array) -> Array:
    """M6: [team, trial], whether it is out of command. A large platoon is left to the referee."""
    teams = party.teams
    if not 1 < len(teams) <= _LARGEST_CHECKED or len(party.platoons) > 1:
        return np.zeros(at.shape[1:], bool)
    skills = board.skills(party.platoons[0])
    reach = np.array([command_distance(team, skills, board.rules) for team in teams])
    apart = np.abs(at[:, :, None] - at[:, None]) - (half.T[:, :, None] + half.T[:, None])[..., None]
    links = (np.maximum(apart, 0) ** 2).sum(0) <= reach[:, None, None] ** 2
    leader = board.footing(next(team for team in board.members[teams[0].platoon] if team.leader))
    leading = [team.leader or team.id == leader.id for team in teams]
    first = next((n for n, team in enumerate(teams) if team.leader), leading.index(max(leading)))
    commanded = links[:, first]
    for _ in range(len(teams) // 2):
        commanded = (links & commanded).any(1)
    return np.asarray(~commanded)
