"""A real `rubezh serve`, with a home of its own. It must log no error."""

import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path

import httpx

LAUNCHER = Path(__file__).with_name("seeded_rubezh.py")


class Serving:
    def __init__(self, folder):
        self.home, self.log, self.port = folder / "home", folder / "errors.txt", 0
        self.starts = count()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        assert self.log.read_text(encoding="utf-8") == ""

    def start(self):
        """On the same port as last time."""
        arguments = [sys.executable, LAUNCHER, "serve", "--no-browser", "--port"]
        seed = f"{os.environ.get('RUBEZH_TEST_SEED', '')}/{next(self.starts)}"
        environment = os.environ | {"RUBEZH_HOME": str(self.home), "RUBEZH_TEST_SEED": seed}
        with self.log.open("ab") as errors:
            self.process = subprocess.Popen(
                [*arguments, str(self.port)], stdout=subprocess.PIPE, stderr=errors, env=environment
            )
        printed = self.process.stdout.readline().decode()
        found = re.search(r"(http://127\.0\.0\.1:(\d+)/)#host=(\w+)", printed)
        self.host_link, self.url, self.port, self.key = found[0], *found.groups()

    def create(self, options):
        headers = {"authorization": f"Bearer {self.key}"}
        answer = httpx.post(f"{self.url}api/games", json=options, headers=headers, trust_env=False)
        return answer.raise_for_status().json()

    def kill(self, gently=True):
        self.process.terminate() if gently else self.process.kill()
        self.process.communicate()
