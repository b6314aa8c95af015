"""The SQLite file that holds every game."""

import errno
import os
import secrets
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from rubezh.core.refusals import BadInputError, Problem

FORMAT = 1
_TABLES = (
    "CREATE TABLE host (key TEXT NOT NULL)",
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, setup TEXT NOT NULL, secret TEXT NOT NULL,
        players TEXT NOT NULL, revisions TEXT NOT NULL, version INTEGER NOT NULL,
        head INTEGER NOT NULL, summary TEXT NOT NULL, played_at TEXT NOT NULL)""",
    """CREATE TABLE links (
        token TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        sides TEXT NOT NULL)""",
    "CREATE INDEX links_by_game ON links (game)",
    """CREATE TABLE moves (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        turn INTEGER NOT NULL, side TEXT, action TEXT, events TEXT NOT NULL, seen_by TEXT NOT NULL,
        is_final INTEGER NOT NULL, is_snapshot INTEGER NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (game, number))""",
    "CREATE INDEX moves_by_turn ON moves (game, turn, number)",
    """CREATE TABLE drafts (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, side TEXT NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (game, side))""",
    """CREATE TABLE bouts (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, terms TEXT NOT NULL,
        campaign TEXT REFERENCES games ON DELETE SET NULL, ticket TEXT NOT NULL)""",
    "CREATE INDEX bouts_by_campaign ON bouts (campaign)",
    """CREATE TABLE library (
        kind TEXT NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (kind, name))""",
)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "disk",
    **dict.fromkeys((sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED), "busy"),
    **dict.fromkeys(
        (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM), "closed"
    ),
}


def new_secret() -> str:
    """128 bits, in letters and digits, which no chat takes for markup."""
    return secrets.token_hex(16)


def _trouble(error: sqlite3.DatabaseError | OSError) -> str:
    if isinstance(error, OSError):
        return "full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "closed"
    # The low byte is the kind of an extended code.
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "damaged")


def settle(path: Path) -> None:
    """Moves SQLite's log into the file, which is all that someone saving their games may copy."""
    address = f"{path.as_uri()}?mode=rw"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as db:
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")


class Store:
    """Each thread has its own connection, and other processes may use the file too."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        folder = home or os.environ.get("RUBEZH_HOME") or user_data_path("rubezh", False)
        self.path = Path(folder).expanduser().absolute() / "games.sqlite3"
        self._local, self._one_writer = threading.local(), threading.RLock()
        with self.failures_named():
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it holds every secret
            self._check_format(self.connection)
            self.connection.execute("PRAGMA journal_mode = WAL")
        with self.writing() as db:
            if not self._check_format(db):
                for statement in _TABLES:
                    db.execute(statement)
                db.execute("INSERT INTO host VALUES (?)", (new_secret(),))
                db.execute(f"PRAGMA user_version = {FORMAT}")
            self.host_key: str = db.execute("SELECT key FROM host").fetchone()["key"]
        weakref.finalize(self, settle, self.path)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when this ends, or none of it is."""
        # SQLite would make other threads wait too, but in sleeps that are longer than a write.
        with self._one_writer, self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """One that begins inside another is part of it."""
        with self.failures_named():
            if self.connection.in_transaction:
                yield self.connection
                return
            with self.connection as db:
                db.execute(begin)
                yield db

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "db"):
            db = sqlite3.connect(self.path, timeout=15, isolation_level=None)
            db.row_factory = sqlite3.Row
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
            self._local.db = db
        connection: sqlite3.Connection = self._local.db
        return connection

    def _check_format(self, db: sqlite3.Connection) -> int:
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise BadInputError(Problem("newer_store", source=str(self.path)))
        return found

    @contextmanager
    def failures_named(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            facts = {"trouble": _trouble(error)}
            problem = Problem("store_failed", (), facts, source=str(self.path))
            raise BadInputError(problem) from error
