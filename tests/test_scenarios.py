"""Mission and company files, `rubezh scenarios` and `rubezh selfplay`."""

import json

import jsonschema
import pytest
from play_support import box, field, terrain
from support import refusal

import rubezh
from rubezh.app.reference import example_data, schema
from rubezh.core.ruleset import STANDARD
from rubezh.files.companies import COMPANIES
from rubezh.files.documents import Document
from rubezh.files.missions import MISSIONS, mission_from
from rubezh.present.language import speaker


def test_scenarios_lists_what_selfplay_takes_easiest_first(command, client):
    status, printed, _ = command("scenarios", "--format", "json")
    listed = json.loads(printed)
    assert (status, listed["campaigns"][0], listed["missions"][0]) == (0, "first-war", "lesson")
    assert listed == client.get("api/scenarios").json() == rubezh.scenarios()
    assert "Котёл" in command("scenarios", "--lang", "ru")[1]


def test_missions_cover_the_five_kinds():
    sides = [(m.red, m.blue) for m in map(rubezh.load_mission, MISSIONS.names[1:])]
    assert any(r.reserves == b.reserves == "none" and r.needs == b.needs for r, b in sides)
    assert any(r.reserves == b.reserves == "delayed" for r, b in sides)
    assert any(b.reserves != "none" and b.ambush and not b.needs for r, b in sides)
    assert any(r.zone and max(x for x, _ in r.zone) <= min(x for x, _ in b.zone) for r, b in sides)
    assert any(r.areas and not r.zone for r, b in sides)


def test_companies_between_them_use_every_special_rule():
    companies = [rubezh.load_company(name) for name in COMPANIES.names]
    platoons = [platoon for company in companies for _, platoon in company.each_platoon()]
    assert any(entry.parts for company in companies for entry in company.platoons)
    assert any(platoon.skill == "unknown" for platoon in platoons)
    for key in ("mounted_assault", "is_transport", "attachments"):
        assert any(getattr(platoon, key) for platoon in platoons), key
    for key in ("support", "warriors", "independents"):
        assert any(getattr(company, key) for company in companies), key


@pytest.mark.parametrize("name", MISSIONS.names + COMPANIES.names)
def test_example_file_reads_back_the_same_and_fits_its_schema(name, command):
    kind = "mission" if name in MISSIONS.names else "company"
    load = getattr(rubezh, f"load_{kind}")
    assert command("example", name, "--output", "mine.yaml")[0] == 0
    assert load("mine.yaml") == load(name) == load(example_data(name))
    jsonschema.validate(example_data(name), schema(speaker("en"), kind))


def test_m1_mission_in_centimetres_is_the_same_mission():
    def scaled(value):
        if isinstance(value, list):
            return [each * 2.5 if isinstance(each, int | float) else scaled(each) for each in value]
        return {k: scaled(v) for k, v in value.items()} if isinstance(value, dict) else value

    metric = rubezh.load_mission(scaled(example_data("first-light")) | {"unit": "cm"})
    assert metric.in_inches(STANDARD) == rubezh.load_mission("first-light").in_inches(STANDARD)


_SIDES = "red: {zone: [[0,0],[72,0],[72,9],[0,9]]}\nblue: {zone: [[0,39],[72,39],[72,48]]}\n"
_MISSION = f"name: Mine\n{_SIDES}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- a", "this is not a mission"),
        (_MISSION, "objectives: this is required"),
        (_MISSION + "objectives: [{name: Hill}]", "line 4: objectives[1]: an objective needs"),
        (
            _MISSION + "objectives: [{at: [0, 24]}]",
            "line 4: objectives[1]: the objective does not fit",
        ),
        (_MISSION + "objectives: [{at: [9, 24]}]\nterain: []", "Did you mean “terrain”?"),
        (
            _MISSION.replace("{zone", "{reserves: delayed, zone", 1)
            + "objectives: [{at: [9, 24]}]",
            "line 2: red.edge: this is required. [R3]",
        ),
        (
            _MISSION.replace("{zone", "{needs: 2, zone", 1) + "objectives: [{at: [9, 24]}]",
            "red.needs: must be at most 1",
        ),
        (
            _MISSION.replace("{zone", "{company: tanks, zone", 1) + "objectives: [{at: [9, 24]}]",
            "Did you mean “tank”?",
        ),
        (
            _MISSION
            + "objectives: [{at: [9, 24]}]\n"
            + "terrain: [{kind: woods, outline: [[0,0],[4,4],[4,0],[0,4]]}]",
            "line 5: terrain[1].outline: the outline crosses itself",
        ),
        (
            _MISSION + "objectives: [{at: [9, 9]}]\ntable: [72, 30]",
            "blue.zone: this lies off the table",
        ),
    ],
)
def test_bad_mission_is_refused_with_its_place_and_cause(text, message):
    assert message in str(refusal(rubezh.load_mission, Document(text, "mine.yaml")))


@pytest.mark.parametrize(
    ("mission", "faults"),
    [
        (field({"zone": box(0, -1, 72, 12)}), [("not_on_table", "red", "zone")]),
        (
            field({"zone": None, "areas": [box(0, 0, 9, 9), box(66, 0, 75, 9)]}),
            [("not_on_table", "red", "areas", 1)],
        ),
        (
            field(objectives=[{"placed_by": "red", "within": box(60, 20, 80, 30)}]),
            [("not_on_table", "objectives", 0, "within")],
        ),
        (field({"zone": box(0, 0, 72, 37)}), [("zones_overlap", "blue", "zone")]),
        (field({"zone": None, "areas": [box(0, 30, 9, 40)]}), [("zones_overlap", "blue", "zone")]),
        (field({"zone": box(0, 0, 72, 36)}, terrain=[terrain("woods", -5, 20, 5, 30)]), []),
    ],
)
def test_d1_zones_lie_wholly_on_the_table_and_apart_but_may_touch(mission, faults):
    try:
        found = mission_from(mission) and []
    except rubezh.BadInputError as error:
        found = [(problem.cause, *problem.path) for problem in error.problems]
    assert found == faults


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "platoons:\n- teams: [rifels]",
            "line 3: platoons[1].teams[1].type: unknown value “rifels”. Did you mean “rifles”?",
        ),
        (
            "platoons:\n- name: Empty",
            "line 3: platoons[1].teams: a platoon needs at least one team",
        ),
        ("platoons:\n- teams: [lorry]", "a platoon that is not all transports"),
        ("platoons:\n- {skill: veteran, parts: [{teams: rifles}]}", "takes only a name"),
        (
            "platoons: [{teams: rifles}]\ncommander: {type: officer, rnge: 3}",
            "Did you mean “range”?",
        ),
        ("platoons: [{teams: rifles}]\nwarriors: [lorry]", "warriors[1]: a transport must belong"),
    ],
)
def test_bad_company_is_refused_with_its_place_and_cause(text, message):
    assert message in str(
        refusal(rubezh.load_company, Document(f"name: Mine\n{text}", "mine.yaml"))
    )


def test_a_comma_after_the_last_team_adds_no_team():
    with_comma, without = (
        rubezh.load_company({"name": "Mine", "platoons": [{"teams": teams}]})
        for teams in ("rifles, rifles,", "rifles, rifles")
    )
    assert with_comma == without


def test_selfplay_swaps_seats_and_repeats_from_a_seed_on_any_processes(command):
    words = ("selfplay", "lesson", "--bots", "greedy,random", "--games", "4", "--seed", "one")
    status, printed, errors = command(*words, "--format", "json")
    series = json.loads(printed)
    assert (status, errors) == (0, "")
    assert series == rubezh.selfplay("lesson", "greedy,random", 4, "one").to_dict()
    assert sum(series["wins"].values()) == sum(series["seats"].values()) == 4 - series["draws"]
    even = rubezh.selfplay("crossroads", ["greedy", "random"], 4, "one").to_dict()
    assert (even["wins"], even["seats"]) == ({"greedy": 4, "random": 0}, {"red": 2, "blue": 2})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lessen"], "Did you mean “lesson”?"),
        (["lesson", "--bots", "gredy,random"], "Did you mean “greedy”?"),
        (["lesson", "--bots", "greedy,random,random"], "one for each side"),
        (["lesson", "--games", "0"], "must be at least 1"),
        (["lesson", "--red", "none.yaml"], "none.yaml: there is no such file"),
    ],
)
def test_selfplay_refuses_bad_input(command, words, message):
    status, _, errors = command("selfplay", *words)
    assert status == 2
    assert message in errors
