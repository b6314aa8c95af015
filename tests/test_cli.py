import json
import os
import re
import socket
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, WORKED_EXAMPLE

import rubezh
from rubezh.cli.commands import COMMANDS


@pytest.fixture(autouse=True)
def battle_file(folder):
    (folder / "b.json").write_text(json.dumps(WORKED_EXAMPLE))


def test_json_is_what_python_gives(command):
    odds = rubezh.odds(WORKED_EXAMPLE, "sharp-intel", explain=True, need=0.9)
    options = ("--rules", "sharp-intel", "--explain", "--need", "90%", "--format", "json")
    assert json.loads(command("odds", "b.json", *options)[1]) == odds.to_dict()
    printed = command("battle", "b.json", "--seed", "7", "--format", "json")[1]
    assert json.loads(printed) == rubezh.fight(WORKED_EXAMPLE, "7").to_dict()


def test_example_is_the_worked_example(command):
    command("example", "--output", "e.yaml")
    assert rubezh.load_battle("e.yaml") == rubezh.load_battle(WORKED_EXAMPLE)


def test_drawn_seed_is_printed_and_repeats_the_battle(command):
    report = command("battle", "b.json")[1]
    assert command("battle", "b.json", "--seed", report.split()[-1])[1] == report
    assert re.fullmatch(r"Seed: [\d-]+\n", command("battle", "b.json", "--output", "b.png")[2])


def test_output_named_png_is_a_picture(command, folder):
    command("battle", "b.json", "--output", "card.PNG")
    assert (folder / "card.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("words", ["rules", "rules b4", "rulebook", "example", "schema ruleset"])
def test_every_command_gives_json(command, words):
    status, printed, _ = command(*words.split(), "--format", "json", "--lang", "ru")
    assert (status, type(json.loads(printed))) == (0, dict)


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_is_translated(command, name):
    status, printed, _ = command("--lang=ru", *name.split(), "--help")
    assert status == 0
    assert "Запуск: rubezh" in printed
    assert not re.search(r"\b(the|a|an|of)\b", printed)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ods b.json", "Did you mean “odds”?"),
        ("odds", "BATTLE: this is required."),
        ("odds b.json --rule x", "Did you mean “--rules”?"),
        ("odds b.json --format pdf", "Choose from: text, json,"),
        ("rules --output b.json", "this file already exists"),
        ("example --output b.json", "this file already exists"),
        ("odds b.json --rules", "--rules: a value is missing."),
        ("odds b.json --rules none.yaml", "none.yaml: there is no such file."),
        ("odds b.json --lang de", "Choose from: en, ru."),
        ("odds b.json --output b.json", "this file is an input"),
        ("odds b.json --output no/such/folder", "cannot be written"),
        ("odds none.yaml --lang ru", "none.yaml: такого файла нет."),
        ("battle b.json --seed turn 7", "unexpected argument “7”"),
        ("battle b.json --output b.jpg", "--output: unknown value “jpg”."),
        ("rules B13", "there is no rule “B13”"),
        ("serve --port x", "--port: must be a whole number"),
        ("serve --port 99999", "cannot listen"),
        ("map first-war --tiles 1=forest", "--tiles: this goes only with a map from Tiled."),
        ("campaign new first-war --tab May", "--armies: this is required."),
        ("campaign new first-war --players red=greedy,red=random", "“red” is used twice"),
        ("campaign seat --player greedy", "SIDE: this is required."),
        ("--nonsense", "unknown option “--nonsense”"),
    ],
)
def test_bad_input_exits_2_with_the_cause(command, words, message):
    status, printed, errors = command(*words.split())
    assert (status, printed) == (2, "")
    assert message in errors


def test_limit_found_while_working_out_odds_names_its_line(command, folder):
    (folder / "big.yaml").write_text(
        "red: {stance: attack, infantry: 201}\nblue: {armour: 1}\nrounds: 2"
    )
    assert command("odds", "big.yaml")[2].startswith("big.yaml, line 3: rounds: exact odds")


def test_players_may_have_spaces_between_them(command):
    printed = command(
        "campaign", "new", "first-war", "--players", "red=human, blue = greedy", "--format", "json"
    )[1]
    assert json.loads(printed)["players"]["blue"] == "greedy"


def test_orders_on_the_line_of_a_code_fence_are_read(command, folder):
    command("campaign", "new", "first-war")
    (folder / "o.txt").write_text("```1st Army: move 0503\n2nd Army: defend```")
    lines = json.loads(command("campaign", "orders", "o.txt", "--format", "json")[1])["lines"]
    assert [line["order"]["do"] for line in lines] == ["move", "defend"]


def test_a_turn_is_not_published_if_its_folder_cannot_be_made(command):
    command("campaign", "new", "first-war")
    assert command("campaign", "publish", "--folder", "b.json")[0] == 2
    assert "Turn 1 of" in command("campaign", "status")[1]


def test_a_report_is_not_written_as_text_under_a_pictures_name(command):
    command("campaign", "new", "first-war")
    command("campaign", "publish")
    assert "unknown value “jpg”" in command("campaign", "report", "--output", "r.jpg")[2]


def test_port_in_use_is_said_plainly(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = command("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert status == 2
    assert "Is it in use?" in errors


def test_odds_imports_neither_the_web_nor_the_renderer():
    arguments = [sys.executable, "-X", "importtime", "-m", "rubezh", "odds", "b.json"]
    log = subprocess.run(arguments, capture_output=True, check=True).stderr.decode()
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"fastapi", "uvicorn", "jinja2", "resvg_py", "rich"}


def test_a_campaigns_command_imports_no_reader_of_files(command):
    command("campaign", "new", "first-war")
    arguments = [sys.executable, "-X", "importtime", "-m", "rubezh", "campaign", "publish"]
    log = subprocess.run(arguments, capture_output=True, check=True).stderr.decode()
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {"ruamel.yaml", "chardet", "python_calamine"}


def test_wheel_holds_all_its_data_and_speaks_russian_outside_utf8(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall("installed")
    source = ROOT / "src"
    for path in source.rglob("*.*"):
        if path.suffix != ".pyc":
            assert (folder / "installed" / path.relative_to(source)).exists()

    ascii_only = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    report = subprocess.run(
        [sys.executable, "-m", "rubezh", "battle", "-", "--lang", "ru", "--rules", "sharp-intel"],
        input="red: {name: Ёж, infantry: 1}\nblue: {infantry: 1}".encode(),
        env=os.environ | ascii_only | {"PYTHONPATH": str(folder / "installed")},
        capture_output=True,
        check=True,
    )
    assert report.stdout.decode().startswith("Пассивный бой: Ёж — Синие")
