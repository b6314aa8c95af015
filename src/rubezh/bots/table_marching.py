"""Where a platoon's teams could go in one move: V1, V2 and V5, near enough to sift trials by."""

from math import atan2, degrees

import numpy as np
import shapely

from rubezh.bots.table_forces import Force
from rubezh.bots.table_formations import Formations, Lattice, distinct, gather, lattice, strays
from rubezh.bots.table_geometry import Array, clashes, gaps, landscape, run_through, spans
from rubezh.bots.table_skirmish import Skirmish
from rubezh.table.ground import meets
from rubezh.table.play.actions import Offer
from rubezh.table.play.moving import allowance

SWERVES = np.radians([0, 20, -20, 45, -45]).tolist()
_MOST_CELLS = 260
_HAIR = 0.001


def quarter_turn(here: Array, towards: Array) -> float:
    return round(degrees(atan2(*(towards - here))) / 90) % 4 * 90


class March:
    """The first trial leaves every team where it is, even one that is to get off its carrier."""

    def __init__(
        self, skirmish: Skirmish, offer: Offer, party: Force, goal: Array, anchors: int
    ) -> None:
        self.board, self.party, self.enemy = skirmish.board, party, skirmish.enemy
        self.land, rules = landscape(self.board.setup.ground), self.board.rules
        teams, here, count = party.teams, party.at.mean(0), len(party.teams)
        self.mobile = np.array([team.id in offer.teams for team in teams])
        self.aboard = np.array([bool(self.board.teams[team.id].in_) for team in teams])
        self.slow = np.array([allowance(team, rules, rough=True) for team in teams])
        ours = {team.id for team in teams}
        others = np.array([team.id not in ours for team in skirmish.own.teams], bool)
        self._taken = np.concatenate([skirmish.own.at[others], self.enemy.at])
        self._taken_half = np.concatenate([skirmish.own.half[others], self.enemy.half])
        self._table = np.array(self.board.setup.ground.table.bounds[2:])

        facing = quarter_turn(here, goal)
        grid = self._free_cells(facing)
        marched = self._in_formation(goal - here)
        points = np.concatenate([party.at, grid.cells, marched])
        allowed, rough = self._paths(points, grid.half)
        cells = slice(count, count + len(grid.cells))
        # Anchors out of reach draw the teams as far that way as they can go.
        foes = self.enemy.at[spans(here[None], self.enemy.at)[0].argsort(kind="stable")[:12:2]]
        spread = grid.cells[allowed[:, cells].any(0)]
        spread = spread[:: len(spread) // anchors + 1]
        covered = self.land.cover.hold(points[: cells.stop])
        gathered = gather(
            party,
            grid,
            np.concatenate([[goal], foes, spread]),
            covered,
            allowed[:, cells],
            ~self.aboard,
        )
        own = np.arange(count)[:, None]
        rigid = np.arange(cells.stop, len(points)).reshape(-1, count).T
        free = np.concatenate([np.ones(cells.stop, bool), self._is_free(marched, len(rigid.T))])
        rigid = rigid[:, (allowed[own, rigid] & free[rigid]).all(0)]
        places = distinct(np.concatenate([own, rigid, gathered], 1))
        astray = strays(self.board, party, points.T[:, places], grid.half)[self.mobile].sum(0)
        places = places[:, astray <= astray[0]]

        as_they_are = [team.facing for team in teams]
        facings = [
            *as_they_are,
            *[facing] * len(grid.cells),
            *as_they_are * (len(marched) // count),
        ]
        self.formations = Formations(party, points, places, np.array(facings))
        self.half, self.moved = grid.half, places != own
        self.may_bog = rough[own, places] & self.moved

    def _free_cells(self, facing: float) -> Lattice:
        party = self.party
        low = np.maximum((party.at - party.pace[:, None]).min(0) - 2, 0)
        high = np.minimum((party.at + party.pace[:, None]).max(0) + 2, self._table)
        most = _MOST_CELLS + len(party.teams)
        cells, half = lattice(party, facing, low, high, party.at.mean(0), most)
        cells = cells[(spans(party.at, cells) <= party.pace[:, None])[self.mobile].any(0)]
        return Lattice(cells[~self._is_taken(cells, half.max(0))], half)

    def _is_taken(self, points: Array, half: Array) -> Array:
        taken = clashes(points, half, self._taken, self._taken_half).any(1)
        impassable = self.board.setup.ground.impassable
        if len(impassable) and len(points):
            taken |= meets(shapely.box(*(points - half).T, *(points + half).T), impassable)
        return np.asarray(taken)

    def _is_free(self, marched: Array, ways: int) -> Array:
        half = np.tile(self.party.half, (ways, 1))
        on_table = ((marched >= half) & (marched <= self._table - half)).all(1)
        return np.asarray(on_table & ~self._is_taken(marched, half))

    def _in_formation(self, way: Array) -> Array:
        """A lattice wastes some of a move, and these do not."""
        if self.aboard.any() or not self.mobile.all():
            return np.zeros((0, 2))
        bearings = np.add(atan2(*way), SWERVES)
        paces = sorted({float(self.party.pace.min()), float(self.slow.min())})
        steps = np.stack([np.sin(bearings), np.cos(bearings)], 1)
        shifts = np.concatenate([steps * (pace - 2 * _HAIR) for pace in paces])
        return np.asarray(shifts[:, None] + self.party.at).reshape(-1, 2)

    def _paths(self, points: Array, half: Array) -> tuple[Array, Array]:
        """[team, point]: whether it may go there, and whether it risks bogging on the way."""
        party, enemy = self.party, self.enemy
        far = spans(party.at, points)
        vehicles = np.array([team.is_vehicle for team in party.teams])[:, None]
        rough = np.zeros(far.shape, bool)
        if vehicles.any():
            rough = self.land.rough.crossed(party.at, points) & vehicles
        allowed = far <= np.where(rough, self.slow[:, None], party.pace[:, None]) - _HAIR
        allowed &= self.mobile[:, None] & ~self.land.impassable.crossed(party.at, points)
        close = (spans(party.at, enemy.at) < party.pace[:, None] + 2).any(0)
        if close.any():
            allowed &= ~run_through(party.at, points, enemy.at[close], enemy.half[close])
        pinned = any(
            self.board.platoons[each.platoon].pinned
            for team in party.teams
            for each in (team, *self.board.riders(team.id))
        )
        if pinned and enemy.teams:
            before = gaps(party.at.T[:, :, None], party.half, enemy.at, enemy.half).min(1)
            after = gaps(points.T[:, None], half.max(0)[None], enemy.at, enemy.half).min(1)
            allowed &= after >= before
        return allowed, rough
