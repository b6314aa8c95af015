import pytest
from support import events, fact, rolled


def gunners(guns, aim=None, **army):
    operations = {"bombard": {"guns": guns, "aim": aim}}
    return {"artillery": guns, "intel": 1, "operations": operations, **army}


def scouts(count):
    return {"special_forces": count, "operations": {"recon": count}}


def guards(special_forces, infantry):
    sent = {"special_forces": special_forces, "infantry": infantry}
    return sent | {"operations": {"counter_sabotage": sent}}


def test_p1_only_power_and_luck_count_and_there_is_one_round():
    red = {"armour": 2, "artillery": 2, "special_forces": 1, "bombers": 9}
    result = rolled(red, {"air_defence": 4}, {"red/luck": [5]}, rounds=5)
    assert (result.margin, len(result.rounds)) == (3, 1)
    assert {event.rule for event in result.log} == {"L2", "P1"}


@pytest.mark.parametrize(("luck", "lost"), [(8, 0), (9, 1)])
def test_p2_army_weaker_by_6_takes_1_damage(luck, lost):
    result = rolled({"infantry": 4}, {"infantry": 4}, {"red/luck": [luck]})
    assert result.blue.losses.total() == lost


def test_p3_scouts_succeed_on_5_and_are_lost_on_1():
    result = rolled(scouts(5), {"infantry": 5}, {"red/P3/special_forces": [1, 2, 4, 5, 6]})
    assert (result.red.intel, result.red.losses) == (2, {"special_forces": 1})
    assert events(result, "recon")[0].roll.marks == ["loss", "miss", "miss", "hit", "hit"]


def test_p4_guards_cancel_successes_and_take_losses():
    dice = {
        "red/P3/special_forces": [5, 5, 6, 6],
        "blue/P4/special_forces": [1, 3, 4],
        "blue/P4/infantry": [2, 5, 6],
    }
    result = rolled(scouts(4), guards(3, 3), dice)
    assert result.red.intel == 2
    assert result.blue.losses == {"special_forces": 1, "infantry": 1}


def test_p4a_guards_roll_even_if_nobody_comes():
    result = rolled({"infantry": 2}, guards(0, 2), {"blue/P4/infantry": [1, 6]})
    assert (result.blue.losses, result.red.intel) == ({"infantry": 1}, 0)


def test_p4_other_reading_lowers_each_scouts_die():
    dice = {"red/P3/special_forces": [2, 3, 5, 6], "blue/P4/special_forces": [4]}
    result = rolled(scouts(4), guards(1, 0), dice, {"counter_sabotage": {"lowers": "dice"}})
    assert (result.red.intel, result.red.losses.total()) == (1, 1)


def test_p5_blind_fire_hits_on_2():
    result = rolled(gunners(3), {"infantry": 5}, {"red/P5": [1, 2, 6]})
    assert (result.blue.losses, result.red.intel_spent) == ({"infantry": 2}, 0)


def test_p5a_aimed_fire_hits_on_4_and_wastes_the_excess():
    result = rolled(gunners(4, "armour"), {"infantry": 5, "armour": 1}, {"red/P5": [3, 4, 5, 6]})
    assert result.blue.losses == {"armour": 1}
    assert (fact(result, "aimed_fire", "red", "wasted"), result.red.intel_spent) == (2, 1)


def test_p5_no_guns_is_no_bombardment():
    result = rolled(gunners(0, "armour", infantry=3), {"artillery": 3})
    assert not events(result, "counter_battery")
    assert result.red.intel_spent == 0


@pytest.mark.parametrize(("cover", "lost"), [(1, 4), (2, 3), (9, 3)])
def test_p5b_cover_stops_half_the_hits_at_most(cover, lost):
    assert rolled(gunners(5), {"infantry": 9, "cover": cover}).blue.losses.total() == lost


def test_p6_reply_is_rolled_by_the_guns_at_the_start_and_capped_by_guns_that_fired():
    red = gunners(2, "artillery", artillery=5)
    result = rolled(red, {"artillery": 4}, {"red/P5": [6, 6], "blue/P6": [2, 3, 4, 5]})
    assert (result.red.losses, result.blue.losses) == ({"artillery": 2}, {"artillery": 2})


@pytest.mark.parametrize(("reply", "dice"), [(False, []), (True, [3])])
def test_p6_army_that_bombards_replies_only_in_the_other_reading(reply, dice):
    changes = {"counter_battery": {"idle_guns_reply": reply}}
    result = rolled(gunners(2), gunners(1, artillery=4), changes=changes)
    assert [len(event.roll.faces) for event in events(result, "counter_battery")] == dice


def test_p7_named_losses_come_before_other_damage():
    blue = guards(0, 1) | {"armour": 2}
    result = rolled(gunners(1), blue, {"blue/P4/infantry": [1]})
    assert result.blue.losses == {"infantry": 1, "armour": 1}
