import pytest
from support import WORKED_EXAMPLE, attack, events, fact, rolled


def strength(result, side):
    return fact(result, "strength", side, "strength")


def test_worked_example_comes_out_as_in_the_rules():
    dice = {
        "blue/B3": [3],
        "red/B4": [1, 4, 6],
        "blue/B4": [1, 5],
        "red/B5": [2, 4, 5],
        "red/luck": [5],
        "blue/luck": [2, 9],
    }
    result = rolled(dice=dice, **WORKED_EXAMPLE)
    assert (strength(result, "red"), strength(result, "blue")) == (22, 16)
    assert events(result, "successes")[0].facts == {"successes": 6, "needed": 3, "engineers": 2}
    assert (result.red.losses, result.blue.losses) == ({}, {"infantry": 5})
    assert result.red.advances


def test_a5_aircraft_add_no_power_and_absorb_no_damage():
    result = rolled(attack(infantry=1, bombers=1), {"infantry": 11})
    assert fact(result, "damage", "blue", "fire") == 0
    assert result.red.destroyed
    assert not result.red.aircraft_lost


def test_a6_named_arms_go_first_and_the_rest_follow_in_order():
    blue = {"infantry": 1, "armour": 1, "engineers": 1, "artillery": 1, "air_defence": 1}
    result = rolled(attack(infantry=9), blue | {"loss_order": ["air_defence"]}, hex={"size": 3})
    assert list(result.blue.losses) == ["air_defence", "infantry"]
    result = rolled(attack(infantry=13), blue)
    assert list(result.blue.losses) == [
        "infantry", "armour", "engineers", "artillery", "air_defence",
    ]  # fmt: skip


def test_a7_operations_are_skipped_in_an_active_battle_and_the_log_says_so():
    result = rolled(attack(infantry=4), {"artillery": 2, "operations": {"bombard": {"guns": 2}}})
    assert [event.side for event in events(result, "operations_skipped")] == ["blue"]
    assert not events(result, "bombardment")


@pytest.mark.parametrize(
    ("boost", "values"),
    [
        ([], {"artillery": 6}),
        (["engineers"], {"artillery": 6}),
        (["armour", "engineers", "infantry"], {"armour": 4, "infantry": 3}),
        (["armour", "infantry", "armour"], {"armour": 4, "infantry": 3}),
        (["infantry", "infantry", "armour"], {"armour": 2, "infantry": 5}),
        (["special_forces"], {"special_forces": 11}),
    ],
)
def test_b2_points_are_dealt_in_turn_to_arms_that_have_units(boost, values):
    red = attack(infantry=1, armour=1, artillery=1, special_forces=6, boost=boost)
    result = rolled(red, {"special_forces": 1})
    assert fact(result, "boost", "red", "values") == values
    assert fact(result, "strength", "red", "parts")[0] == ["A2", 9]


def test_b2_other_reading_raises_power_but_not_units():
    changes = {"special_forces": {"raises_power": True}}
    result = rolled(attack(artillery=1, special_forces=3), {"infantry": 60}, changes=changes)
    assert fact(result, "strength", "red", "parts")[0] == ["A2", 7]
    assert result.red.losses.total() == 4


def test_b3_air_defence_works_down_from_bombers_and_stops_when_the_sky_is_clear():
    red = attack(infantry=9, bombers=1, multirole=1, fighters=1)
    result = rolled(red, {"air_defence": 8}, {"blue/B3": [3, 4, 2, 3, 1, 2, 6, 6]})
    roll = events(result, "air_defence")[0].roll
    assert roll.faces == [3, 4, 2, 3, 1, 2]
    assert fact(result, "air_defence", "blue", "targets") == {
        "bombers": 4,
        "multirole": 3,
        "fighters": 2,
    }
    assert roll.marks == ["miss", "hit"] * 3
    assert result.red.aircraft_lost == {"bombers": 1, "multirole": 1, "fighters": 1}


def test_b3a_surviving_aircraft_add_strength():
    red = attack(armour=1, bombers=2, multirole=1, fighters=1)
    result = rolled(red, {"armour": 1, "air_defence": 1}, {"blue/B3": [6]})
    assert strength(result, "red") == 1 + 3 + (3 + 2 + 1)


def test_b4_artillery_never_misses_in_attack_and_misses_on_1_in_defence():
    result = rolled(attack(artillery=2), {"artillery": 2}, {"red/B4": [1, 1], "blue/B4": [1, 2]})
    assert (strength(result, "red"), strength(result, "blue")) == (5 - 2, 5 - 4)


def test_b5_armour_rolls_its_lead_and_saves_its_own_damage():
    result = rolled(attack(infantry=18, armour=1), {"armour": 4}, {"blue/B5": [1, 2, 6]})
    assert strength(result, "red") == 19 + 3 + 3 - 2
    assert fact(result, "damage", "blue", "damage") == 19 // 6 + 8 - 2


def test_b6_infantry_lead_is_capped_by_hex_size():
    result = rolled(attack(infantry=9), {"infantry": 1}, hex={"size": 2})
    assert strength(result, "red") == 9 + 3 + 2


@pytest.mark.parametrize(("engineers", "penalty"), [(0, -3), (2, -1), (5, 0)])
def test_b7_engineers_cancel_the_ground_down_to_0(engineers, penalty):
    ground = {"terrain": 2, "fortification": 1}
    result = rolled(attack(infantry=1, engineers=engineers), {"infantry": 1}, hex=ground)
    assert strength(result, "red") == 1 + engineers + 3 + penalty


def test_b7_b9_ground_and_engineers_do_not_count_in_a_meeting():
    result = rolled(attack(infantry=4), attack(engineers=4), hex={"terrain": 3, "size": 1})
    assert (result.margin, fact(result, "successes", "red", "needed")) == (1, 1)
    assert result.red.advances


def test_b8_equal_strength_is_a_draw_and_nobody_advances():
    result = rolled(attack(infantry=3), attack(infantry=3))
    assert events(result, "margin")[0].side is None
    assert not result.red.advances
    assert not result.blue.advances


@pytest.mark.parametrize(("luck", "advances"), [(5, False), (6, True)])
def test_b9_defending_engineers_raise_the_successes_needed(luck, advances):
    result = rolled(
        attack(infantry=7), {"infantry": 5, "engineers": 2}, {"red/luck": [luck]}, hex={"size": 0}
    )
    assert result.red.advances is advances


def test_b10_loser_takes_half_the_margin_rounded_up():
    result = rolled(attack(infantry=12), {"infantry": 12}, {"red/luck": [6]})
    assert (result.red.losses.total(), result.blue.losses.total()) == (2, 4)


def test_b11_attacker_advances_over_a_destroyed_enemy_without_the_successes():
    result = rolled(attack(infantry=12), {"infantry": 2}, hex={"terrain": 14})
    assert result.margin == -1
    assert result.red.advances


def test_b11_destroyed_attacker_does_not_advance():
    result = rolled(attack(infantry=1, bombers=5), {"infantry": 6})
    assert result.margin > 0
    assert not result.red.advances


def test_b12_aircraft_fly_once_and_an_attacker_breaks_off_at_a_third():
    result = rolled(attack(infantry=9, fighters=1), {"engineers": 10}, rounds=10, hex={"size": 0})
    assert [event.round for event in events(result, "air_support")] == [1]
    assert events(result, "break_off")[0].facts == {"lost": 3, "began": 9}
    assert len(result.rounds) == 2


def test_b12_battle_ends_on_an_advance():
    result = rolled(attack(infantry=5), {"infantry": 5}, {"3/red/luck": [4]}, rounds=10)
    assert (len(result.rounds), result.margin, result.red.advances) == (3, 0, True)


def test_l2_command_adds_dice_and_the_highest_is_kept():
    result = rolled(attack(infantry=1, command=2), {"infantry": 1}, {"red/luck": [4, 11, 7]})
    assert fact(result, "luck", "red", "luck") == 11


def test_l3_dice_are_power_by_command_rounded_up():
    dice = {"red/luck": [1, 2, 3, 4, 5, 6, 6], "blue/luck": [1, 1]}
    result = rolled(
        attack(infantry=9, command=1), {"infantry": 5, "command": 3}, dice, luck="scaled"
    )
    assert [event.facts["luck"] for event in events(result, "luck")] == [1, -2]


@pytest.mark.parametrize(("face", "luck"), [(1, -2), (2, 5), (4, 5), (5, 9)])
def test_l4_each_value_takes_as_many_faces_as_its_weight(face, luck):
    table = {"luck": {"max_command": 0, "tables": {"mine": {0: {9: 1, 0: 0, -2: 1, 5: 3}}}}}
    result = rolled(attack(infantry=1), {"infantry": 1}, {"red/luck": [face]}, table, luck="mine")
    event = events(result, "luck", "red")[0]
    assert (event.rule, event.roll.sides, event.facts["luck"]) == ("L4", 5, luck)
