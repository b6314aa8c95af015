"""Which attacks stand (C7, C11), and joint attacks (C8)."""

import pytest
from war_support import SEEDS, attack, blue, defend, gold, green, move, red, war

ALLIES = {"red": {"team": "west"}, "green": {"team": "west"}}


def test_c3_an_army_with_no_order_defends():
    game = war(A=red("0505", 8), X=blue("0504", 8)).turn(A=attack("0504"))
    assert game.battles == [("assault", "0504", "A", "X")]
    assert game.state.last.battles[0].inputs.blue.stance == "defend"


@pytest.mark.parametrize(("rounds", "fought"), [(None, 1), (2, 2)])
def test_c4_an_attack_lasts_its_rounds(rounds, fought):
    game = war(A=red("0505", 30), X=blue("0504", 30)).turn(A=attack("0504", rounds=rounds))
    assert len(game.logged("margin")) == fought


def test_c7_an_attack_on_a_friend_lapses_and_does_not_hold_it():
    game = war(sides=ALLIES, A=red("0505", 8), G=green("0504", 8), X=blue("0909", 1))
    game.turn(A=attack("0504"), G=move("0503"))
    assert (game.at("A", "G"), game.noted("on_a_friend")) == (("0505", "0503"), ["A"])


def test_c7_it_lapses_too_if_a_friend_moves_in():
    game = war(A=red("0505", 8), B=red("0503", 8)).turn(A=attack("0504"), B=move("0504"))
    assert (game.at(*"AB"), game.noted("on_a_friend")) == (("0505", "0504"), ["A"])


def test_c7_an_enemy_that_moves_into_the_hex_is_assaulted():
    game = war(A=red("0505", 8), X=blue("0503", 8)).turn(A=attack("0504"), X=move("0504"))
    assert game.battles == [("assault", "0504", "A", "X")]


def test_c7_an_empty_hex_is_taken_unopposed():
    game = war(A=red("0505", 1)).turn(A=attack("0504"))
    assert (game.at("A"), game.battles, game.holding("0504")) == (("0504",), [], ("red", 0))


def test_c7_an_army_attacked_from_elsewhere_defends_instead():
    game = war(A=red("0505", 8), X=blue("0504", 8), Y=blue("0506", 8))
    game.turn(A=attack("0504"), Y=attack("0505"))
    assert (game.battles, game.noted("gave_up")) == ([("assault", "0505", "Y", "A")], ["A"])


def test_c7_so_does_one_attacked_by_its_target_and_another():
    game = war(A=red("0505", 16), X=blue("0504", 8), Y=blue("0506", 7))
    game.turn(A=attack("0504"), X=attack("0505"), Y=attack("0505"))
    assert game.battles == [("assault", "0505", "X+Y", "A")]


def test_c7_a_collision_after_movement_can_cancel_an_attack():
    game = war(A=red("0505", 9), B=red("0404", 9), X=blue("0506", 9), Y=blue("0604", 9))
    game.turn(A=attack("0506"), B=move("0505"), Y=move("0505"))
    assert game.battles == [("assault", "0505", "Y", "A")]


def test_c7_a_ring_of_attacks_all_cancel():
    game = war(A=red("0505", 8), X=blue("0504", 8), G=green("0604", 8))
    game.turn(A=attack("0504"), X=attack("0604"), G=attack("0505"))
    assert (game.battles, game.noted("gave_up")) == ([], ["A", "G", "X"])


def test_c7_in_a_chain_all_are_judged_at_once():
    game = war(A=red("0502", 8), X=blue("0503", 8), B=red("0504", 8), Y=blue("0505", 8))
    game.turn(A=attack("0503"), X=attack("0504"), B=attack("0505"))
    assert game.battles == [("assault", "0503", "A", "X")]


def test_c7_a_meeting_has_the_smaller_hex_the_fewer_rounds_and_no_cover():
    game = war({"0505": "f"}, {"0505": {"fortification": 2}}, A=red("0504", 9), X=blue("0505", 9))
    game.turn(A=attack("0505", rounds=3), X=attack("0504", rounds=2))
    (battle,) = game.state.last.battles
    assert (battle.step, battle.inputs.hex.size, battle.inputs.rounds) == ("meeting", 2, 2)
    assert game.logged("ground") == []


def test_c7_the_winner_of_a_meeting_advances():
    game = war(A=red("0504", 10), X=blue("0505", 12)).turn(A=attack("0505"), X=attack("0504"))
    assert game.at("A", "X")[1] == "0504"
    assert game.noted("retreated") == ["A"]


def test_c5_c7_rivals_meet_and_the_winner_goes_on_with_what_it_has_left():
    game = war(A=red("0504", 14), G=green("0506", 12), X=blue("0505", 6))
    game.turn(A=attack("0505"), G=attack("0505"))
    assert game.battles == [("meeting", "0505", "A", "G"), ("assault", "0505", "A", "X")]
    assert game.state.last.battles[1].inputs.red.size == 12
    assert game.at("A", "G") == ("0505", "0506")


def test_c7_rivals_that_draw_leave_the_hex_alone():
    game = war(A=red("0504", 12), G=green("0506", 12), X=blue("0505", 6))
    game.turn(A=attack("0505"), G=attack("0505"))
    assert (game.battles, game.at("X")) == ([("meeting", "0505", "A", "G")], ("0505",))


@pytest.mark.parametrize("order", [attack, move])
def test_c7_of_three_teams_on_one_hex_the_two_largest_meet(order):
    game = war(A=red("0404", 5), B=red("0405", 4), X=blue("0504", 7), G=green("0605", 8))
    game.turn(**dict.fromkeys("ABXG", order("0505")))
    assert (game.battles, game.noted("crowded_out")) == ([("meeting", "0505", "A+B", "G")], ["X"])


def test_c3_c7_dice_choose_among_equal_rivals():
    left_out = set()
    for seed in SEEDS:
        game = war(seed=seed, A=red("0404", 9), X=blue("0504", 7), G=gold("0605", 7))
        left_out.add(*game.turn(**dict.fromkeys("AXG", attack("0505"))).noted("crowded_out"))
    assert left_out == {"X", "G"}


@pytest.mark.parametrize(("size", "battles"), [(12, 1), (13, 0)])
def test_c11_attacks_lapse_under_a_quarter_between_them(size, battles):
    game = war(A=red("0505", size), X=blue("0504", 2), Y=blue("0506", 1))
    game.turn(X=attack("0505"), Y=attack("0505"))
    assert (len(game.battles), game.noted("too_weak")) == (battles, ["X", "Y"] * (1 - battles))


@pytest.mark.parametrize(
    ("size", "battle"), [(4, ("meeting", "0504", "X", "A")), (5, ("assault", "0505", "X+Y", "A"))]
)
def test_c11_an_armys_own_target_is_not_counted_with_the_others(size, battle):
    game = war(A=red("0505", 20), X=blue("0504", 10), Y=blue("0506", size))
    assert game.turn(A=attack("0504"), X=attack("0505"), Y=attack("0505")).battles == [battle]


def test_c11_a_token_that_attacks_back_is_assaulted():
    game = war(A=red("0505", 20), X=blue("0504", 4)).turn(A=attack("0504"), X=attack("0505"))
    assert game.battles == [("assault", "0504", "A", "X")]


@pytest.mark.parametrize(("size", "fires"), [(4, True), (5, False)])
def test_c11_a_token_does_not_cancel_operations(size, fires):
    game = war(A=red("0505", 16, artillery=4), X=blue("0504", 20), Y=blue("0506", size))
    game.turn(A=defend("0504", guns=4), Y=attack("0505"))
    assert bool(game.logged("bombardment")) == fires


def test_c8_allies_fight_as_one_under_their_best_command():
    game = war(
        sides=ALLIES,
        A=red("0504", 9, bombers=1), G=green("0506", 2, armour=3, command=2), X=blue("0505", 8),
    )  # fmt: skip
    game.turn(A=attack("0505"), G=attack("0505"))
    joint = game.state.last.battles[0].inputs.red
    assert (joint.infantry, joint.armour, joint.bombers, joint.command) == (11, 3, 1, 2)
    assert (game.at("A", "G"), game["A"].command) == (("0505", "0506"), 0)


def test_c8_the_named_lead_advances_and_gives_the_rounds_and_boost():
    game = war(A=red("0504", 12), B=red("0506", 4), X=blue("0505", 8))
    game.turn(A=attack("0505", rounds=3), B=attack("0505", lead=True, rounds=2, boost=("armour",)))
    inputs = game.state.last.battles[0].inputs
    assert (game.at(*"AB"), inputs.rounds, inputs.red.boost) == (("0504", "0505"), 2, ("armour",))


def test_c8_only_the_lead_enters_an_empty_hex():
    game = war(A=red("0504", 3), B=red("0506", 4)).turn(A=attack("0505"), B=attack("0505"))
    assert game.at(*"AB") == ("0504", "0505")


def test_c8_losses_are_shared_by_size_largest_remainders_first():
    """Five losses are 2.5, 1.67 and 0.83."""
    game = war(A=red("0504", 15), B=red("0506", 10), C=red("0404", 5), X=blue("0505", 30))
    game.turn(**dict.fromkeys("ABC", attack("0505")))
    assert [game[name].size for name in "ABC"] == [13, 8, 4]


def test_c8_dice_give_the_odd_loss_to_one_of_two_equals():
    sizes = set()
    for seed in SEEDS:
        game = war(seed=seed, A=red("0504", 9), B=red("0506", 9), X=blue("0505", 18))
        game.turn(A=attack("0505", lead=True), B=attack("0505"))
        sizes.add((game["A"].size, game["B"].size))
    assert sizes == {(7, 8), (8, 7)}


def test_c8_each_takes_its_share_by_its_own_loss_order():
    game = war(
        A=red("0504", 3, engineers=3, loss_order=["engineers"]),
        B=red("0506", 3, engineers=3),
        X=blue("0505", 6, engineers=6),
    )
    game.turn(A=attack("0505"), B=attack("0505"))
    assert [(game[name].infantry, game[name].engineers) for name in "AB"] == [(3, 2), (2, 3)]


def test_c8_aircraft_are_lost_by_those_that_flew_them():
    game = war(A=red("0504", 30), B=red("0506", 9, fighters=2), X=blue("0505", air_defence=30))
    game.turn(A=attack("0505"), B=attack("0505"))
    assert (game["A"].fighters, game["B"].fighters) == (0, 0)


def test_c8_if_the_lead_is_destroyed_another_advances():
    rules = {"battle.damage.power_divisor": 1}
    game = war(rules=rules, A=red("0504", 1), B=red("0506", 12), X=blue("0505", 9))
    game.turn(A=attack("0505", lead=True), B=attack("0505"))
    assert game.at(*"AB") == (None, "0505")
