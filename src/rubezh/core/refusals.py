"""Why input was refused, as data. `present.problems` puts it into words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    cause: str
    path: Path = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    rule: str | None = None
    source: str | None = None
    line: int | None = None


class BadInputError(ValueError):
    """Input that cannot be used. `problems` lists each fault with its place and cause."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.message = ""

    def __str__(self) -> str:
        return self.message or super().__str__()


def refusal(cause: str, path: Path = (), /, **facts: object) -> BadInputError:
    return BadInputError(Problem(cause, path, facts))


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Problems raised here are in this part of a larger input."""
    try:
        yield
    except BadInputError as error:
        moved = (replace(problem, path=(*path, *problem.path)) for problem in error.problems)
        raise BadInputError(*moved) from None
