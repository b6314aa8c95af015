"""Advances and retreats (C9), and passive battles (C10)."""

import pytest
from war_support import SEEDS, attack, blue, defend, green, move, red, war


def cornered(ways=(), **keys):
    """A drives X, left with 14 units, out of 0505. Its only dry ways out are `ways`."""
    water = {label: "~" for label in ("0404", "0405", "0506", "0604", "0605") if label not in ways}
    keys = {"A": red("0504", 21), "X": blue("0505", 19), "Z": blue("0909", 1)} | keys
    return war(water, **keys)


def driven_out(*ways, orders=None, **keys):
    return cornered(ways, **keys).turn(A=attack("0505"), **orders or {})


@pytest.mark.parametrize(("level", "after"), [(0, 0), (2, 1)])
def test_c9_an_advance_takes_the_hex_and_lowers_its_fortification(level, after):
    game = war({}, {"0505": {"fortification": level}}, A=red("0504", 20), X=blue("0505", 16))
    game.turn(A=attack("0505"))
    assert (game.at("A"), game.holding("0505")) == (("0505",), ("red", after))


def test_c9_a_failed_attack_changes_nothing_on_the_map():
    game = war({}, {"0505": {"fortification": 2}}, A=red("0504", 17), X=blue("0505", 16))
    game.turn(A=attack("0505"))
    assert (game.at("A", "X"), game.holding("0505")) == (("0504", "0505"), ("blue", 2))


def test_c9_a_retreat_goes_to_the_free_hex_farthest_from_the_attackers():
    game = driven_out("0404", "0604", "0605")
    assert (game.at("X"), game.holding("0605")) == (("0605",), ("blue", 0))


def test_c3_c9_dice_choose_among_the_farthest():
    ends = {driven_out("0404", "0405", "0506", "0605", seed=seed).hexes["X"] for seed in SEEDS}
    assert ends == {"0405", "0506", "0605"}


def test_c9_a_free_hex_comes_before_a_token_and_a_token_before_a_friend():
    others = {"T": red("0506", 3), "Y": blue("0605", 5)}
    assert driven_out("0404", "0506", "0605", **others).at("X", "T") == ("0404", "0506")
    assert driven_out("0506", "0605", **others).at("X", "T") == ("0506", None)


def test_c9_c11_a_token_is_weighed_against_what_is_left():
    game = driven_out("0506", "0605", T=red("0506", 4), Y=blue("0605", 5))
    assert (game.at("X", "T"), game.noted("merged")) == ((None, "0506"), ["X"])
    assert game["Y"].size == 19


def test_c9_with_only_the_attackers_hex_free_it_is_destroyed_with_its_aircraft():
    game = driven_out(X=blue("0505", 19, fighters=1))
    assert (game.at("A", "X"), game.noted("trapped")) == (("0505", None), ["X"])


def test_c9_an_ally_is_no_refuge_even_if_it_is_tiny():
    sides = {"blue": {"team": "east"}, "green": {"team": "east"}}
    game = driven_out("0506", sides=sides, G=green("0506", 1))
    assert (game.noted("trapped"), game.at("G")) == (["X"], ("0506",))


def test_c9_retreats_come_after_all_advances():
    taken = driven_out("0506", B=red("0507", 9), orders={"B": attack("0506")})
    left = driven_out("0506", B=red("0506", 9), orders={"B": attack("0507")})
    assert (taken.at("X"), left.at("X")) == ((None,), ("0506",))


def contest(size, **keys):
    """X and Y are both driven out, and 0506 is the only way for either."""
    water = dict.fromkeys(("0404", "0405", "0604", "0605", "0406", "0407", "0606", "0607"), "~")
    armies = {"A": red("0504", 21), "X": blue("0505", 19), "B": red("0508", size + 2)}
    game = war(water, Y=green("0507", size), **armies, **keys)
    return game.turn(A=attack("0505"), B=attack("0507"))


@pytest.mark.parametrize(("size", "trapped"), [(18, "Y"), (20, "X")])
def test_c9_the_largest_retreats_first(size, trapped):
    assert contest(size).noted("trapped") == [trapped]


def test_c3_c9_dice_say_which_of_two_equals_retreats_first():
    assert {contest(19, seed=seed).noted("trapped")[0] for seed in SEEDS} == {"X", "Y"}


def test_a6_an_army_destroyed_in_battle_loses_its_aircraft_too():
    game = war(A=red("0504", 30), X=blue("0505", 2, bombers=2)).turn(A=attack("0505"))
    assert (game.hexes, game.noted("destroyed")) == ({"A": "0505"}, ["X"])


def passive_pairs(game):
    battles = [battle for battle in game.state.last.battles if battle.step == "passive"]
    return {"".join(sorted(party.names[0].en for party in each.parties)) for each in battles}


def test_c10_every_pair_of_idle_neighbouring_enemies_fights():
    game = war(
        A=red("0505", 5), B=red("0404", 5), X=blue("0504", 5), G=green("0604", 5), Y=blue("0507", 5)
    )
    assert passive_pairs(game.turn()) == {"AX", "BX", "AG", "GX"}
    assert passive_pairs(game.turn(Y=move("0506"))) == {"AX", "BX", "AG", "GX", "AY"}
    assert passive_pairs(game.turn(B=attack("0504"))) == {"AG", "AY"}


def test_c10_p2_harms_an_army_once_a_turn():
    game = war(A=red("0505", 5), X=blue("0504", 11), Y=blue("0506", 11), G=green("0405", 11))
    assert game.turn()["A"].size == 4
    assert game.turn()["A"].size == 3


def test_c10_operations_are_carried_out_against_their_target_only():
    game = war(
        A=red("0505", 2, artillery=3, special_forces=3), X=blue("0504", 8), Y=blue("0506", 8)
    )
    game.turn(A=defend("0506", guns=3, recon=3, guards=2))
    for kind in ("bombardment", "recon", "counter_sabotage"):
        assert [event[:2] for event in game.logged(kind)] == [("A", "Y")]


def test_c10_there_are_no_operations_against_an_army_that_has_fought():
    game = war(A=red("0505", artillery=8), B=red("0503", 8), X=blue("0504", 8))
    game.turn(A=defend("0504", guns=8), B=attack("0504"))
    assert (game.logged("bombardment"), game.noted("no_operations")) == ([], ["A"])


def shelled(north, south, reply=None, **keys):
    game = war(
        A=red("0505", 8, artillery=4),
        X=blue("0504", 4, artillery=6),
        Y=blue("0506", 4, artillery=6),
        **keys,
    )
    game.turn(A=reply or defend(), X=defend("0505", guns=north), Y=defend("0505", guns=south))
    return [(*names, len(e["roll"]["faces"])) for *names, e in game.logged("counter_battery")]


def test_c10_counter_battery_fire_answers_the_enemy_that_fired_most():
    assert (shelled(3, 2), shelled(2, 3)) == ([("A", "X", 4)], [("A", "Y", 4)])
    assert {tuple(shelled(3, 3, seed=seed)) for seed in SEEDS} == {
        (("A", "X", 4),),
        (("A", "Y", 4),),
    }


def test_c10_guns_that_bombard_one_enemy_do_not_answer_another():
    assert shelled(2, 3, defend("0504", guns=1)) == []
    rules = {"battle.counter_battery.idle_guns_reply": True}
    assert ("A", "Y", 3) in shelled(2, 3, defend("0504", guns=1), rules=rules)


def test_c10_guns_that_fought_and_retreated_into_an_army_do_not_fire_again():
    game = cornered(
        ["0506"],
        A=red("0504", 40),
        X=blue("0505", 26, artillery=4),
        Y=blue("0506", 9, artillery=2),
        B=red("0507", 20, artillery=3),
    )
    game.turn(A=attack("0505"), B=defend("0506", guns=3))
    assert game.noted("merged") == ["X"]
    assert [len(event["roll"]["faces"]) for *_, event in game.logged("counter_battery")] == [2]


def test_c5_c10_passive_battles_start_from_one_state_and_their_damage_adds_up():
    game = war(
        rules={"battle.bombardment.blind_on": 1},
        A=red("0505", artillery=5),
        X=blue("0504", 3, artillery=3),
        Y=blue("0506", 3, artillery=3),
    )
    game.turn(A=defend("0506", guns=5), X=defend("0505", guns=3), Y=defend("0505", guns=3))
    assert (game.at("A"), game["Y"].size) == ((None,), 1)


def test_p5b_terrain_and_fortification_are_cover():
    game = war(
        {"0504": "f"},
        {"0504": {"fortification": 2}},
        rules={"battle.bombardment.blind_on": 1},
        A=red("0505", artillery=10),
        X=blue("0504", 10),
    )
    assert game.turn(A=defend("0504", guns=10))["X"].size == 3


def test_c2_intel_is_gained_kept_and_spent_by_an_army():
    rules = {"battle.recon.success_on": 1, "battle.recon.lost_up_to": 0}
    game = war(rules=rules, A=red("0505", artillery=2, special_forces=3), X=blue("0504", 5))
    assert game.turn(A=defend("0504", recon=3))["A"].intel == 3
    assert game.turn(A=defend("0504", guns=2, aim="armour"))["A"].intel == 2
