"""How good each formation looks: the exchange of fire, the objectives, and the way still to go."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np

from rubezh.bots.table_formations import Formations
from rubezh.bots.table_geometry import Array, gaps, half_size, landscape
from rubezh.bots.table_goals import Plan
from rubezh.bots.table_skirmish import Exchange, Skirmish
from rubezh.bots.table_worth import total_worth
from rubezh.table.objectives import is_able
from rubezh.table.play.positions import objectives_of, piece_of
from rubezh.table.play.state import PlayTeam

_CAUTION = 1.15  # the weight of the enemy's reply, against our own fire
_NEXT_TURN = 0.25
# These two are shares of the platoon's worth.
_PULL = 0.1  # for each move nearer its goal
_COVER = 0.08
_HASTE = 5.0  # times the pull again, with no turn to spare
_SLACK = 0.8


class Party(NamedTuple):
    """The platoon whose goal counts, and its passengers if they stay aboard."""

    platoon: str
    riders: list[PlayTeam]


class Outlook:
    def __init__(
        self,
        plan: Plan,
        skirmish: Skirmish,
        party: Party,
        formations: Formations,
        half: Array,
        dice: Array,
    ) -> None:
        self.plan, self.party, self.formations, self.half = plan, party, formations, half
        self._enemy, force = skirmish.enemy, formations.party
        self._from_here = plan.board.place_of(party.platoon) == "table"
        self._ours = {party.platoon, *force.platoons}
        self.worth = total_worth(plan.board, [*force.teams, *party.riders])
        self.goal = plan.goal_of(party.platoon, force.at.mean(0))
        self.fire: Exchange = skirmish.exchange(
            force, self._ours, formations.points, formations.places, half, dice
        )
        self.stakes, self.moves = self._stakes(), self._moves()
        # The last to move hears no reply, and neither side fires after its last turn.
        reply = _CAUTION * (not plan.is_last_word)
        if not plan.board.turn and plan.side == plan.mission.moves_first:
            reply /= 6  # there is a move to come before it
        to_come = plan.turns_left > 1
        self.values: Array = (
            self.fire.dealt
            - reply * self.fire.suffered
            + to_come
            * (_NEXT_TURN * self.fire.next_turn + _COVER * self.worth * self.fire.in_cover)
            + self.stakes.sum(0)
            - self._lateness() * (1 if to_come else 0.1)
        )

    def _stakes(self) -> Array:
        """[objective, trial]: the worth of having able teams within its reach."""
        plan, board, formations = self.plan, self.plan.board, self.formations
        able = np.array([is_able(piece_of(board, team)) for team in formations.party.teams])
        sizes = [half_size(each, each.facing, board.rules) for each in objectives_of(board)]
        at = formations.points.T[:, formations.places[able]]
        gap = gaps(at, self.half[able], plan.points, np.reshape(sizes, (-1, 2)))
        present = (gap <= board.rules.objective_reach).sum(0)
        worths = np.array(plan.worth_of_presence(self._ours))
        # One team is enough, but it may be shot or bog down.
        return np.asarray(worths[:, None] * (1 - 0.15**present))

    def _moves(self) -> Array:
        plan, formations = self.plan, self.formations
        route = landscape(plan.board.setup.ground).route(formations.points, plan.points[self.goal])
        teams, riders = formations.party.teams, self.party.riders
        moving = [n for n, team in enumerate(teams) if not team.status] or [0]
        far = route[formations.places[moving]]
        far = (far.mean(0) + far.min(0)) / 2
        moves = plan.moves_to_go(far, teams, riders)
        if riders:  # who will walk the rest of the way, if their transport is hit
            force = formations.party
            wrecked = np.minimum(self.fire.suffered / (force.costs @ force.sizes), 1)
            moves += wrecked * np.maximum(plan.moves_to_go(far, riders, []) - moves, 0)
        return moves

    def _lateness(self) -> Array:
        """The cost of the moves still to go, which grows as the turns to spare run out."""
        plan = self.plan
        platoon, moves = plan.board.platoons[self.party.platoon], self.moves
        pull = _PULL * self.worth * (0.3 if platoon.role == "independent" else 1)
        spare = max(plan.turns_to_reach(self.goal) - float(moves.min()), 0)
        if plan.objectives[self.goal].holder == plan.side:
            moves = moves - _SLACK * np.minimum(moves, 0.7)  # that is near enough to step in
        return np.asarray(pull * (1 + _HASTE / (1 + spare)) * moves)

    def facts(self, trial: int) -> dict[str, Any]:
        """Only what both sides can see on the table."""
        fire, facts = self.fire, dict[str, Any]()
        facts["cover"] = bool(fire.in_cover[trial] > 0.5)
        facts["unseen"] = bool(self._enemy.teams and not fire.in_sight[trial])
        facts["safer"] = bool(self._from_here and fire.suffered[trial] < 0.6 * fire.suffered[0])
        if fire.dealt[trial] > 0.01:
            facts["target"] = self._enemy.marks[fire.target[trial]][0].platoon
            facts["point_blank"] = bool(fire.point_blank[trial])
        if self.stakes[:, trial].any():
            number = int(self.stakes[:, trial].argmax())
            facts |= {"objective": self.plan.objectives[number].id}
            facts |= {"deed": self.plan.stakes[number].deed}
        else:
            facts |= {"objective": self.plan.objectives[self.goal].id}
            facts |= {"moves": ceil(self.moves[trial] - 0.05)}
        return facts
