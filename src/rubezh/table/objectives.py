"""Who holds each objective: O2 to O5."""

from collections.abc import Iterable
from typing import NamedTuple

from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.table.layout import Layout
from rubezh.table.position import Objective, Piece


class Holding(NamedTuple):
    """An objective's holder, the rule that says so, and the teams within reach of it."""

    objective: Objective
    holder: Side | None
    rule: str
    near: list[Piece]


def is_able(piece: Piece) -> bool:
    """O3, O4: whether a team can take an objective, or keep the enemy from it."""
    team = piece.team
    stuck = team.is_vehicle and team.status in ("bogged", "bailed")
    absent = not team.is_standing or team.status == "destroyed"
    return not (stuck or absent or team.kind == "transport" or piece.role == "independent")


def holder(
    before: Side | None, near: Iterable[Piece], turn: Side, fled: Side | None
) -> tuple[Side | None, str]:
    """Who holds an objective once this side's turn has started, and by which rule."""
    if fled:
        return ENEMY[fled], "O5"
    if {piece.side for piece in near if is_able(piece)} == {turn}:
        return turn, "O2"
    return before, "O4"


def holdings(layout: Layout, turn: Side) -> list[Holding]:
    position = layout.position
    near: list[list[Piece]] = [[] for _ in position.objectives]
    reach = [layout.rules.objective_reach] * len(near)
    for objective, team in sorted(layout.near(layout.objectives.bases, reach)):
        if layout.table.intersects(layout.shrunk[team]):  # O4: not wholly past the edge
            near[objective].append(layout.standing[team])
    fled = next((side for side in SIDES if position.company(side).morale_failed), None)
    return [
        Holding(objective, *holder(objective.holder, teams, turn, fled), teams)
        for objective, teams in zip(position.objectives, near, strict=True)
    ]
