"""Orders that a side has not yet sent. They are not history, and only that side can read them."""

import json
from typing import Any

from rubezh.games.seats import Seat
from rubezh.games.store import Store


def read(store: Store, seat: Seat, turn: int) -> list[Any] | None:
    """None unless there is one for this turn."""
    with store.reading() as db:
        query = "SELECT data FROM drafts WHERE game = ? AND side = ?"
        row = db.execute(query, (seat.game.id, seat.sides[0])).fetchone()
    draft = json.loads(row["data"]) if row else {}
    return list(draft["orders"]) if draft.get("turn") == turn else None


def keep(store: Store, seat: Seat, turn: int, orders: list[Any]) -> None:
    text = json.dumps({"turn": turn, "orders": orders}, default=str, ensure_ascii=False)
    data = text.encode(errors="replace").decode()  # half an emoji could never be sent back
    with store.writing() as db:
        db.execute("REPLACE INTO drafts VALUES (?, ?, ?)", (seat.game.id, seat.sides[0], data))


def discard(store: Store, seat: Seat) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM drafts WHERE game = ? AND side = ?", (seat.game.id, seat.sides[0]))
