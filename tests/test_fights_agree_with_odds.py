from collections import Counter
from functools import cache
from itertools import product
from math import sqrt

import pytest
from hypothesis import given, settings
from support import attack, battles

import rubezh
from rubezh.battle.fight import fight
from rubezh.core.names import ARMS, SIDES

FIGHTS = 400


def measures(result):
    yield ("margin", result.margin)
    for side in SIDES:
        army = result.army(side)
        yield (side, "advance", army.advances)
        yield (side, "losses", army.losses.total())
        yield (side, "aircraft_lost", army.aircraft_lost.total())
        yield (side, "intel", army.intel)


def chances(odds):
    result = {("margin", int(value)): p for value, p in odds["margin"].items()}
    for side in SIDES:
        advance = odds[side]["advance"]
        result |= {(side, "advance", True): advance, (side, "advance", False): 1 - advance}
        for key in ("losses", "aircraft_lost", "intel"):
            result |= {(side, key, int(value)): p for value, p in odds[side][key].items()}
    return result


def assert_agreement(battle):
    odds = rubezh.odds(battle, explain=True).to_dict()
    fights = [rubezh.fight(battle, seed) for seed in range(FIGHTS)]
    seen = Counter(measure for result in fights for measure in measures(result))
    expected = chances(odds)
    assert all(expected.get(measure, 0) > 0 for measure in seen), "the impossible was rolled"
    # Running totals, as they show a shift of the whole distribution that single values would hide.
    gap = Counter()
    for measure in sorted(expected):
        gap[measure[:-1]] += seen[measure] / FIGHTS - expected[measure]
        assert abs(gap[measure[:-1]]) < 2.3 / sqrt(FIGHTS), measure
    for side in SIDES:
        for arm, mean in odds[side]["losses_by_arm"].items():
            lost = [result.army(side).losses[arm] for result in fights]
            assert abs(sum(lost) / FIGHTS - mean) < 2.3 * max(1, *lost) / sqrt(FIGHTS), (side, arm)


@settings(max_examples=40)
@given(battles())
def test_random_fights_agree_with_the_odds(battle):
    assert_agreement(rubezh.load_battle(battle))


def numbers(values, path=()):
    for key, value in values.items():
        if isinstance(value, dict):
            yield from numbers(value, (*path, key))
        else:
            yield (*path, key), value


def changed(path, value):
    if isinstance(value, bool):
        value = not value
    elif isinstance(value, int):
        value += 1
    elif isinstance(value, list):
        value = [2, *value[1:]] if path[-1] == "faces" else value[::-1]
    else:
        value = {"fixed": "scaled", "successes": "dice"}[value]
    for key in reversed(path):
        value = {key: value}
    return value


SENT = {"recon": 3, "counter_sabotage": {"special_forces": 1, "infantry": 3}}
WATCH = {"infantry": 9, "artillery": 4, "special_forces": 4, "intel": 2, "cover": 2}
AIR = {"fighters": 1, "multirole": 1, "bombers": 1}
TRIALS = [
    {
        "hex": {"terrain": 4, "size": 9},
        "red": attack(infantry=5, armour=3, artillery=1, special_forces=2, engineers=1, **AIR),
        "blue": {"infantry": 3, "artillery": 4, "air_defence": 4, "command": 1},
    },
    {
        "luck": "scaled",
        "rounds": 4,
        "red": attack(infantry=13, artillery=1),
        "blue": {"infantry": 6, "armour": 2, "engineers": 4},
    },
    {"red": attack(infantry=8), "blue": {"infantry": 6, "engineers": 3}},
    {
        "red": WATCH | {"operations": SENT | {"bombard": {"guns": 4}}},
        "blue": WATCH | {"operations": SENT},
    },
    {
        "red": WATCH | {"operations": {"bombard": {"guns": 2, "aim": "infantry"}}},
        "blue": WATCH | {"operations": {"bombard": {"guns": 1}}},
    },
]
# These two decide only what input is allowed, and have tests of their own.
LIMITS = [("battle", "luck", "max_command"), ("battle", "bombardment", "intel_cost")]
STANDARD = {"battle": rubezh.load_rules("standard").to_dict()["battle"]}
CHANGES = {".".join(p[1:]): changed(p, v) for p, v in numbers(STANDARD) if p not in LIMITS}


def outcomes(battle):
    return [list(measures(rubezh.fight(battle, seed))) for seed in range(60)]


@cache
def standard(trial):
    battle = rubezh.load_battle(TRIALS[trial])
    return rubezh.odds(battle).to_dict(), outcomes(battle)


@pytest.mark.parametrize("name", CHANGES)
def test_each_number_changed_alone_moves_fights_and_odds_alike(name):
    moved = []
    for trial, data in enumerate(TRIALS):
        battle = rubezh.load_battle(data, CHANGES[name])
        odds, fights = standard(trial)
        if outcomes(battle) != fights:
            assert rubezh.odds(battle).to_dict() != odds
            moved.append(battle)
    assert moved, "no fight changed"
    assert_agreement(moved[0])


class NeedsDiceError(Exception):
    pass


class ListedDice:
    def __init__(self, pools):
        self.pools = iter(pools)

    def roll(self, name, dice, sides):
        faces = next(self.pools, None)
        if faces is None:
            raise NeedsDiceError(dice, sides)
        return faces


def every_fight(battle, pools=(), chance=1.0):
    try:
        yield fight(battle, ListedDice(pools), ""), chance
    except NeedsDiceError as request:
        dice, sides = request.args
        for faces in product(range(1, sides + 1), repeat=dice):
            yield from every_fight(battle, (*pools, faces), chance / sides**dice)


LUCK = {"version": "coin", "max_command": 0, "tables": {"coin": {0: {-3: 1, 4: 1}}}}
GUARD = {"special_forces": 1, "infantry": 1}


@pytest.mark.parametrize(
    ("changes", "battle"),
    [
        (
            {"special_forces": {"raises_power": True}, "armour": {"effect": 3, "saves": 2}},
            {
                "rounds": 2,
                "red": {"armour": 1, "special_forces": 1, "infantry": 3},
                "blue": attack(infantry=7),
            },
        ),
        (
            {"armour": {"effect": 0}, "air": {"target_order": ["fighters"]}},
            {
                "red": attack(armour=1, infantry=2, fighters=1, bombers=1),
                "blue": {"air_defence": 2, "artillery": 1, "infantry": 4},
            },
        ),
        (
            {"counter_sabotage": {"lowers": "dice"}},
            {
                "red": {"special_forces": 2, "operations": {"recon": 2}},
                "blue": GUARD | {"operations": {"counter_sabotage": GUARD}},
            },
        ),
        (
            {"counter_battery": {"idle_guns_reply": True}},
            {
                "red": {"artillery": 2, "operations": {"bombard": {"guns": 1}}},
                "blue": {
                    "artillery": 2,
                    "infantry": 1,
                    "intel": 1,
                    "operations": {"bombard": {"guns": 1, "aim": "artillery"}},
                },
            },
        ),
    ],
)
def test_open_readings_match_every_way_that_the_dice_can_fall(changes, battle):
    battle = rubezh.load_battle(battle, {"battle": changes | {"luck": LUCK}})
    odds, counted = rubezh.odds(battle, explain=True).to_dict(), Counter()
    for result, chance in every_fight(battle):
        counted.update(dict.fromkeys(measures(result), chance))
        for side, arm in product(SIDES, ARMS):
            counted[side, arm] += chance * result.army(side).losses[arm]
    expected = chances(odds)
    expected |= {(s, arm): mean for s in SIDES for arm, mean in odds[s]["losses_by_arm"].items()}
    for measure in counted.keys() | expected.keys():
        assert counted[measure] == pytest.approx(expected.get(measure, 0), abs=1e-9), measure
