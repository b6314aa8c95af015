"""What the rules say of a position, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line, Report, Section
from rubezh.present.terms import ruleset_summary, term
from rubezh.table.layout import Layout
from rubezh.table.objectives import Holding, is_able
from rubezh.table.violation import Violation

_MOST_NAMED = 8
VIOLATIONS = {
    "off_table": later("{first} is {distance} over the edge of the table"),
    "overlap": later("{first} and {second} overlap by {distance}"),
    "outside_zone": later("{first} is {distance} outside the deployment zone"),
    "outside_area": later("{first} is {distance} outside the area that the mission gives it"),
    "nowhere_to_deploy": later("{first} has neither a zone nor an area to deploy in"),
    "out_of_command": later("{first} is {distance} out of command"),
    "leader_off_table": later("{first} is out of command, as its leader is off the table"),
    "in_the_rear": later("{first} is in the rear, where only a transport platoon may be"),
    "placed_but_held_back": later("{first} is placed, but its platoon {second} is off the table"),
    "not_placed": later("{first} is not placed, though its platoon {second} deploys"),
    "too_few_in_reserve": later(
        "too few platoons in reserve: {count}; at least {limit} must be there"
    ),
    "no_reserves_allowed": later("the mission gives no reserves, but these are in reserve: {all}"),
    "too_many_in_ambush": later("too many platoons in ambush: {all}; the mission allows {limit}"),
    "assigned_but_not_transport": later("{first} is assigned, but is not a transport platoon"),
    "not_assigned": later(
        "{first} must wait in the rear, or be assigned to a friendly platoon that is not transport"
    ),
    "pair_apart": later("{first} must go to the same place as {second}, which it is assigned to"),
    "carries_none_of_its_load": later("{first} carries no team of {second}"),
    "vehicle_rides": later("{first} is a vehicle, and cannot ride in {second}"),
    "not_a_transport": later("{first} rides in {second}, which is not a transport"),
    "enemy_transport": later("{first} rides in the enemy's {second}"),
    "carrier_off_table": later("{first} rides in {second}, which is not on the table"),
    "guest_in_own_transport": later("{first} rides in {second}, another platoon's own transport"),
    "deployed_before_its_ride": later("{first} deploys before {second}, and cannot ride in it"),
    "empty_transport": later("{first} deploys without a passenger"),
    "overloaded": later("{first} is overloaded: its passengers need {count} of its {limit} seats"),
}


_HELD_BACK = {
    "reserve": later("In reserve, {side}: {platoons}"),
    "ambush": later("In ambush, {side}: {platoons}"),
    "rear": later("In the rear, {side}: {platoons}"),
}


def length(say: Speaker, layout: Layout, inches: float) -> str:
    """In the file's unit, with as many decimals as it takes not to read as 0."""
    value = inches * layout.position.per_inch
    digits = next((n for n in range(1, 7) if value >= 10**-n * 0.999), 6)
    if layout.position.unit == "cm":
        return say("{number} cm", number=say.number(value, digits))
    return f"{say.number(value, digits)}″"


def _some(ids: Sequence[str]) -> str:
    rest = f" … +{len(ids) - _MOST_NAMED}" if len(ids) > _MOST_NAMED else ""
    return ", ".join(ids[:_MOST_NAMED]) + rest


def _footer(say: Speaker, layout: Layout) -> list[str]:
    return [say("Rules: {rules}", rules=ruleset_summary(say, layout.position.rules, "table"))]


@dataclass(frozen=True)
class Deployment:
    """Whether a deployment is legal. `say` is the language of `to_dict()`."""

    say: Speaker
    layout: Layout
    violations: list[Violation]

    @property
    def legal(self) -> bool:
        return not self.violations

    def to_dict(self) -> dict[str, Any]:
        scale = self.layout.position.per_inch
        listed = [
            {
                "rule": each.rule,
                "message": self._message(self.say, each),
                "cause": each.cause,
                "side": each.side,
                "ids": list(each.ids),
                "distance": each.distance and round(each.distance * scale, 7),
            }
            for each in self.violations
        ]
        return {"legal": self.legal, "violations": listed}

    def report(self, say: Speaker) -> Report:
        lines = [
            Line(
                v.rule,
                v.side,
                term(say, v.side) if v.side else say("Objective"),
                self._message(say, v),
            )
            for v in self.violations
        ]
        verdict = (
            say("The deployment is legal") if self.legal else say("The deployment is not legal")
        )
        sections = [Section(say("Broken rules"), lines)] if lines else []
        return Report(
            say("Deployment"),
            verdict,
            list(self._summary(say)),
            sections,
            _footer(say, self.layout),
        )

    def _summary(self, say: Speaker) -> Iterator[str]:
        if rules := dict.fromkeys(violation.rule for violation in self.violations):
            yield say(
                "Faults: {count}, under {rules}", count=len(self.violations), rules=", ".join(rules)
            )
        for side in SIDES:
            platoons = [each for _, each in self.layout.position.company(side).each_platoon()]
            for place, message in _HELD_BACK.items():
                if ids := [platoon.id for platoon in platoons if platoon.place == place]:
                    yield say(message, side=term(say, side), platoons=_some(ids))

    def _message(self, say: Speaker, violation: Violation) -> str:
        first, second, *_ = (*violation.ids, "", "")
        text = say(
            VIOLATIONS[violation.cause],
            first=first,
            second=second,
            all=_some(violation.ids),
            distance=length(say, self.layout, violation.distance or 0),
            count=violation.number,
            limit=violation.limit,
        )
        if violation.rule == "D5" and violation.distance:
            return say("{fault} at the worst skill that it could get", fault=text)
        return text


@dataclass(frozen=True)
class Objectives:
    """Who holds each objective once the turn of `turn` has started."""

    layout: Layout
    turn: Side
    holdings: list[Holding]

    def to_dict(self) -> dict[str, Any]:
        return {"objectives": {each.objective.id: each.holder for each in self.holdings}}

    def report(self, say: Speaker) -> Report:
        held = {side: sum(each.holder == side for each in self.holdings) for side in SIDES}
        lines = [
            Line(each.rule, each.holder, each.objective.id, self._story(say, each))
            for each in self.holdings
        ]
        return Report(
            say("{side} starts its turn", side=term(say, self.turn)),
            say("Objectives held: red {red}, blue {blue}", **held),
            [],
            [Section(say("Objectives"), lines)] if lines else [],
            _footer(say, self.layout),
        )

    def _story(self, say: Speaker, holding: Holding) -> str:
        if holding.holder is None:
            parts = [say("nobody holds it")]
        elif holding.rule == "O5":
            sides = {"side": term(say, holding.holder), "enemy": term(say, ENEMY[holding.holder])}
            return say("{side} takes it, as {enemy} has fled", **sides)
        else:
            stays = holding.holder == holding.objective.holder
            message = later("{side} holds it") if stays else later("{side} takes it")
            parts = [say(message, side=term(say, holding.holder))]
        for side in SIDES:
            if able := [p.team.id for p in holding.near if p.side == side and is_able(p)]:
                parts.append(
                    say("near it: {teams} ({side})", side=term(say, side), teams=_some(able))
                )
        if unable := [piece.team.id for piece in holding.near if not is_able(piece)]:
            parts.append(say("near it but not able by O3 or O4: {teams}", teams=_some(unable)))
        return "; ".join(parts)
