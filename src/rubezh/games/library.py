"""The host's own companies and missions, each as its file's data."""

import json

from rubezh.games.history import Json
from rubezh.games.store import Store


def saved(store: Store, kind: str) -> dict[str, Json]:
    with store.reading() as db:
        rows = db.execute("SELECT name, data FROM library WHERE kind = ? ORDER BY name", (kind,))
        return {name: json.loads(data) for name, data in rows}


def save(store: Store, kind: str, name: str, data: Json) -> None:
    with store.writing() as db:
        db.execute("REPLACE INTO library VALUES (?, ?, ?)", (kind, name, json.dumps(data)))


def discard(store: Store, kind: str, name: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM library WHERE kind = ? AND name = ?", (kind, name))
