"""Battles to test with, dice that show what a test says, and comparisons of odds."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

import rubezh
from rubezh.battle.fight import fight
from rubezh.core.names import AIRCRAFT, ARMS

ROOT = Path(__file__).parents[1]
CASES = json.loads((ROOT / "tests/cases/battles.json").read_text(encoding="utf-8"))
WORKED_EXAMPLE = CASES[0]["battle"]


class ScriptedDice:
    """Gives the faces listed for a pool. Every other die shows 3."""

    def __init__(self, script):
        self.script = {name if name[0].isdigit() else f"1/{name}": f for name, f in script.items()}

    def roll(self, name, dice, sides):
        faces = self.script.pop(name, [3] * dice)
        assert len(faces) == dice, f"{name} rolls {dice} dice"
        return faces


def rolled(red, blue, dice=(), changes=None, **battle):
    script = ScriptedDice(dict(dice))
    loaded = rubezh.load_battle({"red": red, "blue": blue, **battle}, {"battle": changes})
    result = fight(loaded, script, "scripted")
    assert not script.script, "these pools were not rolled"
    return result


def attack(**army):
    return {"stance": "attack", **army}


def events(result, kind, side=None):
    return [e for e in result.log if e.kind == kind and side in (None, e.side)]


def fact(result, kind, side, name):
    return events(result, kind, side)[0].facts[name]


def refusal(function, *arguments, **options):
    with pytest.raises(rubezh.BadInputError) as caught:
        function(*arguments, **options)
    return caught.value


def assert_same_odds(got, expected, place=""):
    if isinstance(expected, dict):
        expected = {str(key): value for key, value in expected.items()}
        for key in got.keys() | expected.keys():
            assert key in got or expected[key] < 1e-15, f"{place}/{key} is left out"
            assert_same_odds(got.get(key, 0), expected.get(key, 0), f"{place}/{key}")
    elif isinstance(expected, str):
        assert got == expected, place
    else:
        assert 0 <= got <= 1, place
        assert abs(got - expected) < 1e-9, place


@st.composite
def armies(draw, most, stance):
    count = st.integers(0, most)
    army = {kind: draw(count) for kind in (*ARMS, *AIRCRAFT)}
    army[draw(st.sampled_from(ARMS))] += 1
    arms = st.lists(st.sampled_from(ARMS), max_size=4)
    recon = draw(st.integers(0, army["special_forces"]))
    army["operations"] = {
        "recon": recon,
        "counter_sabotage": {
            "special_forces": draw(st.integers(0, army["special_forces"] - recon)),
            "infantry": draw(st.integers(0, army["infantry"])),
        },
        "bombard": {
            "guns": draw(st.integers(0, army["artillery"])),
            "aim": draw(st.none() | st.sampled_from(ARMS)),
        },
    }
    return army | {
        "stance": stance,
        "command": draw(st.integers(0, 3)),
        "loss_order": draw(arms),
        "boost": draw(arms),
        "intel": 1,
        "cover": draw(st.integers(0, 3)),
    }


@st.composite
def battles(draw, most=5, rounds=4, stances=("attack", "defend")):
    ground = st.integers(0, 4)
    return {
        "luck": draw(st.sampled_from(["fixed", "scaled"])),
        "rounds": draw(st.integers(1, rounds)),
        "hex": {key: draw(ground) for key in ("size", "terrain", "fortification")},
        "red": draw(armies(most, draw(st.sampled_from(stances)))),
        "blue": draw(armies(most, draw(st.sampled_from(("attack", "defend"))))),
    }
