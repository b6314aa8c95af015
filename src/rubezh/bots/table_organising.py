"""What the strong bot decides before it deploys: objectives, and who is held back."""

from math import sqrt

import numpy as np
import shapely

from rubezh.bots.advice import Advice, Reason
from rubezh.bots.table_goals import home
from rubezh.bots.table_moves import first_legal
from rubezh.bots.table_worth import firepower, total_worth
from rubezh.core.names import ENEMY
from rubezh.table.play.actions import Action, Choice, Offer, Spot
from rubezh.table.play.objectives import objective_ground
from rubezh.table.play.view import View

_GRID = 13
_COVER_COUNTS_WITHIN = 6  # inches of an objective
# How much of its worth a platoon loses by starting in reserve: the slow are late to arrive.
_MISSED = {"tank": 0.5, "infantry": 1.0, "gun": 1.3, "transport": 0.5}


def place_objective(view: View, offer: Offer) -> Advice | None:
    """Near us and far from the enemy; by cover if it is ours to hold, and otherwise clear of it."""
    board, ground = view.board, view.board.setup.ground
    left, bottom, right, top = objective_ground(board, offer.subject).bounds
    x, y = np.meshgrid(np.linspace(left, right, _GRID), np.linspace(bottom, top, _GRID))
    points = np.asarray(shapely.points(x.ravel(), y.ravel()))
    ours, theirs = (shapely.distance(home(board, s), points) for s in (view.side, ENEMY[view.side]))
    to_cover = shapely.distance(points[:, None], ground.cover.geometries[None, :50])
    to_cover = to_cover.min(1, initial=_COVER_COUNTS_WITHIN)
    defends = board.objectives[offer.subject].holder == view.side
    costs = ours - theirs + to_cover * (1 if defends else -1)
    best_first = shapely.get_coordinates(points[costs.argsort(kind="stable")]).tolist()
    action = first_legal(board, offer, ([Spot(offer.subject, tuple(at))] for at in best_first))
    facts = {"objective": offer.subject, "defends": defends}
    return Advice(action, (Reason("", "objective", facts),)) if action else None


def organise(view: View, offer: Offer) -> Advice:
    """The referee's defaults spread the support and fill the transports, and they will do."""
    assert view.task
    if view.task.step != "hold_back":
        return Advice(Action("choose"), (Reason("", view.task.step, {}),))
    board, defaults = view.board, [question.default for question in offer.questions]

    def missed(name: str) -> float:
        return total_worth(board, board.members[name]) * _MISSED[board.members[name][0].kind]

    def surprise(name: str) -> float:
        """Those that hit hardest for their worth gain most from firing first."""
        teams = board.members[name]
        return sum(map(firepower, teams)) / total_worth(board, teams) * sqrt(missed(name))

    names = sorted((question.id for question in offer.questions), key=missed)
    reserve = names[: defaults.count("reserve")]
    rest = sorted(names[len(reserve) :], key=surprise, reverse=True)
    ambush = rest[: board.setup.mission.orders(view.side).ambush]
    places = dict.fromkeys(names, "table") | dict.fromkeys(reserve, "reserve")
    places |= dict.fromkeys(ambush, "ambush")
    action = Action("choose", choices=tuple(Choice(*each) for each in places.items()))
    return Advice(action, (Reason("", "hold_back", {"reserve": reserve, "ambush": ambush}),))
