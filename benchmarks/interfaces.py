"""The command line against its imports, and the server against an empty request."""

import http.client
import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from battles import battle
from limits import LARGEST
from serving import RUBEZH, request_time, serving

import rubezh
from rubezh.web.form import Form

_OTHERS = "import numpy; from ruamel.yaml import YAML; from cyclopts import App"
# pydantic loads each part of itself on first use, so its cost depends on the names asked for.
IMPORTS = {
    "what it uses": "from pydantic import BeforeValidator, GetPydanticSchema, TypeAdapter",
    "only TypeAdapter of pydantic": "from pydantic import TypeAdapter",
}


def run_time(*command: str) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def command_line() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "battle.yaml"))
        run_time(RUBEZH, "example", "--output", file)
        commands = [(sys.executable, "-c", f"{_OTHERS}; {names}") for names in IMPORTS.values()]
        runs = [
            [run_time(*each) for each in [(RUBEZH, "odds", file), *commands]] for _ in range(60)
        ]
    ours, *imports = map(median, zip(*runs, strict=True))
    for name, took in zip(IMPORTS, imports, strict=True):
        print(f"rubezh odds: {ours * 1e3:.0f} ms, {ours / took:.2f}× importing {name}")


def server(port: int) -> None:
    chance, connection = random.Random(), http.client.HTTPConnection("127.0.0.1", port)

    def as_form(data: dict) -> str:
        return Form.of(rubezh.load_battle(data)).query

    def compare(name: str, path: str, encode, count: int, least: int, most: int) -> None:
        bodies = [encode(battle(chance, least, most)) for _ in range(count)]
        empty = median(request_time(connection, "/api/health") for _ in range(500))
        took = median(request_time(connection, path, body) for body in bodies)
        print(f"{name}: {took * 1e3:.2f} ms, {took / empty:.1f}× an empty request")

    for size, least, most in (("small", 10, 14), ("ten times larger", 100, 140)):
        compare(f"odds request, {size}", "/api/odds", json.dumps, 1000, least, most)
        compare(f"battle request, {size}", "/api/battle", json.dumps, 200, least, most)
        compare(f"page keystroke, {size}", "/panel/odds", as_form, 200, least, most)
        compare(f"page roll, {size}", "/panel/roll", as_form, 200, least, most)
        compare(f"how many more, {size}", "/api/odds?need=0.8", json.dumps, 30, least, most)
        compare(f"picture, {size}", "/api/battle?format=png", json.dumps, 10, least, most)

    slowest = json.dumps(LARGEST["ten rounds, 200 units"])
    other = http.client.HTTPConnection("127.0.0.1", port)
    slow = threading.Thread(target=request_time, args=(other, "/api/odds?need=0.99", slowest))
    slow.start()
    waits = []
    while slow.is_alive() and len(waits) < 5000:
        waits.append(request_time(connection, "/api/odds", json.dumps(battle(chance, 10, 14))))
    slow.join()
    print(
        f"small odds beside the slowest request: median {median(waits) * 1e3:.2f} ms,"
        f" worst {max(waits) * 1e3:.0f} ms of {len(waits)}"
    )


def main() -> None:
    command_line()
    with serving() as running:
        server(running.port)


if __name__ == "__main__":
    main()
