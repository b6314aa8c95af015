import os
import shutil
from hashlib import sha256
from itertools import count
from urllib.parse import urlsplit

import httpx
import pytest
from hypothesis import settings
from serving import Serving

import rubezh
from rubezh.cli.main import main
from rubezh.games import lobby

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


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    monkeypatch.setenv("RUBEZH_HOME", str(tmp_path / "home"))


@pytest.fixture
def wars(monkeypatch):
    """With secrets, and so dice, that are the same in every run."""
    numbers = count()
    monkeypatch.setattr(lobby, "new_secret", lambda: sha256(b"%d" % next(numbers)).hexdigest()[:32])
    return rubezh.Campaigns()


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
def serving(tmp_path_factory):
    with Serving(tmp_path_factory.mktemp("server")) as serving:
        yield serving


@pytest.fixture(scope="session")
def server(serving):
    return serving.url


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(
        timeout=45_000
    )  # workers give way to all else, so on a busy machine it is long
    names = (os.environ.get("RUBEZH_TEST_BROWSER", ""), *BROWSERS)
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no Chromium found: install one, or set RUBEZH_TEST_BROWSER to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, server):
    """Opens an address as a new visitor. No page may throw, or ask anything of another host."""
    contexts, faults = [], []

    def open_page(address="", **options):
        url = address if address.startswith("http") else server + address
        origin = urlsplit(url).netloc
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(permissions=permissions, **{"locale": "en"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: origin in sent.url or faults.append(sent.url))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
