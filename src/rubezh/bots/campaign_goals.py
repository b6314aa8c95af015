"""The `strong` bot's strategy: what each army is to make for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from heapq import heapify, heappop, heappush, nsmallest
from math import ceil, inf
from typing import Literal

from rubezh.bots.campaign_situation import Situation
from rubezh.bots.distances import distances_to
from rubezh.campaign.world import Force

_CHOICES = 8  # the nearest goals, which are all that an army weighs
_NEAR, _FAR_SEARCHES = 12, 8  # hexes; and how many longer ways are searched in a turn
_ODDS_WANTED = 1.7
_UNSEEN_DEMAND, _UNSEEN_GUARD = 0.22, 0.1  # of our own units
_GUARD_SEEN, _GUARD_UNSEEN = 0.42, 0.11  # of an objective's worth
_HUNT = 0.53  # of an enemy army's units
_SURPLUS = 0.22  # of a goal's worth, for units beyond its demand
_WASTE = 1.3  # times the demand, above which an army is too good for guard duty
_IMPATIENCE, _THRIFT = 1.9, 0.15  # the powers by which time and size count against a pair
_WHIM = 0.25  # or every war would open alike, and ties would always go westwards
_TURNS_TO_LOOK = 4


@dataclass(eq=False)
class Goal:
    """`demand` is the units that it calls for, and `sent` those that it has been given."""

    hex: str
    kind: Literal["take", "guard", "hunt", "scout"]
    worth: float
    demand: float
    sent: int = 0

    def gain(self, size: int) -> float:
        needed = max(0, min(size, self.demand - self.sent)) / self.demand
        if self.kind == "guard":  # a large army is wasted on a small watch
            return self.worth * needed * min(1, _WASTE * self.demand / size)
        return self.worth * (needed + _SURPLUS * size / (size + self.sent))


class Strategy:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._searched: set[str] = set()
        self.goals = [*self._objectives(), *self._hunts()]
        if not (situation.has_enough or any(goal.kind != "guard" for goal in self.goals)):
            self.goals += self._places_to_look()
        self.goal_of = self._assigned()

    def distance_to(self, goal: Goal, start: str) -> Callable[[str], float]:
        """In move points. On a huge map most far goals are judged as the crow flies."""
        atlas = self._situation.atlas
        is_far = atlas.grid.distance(start, goal.hex) > _NEAR
        if is_far and len(self._searched) < _FAR_SEARCHES:
            self._searched.add(goal.hex)
        if is_far and goal.hex not in self._searched:
            return partial(atlas.grid.distance, goal.hex)
        return distances_to(atlas, goal.hex)

    def turns_to(self, goal: Goal, start: str) -> float:
        """Infinite if the war would be over first. A held hex takes a turn more, to attack."""
        situation = self._situation
        far: float = situation.grid.distance(start, goal.hex)
        if far <= _NEAR:
            far = distances_to(situation.atlas, goal.hex)(start)
        if far == inf:
            return inf
        turns = far / situation.pace
        needed = ceil(turns)
        if goal.hex in situation.foes:
            last_step = situation.atlas.going[goal.hex].cost
            needed = 1 + ceil((far - last_step) / situation.pace)
        return turns if needed <= situation.turns_left or goal.kind == "scout" else inf

    def _objectives(self) -> Iterator[Goal]:
        situation = self._situation
        lost = [label for label in situation.worth if not situation.holds(label)]
        for label, worth in situation.worth.items():
            near = [h for h in situation.grid.within(label, 2) if h in situation.foes]
            if not situation.holds(label):
                demand = _ODDS_WANTED * situation.units_in(near)
                if not situation.is_seen(label):
                    demand = max(demand, _UNSEEN_DEMAND * situation.units)
                yield Goal(label, "take", worth, max(1, demand))
            elif situation.has_enough:
                share = situation.atlas.objectives[label] / situation.points[situation.team]
                seen = situation.units_in(situation.reached_by.get(label, ()))
                yield Goal(label, "guard", worth, max(seen, share * situation.units))
            elif threats := situation.reached_by.get(label):
                yield Goal(label, "guard", _GUARD_SEEN * worth, situation.units_in(threats))
            elif any(situation.grid.distance(label, h) <= 2 * situation.pace for h in lost):
                demand = max(1, _UNSEEN_GUARD * situation.units)
                yield Goal(label, "guard", _GUARD_UNSEEN * worth, demand)

    def _hunts(self) -> Iterator[Goal]:
        situation = self._situation
        for label, army in () if situation.has_enough else situation.foes.items():
            if label not in situation.worth:
                worth = _HUNT * army.size * situation.unit_worth
                yield Goal(label, "hunt", worth, _ODDS_WANTED * army.size)

    def _places_to_look(self) -> list[Goal]:
        """With nothing to take and nobody in sight. Having no memory, it goes by the turn."""
        situation = self._situation
        land = [label for label, going in situation.atlas.going.items() if going.cost]
        spell = situation.picture.turn // _TURNS_TO_LOOK
        # Steps of the golden ratio spread the places evenly over the map.
        count = min(len(situation.own), _CHOICES)
        places = (land[int((spell * count + n + 1) * 0.618 % 1 * len(land))] for n in range(count))
        return [Goal(label, "scout", 1, situation.units) for label in dict.fromkeys(places)]

    def _assigned(self) -> dict[str, Goal]:
        """The best pair of an army and a goal first, and so on, as each goal's need is met."""
        grid, pairs = self._situation.grid, list[tuple[Force, Goal, float]]()
        for force in self._situation.own:
            nearest = nsmallest(_CHOICES, self.goals, lambda g: grid.distance(force.hex, g.hex))  # noqa: B023
            timed = ((force, goal, self.turns_to(goal, force.hex)) for goal in nearest)
            pairs += [pair for pair in timed if pair[2] < inf]

        whims = (1 + _WHIM * self._situation.chance.random(len(pairs))).tolist()

        def rank(number: int) -> tuple[float, int]:
            force, goal, turns = pairs[number]
            cost = whims[number] * (1 + turns) ** _IMPATIENCE * force.army.size**_THRIFT
            return -goal.gain(force.army.size) / cost, number

        heapify(queue := list(map(rank, range(len(pairs)))))
        goal_of: dict[str, Goal] = {}
        while queue:
            was, number = heappop(queue)
            force, goal, _ = pairs[number]
            if force.id in goal_of:
                continue
            if (now := rank(number))[0] > was:
                heappush(queue, now)
            else:
                goal_of[force.id] = goal
                goal.sent += force.army.size
        return goal_of
