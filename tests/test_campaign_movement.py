"""Orders (C4), movement (C6), tokens on the march (C11), owning (C17) and merging (C18)."""

from dataclasses import replace

import pytest
from war_support import SEEDS, attack, blue, defend, fortify, green, move, red, war

ALLIES = {"red": {"team": "west"}, "green": {"team": "west"}}


def capped(armies):
    return {"red": {"max_armies": armies}}


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (attack("0503"), "not_adjacent"),
        (attack(""), "needs_hex"),
        (fortify(), "no_engineers"),
        (move("0505"), "already_there"),
        (move("0504", leave=6), "leaves_too_many"),
        (move("0504", leave={"infantry": 5, "artillery": 1}), "empty_part"),
        (move("0504", leave={"bombers": 1}), "empty_part"),
        (move("0504", rounds=2), "only_with_attack"),
        (attack("0504", merge=True), "only_with_move"),
        (replace(defend("0504", guns=1), do="attack"), "only_with_defend"),
        (defend("0503", guns=1), "not_adjacent"),
        (defend("0504", guns=2), "too_many_sent"),
        (defend("0504", guns=1, aim="armour"), "aim_without_intel"),
    ],
)
def test_c4_an_impossible_order_is_refused(order, cause):
    assert war(A=red("0505", 5, artillery=1, bombers=1)).faults(A=order) == [cause]


def test_c4_loss_order_and_boost_stand_until_changed():
    game = war(A=red("0505", 6, engineers=6), X=blue("0504", 12))
    game.turn(A=defend(loss_order=("engineers",), boost=("infantry",))).turn(X=attack("0505"))
    assert game["A"].infantry == 6 > game["A"].engineers
    assert game.turn(A=defend(loss_order=()))["A"].loss_order == ()
    assert game["A"].boost == ("infantry",)


def test_c2_c4_aircraft_and_intel_travel_or_are_left_behind():
    game = war(A=red("0505", 9, bombers=3, intel=3))
    game.turn(A=move("0503", leave={"infantry": 2, "bombers": 1, "intel": 2}))
    assert game.at("A", "A/2") == ("0503", "0505")
    assert [(game[n].size, game[n].bombers, game[n].intel) for n in ("A", "A/2")] == [
        (7, 2, 1),
        (2, 1, 2),
    ]


@pytest.mark.parametrize("name", ["A", "A/B"])
def test_c4_each_part_left_behind_gets_a_name_of_its_own(name):
    game = war(**{name: red("0505", 9)}).turn(**{name: move("0504", leave=4)})
    game.turn(**{name: move("0503", leave=1), f"{name}/2": move("0506", leave=1)})
    assert set(game.forces) == {"Z", name, *(f"{name}/{number}" for number in (2, 3, 4))}


def test_c6_an_army_stops_on_coming_next_to_an_enemy():
    game = war(A=red("0506", 8), X=blue("0604", 8)).turn(A=move("0503"))
    assert (game.at("A"), game.noted("halted")) == (("0505",), ["A"])


def test_c6_it_does_not_stop_for_an_ally_and_may_walk_away_from_an_enemy():
    game = war(sides=ALLIES, A=red("0506", 8), G=green("0604", 8), X=blue("0507", 8))
    assert game.turn(A=move("0503")).at("A") == ("0503",)


def test_c6_armies_step_together():
    game = war(A=red("0502", 8), X=blue("0507", 8)).turn(A=move("0505"), X=move("0504"))
    assert (game.at("A", "X"), game.battles) == (("0504", "0505"), [])


def test_c6_an_army_under_attack_does_not_move():
    game = war(A=red("0505", 8), X=blue("0504", 8)).turn(A=move("0507"), X=attack("0505"))
    assert (game.at("A"), game.battles) == (("0505",), [("assault", "0505", "X", "A")])


def test_c6_it_moves_if_the_attack_was_given_up():
    game = war(A=red("0505", 8), B=red("0503", 8), X=blue("0504", 8))
    assert game.turn(A=move("0507"), B=attack("0504"), X=attack("0505")).at("A") == ("0507",)


def test_c6_friends_and_allies_swap():
    game = war(sides=ALLIES, A=red("0505", 8), G=green("0504", 1), X=blue("0909", 1))
    assert game.turn(A=move("0504"), G=move("0505")).at("A", "G") == ("0504", "0505")


def test_c6_a_ring_of_friends_turns():
    game = war(A=red("0505", 1), B=red("0504", 2), C=red("0604", 3))
    game.turn(A=move("0504"), B=move("0604"), C=move("0505"))
    assert game.at(*"ABC") == ("0504", "0604", "0505")


def test_c6_of_friends_entering_one_hex_the_largest_does():
    game = war(A=red("0504", 4), B=red("0506", 5)).turn(A=move("0505"), B=move("0505"))
    assert (game.at(*"AB"), game.noted("tie")) == (("0504", "0505"), [])


def test_c3_c6_logged_dice_choose_between_equal_friends():
    outcomes = set()
    for seed in SEEDS:
        game = war(seed=seed, A=red("0504", 4), B=red("0506", 4))
        game.turn(A=move("0505"), B=move("0505"))
        (toss,) = [note.toss for note in game.dispatch("red").entries if note.toss]
        outcomes.add((toss.faces, game.at(*"AB")))
    assert outcomes == {((1,), ("0505", "0506")), ((2,), ("0504", "0505"))}


def test_c6_enemies_that_would_enter_one_hex_meet_for_it():
    game = war(A=red("0503", 10), X=blue("0507", 8)).turn(A=move("0506"), X=move("0504"))
    assert game.battles == [("meeting", "0505", "A", "X")]
    assert game.at("A", "X") == ("0505", "0506")


def test_c6_enemies_that_would_swap_meet():
    game = war(A=red("0504", 8), X=blue("0505", 8)).turn(A=move("0505"), X=move("0504"))
    assert [battle[0] for battle in game.battles] == ["meeting"]
    assert game.at("A", "X") == ("0504", "0505")


def test_c6_a_step_into_a_standing_enemy_fails_without_an_attack():
    game = war(A=red("0504", 20), X=blue("0505", 8)).turn(A=move("0505"))
    assert (game.at("A"), game.battles, game.noted("blocked")) == (("0504",), [], ["A"])


def test_c6_a_step_follows_an_enemy_that_leaves():
    game = war(A=red("0504", 8), X=blue("0505", 8)).turn(A=move("0505"), X=move("0506"))
    assert game.at("A", "X") == ("0505", "0506")


@pytest.mark.parametrize("head_moves", [False, True])
def test_c6_a_blocked_step_blocks_the_whole_column(head_moves):
    game = war(A=red("0501", 5), B=red("0502", 5), C=red("0503", 5), D=red("0504", 5))
    head = move("0505") if head_moves else defend()
    game.turn(A=move("0502"), B=move("0503"), C=move("0504"), D=head)
    assert game.at(*"ABCD") == tuple(f"050{row + head_moves}" for row in (1, 2, 3, 4))


def test_c6_a_failed_step_ends_the_move_though_the_way_clears():
    game = war(A=red("0503", 4), C=red("0404", 5))
    game.turn(A=move("0506"), C=move("0604", via=("0504",)))
    assert game.at("A", "C") == ("0503", "0604")


def test_c6_a_split_needs_its_first_step_and_only_that():
    game = war(A=red("0501", 6), B=red("0502", 6), C=red("0504", 6))
    game.turn(A=move("0502", leave=2), B=move("0504", leave=2))
    assert (game["A"].size, game.at("A", "B", "B/2")) == (6, ("0501", "0503", "0502"))


def test_c6_an_army_that_collides_does_not_split():
    game = war(A=red("0504", 8), X=blue("0506", 8)).turn(A=move("0505", leave=4), X=move("0505"))
    assert (set(game.forces), game.state.last.battles[0].inputs.red.size) == ({"A", "X"}, 8)


def test_c6_at_the_cap_an_army_stays_whole_and_blocks_those_behind():
    game = war(sides=capped(2), A=red("0505", 6), B=red("0506", 6))
    game.turn(A=move("0504", leave=2), B=move("0505"))
    assert (game.at(*"AB"), game.noted("no_room_to_split")) == (("0505", "0506"), ["A"])


def test_c6_dice_share_out_the_cap_whatever_the_sizes():
    parts = set()
    for seed in SEEDS:
        game = war(seed=seed, sides=capped(3), A=red("0105", 20), B=red("0505", 2))
        game.turn(A=move("0104", leave=1), B=move("0504", leave=1))
        parts.add((*game.noted("left_behind"), *game.noted("no_room_to_split")))
    assert parts == {("A/2", "B"), ("B/2", "A")}


def test_c6_at_the_cap_a_part_may_go_straight_into_another_army():
    game = war(sides=capped(2), A=red("0505", 6), B=red("0504", 6))
    assert game.turn(A=move("0504", leave=2, merge=True))["B"].size == 10


def test_c2_the_cap_holds_when_a_part_loses_the_army_that_it_was_to_join():
    game = war(sides=capped(2), A=red("0504", 9), B=red("0506", 4))
    game.turn(A=move("0505", leave=1), B=move("0505", leave=1, merge=True))
    assert game.at(*"AB") == ("0504", "0506")


@pytest.mark.parametrize(("size", "command"), [(4, 1), (6, 3)])
def test_c18_a_merged_army_keeps_the_hosts_name_and_the_larger_ones_command(size, command):
    game = war(A=red("0507", size, command=3, fighters=1, intel=2), B=red("0505", 5, command=1))
    host = game.turn(A=move("0505", merge=True))["B"]
    assert (host.size, host.command, host.fighters, host.intel) == (5 + size, command, 1, 2)
    assert "A" not in game.forces


@pytest.mark.parametrize("hexes", [("0504", "0506"), ("0506", "0504")])
def test_c18_of_three_that_merge_the_largest_gives_the_command(hexes):
    game = war(A=red(hexes[0], 4), B=red(hexes[1], 6, command=2), C=red("0505", 5, command=1))
    game.turn(A=move("0505", merge=True), B=move("0505", merge=True))
    assert (game["C"].size, game["C"].command) == (15, 2)


def test_c4_no_merging_into_an_attacker_or_an_ally_or_on_the_way():
    game = war(
        sides=ALLIES,
        A=red("0101", 5), B=red("0102", 5),
        C=red("0501", 5), G=green("0502", 5),
        D=red("0901", 5), E=red("0902", 5), X=blue("0909", 5),
    )  # fmt: skip
    merging = {"A": "0102", "C": "0502", "D": "0903"}
    game.turn(B=attack("0103"), **{name: move(to, merge=True) for name, to in merging.items()})
    assert (game.noted("merged"), game.noted("blocked")) == ([], ["A", "C", "D"])


def test_c6_a_merge_into_an_army_that_leaves_is_a_plain_move():
    game = war(A=red("0506", 5), B=red("0505", 5))
    assert game.turn(A=move("0505", merge=True), B=move("0504")).at(*"AB") == ("0505", "0504")


def test_c6_a_merge_into_an_army_that_splits_joins_the_part_left():
    game = war(A=red("0506", 5), B=red("0505", 5))
    game.turn(A=move("0505", merge=True), B=move("0504", leave=2))
    assert (game["B"].size, game["B/2"].size) == (3, 7)


def test_c6_a_merge_joins_an_army_whose_own_step_failed():
    game = war(A=red("0506", 5), B=red("0505", 5), C=red("0504", 5))
    assert game.turn(A=move("0505", merge=True), B=move("0504"))["B"].size == 10


def test_c6_two_that_merge_on_an_empty_hex_become_the_larger():
    game = war(A=red("0506", 5), B=red("0504", 6))
    game.turn(A=move("0505", merge=True), B=move("0505", merge=True))
    assert (game.at(*"AB"), game["B"].size) == ((None, "0505"), 11)


@pytest.mark.parametrize(("size", "end"), [(12, "0505"), (13, "0503")])
def test_c11_enemies_stop_a_move_only_with_a_quarter_between_them(size, end):
    game = war(A=red("0506", size), X=blue("0604", 2), Y=blue("0404", 1))
    assert game.turn(A=move("0503")).at("A") == (end,)


@pytest.mark.parametrize(("size", "end"), [(12, "0505"), (13, "0507")])
def test_c11_a_tokens_attack_does_not_pin(size, end):
    game = war(A=red("0505", size), X=blue("0504", 3))
    assert game.turn(A=move("0507"), X=attack("0505")).at("A") == (end,)


def test_c11_nor_does_it_pin_once_its_partner_has_given_up():
    game = war(A=red("0505", 20), B=red("0704", 9), X=blue("0504", 1), Y=blue("0604", 9))
    game.turn(A=move("0507"), B=attack("0604"), X=attack("0505"), Y=attack("0505"))
    assert game.at("A") == ("0507",)


@pytest.mark.parametrize(("size", "battles"), [(12, 1), (13, 0)])
def test_c11_a_tokens_step_gives_way(size, battles):
    game = war(A=red("0504", size), X=blue("0506", 3)).turn(A=move("0505"), X=move("0505"))
    assert (game.at("A"), len(game.battles)) == (("0505",), battles)
    assert game.noted("gave_way") == ["X"] * (1 - battles)


@pytest.mark.parametrize("order", [defend(), move("0504"), attack("0504")])
def test_c11_a_token_is_overrun_whatever_it_tries(order):
    game = war(A=red("0504", 13), X=blue("0505", 3, bombers=2)).turn(A=move("0507"), X=order)
    assert (game.at("A", "X"), game["A"].size, game.battles) == (("0507", None), 13, [])


def test_c11_a_quarter_is_not_overrun():
    game = war(A=red("0504", 12), X=blue("0505", 3)).turn(A=move("0505"))
    assert game.at("A", "X") == ("0504", "0505")


def test_c11_only_the_part_that_moves_is_weighed_for_an_overrun():
    game = war(A=red("0504", 20), X=blue("0505", 3)).turn(A=move("0505", leave=8))
    assert (game.at("A", "X"), game["A"].size) == (("0504", "0505"), 20)


def test_c11_a_screen_of_single_units_does_not_pay():
    screen = {f"X{row}": blue(f"050{row}", 1) for row in (3, 4, 5)}
    game = war(A=red("0502", 12), Y=blue("0909", 1), **screen).turn(A=move("0505"))
    assert game.hexes == {"A": "0505", "Y": "0909"}


def test_c17_a_side_takes_each_hex_entered_unless_a_friend_owns_it():
    places = {"0504": {"owner": "blue", "fortification": 2}, "0503": {"owner": "green"}}
    game = war({}, places, ALLIES, A=red("0505", 5), G=green("0109", 1), X=blue("0909", 1))
    game.turn(A=move("0502"))
    assert [game.holding(f"050{row}") for row in (4, 3, 2, 1)] == [
        ("red", 2), ("green", 0), ("red", 0), ("", 0),
    ]  # fmt: skip
