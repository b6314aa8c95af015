"""Each kind of game, and how it turns into JSON and back."""

from dataclasses import asdict
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from rubezh.bots.advice import Advice
from rubezh.campaign import state as campaign
from rubezh.campaign.game import CAMPAIGN
from rubezh.campaign.world import Setup as CampaignSetup
from rubezh.core.events import Event
from rubezh.core.game import Game
from rubezh.files.validation import adapter
from rubezh.games.history import Json
from rubezh.table.play.actions import Action
from rubezh.table.play.game import TABLE
from rubezh.table.play.state import Setup, State
from rubezh.table.play.view import View

_BRIEFLY = {"exclude_defaults": True, "exclude_none": True}


class Kind(Protocol):
    """The set-up is the part of a state that never changes, and is stored once."""

    name: str
    game: Game[Any, Any, Any]

    def __hash__(self) -> int: ...
    def dump_setup(self, state: Any) -> Json: ...
    def load_setup(self, data: Json) -> Any: ...
    def dump_state(self, state: Any, only: set[str] | None = None) -> Json: ...
    def load_state(self, setup: Any, data: Json) -> Any: ...
    def dump_action(self, action: Any) -> Json: ...

    def summary(self, state: Any) -> Json:
        """What a list of games shows."""

    def spoken(self, view: Any, advice: Advice) -> list[Event]:
        """What a bot says aloud of its reasons."""


def _dump(shape: type, value: object, **options: Any) -> Json:
    return dict(adapter(shape).dump_python(value, mode="json", by_alias=True, **options))


class TableKind:
    name = "table"
    game: Game[Any, Any, Any] = TABLE

    def dump_setup(self, state: State) -> Json:
        """With every number, so that a later release's defaults do not change the game."""
        return _dump(Setup, state.board.setup)

    def load_setup(self, data: Json) -> Any:
        return adapter(Setup).validate_python(data)

    def dump_state(self, state: State, only: set[str] | None = None) -> Json:
        return _dump(State, state, include=only, exclude={"board": {"setup"}}, **_BRIEFLY)

    def load_state(self, setup: Setup, data: Json) -> Any:
        return adapter(State).validate_python(data | {"board": data["board"] | {"setup": setup}})

    def dump_action(self, action: Action) -> Json:
        return _dump(Action, action, exclude_defaults=True)

    def spoken(self, view: View, advice: Advice) -> list[Event]:
        """Only of what the other side sees it do."""
        reasons = advice.reasons if advice.action.do in ("move", "fire") else ()
        return [Event(view.board.turn, "", "reason", view.side, each._asdict()) for each in reasons]

    def summary(self, state: State) -> Json:
        setup = state.board.setup
        return {
            "mission": asdict(setup.mission.name),
            "companies": {side: asdict(name) for side, name in setup.companies.items()},
            "companion": setup.companion,
            "turn": min(state.board.turn, setup.mission.turns),
            "to_act": TABLE.to_act(state),
            "winner": TABLE.winner(state),
        }


class CampaignKind:
    name = "campaign"
    game: Game[Any, Any, Any] = CAMPAIGN

    def __init__(self) -> None:
        self._last_read: WeakKeyDictionary[CampaignSetup, tuple[Any, Any]] = WeakKeyDictionary()

    def dump_setup(self, state: campaign.State) -> Json:
        return _dump(CampaignSetup, state.setup)

    def load_setup(self, data: Json) -> Any:
        return adapter(CampaignSetup).validate_python(data)

    def dump_state(self, state: campaign.State, only: set[str] | None = None) -> Json:
        return _dump(campaign.State, state, include=only, exclude={"setup"}, **_BRIEFLY)

    def load_state(self, setup: CampaignSetup, data: Json) -> Any:
        """The last turn's record is most of a state, and the same all through a turn."""
        stored, record = self._last_read.get(setup, (None, None))
        known = {"last": record} if data.get("last") == stored else {}
        state = adapter(campaign.State).validate_python(data | known | {"setup": setup})
        self._last_read[setup] = data.get("last"), state.last
        return state

    def dump_action(self, action: campaign.Action) -> Json:
        return _dump(campaign.Action, action, exclude_defaults=True)

    def spoken(self, view: Any, advice: Advice) -> list[Event]:
        return []

    def summary(self, state: campaign.State) -> Json:
        scenario, world = state.setup.scenario, state.sheet.start
        return {
            "scenario": asdict(scenario.name),
            "sides": {side.id: asdict(side.name) for side in scenario.sides},
            "turn": world.turn - bool(world.result),
            "waiting_for": list(CAMPAIGN.waiting_for(state)),
            "winner": CAMPAIGN.winner(state),
            "deadline": None
            if world.result or _waits_for_tables(state)
            else state.schedule.deadline,
        }


def _waits_for_tables(state: campaign.State) -> bool:
    """A deadline rolls the battles that are still to be chosen. It cannot hurry a table."""
    return state.is_waiting and all(battle.way != "open" for battle in state.battles)


KINDS: dict[str, Kind] = {"table": TableKind(), "campaign": CampaignKind()}
