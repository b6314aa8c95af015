"""What the `strong` bot makes of its view: the enemy's likely armies, and what things are worth.

Every worth is counted in units.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import reduce
from heapq import heappop, heappush
from math import inf

from numpy.random import Generator

from rubezh.battle.model import Army, Hex
from rubezh.bots.campaign_odds import Prospect, quick_prospect, scaled
from rubezh.campaign.engagements import joint_army
from rubezh.campaign.orders import routes
from rubezh.campaign.view import Picture, Sighting
from rubezh.campaign.world import Force, combined

Path = tuple[str, ...]

_POINTS_IN_ARMIES = 0.3  # all the map's points are worth this share of a side's units
_NEUTRAL, _CONTESTED, _DECISIVE = 1.5, 2.0, 2.2  # a point taken from the enemy counts twice
_LESS_PRESSING = 0.65  # to keep points when behind, or to take more when ahead
_ENOUGH, _NEEDLESS = 0.65, 0.3  # a share of the points; and what any more are then worth
_LOW_IN_BAND = 0.28
_ENDGAME = 4  # turns, over which units lose their worth
_MOST_STEPS = 5  # move points that are thought through, whatever the ruleset allows


class Situation:
    def __init__(self, picture: Picture, chance: Generator) -> None:
        self.chance = chance
        self.picture, self.atlas, self.grid = picture, picture.atlas, picture.atlas.grid
        team_of = self.atlas.team_of
        self.team, known = team_of[picture.reader], picture.forces.values()
        self.own: list[Force] = sorted(
            (force for force in known if force.side == picture.reader),
            key=lambda force: (-force.army.size, force.hex),
        )
        self.allied = {f.hex for f in known if f.side != picture.reader and self.is_ours(f.side)}
        self._whole = reduce(combined, (force.army for force in self.own), Army())
        self.units = self._whole.size
        self.foes = {force.hex: force.army for force in known if not self.is_ours(force.side)}
        self.foes |= {seen.hex: self._likely(seen) for seen in picture.sightings}
        self.turns_left = max(1, self.atlas.scenario.turns - picture.turn + 1)
        self.pace = min(self.atlas.rules.move_points, _MOST_STEPS)
        self.points = dict.fromkeys(self.atlas.teams, 0)
        for side, points in picture.points.items():
            self.points[team_of[side]] += points
        self.is_ahead = all(
            self.points[self.team] > points
            for team, points in self.points.items()
            if team != self.team
        )
        # With most of the points, it need only keep them.
        self.has_enough = self.points[self.team] > _ENOUGH * sum(self.atlas.objectives.values())
        self.unit_worth = self._unit_worth()
        self.worth = {label: self._worth(label) for label in self.atlas.objectives}
        self.beside = self._by_hex((foe, self.grid.neighbours[foe]) for foe in self.foes)
        # The enemy's replies: where each army can get to, and what it can then attack.
        reach = {foe: self._enemy_reach(foe) for foe in self.foes}
        self.entered_by = self._by_hex(reach.items())
        self.reached_by = self._by_hex(
            (foe, {near for label in hexes for near in self.grid.neighbours[label]})
            for foe, hexes in reach.items()
        )

    def is_ours(self, side: str) -> bool:
        return self.atlas.team_of.get(side) == self.team

    def holds(self, label: str) -> bool:
        return self.is_ours(self.picture.holding(label).owner)

    def is_seen(self, label: str) -> bool:
        return self.picture.in_sight is None or label in self.picture.in_sight

    def cover(self, label: str) -> int:
        return self.atlas.going[label].terrain + self.picture.holding(label).fortification

    def units_in(self, foes: Iterable[str]) -> int:
        return sum(self.foes[label].size for label in foes)

    def are_tokens(self, units: int, to: int) -> bool:
        return units * self.atlas.rules.token_divisor < to

    def assault(self, party: list[Army], defender: Army, label: str, rounds: int = 1) -> Prospect:
        going = self.atlas.going[label]
        ground = Hex(going.size, going.terrain, self.picture.holding(label).fortification)
        return quick_prospect(self.atlas, joint_army(party), defender, ground, rounds)

    def ways(
        self, force: Force, blocked: Collection[str], busy: Collection[tuple[int, str]] = ()
    ) -> dict[str, Path]:
        """The hexes that it can end in if the enemy stands still. It may end on a blocked one.

        `busy` has each step at which a friend enters a hex, as only one of them can (C6).
        """
        size, found = force.army.size, dict[str, Path]()
        edge: list[tuple[int, float, Path, str]] = [(0, 0, (), force.hex)]
        while edge:
            cost, _, path, here = heappop(edge)
            if here in found:
                continue
            found[here] = path
            near = self.units_in(foe for foe in self.beside.get(here, ()) if foe not in path)
            if path and (here in blocked or (near and not self.are_tokens(near, size))):
                continue
            for label in self.grid.neighbours[here]:
                more = self.atlas.going[label].cost
                is_open = label not in self.foes or self.are_tokens(self.foes[label].size, size)
                in_reach = more and (cost + more <= self.pace or not path)
                is_open &= label not in self.allied and (len(path), label) not in busy
                if in_reach and is_open and label not in found:
                    # Left to their labels, all armies would come at an objective from the west.
                    tie = self.chance.random() if label in self.worth else 0
                    heappush(edge, (cost + more, tie, (*path, label), label))
        return found

    def _enemy_reach(self, foe: str) -> list[str]:
        return [
            label
            for label, (cost, path) in routes(self.atlas, foe).items()
            if cost <= self.pace or len(path) == 1
        ]

    def _by_hex(self, hexes: Iterable[tuple[str, Iterable[str]]]) -> dict[str, list[str]]:
        """For each hex the enemies that list it, largest first."""
        found = defaultdict(list)
        for foe, labels in sorted(hexes, key=lambda each: (-self.foes[each[0]].size, each[0])):
            for label in labels:
                if label != foe:
                    found[label].append(foe)
        return dict(found)

    def _likely(self, seen: Sighting) -> Army:
        """As its dossier says, if that still fits. Otherwise it is taken to be built like ours."""
        most = seen.most or 2 * seen.least
        if seen.dossier and seen.least <= seen.dossier.army.size <= (seen.most or inf):
            return seen.dossier.army
        size = seen.least + _LOW_IN_BAND * (most - seen.least)
        return scaled(self._whole, size / self.units)

    def _unit_worth(self) -> float:
        """Units are for taking points with, so they are worth little at the end, and less still
        to a side that is not winning.
        """
        if not self.atlas.objectives:
            return 1
        return min(1, (self.turns_left - 0.7) / (_ENDGAME * (1 if self.is_ahead else 1.5)))

    def _worth(self, label: str) -> float:
        points, owner = self.atlas.objectives[label], self.picture.holding(label).owner
        worth = points * _POINTS_IN_ARMIES * self.units / sum(self.atlas.objectives.values())
        team_of = self.atlas.team_of
        takers = (s for s in self.atlas.sides.values() if team_of[s.id] != team_of.get(owner))
        ends_the_war = any(
            side.needs and self.points[team_of[side.id]] + points >= side.needs for side in takers
        )
        if self.holds(label) != self.is_ahead:
            worth *= _NEEDLESS if self.has_enough else _LESS_PRESSING
        return worth * (_CONTESTED if owner else _NEUTRAL) * (_DECISIVE if ends_the_war else 1)
