"""Objectives in play: placing them (S1), taking them (O2), and winning by them (W1, W2)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.table.deployment import objectives_off_table
from rubezh.table.footprints import Footprints, overhang
from rubezh.table.ground import meets
from rubezh.table.mission import Goal
from rubezh.table.objectives import holder
from rubezh.table.play.actions import AUTO, Action, Offer, Spot, forbid
from rubezh.table.play.positions import objectives_of, piece_of
from rubezh.table.play.referee import Referee
from rubezh.table.play.state import Board, Task
from rubezh.table.position import Objective, Point
from rubezh.table.violation import Violation

_SEARCH_STEPS = 21


def goal_of(board: Board, objective: str) -> Goal:
    return board.setup.mission.objectives[int(objective[1:]) - 1]


def objective_ground(board: Board, objective: str) -> BaseGeometry:
    within, ground = goal_of(board, objective).within, board.setup.ground
    return ground.region([within]) if within else ground.table


def objective_offers(board: Board, task: Task) -> list[Offer]:
    offers = [
        Offer("objective", name, (name,))
        for name, objective in board.objectives.items()
        if not objective.at and goal_of(board, name).placed_by == task.side
    ]
    return offers and [*offers, AUTO]


def objective_faults(board: Board, name: str, spots: Sequence[Spot]) -> Iterator[Violation]:
    if len(spots) != 1 or spots[0].id != name or not spots[0].at:
        yield Violation("S1", "one_place_each", None, (name,))
        return
    base = Footprints([Objective(name, spots[0].at, spots[0].facing)], board.rules)
    region, ground = objective_ground(board, name), board.setup.ground
    if off_table := list(objectives_off_table(base, ground.table)):
        yield from off_table
    elif base.outside(region):
        yield Violation("S1", "outside_area", None, (name,), overhang(base.bases[0], region))
    if meets(base.shrunk, ground.impassable).any():
        yield Violation("G1", "impassable", None, (name,))


def objective_spots(board: Board, name: str) -> Iterator[Spot]:
    """Legal spots, from the middle of the objective's ground outwards."""
    at = goal_of(board, name).at
    for point in [at] if at else _from_the_middle(objective_ground(board, name)):
        spot = Spot(name, point)
        if not any(objective_faults(board, name, [spot])):
            yield spot


def _from_the_middle(region: BaseGeometry) -> list[Point]:
    left, bottom, right, top = region.bounds
    grid = np.linspace(left, right, _SEARCH_STEPS), np.linspace(bottom, top, _SEARCH_STEPS)
    points = np.array(list(product(*grid)))
    middle_first = shapely.distance(shapely.points(points), region.centroid).argsort(kind="stable")
    return list(map(tuple, points[middle_first].tolist()))


def place_objective(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    forbid(objective_faults(referee.board, offer.subject, action.spots))
    spot = action.spots[0]
    referee.change_objective(offer.subject, at=spot.at, facing=spot.facing % 360)
    referee.log("S1", "objective_placed", task.side, objective=offer.subject)


def teams_near(board: Board) -> dict[str, list[str]]:
    """O2: the teams within reach of each objective, as the table shows it."""
    objectives = Footprints(objectives_of(board), board.rules)
    near: dict[str, list[str]] = {name: [] for name in objectives.ids}
    for bases in board.survey.sides.values():
        reach = [board.rules.objective_reach] * len(near)
        for objective, team in sorted(bases.near(objectives.bases, reach)):
            near[objectives.ids[objective]].append(bases.ids[team])
    return near


def holder_after(board: Board, objective: str, near: Iterable[str], side: Side) -> Side | None:
    pieces = [piece_of(board, board.teams[name]) for name in near]
    return holder(board.objectives[objective].holder, pieces, side, None)[0]


def take_objectives(referee: Referee, side: Side, near: Mapping[str, Sequence[str]]) -> None:
    """O2 and W1. Geometry or the players say who is near."""
    for name, objective in referee.board.objectives.items():
        teams = near.get(name, ())
        if holder_after(referee.board, name, teams, side) != objective.holder:
            referee.change_objective(name, holder=side)
            referee.log("O2", "taken", side, objective=name)
        elif objective.holder != side and any(referee.board.teams[t].side == side for t in teams):
            ours = [team for team in teams if referee.board.teams[team].side == side]
            able = holder_after(referee.board, name, ours, side) == side
            referee.log(
                "O2" if able else "O3", "contested" if able else "unable", side, objective=name
            )
    needs = referee.board.setup.mission.orders(side).needs
    if needs and held(referee.board, side) >= needs:
        referee.finish(side, "W1")


def measure_objectives(referee: Referee, task: Task) -> None:
    take_objectives(referee, task.side, teams_near(referee.board))


def flee(referee: Referee, side: Side) -> None:
    """O5."""
    for name, objective in referee.board.objectives.items():
        referee.change_objective(name, holder=holder(objective.holder, (), side, fled=side)[0])
    referee.finish(ENEMY[side], "O5")


def held(board: Board, side: Side) -> int:
    return sum(objective.holder == side for objective in board.objectives.values())


def time_up(referee: Referee, task: Task) -> None:
    """W2: the mission's side, or more objectives, or else fewer platoons lost."""
    board, named = referee.board, referee.board.setup.mission.at_limit
    red, blue = ((held(board, side), -board.count(side, "destroyed")) for side in SIDES)
    by_count: Side | None = None if red == blue else "red" if red > blue else "blue"
    referee.finish(by_count if named == "most" else named, "W2")
