"""Sites on a bare grid that are equally good for every side, by distance alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from rubezh.campaign.hexes import ACROSS_FLATS, Grid

_LEAST_GAP = 5  # hexes between capitals, so that no armies start in contact


@dataclass(frozen=True)
class Sites:
    """Each capital is `radius` from the middle, and `reach` from the border town on either hand.

    Border town n lies between capitals n and n + 1.
    """

    middle: str
    capitals: list[str]
    borders: list[str]
    radius: int
    reach: int


class Survey:
    """A full grid of flat-topped hexes as arrays, in the order of `labels`."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.labels = grid, list(grid.cells)
        self.index = {label: n for n, label in enumerate(self.labels)}
        self.x, self.y = np.array([grid.centre(label) for label in self.labels]).T
        self._q = np.rint(self.x / 1.5).astype(int)
        self._r = np.rint(self.y / ACROSS_FLATS - self._q / 2).astype(int)
        column, row = np.array(list(grid.cells.values())).T
        self.inland = np.min([column, row, grid.columns - 1 - column, grid.rows - 1 - row], axis=0)

    def distances(self, label: str) -> NDArray[np.int_]:
        q, r = (axis - axis[self.index[label]] for axis in (self._q, self._r))
        return np.asarray((abs(q) + abs(r) + abs(q + r)) // 2)


def sites_for(survey: Survey, sides: int, chance: Generator) -> Sites:
    """The widest that fit."""
    grid = survey.grid
    middle = grid.label(grid.columns // 2, (grid.rows - 1) // 2)
    out, at = survey.distances(middle), survey.index[middle]
    bearing = np.arctan2(survey.y - survey.y[at], survey.x - survey.x[at])
    # Capitals keep off the edge, or some would have nowhere to retreat to.
    inside = survey.inland >= max(1, min(grid.columns, grid.rows) // 8)

    def candidates() -> Iterator[Sites]:
        for radius in range(out[inside].max(), 2, -1):
            cells = np.flatnonzero(inside & (out == radius))
            ring = [survey.labels[n] for n in cells[np.argsort(bearing[cells])]]
            for first in chance.permutation(len(ring)):
                steps = (first + n * len(ring) // sides for n in range(sides))
                capitals = [ring[step % len(ring)] for step in steps]
                yield from _with_borders(survey, middle, capitals, radius)

    return next(candidates())


def _with_borders(survey: Survey, middle: str, capitals: list[str], radius: int) -> Iterator[Sites]:
    grid, sides = survey.grid, len(capitals)
    gaps = [grid.distance(capitals[n - 1], capitals[n]) for n in range(sides)]
    least = 2 * radius if sides == 2 else max(_LEAST_GAP, 4 * radius // sides)
    if min(gaps) < least or max(gaps) - min(gaps) > 1:
        return
    far = np.array([survey.distances(capital) for capital in capitals])
    apart = max(2, min(radius // 2, min(grid.columns, grid.rows) // 4))
    out, nearest = survey.distances(middle), far.min(axis=0)
    for reach in range((max(gaps) + 1) // 2, max(gaps)):
        # A border town is nearer to its two capitals than to any other.
        free = (nearest == reach) & ((far == reach).sum(axis=0) == 2) & (out >= apart)
        borders = []
        for n in range(sides):
            cells = np.flatnonzero(free & (far[n] == reach) & (far[(n + 1) % sides] == reach))
            if not len(cells):
                break
            borders.append(survey.labels[cells[abs(out[cells] - 0.8 * radius).argmin()]])
            free &= survey.distances(borders[-1]) > apart
        else:
            yield Sites(middle, capitals, borders, radius, reach)
