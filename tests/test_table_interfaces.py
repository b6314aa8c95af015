import copy
import io
import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import ROOT, refusal
from test_files import JUNK, assert_loads_or_is_refused
from test_table_cases import CASES

import rubezh
from rubezh.files.documents import Document
from rubezh.present.violations import VIOLATIONS

LEGAL, ILLEGAL = CASES[0]["position"], CASES[1]["position"]
TAKEN = next(case for case in CASES if case["name"] == "retaken")["position"]
TEAM = "{id: t, leader: true}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "red:\n warriors:\n - {id: a}\n - {id: a}",
            "line 4: red.warriors[2].id: the id “a” is used",
        ),
        (
            "objectives: [{id: t, at: [5, 5]}]\nblue: {warriors: [{id: t}]}",
            "the id “t” is used twice",
        ),
        ("red: {warriors: [{id: a, in: lory}, {id: lorry, kind: transport}]}", "mean “lorry”?"),
        (
            f"red: {{platoons: [{{id: a, assigned_to: b, teams: [{TEAM}]}}]}}",
            "there is no platoon “b”",
        ),
        ("red: {platoons: [{id: a, teams: [{id: t}]}]}", "needs exactly one leader, and has 0"),
        ("red: {platoons: [{id: a}]}", "needs exactly one leader"),
        ("red: {warriors: [{id: a, at: [1, 1], in: a}]}", "has both “at” and “in”"),
        (
            f"red: {{platoons: [{{id: m, skill: trained, parts: [{{id: a, teams: [{TEAM}]}}]}}]}}",
            "red.platoons[1].skill: a platoon with parts takes only an id",
        ),
        (
            f"red: {{platoons: [{{id: m, parts: [{{id: a, assigned_to: m, teams: [{TEAM}]}}]}}]}}",
            "“m” is a multi-part platoon",
        ),
        ("red: {morale_failed: true}\nblue: {morale_failed: true}", "line 2: blue.morale_failed"),
        ("red: {zone: [[0, 0], [9, 9], [9, 0], [0, 9]]}", "red.zone: the outline crosses itself"),
        ("red: {zone: [[0, 0], [1, 1], [2, 2]]}", "has no area"),
        ("red: {warriors: [{id: a, at: [1, 5, 2, 5]}]}", "red.warriors[1].at: must be two num"),
        ("red: {warriors: [{id: a, facing: 22,5}]}", "red.warriors[1]: write decimals with a"),
        ("red: {warriors: [{id: a, at: [1, nan]}]}", "red.warriors[1].at[2]: must be"),
        ("red: {warriors: [{id: a, at: [1, x]}]}", "must be a number"),
        ("red: {platoons: [{id: a, teams: [{id: t, leeder: true}]}]}", "Did you mean “leader”?"),
        ("red: {warriors: [{id: a, in_: a}]}", "Did you mean “in”?"),
        ("red: {warriors: [{id: ''}]}", "a value is missing"),
        ("table: [72, 0]", "table[2]: must be at least 1, not 0."),
        ("", "this is not a position"),
    ],
)
def test_bad_position_is_refused_with_its_place_and_cause(text, message):
    assert message in str(refusal(rubezh.load_position, Document(text, "p.yaml")))


def test_rejected_entry_does_not_also_make_its_list_too_short():
    assert len(refusal(rubezh.load_position, {"table": [0, 48]}).problems) == 1


def test_too_many_teams_are_refused():
    position = {"red": {"warriors": [{"id": n} for n in range(1501)]}}
    assert refusal(rubezh.load_position, position).problems[0].cause == "too_many_teams"


@settings(max_examples=400)
@given(st.sampled_from(CASES), st.data(), JUNK)
def test_wrong_value_anywhere_never_gives_a_traceback(case, data, junk):
    place = position = copy.deepcopy(case["position"])
    while True:
        key = data.draw(
            st.sampled_from(list(place if isinstance(place, dict) else range(len(place))))
        )
        if not (
            isinstance(place[key], dict | list) and place[key] and data.draw(st.integers(0, 8))
        ):
            break
        place = place[key]
    place[key] = junk
    assert_loads_or_is_refused(rubezh.check_deployment, position)
    assert_loads_or_is_refused(lambda source: rubezh.objectives(source, "red"), position)


def test_every_way_to_break_a_rule_has_words():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src/rubezh/table").rglob("*.py"))
    causes = set(re.findall(r'(?:Violation|illegal|broken|fault)\(\s*"[A-Z]\d",\s*"(\w+)"', source))
    assert len(causes) > 15
    assert causes <= VIOLATIONS.keys()


@pytest.mark.parametrize(("position", "status"), [(LEGAL, 0), (ILLEGAL, 1), ({"x": 1}, 2), ({}, 0)])
def test_check_exits_0_1_or_2(command, folder, position, status):
    (folder / "p.json").write_text(json.dumps(position))
    assert command("table", "check", "p.json")[0] == status


def test_commands_give_what_python_does(command, folder):
    (folder / "a.json").write_text(json.dumps(ILLEGAL))
    (folder / "b.json").write_text(json.dumps(TAKEN))
    printed = command("table", "check", "a.json", "--format", "json", "--lang", "ru")[1]
    assert json.loads(printed) == rubezh.check_deployment(ILLEGAL, lang="ru").to_dict()
    assert "«a1» не под командованием: не хватает 0,05″" in printed
    printed = command("table", "objectives", "b.json", "--turn", "red", "--format", "json")[1]
    assert json.loads(printed) == {"objectives": {"o": "red"}}
    assert command("table", "objectives", "b.json")[::2] == (
        2,
        "--turn: a value is missing. Choose from: red, blue.\n",
    )
    assert "Did you mean “table check”?" in command("table", "chek", "a.json")[2]


def test_api_gives_what_python_does_and_fits_its_description(client):
    description = client.get("/openapi.json").json()
    asked = {
        "/api/table/check": ({}, ILLEGAL, rubezh.check_deployment(ILLEGAL)),
        "/api/table/objectives": ({"turn": "red"}, TAKEN, rubezh.objectives(TAKEN, "red")),
    }
    for path, (options, position, result) in asked.items():
        answer = client.post(path, params=options, json=position).json()
        assert answer == result.to_dict()
        shape = description["paths"][path]["post"]["responses"]["200"]["content"][
            "application/json"
        ]
        jsonschema.validate(answer, shape["schema"] | {"components": description["components"]})
        picture = client.post(path, params=options | {"format": "png"}, json=position)
        assert picture.content == rubezh.card(result)
    assert client.post("/api/table/objectives", json=TAKEN).status_code == 422


@pytest.mark.parametrize(("position", "marked"), [(LEGAL, False), (ILLEGAL, True)])
def test_picture_marks_the_faults(position, marked):
    position = copy.deepcopy(position)
    position["red"]["platoons"][0]["teams"][0]["id"] = "</text><b>&"
    result = rubezh.check_deployment(position)
    texts = [node.text for node in ElementTree.fromstring(rubezh.card(result, "svg")).iter()]
    assert "</text><b>&" in texts
    assert ("D4" in texts) == marked
    colours = Image.open(io.BytesIO(rubezh.card(result))).convert("RGB").getcolors(1 << 20)
    assert (sum(count for count, rgb in colours if rgb == (0xF4, 0xC2, 0x0D)) > 500) == marked
