"""Every feature through each of its interfaces, at a usual size and at ten times that.

Each cell is the median time at the usual size, and how many times longer the large one takes. A
page's is that of the request behind it. Memory is the command's peak, and what Python allocates.
"""

import argparse
import http.client
import json
import os
import random
import subprocess
import sys
import tracemalloc
from statistics import median

from features import FEATURES, Request
from serving import RUBEZH, serving
from timing import seconds

# From a small parent, as a child starts with its parent's peak.
_MEASURED = """import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))"""
RUNS = 3


def by_command(words: list[str], home: str) -> tuple[float, float]:
    command = [sys.executable, "-S", "-c", _MEASURED, RUBEZH, *map(str, words)]
    run = subprocess.run(
        command, capture_output=True, text=True, cwd=home, env=os.environ | {"RUBEZH_HOME": home}
    )
    took, memory, status = run.stdout.split()
    assert status in ("0", "1"), run.stderr
    return float(took), float(memory)


def by_request(port: int, request: Request) -> None:
    path, body, secret = request
    kind = "application/json" if isinstance(body, dict) else "text/plain"
    content = (json.dumps(body) if isinstance(body, dict) else body).encode() if body else None
    connection = http.client.HTTPConnection("127.0.0.1", port)
    headers = {"content-type": kind, "authorization": f"Bearer {secret}"}
    connection.request("POST" if body else "GET", path, content, headers)
    response = connection.getresponse()
    answer = response.read()
    assert response.status < 300, answer[:500]


def allocated(job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def measured(make, server, scale: int) -> dict[str, float]:
    """Every run has an input of its own. The first only warms up."""
    found: dict[str, list[float]] = {}
    for run in range(1 + RUNS):
        ways, figures = make(random.Random(), scale, server), {}
        if "command" in ways and run:
            figures["command"], figures["command's MB"] = by_command(ways["command"], server.home)
        for name in ("JSON", "page"):
            if name in ways:
                figures[name] = seconds(by_request, server.port, ways[name])
        figures["Python"] = seconds(ways["Python"])
        for name, figure in figures.items() if run else ():
            found.setdefault(name, []).append(figure)
    memory = allocated(make(random.Random(), scale, server)["Python"])
    return {name: median(each) for name, each in found.items()} | {"Python's MB": memory}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", help="words of their names; by default, all")
    wanted = parser.parse_args().features
    times, memories = ("command", "Python", "JSON", "page"), ("command's MB", "Python's MB")
    print(f"| feature, usual size | {' | '.join((*times, *memories))} |\n" + "| --- " * 7 + "|")
    for name, make in FEATURES.items():
        if not wanted or any(word in name for word in wanted):
            with serving() as server:
                usual, large = (measured(make, server, scale) for scale in (1, 10))
            cells = [
                f"{usual[way] * 1e3:,.{int(usual[way] < 0.01)}f} ms, {large[way] / usual[way]:.1f}×"
                if way in usual
                else "—"
                for way in times
            ]
            cells += [
                f"{usual[way]:.{int(usual[way] < 10)}f} → {large[way]:.{int(large[way] < 10)}f}"
                if way in usual
                else "—"
                for way in memories
            ]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
