"""The `random` bot of the table: any legal action, of every kind."""

from itertools import chain
from math import tau

from numpy.random import Generator

from rubezh.bots.table_moves import first_legal, landings, marches, pace, standing
from rubezh.core.keyed import KeyedDice
from rubezh.table.play.actions import Action, Choice, IllegalActionError, Offer, Spot
from rubezh.table.play.game import PLACING, TABLE
from rubezh.table.play.objectives import objective_ground
from rubezh.table.play.suggestions import suggestion
from rubezh.table.play.view import View, imagine

_TRIES = 3
_EARLY_PASS = 0.05
_CHANGE_OF_RIDE = 0.3


class RandomBot:
    def __init__(self, chance: Generator) -> None:
        self.chance = chance

    def act(self, view: View) -> Action:
        """It seldom passes, or leaves things to the referee, while there is more to do."""
        last = next(
            (offer.do for offer in reversed(view.offers) if offer.do in ("pass", "auto")), None
        )
        optional = view.task and view.task.step != "arrive"
        if last and optional and self.chance.random() < _EARLY_PASS:
            return Action(last)
        for number in self.chance.permutation(len(view.offers)):
            offer = view.offers[number]
            if offer.do not in ("pass", "auto") and (action := self._take(view, offer)):
                return action
        return Action(last or view.offers[0].do)

    def _take(self, view: View, offer: Offer) -> Action | None:
        if offer.questions:
            return self._answer(view, offer)
        if offer.do not in PLACING or view.board.setup.companion:
            return Action(offer.do, offer.subject, "".join(offer.teams[:1]))
        board, mounted = view.board, bool(self.chance.integers(2))
        if offer.do == "move":
            teams = standing(board, offer)
            ways = self.chance.uniform((0, 0.1), (tau, max(pace(board, teams), 0.1)), (_TRIES, 2))
            rides = self.chance.random() < _CHANGE_OF_RIDE
            changed = first_legal(
                board, offer, [suggestion(board, offer, mounted)] if rides else []
            )
            return changed or first_legal(board, offer, marches(teams, ways.tolist()))
        is_objective = offer.do == "objective"
        ground = (
            objective_ground(board, offer.subject) if is_objective else board.setup.ground.table
        )
        point = tuple(self.chance.uniform(ground.bounds[:2], ground.bounds[2:]).tolist())
        tries = [[Spot(offer.subject, point)]] if is_objective else []
        return first_legal(board, offer, chain(tries, landings(board, offer, mounted, point)))

    def _answer(self, view: View, offer: Offer) -> Action | None:
        share = 0.5 if offer.do == "choose" else 2 / len(offer.questions)
        for _ in range(_TRIES):
            choices = [
                Choice(question.id, question.options[self.chance.integers(len(question.options))])
                for question in offer.questions
                if self.chance.random() < share
            ]
            action = Action(offer.do, choices=tuple(choices))
            try:
                TABLE.step(imagine(view), view.side, action, KeyedDice(""))
            except IllegalActionError:
                continue
            return action
        return None
