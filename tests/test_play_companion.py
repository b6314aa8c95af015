import pytest
from play_support import box, company, deploying, field, off, platoon, starting

from rubezh.table.play.game import TABLE

TANK = "medium_tank"


def there(*types, **keys):
    return platoon(*(off("table", type) for type in types), **keys)


def beside(red, blue=None, orders=None, **keys):
    """Red is asked who is near the objective."""
    mission = field(orders, objectives=[{"at": [70, 14]}])
    return starting(red, blue or [there("rifles")], companion=True, mission=mission, **keys)


def at_move(red, blue=None, **keys):
    return beside(red, blue, **keys).do("near")


def request(game):
    (offer,) = game.offers("roll")
    return offer.subject, *offer.request


def test_s6_deployment_needs_no_measuring_and_quality_is_rolled_in_list_order():
    levy = platoon("rifles", skill="unknown")
    game = deploying(company(levy, levy, commander="officer"), companion=True).do("pass")
    assert [(team.place, team.at) for team in (game["r1.1"], game["r3.1"])] == [("table", None)] * 2
    assert request(game) == ("r1", "D9", 1, None)
    assert game.refusal("roll", successes=1) == [("D9", "wrong_dice")]
    game.do("roll", faces=(6,)).do("roll", dice=[1])
    assert (game["r1"].skill, game["r2"].skill) == ("veteran", "conscript")


def test_s6_the_referee_neither_moves_nor_fires():
    game = at_move([there("rifles")])
    assert game.refusal("move", "r1", to={"r1.1": (5, 5)}) == [("S2", "not_now")]
    assert game.do("pass").refusal("fire", "r1", "b1.1") == [("S2", "not_now")]


@pytest.mark.parametrize(
    ("near", "holder", "event"),
    [
        (["r1.1"], "red", "taken"),
        (["r1.1", "b1.2"], "red", "taken"),
        (["r1.1", "b1.1"], None, "contested"),
        (["r1.2"], None, "unable"),
    ],
)
def test_s6_o2_o3_the_players_say_who_is_near_and_the_referee_who_is_able(near, holder, event):
    game = beside([there("rifles", "lorry")], [there("rifles", "lorry")])
    game.do("near", choose=dict.fromkeys(near, "o1"))
    assert (game["o1"].holder, [each.kind for each in game.events]) == (holder, [event])


def test_s6_o4_a_team_off_the_table_is_not_near_and_is_not_marked():
    game = beside([there("rifles"), platoon(off("reserve"))])
    assert game.refusal("near", choose={"r2.1": "o1"}) == [("O2", "not_an_option", "r2.1", "o1")]
    assert game.refusal("mark", choose={"r2.1": "moved"}) == [
        ("S6", "not_an_option", "r2.1", "moved")
    ]


def test_s6_marks_suit_the_team_and_either_side_makes_them():
    game = at_move([there("rifles", TANK, "lorry")])
    for team, mark in (("r1.1", "bogged"), ("r1.3", "bailed"), ("r1.2", "restored")):
        assert game.refusal("mark", choose={team: mark}) == [("S6", "not_an_option", team, mark)]
    game.do("mark", choose={"r1.1": "pinned", "r1.2": "bailed", "r1.3": "moved"}, side="blue")
    assert (game["r1"].pinned, game["r1.2"].status, game["r1.3"].moved) == (True, "bailed", True)
    game.do("mark", choose={"r1.1": "rallied", "r1.2": "restored", "r1.3": "unmoved"})
    assert (game["r1"].pinned, game["r1.2"].status, game["r1.3"].moved) == (False, None, False)
    assert game.task == ("red", "move")


def test_s6_a_team_marked_destroyed_takes_no_further_mark():
    game = at_move([there(TANK, TANK)])
    game.do("mark", choose=[("r1.1", "destroyed"), ("r1.1", "bogged")])
    assert (game["r1.1"].place, game["r1.1"].status) == ("destroyed", None)


def test_s6_s4_a_wrong_loss_can_be_restored():
    game = at_move([there("rifles", "lorry")]).do("mark", choose={"r1.1": "destroyed"})
    assert game.places("r1") == ["destroyed", "rear"]
    assert game.do("mark", choose={"r1.1": "restored"}).state.board.count("red", "table") == 1


def test_s6_k2_marked_losses_are_tested_as_the_step_ends():
    game = at_move([there("rifles")], [there("rifles", "rifles", "rifles")]).do("pass")
    game.do("mark", choose={"b1.1": "destroyed", "b1.2": "destroyed"}).do("pass")
    assert (game.task[0], request(game)) == ("blue", ("b1", "K2", 1, 4))
    assert game.do("roll", faces=(3,)).places("b1") == ["destroyed"] * 3


def test_s6_a_mark_that_settles_a_roll_withdraws_it():
    game = at_move([there("rifles", pinned=True)])
    assert request(game) == ("r1", "S3", 1, 4)
    assert game.do("mark", choose={"r1.1": "rallied"}).task == ("red", "move")


@pytest.mark.parametrize("roll", [{"faces": (5, 4)}, {"successes": 1}, {"dice": [5, 4]}])
def test_s6_r3_faces_successes_and_the_referees_dice_all_count(roll):
    game = at_move([there("rifles"), *[platoon(off("reserve"))] * 2], turn=2).do("roll", **roll)
    assert any(map(TABLE.is_final, game.events)) == ("dice" in roll)
    assert (game.offers("pass"), game.refusal("pass")) == ([], [("S2", "not_now")])
    assert (game.do("arrive", "r3").task, game["r3.1"].place) == (("red", "move"), "table")


@pytest.mark.parametrize(
    ("roll", "cause"),
    [
        ({"faces": (5,)}, "wrong_dice"),
        ({"faces": ()}, "wrong_dice"),
        ({"faces": (5, 5), "successes": 2}, "wrong_dice"),
        ({"successes": 3}, "too_many_successes"),
    ],
)
def test_s6_the_players_roll_as_many_dice_as_are_asked_for(roll, cause):
    (fault,) = at_move([there("rifles"), platoon(off("reserve"))], turn=2).faults("roll", **roll)
    assert (fault.rule, fault.cause, fault.limit) == ("R3", cause, 2)


def test_s6_on_screen_no_one_marks_a_team_or_gives_dice():
    game = deploying(company(platoon("rifles"))).do("auto").do("auto")
    assert game.refusal("mark", choose={"b1.1": "destroyed"}) == [("S2", "not_now")]
    assert game.refusal("roll", faces=(6,)) == [("S2", "not_now")]


def test_s6_d9_a_transport_platoon_marked_forward_is_seen_and_rolls_its_quality():
    red = [there("rifles"), platoon(off("rear", "lorry"), skill="unknown"), platoon(off("ambush"))]
    game = at_move(red, orders={"ambush": 1}).do("pass")
    game.do("mark", choose={"r2.1": "table"})
    assert "r2.1" in TABLE.view(game.state, "blue").board.teams
    assert request(game) == ("r2", "D9", 1, None)
    assert game.do("roll", faces=(6,)).task == ("red", "move")


@pytest.mark.parametrize(
    ("objective", "turn", "step"),
    [
        ({"at": [36, 24]}, 1, "move"),
        ({"at": [36, 24]}, 2, "objectives"),
        ({"at": [36, 17]}, 1, "objectives"),
        ({"placed_by": "red", "within": box(20, 17, 40, 30)}, 1, "move"),
        ({"placed_by": "red", "within": box(20, 15, 40, 30)}, 1, "objectives"),
        ({"placed_by": "red"}, 1, "objectives"),
    ],
)
def test_s6_before_its_first_move_a_side_is_asked_only_if_it_could_be_near(objective, turn, step):
    mission = field(objectives=[objective])
    game = starting([there("rifles")], [there("rifles")], turn, mission=mission, companion=True)
    assert game.task == ("red", step)
