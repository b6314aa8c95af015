"""The shape of a game: all that the store, the server and self-play know of one."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from rubezh.core.events import Event
from rubezh.core.keyed import Dice

State = TypeVar("State")
View = TypeVar("View", covariant=True)
Action = TypeVar("Action", contravariant=True)


class Outcome(NamedTuple, Generic[State]):
    state: State
    events: list[Event]


class Game(Protocol[State, View, Action]):
    """Every method is pure."""

    def step(self, state: State, side: str, action: Action, dice: Dice) -> Outcome[State]:
        """Takes the action, and goes on until someone must decide. Raises if it is illegal."""

    def waiting_for(self, state: State) -> Sequence[str]:
        """Who is to act: nobody, once the game is over."""

    def turn(self, state: State) -> int: ...

    def winner(self, state: State) -> str | None: ...

    def view(self, state: State, side: str) -> View:
        """All that the side may know. Equal views mean that it has seen nothing change."""

    def sees(self, side: str, event: Event) -> bool: ...

    def is_final(self, event: Event) -> bool:
        """Whether the event is a roll or a reveal, which undo may not pass."""
