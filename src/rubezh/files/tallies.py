"""Reads a result from a real table: who holds the objectives, and the teams destroyed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from rubezh.battle.model import Count, TableResult
from rubezh.core.fields import AnyCase, ArmName
from rubezh.core.names import SIDES, Side, fold
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.link.losses import Ledger


def _pairs(given: object) -> object:
    """“infantry 3, armour=1” is {infantry: 3, armour: 1}. An arm with no number has no value."""
    if not isinstance(given, str):
        return {} if given is None else given
    counts: dict[str, Any] = {}
    for part in filter(None, map(str.strip, re.split("[,;]", given))):
        number = re.search(r"-?\d+", part)
        arm = fold(part.replace(number[0], "", 1).strip(" =:") if number else part)
        so_far = counts.get(arm, 0)
        counts[arm] = so_far + int(number[0][:9]) if number and so_far is not None else None
    return counts


Destroyed = Annotated[dict[ArmName, Count], BeforeValidator(_pairs)]


@dataclass(frozen=True, kw_only=True)
class Tally:
    """`red` and `blue` count each company's destroyed teams, by arm."""

    holder: Annotated[Literal["red", "blue", "nobody"], AnyCase] | None = None
    red: Destroyed = field(default_factory=dict)
    blue: Destroyed = field(default_factory=dict)


def checked_tally(tally: Tally, ledgers: Mapping[Side, Ledger]) -> TableResult:
    """Still in teams, and without its zeros."""
    if tally.holder is None:
        raise refusal("no_holder", ("holder",))
    red, blue = ({arm: n for arm, n in each.items() if n} for each in (tally.red, tally.blue))
    result = TableResult(None if tally.holder == "nobody" else tally.holder, red, blue)
    if problems := list(_problems(result, ledgers)):
        raise BadInputError(*problems)
    return result


def _problems(result: TableResult, ledgers: Mapping[Side, Ledger]) -> Iterator[Problem]:
    for side in SIDES:
        teams = ledgers[side].teams
        for arm, count in result.lost(side).items():
            if count > teams.get(arm, 0):
                facts = {"given": count, "has": teams.get(arm, 0)}
                yield Problem("more_than_its_teams", (side, arm), facts, "C26")
        if (
            side == result.holder
            and result.lost(side) == teams
            and any(result.lost(each) != ledgers[each].teams for each in SIDES)
        ):
            yield Problem("holder_destroyed", ("holder",), rule="C27")
