"""A game's pieces as a position, for the rules that judge one."""

from collections.abc import Iterable
from dataclasses import replace

from rubezh.core.names import SIDES, Side
from rubezh.table.play.state import Board, PlayPlatoon, PlayTeam
from rubezh.table.position import Company, Formation, Objective, Piece, Position


def position_of(board: Board, platoons: Iterable[PlayPlatoon]) -> Position:
    return replace(troops_of(board, platoons), objectives=objectives_of(board))


def troops_of(board: Board, platoons: Iterable[PlayPlatoon]) -> Position:
    """Without the objectives, which have no bearing on where a platoon may stand."""
    ordered = sorted(platoons, key=lambda platoon: platoon.order or len(board.platoons))
    red, blue = (
        company_of(board, side, [each for each in ordered if each.side == side]) for side in SIDES
    )
    mission = board.setup.mission
    return Position("in", mission.table, (), red, blue, board.setup.rules)


def company_of(board: Board, side: Side, platoons: list[PlayPlatoon]) -> Company:
    def teams_in(role: str) -> tuple[PlayTeam, ...]:
        return tuple(board.members[each.id][0] for each in platoons if each.role == role)

    orders = board.setup.mission.orders(side)
    formations = []
    for platoon in platoons:
        if platoon.role == "platoon" and (place := board.place_of(platoon.id)) != "disbanded":
            formations.append(
                Formation(
                    platoon.id,
                    tuple(board.members[platoon.id]),
                    board.skills(platoon.id),  # type: ignore[arg-type]
                    place if place in ("reserve", "ambush", "rear") else "table",
                    platoon.mounted_assault,
                    platoon.assigned_to,
                    None if platoon.area is None else orders.areas[platoon.area],
                )
            )
    return Company(
        orders.zone,
        orders.reserves != "none",
        orders.ambush,
        platoons=tuple(formations),
        warriors=teams_in("warrior"),
        independents=teams_in("independent"),
    )


def objectives_of(board: Board) -> tuple[Objective, ...]:
    return tuple(
        Objective(each.id, each.at, each.facing, each.holder)
        for each in board.objectives.values()
        if each.at
    )


def piece_of(board: Board, team: PlayTeam) -> Piece:
    role = board.platoons[team.platoon].role
    return Piece(team, team.side, "platoon" if role == "support" else role, None, ())
