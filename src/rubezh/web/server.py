"""Starts the web app."""

import gc
import os
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from rubezh.app.language import speaker_for
from rubezh.core.refusals import refusal
from rubezh.web.site import create_app

_USUAL_PORTS = range(8000, 8020)


def run_server(
    host: str, port: int | None, allowed_hosts: Sequence[str], open_browser: bool, lang: str | None
) -> None:
    listener = _listen(host, port)
    shown = "127.0.0.1" if host in ("0.0.0.0", "") else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{listener.getsockname()[1]}/"
    config = uvicorn.Config(
        create_app((host, *allowed_hosts), lang and speaker_for(lang).lang),
        log_level="warning",
        access_log=False,  # an address holds a whole battle
        timeout_graceful_shutdown=1,
    )
    say = speaker_for(lang)
    print(say("rubezh is running at {url} (press Ctrl+C to stop)", url=url), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    gc.set_threshold(2000)  # the command line puts off collecting, which a server must not
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for number in _USUAL_PORTS if port is None else (port,):
        # asyncio turns off Nagle's delay, 40 ms a request, only if the socket names its protocol.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name != "nt":  # on Windows this would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, number))
            listener.listen()
        except (OSError, OverflowError, TypeError):
            listener.close()
        else:
            return listener
    raise refusal("cannot_listen", address=f"{host}:{port or _USUAL_PORTS[0]}")
