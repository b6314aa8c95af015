"""The lab's commands, files and JSON API."""

import csv
import io
import json
import re
import shlex
import subprocess
import sys

import pytest
from PIL import Image

import rubezh
from rubezh.app.lab_command import command_for
from rubezh.app.lab_requests import question_of
from rubezh.app.lab_study import Study

LAB = rubezh.Lab(processes=1)
REQUESTS = [
    ("luck", {"powers": [5, 10], "table": ["-1 0 1", "0"]}),
    ("worth", {"sizes": [10], "grounds": ["town"], "set": {"costs.armour": 14}}),
    (
        "best",
        {
            "budget": 30,
            "role": "attack",
            "against": {"infantry": 2, "boost": ["armour", "infantry"]},
        },
    ),
    ("best", {"budget": 60, "kinds": ["infantry"], "against": {"infantry": 2}}),
    ("compare", {"before": "sharp-intel", "set": {"bombardment.blind_on": 2}}),
    (
        "sweep",
        {
            "vary": {"red.armour": "1..3", "luck": ""},
            "battle": {"red": {"armour": 1}, "blue": {"infantry": 2}},
        },
    ),
    ("sweep", {"vary": "fire.concealed=0,2", "scenario": "lesson", "games": 1, "bots": "random"}),
]


@pytest.mark.parametrize(("study", "request_"), REQUESTS)
def test_the_api_and_the_command_that_it_names_agree(study, request_, client, command):
    answer = client.post(f"/api/lab/{study}", json=request_).raise_for_status().json()
    words = shlex.split(command_for(study, question_of(study, json.loads(json.dumps(request_)))))
    status, printed, errors = command(*words[1:-2], "--format", "json", "--processes", 1)
    assert status == 0, errors
    assert json.loads(printed) == answer and answer["rows"]


@pytest.mark.parametrize(("study", "request_"), REQUESTS)
def test_every_study_has_every_form_in_russian(study, request_):
    question = question_of(study, json.loads(json.dumps(request_)))
    found = Study.of(study, question, LAB._means, "ru")
    assert re.search("[а-я]", found.sentence) and found.sheet.tables[0].title in found.text()
    rows = list(csv.DictReader(io.StringIO(found.csv().removeprefix("\ufeff")), delimiter=";"))
    assert [list(row) for row in rows] == [list(row) for row in found.to_dict()["rows"]]
    page = found.html()
    assert page.count("<img") == len(found.charts) > 0
    assert not re.search(r"""(src|href)=(?!"data:)|<script|url\(""", page)


def test_luck_json_has_the_promised_shape(command):
    rows = json.loads(command("lab", "luck", "--format", "json")[1])["rows"]
    (row,) = (r for r in rows if (r["luck"], r["power"], r["command"]) == ("fixed", 10, 0))
    assert round(row["spread"], 2) == 3.45


def test_an_enemy_may_be_typed_as_the_lab_prints_it(command):
    asked = "lab", "best", "--processes", 1, "--against"
    printed = command(*asked, "infantry 1, air defence 1")
    assert printed[0] == 0 and printed[1] == command(*asked, "infantry=1,air_defence=1")[1]


def test_a_folder_gets_every_file(command, folder):
    assert command("lab", "sweep", "--vary", "red.infantry", "--output", "out/")[0] == 0
    endings = ".txt", ".json", ".html", "-rows.csv", "-curve.png", "-curve.svg"
    assert {path.name for path in (folder / "out").iterdir()} == {f"sweep{e}" for e in endings}
    assert Image.open(folder / "out/sweep-curve.png").width > 900


def test_a_users_names_stay_text():
    name, row = "=1+1<b>$\\frac$[b]", {0: 1, 2: 1}
    rules = {"name": name, "battle": {"luck": {"max_command": 0, "tables": {name: {0: row}}}}}
    study = LAB.luck(rules, powers=[5, 10])
    assert name in study.text() and "<b>" not in study.html()
    assert list(csv.reader(io.StringIO(study.csv())))[-1][0] == f"'{name}"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sweep --vary red.infantri=1..3", "Did you mean “red.infantry”?"),
        ("sweep --vary red.infantry=1..2000", "vary[1]: must be at most 1000"),
        ("sweep --vary red.infantry=a..b", "is not a range"),
        ("sweep --vary rounds --vary rounds", "varied twice"),
        ("sweep", "name one or two numbers"),
        ("sweep --vary rounds --games 3", "games: this goes only with a scenario"),
        ("sweep --vary rounds --measure red.loses", "Did you mean “red.losses”?"),
        ("sweep first-wor --vary turns", "Did you mean “first-war”?"),
        ("sweep first-war --vary turns --bots clever", "bots: unknown value"),
        ("sweep --vary rounds --set red.infantry.x=1", "no number named “red.infantry.x”"),
        ("luck --table 10d6", "table[1]: “10d6” needs a weight above 1000000"),
        ("best --budget 3", "budget: must be at least 10"),
        ("best --kinds bombers", "Aircraft are not units"),
        ("best --against armor=3", "Did you mean “armour”?"),
        ("best --against bombers=3", "against: an army needs at least one unit"),
        ("luck --set artillery.effect", "write a name and a value"),
        ("luck --set artillery.effect=11", "battle.artillery.effect: must be at most 10"),
        ("luck --table x --lang ru", "не строка таблицы случайности"),
        ("luck --format csv --part undredog", "Did you mean “underdog”?"),
        ("luck --output nowhere/luck.csv", "cannot be written"),
        ("luck --processes 0", "processes: must be at least 1"),
        ("compare nothing.yaml", "there is no such file"),
    ],
)
def test_bad_input_names_its_place_and_cause(command, words, message):
    status, printed, errors = command("lab", *words.split())
    assert (status, printed) == (2, "") and message in errors, errors


@pytest.mark.parametrize("study", ["luck", "worth", "best", "compare", "sweep"])
def test_every_option_has_help(command, study):
    assert "--scheduler" in command("lab", study, "--help")[1]


def test_the_server_refuses_a_large_study_with_its_size_and_command(client):
    vary = {"red.infantry": "1..1000", "blue.infantry": "1..1000"}
    answer = client.post("/api/lab/sweep", json={"vary": vary})
    (problem,) = answer.json()["problems"]
    assert answer.status_code == 422 and "1000000" in problem["message"]
    assert "rubezh lab sweep --vary red.infantry=1..1000 --vary blue." in problem["message"]


def test_the_server_reads_no_file_and_takes_no_scheduler(client, tmp_path):
    (path := tmp_path / "file.yaml").write_text("{}")
    for study, request in (
        ("luck", {"rules": str(path)}),
        ("luck", {"scheduler": "unused"}),
        ("compare", {"before": str(path)}),
        ("compare", {"battles": [str(path)]}),
        ("best", {"against": str(path)}),
        ("sweep", {"vary": "turns", "scenario": str(path)}),
        ("sweep", {"vary": "rounds", "battle": str(path)}),
        ("sweep", {"vary": "turns", "scenario": "lesson", "bots": f"{path}:Bot"}),
    ):
        answer = client.post(f"/api/lab/{study}", json=request)
        assert answer.status_code == 422, request
        assert answer.json()["problems"][0]["cause"] not in ("empty", "missing"), request


def test_other_commands_import_neither_the_studies_nor_their_libraries():
    script = (
        "import sys, rubezh, rubezh.cli.main, rubezh.web.site; rubezh.Lab;"
        "print({'matplotlib', 'distributed', 'rubezh.lab.sweep'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
