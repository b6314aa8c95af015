"""The shapes of the answers about campaigns, for the OpenAPI description."""

from typing import Any, Literal

from pydantic import Field

from rubezh.campaign.hexes import Layout
from rubezh.core.names import Arm, Side
from rubezh.web.answers import Answer, Problem
from rubezh.web.game_answers import Mode


class MakeUp(Answer):
    name: str
    infantry: int
    armour: int
    artillery: int
    air_defence: int
    special_forces: int
    engineers: int
    fighters: int
    multirole: int
    bombers: int
    intel: int
    command: int
    loss_order: list[Arm]
    boost: list[Arm]


class Army(MakeUp):
    side: str
    hex: str
    reach: list[str] = Field([], description="For the reader's own: the hexes that it can move to.")


class Dossier(MakeUp):
    turn: int = Field(description="When the army was last known exactly.")


class Reinforcement(Dossier):
    side: str
    hex: str
    turn: int = Field(description="When it is due.")


class Sighting(Answer):
    hex: str
    side: str
    least: int
    most: int | None
    dossier: Dossier | None


class Ending(Answer):
    winner: str | None
    cause: str
    text: str


class Belligerent(Answer):
    name: str
    team: str
    needs: int | None
    max_armies: int | None


class Grid(Answer):
    layout: Layout
    columns: int
    rows: int
    digits: int


class Order(Answer, extra="allow"):
    """Its other keys are as they were sent, less those at their defaults."""

    army: str
    do: Literal["defend", "move", "attack", "fortify"]
    to: str = ""
    text: str
    path: list[str] = Field([])


class Notice(Answer):
    rule: str
    kind: str
    side: str | None
    army: str | None
    facts: dict[str, Any]
    text: str


class Party(Answer):
    name: str
    sides: list[str]
    attacks: bool
    army: str
    advance: float
    losses: float
    teams: dict[Arm, int]
    stake: int


class Claim(Answer):
    holder: Literal["red", "blue", "nobody"]
    red: dict[Arm, int]
    blue: dict[Arm, int]


class TableGame(Answer):
    id: str
    mode: Mode
    turn: int
    links: dict[Side | Literal["both"], str]


class PendingBattle(Answer):
    name: str
    kind: str
    hex: str
    title: str
    way: Literal["open", "dice", "table", "fought"]
    is_begun: bool
    odds_are_complete: bool = Field(description="If not, a chance of 0 or 1 may be inexact.")
    wishes: dict[str, Literal["dice", "table"]]
    awaited: list[str]
    claim: Claim | None = Field(description="A typed result that others have still to agree to.")
    red: Party
    blue: Party
    may_enter: bool
    game: TableGame | None


class WarView(Answer):
    game: str
    revision: int
    reader: str
    players: dict[str, str]
    scenario: str
    turn: int = Field(description="The number that an action must name.")
    turns: int
    phase: Literal["open", "closed", "battles", "previewed", "over"]
    sides: dict[str, Belligerent]
    map: Grid
    armies: dict[str, Army] = Field(description="Those known exactly.")
    sightings: list[Sighting]
    to_come: list[Reinforcement]
    owners: dict[str, list[str]]
    fortifications: dict[str, int]
    objectives: dict[str, int]
    points: dict[str, int]
    result: Ending | None
    sent: list[str]
    late: list[str]
    orders: dict[str, list[Order]]
    battles: list[PendingBattle]
    hash: str = Field(description="Of this turn's secret.")
    salts: dict[str, str]
    notices: list[Notice]
    last_edition: int | None
    when_all_in: bool
    tables: bool
    deadline: str | None
    every_hours: int | None
    draft: list[Any] | None = Field(None, description="Only for a side.")
    links: dict[str, str] = Field({}, description="Only for the umpire.")
    late_bots: list[str] = Field([], description="Only for the umpire.")


class Line(Answer):
    line: int
    text: str
    side: str | None
    order: Order | None
    salt: str | None
    holds: bool
    read_as: str | None
    problem: Problem | None


class Acted(Answer):
    taken: bool
    lines: list[Line]
    view: WarView


class Forecast(Answer):
    hex: str
    armies: list[str]
    advance: float
    range: tuple[float, float] | None = Field(description="Of `advance`, over a rough size.")
    losses: float
    enemy_losses: float
    basis: Literal["exact", "dossier", "size"]
    assumes: str
    battle: dict[str, Any]


class Reading(Answer):
    lines: list[Line]
    odds: list[Forecast]


class WarHint(Answer):
    turn: int
    side: str
    orders: list[Order]
    armies: dict[str, str]
    reasons: dict[str, str]


class War(Answer):
    id: str
    scenario: str
    sides: dict[str, str]
    players: dict[str, str]
    turn: int
    waiting_for: list[str]
    winner: str | None
    played_at: str
    links: dict[str, str]


class Wars(Answer):
    campaigns: list[War]
