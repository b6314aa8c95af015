"""The finished pieces of a long run, kept so that it can go on from where it stopped."""

import hashlib
import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_data_path

from rubezh.core.distribution import Chances

SAVE_EVERY_SECONDS = 1.0
MOST_KEPT = 30


@cache
def build_digest() -> str:
    """Tells apart any two builds that might give different results, whatever their version."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for name in sorted(p.as_posix() for p in package.rglob("*") if p.suffix in (".py", ".yaml")):
        digest.update(Path(name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


class Checkpoint:
    """One SQLite file for each question, so a kill in mid-write loses only that write.

    A run that ends within a second never touches the disk. One that cannot write goes on unsaved.
    """

    def __init__(self, question: object, home: str | os.PathLike[str] | None, in_use: bool) -> None:
        self._in_use = in_use
        folder = home or os.environ.get("RUBEZH_HOME") or user_data_path("rubezh", False)
        identity = f"{build_digest()} {np.__version__} {question!a}"
        name = hashlib.sha256(identity.encode()).hexdigest()[:32]
        self.path = Path(folder).expanduser() / "lab" / f"{name}.sqlite3"
        self._unsaved: list[tuple[int, bytes]] = []
        self._saved_at = time.monotonic()
        self._ahead: dict[int, bytes] = {}
        self.on_disk = self._more_to_read = in_use and os.path.exists(self.path)

    def get(self, piece: int) -> Chances | None:
        """Pieces are asked for in order, and were saved in order."""
        if piece not in self._ahead and self._more_to_read:
            self._ahead = self._read_from(piece)
            self._more_to_read = piece in self._ahead
        return np.frombuffer(self._ahead[piece]) if piece in self._ahead else None

    def put(self, piece: int, result: Chances) -> None:
        self._unsaved.append((piece, result.tobytes()))
        if time.monotonic() - self._saved_at >= SAVE_EVERY_SECONDS:
            self.save()

    def save(self) -> None:
        unsaved, self._unsaved, self._saved_at = self._unsaved, [], time.monotonic()
        if not unsaved or not self._in_use:
            return
        with suppress(OSError, sqlite3.Error):
            if not self.on_disk:
                self._make_room()
            with closing(sqlite3.connect(self.path)) as db, db:
                db.execute("CREATE TABLE IF NOT EXISTS pieces (n INTEGER PRIMARY KEY, result BLOB)")
                db.executemany("REPLACE INTO pieces VALUES (?, ?)", unsaved)
            self.on_disk = True

    def discard(self) -> None:
        self.on_disk = False
        with suppress(OSError):
            self.path.unlink()

    def _read_from(self, piece: int) -> dict[int, bytes]:
        try:
            with closing(sqlite3.connect(self.path)) as db:
                query = "SELECT n, result FROM pieces WHERE n >= ? ORDER BY n LIMIT 200"
                return dict(db.execute(query, (piece,)))
        except sqlite3.Error:
            self.discard()
            return {}

    def _make_room(self) -> None:
        self.path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.path.parent.mkdir(exist_ok=True)
        newest_last = sorted(self.path.parent.glob("*.sqlite3"), key=os.path.getmtime)
        for old in newest_last[: 1 - MOST_KEPT]:
            old.unlink(missing_ok=True)
