"""What one side knows. Pages, JSON and bots get nothing else."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rubezh.core.events import Event
from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.table.play.actions import FINISH, Offer
from rubezh.table.play.companion import mark_offer
from rubezh.table.play.referee import DiceStep
from rubezh.table.play.sequence import DEPLOYMENT, step_of
from rubezh.table.play.state import Board, PlayPlatoon, Result, State, Task

_PRIVATE_EVENTS = ("joined", "formed", "attached", "disbanded", "assigned", "no_room")
_PRIVATE_STEPS = (*DEPLOYMENT, "ambush", "arrive")


@dataclass(frozen=True)
class View:
    """`held_back` counts each side's platoons in reserve and in ambush."""

    side: Side
    board: Board
    task: Task | None
    offers: tuple[Offer, ...]
    held_back: dict[Side, tuple[int, int]]
    has_secrets: bool
    result: Result | None


def offers_for(board: Board, task: Task) -> list[Offer]:
    step = step_of(board, task)
    if isinstance(step, DiceStep):
        request = step.request(board, task)
        return [Offer("roll", task.subject, request=request)] if request else []
    if task not in board.memo:
        board.memo[task] = step.offers(board, task)
    return list(board.memo[task])


def _has_secrets(state: State, side: Side) -> bool:
    """While a side has or may yet lay an ambush, none of its platoons off the table is known.

    Showing the others would give the ambush away. A companion game's end may yet be undone, so
    it reveals nothing.
    """
    setup = state.board.setup
    if (state.result and not setup.companion) or not setup.mission.orders(side).ambush:
        return False
    if state.result and not state.board.turn:  # given up in set-up, which empties the agenda
        return True
    return Task("hold_back", side) in state.agenda or state.board.count(side, "ambush") > 0


def known_board(state: State, side: Side) -> Board:
    whole = state.board
    if not _has_secrets(state, ENEMY[side]):
        return whole
    if side not in whole.memo:
        whole.memo[side] = _only(whole, lambda platoon: platoon.side == side or platoon.order > 0)
    known: Board = whole.memo[side]
    return known


def _only(whole: Board, is_known: Callable[[PlayPlatoon], bool]) -> Board:
    platoons = {name: each for name, each in whole.platoons.items() if is_known(each)}
    teams = {name: team for name, team in whole.teams.items() if team.platoon in platoons}
    return Board(whole.setup, teams, platoons, whole.objectives, whole.turn)


def view_of(state: State, side: Side) -> View:
    board = known_board(state, side)
    task = state.agenda[0] if state.agenda else None
    offers = offers_for(board, task) if task and task.side == side else []
    if task and task.side != side and task.step in DEPLOYMENT:
        task = Task("deploy", task.side)  # which choices a company has is a secret too
    if task and board.turn and board.setup.companion:
        offers.append(mark_offer(board))
    if state.result and board.setup.companion and not state.result.confirmed:
        offers.append(FINISH)
    held_back = {
        each: (state.board.count(each, "reserve"), state.board.count(each, "ambush"))
        for each in SIDES
    }
    return View(
        side, board, task, tuple(offers), held_back, _has_secrets(state, side), state.result
    )


def decides_in_secret(view: View) -> bool:
    """Whether the side needs its hidden platoons for the decision in hand."""
    task = view.task
    return bool(
        view.has_secrets and task and task.side == view.side and task.step in _PRIVATE_STEPS
    )


def without_secrets(view: View) -> View:
    """For a screen that both sides watch. Transports in the rear stay, as they can be called up."""
    board = view.board

    def is_shown(platoon: PlayPlatoon) -> bool:
        on_call = platoon.is_transport and board.turn > 0 and board.place_of(platoon.id) == "rear"
        return platoon.side != view.side or platoon.order > 0 or on_call

    offers = () if decides_in_secret(view) else view.offers
    return replace(view, board=_only(board, is_shown), offers=offers)


def imagine(view: View) -> State:
    """A state to try an action on. It goes no further than the step in hand."""
    return State(view.board, (view.task,) if view.task else ())


def is_public(event: Event) -> bool:
    return event.kind not in _PRIVATE_EVENTS


def sees(side: str, event: Event) -> bool:
    return event.side == side or is_public(event)
