"""Finds room for teams side by side, as near as can be to a point."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import product
from math import ceil

from rubezh.table.footprints import Footprints, size_of
from rubezh.table.play.actions import Spot
from rubezh.table.play.sites import Site, base_faults
from rubezh.table.play.state import Board, PlayTeam
from rubezh.table.position import Point, Team

Cell = tuple[int, int]
_MOST_CELLS_OUT = 80


def find_room(
    board: Board,
    site: Site,
    teams: Sequence[PlayTeam],
    anchor: Point,
    facing: float,
    *,
    gap: float = 0.5,
    nearby: bool = False,
) -> list[Spot] | None:
    """Each team stands next to one before it. The facing is rounded to a quarter turn."""
    quarter = round(facing / 90) % 4
    shapes = {size_of(team, board.rules): team for team in teams}
    pitch = [max(size.front for size in shapes) + gap, max(size.depth for size in shapes) + gap]
    across, up = reversed(pitch) if quarter % 2 else pitch
    left, bottom, right, top = (site.region or board.setup.ground.table).bounds
    # The lattice starts from a cell that is within the bounds, however tight they are.
    x = min(max(anchor[0], left + (across - gap) / 2), right - (across - gap) / 2)
    y = min(max(anchor[1], bottom + (up - gap) / 2), top - (up - gap) / 2)
    closest = 1 + ceil(len(teams) ** 0.5)

    for out in (closest,) if nearby else (closest, closest + 6, _MOST_CELLS_OUT):
        columns = [n for n in range(-out, out + 1) if left < x + n * across < right]
        rows = [n for n in range(-out, out + 1) if bottom < y + n * up < top]
        points = {(i, j): (x + i * across, y + j * up) for i, j in product(columns, rows)}
        for like in shapes.values():
            cells = list(points)
            trial = [
                Team("", like.kind, like.base, at=points[c], facing=quarter * 90) for c in cells
            ]
            for number, _ in base_faults(board, site, Footprints(trial, board.rules)):
                points.pop(cells[number], None)
        if patch := _patch(set(points), len(teams), sideways=quarter % 2):
            return [
                Spot(team.id, points[cell], quarter * 90)
                for team, cell in zip(teams, patch, strict=True)
            ]
    return None


def _patch(free: set[Cell], size: int, sideways: int) -> list[Cell] | None:
    """Adjoining cells near the origin, spread more along the front than in depth."""
    along, deep = sideways, 1 - sideways

    def distance(cell: Cell, seed: Cell) -> int:
        return (cell[along] - seed[along]) ** 2 + 3 * (cell[deep] - seed[deep]) ** 2

    for seed in sorted(free, key=lambda cell: (distance(cell, (0, 0)), cell)):
        patch, edge = [], [(0, seed)]
        while edge:
            _, (i, j) = heappop(edge)
            if (i, j) in free:
                free.remove((i, j))
                patch.append((i, j))
                if len(patch) == size:
                    return patch
                for cell in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)):
                    heappush(edge, (distance(cell, seed), cell))
    return None
