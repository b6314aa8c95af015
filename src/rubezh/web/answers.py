"""The shapes of the JSON API's answers, for its OpenAPI description."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from rubezh.core.dice import Mark
from rubezh.core.names import Aircraft, Arm, Side
from rubezh.present.rule_texts import Kind

Chances = dict[str, float]
BattleKind = Literal["active", "passive"]


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ArmyOdds(Answer):
    win: float = Field(description="The chance of being the stronger in the first round.")
    advance: float
    destroyed: float
    losses: Chances = Field(description="Units lost by the end of the battle.")
    aircraft_lost: Chances
    intel: Chances = Field(description="Points gained.")
    losses_by_arm: dict[Arm, float] = Field({}, description="Expected; only with `explain`.")


class Contribution(Answer):
    red: float
    blue: float
    margin: float


class Need(Answer):
    """How many more of one kind give the chance; null if no number within the limits does."""

    chance: float
    red: dict[Arm | Aircraft, int | None] = {}
    blue: dict[Arm | Aircraft, int | None] = {}


class Odds(Answer):
    kind: BattleKind
    margin: Chances = Field(description="Red's strength minus blue's, in the first round.")
    draw: float
    red: ArmyOdds
    blue: ArmyOdds
    expected_margin: float | None = Field(None, description="Only with `explain`.")
    margin_by_rule: dict[str, Contribution] = Field({}, description="Only with `explain`.")
    need: Need | None = None


class ArmyResult(Answer):
    advances: bool
    destroyed: bool
    losses: dict[Arm, int]
    aircraft_lost: dict[Aircraft, int]
    intel: int
    intel_spent: int
    survivors: dict[Arm, int]


class Fortune(Answer):
    """The chance that the side does at least this well or, if not lucky, at least this badly."""

    round: int
    side: Side
    measure: Literal["margin", "losses", "intel"]
    lucky: bool
    chance: float


class Roll(Answer):
    pool: str = Field(description="The name that, with the seed, gives these dice.")
    sides: int
    faces: list[int]
    marks: list[Mark]


class Change(Answer):
    side: Side
    what: str
    amount: int


class Event(Answer):
    round: int
    rule: str
    kind: str
    side: Side | None
    facts: dict[str, Any]
    roll: Roll | None
    changes: list[Change]


class Fight(Answer):
    kind: BattleKind
    seed: str
    margin: int | None = Field(description="The first round's. A table's result has none.")
    rounds: int = Field(description="How many were fought.")
    red: ArmyResult
    blue: ArmyResult
    fortune: list[Fortune]
    log: list[Event]
    battle: dict[str, Any] = Field(
        description="A battle file that gives this fight with this seed."
    )


class CompanyBriefing(Answer):
    company: dict[str, Any] = Field(description="In the shape of a company file.")
    advance: float = Field(description="The army's chance to advance by the dice.")
    teams: dict[Arm, int]
    stake: int = Field(description="The most units that the army can lose.")
    costs: list[int] = Field(description="The units lost for 0, 1, 2… teams destroyed.")


class Briefing(Answer):
    battle: dict[str, Any]
    mission: dict[str, Any] = Field(description="In the shape of a mission file.")
    red: CompanyBriefing
    blue: CompanyBriefing


class Violation(Answer):
    rule: str
    message: str
    cause: str = Field(description="A code that is the same in every language.")
    side: Side | None
    ids: list[str] = Field(description="The pieces concerned, the offender first.")
    distance: float | None = Field(description="By how much, in the position's unit.")


class Deployment(Answer):
    legal: bool
    violations: list[Violation]


class Objectives(Answer):
    objectives: dict[str, Side | None]


class Rule(Answer):
    id: str
    kind: Kind
    title: str
    text: str
    house_part: str


class Problem(Answer):
    cause: str = Field(description="A code that is the same in every language.")
    path: list[str | int]
    line: int | None
    rule: str | None
    message: str


class Refusal(Answer):
    problems: list[Problem]


class Conflict(Answer):
    """An action that is stale, or against the table's rules."""

    problems: list[Problem | Violation]


# Of the routes that need a secret.
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Conflict if status == 409 else Refusal}
    for status in (403, 409, 422, 429, 503)
}
