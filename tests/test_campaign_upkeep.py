"""Fortifying (C19), reinforcements and victory (C12), and their order in a turn (C5)."""

import pytest
from war_support import SEEDS, attack, blue, defend, fortify, green, move, red, war

from rubezh.campaign.edits import Edit
from rubezh.campaign.game import CAMPAIGN


def test_c19_engineers_add_one_level_a_turn_up_to_three():
    game = war(A=red("0505", engineers=5))
    assert [game.turn(A=fortify()).holding("0505")[1] for _ in range(4)] == [1, 2, 3, 3]


@pytest.mark.parametrize(("order", "level"), [(attack("0505"), 0), (defend(), 1)])
def test_c19_an_active_battle_stops_the_work_and_a_passive_one_does_not(order, level):
    game = war(A=red("0505", 8, engineers=2), X=blue("0504", 6)).turn(A=fortify(), X=order)
    assert game.holding("0505") == ("red", level)


def test_c5_c19_engineers_lost_in_a_passive_battle_build_nothing():
    game = war(A=red("0505", 3, engineers=1, loss_order=["engineers"]), X=blue("0504", 12))
    assert game.turn(A=fortify()).holding("0505") == ("red", 0)


def test_c5_c12_a_reinforcement_comes_at_the_end_of_its_turn_and_fights_from_the_next():
    game = war(A=red("0101", 1), R=red("0505", 2, turn=2, bombers=1), X=blue("0504", 20))
    assert game.turn().at("R") == (None,)
    assert (game.turn().at("R"), game["R"].size, game["R"].bombers) == (("0505",), 2, 1)
    assert game.turn()["R"].size == 1


def test_c12_it_joins_its_sides_army_even_at_the_cap():
    game = war(sides={"red": {"max_armies": 1}}, A=red("0505", 5), R=red("0505", 2, turn=1))
    assert (game.turn()["A"].size, game.world.to_come) == (7, ())


@pytest.mark.parametrize(("team", "size"), [("west", 1), ("east", 5)])
def test_c12_it_waits_while_an_ally_or_an_enemy_is_there(team, size):
    sides = {"red": {"team": "west"}, "green": {"team": team}}
    game = war(sides=sides, R=red("0505", 20, turn=1), G=green("0505", size), X=blue("0909", 1))
    assert (game.turn().noted("delayed"), game.at("R"), game.result) == (["R"], (None,), None)
    assert game.turn(G=move("0503")).at("R") == ("0505",)


def test_c11_c12_it_overruns_a_token_that_sits_on_its_hex():
    game = war(R=red("0505", 20, turn=1), T=blue("0505", 4), X=blue("0909", 1)).turn()
    assert (game.at("R", "T"), game.noted("overrun")) == (("0505", None), ["T"])


def test_c12_it_waits_for_room_under_the_cap():
    sides = {"red": {"max_armies": 2}}
    game = war(sides=sides, A=red("0101", 5), B=red("0102", 5), R=red("0505", 2, turn=1))
    assert game.turn().at("R") == (None,)
    assert game.turn(A=move("0102", merge=True)).at("R") == ("0505",)


def test_c12_it_waits_while_its_hex_is_impassable():
    game = war(A=red("0101", 5), R=red("0505", 2, turn=1))
    assert game.edit(Edit("hex", hex="0505", terrain="water")).turn().noted("delayed") == ["R"]


def test_c3_c12_dice_choose_between_equal_reinforcements_for_one_hex():
    def first(seed, size):
        game = war(seed=seed, R=red("0505", size, turn=1), X=blue("0505", 2, turn=1))
        return "".join(game.turn().forces)

    assert {first(seed, 2) for seed in SEEDS} == {"R", "X"}
    assert {first(seed, 1) for seed in SEEDS} == {"X"}


def test_c3_c12_dice_still_choose_when_the_largest_has_no_room():
    firsts = set()
    for seed in SEEDS:
        due = {"R": red("0505", 9, turn=1), "X": blue("0505", 2, turn=1)}
        due |= {"G": green("0505", 2, turn=1), "A": red("0101", 1)}
        firsts.add(*war(seed=seed, sides={"red": {"max_armies": 1}}, **due).turn().noted("arrived"))
    assert firsts == {"X", "G"}


def test_c3_c12_two_ties_for_one_hex_have_dice_of_their_own():
    due = {"A": red("0505", 3, turn=1), "B": red("0505", 2, turn=1)}
    game = war(X=blue("0505", 3, turn=1), Y=blue("0505", 2, turn=1), **due).turn()
    assert len({note.toss.name for note in game.state.last.notes if note.toss}) == 2


def test_c12_a_team_wins_at_once_on_holding_its_points():
    places = {"0504": {"points": 2}, "0102": {"points": 1}}
    sides = {"red": {"team": "west", "needs": 3}, "green": {"team": "west"}}
    game = war({}, places, sides, A=red("0505", 5), G=green("0101", 5), X=blue("0909", 5))
    assert game.turn(A=move("0503")).result is None
    assert game.turn(G=move("0102")).result == ("points", "west")
    assert (CAMPAIGN.winner(game.state), CAMPAIGN.waiting_for(game.state)) == ("red", ())
    assert game.refusal("publish") == "war_over"


@pytest.mark.parametrize(("points", "result"), [(1, None), (2, ("points", "blue"))])
def test_c12_if_two_reach_their_points_together_the_one_with_more_wins(points, result):
    places = {"0102": {"points": 1}, "0908": {"points": points}}
    game = war({}, places, {"red": {"needs": 1}, "blue": {"needs": 1}}, A=red("0101", 5))
    assert game.turn(A=move("0102"), Z=move("0908")).result == result


@pytest.mark.parametrize(("points", "winner"), [(1, "red"), (2, ""), (3, "blue")])
def test_c12_the_most_points_win_at_the_turn_limit(points, winner):
    places = {"0101": {"points": 2}, "0909": {"points": points}}
    game = war({}, places, turns=2, A=red("0101", 5))
    assert (game.turn().result, game.turn().result) == (None, ("time", winner))


def test_c12_the_last_team_with_armies_wins():
    game = war(A=red("0504", 30), X=blue("0505", 2)).turn(A=attack("0505"))
    assert game.result == ("last_standing", "red")


def test_c12_it_is_a_draw_if_nobody_is_left():
    rules = {"battle.bombardment.blind_on": 1}
    game = war(rules=rules, A=red("0504", artillery=2), X=blue("0505", artillery=2))
    game.turn(A=defend("0505", guns=2), X=defend("0504", guns=2))
    assert game.result == ("last_standing", "")


@pytest.mark.parametrize(("more", "owner"), [({}, ""), ({"R": blue("0901", 1, turn=9)}, "blue")])
def test_c12_a_side_with_no_army_and_none_to_come_loses_its_objectives(more, owner):
    places = {"0101": {"points": 5, "owner": "blue"}}
    game = war({}, places, A=red("0504", 30), X=blue("0505", 2), G=green("0909", 1), **more)
    game.turn(A=attack("0505"))
    assert (game.holding("0101")[0], game.result) == (owner, None)
    assert ("blue" in CAMPAIGN.waiting_for(game.state)) == bool(owner)
