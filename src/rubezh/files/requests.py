"""Reads what a client asks of the games: a new one, or an action."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from rubezh.battle.model import Battle
from rubezh.core.fields import AlreadyRead, AnyCase, Between, Name, Section
from rubezh.core.names import SIDES, Side
from rubezh.core.refusals import refusal, within
from rubezh.core.ruleset import Ruleset
from rubezh.files.battles import battle_from
from rubezh.files.companies import company_from
from rubezh.files.documents import opened
from rubezh.files.missions import mission_from
from rubezh.files.rulesets import ruleset_from
from rubezh.files.setups import Match, match
from rubezh.files.validation import validated
from rubezh.link.conversion import Conversion, convert
from rubezh.link.terms import Terms
from rubezh.table.mission import Mission
from rubezh.table.play.actions import Action, Deed
from rubezh.table.position import Point, Unit
from rubezh.table.roster import Roster

T = TypeVar("T")
Revision = Annotated[int, Between(0, 10**9)]
Player = Annotated[Literal["human", "random", "greedy", "strong"], AnyCase]
NameOrData = Annotated[Any, AlreadyRead]


@dataclass(frozen=True)
class Entrant:
    company: NameOrData = None
    player: Player = "human"


@dataclass(frozen=True)
class NewGame:
    """A `battle`, in the shape of a battle file, stands in for the mission and both companies."""

    mission: NameOrData = None
    battle: NameOrData = None
    red: Annotated[Entrant, Section] = Entrant()
    blue: Annotated[Entrant, Section] = Entrant()
    mode: Annotated[Literal["screen", "companion"], AnyCase] = "screen"
    shared: bool = False
    unit: Unit | None = None
    rules: NameOrData = None


@dataclass(frozen=True, kw_only=True)
class Act(Action):
    """`revision` is that of the view for which the action was made."""

    revision: Revision


@dataclass(frozen=True, kw_only=True)
class Check(Act):
    """`look_from` is the team whose range and sight are wanted."""

    look_from: Name = ""


@dataclass(frozen=True)
class Suggest:
    revision: Revision
    do: Annotated[Deed, AnyCase]
    subject: Name
    mounted: bool | None = None
    near: Point | None = None


@dataclass(frozen=True)
class Undo:
    revision: Revision


def read_request(shape: type[T], source: object) -> T:
    with opened(source) as data:
        if not isinstance(data, dict):
            raise refusal("not_a_request")
        return validated(shape, data)


class Lineup(NamedTuple):
    match: Match
    players: dict[str, str]
    shared: bool
    terms: Terms | None = None


def read_new_game(source: object) -> Lineup:
    """Each mission, company and ruleset in it is a shipped name or data, and never a path."""
    wish = read_request(NewGame, source)
    entrants = dict(zip(SIDES, (wish.red, wish.blue), strict=True))
    players: dict[str, str] = {side: entrant.player for side, entrant in entrants.items()}
    with within("rules"):
        rules = wish.rules if isinstance(wish.rules, Ruleset) else ruleset_from(wish.rules)
    terms = None
    if wish.battle is None:
        made = _mission_match(wish, entrants, rules)
    else:
        conversion = _converted(wish, None if wish.rules is None else rules)
        setup = conversion.setup(wish.mode == "companion", wish.unit or "in")
        made, terms = Match(setup, conversion.rosters), conversion.terms
    people = list(players.values()).count("human")
    if not people:
        raise refusal("nobody_plays")
    if wish.mode == "companion" and people < len(SIDES):
        raise refusal("bot_at_real_table", ("mode",))
    return Lineup(made, players, wish.shared, terms)


def _mission_match(wish: NewGame, entrants: dict[Side, Entrant], rules: Ruleset) -> Match:
    if (given := wish.mission) is None:
        raise refusal("missing", ("mission",))
    with within("mission"):
        mission = given if isinstance(given, Mission) else mission_from(given, rules)
    companies: dict[Side, Roster] = {}
    for side, entrant in entrants.items():
        with within(side, "company"):
            if (given := entrant.company) is not None:
                companies[side] = given if isinstance(given, Roster) else company_from(given)
    return match(mission, companies, rules, companion=wish.mode == "companion", unit=wish.unit)


def _converted(wish: NewGame, rules: Ruleset | None) -> Conversion:
    if any(each is not None for each in (wish.mission, wish.red.company, wish.blue.company)):
        raise refusal("battle_or_mission", ("battle",))
    with within("battle"):
        if isinstance(wish.battle, Battle):
            return convert(replace(wish.battle, rules=rules or wish.battle.rules))
        return convert(battle_from(wish.battle, rules))
