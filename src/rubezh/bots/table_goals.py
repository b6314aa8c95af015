"""Which objective each platoon goes for, and what standing by each one is worth this turn."""

from collections.abc import Collection, Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely

from rubezh.bots.table_geometry import Array, spans
from rubezh.bots.table_worth import total_worth
from rubezh.core.names import ENEMY, Side
from rubezh.table.objectives import is_able
from rubezh.table.play.moving import allowance
from rubezh.table.play.objectives import held, teams_near
from rubezh.table.play.positions import piece_of
from rubezh.table.play.state import Board, PlayPlatoon, PlayTeam
from rubezh.table.play.view import View

_OBJECTIVE, _DECISIVE = 1.3, 30.0
_AT_THE_END = 7  # times an objective's worth again, in the last turn
_SECOND_TEAM = 0.15  # of an objective's worth, when another platoon is there already
_DELAY = 0.85  # what a platoon's weight at an objective keeps, for each move that it is away
_RESERVE_WAIT = 2  # turns
_UNSEEN_PLATOON = 5.0
_HOLDER = 0.8  # the worth that it takes to hold what nobody comes for
# The power of its worth by which a force counts. What must not fall needs only a team in reach.
_CONCENTRATION, _TENACITY = 1.9, 1.1
_MOST_SUMS = 400


class Stake(NamedTuple):
    """What an able team within reach would do there, and its worth if no other does it."""

    deed: str
    worth: float


def home(board: Board, side: Side, area: int | None = None) -> shapely.Geometry:
    """D3: the side's zone, or one of its areas, or all of them."""
    orders = board.setup.mission.orders(side)
    areas = orders.areas if area is None else [orders.areas[area]]
    return board.setup.ground.region([orders.zone] if orders.zone else areas)


class Plan:
    def __init__(self, view: View) -> None:
        self.view, self.board, self.side = view, view.board, view.side
        self.mission = self.board.setup.mission
        self.objectives = list(self.board.objectives.values())
        self.points = np.array([each.at for each in self.objectives], float)
        self.turns_left = self.mission.turns - max(self.board.turn, 1) + 1
        self.is_last_word = self.turns_left == 1 and self.side != self.mission.moves_first
        # From an objective's centre to that of a team within its reach, in any direction.
        self.reach = self.board.rules.objective_reach + 1.5
        self.memo: dict[Hashable, Any] = {}

    @cached_property
    def near(self) -> list[list[PlayTeam]]:
        """O2: the able teams of both sides within reach of each objective."""
        found, board = teams_near(self.board), self.board
        teams = [[board.teams[name] for name in found[each.id]] for each in self.objectives]
        return [[team for team in each if is_able(piece_of(board, team))] for each in teams]

    @cached_property
    def stakes(self) -> list[Stake]:
        plain = _OBJECTIVE * (1 + _AT_THE_END / self.turns_left**1.5)
        stakes = []
        for objective, near in zip(self.objectives, self.near, strict=True):
            is_pressed = any(team.side != self.side for team in near)
            if is_pressed and objective.holder != ENEMY[self.side]:
                stakes.append(Stake("contest", plain))
            elif objective.holder != self.side:
                worth = plain * (3 if self._would_win(self.side, 1) else 1)
                stakes.append(Stake("take", worth * (0.3 if is_pressed else 0.8)))
            else:  # the enemy can only be answered if we have a turn to come
                stakes.append(Stake("guard", plain * (1 if self.turns_left == 1 else 0.15)))
        return stakes

    def worth_of_presence(self, platoons: Collection[str]) -> list[float]:
        """Of these platoons within reach of each objective, given where the others are."""
        alone = [
            not any(team.side == self.side and team.platoon not in platoons for team in near)
            for near in self.near
        ]
        both = list(zip(self.stakes, alone, strict=True))
        falling = sum(stake.deed == "contest" and is_alone for stake, is_alone in both)
        fatal = self._would_win(ENEMY[self.side], falling)
        return [
            (_DECISIVE if fatal and stake.deed == "contest" else stake.worth)
            if is_alone
            else stake.worth * _SECOND_TEAM * (stake.deed == "take")
            for stake, is_alone in both
        ]

    def _would_win(self, side: Side, gains: int) -> bool:
        needs = self.mission.orders(side).needs
        return bool(needs and held(self.board, side) + gains >= needs)

    def urgency(self, enemy: PlayTeam) -> float:
        """How much more an enemy team is worth destroying for where it stands."""
        return self._urgent.get(enemy.id, 1.0)

    @cached_property
    def _urgent(self) -> dict[str, float]:
        factor = 1.3 + 1.5 / self.turns_left
        return {team.id: factor for near in self.near for team in near}

    def moves_to_go(self, distance: Array, teams: list[PlayTeam], riders: list[PlayTeam]) -> Array:
        """For those who stand, and those who ride in them and must then get off."""
        rules = self.board.rules
        pace = max(min(allowance(team, rules) for team in teams), 0.1)
        left = np.maximum(distance - self.reach, 0)
        if not riders:
            return np.asarray(left / pace)
        last_leg = min(allowance(rider, rules) for rider in riders)
        return np.asarray(np.maximum(left - last_leg, 0) / pace + 1)

    def goal_of(self, platoon: str, here: Array) -> int:
        """The number of its objective. Empty transports keep to the nearest."""
        return self.goals.get(platoon, int(spans(here[None], self.points).argmin()))

    @cached_property
    def goals(self) -> dict[str, int]:
        """Each platoon in turn takes the objective where it adds most to the chance of winning."""
        platoons = self._fighters(self.side)
        if not platoons:
            return {}
        worths, moves = self._weights(platoons)
        timely = self._timely(moves)
        weights = worths[:, None] * timely
        holders = np.array([each.holder for each in self.objectives])
        vital = (holders == self.side) & self._would_win(ENEMY[self.side], 1)
        powers = np.where(vital, _TENACITY, _CONCENTRATION)
        theirs = (self._opposition() + _HOLDER * (holders != self.side)) ** powers + 0.1
        chosen = timely.argmax(1)
        ours = np.bincount(chosen, weights.max(1), len(holders)) + _HOLDER * (holders == self.side)

        def chances(forces: Array) -> Array:
            power = np.maximum(forces, 0) ** powers
            return np.asarray(power / (power + theirs))

        can_afford = len(platoons) * len(holders) ** 2 <= _MOST_SUMS
        for _ in range(2):
            matters = self._importance(chances(ours))
            for number in np.argsort(-worths, kind="stable"):
                weight = weights[number]
                ours[chosen[number]] -= weight[chosen[number]]
                matters = self._importance(chances(ours)) if can_afford else matters
                gains = matters * (chances(ours + weight) - chances(ours)) * timely[number]
                chosen[number] = (gains + 1e-4 * timely[number]).argmax()
                ours[chosen[number]] += weight[chosen[number]]
        return {platoon.id: int(goal) for platoon, goal in zip(platoons, chosen, strict=True)}

    def _fighters(self, side: Side) -> list[PlayPlatoon]:
        platoons = self.board.platoons_of(side, "table", "waiting", "reserve", "ambush")
        return [platoon for platoon in platoons if not platoon.is_transport]

    def turns_to_reach(self, goal: int) -> float:
        """How long a platoon may take: until the enemy could be there, or has to be driven off."""
        if self.objectives[goal].holder != self.side:
            return self.turns_left - 2
        return float(self._enemy[1][:, goal].min(initial=self.mission.turns))

    @cached_property
    def _enemy(self) -> tuple[Array, Array]:
        return self._weights(self._fighters(ENEMY[self.side]))

    def _weights(self, platoons: list[PlayPlatoon]) -> tuple[Array, Array]:
        """Their worth, and [platoon, objective]: the moves that it would take to get there."""
        board, worths, moves = self.board, [], []
        for platoon in platoons:
            teams = board.on_table(platoon.id)
            if teams:
                bases = [board.footing(team) for team in teams]
                far = spans(np.array([team.at for team in bases]), self.points).mean(0)
                moves.append(self.moves_to_go(far, bases, [team for team in teams if team.in_]))
            else:
                teams = board.members[platoon.id]
                wait = _RESERVE_WAIT * (board.place_of(platoon.id) == "reserve")
                far = self._from_home(platoon.side, platoon.area, bool(wait))
                moves.append(self.moves_to_go(far, teams, []) + wait)
            worths.append(total_worth(board, teams) * (0.2 if platoon.role == "independent" else 1))
        return np.array(worths), np.reshape(moves, (-1, len(self.points)))

    def _timely(self, moves: Array) -> Array:
        in_time = np.clip(self.turns_left - moves + 0.5, 0.01, 1)
        return np.asarray(_DELAY ** np.minimum(moves, 50) * in_time)

    def _from_home(self, side: Side, area: int | None, by_edge: bool) -> Array:
        """How far each objective is from where a platoon that is off the table would come on."""
        key = "home", side, area, by_edge
        if key not in self.memo:
            orders = self.mission.orders(side)
            edge = shapely.LineString(orders.edge) if by_edge and orders.edge else None
            start = edge or home(self.board, side, area)
            self.memo[key] = shapely.distance(start, shapely.points(self.points))
        return np.asarray(self.memo[key])

    def _opposition(self) -> Array:
        """The enemy worth to expect at each objective. Most of a platoon goes to its nearest."""
        enemy = ENEMY[self.side]
        known = self.board.count(enemy, "reserve", "ambush")
        unseen = (sum(self.view.held_back[enemy]) - known) * _UNSEEN_PLATOON
        expected = np.full(len(self.points), unseen * _DELAY**_RESERVE_WAIT / len(self.points))
        worths, moves = self._enemy
        timely = self._timely(moves)
        # One that needs only a single objective has no reason to spread out.
        shares = (timely / timely.max(1, keepdims=True)) ** (9 if self._would_win(enemy, 1) else 3)
        shares /= shares.sum(1, keepdims=True)
        return np.asarray(expected + worths @ (shares * timely))

    def _importance(self, chances: Array) -> Array:
        """W1, W2: how much the result hangs on each objective, given the chance of holding each."""
        count, enemy = len(chances), ENEMY[self.side]
        ours = np.arange(count + 1)
        by_count = (1 + np.sign(2 * ours - count)) / 2
        named = self.mission.at_limit
        results = by_count if named == "most" else np.full(count + 1, float(named == self.side))
        results[count - ours >= (self.mission.orders(enemy).needs or count + 1)] = 0
        results[ours >= (self.mission.orders(self.side).needs or count + 1)] = 1
        steps, matters = np.diff(results), []
        for left_out in range(count):
            others = np.ones(1)
            for chance in np.delete(chances, left_out):
                others = np.convolve(others, (1 - chance, chance))
            matters.append(others @ steps)
        return np.array(matters) + 0.03
