"""Plays a game out between bots."""

from collections.abc import Iterator, Mapping
from typing import Any

from rubezh.bots.players import Bot
from rubezh.core.game import Game, Outcome, State
from rubezh.core.keyed import Dice


def play(
    game: Game[State, Any, Any], start: Outcome[State], bots: Mapping[str, Bot], dice: Dice
) -> Iterator[Outcome[State]]:
    """The start, and the outcome of each action, to the end of the game."""
    outcome = start
    yield outcome
    while waiting := game.waiting_for(outcome.state):
        side = waiting[0]
        action = bots[side].act(game.view(outcome.state, side))
        outcome = game.step(outcome.state, side, action, dice)
        yield outcome
