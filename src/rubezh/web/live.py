"""Tells open pages when their game changes, and lets its bots move and its deadlines pass."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import anyio
from anyio import to_thread
from fastapi import WebSocket, WebSocketDisconnect

from rubezh.core.refusals import BadInputError
from rubezh.games.seats import Seats
from rubezh.games.store import settle
from rubezh.web import apart, work

MAX_PAGES_PER_LINK = 50
_SECONDS_FOR_LINK = 10
_SECONDS_BETWEEN_LOOKS = 5  # for deadlines, and changes made by another process
_BOTS_AT_ONCE = 2
_REFUSED = 1008


class Live:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._watchers: dict[str, dict[asyncio.Event, str]] = defaultdict(dict)
        self._thinking: dict[str, asyncio.Task[None]] = {}
        self._stirred: set[str] = set()
        self._minds = anyio.CapacityLimiter(_BOTS_AT_ONCE)

    def changed(self, game: str) -> None:
        self._wake(game)
        self.stir_bots(game)

    def stir_bots(self, game: str) -> None:
        """Called on every look at a game too, which is what sets them going after a restart."""
        self._stirred.add(game)
        if game not in self._thinking:
            self._thinking[game] = asyncio.create_task(self._let_bots_move(game))

    async def keep_house(self, meet_deadlines: Callable[[], list[str]]) -> None:
        """Runs as long as the server does."""
        while True:
            with suppress(BadInputError):  # the store may be back by the next look
                for game in await to_thread.run_sync(meet_deadlines):
                    self.changed(game)
            await to_thread.run_sync(settle, self._seats.store.path)
            await anyio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def follow(self, socket: WebSocket) -> None:
        """The page sends its link, and is sent the seat's revision whenever that changes."""
        await socket.accept()
        with suppress(WebSocketDisconnect):
            with suppress(BadInputError, TimeoutError):
                with anyio.fail_after(_SECONDS_FOR_LINK):
                    first = await socket.receive()
                if first["type"] == "websocket.disconnect":
                    return
                if await self._watch(socket, first.get("text") or ""):
                    return
            await socket.close(_REFUSED)

    async def _watch(self, socket: WebSocket, link: str) -> bool:
        """True once the page has gone."""
        game, change = self._seats.seat(link).game.id, asyncio.Event()
        if sum(other == link for other in self._watchers[game].values()) >= MAX_PAGES_PER_LINK:
            return False
        self._watchers[game][change] = link
        leaving = asyncio.create_task(socket.receive())
        leaving.add_done_callback(lambda _: change.set())
        told = None
        try:
            while not leaving.done():
                is_stirred = change.is_set()  # whoever woke us has seen to the bots
                change.clear()
                if (revision := self._seats.seat(link).revision) != told:
                    await socket.send_json({"revision": (told := revision)})
                    if not is_stirred:
                        self.stir_bots(game)
                with anyio.move_on_after(_SECONDS_BETWEEN_LOOKS):
                    await change.wait()
            return True
        finally:
            leaving.cancel()
            del self._watchers[game][change]
            if not self._watchers[game]:
                del self._watchers[game]

    def _wake(self, game: str) -> None:
        for change in self._watchers.get(game, ()):
            change.set()

    async def _play_bots(self, game: str) -> None:
        """In another process, as a thread would share this one's interpreter."""
        if self._seats.stands_alone(game):
            return
        home = self._seats.store.path.parent
        while turn := await to_thread.run_sync(self._seats.bot_to_act, game):
            await work.in_a_process(partial(apart.play_bot, home, game), self._minds)
            self._wake(turn[0].id)
        for war in await to_thread.run_sync(self._seats.war_of, game):
            self._wake(war)

    async def _let_bots_move(self, game: str) -> None:
        try:
            while game in self._stirred:
                self._stirred.discard(game)
                try:
                    await self._play_bots(game)
                except BadInputError as error:  # a full or busy disk may come right
                    if error.problems[0].cause == "store_failed":
                        self._stirred.add(game)
                        await anyio.sleep(_SECONDS_BETWEEN_LOOKS)
        finally:
            del self._thinking[game]
