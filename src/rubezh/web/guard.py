"""Keeps other websites from using the server through its user's browser, and any one link
from taking all of it.
"""

import re
from collections import Counter
from collections.abc import Iterable

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rubezh.core.refusals import BadInputError, refusal
from rubezh.web.exchange import refused

MAX_AT_ONCE = 20
# A site can point its own name at this computer, but it cannot be served from a bare address.
_ADDRESS = re.compile(rb"\d+\.\d+\.\d+\.\d+|\[[0-9a-f:.]+\]")
_PORT = re.compile(rb":\d+$")
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


async def _refuse(error: BadInputError, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await refused(Request(scope), error)(scope, receive, send)
    else:
        await send({"type": "websocket.close"})


class Guard:
    def __init__(self, app: ASGIApp, allowed_hosts: Iterable[str]) -> None:
        self.app = app
        self.names = {name.lower().encode() for name in ("localhost", *allowed_hosts)}
        self._in_hand: Counter[bytes] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        headers = dict(scope["headers"])
        secret = headers.get(b"authorization", b"").partition(b" ")[2].strip()
        if not self._is_ours(headers):
            await _refuse(refusal("foreign_request"), scope, receive, send)
        elif secret and self._in_hand[secret] >= MAX_AT_ONCE:
            await _refuse(refusal("too_many_at_once", limit=MAX_AT_ONCE), scope, receive, send)
        else:
            self._in_hand[secret] += 1
            try:
                await self.app(scope, receive, send_with_headers)
            finally:
                self._in_hand[secret] -= 1
                if not self._in_hand[secret]:
                    del self._in_hand[secret]

    def _is_ours(self, headers: dict[bytes, bytes]) -> bool:
        host, origin = headers.get(b"host", b"").lower(), headers.get(b"origin")
        name = _PORT.sub(b"", host)
        if name not in self.names and not _ADDRESS.fullmatch(name):
            return False
        return origin is None or origin.lower().partition(b"://")[2] == host
