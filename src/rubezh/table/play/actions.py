"""What a side is offered, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from rubezh.core.fields import AnyCase, Between, Id, Length, Name
from rubezh.table.play.shots import Shot
from rubezh.table.position import Facing, Point
from rubezh.table.violation import Violation

Deed = Literal[
    "pass", "auto", "concede", "objective", "choose", "deploy", "ambush", "arrive", "move", "rear",
    "forward", "fire", "roll", "near", "mark", "finish",
]  # fmt: skip


@dataclass(frozen=True)
class Spot:
    """Where a piece is to go: `at` a point, or `in` a transport."""

    id: Id
    at: Point | None = None
    facing: Facing = 0
    in_: Annotated[Id | None, Field(alias="in")] = None


@dataclass(frozen=True)
class Choice:
    id: Id
    to: Name


@dataclass(frozen=True)
class Action:
    """`subject` is a platoon or an objective, and `target` any one team of those fired at."""

    do: Annotated[Deed, AnyCase]
    subject: Name = ""
    target: Name = ""
    spots: Annotated[tuple[Spot, ...], Length(0, 1000)] = ()
    choices: Annotated[tuple[Choice, ...], Length(0, 2000)] = ()
    faces: Annotated[tuple[Annotated[int, Between(1, 6)], ...], Length(0, 100)] | None = None
    successes: Annotated[int, Between(0, 100)] | None = None


class Question(NamedTuple):
    id: str
    options: tuple[str, ...]
    default: str = ""


class DiceRequest(NamedTuple):
    """Each die succeeds on `target` or more. With no target, the face itself matters."""

    rule: str
    dice: int
    target: int | None


class Offer(NamedTuple):
    """`teams` are those that it moves, places or fires at."""

    do: Deed
    subject: str = ""
    teams: tuple[str, ...] = ()
    carriers: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    request: DiceRequest | None = None
    shot: Shot | None = None


PASS, AUTO, FINISH = Offer("pass"), Offer("auto"), Offer("finish")


class IllegalActionError(ValueError):
    """A well-formed action that the rules forbid. The game is as it was."""

    def __init__(self, *violations: Violation) -> None:
        super().__init__(*violations)
        self.violations = violations
        # `app` words them, in the reader's language and the game's unit.
        self.message = ""
        self.problems: list[dict[str, Any]] = []

    def __str__(self) -> str:
        return self.message or super().__str__()


def forbid(violations: Iterable[Violation]) -> None:
    if found := tuple(violations):
        raise IllegalActionError(*found)


def illegal(rule: str, cause: str, *ids: str, limit: int | None = None) -> IllegalActionError:
    return IllegalActionError(Violation(rule, cause, None, ids, limit=limit))


def checked_choices(rule: str, offer: Offer, action: Action) -> list[Choice]:
    options = {question.id: question.options for question in offer.questions}
    for choice in action.choices:
        if choice.to not in options.get(choice.id, ()):
            raise illegal(rule, "not_an_option", choice.id, choice.to)
    return list(action.choices)
