"""Starts the web app."""

import asyncio
import gc
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from rubezh.app.games import Games
from rubezh.app.language import speaker_for
from rubezh.web.listening import listen
from rubezh.web.sharing import Sharing
from rubezh.web.site import create_app

_LONGEST_MESSAGE = 1000  # a page sends its socket only a link


def run_server(
    host: str, port: int | None, allowed_hosts: Sequence[str], open_browser: bool, lang: str | None
) -> None:
    games, listener = Games(bots=False), listen(host, port)
    shown = "127.0.0.1" if host in ("0.0.0.0", "") else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{listener.getsockname()[1]}/#host={games.store.host_key}"
    app = create_app(games, (host, *allowed_hosts), lang and speaker_for(lang).lang)
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="warning",
        access_log=False,  # an address holds a whole battle
        timeout_graceful_shutdown=30,  # an action in hand is finished; Ctrl+C again cuts it short
        ws_max_size=_LONGEST_MESSAGE,
    )
    app.state.sharing = Sharing(config, listener)
    say = speaker_for(lang)
    print(say("rubezh is running at {url} (press Ctrl+C to stop)", url=url))
    print(say("That link is the host's: it opens every game. Keep it to yourself."), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    gc.set_threshold(2000)  # the command line puts off collecting, which a server must not
    gc.freeze()  # or each full collection would go through all that was imported
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the store is settled
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(config, listener, app))


async def _serve(config: uvicorn.Config, listener: socket.socket, app: FastAPI) -> None:
    chores = asyncio.create_task(app.state.live.keep_house(app.state.wars.meet_deadlines))
    try:
        await uvicorn.Server(config).serve([listener])
    finally:
        chores.cancel()
        await app.state.sharing.stop()
