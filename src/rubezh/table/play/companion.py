"""Beside a real table, the players give the facts and the dice that geometry and the key would."""

from collections import defaultdict
from dataclasses import replace
from math import hypot

import shapely

from rubezh.core.dice import D6
from rubezh.core.events import Roll
from rubezh.core.names import Side
from rubezh.table.objectives import is_able
from rubezh.table.play import arrivals
from rubezh.table.play.actions import (
    PASS,
    Action,
    DiceRequest,
    Offer,
    Question,
    checked_choices,
    illegal,
)
from rubezh.table.play.landing import landing_offer
from rubezh.table.play.losses import appoint_leader, destroy
from rubezh.table.play.objectives import goal_of, objective_ground, take_objectives
from rubezh.table.play.positions import piece_of
from rubezh.table.play.referee import Referee, Rolled, pool_of
from rubezh.table.play.state import Board, PlayTeam, Task


def only_pass(board: Board, task: Task) -> list[Offer]:
    return [PASS]


def deploy_everything(referee: Referee, task: Task) -> None:
    for platoon in referee.board.platoons_of(task.side, "waiting"):
        if not platoon.is_transport:
            offer = landing_offer(referee.board, "deploy", platoon)
            arrivals.land(referee, task, offer, Action("deploy"))
    # Each platoon put its roll for quality ahead of the last one's.
    rolls = [each for each in referee.agenda if each.step == "quality"]
    referee.agenda[: len(rolls)] = reversed(rolls)


def arrival_offers(board: Board, task: Task) -> list[Offer]:
    """Reserves that are due must come, and only the players can tell where there is room."""
    return [offer for offer in arrivals.arrival_offers(board, task) if offer != PASS]


def could_be_near(board: Board, side: Side) -> bool:
    """Before its first move, a side is known to stand where it deployed."""
    if board.turn > 1:
        return True
    orders, size = board.setup.mission.orders(side), board.rules.bases.large
    own = board.setup.ground.region([orders.zone] if orders.zone else orders.areas)
    reach = board.rules.objective_reach + board.rules.measures.tolerance

    def in_reach(name: str) -> bool:
        if at := goal_of(board, name).at:
            return bool(own.dwithin(shapely.Point(at), reach + hypot(size.front, size.depth) / 2))
        return bool(own.dwithin(objective_ground(board, name), reach))

    return any(in_reach(name) for name, each in board.objectives.items() if each.holder != side)


def near_offers(board: Board, task: Task) -> list[Offer]:
    """Asks only when the answer could change who holds something."""
    teams = [team for team in board.teams.values() if team.place == "table"]
    wanted = tuple(name for name, each in board.objectives.items() if each.holder != task.side)
    if not wanted or not any(t.side == task.side and is_able(piece_of(board, t)) for t in teams):
        return []
    return [Offer("near", questions=tuple(Question(team.id, wanted) for team in teams))]


def no_one_near(referee: Referee, task: Task) -> None:
    take_objectives(referee, task.side, {})


def say_who_is_near(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    near = defaultdict(list)
    for choice in checked_choices("O2", offer, action):
        near[choice.to].append(choice.id)
    referee.agenda.remove(task)
    take_objectives(referee, task.side, near)


def _marks(board: Board, team: PlayTeam) -> tuple[str, ...]:
    if team.place == "destroyed":
        return ("restored",)
    if team.place == "rear":
        return ("table", "destroyed")
    marks = ["rear"] * (team.kind == "transport")
    marks += ["rallied" if board.platoons[team.platoon].pinned else "pinned"]
    marks += ["unmoved" if team.moved else "moved"]
    marks += ["bogged"] * (team.is_vehicle and team.status != "bogged")
    marks += ["bailed"] * (team.kind == "tank" and team.status != "bailed")
    return (*marks, *["restored"] * bool(team.status), "destroyed")


def mark_offer(board: Board) -> Offer:
    """Either side may mark any team that it knows of, at any moment of a turn."""
    teams = [t for t in board.teams.values() if t.place in ("table", "rear", "destroyed")]
    return Offer("mark", questions=tuple(Question(team.id, _marks(board, team)) for team in teams))


def mark(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    for choice in checked_choices("S6", offer, action):
        team = referee.board.teams[choice.id]
        if team.place == "destroyed" and choice.to != "restored":
            continue  # by an earlier mark of this same action
        referee.log("S6", "marked", team.side, team=team.id, platoon=team.platoon, mark=choice.to)
        if team.place == "rear":  # T9: the players have brought it forward
            referee.update([team := team.sent("table")])
            arrivals.reveal(referee, team.platoon)
        if choice.to in ("pinned", "rallied"):
            referee.change(team.platoon, pinned=choice.to == "pinned")
        elif choice.to in ("moved", "unmoved"):
            referee.update([replace(team, moved=choice.to == "moved")])
        elif choice.to == "destroyed":
            destroy(referee, [team.id])
        elif choice.to in ("restored", "table", "rear"):
            referee.update([team.sent("rear" if choice.to == "rear" else "table")])
        else:
            referee.update([replace(team, status="bogged" if choice.to == "bogged" else "bailed")])
        appoint_leader(referee, team.platoon)


def players_dice(request: DiceRequest, action: Action) -> Rolled | None:
    """The players' own faces or successes; None if they leave the roll to the referee."""
    if action.faces is not None:
        if len(action.faces) != request.dice or action.successes is not None:
            raise illegal(request.rule, "wrong_dice", limit=request.dice)
        pool = pool_of(request)
        roll = Roll("", D6, list(action.faces), pool.marks(action.faces))
        return Rolled(request, pool.score(action.faces), roll)
    if action.successes is None:
        return None
    if request.target is None:
        raise illegal(request.rule, "wrong_dice", limit=request.dice)
    if action.successes > request.dice:
        raise illegal(request.rule, "too_many_successes", limit=request.dice)
    return Rolled(request, action.successes, None)
