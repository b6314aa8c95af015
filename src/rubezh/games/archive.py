"""A whole game as one file, to take to another computer. It holds every secret."""

import gzip
import json
import sqlite3
import zlib
from typing import Any

from rubezh.core.refusals import BadInputError, refusal
from rubezh.games import history
from rubezh.games.kinds import KINDS
from rubezh.games.store import FORMAT, Store, new_secret

MAX_BYTES, MAX_UNPACKED = 50_000_000, 500_000_000
_TABLES = {"games": "id", "links": "game", "moves": "game", "drafts": "game"}


def export(store: Store, game: str) -> bytes:
    """Gzipped JSON: the store's format, and the game's rows of each table."""
    with store.reading() as db:
        rows = {
            table: [
                dict(row)
                for row in db.execute(
                    f"SELECT * FROM {table} WHERE {key} = ? ORDER BY rowid", (game,)
                )
            ]
            for table, key in _TABLES.items()
        }
    if not rows["games"]:
        raise refusal("no_such_game")
    return gzip.compress(json.dumps({"rubezh": FORMAT, **rows}).encode(), 6, mtime=0)


def take_in(store: Store, content: bytes) -> str:
    """Gives the game's id. It keeps its links, unless it is a copy of a game in the store."""
    try:
        data = json.loads(zlib.decompressobj(wbits=31).decompress(content, MAX_UNPACKED))
        if data["rubezh"] > FORMAT:
            raise refusal("newer_store")
        with store.writing() as db:
            return _insert(db, data)
    except BadInputError:
        raise
    except (
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        raise refusal("not_an_export") from error


def _insert(db: sqlite3.Connection, data: dict[str, Any]) -> str:
    (record,) = data["games"]
    game = record["id"]
    if not (game.isascii() and game.isalnum()):
        raise ValueError(game)
    if db.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone():
        game = new_secret()[:16]
        data["links"] = [link | {"token": new_secret()} for link in data["links"]]
    for table, key in _TABLES.items():
        columns = [column["name"] for column in db.execute(f"PRAGMA table_info({table})")]
        rows = [[game if name == key else row[name] for name in columns] for row in data[table]]
        try:
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
            raise ValueError(table) from error
    # It must open for every seat, and its entry in the list is made afresh.
    kind = KINDS[record["kind"]]
    setup = kind.load_setup(json.loads(record["setup"]))
    state = kind.load_state(setup, history.state_after(db, game, record["head"]))
    for side in json.loads(record["players"]):
        kind.game.view(state, side)
    if not data["links"]:
        raise ValueError("links")
    db.execute("UPDATE games SET summary = ? WHERE id = ?", (json.dumps(kind.summary(state)), game))
    return str(game)
