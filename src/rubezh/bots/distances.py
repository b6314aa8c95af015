"""How many move points a hex is from a goal, over any number of turns."""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from threading import Lock

from rubezh.campaign.world import Atlas


class Distances:
    """Searches outwards from the goal only as far as it is asked. Games on one map share it."""

    def __init__(self, atlas: Atlas, goal: str) -> None:
        self._atlas, self._edge, self._lock = atlas, [(0, goal)], Lock()
        self._costs: dict[str, int] = {}

    def __call__(self, label: str) -> float:
        costs, edge, going = self._costs, self._edge, self._atlas.going
        with self._lock:
            while edge and label not in costs:
                cost, here = heappop(edge)
                if here not in costs and going[here].cost:
                    costs[here] = cost
                    for near in self._atlas.grid.neighbours[here]:
                        if near not in costs:
                            heappush(edge, (cost + going[here].cost, near))
        return costs.get(label, inf)


distances_to = lru_cache(maxsize=256)(Distances)
