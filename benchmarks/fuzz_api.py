"""Runs Schemathesis on the JSON API: `python fuzz_api.py [--examples 100]`.

It needs `pip install schemathesis`, and Linux or macOS. Each route is tried with the secret that
opens it, and the server has 4 GB. No answer may be a 500, or take over 20 seconds.
"""

import argparse
import resource
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from serving import serving

MEMORY, SECONDS = 4 * 2**30, 20
_SEATS = "^/api/(game|campaign)(/|$)"


def secrets_by_route(server) -> list[tuple[str, str, str]]:
    table = server.ask("/api/games", server.key, {"mission": "lesson", "shared": True})["links"]
    war = server.ask("/api/campaigns", server.key, {"scenario": "first-war"})["links"]
    # Sharing would open the server to the local network.
    return [
        (server.key, "--exclude-path-regex", f"{_SEATS}|^/api/sharing"),
        (table["both"], "--include-path-regex", "^/api/game(/|$)"),
        (war["red"], "--include-path-regex", "^/api/campaign(/|$)"),
        (war["umpire"], "--include-path-regex", "^/api/campaign(/|$)"),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", default="100")
    examples, failed = parser.parse_args().examples, 0
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        site = f"http://127.0.0.1:{server.port}"
        for secret, *routes in secrets_by_route(server):
            command = [
                Path(sysconfig.get_path("scripts"), "schemathesis"),
                *("run", f"{site}/openapi.json", "--url", site, *routes),
                *("--header", f"Authorization: Bearer {secret}", "--max-examples", examples),
                *("--checks", "not_a_server_error,response_schema_conformance"),
                *("--phases", "fuzzing", "--request-timeout", str(SECONDS)),
                *("--suppress-health-check", "all", "--warnings", "off", "--no-color"),
            ]
            failed |= subprocess.run(command, cwd=folder).returncode
    return failed


if __name__ == "__main__":
    sys.exit(main())
