"""What every study's question and findings have in common."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from rubezh.core.ruleset import Ruleset
from rubezh.lab.runner import Runner, Work

Row = Mapping[str, Any]


class Findings(Protocol):
    def facts(self) -> dict[str, Any]:
        """What JSON gives beside the tables."""

    def tables(self) -> dict[str, Iterable[Row]]:
        """Flat rows, which may be too many to hold at once. The main table is `rows`."""


class Question(Work, Protocol):
    @property
    def rules(self) -> Ruleset: ...

    def answer(self, runner: Runner) -> Findings: ...


def as_rows(records: Iterable[NamedTuple]) -> Iterator[Row]:
    return (record._asdict() for record in records)
