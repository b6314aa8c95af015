"""A bout is a table game that stands for a battle: a campaign's, or a battle file's."""

import json
from sqlite3 import Connection, Row
from typing import NamedTuple

from rubezh.battle.model import MAX_COUNT
from rubezh.campaign.state import Action
from rubezh.campaign.state import State as War
from rubezh.core.names import ARMS, SIDES
from rubezh.files.validation import adapter
from rubezh.link.losses import game_result, platoon_teams
from rubezh.link.terms import Terms
from rubezh.table.play.state import State

MAX_UNITS = len(ARMS) * MAX_COUNT


class Bout(NamedTuple):
    """`ticket` is that of the campaign's pending battle."""

    game: str
    terms: Terms
    campaign: str | None = None
    ticket: str = ""

    def result_for(self, war: War, finished: State, now: int) -> Action | None:
        """None if the campaign has gone on without this game."""
        for battle in war.battles:
            if finished.result and battle.is_waiting and battle.ticket == self.ticket:
                result = self.terms.carried_back(
                    game_result(self.terms.ledgers, finished.board, finished.result)
                )
                turn = war.sheet.start.turn
                return Action("result", turn, battle=battle.name, result=result, now=now)
        return None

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


def games_of(db: Connection, campaign: str) -> dict[str, str]:
    """The campaign's table games, by their tickets."""
    rows = db.execute("SELECT ticket, game FROM bouts WHERE campaign = ?", (campaign,))
    return dict(rows)
