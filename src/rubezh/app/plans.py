"""Orders before they are given: how each was read, whether it stands, and its odds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rubezh.battle.model import Battle
from rubezh.battle.odds import Odds, exact_odds
from rubezh.bots.advice import Advice
from rubezh.campaign.forecast import forecast
from rubezh.campaign.orders import Order, path_of, sift
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.view import Picture
from rubezh.campaign.world import Force
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files.order_text import ReadLine, read_orders
from rubezh.files.validation import validated
from rubezh.files.war_requests import Plan
from rubezh.present import problems
from rubezh.present.language import later
from rubezh.present.map_drawing import rough_size
from rubezh.present.war_json import Json, order_json
from rubezh.present.war_reasons import reason_text
from rubezh.present.war_words import WarWords

_ASSUMED = {
    "exact": later("If the enemy stays and defends."),
    "dossier": later("If the enemy stays and defends, and is as it was on turn {turn}."),
    "size": later("If the enemy, seen as {seen} units, stays and defends with {size} infantry."),
}


def read_plan(picture: Picture, plan: Plan) -> list[ReadLine]:
    """One line for each order as data, and then for each of the text."""
    if plan.side and plan.side not in picture.atlas.sides:
        raise refusal(
            "unknown_choice", ("side",), given=plan.side, choices=list(picture.atlas.sides)
        )
    side = plan.side if picture.reader == UMPIRE else picture.reader
    lines = [_from_data(picture, side, number, data) for number, data in enumerate(plan.orders, 1)]
    lines += read_orders(plan.text, picture, side) if plan.text.strip() else []
    by_side = defaultdict(list)
    for index, line in enumerate(lines):
        if line.order:
            by_side[line.side].append((index, line.order))
    for owner, given in by_side.items():
        for problem in sift(picture.atlas, picture.forces, owner, [order for _, order in given])[1]:
            index = given[int(problem.path[0])][0]
            lines[index] = lines[index]._replace(
                order=None, problem=replace(problem, path=problem.path[1:])
            )
    return lines


def _from_data(picture: Picture, side: str, number: int, data: Any) -> ReadLine:
    try:
        given = (
            {key: value for key, value in data.items() if key not in ("text", "path")}
            if isinstance(data, dict)
            else data
        )
        order = validated(Order, given)
    except BadInputError as error:
        return ReadLine(number, "", side, problem=error.problems[0])
    force = picture.forces.get(order.army)
    return ReadLine(number, "", side or (force.side if force else ""), order)


def lines_json(words: WarWords, lines: Sequence[ReadLine]) -> list[Json]:
    return [
        {
            "line": line.number,
            "text": line.text,
            "side": line.side or None,
            "order": line.order and _order(words, line.order),
            "salt": line.salt,
            "holds": line.holds,
            "read_as": _read_as(words, line),
            "problem": line.problem and _problem(words, line.problem),
        }
        for line in lines
    ]


def _order(words: WarWords, order: Order) -> Json:
    start = words.picture.forces[order.army].hex
    steps = (
        path_of(words.atlas, start, order) if order.do == "move" else (order.to,) * bool(order.to)
    )
    return order_json(words, order) | {"path": [start, *(steps or ())]}


def hint_json(words: WarWords, advice: Advice) -> Json:
    """Its orders can be sent as they are."""
    why = {order.army: "" for order in advice.action.orders}
    why |= {reason.subject: reason_text(words, reason) for reason in advice.reasons}
    armies = words.picture.forces
    return {
        "turn": words.picture.turn,
        "side": words.picture.reader,
        "orders": [_order(words, order) for order in advice.action.orders],
        "armies": {name: words.say.text(armies[name].name) for name in why},
        "reasons": why,
    }


def _read_as(words: WarWords, line: ReadLine) -> str | None:
    say = words.say
    if line.problem:
        return None
    if line.order:
        force = words.picture.forces[line.order.army]
        return f"{words.army(force.name, force.side)}: {order_json(words, line.order)['text']}"
    side = words.side(line.side or UMPIRE)
    if line.salt is not None:
        return say("Salt of {side}: {salt}", side=side, salt=line.salt)
    return say("{side}: no orders", side=side) if line.holds else say("Orders of {side}", side=side)


def _problem(words: WarWords, problem: Problem) -> Json:
    """The line is shown beside it, so the message leaves out the place."""
    message = problems.cause(words.say, problem) + (f" [{problem.rule}]" if problem.rule else "")
    return problems.as_dict(words.say, problem) | {"message": message}


def forecasts(words: WarWords, orders: Sequence[Order]) -> Iterator[Json]:
    """C14: one for each hex that a team's orders attack."""
    picture, attacks = words.picture, defaultdict(list)
    for order in orders:
        if order.do == "attack":
            attacks[order.to, words.atlas.team_of[picture.forces[order.army].side]].append(order)
    for (target, _), joint in attacks.items():
        joint.sort(key=lambda order: (not order.lead, -picture.forces[order.army].army.size))
        attackers = [picture.forces[order.army] for order in joint]
        if found := attack_odds(words, attackers, target, joint[0].rounds):
            yield found


def _odds_of(battle: Battle) -> Odds:
    try:
        return exact_odds(battle)
    except BadInputError:  # too large for several rounds, so the first stands for them
        return exact_odds(replace(battle, rounds=1))


def attack_odds(
    words: WarWords, attackers: Sequence[Force], target: str, rounds: int | None
) -> Json | None:
    say, expected = words.say, forecast(words.picture, attackers, target, rounds)
    if expected is None:
        return None

    odds, seen = _odds_of(expected.battle), expected.sighting
    facts = {
        "turn": seen and seen.dossier and seen.dossier.turn,
        "seen": seen and rough_size(seen),
        "size": expected.battle.blue.size,
    }
    assumes = say(_ASSUMED[expected.basis], **facts)
    if odds.battle.round_limit != expected.battle.round_limit:
        assumes += " " + say("These odds are for the first round only.")
    return {
        "hex": target,
        "armies": [force.id for force in attackers],
        "advance": odds.red.advance,
        "range": sorted(_odds_of(battle).red.advance for battle in expected.extremes) or None,
        "losses": odds.red.losses.mean,
        "enemy_losses": odds.blue.losses.mean,
        "basis": expected.basis,
        "assumes": assumes,
        "battle": odds.battle.to_dict(),
    }
