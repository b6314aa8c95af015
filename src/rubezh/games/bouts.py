"""A bout is a table game that stands for a battle: a campaign's, or a battle file's."""

import json
from collections.abc import Sequence
from sqlite3 import Connection, Row
from typing import NamedTuple

from rubezh.battle.model import MAX_COUNT
from rubezh.campaign.state import Action
from rubezh.campaign.state import State as War
from rubezh.core.names import ARMS, SIDES
from rubezh.files.validation import adapter
from rubezh.link.campaign_battles import colours
from rubezh.link.losses import game_tally, platoon_teams, result_of
from rubezh.link.terms import Terms
from rubezh.table.play.state import State

MAX_UNITS = len(ARMS) * MAX_COUNT


class Bout(NamedTuple):
    """`ticket` is that of the campaign's pending battle."""

    game: str
    terms: Terms
    campaign: str | None = None
    ticket: str = ""

    def result_for(self, war: War, finished: State, seat: Sequence[str], now: int) -> Action | None:
        """None if the campaign has gone on without this game. `seat` made its last move.

        Beside a real table either side can mark any team, so one side's word is only a claim.
        """
        waiting = (each for each in war.battles if each.is_waiting and each.ticket == self.ticket)
        if not (finished.result and (battle := next(waiting, None))):
            return None
        claim = game_tally(self.terms.ledgers, finished.board, finished.result)
        is_one_sided = finished.board.setup.companion and len(seat) == 1
        parties = (party for colour, party in colours(battle).items() if colour in seat)
        return Action(
            "result",
            war.sheet.start.turn,
            sides=next(parties).sides if is_one_sided else (),
            battle=battle.name,
            result=self.terms.carried_back(result_of(self.terms.ledgers, claim)),
            claim=claim,
            now=now,
        )

    def check(self, state: State) -> None:
        """Raises unless the terms are those of this game's companies, as an import's may not be."""
        for side in SIDES:
            ledger = self.terms.ledgers[side]
            sizes = [len(each) for each in platoon_teams(ledger, state.board, side)]
            listed = [count for _, count in ledger.platoons]
            if not sizes or sizes != listed or not 0 <= ledger.most_lost <= MAX_UNITS:
                raise ValueError(side)


def add(db: Connection, bout: Bout) -> None:
    terms = json.dumps(adapter(Terms).dump_python(bout.terms, mode="json"))
    db.execute(
        "INSERT INTO bouts VALUES (?, ?, ?, ?)", (bout.game, terms, bout.campaign, bout.ticket)
    )


def _bout(row: Row) -> Bout:
    game, terms, campaign, ticket = row
    return Bout(game, adapter(Terms).validate_python(json.loads(terms)), campaign, ticket)


def of_game(db: Connection, game: str) -> Bout | None:
    row = db.execute("SELECT * FROM bouts WHERE game = ?", (game,)).fetchone()
    return _bout(row) if row else None


def is_begun(db: Connection, game: str, by: Sequence[str]) -> bool:
    """Whether its first turn has come, or one of these colours has made a move in its set-up."""
    rows = db.execute("SELECT DISTINCT turn, side FROM moves WHERE game = ?", (game,))
    return any(turn or side in by for turn, side in rows.fetchall())


def games_of(db: Connection, campaign: str) -> dict[str, str]:
    """The campaign's table games, by their tickets."""
    rows = db.execute("SELECT ticket, game FROM bouts WHERE campaign = ?", (campaign,))
    return dict(rows)
