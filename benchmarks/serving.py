"""A real server with a home of its own, and timed requests to it."""

import http.client
import json
import os
import re
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

RUBEZH = str(Path(sysconfig.get_path("scripts"), "rubezh"))


class Client:
    def __init__(self, hosts_link: str) -> None:
        port, self.key = re.search(r":(\d+)/#host=(\w+)", hosts_link).groups()
        self.hosts_link, self.port = hosts_link, int(port)

    def ask(self, path: str, secret: str = "", body: object = None) -> dict:
        """Raises `RefusedError` unless it is done."""
        headers = {"content-type": "application/json", "authorization": f"Bearer {secret}"}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            answer = response.read()
        if response.status >= 300:
            raise RefusedError(response.status, answer.decode())
        return json.loads(answer)


class Server(Client):
    """It can be killed, and started again on the same home."""

    def __init__(self, home: str) -> None:
        command = [RUBEZH, "serve", "--no-browser", "--port", "0"]
        environment = os.environ | {"RUBEZH_HOME": home}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.home = home
        super().__init__(self.process.stdout.readline())

    def stop(self, gently: bool = True) -> None:
        self.process.terminate() if gently else self.process.kill()
        self.process.communicate()


class RefusedError(Exception):
    pass


@contextmanager
def serving() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as home:
        server = Server(home)
        try:
            yield server
        finally:
            server.stop()


def request_time(
    connection: http.client.HTTPConnection, path: str, body: str | None = None, link: str = ""
) -> float:
    headers = {"content-type": "application/json"}
    headers |= {"authorization": f"Bearer {link}"} if link else {}
    began = time.perf_counter()
    method, content = ("POST", body.encode()) if body else ("GET", None)
    connection.request(method, path, content, headers)
    response = connection.getresponse()
    answer = response.read()
    assert response.status == 200, answer
    return time.perf_counter() - began
