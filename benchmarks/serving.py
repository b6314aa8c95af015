"""A real server with a home of its own, and timed requests to it."""

import http.client
import os
import re
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RUBEZH = str(Path(sysconfig.get_path("scripts"), "rubezh"))


@contextmanager
def serving() -> Iterator[tuple[int, str]]:
    """Its port, and its home."""
    command = [RUBEZH, "serve", "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"RUBEZH_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as run:
            try:
                yield int(re.search(r":(\d+)/", run.stdout.readline())[1]), home
            finally:
                run.terminate()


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
