"""Invents country: heights, woods, lakes and the rivers that run into them."""

from heapq import heappop, heappush

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from rubezh.campaign.hexes import Grid
from rubezh.campaign.siting import Survey

_HEXES_TO_A_RIVER = 350
_ROUGHNESS = {
    "plain": 0,
    "town": 0,
    "forest": 1,
    "hills": 2,
    "marsh": 2,
    "mountains": 5,
    "water": 6,
}


def landscape(survey: Survey, chance: Generator) -> dict[str, str]:
    """The terrain of each hex."""
    span = 3 + len(survey.labels) ** 0.25
    height, damp = _noise(survey, chance, 1.5 * span), _noise(survey, chance, 0.7 * span)
    kinds = {
        "water": height < 0.05,
        "marsh": (height < 0.14) & (damp > 0.45),
        "mountains": height > 0.94,
        "hills": height > 0.82,
        "forest": damp > 0.73,
    }
    names = np.select(list(kinds.values()), list(kinds), "plain").tolist()
    terrain = dict(zip(survey.labels, names, strict=True))
    # Bumps in the way make a river wind.
    downstream = _drainage(survey, height + chance.random(len(height)) ** 2, terrain)
    springs = np.flatnonzero((height > 0.7) & (height < 0.9))
    for spring in chance.choice(springs, 1 + len(names) // _HEXES_TO_A_RIVER):
        label = survey.labels[spring]
        while terrain[label] != "water":
            terrain[label], label = "water", downstream[label]
    return terrain


def clear_way(grid: Grid, terrain: dict[str, str], start: str, goal: str) -> None:
    """Makes plain the shortest way that changes least, so that it costs 1 a hex."""
    ways = {start: (0, [start])}
    for left in reversed(range(grid.distance(start, goal))):
        onward: dict[str, tuple[int, list[str]]] = {}
        for here, (cost, way) in sorted(ways.items(), key=lambda each: each[1][0]):
            for label in grid.neighbours[here]:
                if label not in onward and grid.distance(label, goal) == left:
                    onward[label] = cost + _ROUGHNESS[terrain[label]], [*way, label]
        ways = onward
    terrain.update({label: "plain" for label in ways[goal][1] if terrain[label] != "town"})


def _noise(survey: Survey, chance: Generator, span: float) -> NDArray[np.float64]:
    """Smooth, with features about `span` across, and spread evenly from 0 to 1."""
    total = np.zeros(len(survey.labels))
    for weight in (1, 0.5, 0.25):
        (u, x), (v, y) = (np.modf(axis / (span * weight)) for axis in (survey.x, survey.y))
        i, j = x.astype(int), y.astype(int)
        knots = chance.random((i.max() + 2, j.max() + 2))
        upper = knots[i, j] * (1 - u) + knots[i + 1, j] * u
        lower = knots[i, j + 1] * (1 - u) + knots[i + 1, j + 1] * u
        total += weight * (upper * (1 - v) + lower * v)
    return np.asarray(total.argsort(kind="stable").argsort() / len(total))


def _drainage(
    survey: Survey, height: NDArray[np.float64], terrain: dict[str, str]
) -> dict[str, str]:
    """From each hex, the next on the lowest way to a lake."""
    effort = dict(zip(survey.labels, (height**2).tolist(), strict=True))
    edge = sorted((0.0, label, label) for label, kind in terrain.items() if kind == "water")
    downstream: dict[str, str] = {}
    while edge:
        cost, here, below = heappop(edge)
        if here not in downstream:
            downstream[here] = below
            for label in survey.grid.neighbours[here]:
                if label not in downstream:
                    heappush(edge, (cost + effort[label], label, here))
    return downstream
