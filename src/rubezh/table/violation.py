"""A broken rule, as data."""

from typing import NamedTuple

from rubezh.core.names import Side


class Violation(NamedTuple):
    """`ids` are the pieces concerned, the offender first. `distance` is in inches."""

    rule: str
    cause: str
    side: Side | None
    ids: tuple[str, ...] = ()
    distance: float | None = None
    number: int | None = None
    limit: int | None = None
