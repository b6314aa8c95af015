"""The `greedy` bot of the table: the best-looking single action, with no thought for the reply."""

from collections.abc import Iterable
from math import atan2, dist, inf, radians

from numpy.random import Generator

from rubezh.bots.table_moves import first_legal, landings, marches, pace, standing
from rubezh.core.names import ENEMY, Side
from rubezh.table.play.actions import Action, Offer
from rubezh.table.play.shots import shot_odds
from rubezh.table.play.state import Board, PlayTeam
from rubezh.table.play.suggestions import suggestion
from rubezh.table.play.view import View
from rubezh.table.position import Point

# In inches.
_THREAT = 16
_ON_IT = 3.5
_CROWDING = 9
_SWERVES = (0, 25, -25, 50, -50, 75, -75)
_WORTH = {"infantry": 1.0, "gun": 1.5, "tank": 2.5, "transport": 0.7}


class GreedyBot:
    def __init__(self, chance: Generator) -> None:
        self.chance = chance

    def act(self, view: View) -> Action:
        board, kinds = view.board, {offer.do for offer in view.offers}
        if "auto" in kinds:
            return Action("auto")
        if "fire" in kinds:
            shots = [offer for offer in view.offers if offer.shot]
            best = max(shots, key=lambda offer: _worth_of_shot(board, offer))
            return Action("fire", best.subject, best.teams[0])
        # Passengers must get off before their carrier moves.
        for attempt in (_arrive, _dismount, _advance):
            for offer in view.offers:
                if action := attempt(board, view.side, offer):
                    return action
        return Action("pass" if "pass" in kinds else view.offers[0].do)


def _points(board: Board, side: Side) -> list[Point]:
    return [team.at for team in board.teams.values() if team.at and team.side == side]


def _nearest(point: Point, others: Iterable[Point]) -> float:
    return min((dist(point, other) for other in others), default=inf)


def _wanted(board: Board, side: Side) -> list[Point]:
    """The objectives that are there to take, or in danger."""
    enemies, attacks = _points(board, ENEMY[side]), board.setup.mission.orders(side).needs
    everything = [(each.at, each.holder) for each in board.objectives.values() if each.at]
    wanted = [
        at
        for at, holder in everything
        if holder != side or not attacks or _nearest(at, enemies) < _THREAT
    ]
    return wanted or [at for at, _ in everything]


def _goal(board: Board, side: Side, here: Point) -> Point:
    """The nearest, unless other platoons are already nearer to it."""
    leaders = [
        board.footing(board.on_table(platoon.id)[0]).at or ()
        for platoon in board.platoons_of(side, "table")
        if platoon.is_counted
    ]

    def cost(goal: Point) -> float:
        far = dist(here, goal)
        return far + _CROWDING * sum(dist(other, goal) < far for other in leaders)

    return min(_wanted(board, side), key=cost)


def _arrive(board: Board, side: Side, offer: Offer) -> Action | None:
    if offer.do not in ("arrive", "ambush"):
        return None
    if board.setup.companion:
        return Action(offer.do, offer.subject)
    enemies = _points(board, ENEMY[side])
    goal = min(_wanted(board, side), key=lambda at: _nearest(at, enemies))
    if offer.do == "ambush" and _nearest(goal, enemies) > 2 * _THREAT:
        return None
    return first_legal(board, offer, landings(board, offer, True, goal))


def _dismount(board: Board, side: Side, offer: Offer) -> Action | None:
    riders = [board.teams[name] for name in offer.teams if board.teams[name].in_]
    if offer.do != "move" or not riders:
        return None
    carrier = board.footing(riders[0])
    here = carrier.at or ()
    close = _nearest(here, [*_points(board, ENEMY[side]), _goal(board, side, here)]) < _THREAT
    if close or carrier.status:
        return first_legal(board, offer, [suggestion(board, offer, mounted=False)])
    return None


def _advance(board: Board, side: Side, offer: Offer) -> Action | None:
    teams = standing(board, offer) if offer.do == "move" else []
    if not teams or _stays_to_fire(board, side, teams):
        return None
    here = teams[0].at or ()
    x, y = goal = _goal(board, side, here)
    # The commander keeps behind the rest, as the company fails without him.
    is_lone = board.platoons[offer.subject].role != "platoon" and not teams[0].is_vehicle
    left = _nearest(goal, (team.at or () for team in teams)) - (_THREAT if is_lone else 0)
    if left < _ON_IT:
        return None
    bearing, full = atan2(x - here[0], y - here[1]), min(pace(board, teams), left)
    steps = dict.fromkeys((full, min(full, board.rules.movement.rough), full / 2))
    ways = sorted(
        ((swerve, step) for swerve in _SWERVES for step in steps),
        key=lambda way: abs(way[0]) / 40 - way[1] / full if full else 0,
    )
    tries = marches(teams, ((bearing + radians(swerve), step) for swerve, step in ways))
    return first_legal(board, offer, tries) if full else None


def _stays_to_fire(board: Board, side: Side, teams: list[PlayTeam]) -> bool:
    """Guns with a target do more where they are."""
    return any(team.kind == "gun" and team.id in board.survey.contacts(side) for team in teams)


def _worth_of_shot(board: Board, offer: Offer) -> float:
    assert offer.shot
    odds, target = shot_odds(board, offer.shot), board.teams[offer.teams[0]]
    goals = [objective.at for objective in board.objectives.values() if objective.at]
    urgency = 2 if _nearest(target.at or (), goals) < 2 * _ON_IT else 1
    worth = _WORTH[target.kind] + len(board.riders(target.id)) / 2
    return urgency * worth * (odds.destroyed.mean + odds.bailed.mean / 2) + odds.pin / 2
