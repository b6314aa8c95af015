"""Where the `strong` bot's armies go, alone or merged."""

from collections.abc import Iterator
from heapq import nlargest
from math import inf
from typing import NamedTuple

from rubezh.battle.model import Army
from rubezh.bots.campaign_goals import Strategy
from rubezh.bots.campaign_positions import Positions
from rubezh.bots.campaign_situation import Path, Situation
from rubezh.campaign.world import Force, altered, combined, fit_together

_HEXES_A_TURN, _LEAST_HEXES, _MOST_HEXES = 400, 4, 14  # weighed for all armies, and for one
_MEETING_PLACES, _MOST_PARTNERS = 4, 3
_TAKEN = 0.5  # of an objective's worth, for entering it
_PASSED = 0.2  # if an enemy can walk in behind
_URGE = 0.4  # of a goal's worth to an army, for a turn's march towards it
_MASS = 0.9  # for merging on the way to a fight, as strength grows faster than size
_MERGE_COST = 0.45  # one army can be in only one place
_LARGEST_GARRISON = 0.6  # of the army that leaves it
_WHIM = 0.15  # so that it cannot be read like a book


class March(NamedTuple):
    """The first of the `party` leads, and the rest merge with it. One that stays has no path."""

    worth: float
    to: str
    party: tuple[tuple[Force, Path], ...]
    army: Army
    garrison: Army | None = None  # what the leader leaves behind


class Marches:
    def __init__(self, situation: Situation, strategy: Strategy, positions: Positions) -> None:
        self._situation, self._strategy, self._positions = situation, strategy, positions
        self.free = {force.id: force for force in situation.own}
        self._taken: set[str] = set()  # objectives that a march already passes through
        self._breadth = max(_LEAST_HEXES, min(_MOST_HEXES, _HEXES_A_TURN // len(self.free)))
        self._busy: set[tuple[int, str]] = set()
        cap = situation.atlas.sides[situation.picture.reader].max_armies
        self.room = cap - len(situation.own)  # for new armies
        standing = {force.hex for force in situation.own}
        self._ways = {force.id: situation.ways(force, standing) for force in situation.own}
        self._progress = {force.id: self._progress_of(force) for force in situation.own}
        self._alone = {force.id: self._options(force) for force in situation.own}

    def regret(self, force: Force) -> float:
        """What it gives up by not marching."""
        options = self._alone[force.id]
        return options[0].worth - next(each.worth for each in options if each.to == force.hex)

    def settle(self, force: Force, label: str, army: Army) -> None:
        del self.free[force.id]
        self._positions.planned[label] = army

    def plan(self) -> Iterator[March]:
        """For the armies still free, largest first, each in the light of those before it."""
        while self.free:
            leader = next(iter(self.free.values()))
            standing = {f.hex for f in self.free.values()} | self._positions.planned.keys()
            self._ways[leader.id] = self._situation.ways(leader, standing, self._busy)
            self._progress[leader.id] = self._progress_of(leader)
            options = self._options(leader)
            joined = [self._joined(march) for march in options[:_MEETING_PLACES]]
            best = max(joined + self._visits(leader), key=lambda march: march.worth)
            for force, path in best.party:
                self.settle(force, best.to, best.army)
                self._taken.update(path)
                self._busy.update(enumerate(path))
            if best.garrison:
                self._positions.planned[leader.hex] = best.garrison
                self.room -= 1
            yield best

    def _progress_of(self, force: Force) -> dict[str, float]:
        """The worth of each march that does not depend on the enemy's reply."""
        situation, ways = self._situation, self._ways[force.id]
        whims = (_WHIM * situation.chance.random(len(ways))).tolist()
        worth = {
            to: whim if path else _WHIM
            for (to, path), whim in zip(ways.items(), whims, strict=True)
        }
        for to, path in ways.items():
            for label in path:
                if label in situation.worth and not situation.holds(label):
                    is_kept = label == to or label not in situation.entered_by
                    share = (_TAKEN if is_kept else _PASSED) * (label not in self._taken)
                    worth[to] += share * situation.worth[label]
                if label in situation.foes:
                    worth[to] += situation.unit_worth * situation.foes[label].size / 2
        if goal := self._strategy.goal_of.get(force.id):
            left = self._strategy.distance_to(goal, force.hex)
            share = force.army.size / max(goal.sent, goal.demand)
            urge = max(2 * _WHIM, _URGE * goal.worth * share / situation.pace)
            for to in ways if left(force.hex) < inf else ():
                worth[to] += urge * (left(force.hex) - left(to))
        return worth

    def _march(self, force: Force, to: str) -> March:
        worth = self._progress[force.id][to] + self._positions.worth(force.army, to)
        return March(worth, to, ((force, self._ways[force.id][to]),), force.army)

    def _options(self, force: Force) -> list[March]:
        """Best first. Staying is always among them, and so is the best hex out of harm's way."""
        progress, situation = self._progress[force.id], self._situation
        held = {f.hex for f in self.free.values()} | self._positions.planned.keys()
        hexes = [label for label in progress if label not in held]
        calm = [label for label in hexes if label not in situation.beside]
        safe = [label for label in calm if label not in situation.reached_by]
        tried = [force.hex, *nlargest(self._breadth, hexes, progress.__getitem__)]
        tried += [max(each, key=progress.__getitem__) for each in (calm, safe) if each]
        marches = [self._march(force, to) for to in dict.fromkeys(tried)]
        if garrison := self._garrison(force):
            rest, worth = combined(force.army, garrison, -1), self._positions.worth
            kept = worth(garrison, force.hex)
            marches += [
                March(
                    progress[each.to] + worth(rest, each.to) + kept,
                    each.to,
                    each.party,
                    rest,
                    garrison,
                )
                for each in marches[1 : 1 + _MEETING_PLACES]
            ]
        return sorted(marches, key=lambda march: -march.worth)

    def _garrison(self, force: Force) -> Army | None:
        """Enough to keep a weak enemy out of the objective that the army stands on."""
        situation = self._situation
        threat = situation.units_in(situation.entered_by.get(force.hex, ()))
        if self.room <= 0 or force.hex not in situation.worth:
            return None
        if not 0 < threat < force.army.size * _LARGEST_GARRISON:
            return None
        share = threat / force.army.size
        garrison = altered(Army(), **{arm: round(n * share) for arm, n in force.army.units.items()})
        return garrison if 0 < garrison.size < force.army.size else None

    def _visits(self, leader: Force) -> list[March]:
        """Marches that merge into a smaller army where it stands."""
        hosts = [
            f for f in self.free.values() if f is not leader and f.hex in self._ways[leader.id]
        ]
        visits = (
            self._with(self._march(leader, host.hex), host) for host in hosts[:_MOST_PARTNERS]
        )
        return [self._joined(visit) for visit in visits if visit]

    def _joined(self, march: March) -> March:
        """With each army that does more good there than it would on its own."""
        inside = {force.id for force, _ in march.party}
        near = [
            f for f in self.free.values() if f.id not in inside and march.to in self._ways[f.id]
        ]
        for partner in near[:_MOST_PARTNERS]:
            if (larger := self._with(march, partner)) and larger.worth > march.worth:
                march = larger
        return march

    def _with(self, march: March, partner: Force) -> March | None:
        path, worth = self._ways[partner.id][march.to], self._positions.worth
        is_blocked = any(label in self._positions.planned for label in path)
        steps = {step for _, way in march.party for step in enumerate(way[:-1])}
        is_blocked |= any(step in steps or step in self._busy for step in enumerate(path))
        is_blocked |= bool(march.garrison) and march.party[0][0].hex in path
        if is_blocked or not fit_together(march.army, partner.army):
            return None
        army, goal_of = combined(march.army, partner.army), self._strategy.goal_of
        gained = worth(army, march.to) - worth(march.army, march.to) - _MERGE_COST
        gained += self._progress[partner.id][march.to] - self._alone[partner.id][0].worth
        # An objective is taken only once.
        shared = {label for _, way in march.party for label in way}.intersection(path)
        situation = self._situation
        gained -= _TAKEN * sum(
            situation.worth.get(h, 0) for h in sorted(shared) if not situation.holds(h)
        )
        goal = goal_of.get(partner.id)
        if goal and goal is goal_of.get(march.party[0][0].id) and goal.demand > march.army.size:
            mass = 2 * march.army.size * partner.army.size / situation.units
            gained += _MASS * situation.unit_worth * mass
        party = (*march.party, (partner, path))
        return march._replace(worth=march.worth + gained, party=party, army=army)
