"""The table game, in the shape of `core.game.Game`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rubezh.core.events import Event
from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice
from rubezh.core.names import ENEMY, Side
from rubezh.table.play.actions import FINISH, Action, Offer, illegal
from rubezh.table.play.arrivals import deploy_in_turn
from rubezh.table.play.companion import players_dice
from rubezh.table.play.landing import landing_faults, spotted
from rubezh.table.play.moving import Move
from rubezh.table.play.muster import muster
from rubezh.table.play.objectives import objective_faults, objective_spots, place_objective
from rubezh.table.play.referee import DiceStep, Referee, Rolled, pool_of
from rubezh.table.play.sequence import DEPLOYMENT, HANDLERS, opening, step_of
from rubezh.table.play.state import Board, Setup, State, Task
from rubezh.table.play.view import View, offers_for, sees, view_of
from rubezh.table.roster import Roster
from rubezh.table.violation import Violation

PLACING = ("objective", "deploy", "ambush", "arrive", "forward", "move")


def start(setup: Setup, rosters: Mapping[Side, Roster], dice: Dice) -> Outcome[State]:
    referee = Referee(State(muster(setup, rosters), opening(setup.mission)), dice)
    _advance(referee)
    while setup.mission.deployed and not setup.companion and not referee.board.turn:
        _decide_for(referee, referee.agenda[0])
    return Outcome(referee.state, referee.events)


def offer_for(offers: Sequence[Offer], action: Action) -> Offer:
    """The offer that an action takes up."""
    for offer in offers:
        aimed = offer.do != "fire" or action.target in offer.teams
        if offer.do == action.do and aimed and (offer.subject == action.subject or offer.request):
            return offer
    if all(offer.do != action.do for offer in offers):
        raise illegal("S2", "not_now")
    if action.do == "fire":
        raise illegal("F1", "cannot_fire", action.subject, action.target)
    raise illegal("S2", "not_offered", action.subject)


def spot_faults(board: Board, offer: Offer, action: Action) -> Iterator[Violation]:
    """What is wrong with the spots of an action that places or moves something."""
    if offer.do == "objective":
        return objective_faults(board, offer.subject, action.spots)
    if offer.do == "move":
        return Move(board, offer, action.spots).faults()
    return landing_faults(board, offer, spotted(board, offer, action.spots, "D7"))


def _act(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    if action.do == "auto":
        _decide_for(referee, task)
    elif action.do in ("pass", "roll"):
        _conclude(referee, offer.request and players_dice(offer.request, action))
    else:
        HANDLERS[action.do](referee, task, offer, action)
    _advance(referee)


def _conclude(referee: Referee, rolled: Rolled | None = None) -> None:
    task = referee.agenda.pop(0)
    step = step_of(referee.board, task)
    if not isinstance(step, DiceStep):
        step.finish(referee, task)
    elif request := step.request(referee.board, task):
        if rolled is None:
            roll = referee.roll(request.rule, pool := pool_of(request))
            rolled = Rolled(request, pool.score(roll.faces), roll)
        step.settle(referee, task, rolled)


def _advance(referee: Referee) -> None:
    """Passes every step that has nothing to decide. On screen, the key answers for the dice."""
    while referee.agenda:
        offers = offers_for(referee.board, referee.agenda[0])
        if offers and (referee.board.setup.companion or not offers[0].request):
            return
        _conclude(referee)


def _decide_for(referee: Referee, first: Task) -> None:
    """Places a side's objectives, or takes all that is left of its deployment."""
    steps = DEPLOYMENT if first.step in DEPLOYMENT else (first.step,)
    while referee.agenda and (task := referee.agenda[0]).side == first.side and task.step in steps:
        offers = offers_for(referee.board, task)
        if referee.board.setup.companion and offers[0].do == "pass":
            return
        if offers[0].do == "deploy":
            for _ in deploy_in_turn(referee, task, offers):
                while referee.agenda[0] != task:
                    _conclude(referee)
        for offer in (each for each in offers if each.do == "objective"):
            if spot := next(objective_spots(referee.board, offer.subject), None):
                place_objective(referee, task, offer, Action(offer.do, spots=(spot,)))
        _conclude(referee)
        _advance(referee)


class TableGame:
    def step(self, state: State, side: str, action: Action, dice: Dice) -> Outcome[State]:
        referee, view = Referee(state, dice), self.view(state, side)
        if state.result:
            if action.do != "finish" or FINISH not in view.offers:
                raise illegal(state.result.rule, "game_over")
            referee.log("S6", "confirmed", None)
        elif action.do == "concede":
            referee.finish(ENEMY[view.side], "W3")
        elif state.agenda[0].side != side and action.do != "mark":
            raise illegal("S2", "not_your_turn")
        else:
            _act(referee, state.agenda[0], offer_for(view.offers, action), action)
        if referee.result and state.board.setup.companion:
            confirmed = any(map(self.is_final, referee.events))
            referee.result = replace(referee.result, confirmed=confirmed)
        return Outcome(referee.state, referee.events)

    def to_act(self, state: State) -> Side | None:
        return state.agenda[0].side if state.agenda else None

    def waiting_for(self, state: State) -> list[Side]:
        return [task.side for task in state.agenda[:1]]

    def turn(self, state: State) -> int:
        return state.board.turn

    def winner(self, state: State) -> Side | None:
        return state.result.winner if state.result else None

    def view(self, state: State, side: str) -> View:
        return view_of(state, "red" if side == "red" else "blue")

    def sees(self, side: str, event: Event) -> bool:
        return sees(side, event)

    def is_final(self, event: Event) -> bool:
        """A slip in entering the players' own dice can be undone, even if it ended the game."""
        rolled = bool(event.roll and event.roll.pool)
        ended = event.kind == "over" and (event.rule == "W3" or event.facts["on_screen"])
        return rolled or ended or event.kind in ("ambush", "confirmed")


TABLE = TableGame()
