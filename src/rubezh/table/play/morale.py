"""Tests of nerve and recovery: K1 to K3, and S3. They need no geometry."""

from dataclasses import replace

from rubezh.core.names import Side
from rubezh.table.play.actions import DiceRequest
from rubezh.table.play.losses import destroy
from rubezh.table.play.objectives import flee
from rubezh.table.play.referee import Referee, Rolled
from rubezh.table.play.state import Board, PlayPlatoon, Task


def _motivation_test(board: Board, platoon: str, rule: str) -> DiceRequest:
    """K1."""
    return DiceRequest(
        rule, 1, getattr(board.rules.morale, board.platoons[platoon].motivation or "")
    )


def _report(referee: Referee, task: Task, rolled: Rolled) -> bool:
    passed, (rule, _, target) = rolled.successes > 0, rolled.request
    facts = {"subject": task.subject, "target": target, "passed": passed}
    referee.log(rule, task.step, task.side, rolled.roll, **facts)
    return passed


def strength(board: Board, platoon: str) -> tuple[int, int]:
    """K2: teams destroyed and teams fighting. A bailed-out tank is neither."""
    teams = [team for team in board.members[platoon] if team.kind != "transport"]
    destroyed = sum(team.place == "destroyed" for team in teams)
    return destroyed, sum(team.place == "table" and team.status != "bailed" for team in teams)


def end_step(referee: Referee, task: Task) -> None:
    """K2: platoons that lost a team may have to test."""
    platoons = referee.board.platoons.values()
    referee.first(
        Task("platoon_morale", each.side, each.id) for each in platoons if each.lost_a_team
    )
    touched = [each.id for each in platoons if each.acted or each.hits or each.lost_a_team]
    referee.change(*touched, acted=False, hits=0, lost_a_team=False)


def platoon_morale_request(board: Board, task: Task) -> DiceRequest | None:
    destroyed, fighting = strength(board, task.subject)
    tests = destroyed > fighting and board.place_of(task.subject) == "table"
    return _motivation_test(board, task.subject, "K2") if tests else None


def settle_platoon_morale(referee: Referee, task: Task, rolled: Rolled) -> None:
    if not _report(referee, task, rolled):
        teams = referee.board.on_table(task.subject)
        destroy(referee, [team.id for team in teams if team.kind != "transport"])
        referee.change(task.subject, lost_a_team=False)


def company_strength(board: Board, side: Side) -> tuple[int, int]:
    """K3: platoons destroyed, and platoons on the table or in ambush."""
    return board.count(side, "destroyed"), board.count(side, "table", "ambush")


def _must_test(board: Board, side: Side) -> bool:
    destroyed, standing = company_strength(board, side)
    return destroyed > standing


def _commander(board: Board, side: Side) -> PlayPlatoon | None:
    return next((p for p in board.platoons_of(side, "table") if p.rank == "commander"), None)


def company_morale_request(board: Board, task: Task) -> DiceRequest | None:
    commander = _commander(board, task.side) if _must_test(board, task.side) else None
    return _motivation_test(board, commander.id, "K3") if commander else None


def settle_company_morale(referee: Referee, task: Task, rolled: Rolled) -> None:
    if not _report(referee, task, rolled):
        flee(referee, task.side)


def fail_without_commander(referee: Referee, task: Task) -> None:
    """K3."""
    if _must_test(referee.board, task.side) and not _commander(referee.board, task.side):
        referee.log("K3", "leaderless", task.side)
        flee(referee, task.side)


def list_recoveries(referee: Referee, task: Task) -> None:
    """S3: rally, remount and unbog."""
    board, side = referee.board, task.side
    teams = [team for team in board.teams.values() if team.side == side]
    referee.first(
        [
            *(Task("rally", side, each.id) for each in board.platoons_of(side) if each.pinned),
            *(Task("remount", side, team.id) for team in teams if team.status == "bailed"),
            *(Task("unbog", side, team.id) for team in teams if team.status == "bogged"),
        ]
    )


def recovery_request(board: Board, task: Task) -> DiceRequest | None:
    if task.step == "rally":
        pinned = board.platoons[task.subject].pinned and board.place_of(task.subject) == "table"
        return _motivation_test(board, task.subject, "S3") if pinned else None
    team = board.teams[task.subject]
    if task.step == "remount":
        return _motivation_test(board, team.platoon, "S3") if team.status == "bailed" else None
    return DiceRequest("S3", 1, board.rules.movement.unbog_on) if team.status == "bogged" else None


def settle_recovery(referee: Referee, task: Task, rolled: Rolled) -> None:
    if not _report(referee, task, rolled):
        return
    if task.step == "rally":
        referee.change(task.subject, pinned=False)
    else:
        referee.update([replace(referee.board.teams[task.subject], status=None)])
