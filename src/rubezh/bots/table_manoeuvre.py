"""The strong bot's movement step."""

from collections.abc import Iterator
from math import atan2, ceil, inf
from typing import NamedTuple

import numpy as np

from rubezh.bots.advice import Advice, Reason
from rubezh.bots.table_forces import Force
from rubezh.bots.table_formations import LARGEST_PARTY
from rubezh.bots.table_geometry import spans
from rubezh.bots.table_goals import Plan
from rubezh.bots.table_marching import SWERVES, March
from rubezh.bots.table_moves import first_legal, marches, pace, standing
from rubezh.bots.table_outlook import Outlook, Party
from rubezh.bots.table_skirmish import skirmish_around
from rubezh.bots.table_worth import chance_of
from rubezh.table.play.actions import Offer
from rubezh.table.play.state import Board, PlayPlatoon, PlayTeam
from rubezh.table.play.suggestions import suggestion

_ANCHORS_IN_A_TURN, _MOST_ANCHORS, _FEWEST_ANCHORS = 600, 60, 8
_MOST_RECONSIDERED = 12  # platoons
_TRIES = 8
_WORTH_MOVING, _CLEAR_GAIN = 0.02, 0.35
_BOGGED = 0.3  # of a vehicle's worth


class Option(NamedTuple):
    kind: str
    offer: Offer
    march: March
    outlook: Outlook
    values: np.ndarray


class Proposal(NamedTuple):
    """`gain` is over standing still, as a share of the platoon's worth."""

    advice: Advice
    gain: float


def manoeuvre(plan: Plan) -> Advice | None:
    """Platoons with a clear gain move first, so that the doubtful can see who needs their help.

    Lone teams go last, to find escorts. A large company moves in the order of its list.
    """
    offers = {offer.subject: offer for offer in plan.view.offers if offer.do == "move"}
    roll = sorted(plan.board.platoons_of(plan.side, "table"), key=_is_lone)
    # Those listed before the last to move have been asked, and were doubtful or chose to stand.
    done = [n for n, each in enumerate(roll) if each.acted and not each.is_transport]
    start, is_large = max(done, default=-1) + 1, len(roll) > _MOST_RECONSIDERED
    doubtful: list[Proposal] = []
    for platoon in roll[start:] if is_large else sorted(roll[start:] + roll[:start], key=_is_lone):
        if _is_lone(platoon) and doubtful:
            break
        if platoon.id in offers and (proposal := _best_move(plan, offers[platoon.id], offers)):
            if proposal.gain > _CLEAR_GAIN or _is_lone(platoon) or is_large:
                return proposal.advice
            doubtful.append(proposal)
    return max(doubtful, key=lambda each: each.gain).advice if doubtful else None


def _is_lone(platoon: PlayPlatoon) -> bool:
    return platoon.role != "platoon"


def _best_move(plan: Plan, offer: Offer, offers: dict[str, Offer]) -> Proposal | None:
    if len(plan.board.on_table(offer.subject)) > LARGEST_PARTY:
        advice = _in_a_body(plan, offer)
        return Proposal(advice, inf) if advice else None
    options = list(_options(plan, offer, offers))
    if not options:
        return None
    to_beat = options[0].values[0] + _WORTH_MOVING
    ranked = sorted(
        (-option.values[trial], number, trial)
        for number, option in enumerate(options)
        for trial in np.argsort(-option.values[1:], kind="stable")[:_TRIES] + 1
        if option.values[trial] > to_beat
    )
    for cost, number, trial in ranked:
        kind, taken, march, outlook, _ = options[number]
        spots = zip(march.formations.spots(trial), march.moved[:, trial], strict=True)
        if action := first_legal(plan.board, taken, [[spot for spot, moved in spots if moved]]):
            advice = Advice(action, (Reason(taken.subject, kind, outlook.facts(trial)),))
            return Proposal(advice, (-cost - to_beat) / outlook.worth)
    return None


def _in_a_body(plan: Plan, offer: Offer) -> Advice | None:
    """A platoon too large to weigh up team by team goes straight for its goal, on foot."""
    board, teams = plan.board, standing(plan.board, offer)
    if any(board.teams[name].in_ for name in offer.teams):
        action = first_legal(board, offer, [suggestion(board, offer, mounted=False)])
        if action:
            return Advice(action, (Reason(offer.subject, "dismount", {}),))
    if not teams:
        return None
    at = np.array([team.at for team in teams])
    goal = plan.goal_of(offer.subject, at.mean(0))
    left = float(spans(at, plan.points)[:, goal].min())
    if left < board.rules.objective_reach:
        return None
    bearing, full = atan2(*(plan.points[goal] - at.mean(0))), min(pace(board, teams), left)
    ways = [(bearing + swerve, step) for step in (full, full / 2) for swerve in SWERVES]
    action = first_legal(board, offer, marches(teams, ways))
    facts = {"objective": plan.objectives[goal].id, "moves": ceil(left / max(full, 0.1)) - 1}
    return Advice(action, (Reason(offer.subject, "move", facts),)) if action else None


def _options(plan: Plan, offer: Offer, offers: dict[str, Offer]) -> Iterator[Option]:
    """To go on as it is, on foot or aboard, and for passengers to get off."""
    board, name = plan.board, offer.subject
    teams = board.on_table(name)
    riders = [team for team in teams if team.in_]
    if board.platoons[name].is_transport and not board.platoons[name].mounted_assault:
        return  # it goes where its passengers choose, and leaves once they are off
    hosts = {board.footing(team).platoon for team in teams}
    ride = offers.get(min(hosts)) if len(hosts) == 1 else None
    if ride and not _carries_guests(board, name, offers):
        bases = [team for team in board.on_table(ride.subject) if team.at]
        yield _option(plan, "ride" if riders else "move", ride, name, bases)
    elif riders:
        bases = list({(base := board.footing(team)).id: base for team in teams}.values())
        yield _option(plan, "move", offer._replace(teams=()), name, bases)
    if any(rider.id in offer.teams for rider in riders):
        afoot = [
            team.put(board.footing(team).at, board.footing(team).facing, None)
            for team in teams
            if team.at or team.id in offer.teams
        ]
        yield _option(plan, "dismount", offer, name, afoot)


def _carries_guests(board: Board, name: str, offers: dict[str, Offer]) -> bool:
    """Whether it is a transport platoon with passengers who may yet choose for it."""
    riders = [rider for team in board.on_table(name) for rider in board.riders(team.id)]
    return board.platoons[name].is_transport and any(each.platoon in offers for each in riders)


def _option(plan: Plan, kind: str, offer: Offer, name: str, teams: list[PlayTeam]) -> Option:
    board = plan.board
    cargo = {} if kind == "dismount" else {team.id: board.riders(team.id) for team in teams}
    force = Force(board, teams, cargo)
    here = force.at.mean(0)
    skirmish, goal = skirmish_around(plan, tuple(here)), plan.goal_of(name, here)
    share = _ANCHORS_IN_A_TURN // len(board.platoons_of(plan.side))
    anchors = min(max(share, _FEWEST_ANCHORS), _MOST_ANCHORS)
    march = March(skirmish, offer, force, plan.points[goal], anchors)
    dice = np.where(march.moved, force.dice_moving[:, None], force.dice_now[:, None])
    party = Party(name, [rider for riders in cargo.values() for rider in riders])
    outlook = Outlook(plan, skirmish, party, march.formations, march.half, dice)
    bogs = 1 - chance_of(board.rules.movement.bogs_up_to + 1)
    values = outlook.values - _BOGGED * bogs * outlook.worth * march.may_bog.mean(0)
    return Option(kind, offer, march, outlook, values)
