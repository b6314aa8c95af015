"""A backup is a copy of the whole store, as it stood at one moment."""

import sqlite3
from contextlib import closing
from pathlib import Path

from rubezh.core.refusals import BadInputError, Problem
from rubezh.files.saving import taking_the_place_of
from rubezh.games.store import FORMAT, Store

_TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table'"


def back_up(store: Store, file: Path) -> int:
    """Safe while games run. The file appears only once it is whole. Gives the number of games."""
    if file.exists():
        raise BadInputError(Problem("file_exists", source=str(file)))
    try:
        with taking_the_place_of(file) as part:
            part.touch(0o600)  # it holds every secret
            with closing(sqlite3.connect(part)) as copy:
                store.connection.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
                return _games_in(copy)
    except sqlite3.DatabaseError:
        raise BadInputError(Problem("unwritable", source=str(file))) from None


def restore(store: Store, file: Path) -> int:
    """Only into a store that holds nothing, so that it can never lose a game."""
    if not file.is_file():
        raise BadInputError(Problem("no_file", source=str(file)))
    with store.reading() as db:
        tables = {name for (name,) in db.execute(_TABLES)}
        if _games_in(db) or db.execute("SELECT 1 FROM library").fetchone():
            raise BadInputError(Problem("store_in_use", source=str(store.path)))
    with closing(_opened(file, tables)) as backup, store.failures_named():
        backup.backup(store.connection)
        return _games_in(backup)


def _opened(file: Path, tables: set[str]) -> sqlite3.Connection:
    damaged = BadInputError(Problem("not_a_backup", source=str(file)))
    try:
        db = sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
    except sqlite3.DatabaseError:
        raise damaged from None
    try:
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise BadInputError(Problem("newer_store", source=str(file)))
        is_ours = {name for (name,) in db.execute(_TABLES)} == tables
        if not is_ours or db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise damaged
    except (sqlite3.DatabaseError, BadInputError) as error:
        db.close()
        raise error if isinstance(error, BadInputError) else damaged from None
    return db


def _games_in(db: sqlite3.Connection) -> int:
    count: int = db.execute("SELECT count(*) FROM games").fetchone()[0]
    return count
