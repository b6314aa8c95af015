"""Why input was refused, as data. `present.problems` puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
