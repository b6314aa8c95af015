"""The movement step: V1 to V5, and T9."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from rubezh.core.dice import mishaps
from rubezh.core.names import ENEMY
from rubezh.core.table_rules import TableRules
from rubezh.table.command import Member, command_distance, command_gaps
from rubezh.table.footprints import Footprints
from rubezh.table.ground import lines, meets
from rubezh.table.play.actions import PASS, Action, Offer, Spot, forbid, illegal
from rubezh.table.play.landing import spotted
from rubezh.table.play.losses import appoint_leader
from rubezh.table.play.referee import Referee
from rubezh.table.play.sites import Site, standing_faults
from rubezh.table.play.state import Board, PlayTeam, Task
from rubezh.table.position import Team
from rubezh.table.transports import overloading
from rubezh.table.violation import Violation


def allowance(team: Team, rules: TableRules, rough: bool = False) -> float:
    """V1, V2."""
    if team.is_vehicle:
        return rules.movement.rough if rough else rules.movement.vehicle
    return rules.movement.gun if team.kind == "gun" else rules.movement.infantry


def _can_move(board: Board, team: PlayTeam) -> bool:
    """V4: passengers get off before their carrier moves, and one that is boarded stays put."""
    boarded = team.kind == "transport" and any(rider.moved for rider in board.riders(team.id))
    return not (team.moved or team.status or board.footing(team).moved or boarded)


def _empty_transports(board: Board, platoon: str) -> list[PlayTeam]:
    transports = [team for team in board.on_table(platoon) if team.kind == "transport"]
    return [team for team in transports if not board.riders(team.id)]


def move_offers(board: Board, task: Task) -> list[Offer]:
    own = [team for team in board.teams.values() if team.side == task.side]
    carriers = tuple(team.id for team in own if team.kind == "transport" and team.at)
    moves, others = [], []
    for platoon in board.platoons_of(task.side, "table"):
        teams = tuple(team.id for team in board.on_table(platoon.id) if _can_move(board, team))
        if teams and not platoon.acted:
            moves.append(Offer("move", platoon.id, teams, carriers))
    # Empty transports leave when the step ends, so they matter only while someone could mount.
    walkers = any(not board.teams[name].is_vehicle for move in moves for name in move.teams)
    hosts = board.count(task.side, "table")
    for platoon in board.platoons_of(task.side, "table", "rear") if hosts else ():
        if walkers or platoon.mounted_assault:
            waiting = tuple(
                team.id
                for team in board.members[platoon.id]
                if team.place == "rear" and team.kind == "transport" and not team.moved
            )
            empty = tuple(team.id for team in _empty_transports(board, platoon.id))
            others += [Offer("forward", platoon.id, waiting)] * bool(waiting)
            others += [Offer("rear", platoon.id, empty)] * bool(empty)
    return [*moves, *others, PASS] if moves or others else []


class Move:
    """One platoon's move, as proposed. A spot that changes nothing is left out."""

    def __init__(self, board: Board, offer: Offer, spots: Sequence[Spot]) -> None:
        self.before, self.offer = board, offer
        self.platoon = board.platoons[offer.subject]
        self.teams = [
            team
            for team in spotted(board, offer, spots, "V1")
            if team.in_ != (was := board.teams[team.id]).in_
            or (team.at and (team.at, team.facing) != (was.at, was.facing))
        ]
        self.after = board.with_teams(self.teams)
        starts = [board.footing(board.teams[team.id]).at for team in self.teams]
        ends = [self.after.footing(team).at for team in self.teams]
        self.paths = lines(np.reshape(starts, (-1, 2)), np.reshape(ends, (-1, 2)))  # type: ignore[arg-type]
        self.rough = meets(self.paths, board.setup.ground.rough).tolist()

    def faults(self) -> Iterator[Violation]:
        bases = self._bases(self.after)
        lifted = {*bases.ids, *(team.id for team in self.teams)}
        yield from standing_faults(self.before, Site(self.platoon.side, "V1"), bases, lifted)
        yield from self._path_faults()
        yield from self._command_faults(bases)
        for carrier in dict.fromkeys(team.in_ for team in self.teams if team.in_):
            riders = self.after.riders(carrier)
            yield from overloading(
                self.platoon.side, self.after.teams[carrier], riders, bases.rules
            )
        yield from self._advances(bases)

    def _fault(self, rule: str, cause: str, *ids: str, by: float | None = None) -> Violation:
        return Violation(rule, cause, self.platoon.side, ids, by)

    def _bases(self, board: Board) -> Footprints:
        footings = {(f := board.footing(team)).id: f for team in board.on_table(self.platoon.id)}
        return Footprints(list(footings.values()), board.rules)

    def _path_faults(self) -> Iterator[Violation]:
        """V1, V2: no farther than its move, in a straight line, through no enemy."""
        board = self.before
        enemy = board.survey.sides[ENEMY[self.platoon.side]]
        barred = meets(self.paths, board.setup.ground.impassable).tolist()
        crossed = dict(enemy.shrunk_tree.query(self.paths, "intersects").T.tolist())
        lengths = shapely.length(self.paths).tolist()
        for number, team in enumerate(self.teams):
            slowed = self.rough[number] and team.is_vehicle
            excess = lengths[number] - allowance(team, board.rules, slowed)
            if excess > enemy.tolerance:
                rule, cause = ("V2", "too_far_in_rough") if slowed else ("V1", "too_far")
                yield self._fault(rule, cause, team.id, by=excess)
            elif barred[number]:
                yield self._fault("G1", "crosses_impassable", team.id)
            elif number in crossed:
                yield self._fault("V1", "crosses_enemy", team.id, enemy.ids[crossed[number]])

    def _gaps(self, board: Board, bases: Footprints) -> dict[str, float | None]:
        skills = board.skills(self.platoon.id)
        members = [
            Member(team, team.platoon, command_distance(team, skills, board.rules))
            for team in board.on_table(self.platoon.id)
        ]
        return command_gaps(members, bases) if len(members) > 1 else {}

    def _command_faults(self, bases: Footprints) -> Iterator[Violation]:
        """V3: a team that can move ends in command, or no farther from it than it began."""
        gaps = self._gaps(self.after, bases)
        before = self._gaps(self.before, self._bases(self.before)) if gaps else {}
        for name, gap in gaps.items():
            if name in self.offer.teams and (gap or 0) > (before.get(name) or 0) + bases.tolerance:
                yield self._fault("V3", "out_of_command", name, by=gap)

    def _advances(self, after: Footprints) -> Iterator[Violation]:
        """V5: a pinned team ends no nearer to the nearest enemy, even as another's passenger."""
        carried = [
            rider for team in self.teams if team.is_vehicle for rider in self.after.riders(team.id)
        ]
        guests = [rider for rider in carried if rider.platoon != self.platoon.id]
        pinned = [t for t in (*self.teams, *guests) if self.before.platoons[t.platoon].pinned]
        enemy = self.before.survey.sides[ENEMY[self.platoon.side]]
        if not (pinned and enemy.ids):
            return
        before = self._bases(self.before)
        for team in pinned:
            was = before.bases[before.index[self.before.footing(self.before.teams[team.id]).id]]
            now = after.bases[after.index[self.after.footing(team).id]]
            far, near = enemy.tree.query_nearest([was, now], None, True, all_matches=False)[1]
            if far - near > enemy.tolerance:
                yield self._fault("V5", "pinned_advance", team.id, by=float(far - near))


def move(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    made = Move(referee.board, offer, action.spots)
    if not made.teams:
        raise illegal("V1", "nothing_moved", offer.subject)
    forbid(made.faults())
    referee.update(replace(team, moved=True) for team in made.teams)
    referee.change(offer.subject, acted=True)
    referee.log("V1", "moved", task.side, platoon=offer.subject, teams=[t.id for t in made.teams])
    at_risk = [
        t.id for t, rough in zip(made.teams, made.rough, strict=True) if rough and t.is_vehicle
    ]
    if at_risk and (up_to := referee.board.rules.movement.bogs_up_to):
        pool = mishaps(len(at_risk), up_to)
        roll = referee.roll("V2", pool._replace(worth=tuple(-worth for worth in pool.worth)))
        bogged = [name for name, mark in zip(at_risk, roll.marks, strict=True) if mark == "loss"]
        referee.update(replace(referee.board.teams[name], status="bogged") for name in bogged)
        referee.log("V2", "bogging", task.side, roll, platoon=offer.subject, teams=bogged)


def _withdraw(referee: Referee, task: Task, platoon: str) -> None:
    if empty := _empty_transports(referee.board, platoon):
        referee.update(replace(team.sent("rear"), moved=True) for team in empty)
        appoint_leader(referee, platoon)
        referee.log("T9", "rear", task.side, platoon=platoon, teams=[team.id for team in empty])


def send_to_rear(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    _withdraw(referee, task, offer.subject)


def withdraw_empty_transports(referee: Referee, task: Task) -> None:
    """T9."""
    for platoon in referee.board.platoons_of(task.side, "table"):
        if not platoon.mounted_assault:
            _withdraw(referee, task, platoon.id)
