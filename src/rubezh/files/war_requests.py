"""Reads what a client asks of a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from rubezh.campaign.edits import Edit
from rubezh.campaign.scenario import UMPIRE, Scenario, Turn
from rubezh.campaign.state import Schedule
from rubezh.campaign.world import Setup
from rubezh.core.fields import AnyCase, Between, Length, Listed, Name, Word, is_one_line
from rubezh.core.refusals import refusal, within
from rubezh.core.ruleset import Ruleset
from rubezh.files.requests import NameOrData, Player, read_request
from rubezh.files.rulesets import ruleset_from
from rubezh.files.scenarios import scenario_from
from rubezh.files.tallies import Tally
from rubezh.files.validation import validated


def _one_line(text: str) -> str:
    if not is_one_line(text.strip()):
        raise PydanticCustomError("not_one_line", "not one line of text")
    return text.strip()


def _whole_characters(text: str) -> str:
    """A chat bot that cuts a message short may leave half an emoji."""
    return text.encode(errors="replace").decode()


_LAST_YEAR = 2999
Reason = Annotated[str, Field(max_length=300), AfterValidator(_one_line)]
RawOrders = Annotated[tuple[Any, ...], Length(0, 2000)]


@dataclass(frozen=True)
class NewWar:
    """If `umpired`, a turn waits for the umpire even when all orders are in.

    With `tables`, it asks the players whether to roll each battle or fight it on the table.
    """

    scenario: NameOrData
    players: dict[str, Player] = field(default_factory=dict)
    umpired: bool = True
    tables: bool = False
    rules: NameOrData = None


@dataclass(frozen=True)
class Plan:
    """Orders as data, as typed text, or both. `side` is whose the umpire's text is."""

    orders: RawOrders = ()
    text: Annotated[str, AfterValidator(_whole_characters)] = ""
    side: Word = ""


@dataclass(frozen=True, kw_only=True)
class Draft(Plan):
    turn: Turn


@dataclass(frozen=True, kw_only=True)
class WarAct(Draft):
    """`turn` is the one that the action was made for. A `deadline` of "" is none."""

    do: Annotated[
        Literal[
            "orders",
            "salt",
            "close",
            "reopen",
            "preview",
            "publish",
            "amend",
            "edit",
            "schedule",
            "battles",
        ],
        AnyCase,
    ]
    add: bool = False
    salt: Name = ""
    edits: Annotated[tuple[Edit, ...], Length(0, 500)] = ()
    reason: Reason = ""
    when_all_in: bool | None = None
    deadline: Name | None = None
    every_hours: Annotated[int, Between(0, 10_000)] | None = None
    late_bots: Annotated[tuple[Word, ...], Listed] | None = None
    tables: bool | None = None


@dataclass(frozen=True, kw_only=True)
class BattleAct(Tally):
    """`battle` is a pending one's name or hex. `screen` and `companion` start its table game."""

    do: Annotated[Literal["dice", "table", "screen", "companion", "result"], AnyCase]
    turn: Turn
    battle: Name = ""


@dataclass(frozen=True)
class Reseat:
    side: Word
    player: Player = "human"


class Muster(NamedTuple):
    setup: Setup
    schedule: Schedule
    players: dict[str, str]


def read_new_war(source: object) -> Muster:
    """Its scenario and ruleset are each a shipped name or data, and never a path."""
    wish = read_request(NewWar, source)
    with within("rules"):
        rules = wish.rules if isinstance(wish.rules, Ruleset) else ruleset_from(wish.rules)
    with within("scenario"):
        given = wish.scenario
        scenario = given if isinstance(given, Scenario) else scenario_from(given, rules)
    sides = [side.id for side in scenario.sides]
    for side in wish.players.keys() - set(sides):
        raise refusal("unknown_choice", ("players",), given=side, choices=sides)
    players: dict[str, str] = {side: wish.players.get(side, "human") for side in sides}
    schedule = Schedule(not wish.umpired, tables=wish.tables, computers=computers_of(players))
    return Muster(Setup(rules, scenario), schedule, players | {UMPIRE: "human"})


def computers_of(players: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(side for side, player in players.items() if player != "human")


def read_edits(data: object) -> list[Any]:
    """A file's list of edits, or its one edit, checked while its lines can still be named."""
    edits = data if isinstance(data, list) else [data]
    for number, edit in enumerate(edits):
        with within(*[number] * isinstance(data, list)):
            validated(Edit, edit)
    return edits


def read_time(text: str) -> int | None:
    """ISO 8601. Without a zone, it is this computer's."""
    try:
        if not text:
            return None
        if (when := datetime.fromisoformat(text)).year > _LAST_YEAR:
            raise ValueError(text)
        return int(when.timestamp())
    except (ValueError, OverflowError, OSError):
        raise refusal("not_a_time", ("deadline",), given=text) from None
