"""Games between bots."""

import pickle
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any

from rubezh.app.fights import checked_seed, draw_seed
from rubezh.app.language import speaker_for, worded
from rubezh.app.own_bots import OwnBot, OwnPlayer
from rubezh.bots.players import BOTS, Bot, bot
from rubezh.bots.selfplay import play
from rubezh.bots.series import Series
from rubezh.campaign import game as campaign
from rubezh.campaign.scenario import Scenario
from rubezh.campaign.state import Schedule
from rubezh.campaign.world import Setup
from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice, KeyedDice
from rubezh.core.names import SIDES, fold
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.companies import CompanySource, read_company
from rubezh.files.documents import opened
from rubezh.files.missions import MISSIONS, MissionSource, mission_from
from rubezh.files.own_bots import find_bot
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.files.scenarios import SCENARIOS, scenario_from
from rubezh.files.setups import match
from rubezh.files.shelf import is_name
from rubezh.games.kinds import KINDS
from rubezh.lab.runner import Means, Size
from rubezh.table.mission import Mission
from rubezh.table.play import game as table
from rubezh.table.play.actions import IllegalActionError

MAX_GAMES = 100_000
Player = str | OwnBot
DRAWN = -1
_GAME_SECONDS = {"random": 0.2, "greedy": 0.3}
_THOUGHTFUL_GAME_SECONDS = 2.0


@dataclass(frozen=True)
class Fixture:
    """What every game of a series starts from."""

    kind: str
    sides: tuple[str, ...]
    start: Callable[[Dice], Outcome[Any]]

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.kind, self.sides, self.start))

    def __repr__(self) -> str:
        """Names a checkpoint, so it leaves nothing out."""
        return f"Fixture({self._packed.hex()})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A process unpacks it once, and so keeps what it has worked out about the map."""
        return _unpacked, (self._packed,)


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Fixture:
    return Fixture(*pickle.loads(packed))


@dataclass(frozen=True)
class Programme:
    """The games of a series, before they are played."""

    fixture: Fixture
    series: Series
    players: Mapping[str, Player]
    games: int

    @property
    def size(self) -> Size:
        return games_size(self.games, self.players)

    def winners(self, numbers: Iterable[int]) -> list[int]:
        """Each game's winner as its place among the sides, or DRAWN."""
        places = []
        for number in numbers:
            seats = {side: self.players[name] for side, name in self.series.seating(number).items()}
            winner = play_game(self.fixture, seats, self.series.seed, number)
            places.append(self.fixture.sides.index(winner) if winner else DRAWN)
        return places


def games_size(games: int, bots: Iterable[str]) -> Size:
    return Size(games, games * max(_GAME_SECONDS.get(b, _THOUGHTFUL_GAME_SECONDS) for b in bots))


@worded
def selfplay(
    scenario: MissionSource | Scenario,
    bots: str | type | Sequence[str | type] = ("greedy", "random"),
    games: int = 10,
    seed: str | int | None = None,
    *,
    red: CompanySource | None = None,
    blue: CompanySource | None = None,
    rules: RulesSource | None = None,
    processes: int | None = 1,
    executor: Executor | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    lang: str | None = None,
) -> Series:
    """The bots change seats every game. The same seed gives the same games, on any processes.

    `processes=None` uses every core. An `executor`, or the address of a Dask `scheduler`, takes
    the place of our own processes. A series that was stopped goes on from there, given its seed.
    """
    ruleset = STANDARD if rules is None else load_ruleset(rules)
    fixture = fixture_for(scenario, ruleset, red, blue)
    listed = bots.split(",") if isinstance(bots, str) else bots
    given = [listed] if isinstance(listed, type) else list(listed)
    if not 1 <= len(given) <= len(fixture.sides):
        raise refusal("bots_needed", ("bots",))
    if not 1 <= games <= MAX_GAMES:
        cause, limit = ("too_small", 1) if games < 1 else ("too_large", MAX_GAMES)
        raise refusal(cause, ("games",), given=games, limit=limit)
    names = tuple(_name(each, given) for each in given)
    players = {name: player_for(each, lang) for name, each in zip(names, given, strict=True)}
    series = Series(names, fixture.sides, checked_seed(seed) or draw_seed(), [])
    programme = Programme(fixture, replace(series, winners=[]), players, games)
    means = Means(processes, scheduler, progress, executor=executor)
    # A user's bot may have been edited, or anything that it imports.
    resumable = seed is not None and all(isinstance(each, str) for each in players.values())
    with (means if all(map(_can_travel, given)) else Means(1, None, progress)).running(
        programme, resumable
    ) as runner:
        places = runner.all(programme.winners, range(games)).astype(int)
    series.winners.extend(None if place == DRAWN else fixture.sides[place] for place in places)
    return series


def play_game(
    fixture: Fixture, seating: Mapping[str, Player], seed: str, number: int
) -> str | None:
    """The side that wins one game of a series, if any. It can be sent to any executor."""
    game, dice = KINDS[fixture.kind].game, KeyedDice(seed := f"{seed}/{number}")
    players: dict[str, Bot] = {
        side: bot(player, f"{seed}/{side}", fixture.kind)
        if isinstance(player, str)
        else OwnPlayer(player, fixture.kind, side, f"{seed}/{side}", number)
        for side, player in seating.items()
    }
    last = fixture.start(dice)
    try:
        for outcome in play(game, last, players, dice):
            last = outcome
    except IllegalActionError as error:
        if isinstance(player := players[game.waiting_for(last.state)[0]], OwnPlayer):
            raise player.refused(error) from None
        raise
    return game.winner(last.state)


def fixture_for(
    scenario: MissionSource | Scenario,
    rules: Ruleset = STANDARD,
    red: CompanySource | None = None,
    blue: CompanySource | None = None,
) -> Fixture:
    subject, given = read_subject(scenario, rules), zip(SIDES, (red, blue), strict=True)
    companies = {side: read_company(source) for side, source in given if source is not None}
    if isinstance(subject, Mission):
        return Fixture("table", SIDES, partial(table.start, *match(subject, companies, rules)))
    for side in companies:
        raise refusal("only_for_missions", (side,))
    start = partial(campaign.start, Setup(rules, subject), Schedule())
    return Fixture("campaign", tuple(side.id for side in subject.sides), start)


def player_for(given: str | type, lang: str | None = None) -> Player:
    """A built-in bot's name, or a user's own, loaded now so that a fault in it shows at once."""
    if isinstance(given, str) and not _is_own(given):
        if fold(given) not in BOTS:
            raise refusal("unknown_choice", ("bots",), given=fold(given), choices=list(BOTS))
        return fold(given)
    own = OwnBot(given if isinstance(given, type) else find_bot(str(given)), speaker_for(lang).lang)
    own.load()
    return own


def _is_own(given: str) -> bool:
    return ":" in given or "." in given


def _name(given: str | type, everyone: Sequence[str | type]) -> str:
    if not isinstance(given, type):
        return str(given).strip() if _is_own(str(given)) else fold(str(given))
    namesakes = [each for each in everyone if getattr(each, "__name__", "") == given.__name__]
    is_taken = any(isinstance(each, str) and fold(each) == given.__name__ for each in everyone)
    place = namesakes.index(given) + is_taken
    return f"{given.__name__} {place + 1}" if place else given.__name__


def _can_travel(given: str | type) -> bool:
    """Another process cannot find a class that was made in a function, or typed at a prompt."""
    if not isinstance(given, type):
        return True
    module = sys.modules.get(given.__module__)
    return hasattr(module, "__file__") and getattr(module, given.__qualname__, None) is given


def read_subject(source: MissionSource | Scenario, rules: Ruleset) -> Mission | Scenario:
    if isinstance(source, Mission | Scenario):
        return source
    if is_name(source, names := SCENARIOS.names + MISSIONS.names):
        shelf = next((each for each in (SCENARIOS, MISSIONS) if each.path(str(source))), None)
        if shelf is None:
            raise refusal("unknown_scenario", given=source, choices=names)
        source = shelf.data(str(source))
    with opened(source) as data:
        is_war = isinstance(data, dict) and ("map" in data or "sides" in data)
        return scenario_from(data, rules) if is_war else mission_from(data, rules)
