"""Opens the server to the local network when the host invites a phone, and closes it again."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import ifaddr
import uvicorn

from rubezh.core.refusals import refusal
from rubezh.web.listening import listen


def local_addresses() -> list[str]:
    """This computer's addresses on private networks. That of a home Wi-Fi comes first."""
    found = [ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    private = [
        text
        for text in dict.fromkeys(found)
        if (ip := ip_address(text)).is_private and not (ip.is_loopback or ip.is_link_local)
    ]
    return sorted(
        private, key=lambda text: (not text.startswith("192.168."), text.startswith("172."))
    )


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C is for the first."""
        yield


class Sharing:
    def __init__(self, config: uvicorn.Config, own: socket.socket) -> None:
        self._config = config
        self._host, self._port = own.getsockname()[:2]
        self._running: tuple[_SecondServer, asyncio.Task[None]] | None = None
        self._lock = asyncio.Lock()
        self.urls: list[str] = []

    async def start(self) -> None:
        addresses = local_addresses()
        if not addresses:
            raise refusal("no_network")
        urls = [f"http://{address}:{self._port}/" for address in addresses]
        if urls == self.urls:
            return
        await self.stop()
        async with self._lock:
            closed = [each for each in addresses if self._host not in (each, "0.0.0.0")]
            if sockets := [listen(address, self._port) for address in closed]:
                server = _SecondServer(self._config)
                self._running = server, asyncio.create_task(server.serve(sockets))
            self.urls = urls

    async def stop(self) -> None:
        async with self._lock:
            if self._running:
                server, task = self._running
                server.should_exit = True
                await task
            self._running, self.urls = None, []
