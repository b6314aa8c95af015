"""The `strong` bot of the table. It keeps nothing between actions, and leaves nothing to chance."""

from numpy.random import Generator

from rubezh.bots.advice import Advice, Reason
from rubezh.bots.table_goals import Plan
from rubezh.bots.table_landing import come_on, spring_ambush
from rubezh.bots.table_manoeuvre import manoeuvre
from rubezh.bots.table_organising import organise, place_objective
from rubezh.bots.table_targets import fire
from rubezh.bots.table_worth import total_worth
from rubezh.table.play.actions import Action, Deed, Offer
from rubezh.table.play.view import View


class StrongBot:
    def __init__(self, chance: Generator) -> None:
        """It needs no generator."""

    def act(self, view: View) -> Action:
        action: Action = self.advise(view).action
        return action

    def advise(self, view: View) -> Advice:
        offers = [offer for offer in view.offers if offer.do != "mark"]
        if not offers:
            return _plainly("pass", "wait")
        first = offers[0]
        if first.do == "choose":
            return organise(view, first)
        if view.board.setup.companion:
            return _beside_a_table(view, offers)
        if first.do == "objective":
            return place_objective(view, first) or _plainly("auto", "no_room")
        plan = Plan(view)
        if first.do == "fire":
            return fire(plan)
        if first.do == "ambush":
            return spring_ambush(plan) or _plainly("pass", "lie_low", first.subject)
        if first.do in ("deploy", "arrive"):
            return come_on(plan) or _plainly(offers[-1].do, "no_room")
        return manoeuvre(plan) or _plainly("pass", "stand")


def _plainly(do: Deed, kind: str, subject: str = "") -> Advice:
    return Advice(Action(do), (Reason(subject, kind, {}),))


def _beside_a_table(view: View, offers: list[Offer]) -> Advice:
    """Only the players see the miniatures, so all that it can choose is who comes on, and when."""
    board, do = view.board, offers[0].do
    if do not in ("arrive", "ambush"):
        return _plainly(do, "roll" if do == "roll" else "unseen_table")
    landings = [offer for offer in offers if offer.do == do]
    name = max(landings, key=lambda each: total_worth(board, board.members[each.subject])).subject
    if do == "ambush" and board.turn < min(2, board.setup.mission.turns):
        return _plainly("pass", "lie_low", name)
    return Advice(Action(do, name), (Reason(name, do, {}),))
