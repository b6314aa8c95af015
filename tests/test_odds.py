import icepool_odds
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, WORKED_EXAMPLE, assert_same_odds, attack, battles, refusal

import rubezh
from rubezh.core.names import AIRCRAFT, ARMS, SIDES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_shared_case_matches(case):
    assert_same_odds(rubezh.odds(case["battle"]).to_dict(), case["odds"])


@settings(max_examples=200)
@given(battles(), st.sampled_from(["standard", "sharp-intel"]))
def test_random_battle_matches_icepool(battle, rules):
    assert_same_odds(rubezh.odds(battle, rules).to_dict(), icepool_odds.odds(battle, rules))


@settings(max_examples=25)
@given(battles(most=40, rounds=1))
def test_large_battle_matches_icepool_though_tails_are_dropped(battle):
    assert_same_odds(rubezh.odds(battle).to_dict(), icepool_odds.odds(battle))


def test_b12_long_stalemate_matches_icepool_though_unlikely_states_are_dropped():
    battle = {
        "rounds": 10,
        "luck": "scaled",
        "red": attack(armour=16, artillery=4),
        "blue": {"artillery": 10, "engineers": 12, "loss_order": ["artillery"]},
    }
    odds = rubezh.odds(battle)
    assert not odds.complete
    assert_same_odds(odds.to_dict(), icepool_odds.odds(battle))


@given(battles())
def test_swapping_the_armies_mirrors_the_odds(battle):
    odds = rubezh.odds(battle).to_dict()
    swapped = rubezh.odds(battle | {"red": battle["blue"], "blue": battle["red"]}).to_dict()
    assert_same_odds(swapped["red"], odds["blue"])
    assert_same_odds(swapped["margin"], {-int(m): p for m, p in odds["margin"].items()})


def test_b12_armies_that_cannot_hurt_each_other_get_an_answer():
    battle = {"rounds": 10, "red": attack(infantry=1), "blue": {"infantry": 1}}
    no_luck = {"battle": {"luck": {"fixed": {"sides": 1}}}}
    assert rubezh.odds(battle, no_luck).to_dict()["red"]["losses"] == {"0": 1.0}
    assert rubezh.odds(battle).red.advance == pytest.approx(0.5)


@pytest.mark.parametrize("stance", ["attack", "defend"])
def test_largest_battle_has_chances_that_sum_to_1(stance):
    army = dict.fromkeys((*ARMS, *AIRCRAFT), 1000)
    red = army | {"stance": stance, "boost": ["armour"], "operations": {"recon": 1000}}
    blue = army | {"armour": 0, "special_forces": 0, "operations": {"bombard": {"guns": 1000}}}
    odds = rubezh.odds({"luck": "scaled", "red": red, "blue": blue}).to_dict()
    for chances in (odds["margin"], *(odds[s][k] for s in SIDES for k in ("losses", "intel"))):
        assert sum(chances.values()) == pytest.approx(1, abs=1e-9)


def test_several_rounds_past_200_units_have_no_odds_but_can_be_rolled():
    battle = {"rounds": 2, "red": attack(infantry=201), "blue": {"infantry": 200}}
    assert refusal(rubezh.odds, battle).problems[0].cause == "too_many_for_rounds"
    assert rubezh.fight(battle, "1").to_dict()["fortune"]
    assert rubezh.odds(battle | {"red": attack(infantry=200)}).red.advance > 0
    assert rubezh.odds(battle | {"red": {"infantry": 201}}).to_dict()["kind"] == "passive"


def test_ruleset_with_too_many_outcomes_is_refused():
    rules = {"battle": {key: {"effect": 10} for key in ("special_forces", "armour", "artillery")}}
    red = attack(armour=1000, special_forces=1000, boost=["armour"])
    error = refusal(rubezh.odds, {"red": red, "blue": {"artillery": 1000}}, rules)
    assert error.problems[0].cause == "odds_too_large"


def test_rule_contributions_of_the_worked_example():
    parts = rubezh.odds(WORKED_EXAMPLE, explain=True).to_dict()["margin_by_rule"]
    higher_of_two = sum(max(a, b) for a in range(1, 13) for b in range(1, 13)) / 144
    assert {rule: part["margin"] for rule, part in parts.items()} == pytest.approx(
        {"A2": 2, "B1": 2, "B3a": 1.5, "B4": 4 - 10 / 3, "B5": 1.5, "B6": 1, "B7": -2}
        | {"L2": 6.5 - higher_of_two}
    )


@given(battles(), st.booleans())
def test_explanation_adds_up_to_the_odds(battle, raises_power):
    rules = {"battle": {"special_forces": {"raises_power": raises_power}}}
    odds = rubezh.odds(battle, rules, explain=True).to_dict()

    def mean(chances):
        return pytest.approx(sum(int(value) * p for value, p in chances.items()), abs=1e-9)

    assert sum(part["margin"] for part in odds["margin_by_rule"].values()) == mean(odds["margin"])
    for side in SIDES:
        assert sum(odds[side]["losses_by_arm"].values()) == mean(odds[side]["losses"])


@settings(max_examples=25)
@given(battles(rounds=1, stances=["attack"]))
def test_need_is_the_smallest_number_that_gives_the_chance(battle):
    def advance(kind, more):
        red = battle["red"] | {kind: battle["red"][kind] + more}
        return rubezh.odds(battle | {"red": red}).red.advance

    for kind, more in rubezh.odds(battle, need=0.8).to_dict()["need"]["red"].items():
        if more is None:
            assert advance(kind, 1000 - battle["red"][kind]) < 0.8
        else:
            assert advance(kind, more) >= 0.8 - 1e-9
            assert all(advance(kind, fewer) < 0.8 for fewer in range(more))


def test_need_stops_at_the_limit_of_several_rounds():
    battle = {"rounds": 2, "red": attack(infantry=10), "blue": {"engineers": 200}}
    assert rubezh.odds(battle, need="80%").to_dict()["need"]["red"]["infantry"] is None


@pytest.mark.parametrize("given", [0.8, 80, "80%", "0,8", " 80 % "])
def test_need_reads_a_chance_as_people_write_it(given):
    assert rubezh.odds(WORKED_EXAMPLE, need=given).to_dict()["need"]["chance"] == 0.8


@pytest.mark.parametrize("given", [0, 1, 100, -5, "nan", "most"])
def test_need_refuses_what_is_not_a_chance(given):
    assert refusal(rubezh.odds, WORKED_EXAMPLE, need=given).problems[0].cause == "not_a_chance"
