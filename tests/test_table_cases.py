"""The shared positions, also turned, mirrored and in centimetres."""

import json
from math import cos, radians, sin

import jsonschema
import pytest
from support import ROOT

import rubezh
from rubezh.app.reference import schema
from rubezh.present.language import speaker

CASES = json.loads((ROOT / "tests/cases/positions.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


def assert_right(case, position):
    if case["command"] == "check":
        answer = rubezh.check_deployment(position).to_dict()
        assert sorted({violation["rule"] for violation in answer["violations"]}) == case["broken"]
        assert answer["legal"] == (not case["broken"])
    else:
        assert rubezh.objectives(position, case["turn"]).to_dict() == {
            "objectives": case["objectives"]
        }


def moved(data, move, turn):
    if isinstance(data, list):
        return [moved(item, move, turn) for item in data]
    if not isinstance(data, dict):
        return data
    result = {key: moved(value, move, turn) for key, value in data.items()}
    for key in data.keys() & {"zone", "area"}:
        result[key] = [move(*corner) for corner in data[key]]
    if "at" in data:
        result |= {"at": move(*data["at"]), "facing": turn(data.get("facing", 0))}
    return result


def size(case):
    return case["position"].get("table", [72, 48])


@each_case
def test_shared_case_is_right_and_fits_the_schema(case):
    assert_right(case, case["position"])
    jsonschema.validate(case["position"], schema(speaker("en"), "position"))


@each_case
def test_mirrored(case):
    width, _ = size(case)
    assert_right(case, moved(case["position"], lambda x, y: [width - x, y], lambda f: -f))


@each_case
def test_turned_with_the_table(case):
    width, depth = size(case)
    position = moved(case["position"], lambda x, y: [y, width - x], lambda f: f + 90)
    assert_right(case, position | {"table": [depth, width]})


@pytest.mark.parametrize(
    "case", [case for case in CASES if case.get("broken") != ["O1"]], ids=lambda case: case["name"]
)
def test_m2_turned_by_any_angle_on_a_larger_table(case):
    for angle in range(7, 360, 29):
        s, c = sin(radians(angle)), cos(radians(angle))
        position = moved(
            case["position"],
            lambda x, y, s=s, c=c: [300 + x * c + y * s, 300 - x * s + y * c],
            lambda facing, angle=angle: facing + angle,
        )
        assert_right(case, position | {"table": [600, 600]})


@each_case
def test_m1_in_the_other_unit(case):
    unit, scale = ("in", 0.4) if case["position"].get("unit") == "cm" else ("cm", 2.5)
    position = moved(case["position"], lambda x, y: [x * scale, y * scale], lambda f: f)
    position.pop("table", None)
    assert_right(case, position | {"unit": unit})
