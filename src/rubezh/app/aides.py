"""What a user's own bot is given: its view as JSON, and an aide that answers from that view alone.

The public methods are promised in docs/bots.md.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from rubezh.app.plans import attack_odds, read_plan
from rubezh.bots.players import BOTS, Bot
from rubezh.campaign import state as campaign
from rubezh.campaign.orders import Order
from rubezh.campaign.view import View as WarView
from rubezh.core.keyed import KeyedDice
from rubezh.core.refusals import BadInputError, refusal, within
from rubezh.files.requests import Suggest
from rubezh.files.validation import validated
from rubezh.files.war_requests import Plan
from rubezh.games.kinds import KINDS
from rubezh.games.seats import Sight
from rubezh.present.language import Speaker, speaker
from rubezh.present.play_json import sight_json, spot_json
from rubezh.present.problems import describe
from rubezh.present.violations import Ruler, violation_dict
from rubezh.present.war_json import Json, brief, view_json
from rubezh.present.war_words import WarWords
from rubezh.table.play.actions import Action, IllegalActionError
from rubezh.table.play.game import PLACING, TABLE, offer_for
from rubezh.table.play.suggestions import suggestion
from rubezh.table.play.view import View as TableView
from rubezh.table.play.view import imagine

_ONLY_IN_STORED_GAMES = (
    "game", "sides", "players", "revision", "frame", "last_frame", "can_undo", "log", "dice",
)  # fmt: skip


def _copy(data: object) -> Any:
    """Plain JSON, which the bot may change without changing the game."""
    return json.loads(json.dumps(data))


class Aide(ABC):
    def __init__(
        self, view: Any, say: Speaker, built_in: Callable[[str], Bot], random: Random
    ) -> None:
        self._view, self._say, self._built_in, self.random = view, say, built_in, random

    def ask(self, bot: str = "greedy") -> Any:
        """What a built-in bot would answer."""
        if bot not in BOTS:
            raise refusal("unknown_choice", ("bot",), given=bot, choices=list(BOTS))
        return _copy(self._as_json(self._built_in(bot).act(self._view)))

    def check(self, answer: object) -> list[str]:
        """Why an answer would be refused, if it would."""
        try:
            self._try(self.action_from(answer))
        except (BadInputError, IllegalActionError) as error:
            return self.faults_in(error)
        return []

    def faults_in(self, error: BadInputError | IllegalActionError) -> list[str]:
        if isinstance(error, BadInputError):
            return [describe(self._say, problem) for problem in error.problems]
        setup = self._view.board.setup
        ruler = Ruler(self._say, setup.unit, setup.rules)
        return ["{message} [{rule}]".format(**violation_dict(ruler, v)) for v in error.violations]

    @abstractmethod
    def view_as_json(self) -> Json:
        """In English, so that a seed gives the same games in any language."""

    @abstractmethod
    def action_from(self, answer: object) -> Any: ...

    @abstractmethod
    def _as_json(self, action: Any) -> object: ...

    @abstractmethod
    def _try(self, action: Any) -> None: ...


class WarAide(Aide):
    _view: WarView

    def odds(self, armies: str | Sequence[str], hex: str, rounds: int | None = None) -> Json | None:
        """Of a joint attack, led by the first army. None if no enemy is known to be there."""
        picture, ids = self._view.picture, [armies] if isinstance(armies, str) else list(armies)
        for given in (each for each in ids or [""] if each not in picture.forces):
            raise refusal("no_such_army", ("armies",), given=given)
        rounds = validated(Order, {"army": ids[0], "rounds": rounds}).rounds
        attackers = [picture.forces[each] for each in dict.fromkeys(ids)]
        return attack_odds(WarWords(self._say, picture), attackers, self._known(hex), rounds)

    def distance(self, first: str, second: str) -> int:
        return self._view.picture.atlas.grid.distance(self._known(first), self._known(second))

    def neighbours(self, hex: str) -> list[str]:
        return list(self._view.picture.atlas.grid.neighbours[self._known(hex)])

    def terrain(self, hex: str) -> str:
        return self._view.picture.atlas.terrain[self._known(hex)]

    def _known(self, label: str) -> str:
        if label not in self._view.picture.atlas.grid:
            raise refusal("no_such_hex", given=label)
        return label

    def view_as_json(self) -> Json:
        return dict(_copy(view_json(speaker("en"), self._view)))

    def action_from(self, answer: object) -> campaign.Action:
        picture = self._view.picture
        if not isinstance(answer, list | tuple):
            raise refusal("not_list", ("orders",), given=answer)
        lines = read_plan(picture, validated(Plan, {"orders": answer}))
        for line in (each for each in lines if each.problem):
            assert line.problem
            with within("orders", line.number - 1):
                raise BadInputError(line.problem)
        return campaign.Action("orders", picture.turn, tuple(e.order for e in lines if e.order))

    def _as_json(self, action: campaign.Action) -> object:
        return [brief(Order, order) | {"do": order.do} for order in action.orders]

    def _try(self, action: campaign.Action) -> None:
        """Orders that can be read can be given."""


class TableAide(Aide):
    _view: TableView

    def suggest(
        self,
        do: str,
        subject: str,
        near: Sequence[float] | None = None,
        mounted: bool | None = None,
    ) -> list[Json]:
        """Legal spots for an offer. There are none if no room was found."""
        asked = {"revision": 0, "do": do, "subject": subject, "near": near, "mounted": mounted}
        wish = validated(Suggest, asked)
        if wish.do not in PLACING:
            raise refusal("unknown_choice", ("do",), given=do, choices=PLACING)
        offer = offer_for(self._view.offers, Action(wish.do, wish.subject))
        spots = suggestion(self._view.board, offer, wish.mounted, wish.near)
        return [spot_json(spot) for spot in spots or ()]

    def view_as_json(self) -> Json:
        shown = sight_json(speaker("en"), Sight("", self._view, [], {}, 0, 0, 0, [], False, "", ""))
        return dict(_copy({k: v for k, v in shown.items() if k not in _ONLY_IN_STORED_GAMES}))

    def action_from(self, answer: object) -> Action:
        if not isinstance(answer, dict):
            raise refusal("not_mapping", ("action",), given=answer)
        return validated(Action, answer)

    def _as_json(self, action: Action) -> object:
        return KINDS["table"].dump_action(action)

    def _try(self, action: Action) -> None:
        TABLE.step(imagine(self._view), self._view.side, action, KeyedDice("trial"))


AIDES: dict[str, type[Aide]] = {"campaign": WarAide, "table": TableAide}
