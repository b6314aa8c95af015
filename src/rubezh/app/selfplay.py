"""Games between bots."""

import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool
from typing import Any, NamedTuple

from rubezh.app.fights import checked_seed, draw_seed
from rubezh.app.language import worded
from rubezh.bots.players import BOTS, bot
from rubezh.bots.selfplay import play
from rubezh.campaign import game as campaign
from rubezh.campaign.scenario import Scenario
from rubezh.campaign.state import Schedule
from rubezh.campaign.world import Setup
from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice, KeyedDice
from rubezh.core.names import SIDES, Side, fold
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.companies import CompanySource, read_company
from rubezh.files.documents import opened
from rubezh.files.missions import MISSIONS, MissionSource, mission_from
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.files.scenarios import SCENARIOS, scenario_from
from rubezh.files.setups import match
from rubezh.files.shelf import is_name
from rubezh.games.kinds import KINDS
from rubezh.table.mission import Mission
from rubezh.table.play import game as table

MAX_GAMES = 100_000


class _Fixture(NamedTuple):
    kind: str
    sides: tuple[str, ...]
    start: Callable[[Dice], Outcome[Any]]


@dataclass(frozen=True)
class Series:
    """`winners` has the winning side of each game, or None for a draw."""

    bots: tuple[str, ...]
    sides: tuple[str, ...]
    seed: str
    winners: list[str | None]

    def seating(self, game: int) -> dict[str, str]:
        return {side: self.bots[(game + n) % len(self.bots)] for n, side in enumerate(self.sides)}

    def to_dict(self) -> dict[str, Any]:
        wins = Counter(self.seating(game)[side] for game, side in enumerate(self.winners) if side)
        return {
            "games": len(self.winners),
            "wins": {name: wins[name] for name in self.bots},
            "draws": self.winners.count(None),
            "seats": {side: self.winners.count(side) for side in self.sides},
            "seed": self.seed,
        }


@worded
def selfplay(
    scenario: MissionSource | Scenario,
    bots: str | Sequence[str] = ("greedy", "random"),
    games: int = 10,
    seed: str | int | None = None,
    *,
    red: CompanySource | None = None,
    blue: CompanySource | None = None,
    rules: RulesSource | None = None,
    processes: int = 1,
    progress: Callable[[], object] = lambda: None,
    lang: str | None = None,
) -> Series:
    """The bots change seats every game. The same seed gives the same games, on any processes."""
    ruleset = STANDARD if rules is None else load_ruleset(rules)
    fixture = _fixture(_read(scenario, ruleset), ruleset, {"red": red, "blue": blue})
    names = tuple(map(fold, bots.split(",") if isinstance(bots, str) else bots))
    if not 1 <= len(names) <= len(fixture.sides):
        raise refusal("bots_needed", ("bots",))
    if unknown := [name for name in names if name not in BOTS]:
        raise refusal("unknown_choice", ("bots",), given=unknown[0], choices=list(BOTS))
    if not 1 <= games <= MAX_GAMES:
        cause, limit = ("too_small", 1) if games < 1 else ("too_large", MAX_GAMES)
        raise refusal(cause, ("games",), given=games, limit=limit)
    settings = names, fixture.sides, checked_seed(seed) or draw_seed()
    series = Series(*settings, [])
    for winner in _each(partial(_winner, fixture, Series(*settings, [])), games, processes):
        series.winners.append(winner)
        progress()
    return series


def _read(source: MissionSource | Scenario, rules: Ruleset) -> Mission | Scenario:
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


def _fixture(
    subject: Mission | Scenario, rules: Ruleset, given: dict[Side, CompanySource | None]
) -> _Fixture:
    companies = {side: read_company(source) for side, source in given.items() if source is not None}
    if isinstance(subject, Mission):
        return _Fixture("table", SIDES, partial(table.start, *match(subject, companies, rules)))
    for side in companies:
        raise refusal("only_for_missions", (side,))
    start = partial(campaign.start, Setup(rules, subject), Schedule())
    return _Fixture("campaign", tuple(side.id for side in subject.sides), start)


def _each(job: Callable[[int], str | None], games: int, processes: int) -> Iterator[str | None]:
    if min(processes, games) <= 1:
        yield from map(job, range(games))
        return
    # Ctrl+C is for the parent. Leaving the pool then ends its workers, in mid-game too.
    with Pool(min(processes, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(job, range(games))


def _winner(fixture: _Fixture, series: Series, number: int) -> str | None:
    game, dice = KINDS[fixture.kind].game, KeyedDice(seed := f"{series.seed}/{number}")
    seating = series.seating(number).items()
    players = {side: bot(name, f"{seed}/{side}", fixture.kind) for side, name in seating}
    (last,) = deque(play(game, fixture.start(dice), players, dice), maxlen=1)
    return game.winner(last.state)
