"""What a company decides before it deploys: D8, T3, R1 and R2."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from rubezh.core.names import Side
from rubezh.table.deployment import fewest_in_reserve, held_back
from rubezh.table.play.actions import (
    AUTO,
    Action,
    Offer,
    Question,
    checked_choices,
    forbid,
    illegal,
)
from rubezh.table.play.landing import loading, with_its_transport
from rubezh.table.play.positions import company_of
from rubezh.table.play.referee import Referee
from rubezh.table.play.state import Board, Place, PlayPlatoon, PlayTeam, Task

Answers = Mapping[str, str]


def _combat_platoons(board: Board, side: Side) -> list[PlayPlatoon]:
    return [platoon for platoon in board.platoons_of(side, "waiting") if platoon.is_counted]


def _only(board: Board, side: Side, role: str, rank: str | None = None) -> PlayPlatoon | None:
    return next((p for p in board.platoons_of(side) if (p.role, p.rank) == (role, rank)), None)


def _transfer(referee: Referee, kind: str, answers: Answers) -> None:
    for name, platoon in answers.items():
        team = referee.board.teams[name]
        referee.update([replace(team, platoon=platoon, leader=False)])
        if platoon != team.platoon:
            referee.log("D8", kind, team.side, team=name, platoon=platoon)


def _support_questions(board: Board, side: Side) -> list[Question]:
    pool = _only(board, side, "support")
    if pool is None:
        return []
    combat = [platoon.id for platoon in _combat_platoons(board, side)]
    own = (pool.id,) if _only(board, side, "warrior", "second_in_command") else ()
    return [
        Question(team.id, (*combat, *own), combat[number % len(combat)])
        for number, team in enumerate(board.members[pool.id])
    ]


def _share_support(referee: Referee, side: Side, answers: Answers) -> None:
    """D8: support teams join combat platoons, or form one under the second-in-command."""
    pool = _only(referee.board, side, "support")
    second = _only(referee.board, side, "warrior", "second_in_command")
    if pool is None:
        return
    _transfer(referee, "joined", answers)
    emptied = pool.id
    if second and pool.id in answers.values():
        referee.update([replace(referee.board.members[second.id][0], platoon=pool.id)])
        referee.change(pool.id, role="platoon")
        referee.log("D8", "formed", side, platoon=pool.id)
        emptied = second.id
    platoons = {name: each for name, each in referee.board.platoons.items() if name != emptied}
    referee.board = replace(referee.board, platoons=platoons)


def _attachment_questions(board: Board, side: Side) -> list[Question]:
    combat = _combat_platoons(board, side)
    return [
        Question(team.id, tuple(each.id for each in combat), giver.id)
        for giver in combat
        if giver.attachments
        for team in board.members[giver.id]
        if not team.leader
    ]


def _attach(referee: Referee, side: Side, answers: Answers) -> None:
    """D8: a platoon gives away up to half its teams, or all but its leader and ceases to exist."""
    board = referee.board
    leaving = {team: to for team, to in answers.items() if to != board.teams[team].platoon}
    given: dict[str, int] = defaultdict(int)
    for team in leaving:
        given[board.teams[team].platoon] += 1
    ceasing = []
    for giver, count in given.items():
        size = len(board.members[giver])
        if count > size // 2 and (count < size - 1 or giver in leaving.values()):
            raise illegal("D8", "gives_too_many", giver, limit=size // 2)
        if count == size - 1 and giver not in leaving.values():
            ceasing.append(giver)
    _transfer(referee, "attached", leaving)
    for giver in ceasing:
        referee.update(team.sent("disbanded") for team in referee.board.members[giver])
        referee.log("D8", "disbanded", side, platoon=giver)


def _can_fill(board: Board, load: str, vehicles: list[PlayTeam]) -> bool:
    """T3: each vehicle must carry a team of the platoon."""
    return len(set(loading(board, board.members[load], vehicles).values())) == len(vehicles)


def _assignment_questions(board: Board, side: Side) -> list[Question]:
    questions: list[Question] = []
    attacks = board.setup.mission.orders(side).needs
    for platoon in board.platoons_of(side):
        if platoon.is_transport:
            loads = [
                each.id
                for each in _combat_platoons(board, side)
                if _can_fill(board, each.id, board.members[platoon.id])
            ]
            free = [load for load in loads if all(load != q.default for q in questions)]
            default = free[0] if free and attacks else "rear"
            questions.append(Question(platoon.id, ("rear", *loads), default))
    return questions


def _assign(referee: Referee, side: Side, answers: Answers) -> None:
    """T3: a transport platoon waits in the rear, or is assigned to a platoon."""
    for name, load in answers.items():
        board = referee.board
        if load == "rear":
            referee.update(team.sent("rear") for team in board.members[name])
            continue
        vehicles = [
            team for each in answers if answers[each] == load for team in board.members[each]
        ]
        if not _can_fill(board, load, vehicles):
            raise illegal("T3", "too_few_passengers", load)
        referee.change(name, assigned_to=load, area=board.platoons[load].area)
        referee.log("T3", "assigned", side, platoon=name, load=load)


def _holding_questions(board: Board, side: Side) -> list[Question]:
    orders, combat = board.setup.mission.orders(side), _combat_platoons(board, side)
    options = (
        "table",
        *("reserve",) * (orders.reserves != "none"),
        *("ambush",) * bool(orders.ambush),
    )
    reserves = fewest_in_reserve(len(combat), board.rules) if "reserve" in options else 0
    # The fastest wait in reserve, and the slowest lie in ambush.
    pace = {"tank": 0, "infantry": 1, "gun": 2}
    ranked = sorted(combat, key=lambda p: pace.get(board.members[p.id][0].kind, 1))
    defaults = {platoon.id: "ambush" for platoon in ranked[::-1][: orders.ambush]}
    defaults |= {platoon.id: "reserve" for platoon in ranked[:reserves]}
    return [Question(platoon.id, options, defaults.get(platoon.id, "table")) for platoon in combat]


def _hold_back(referee: Referee, side: Side, answers: Answers) -> None:
    """R1, R2; by T3 an assigned pair goes together."""
    places: tuple[Place, ...] = ("reserve", "ambush")
    for place in places:
        for name in (name for name, answer in answers.items() if answer == place):
            for platoon in with_its_transport(referee.board, referee.board.platoons[name]):
                referee.update(team.sent(place) for team in referee.board.members[platoon.id])
    board = referee.board
    forbid(held_back(side, company_of(board, side, board.platoons_of(side)), board.rules))
    counts = {place: board.count(side, place) for place in places}
    if any(counts.values()):
        referee.log("R1", "held_back", side, reserve=counts["reserve"], ambush=counts["ambush"])


class Decision(NamedTuple):
    rule: str
    questions: Callable[[Board, Side], list[Question]]
    carry_out: Callable[[Referee, Side, Answers], None]


# D2 fixes the order.
DECISIONS = {
    "support": Decision("D8", _support_questions, _share_support),
    "attach": Decision("D8", _attachment_questions, _attach),
    "assign": Decision("T3", _assignment_questions, _assign),
    "hold_back": Decision("R1", _holding_questions, _hold_back),
}


def decision_offers(board: Board, task: Task) -> list[Offer]:
    questions = tuple(DECISIONS[task.step].questions(board, task.side))
    if all(len(question.options) == 1 for question in questions):
        return []
    return [Offer("choose", questions=questions), AUTO]


def decide_by_default(referee: Referee, task: Task, chosen: Answers | None = None) -> None:
    decision = DECISIONS[task.step]
    defaults = {each.id: each.default for each in decision.questions(referee.board, task.side)}
    decision.carry_out(referee, task.side, defaults | dict(chosen or {}))


def choose(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    choices = checked_choices(DECISIONS[task.step].rule, offer, action)
    referee.agenda.remove(task)
    decide_by_default(referee, task, {choice.id: choice.to for choice in choices})
