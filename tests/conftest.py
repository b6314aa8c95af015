import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from hypothesis import settings

from rubezh.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(folder, capsys):
    """Runs `rubezh …` in an empty folder, and gives its exit status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a real `rubezh serve`, which must log no error."""
    log = Path(tmp_path_factory.mktemp("server"), "errors.txt")
    arguments = [sys.executable, "-m", "rubezh", "serve", "--no-browser", "--port", "0"]
    with (
        log.open("wb") as errors,
        subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            yield re.search(rb"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0].decode()
        finally:
            process.terminate()
    assert log.read_bytes() == b""


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("RUBEZH_TEST_BROWSER", ""), *BROWSERS)
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no Chromium found: install one, or set RUBEZH_TEST_BROWSER to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
