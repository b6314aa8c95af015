"""A game's moves. Each holds the whole state, once a turn, or else what it changed.

History is read and never recomputed, so a change to the rules' code does not rewrite it.
"""

import json
from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from rubezh.core.events import Event

Json = dict[str, Any]


class Move(NamedTuple):
    """Move 0 starts the game. `seen_by` are the sides that can tell that it was made."""

    number: int
    turn: int
    side: str | None
    action: Json | None
    events: Sequence[Event]
    seen_by: Sequence[str]
    is_final: bool


def changes(before: Json, after: Json) -> Json:
    """A JSON merge patch (RFC 7396). No object in a state holds a null."""
    patch: Json = dict.fromkeys(before.keys() - after.keys())
    for key, value in after.items():
        if value != (old := before.get(key)):
            nested = isinstance(old, dict) and isinstance(value, dict)
            patch[key] = changes(before[key], value) if nested else value
    return patch


def append(db: Connection, game: str, move: Move, state: Json, before: Json | None) -> None:
    """With no state `before`, the move is a snapshot."""
    db.execute(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game,
            move.number,
            move.turn,
            move.side,
            json.dumps(move.action),
            json.dumps([event.to_dict() for event in move.events]),
            json.dumps(move.seen_by),
            move.is_final,
            before is None,
            json.dumps(state if before is None else changes(before, state)),
        ),
    )


def state_after(db: Connection, game: str, number: int) -> Json:
    rows = db.execute(
        "SELECT state, is_snapshot FROM moves WHERE game = ? AND number <= ? ORDER BY number DESC",
        (game, number),
    )
    patches = []
    for row in rows:
        patches.append(json.loads(row["state"]))
        if row["is_snapshot"]:
            break
    rows.close()
    state: Json = {}
    for patch in reversed(patches):
        _apply(patch, state)
    return state


def _apply(patch: Json, state: Json) -> None:
    for key, value in patch.items():
        if value is None:
            del state[key]
        elif isinstance(value, dict) and isinstance(state.get(key), dict):
            _apply(value, state[key])
        else:
            state[key] = value


def last_of_turn(db: Connection, game: str, turn: int) -> int | None:
    """The last move after which the game stood in this turn."""
    query = "SELECT max(number) FROM moves WHERE game = ? AND turn = ?"
    number: int | None = db.execute(query, (game, turn)).fetchone()[0]
    return number


def made(db: Connection, game: str, turn: int, side: str) -> int:
    query = "SELECT count(*) FROM moves WHERE game = ? AND turn = ? AND side = ?"
    count: int = db.execute(query, (game, turn, side)).fetchone()[0]
    return count


def numbers_in_turn(db: Connection, game: str, turn: int) -> list[int]:
    """The moves after which the game stood in this turn, the last first."""
    query = "SELECT number FROM moves WHERE game = ? AND turn = ? ORDER BY number DESC"
    return [number for (number,) in db.execute(query, (game, turn))]


def seen(db: Connection, game: str, sides: Collection[str]) -> list[int]:
    """The numbers of the moves that these sides can tell were made."""
    rows = db.execute(
        """SELECT number FROM moves WHERE game = ? AND EXISTS (
            SELECT 1 FROM json_each(seen_by) WHERE value IN (SELECT value FROM json_each(?))
        ) ORDER BY number""",
        (game, json.dumps(list(sides))),
    )
    return [number for (number,) in rows]


def moves(db: Connection, game: str, first: int, last: int) -> dict[int, Move]:
    rows = db.execute(
        """SELECT number, turn, side, action, events, seen_by, is_final FROM moves
        WHERE game = ? AND number BETWEEN ? AND ?""",
        (game, first, last),
    )
    return {
        number: Move(
            number,
            turn,
            side,
            json.loads(action),
            [Event.from_dict(event) for event in json.loads(events)],
            json.loads(seen_by),
            bool(is_final),
        )
        for number, turn, side, action, events, seen_by, is_final in rows
    }


def forget(db: Connection, game: str, number: int) -> None:
    db.execute("DELETE FROM moves WHERE game = ? AND number = ?", (game, number))
