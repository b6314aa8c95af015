"""Carries one action through: keeps the changing state, rolls the dice and writes the log."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rubezh.core.dice import D6, Sum, successes
from rubezh.core.events import Event, Roll
from rubezh.core.keyed import Dice
from rubezh.core.names import Side
from rubezh.table.play.actions import Action, DiceRequest, Offer
from rubezh.table.play.state import Board, PlayTeam, Result, State, Task


class Referee:
    def __init__(self, state: State, dice: Dice) -> None:
        self.board, self.agenda = state.board, list(state.agenda)
        self.result = state.result
        self.events: list[Event] = []
        self._rolls, self._dice = state.rolls, dice

    @property
    def state(self) -> State:
        return State(self.board, tuple(self.agenda), self._rolls, self.result)

    def update(self, teams: Iterable[PlayTeam]) -> None:
        self.board = self.board.with_teams(teams)

    def change(self, *platoons: str, **changes: Any) -> None:
        changed = (replace(self.board.platoons[name], **changes) for name in platoons)
        self.board = self.board.with_platoons(changed)

    def change_objective(self, name: str, **changes: Any) -> None:
        changed = replace(self.board.objectives[name], **changes)
        self.board = replace(self.board, objectives=self.board.objectives | {name: changed})

    def first(self, tasks: Iterable[Task]) -> None:
        """Puts tasks ahead of all others."""
        self.agenda[:0] = tasks

    def finish(self, winner: Side | None, rule: str) -> None:
        self.result, self.agenda = Result(rule, winner), []
        self.log(rule, "over", winner, on_screen=not self.board.setup.companion)

    def log(
        self, rule: str, kind: str, side: Side | None, roll: Roll | None = None, **facts: Any
    ) -> None:
        self.events.append(Event(self.board.turn, rule, kind, side, facts, roll))

    def roll(self, rule: str, pool: Sum) -> Roll:
        """Pools are numbered through the game. Undo never passes one, so no number comes twice."""
        self._rolls += 1
        name = f"{self._rolls}/{rule}"
        faces = self._dice.roll(name, pool.dice, D6)
        return Roll(name, D6, faces, pool.marks(faces))


def pool_of(request: DiceRequest) -> Sum:
    return successes(request.dice, request.target or 1)


class Rolled(NamedTuple):
    """`roll` is None if the players gave only the number of successes."""

    request: DiceRequest
    successes: int
    roll: Roll | None


Handler = Callable[[Referee, Task, Offer, Action], None]


def _no_offers(board: Board, task: Task) -> Sequence[Offer]:
    return ()


def _nothing(referee: Referee, task: Task) -> None:
    pass


class Step(NamedTuple):
    """With nothing on offer it passes by itself. `finish` runs then, or when it is passed."""

    offers: Callable[[Board, Task], Sequence[Offer]] = _no_offers
    finish: Callable[[Referee, Task], None] = _nothing


class DiceStep(NamedTuple):
    """Keyed dice or the players answer the request. With no request, the step is skipped."""

    request: Callable[[Board, Task], DiceRequest | None]
    settle: Callable[[Referee, Task, Rolled], None]
