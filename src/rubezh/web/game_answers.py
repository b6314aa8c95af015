"""The shapes of the answers about table games, for the OpenAPI description."""

from typing import Any, Literal

from pydantic import Field

from rubezh.core.names import Side
from rubezh.table.play.actions import Deed
from rubezh.table.play.state import Place
from rubezh.web.answers import Answer, ArmyResult, Chances, Event, Violation

Point = tuple[float, float]
Mode = Literal["screen", "companion"]


class Spot(Answer):
    id: str
    at: Point | None
    facing: float
    in_: str | None = Field(alias="in", description="The transport that carries it.")


class Objective(Spot):
    name: str
    holder: Side | None


class Team(Spot):
    name: str
    side: Side
    platoon: str
    leader: bool
    kind: str
    size: Point = Field(description="Its base's front and depth.")
    place: Place
    status: str | None
    moved: bool
    move: float
    move_in_rough: float
    range: float
    rate: int
    punch: int
    armour: int


class Platoon(Answer):
    name: str
    side: Side
    role: str
    place: Place
    skill: str | None = Field(description="Null until it has been rolled (D9).")
    motivation: str | None
    pinned: bool


class Terrain(Answer):
    kind: str
    outline: list[Point]


class Question(Answer):
    id: str
    options: list[str]
    default: str | None


class DiceRequest(Answer):
    rule: str
    dice: int
    target: int | None


class Volley(Answer):
    hit_on: int
    save_on: int
    concealed: bool
    point_blank: bool
    dice: int


class ShotOdds(Answer):
    hits: Chances
    destroyed: Chances
    bailed: Chances
    pin: float


class Offer(Answer):
    do: Deed
    subject: str
    teams: list[str] = Field(description="Those that it moves, places or fires at.")
    carriers: list[str] = Field([])
    questions: list[Question] = Field([])
    request: DiceRequest | None = None
    volleys: list[Volley] = Field([])
    odds: ShotOdds | None = None


class Prompt(Answer):
    rule: str
    title: str
    hint: str


class Result(Answer):
    winner: Side | None
    rule: str


class HeldBack(Answer):
    reserve: int
    ambush: int


class LogEntry(Event):
    frame: int
    text: str


class Dice(Answer):
    hash: str
    secret: str | None = Field(description="Once the result is final.")


class Bout(Answer):
    """The battle that the game stands for."""

    in_campaign: bool
    stakes: dict[Side, int]
    result: dict[Side, ArmyResult] | None


class GameView(Answer):
    """Lengths are in inches."""

    game: str
    side: Side
    sides: list[Side] = Field(description="Those that the link plays.")
    players: dict[Side, str]
    revision: int = Field(description="The number that an action must name.")
    frame: int
    last_frame: int
    mode: Mode
    unit: Literal["in", "cm"]
    mission: str
    table: list[float]
    terrain: list[Terrain]
    turn: int
    turns: int
    to_act: Side | None
    step: str | None
    prompt: Prompt
    result: Result | None
    offers: list[Offer]
    can_undo: bool
    has_secrets: bool
    objectives: dict[str, Objective]
    platoons: dict[str, Platoon]
    teams: dict[str, Team]
    held_back: dict[Side, HeldBack]
    log: list[LogEntry]
    dice: Dice
    battle: Bout | None


class Check(Answer):
    legal: bool
    violations: list[Violation]
    targets: list[str] = Field(description="The enemy teams that `look_from` could fire at.")


class Suggestion(Answer):
    spots: list[Spot]


class GameHint(Answer):
    action: dict[str, Any] = Field(description="It can be sent as it is.")
    text: str


class Game(Answer):
    id: str
    mission: str
    companies: dict[Side, str]
    players: dict[Side, str]
    mode: Mode
    turn: int
    to_act: Side | None
    winner: Side | None
    played_at: str
    links: dict[Literal["red", "blue", "both"], str]


class Games(Answer):
    games: list[Game]
