"""Runs Schemathesis on the JSON API: `python fuzz_api.py [--examples 100] [--routes REGEX]`.

It needs `pip install schemathesis`, and Linux or macOS. Each route is tried with a secret that
opens it, and the server has 4 GB. No answer may be a 500, or take over 20 seconds.
"""

import argparse
import os
import resource
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from serving import serving

MEMORY, SECONDS = 4 * 2**30, 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", default="100")
    parser.add_argument("--routes", default="^/api/")
    given = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        site = f"http://127.0.0.1:{server.port}"
        command = [
            Path(sysconfig.get_path("scripts"), "schemathesis"),
            *("run", f"{site}/openapi.json", "--url", site, "--max-examples", given.examples),
            *("--include-path-regex", given.routes),
            *("--exclude-path", "/api/sharing"),  # it would open the server to the local network
            *("--checks", "not_a_server_error,response_schema_conformance"),
            *("--phases", "fuzzing", "--request-timeout", str(SECONDS)),
            "--no-shrink",  # the games move on, so a case does not repeat
            *("--suppress-health-check", "all", "--warnings", "off", "--no-color"),
        ]
        hooks = {
            "SCHEMATHESIS_HOOKS": "fuzz_hooks",
            "PYTHONPATH": str(Path(__file__).resolve().parent),
            "RUBEZH_FUZZ_LINK": server.hosts_link,
        }
        return subprocess.run(command, cwd=folder, env=os.environ | hooks).returncode


if __name__ == "__main__":
    sys.exit(main())
