"""Kills, backups, a full disk, and the command line beside the server."""

import asyncio
import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp
from threading import Event

import pytest
from fastapi import FastAPI
from httpx import ASGITransport, AsyncClient, Client
from playwright.sync_api import expect
from seat_support import act as act_at_table
from serving import Serving
from support import ROOT, refusal
from test_campaign_page import bearing
from test_campaigns import act, cause, strip_of_land

import rubezh
from rubezh.games import seats, store
from rubezh.web.guard import MAX_AT_ONCE, Guard


@pytest.fixture
def links(wars):
    return wars.create({"scenario": strip_of_land(turns=500)})["links"]


def test_killed_server_has_kept_every_acknowledged_action():
    command = [sys.executable, "kills.py", "--kills", "3"]
    run = subprocess.run(command, cwd=ROOT / "benchmarks", capture_output=True, text=True)
    assert "lost: 0; half applied: 0" in run.stdout, run.stdout + run.stderr


def test_backup_made_while_turns_are_played_restores_and_plays_on(wars, links, tmp_path):
    playing, done = Event(), Event()

    def play():
        while not done.is_set() and wars.view(links["red"])["turn"] < 400:
            act(wars, links["umpire"], "publish")
            playing.set()

    with ThreadPoolExecutor() as threads:
        game = threads.submit(play)
        playing.wait()
        before = wars.view(links["red"])["turn"]
        assert rubezh.backup(tmp_path / "copy") == 1
        done.set()
        game.result()
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == ["copy"]
    assert sys.platform == "win32" or not (tmp_path / "copy").stat().st_mode & 0o077
    assert rubezh.restore(tmp_path / "copy", tmp_path / "new") == 1
    restored = rubezh.Campaigns(tmp_path / "new")
    turn = restored.view(links["red"])["turn"]
    assert turn >= before
    assert restored.store.host_key == wars.store.host_key
    assert restored.report(links["red"]) == wars.report(links["red"], turn - 1)
    assert act(restored, links["umpire"], "publish")["view"]["turn"] == turn + 1


def test_backup_replaces_no_file_and_restore_no_game(links, tmp_path):
    file = tmp_path / "copy"
    rubezh.backup(file)
    assert cause(rubezh.backup, file) == "file_exists"
    assert cause(rubezh.backup, tmp_path / "no" / "folder") == "unwritable"
    assert cause(rubezh.restore, file) == "store_in_use"


def test_restore_refuses_what_is_not_a_whole_backup_and_changes_nothing(wars, links, tmp_path):
    file, home = tmp_path / "copy", tmp_path / "new"
    rubezh.backup(file)
    whole, key = file.read_bytes(), rubezh.Games(home).store.host_key
    export = wars.export(wars.view(links["red"])["game"])
    for content in (b"", b"my notes" * 99, whole[: len(whole) // 2], export):
        file.write_bytes(content)
        assert cause(rubezh.restore, file, home) == "not_a_backup"
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as db:
        db.execute(f"PRAGMA user_version = {store.FORMAT + 1}")
    assert cause(rubezh.restore, file, home) == "newer_store"
    assert cause(rubezh.restore, tmp_path / "none", home) == "no_file"
    assert rubezh.Games(home).store.host_key == key


def test_commands_and_page_back_up_and_restore(command, folder, monkeypatch, visit):
    with Serving(folder) as serving:
        serving.create({"mission": "lesson"})
        page = visit(serving.host_link)
        with page.expect_download() as saving:
            page.get_by_role("button", name="Back up all games").click()
        saving.value.save_as(folder / "page.sqlite3")
        assert command("backup")[1].endswith(": 1. It holds every secret.\n")
    for file in folder.glob("*.sqlite3"):
        monkeypatch.setenv("RUBEZH_HOME", str(folder / file.stem))
        assert command("restore", file)[1].startswith("Games restored: 1.")
    assert len(list(folder.glob("*/games.sqlite3"))) == 3


def test_only_the_host_restores_from_the_page_and_only_where_there_are_no_games(
    links, tmp_path, visit
):
    file, notes, home = tmp_path / "copy", tmp_path / "notes.txt", tmp_path / "new"
    rubezh.backup(file)
    notes.write_text("my notes" * 99)
    home.mkdir()
    with Serving(home) as serving, Client(base_url=serving.url, trust_env=False) as client:

        def refused(secret):
            answer = client.post("api/restore", content=file.read_bytes(), headers=bearing(secret))
            return answer.json()["problems"][0]["cause"]

        def choose(path):
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Restore a backup").click()
            chooser.value.set_files(path)

        assert refused(links["umpire"]) == "not_the_host"
        page = visit(serving.host_link)
        choose(notes)
        expect(page.locator("#problems")).to_contain_text("notes.txt: this is not a backup")
        choose(file)
        expect(page.get_by_role("button", name="Back up all games")).to_be_visible()
        expect(page.get_by_role("button", name="Restore a backup")).to_be_hidden()
        assert client.get("api/campaign", headers=bearing(links["red"])).json()["turn"] == 1
        assert refused(serving.key) == "store_in_use"


@pytest.mark.parametrize(("lang", "words"), [("en", "the disk is full"), ("ru", "диск заполнен")])
def test_full_disk_says_so_changes_nothing_and_play_goes_on_once_there_is_room(
    wars, links, lang, words
):
    db, publish = wars.store.connection, {"do": "publish", "turn": 1}
    wars.act(links["red"], {"do": "orders", "turn": 1, "text": "North: attack 0201"})
    before = wars.view(links["umpire"])
    db.execute("PRAGMA max_page_count = 1")  # it cannot go below the pages in use
    assert words in str(refusal(wars.act, links["umpire"], publish, lang=lang))
    assert rubezh.Campaigns().view(links["umpire"]) == before
    db.execute("PRAGMA max_page_count = 100000")
    assert wars.act(links["umpire"], publish)["view"]["turn"] == 2


def test_read_only_folder_or_file_says_so(wars, links, monkeypatch, tmp_path):
    wars.store.connection.execute("PRAGMA query_only = ON")
    assert "cannot be written to" in str(refusal(act, wars, links["umpire"], "publish"))

    def read_only(*_, **__):
        raise OSError(errno.EROFS, "")

    monkeypatch.setattr(Path, "mkdir", read_only)
    assert "cannot be written to" in str(refusal(rubezh.Games, tmp_path / "other"))


def rubezh_command(*words):
    return [sys.executable, "-m", "rubezh", *map(str, words)]


ON_A_SMALL_DISK = """
mount -t tmpfs -o size=2m none "$DISK" || exit 77
"$@" campaign new first-war > /dev/null
echo earlier > "$DISK/turn.png"
cat /dev/zero > "$DISK/filler" 2> /dev/null
"$@" campaign publish
"$@" campaign map --output "$DISK/turn.png"
cat "$DISK/turn.png"
"$@" backup full.sqlite3
rm "$DISK/filler"
"$@" campaign publish > /dev/null
mount -o remount,ro "$DISK"
"$@" campaign publish
"$@" backup read-only.sqlite3
"""


def test_real_disk_that_is_full_or_read_only_says_so_and_can_be_backed_up(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    apart = ["unshare", "--map-root-user", "--mount"]  # the mount ends with the shell
    if not shutil.which(apart[0]) or subprocess.run([*apart, "true"]).returncode:
        pytest.skip("this system cannot give a process mounts of its own")
    run = subprocess.run(
        [*apart, "sh", "-c", ON_A_SMALL_DISK, "sh", *rubezh_command()],
        cwd=tmp_path,
        env=os.environ | {"DISK": str(disk), "RUBEZH_HOME": str(disk), "LANGUAGE": "en"},
        capture_output=True,
        text=True,
    )
    if run.returncode == 77:
        pytest.skip("this system cannot mount a small disk")
    full, unsaved, read_only = run.stderr.splitlines()
    assert "the file cannot be written" in unsaved
    assert run.stdout.startswith("earlier\n")
    assert "nothing was changed: the disk is full" in full
    assert "nothing was changed: this folder cannot be written to" in read_only
    for name, turn in (("full", 1), ("read-only", 2)):
        rubezh.restore(tmp_path / f"{name}.sqlite3", tmp_path / name)
        assert rubezh.Campaigns(tmp_path / name).all()[0]["turn"] == turn


def games_in_a_copy_of_the_file(home, elsewhere):
    copy = Path(mkdtemp(dir=elsewhere))
    shutil.copy(home / "games.sqlite3", copy)
    return len(rubezh.Campaigns(copy).all() + rubezh.Games(copy).all())


def test_file_alone_holds_the_games_once_a_command_or_the_server_has_ended(tmp_path):
    home = Path(os.environ["RUBEZH_HOME"])
    subprocess.run(rubezh_command("campaign", "new", "first-war"), check=True, capture_output=True)
    assert games_in_a_copy_of_the_file(home, tmp_path) == 1
    with Serving(tmp_path) as serving:
        serving.create({"mission": "lesson"})
    assert games_in_a_copy_of_the_file(home, tmp_path) == 2


def test_command_line_writes_beside_the_server_and_each_sees_the_other(command, folder, client):
    with Serving(folder) as serving:
        command("campaign", "new", "first-war")
        (war,) = rubezh.Campaigns().all()
        umpire, address = bearing(war["links"]["umpire"]), f"{serving.url}api/campaign"
        assert client.get(address, headers=umpire).json()["turn"] == 1
        command("campaign", "publish")
        assert client.post(
            f"{address}/act", json={"do": "publish", "turn": 2}, headers=umpire
        ).json()["taken"]
        assert "Turn 3" in command("campaign", "status")[1]


def test_side_that_floods_a_turn_stops_only_itself(wars, links, monkeypatch):
    monkeypatch.setattr(seats, "MAX_MOVES_A_TURN", 3)
    for name in ("red", "umpire"):
        for _ in range(3):
            act(wars, links[name], "salt", salt="more", side="red")
        assert cause(act, wars, links[name], "salt", salt="more", side="red") == "too_many_moves"
    act(wars, links["blue"], "orders")
    act(wars, links["umpire"], "publish")
    assert act(wars, links["red"], "orders")["taken"]


def test_side_at_its_limit_can_still_concede(monkeypatch):
    games = rubezh.Games()
    link = games.create({"mission": "lesson"})["links"]["red"]
    monkeypatch.setattr(seats, "MAX_MOVES_A_TURN", 0)
    assert act_at_table(games, link, "concede")["result"]


def test_one_link_can_have_only_so_many_requests_in_hand():
    async def statuses():
        app, finish = FastAPI(), asyncio.Event()
        app.state.lang = "en"
        app.add_middleware(Guard, allowed_hosts=())

        @app.get("/")
        async def slowly():
            await finish.wait()

        async with AsyncClient(transport=ASGITransport(app), base_url="http://localhost") as client:
            secrets = ["one"] * MAX_AT_ONCE + ["another", "one"]
            asked = [asyncio.create_task(client.get("/", headers=bearing(s))) for s in secrets]
            await asked[-1]
            finish.set()
            answers = [*await asyncio.gather(*asked), await client.get("/", headers=bearing("one"))]
        return [answer.status_code for answer in answers]

    with ThreadPoolExecutor() as threads:  # the browser's loop may be running in this thread
        found = threads.submit(asyncio.run, asyncio.wait_for(statuses(), 60)).result()
    assert found == [200] * (MAX_AT_ONCE + 1) + [429, 200]
