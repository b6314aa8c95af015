"""One exchange of fire: ours from each trial position, and then the enemy's best reply."""

from typing import NamedTuple

import numpy as np
import shapely

from rubezh.bots.table_forces import Force, capped, exposure, volleys
from rubezh.bots.table_geometry import Array, gaps, landscape, spans
from rubezh.bots.table_goals import Plan, home
from rubezh.core.names import ENEMY
from rubezh.table.play.shots import escorted_teams
from rubezh.table.play.state import PlayTeam
from rubezh.table.position import Point

MOST_TEAMS = 40  # of each side, the nearest, that a platoon gives any thought to
# How likely an enemy is to come on and fire, at what it sees and at what it must first find.
_COMES_ON, _FINDS = 0.85, 0.3
_DISTRACTION = 1.8  # the weight of an enemy's other targets, in drawing its fire
_OVERKILL = 2.0  # times a platoon's worth, at which more fire on it makes little difference
_CLOSING = 3  # inches that the range is taken to shorten by, before our next turn
_PINNED = 0.3  # of its fire, which a platoon loses by being pinned


class Exchange(NamedTuple):
    """For each trial, in worth. `target` numbers a group of the enemy's."""

    dealt: Array
    suffered: Array
    next_turn: Array
    target: Array
    point_blank: Array
    in_cover: Array
    in_sight: Array


class Skirmish:
    """The teams of both sides around a point, and what they would do to each other as they are."""

    def __init__(self, plan: Plan, own: list[PlayTeam], enemy: list[PlayTeam]) -> None:
        board = self.board = plan.board
        cargo = {team.id: board.riders(team.id) for team in (*own, *enemy)}
        self.own, self.enemy = Force(board, own, cargo), Force(board, enemy, cargo)
        self.cover = landscape(board.setup.ground).cover
        if not enemy:
            return
        self._shown = self._shown_as_they_stand(self.enemy)
        urgency = np.array([plan.urgency(team) for team in self.enemy.teams])
        self._prizes = self.enemy.costs * [urgency[group].mean() for group in self.enemy.groups]
        self._losses = np.zeros((len(self.own.platoons), len(self.enemy.groups)))
        self._threats = np.zeros((len(self.enemy.platoons), len(self.own.platoons)))
        if own:
            self._weigh_as_they_stand()

    def _shown_as_they_stand(self, force: Force) -> Array:
        escorted = escorted_teams(self.board, force.teams[0].side) if force.teams else ()
        open_to_fire = np.array([team.id not in escorted for team in force.teams])
        return np.asarray((2 - self.cover.hold(force.at)) * open_to_fire, "i1")[:, None]

    def _weigh_as_they_stand(self) -> None:
        own, enemy = self.own, self.enemy
        gap = gaps(own.at.T[:, :, None], own.half, enemy.at, enemy.half)
        seen = self.cover.sees(own.at, enemy.at)[:, :, None]
        levels = exposure(own, gap, seen, self._shown)
        losses = volleys(own, enemy, levels, own.dice_now[:, None])[0, :, :, 0]
        firers, best = (
            np.arange(len(losses)),
            (capped(losses, enemy.sizes) * self._prizes).argmax(1),
        )
        self._losses[firers, best] = losses[firers, best]
        threats = self._reply(own, gap, seen, self._shown_as_they_stand(own))[:, :, 0]
        np.maximum.at(self._threats.T, own.platoon_of_group, threats.T)

    def _reply(self, party: Force, gap: Array, seen: Array, shown: Array) -> Array:
        """[enemy platoon, our group, trial]: whether it stands or comes on, whichever is worse."""
        enemy, gap, seen = self.enemy, gap.swapaxes(0, 1), seen.swapaxes(0, 1)
        levels = exposure(enemy, gap, seen, shown)
        standing = volleys(enemy, party, levels, enemy.next_standing[:, None])[0]
        levels = exposure(enemy, gap, np.array(True), shown, enemy.pace)
        likely = np.where((seen | (levels == 3)).any(1), _COMES_ON, _FINDS).astype("f4")
        moving = volleys(enemy, party, levels, enemy.next_moving[:, None] * likely)[0]
        losses = capped(np.maximum(standing, moving), party.sizes[:, None])
        return np.asarray(losses * party.costs[:, None])

    def exchange(
        self, party: Force, ours: set[str], points: Array, places: Array, half: Array, dice: Array
    ) -> Exchange:
        """The party's teams stand at `points[places]`. It stands in for the platoons `ours`."""
        enemy, trials = self.enemy, np.arange(places.shape[1])
        covered, at = self.cover.hold(points)[places], points.T[:, places]
        if not enemy.teams:
            nil = np.zeros(len(trials), int)
            return Exchange(nil, nil, nil, nil, nil, covered.mean(0), nil)
        gap = gaps(at, half, enemy.at, enemy.half)
        seen = self.cover.sees(enemy.at, points)[:, places].swapaxes(0, 1)
        friends = np.array([name not in ours for name in self.own.platoons], bool)
        sizes, prizes = enemy.sizes[:, None], self._prizes[:, None]
        doomed = self._losses[friends].sum(0)[:, None]

        shown = ((2 - covered) * ~self._escorted(party, at, half)).astype("i1")
        threats = self._reply(party, gap, seen, shown).max(1)
        strengths = np.bincount(enemy.platoon_of_group, enemy.sizes)[:, None]
        thinned = np.bincount(enemy.platoon_of_group, capped(doomed, sizes)[:, 0])[:, None]
        # A platoon fires once, so only the part of a threat that outbids its other targets counts.
        elsewhere = self._threats[:, friends].max(1, initial=0)[:, None] * _DISTRACTION
        threats = (np.hypot(threats, elsewhere) - elsewhere) * (1 - thinned / strengths)

        levels = exposure(party, gap, seen, self._shown)
        losses, hits = volleys(party, enemy, levels, dice)[:, 0]
        reached = np.add.reduceat(levels.any(0), [g.start for g in enemy.groups], dtype=float)
        losses = capped(doomed + capped(losses, reached * 1.5), sizes) - capped(doomed, sizes)
        pins = np.clip(hits / self.board.rules.fire.hits_to_pin * 1.5 - 1, 0, 1)
        silenced = losses / strengths[enemy.platoon_of_group]
        spared = (silenced + (1 - silenced) * pins * _PINNED) * threats[enemy.platoon_of_group]
        target = (losses * prizes + spared).argmax(0)
        whole = float(party.costs @ party.sizes)
        suffered = capped(threats.sum(0) - spared[target, trials], whole * _OVERKILL)

        reach = party.range[:, None, None] + _CLOSING
        later = np.maximum(levels, self._shown * seen * (gap <= reach))
        next_turn = volleys(party, enemy, later, party.next_standing[:, None])[0, 0]
        group_of = np.repeat(np.arange(len(sizes)), enemy.sizes.astype(int))[:, None]
        return Exchange(
            (losses * prizes)[target, trials],
            suffered,
            (capped(next_turn, sizes) * prizes).max(0) * np.maximum(1 - suffered / whole, 0),
            target,
            ((levels == 3).any(0) & (group_of == target)).any(0),
            covered.mean(0),
            np.asarray(seen.any((0, 1))),
        )

    def _escorted(self, party: Force, at: Array, half: Array) -> Array:
        """F1: [team, trial], for a warrior or an independent team."""
        platoons, own = self.board.platoons, self.own
        if platoons[party.platoons[0]].role == "platoon":
            return np.array(False)
        escorts = np.array([platoons[team.platoon].role == "platoon" for team in own.teams], bool)
        gap = gaps(at, half, own.at[escorts], own.half[escorts])
        return np.asarray((gap <= self.board.rules.fire.escort).any(1))


def skirmish_around(plan: Plan, point: Point) -> Skirmish:
    """On all but the largest tables there is only one, which every platoon shares."""
    standing = [team for team in plan.board.teams.values() if team.at]
    own = _nearest([team for team in standing if team.side == plan.side], point)
    enemy = _nearest(
        [team for team in standing if team.side != plan.side] or _expected(plan), point
    )
    key = tuple(team.id for team in (*own, *enemy))
    if key not in plan.memo:
        plan.memo[key] = Skirmish(plan, own, enemy)
    skirmish: Skirmish = plan.memo[key]
    return skirmish


def _expected(plan: Plan) -> list[PlayTeam]:
    """Known enemies that have yet to deploy, as near to the objectives, by turns, as they may."""
    board, enemy = plan.board, ENEMY[plan.side]
    waiting = [each for each in board.platoons_of(enemy, "waiting") if each.is_counted]
    teams = []
    for number, platoon in enumerate(waiting[:MOST_TEAMS]):
        goal = shapely.Point(plan.points[number % len(plan.points)])
        at = shapely.shortest_line(home(board, enemy, platoon.area), goal).coords[0]
        teams += [team.put(at, 0, None) for team in board.members[platoon.id]]
    return teams


def _nearest(teams: list[PlayTeam], point: Point) -> list[PlayTeam]:
    if len(teams) <= MOST_TEAMS:
        return teams
    far = spans(np.array([point]), np.array([team.at for team in teams]))[0]
    return [teams[number] for number in far.argsort(kind="stable")[:MOST_TEAMS]]
