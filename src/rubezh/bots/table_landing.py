"""Where the strong bot's platoons come on: at deployment, from reserve, and out of ambush."""

from typing import NamedTuple

import numpy as np
import shapely

from rubezh.bots.advice import Advice, Reason
from rubezh.bots.table_forces import Force
from rubezh.bots.table_formations import (
    LARGEST_PARTY,
    Formations,
    Lattice,
    distinct,
    gather,
    lattice,
    strays,
)
from rubezh.bots.table_goals import Plan
from rubezh.bots.table_moves import first_legal
from rubezh.bots.table_outlook import Outlook, Party
from rubezh.bots.table_skirmish import skirmish_around
from rubezh.bots.table_worth import total_worth
from rubezh.table.footprints import Footprints, size_of
from rubezh.table.play.actions import Action, Offer, Spot
from rubezh.table.play.landing import spotted
from rubezh.table.play.sites import base_faults, site_of
from rubezh.table.play.suggestions import ride_choices, suggestion
from rubezh.table.position import Team

_CELLS_IN_ALL, _MOST_CELLS, _FEWEST_CELLS = 2400, 300, 40
_TRIES = 6
_MOST_AMBUSHES = 3
_GOOD_AMBUSH = 0.3  # of its own worth, destroyed in the first volley


class Landing(NamedTuple):
    """`is_due`: whether an ambush would be worth giving away for it."""

    advice: Advice
    value: float
    is_due: bool


def come_on(plan: Plan) -> Advice | None:
    """The strongest platoon first, as it has first pick of the ground."""
    offers = [offer for offer in plan.view.offers if offer.do in ("deploy", "arrive")]
    for offer in sorted(offers, key=lambda each: -_worth(plan, each)):
        if landing := _landing(plan, offer):
            return landing.advice
    return None


def spring_ambush(plan: Plan) -> Advice | None:
    offers = [offer for offer in plan.view.offers if offer.do == "ambush"][:_MOST_AMBUSHES]
    landings = (_landing(plan, offer) for offer in offers)
    return next((each.advice for each in landings if each and each.is_due), None)


def _worth(plan: Plan, offer: Offer) -> float:
    return total_worth(plan.board, plan.board.members[offer.subject])


def _landing(plan: Plan, offer: Offer) -> Landing | None:
    """Mounted or on foot, whichever looks better."""
    board = plan.board
    near = plan.objectives[plan.goals[offer.subject]].at
    found = []
    for mounted in ride_choices(board, offer) or [False]:
        # R3: reserves must come if the referee's own suggestion finds room.
        spots = suggestion(board, offer, mounted, near) or suggestion(board, offer)
        if spots:
            found.append(_improved(plan, offer, spots))
    return max(found, key=lambda landing: landing.value, default=None)


def _improved(plan: Plan, offer: Offer, spots: list[Spot]) -> Landing:
    """The best place for the teams that the legal `spots` stand, with the same passengers."""
    board = plan.board
    teams = spotted(board, offer, spots, "D7")
    riders = [team for team in teams if team.in_]
    action = Action(offer.do, offer.subject, spots=tuple(spots))
    if len(teams) - len(riders) > LARGEST_PARTY:
        return Landing(Advice(action, (Reason(offer.subject, offer.do, {}),)), 0, True)
    landed = board.with_teams(teams)
    cargo = {team.id: landed.riders(team.id) for team in teams}
    force = Force(landed, [team for team in teams if team.at], cargo)
    skirmish = skirmish_around(plan, tuple(force.at.mean(0)))
    grid, count = _free_cells(plan, offer, force), len(force.teams)
    points = np.concatenate([force.at, grid.cells])
    anywhere = np.ones((count, len(grid.cells)), bool)
    covered, nowhere = skirmish.cover.hold(points), np.zeros(count, bool)
    anchors = grid.cells[:: max(count // 2, 1) + 1]
    gathered = gather(force, grid, anchors, covered, anywhere, nowhere)
    gathered = gathered[:, ~strays(landed, force, points.T[:, gathered], grid.half).any(0)]
    places = distinct(np.concatenate([np.arange(count)[:, None], gathered], 1))
    formations = Formations(force, points, places, np.full(len(points), force.teams[0].facing))
    dice = {"ambush": force.dice_now, "arrive": force.dice_moving}.get(offer.do, force.dice_now * 0)
    party = Party(offer.subject, riders)
    outlook = Outlook(plan, skirmish, party, formations, grid.half, dice[:, None])

    seated = [spot for spot in spots if spot.in_]
    trial = 0
    for better in np.argsort(-outlook.values, kind="stable")[:_TRIES].tolist():
        if legal := first_legal(board, offer, [[*formations.spots(better), *seated]]):
            action, trial = legal, better
            break
    facts = outlook.facts(trial) | {"mounted": bool(riders)}
    advice = Advice(action, (Reason(offer.subject, offer.do, facts),))
    return Landing(advice, float(outlook.values[trial]), _is_due(plan, outlook, trial))


def _is_due(plan: Plan, outlook: Outlook, trial: int) -> bool:
    """A good shot, an objective to save, or a goal that the platoon must set out for."""
    wanted = plan.stakes[outlook.goal].deed != "guard"
    pressed = any(stake.deed == "contest" for stake in plan.stakes)
    good_shot = outlook.fire.dealt[trial] > _GOOD_AMBUSH * outlook.worth
    return bool(wanted or pressed or good_shot or plan.turns_left <= 2)


def _free_cells(plan: Plan, offer: Offer, force: Force) -> Lattice:
    board, facing = plan.board, force.teams[0].facing
    site, table = site_of(board, offer), board.setup.ground.table
    low, high = np.reshape((site.region or table).intersection(table).bounds, (2, 2))
    focus = plan.points[plan.goals[offer.subject]]
    share = _CELLS_IN_ALL // len(board.platoons_of(plan.side))
    most = min(max(share, _FEWEST_CELLS), _MOST_CELLS) + len(force.teams)
    cells, half = lattice(force, facing, low, high, focus, 4 * most)
    if site.region:
        cells = cells[shapely.intersects_xy(site.region, cells)]
    cells = cells[:most]
    for like in {size_of(team, board.rules): team for team in force.teams}.values():
        trial = [Team("", like.kind, like.base, at=at, facing=facing) for at in cells.tolist()]
        faults = base_faults(board, site, Footprints(trial, board.rules)) if trial else ()
        cells = np.delete(cells, [number for number, _ in faults], 0)
    return Lattice(cells, half)
