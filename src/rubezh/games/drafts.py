"""Orders that a side has not yet sent. They are not history, and only that side can read them."""

import json
from collections.abc import Collection, Mapping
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
    _write(store, seat.game.id, seat.sides[0], turn, orders)


def _write(store: Store, game: str, side: str, turn: int, orders: list[Any]) -> None:
    text = json.dumps({"turn": turn, "orders": orders}, default=str, ensure_ascii=False)
    data = text.encode(errors="replace").decode()  # half an emoji could never be sent back
    with store.writing() as db:
        db.execute("REPLACE INTO drafts VALUES (?, ?, ?)", (game, side, data))


def renumber(store: Store, game: str, armies: Collection[str], ids: Mapping[str, str]) -> None:
    """Orders for `armies` follow them to their new `ids`, or lapse if they have none."""
    with store.writing() as db:
        rows = db.execute("SELECT side, data FROM drafts WHERE game = ?", (game,)).fetchall()
        for side, data in rows:
            draft, orders = json.loads(data), []
            for order in draft["orders"]:
                army = str(order.get("army")) if isinstance(order, dict) else ""
                if army not in armies:
                    orders.append(order)
                elif army in ids:
                    orders.append(order | {"army": ids[army]})
            _write(store, game, side, draft.get("turn"), orders)


def discard(store: Store, seat: Seat) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM drafts WHERE game = ? AND side = ?", (seat.game.id, seat.sides[0]))
