"""A whole game as one file, to take to another computer. It holds every secret."""

import gzip
import json
import sqlite3
import zlib
from typing import Any

from rubezh.bots.players import BOTS
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.validation import adapter
from rubezh.games import bouts, history
from rubezh.games.kinds import KINDS
from rubezh.games.store import FORMAT, Store, new_secret

MAX_BYTES, MAX_UNPACKED = 50_000_000, 500_000_000
_TABLES = {"games": "id", "links": "game", "moves": "game", "drafts": "game", "bouts": "game"}


def export(store: Store, game: str) -> bytes:
    """Gzipped JSON: the store's format, the game's rows, and those of its battles' games."""
    with store.reading() as db:
        rows = _rows(db, game)
        battles = [_rows(db, each) for each in bouts.games_of(db, game).values()]
    if not rows["games"]:
        raise refusal("no_such_game")
    whole = {"rubezh": FORMAT, **rows, "battles": battles}
    return gzip.compress(json.dumps(whole).encode(), 6, mtime=0)


def _rows(db: sqlite3.Connection, game: str) -> dict[str, Any]:
    query = "SELECT * FROM {} WHERE {} = ? ORDER BY rowid"
    return {
        table: list(map(dict, db.execute(query.format(table, key), (game,))))
        for table, key in _TABLES.items()
    }


def take_in(store: Store, content: bytes) -> str:
    """Gives the game's id. It keeps its links, unless it is a copy of a game in the store."""
    try:
        data = json.loads(zlib.decompressobj(wbits=31).decompress(content, MAX_UNPACKED))
        if data["rubezh"] > FORMAT:
            raise refusal("newer_store")
        with store.writing() as db:
            game = _insert(db, data, None)
            for battle in data["battles"]:
                _insert(db, battle, game)
            return game
    except BadInputError:
        raise
    except (
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        OverflowError,
    ) as error:
        raise refusal("not_an_export") from error


def _insert(db: sqlite3.Connection, data: dict[str, Any], campaign: str | None) -> str:
    """A battle's game answers only to the campaign that it came with."""
    (record,) = data["games"]
    data["bouts"] = [bout | {"campaign": campaign} for bout in data["bouts"]]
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
    _check_seats(record, data["links"])
    state = _opened(db, game, record)
    if bout := bouts.of_game(db, game):
        bout.check(state)
    summary = json.dumps(KINDS[record["kind"]].summary(state))
    db.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, game))
    for draft in data["drafts"]:
        list(json.loads(draft["data"])["orders"])
    return str(game)


def _check_seats(record: dict[str, Any], links: list[dict[str, Any]]) -> None:
    players = adapter(dict[str, str]).validate_json(record["players"])
    revisions = adapter(dict[str, int]).validate_json(record["revisions"], strict=True)
    seats = [adapter(list[str]).validate_json(link["sides"]) for link in links]
    people = {side for side, player in players.items() if player not in BOTS}
    if not (
        people
        and all(seats)
        and {side for seat in seats for side in seat} == people
        and revisions.keys() == players.keys()
        and type(record["version"]) is int
    ):
        raise ValueError("seats")


def _opened(db: sqlite3.Connection, game: str, record: dict[str, Any]) -> Any:
    """Each turn must open, and the last for every side. Gives the game as it stands."""
    kind, head = KINDS[record["kind"]], record["head"]
    setup = kind.load_setup(json.loads(record["setup"]))
    moves = history.moves(db, game, 0, head)
    if len(moves) != head + 1:
        raise ValueError("moves")
    for number in sorted({move.turn: number for number, move in sorted(moves.items())}.values()):
        kind.load_state(setup, history.state_after(db, game, number))
    state = kind.load_state(setup, history.state_after(db, game, head))
    for side in json.loads(record["players"]):
        kind.game.view(state, side)
    return state
