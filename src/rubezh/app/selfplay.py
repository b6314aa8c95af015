"""Games between bots."""

import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from rubezh.app.fights import checked_seed, draw_seed
from rubezh.app.language import worded
from rubezh.bots.players import BOTS, bot
from rubezh.bots.selfplay import play
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import SIDES, Side, fold
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import STANDARD
from rubezh.files.companies import CompanySource, read_company
from rubezh.files.missions import MissionSource, read_mission
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.files.setups import Match, match
from rubezh.table.play.game import TABLE, start

MAX_GAMES = 100_000


@dataclass(frozen=True)
class Series:
    """`winners` has the winning side of each game, or None for a draw."""

    bots: tuple[str, ...]
    seed: str
    winners: list[Side | None]

    def to_dict(self) -> dict[str, Any]:
        wins = Counter(
            _seating(self.bots, number)[side] for number, side in enumerate(self.winners) if side
        )
        return {
            "games": len(self.winners),
            "wins": {name: wins[name] for name in self.bots},
            "draws": self.winners.count(None),
            "seats": {side: self.winners.count(side) for side in SIDES},
            "seed": self.seed,
        }


@worded
def selfplay(
    scenario: MissionSource,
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
    """The bots swap seats every game. The same seed gives the same games, on any processes."""
    names = tuple(map(fold, bots.split(",") if isinstance(bots, str) else bots))
    if not 1 <= len(names) <= len(SIDES):
        raise refusal("bots_needed", ("bots",))
    if unknown := [name for name in names if name not in BOTS]:
        raise refusal("unknown_choice", ("bots",), given=unknown[0], choices=list(BOTS))
    if not 1 <= games <= MAX_GAMES:
        cause, limit = ("too_small", 1) if games < 1 else ("too_large", MAX_GAMES)
        raise refusal(cause, ("games",), given=games, limit=limit)
    ruleset = STANDARD if rules is None else load_ruleset(rules)
    given = zip(SIDES, (red, blue), strict=True)
    companies = {side: read_company(source) for side, source in given if source is not None}
    series = Series(names, checked_seed(seed) or draw_seed(), [])
    lineup = match(read_mission(scenario, ruleset), companies, ruleset)
    for winner in _each(partial(_winner, lineup, names, series.seed), games, processes):
        series.winners.append(winner)
        progress()
    return series


def _each(job: Callable[[int], Side | None], games: int, processes: int) -> Iterator[Side | None]:
    if min(processes, games) <= 1:
        yield from map(job, range(games))
        return
    # Ctrl+C is for the parent, which then drops the games that have not begun.
    quiet = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(min(processes, games), initializer=quiet) as pool:
        yield from pool.map(job, range(games))


def _seating(bots: Sequence[str], game: int) -> dict[str, str]:
    return {side: bots[(game + seat) % len(bots)] for seat, side in enumerate(SIDES)}


def _winner(lineup: Match, bots: Sequence[str], seed: str, game: int) -> Side | None:
    dice = KeyedDice(f"{seed}/{game}")
    players = {
        side: bot(name, f"{seed}/{game}/{side}") for side, name in _seating(bots, game).items()
    }
    (last,) = deque(play(TABLE, start(*lineup, dice), players, dice), maxlen=1)
    return TABLE.winner(last.state)
