"""The table's broken rules, in words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rubezh.core.ruleset import Ruleset
from rubezh.present.language import Speaker, later
from rubezh.table.position import per_inch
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
    "impassable": later("{first} stands on impassable ground"),
    "crosses_impassable": later("{first} would cross impassable ground"),
    "crosses_enemy": later("{first} would pass through the enemy's {second}"),
    "too_far": later("{first} moves {distance} too far"),
    "too_far_in_rough": later("{first} moves {distance} too far for rough ground"),
    "pinned_advance": later("{first} is pinned, but ends {distance} nearer to the enemy"),
    "far_from_edge": later("{first} is {distance} too far from its own edge of the table"),
    "far_from_friends": later("{first} is {distance} too far from the teams that it comes up to"),
    "too_near_enemy": later("{first} is {distance} too near to the enemy's {second}"),
    "seen_in_the_open": later(
        "{first} is in the open, and {distance} too near to {second}, which sees it"
    ),
    "arrives_on_foot": later("{first} must ride, as {second} arrives with a seat for it"),
    "no_ride": later("{first} cannot ride in {second}"),
    "team_not_offered": later("{first} is not one of the teams that can do this now"),
    "one_place_each": later("{first} needs exactly one spot: a point, or a transport"),
    "nothing_placed": later("no team of {first} has been placed"),
    "nothing_moved": later("no team of {first} has been moved"),
    "must_arrive": later("reserves that are due must come on"),
    "not_an_option": later("“{second}” is not one of the choices for {first}"),
    "gives_too_many": later(
        "{first} gives away too many teams: at most {limit}, or all but its leader and takes none"
    ),
    "too_few_passengers": later("{first} has too few teams to put one in each vehicle"),
    "cannot_fire": later(
        "{first} cannot fire at {second}: it needs range, sight and the means to harm it, and fires"
        " once a turn"
    ),
    "wrong_dice": later("give one face for each die; the number of dice is {limit}"),
    "too_many_successes": later("there cannot be more successes than dice: {limit}"),
    "not_now": later("that cannot be done in this step"),
    "not_offered": later("“{first}” cannot do that now"),
    "not_your_turn": later("it is the other side's decision"),
    "game_over": later("the game is over"),
}


class Ruler(NamedTuple):
    """Words lengths, which the program keeps in inches, in the user's unit."""

    say: Speaker
    unit: str
    rules: Ruleset

    def scaled(self, inches: float) -> float:
        return inches * per_inch(self.unit, self.rules)

    def length(self, inches: float) -> str:
        """A setting: 4″, or 1.5″."""
        value = round(self.scaled(inches), 1)
        return self._with_unit(self.say.number(value, int(value != int(value))))

    def amount(self, inches: float) -> str:
        """A miss: with as many decimals as it takes not to read as 0."""
        value = self.scaled(inches)
        digits = next((n for n in range(1, 7) if value >= 10**-n * 0.999), 6)
        return self._with_unit(self.say.number(value, digits))

    def _with_unit(self, number: str) -> str:
        say = self.say
        return say("{number} cm", number=number) if self.unit == "cm" else f"{number}″"


def some(ids: Sequence[str]) -> str:
    rest = f" … +{len(ids) - _MOST_NAMED}" if len(ids) > _MOST_NAMED else ""
    return ", ".join(ids[:_MOST_NAMED]) + rest


def violation_text(ruler: Ruler, violation: Violation) -> str:
    say = ruler.say
    first, second, *_ = (*violation.ids, "", "")
    text = say(
        VIOLATIONS[violation.cause],
        first=first,
        second=second,
        all=some(violation.ids),
        distance=ruler.amount(violation.distance or 0),
        count=violation.number,
        limit=violation.limit,
    )
    if violation.rule == "D5" and violation.distance:
        return say("{fault} at the worst skill that it could get", fault=text)
    return text


def violation_dict(ruler: Ruler, violation: Violation) -> dict[str, Any]:
    return {
        "rule": violation.rule,
        "message": violation_text(ruler, violation),
        "cause": violation.cause,
        "side": violation.side,
        "ids": list(violation.ids),
        "distance": violation.distance and round(ruler.scaled(violation.distance), 7),
    }
