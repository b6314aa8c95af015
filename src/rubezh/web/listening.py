"""Opens the sockets that the server listens on."""

import os
import socket

from rubezh.core.refusals import refusal

_USUAL_PORTS = range(8000, 8020)


def listen(host: str, port: int | None) -> socket.socket:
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
