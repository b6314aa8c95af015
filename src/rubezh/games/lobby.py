"""The host's side of the store: starting, listing and deleting games."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice, KeyedDice
from rubezh.core.refusals import refusal
from rubezh.games import history
from rubezh.games.history import Json, Move
from rubezh.games.kinds import KINDS
from rubezh.games.store import Store, new_secret

HUMAN = "human"


class Listing(NamedTuple):
    """`players` gives each side's bot, or HUMAN. `links` gives the sides that each link plays."""

    id: str
    kind: str
    summary: Json
    players: dict[str, str]
    links: dict[str, list[str]]
    played_at: str


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def seats_for(players: Mapping[str, str], shared: bool = False) -> list[list[str]]:
    """A seat is one side, or all the people's sides on a `shared` screen."""
    people = [side for side, player in players.items() if player == HUMAN]
    return [people] * (shared and len(people) > 1) + [[side] for side in people]


def create(
    store: Store,
    kind_name: str,
    start: Callable[[Dice], Outcome[Any]],
    players: Mapping[str, str],
    seats: Sequence[Sequence[str]],
    also: Callable[[Connection, str], None] = lambda db, game: None,
) -> Listing:
    """Makes a link for each seat. `also` writes what must be saved with the game, or not at all."""
    kind, game, secret = KINDS[kind_name], new_secret()[:16], new_secret()
    state, events = start(KeyedDice(secret))
    links = {new_secret(): list(sides) for sides in seats}
    listing = Listing(game, kind_name, kind.summary(state), dict(players), links, now())
    with store.writing() as db:
        db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, 0, 0, ?, ?)",
            (
                game,
                kind_name,
                json.dumps(kind.dump_setup(state)),
                secret,
                json.dumps(listing.players),
                json.dumps(dict.fromkeys(players, 0)),
                json.dumps(listing.summary),
                listing.played_at,
            ),
        )
        db.executemany(
            "INSERT INTO links VALUES (?, ?, ?)",
            [(token, game, json.dumps(sides)) for token, sides in links.items()],
        )
        first = Move(0, kind.game.turn(state), None, None, events, list(players), is_final=True)
        history.append(db, game, first, kind.dump_state(state), None)
        also(db, game)
    return listing


def listings(store: Store, only: str | None = None) -> list[Listing]:
    """The last played comes first."""
    found: dict[str, Listing] = {}
    with store.reading() as db:
        rows = db.execute(
            f"""SELECT id, kind, summary, players, played_at, token, sides
            FROM games JOIN links ON game = id {"" if only is None else "WHERE id = :only"}
            ORDER BY played_at DESC, links.rowid""",
            {"only": only},
        )
        for game, kind, summary, players, played_at, token, sides in rows:
            listing = Listing(game, kind, json.loads(summary), json.loads(players), {}, played_at)
            found.setdefault(game, listing).links[token] = json.loads(sides)
    return list(found.values())


def reseat(store: Store, game: str, side: str, player: str) -> None:
    """Hands a side to a bot, or to whoever is given its new link. Its old links stop working."""
    with store.writing() as db:
        db.execute(
            "DELETE FROM links WHERE game = ? AND ? IN (SELECT value FROM json_each(sides))",
            (game, side),
        )
        if player == HUMAN:
            db.execute(
                "INSERT INTO links VALUES (?, ?, ?)", (new_secret(), game, json.dumps([side]))
            )
        elif not db.execute("SELECT 1 FROM links WHERE game = ?", (game,)).fetchone():
            remove(db, game)  # nobody could see it
            return
        (players,) = db.execute("SELECT players FROM games WHERE id = ?", (game,)).fetchone()
        db.execute(
            "UPDATE games SET players = ?, version = random() WHERE id = ?",
            (json.dumps(json.loads(players) | {side: player}), game),
        )


def overdue(store: Store, now: int) -> list[str]:
    """The games whose deadline has passed."""
    with store.reading() as db:
        query = "SELECT id FROM games WHERE json_extract(summary, '$.deadline') <= ?"
        return [game for (game,) in db.execute(query, (now,))]


def delete(store: Store, game: str) -> None:
    with store.writing() as db:
        remove(db, game)


def remove(db: Connection, game: str) -> None:
    if not db.execute("DELETE FROM games WHERE id = ?", (game,)).rowcount:
        raise refusal("no_such_game")
