"""What the holder of a link can see and do."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from hashlib import sha256
from sqlite3 import Connection
from time import time
from typing import Any, NamedTuple

from rubezh.bots.advice import Advice, Adviser
from rubezh.bots.players import BOTS, bot
from rubezh.campaign.scenario import UMPIRE
from rubezh.core.events import Event
from rubezh.core.keyed import KeyedDice
from rubezh.core.refusals import refusal
from rubezh.games import bouts, history
from rubezh.games.bouts import Bout
from rubezh.games.history import Move
from rubezh.games.kinds import KINDS, Kind
from rubezh.games.lobby import now
from rubezh.games.store import Store

MAX_MOVES_A_TURN = 2000  # for each side, so that none can use up the others'
FRAMES_IN_LOG = 40
_COLUMNS = "id, kind, secret, players, revisions, version, head"


class Record(NamedTuple):
    """`version` is drawn afresh at every change. A side's revision counts those that it can see.

    A count would repeat in a game restored from an export, and find its old states cached.
    """

    id: str
    kind: Kind
    secret: str
    players: dict[str, str]
    revisions: dict[str, int]
    version: int
    head: int


class Seat(NamedTuple):
    game: Record
    sides: list[str]

    @property
    def revision(self) -> int:
        return sum(self.game.revisions[side] for side in self.sides)

    @property
    def is_umpire(self) -> bool:
        return self.sides == [UMPIRE]

    def as_umpire(self) -> "Seat":
        """Refuses any seat but the umpire's."""
        if not self.is_umpire:
            raise refusal("umpire_only")
        return self

    def of(self, kind: str) -> "Seat":
        if kind != self.game.kind.name:
            raise refusal("other_kind")
        return self

    def at(self, revision: int) -> "Seat":
        """Refuses a request that was made for an earlier view."""
        if revision != self.revision:
            raise refusal("stale")
        return self


class Sight(NamedTuple):
    """All that a seat is shown. A frame is a move that it could see, and frame 0 the start."""

    game: str
    view: Any
    sides: list[str]
    players: dict[str, str]
    revision: int
    frame: int
    last_frame: int
    log: list[tuple[int, Event]]
    can_undo: bool
    dice_hash: str
    dice_secret: str | None
    bout: Bout | None = None


def _record(row: Sequence[Any]) -> Record:
    game, kind, secret, players, revisions, version, head = row
    return Record(
        game, KINDS[kind], secret, json.loads(players), json.loads(revisions), version, head
    )


def _parts_replaced(before: Any, after: Any) -> set[str]:
    """States are frozen, so a field that holds the same object has not changed."""
    names = (each.name for each in fields(after))
    return {name for name in names if getattr(before, name) is not getattr(after, name)}


def bots_advice(game: Record, side: str, name: str, view: Any) -> Advice:
    """A campaign's turn has one seed, so a bot can be asked afterwards why it gave its orders."""
    moment = game.revisions[side] if game.kind.name == "table" else view.picture.turn
    player = bot(name, f"{game.secret}/bot/{side}/{moment}", game.kind.name)
    return player.advise(view) if isinstance(player, Adviser) else Advice(player.act(view))


class Seats:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._setup = lru_cache(64)(self._read_setup)
        self._state = lru_cache(128)(self._read_state)
        self._view = lru_cache(128)(self._make_view)

    def seat(self, link: str) -> Seat:
        with self.store.failures_named():
            return self._seat(self.store.connection, link)

    def state(self, link: str, kind: str, turn: int | None = None) -> tuple[Seat, Any]:
        """For `app`, which makes views of it: as it is, or as it last was in an earlier turn."""
        with self.store.reading() as db:
            seat = self._seat(db, link).of(kind)
            number = (
                seat.game.head if turn is None else history.last_of_turn(db, seat.game.id, turn)
            )
            return seat, None if number is None else self._state(*self._key(seat.game, number))

    def states_in_turn(self, link: str, turn: int) -> Iterator[Any]:
        """For `app`: each state that the game had in a turn, the last first."""
        with self.store.reading() as db:
            game = self._seat(db, link).game
            numbers = history.numbers_in_turn(db, game.id, turn)
        return (self._state(*self._key(game, number)) for number in numbers)

    def view(self, link: str, kind: str = "table") -> tuple[Seat, Any]:
        with self.store.reading() as db:
            seat = self._seat(db, link).of(kind)
            return seat, self._view(*self._key(seat.game), self._side(seat))

    def sight(self, link: str, frame: int | None = None) -> Sight:
        with self.store.reading() as db:
            seat = self._seat(db, link).of("table")
            game, side = seat.game, self._side(seat)
            numbers = history.seen(db, game.id, seat.sides)
            last_frame = len(numbers) - 1
            frame = last_frame if frame is None else min(max(frame, 0), last_frame)
            logged = range(max(0, frame - FRAMES_IN_LOG), frame + 1)
            moves = history.moves(db, game.id, numbers[logged[0]], numbers[frame])
            log = [(n, event) for n in logged for event in moves[numbers[n]].events]
            latest = self._latest(db, game)
            is_over = latest.is_final and not game.kind.game.waiting_for(self._current(game))
            return Sight(
                game.id,
                self._view(*self._key(game, numbers[frame]), side),
                seat.sides,
                game.players,
                seat.revision,
                frame,
                last_frame,
                [(n, event) for n, event in log if game.kind.game.sees(side, event)],
                self._can_undo(seat, latest),
                sha256(game.secret.encode()).hexdigest(),
                game.secret if is_over else None,
                bouts.of_game(db, game.id),
            )

    def act(self, link: str, revision: int | None, action: Any) -> None:
        """Where sides act at once, an action names its turn and no revision."""
        with self.store.writing() as db:
            seat = self._seat(db, link)
            seat = seat if revision is None else seat.at(revision)
            self._play(db, seat, action)

    def undo(self, link: str, revision: int) -> None:
        with self.store.writing() as db:
            seat = self._seat(db, link).of("table").at(revision)
            game, latest = seat.game, self._latest(db, seat.game)
            if not self._can_undo(seat, latest):
                raise refusal("cannot_undo")
            history.forget(db, game.id, latest.number)
            state = self._state(*self._key(game, game.head - 1))
            self._advance(db, game, game.head - 1, latest.seen_by, state)

    def stands_alone(self, game: str) -> bool:
        """Whether only people play it, and it is no campaign's battle."""
        query = "SELECT players, campaign FROM games LEFT JOIN bouts ON game = id WHERE id = ?"
        with self.store.failures_named():
            rows = self.store.connection.execute(query, (game,)).fetchall()
        return not any(war or BOTS.keys() & json.loads(players).values() for players, war in rows)

    def war_of(self, game: str) -> list[str]:
        """The campaign whose battle the game is, if it is one."""
        with self.store.reading() as db:
            bout = bouts.of_game(db, game)
        return [bout.campaign] if bout and bout.campaign else []

    def bot_to_act(self, game_id: str) -> tuple[Record, str] | None:
        """In the game or, once a campaign's battle is over, in that campaign."""
        with self.store.reading() as db:
            if (game := self._game(db, game_id)) is None:
                return None
            if waiting := game.kind.game.waiting_for(self._current(game)):
                return next(((game, side) for side in waiting if game.players[side] in BOTS), None)
        return next(map(self.bot_to_act, self.war_of(game_id)), None)

    def play_bot(self, game_id: str) -> bool:
        """Makes one move if a bot is to act. It thinks while others are free to write."""
        if (turn := self.bot_to_act(game_id)) is None:
            return False
        game, side = turn
        with self.store.reading() as db:
            if self._game(db, game.id) != game:
                return True
            view = self._view(*self._key(game), side)
        advice = bots_advice(game, side, game.players[side], view)
        with self.store.writing() as db:
            if self._game(db, game.id) == game:
                self._play(db, Seat(game, [side]), advice.action, game.kind.spoken(view, advice))
        return True

    def _play(self, db: Connection, seat: Seat, action: Any, spoken: Sequence[Event] = ()) -> None:
        game, side = seat.game, self._side(seat)
        kind, rules, before = game.kind, game.kind.game, self._current(game)
        after, events = rules.step(before, side, action, KeyedDice(game.secret))
        same_turn = rules.turn(before) == rules.turn(after)
        goes_on = same_turn and rules.waiting_for(after)
        if goes_on and history.made(db, game.id, rules.turn(after), side) >= MAX_MOVES_A_TURN:
            raise refusal("too_many_moves", limit=MAX_MOVES_A_TURN)
        seen_by = [
            each
            for each in game.players
            if each == side
            or any(rules.sees(each, event) for event in events)
            or rules.view(before, each) != rules.view(after, each)
        ]
        is_final = any(map(rules.is_final, events))
        move = Move(
            game.head + 1,
            rules.turn(after),
            side,
            kind.dump_action(action),
            [*spoken, *events],
            seen_by,
            is_final,
        )
        if same_turn:
            parts = _parts_replaced(before, after)
            was, has_become = (kind.dump_state(each, parts) for each in (before, after))
            history.append(db, game.id, move, has_become, was)
        else:
            history.append(db, game.id, move, kind.dump_state(after), None)
        self._advance(db, game, move.number, seen_by, after)
        if is_final and not rules.waiting_for(after):
            self._carry_back(db, seat, after)

    def _carry_back(self, db: Connection, seat: Seat, finished: Any) -> None:
        """C15: with the game's last move, so that no restart can come between the two."""
        bout = bouts.of_game(db, seat.game.id)
        if not (bout and bout.campaign and (war := self._game(db, bout.campaign))):
            return
        if result := bout.result_for(self._current(war), finished, seat.sides, int(time())):
            self._play(db, Seat(war, [UMPIRE]), result)

    def _advance(
        self, db: Connection, game: Record, head: int, seen_by: Sequence[str], state: Any
    ) -> None:
        revisions = {side: count + (side in seen_by) for side, count in game.revisions.items()}
        db.execute(
            """UPDATE games SET version = random(), head = ?, revisions = ?, summary = ?,
            played_at = ? WHERE id = ?""",
            (head, json.dumps(revisions), json.dumps(game.kind.summary(state)), now(), game.id),
        )

    def _seat(self, db: Connection, link: str) -> Seat:
        query = f"SELECT sides, {_COLUMNS} FROM links JOIN games ON game = id WHERE token = ?"
        row = db.execute(query, (link,)).fetchone() if link.isascii() else None
        if row is None:
            raise refusal("bad_link")
        return Seat(_record(row[1:]), json.loads(row["sides"]))

    def _game(self, db: Connection, game: str) -> Record | None:
        row = db.execute(f"SELECT {_COLUMNS} FROM games WHERE id = ?", (game,)).fetchone()
        return _record(row) if row else None

    def _side(self, seat: Seat) -> str:
        """On a shared screen, the side whose decision it is."""
        waiting = seat.game.kind.game.waiting_for(self._current(seat.game))
        return next((side for side in waiting if side in seat.sides), seat.sides[0])

    def _latest(self, db: Connection, game: Record) -> Move:
        return history.moves(db, game.id, game.head, game.head)[game.head]

    def _can_undo(self, seat: Seat, latest: Move) -> bool:
        rules, state = seat.game.kind.game, self._current(seat.game)
        # In set-up the next side acts unseen, and an undo that stopped working would show it.
        still_open = rules.turn(state) > 0 or any(s in seat.sides for s in rules.waiting_for(state))
        return latest.side in seat.sides and not latest.is_final and still_open

    def _key(self, game: Record, number: int | None = None) -> tuple[str, Kind, int, int]:
        """With the version, as after an undo a move's number is used again."""
        return game.id, game.kind, game.version, game.head if number is None else number

    def _current(self, game: Record) -> Any:
        return self._state(*self._key(game))

    def _read_setup(self, game: str, kind: Kind) -> Any:
        row = self.store.connection.execute("SELECT setup FROM games WHERE id = ?", (game,))
        return kind.load_setup(json.loads(row.fetchone()["setup"]))

    def _read_state(self, game: str, kind: Kind, version: int, number: int) -> Any:
        data = history.state_after(self.store.connection, game, number)
        return kind.load_state(self._setup(game, kind), data)

    def _make_view(self, game: str, kind: Kind, version: int, number: int, side: str) -> Any:
        return kind.game.view(self._state(game, kind, version, number), side)
