import pytest
from play_support import (
    HAIR,
    aboard,
    at,
    company,
    field,
    off,
    platoon,
    starting,
    terrain,
)

TANK = "medium_tank"
HOME = platoon(at(60, 5))
LOST = platoon(off("destroyed"))
RESERVE = platoon(off("reserve"))


def objective(holder=None, **keys):
    """At (30, 24), so infantry 5.875″ up or down the table is exactly 4″ from it."""
    return field(objectives=[{"at": [30, 24], "holder": holder}], **keys)


def test_s2_a_turn_goes_in_the_order_of_the_rule():
    red = company(
        platoon(at(30, 20), pinned=True),
        platoon(off("ambush")),
        RESERVE,
        *[LOST] * 3,
        commander=at(5, 5),
    )
    game = starting(red, [platoon(at(30, 34))], mission=objective(), dice=[6])
    assert [event.kind for event in game.events] == ["turn", "company_morale", "taken"]
    assert game.task == ("red", "ambush")
    assert [event.kind for event in game.do("pass", dice=[1, 6]).events] == ["reserves", "rally"]
    tasks = [game.task, *(game.do("pass").task for _ in range(2))]
    assert tasks == [("red", "move"), ("red", "fire"), ("blue", "move")]


def test_s2_only_the_side_to_act_acts_and_only_in_its_step():
    game = starting([HOME])
    assert game.refusal("pass", side="blue") == [("S2", "not_your_turn")]
    assert game.refusal("fire", "r1", "b1.1") == [("S2", "not_now")]
    assert game.refusal("move", "b1", to={"b1.1": (5, 45)}) == [("S2", "not_offered", "b1")]


def test_s2_a_platoon_moves_again_next_turn():
    game = starting([HOME]).do("move", "r1", to={"r1.1": (60, 11)}).until("red", "move")
    assert game.state.board.turn == 2
    assert game.do("move", "r1", to={"r1.1": (60, 17)})["r1.1"].at == (60, 17)


@pytest.mark.parametrize(("gap", "holder"), [(4, "red"), (4 + HAIR, None)])
def test_o2_a_team_within_4_inches_takes_the_objective(gap, holder):
    assert starting([platoon(at(30, 22.125 - gap))], mission=objective())["o1"].holder == holder


@pytest.mark.parametrize(("gap", "holder"), [(4, None), (4 + HAIR, "red")])
def test_o2_an_enemy_within_4_inches_contests_it(gap, holder):
    game = starting([platoon(at(30, 24))], [platoon(at(30, 25.875 + gap))], mission=objective())
    assert (game["o1"].holder, bool(game.logged("contested"))) == (holder, not holder)


def test_o2_o4_taken_as_its_own_turn_starts_and_held_after_it_leaves():
    game = starting([platoon(at(30, 14))], mission=objective("blue"))
    assert game.do("move", "r1", to={"r1.1": (30, 20)})["o1"].holder == "blue"
    assert game.until("red", "move")["o1"].holder == "red"
    assert game.do("move", "r1", to={"r1.1": (30, 14)}).until("red", "move")["o1"].holder == "red"


@pytest.mark.parametrize(
    ("near", "able"),
    [
        (company(platoon(at(30, 26, TANK))), True),
        (company(platoon(at(30, 26), pinned=True)), True),
        (company(HOME, warriors=[at(30, 26)]), True),
        (company(HOME, independents=[at(30, 26)]), False),
        (company(platoon(at(30, 26, TANK, status="bogged"))), False),
        (company(platoon(at(30, 26, TANK, status="bailed"))), False),
        (company(platoon(aboard("r1.2"), at(30, 26, "carrier"))), False),
    ],
)
def test_o3_o4_only_able_teams_take_or_contest(near, able):
    recovers = {"status", "pinned"} & {*near["platoons"][0], *near["platoons"][0]["teams"][0]}
    game = starting(near, mission=objective(), dice=[1] * len(recovers))
    assert (game["o1"].holder == "red") == able
    if near["platoons"][0]["teams"][0].get("in_"):
        near = company(platoon(aboard("b1.2"), at(30, 26, "carrier")))
    assert (starting([platoon(at(30, 22))], near, mission=objective())["o1"].holder is None) == able


@pytest.mark.parametrize(("face", "recovered"), [(4, True), (3, False)])
def test_s3_unbogging_is_on_4_whatever_the_motivation(face, recovered):
    game = starting([platoon(at(30, 5, TANK, status="bogged"), motivation="fearless")], dice=[face])
    assert (game["r1.1"].status is None) == recovered


@pytest.mark.parametrize(("face", "recovered"), [(5, True), (4, False)])
def test_s3_rallying_and_remounting_are_motivation_tests_in_ones_own_turn(face, recovered):
    shaken = platoon(at(30, 5, TANK, status="bailed"), pinned=True, motivation="reluctant")
    game = starting([shaken, HOME], [platoon(at(5, 46), pinned=True)], dice=[face, face])
    assert (not game["r1"].pinned, game["r1.1"].status is None) == (recovered, recovered)
    assert game["b1"].pinned


@pytest.mark.parametrize(
    ("reserves", "turn", "dice"),
    [
        ("immediate", 1, 1),
        ("immediate", 2, 2),
        ("delayed", 2, 0),
        ("delayed", 3, 1),
        ("delayed", 4, 2),
    ],
)
def test_r3_one_more_die_each_turn_and_a_4_brings_nothing(reserves, turn, dice):
    mission = field({"reserves": reserves})
    game = starting([HOME, RESERVE], mission=mission, turn=turn, dice=[4] * dice)
    assert game.task == ("red", "move")


def test_r3_three_dice_bring_at_least_one():
    game = starting([HOME, RESERVE, RESERVE], turn=3, dice=[1, 1, 1])
    assert game.do("arrive", "r3", to={"r3.1": (30, 3)}).task == ("red", "move")
    assert game["r2.1"].place == "reserve"


def test_r3_each_5_brings_a_platoon_which_must_come_and_has_then_moved():
    game = starting([HOME, *[RESERVE] * 3], turn=3, dice=[5, 6, 4])
    assert game.do("arrive", "r4", to={"r4.1": (30, 3)}).refusal("pass") == [("R3", "must_arrive")]
    game.do("arrive", "r2", to={"r2.1": (40, 3)})
    assert [offer.subject for offer in game.offers("move")] == ["r1"]


def test_r3_arrives_in_command_and_wholly_within_6_inches_of_the_edge():
    game = starting([platoon(off("reserve"), off("reserve"))], dice=[5])
    to = {"r1.1": (30, 5.375), "r1.2": (36, 5.375)}
    for spot, fault in (((33, 5.375 + HAIR), "far_from_edge"), ((36 + HAIR, 5), "out_of_command")):
        assert game.refusal("arrive", "r1", to=to | {"r1.2": spot}) == [("R3", fault, "r1.2", HAIR)]
    assert game.refusal("arrive", "r1", to={"r1.1": (30, 3)}) == [
        ("D7", "not_placed", "r1.2", "r1")
    ]
    assert game.do("arrive", "r1", to=to).places("r1") == ["table", "table"]


def test_r3_no_distance_from_the_edge_leaves_no_room_at_all():
    game = starting([HOME, RESERVE], dice=[5], rules={"arrivals.from_edge": 0})
    assert game.refusal("arrive", "r2", to={"r2.1": (30, 24)}) == [
        ("R3", "far_from_edge", "r2.1", 24.625)
    ]
    assert game.do("pass")["r2.1"].place == "reserve"


def test_r3_an_edge_of_one_point_is_not_the_whole_table():
    game = starting([HOME, RESERVE], dice=[5], mission=field({"edge": [[30, 0], [30, 0]]}))
    assert game.refusal("arrive", "r2", to={"r2.1": (30, 24)})[0][:2] == ("R3", "far_from_edge")
    assert game.do("arrive", "r2", to={"r2.1": (30, 3)})["r2.1"].place == "table"


def test_t7_reserves_ride_on_or_send_their_transports_to_the_rear():
    def arriving():
        return starting(
            [platoon(off("reserve"), off("reserve"), off("reserve", "lorry"))], dice=[5]
        )

    mounted = {"r1.1": "r1.3", "r1.2": "r1.3", "r1.3": (30, 3)}
    assert arriving().refusal("arrive", "r1", to=mounted | {"r1.2": (33, 3)}) == [
        ("T7", "arrives_on_foot", "r1.2", "r1.3")
    ]
    assert arriving().do("arrive", "r1", to=mounted).places("r1") == ["table"] * 3
    walking = arriving().do("arrive", "r1", to={"r1.1": (30, 3), "r1.2": (33, 3)})
    assert walking.places("r1") == ["table", "table", "rear"]


@pytest.mark.parametrize(
    ("to", "place"), [({"r1.1": "r2.1", "r2.1": (30, 3)}, "table"), ({"r1.1": (30, 3)}, "rear")]
)
def test_t6_t7_a_transport_platoon_arrives_on_the_same_die_as_its_load(to, place):
    game = starting([RESERVE, platoon(off("reserve", "lorry"), assigned_to="r1")], dice=[5])
    assert [offer.subject for offer in game.offers("arrive")] == ["r1"]
    assert game.do("arrive", "r1", to=to)["r2.1"].place == place


def test_d9_reserves_of_unknown_quality_roll_when_they_arrive():
    game = starting([platoon(off("reserve"), skill="unknown")], dice=[5])
    assert game["r1"].skill is None
    assert game.do("arrive", "r1", to={"r1.1": (30, 3)}, dice=[6])["r1"].skill == "veteran"


@pytest.mark.parametrize(
    ("cover", "clear", "cause"),
    [
        ([], 16, "seen_in_the_open"),
        ([terrain("woods", 20, 0, 40, 6)], 4, "too_near_enemy"),
        ([terrain("building", 20, 7, 40, 8)], 4, "too_near_enemy"),
    ],
)
def test_r4_an_ambush_is_over_4_inches_away_and_over_16_if_seen_in_the_open(cover, clear, cause):
    enemy = [platoon(at(30, 6.25 + clear))]
    game = starting([platoon(off("ambush"))], enemy, mission=field(terrain=cover))
    for y, lack in ((5, 0), (5.5, 0.5)):
        refusal = game.refusal("ambush", "r1", to={"r1.1": (30, y)})
        assert refusal == [("R4", cause, "r1.1", "b1.1", lack)]
    assert game.do("ambush", "r1", to={"r1.1": (30, 5 - HAIR)}).logged("ambush")


def test_r4_an_ambush_is_in_its_zone_and_in_command_and_may_then_move():
    game = starting([platoon(off("ambush"), off("ambush"))])
    to = {"r1.1": (30, 11.375), "r1.2": (36, 11.375)}
    for spot, fault in (((33, 12.375), "outside_zone"), ((37, 11), "out_of_command")):
        assert game.refusal("ambush", "r1", to=to | {"r1.2": spot}) == [("R4", fault, "r1.2", 1)]
    assert game.do("ambush", "r1", to=to).offers("move")[0].teams == ("r1.1", "r1.2")


def test_r4_an_ambush_may_wait_but_is_sprung_only_as_a_turn_starts():
    game = starting([HOME, platoon(off("ambush"))]).do("pass")
    assert game.refusal("ambush", "r2", to={"r2.1": (30, 5)}) == [("S2", "not_now")]
    assert game.until("red", "ambush").state.board.turn == 2


@pytest.mark.parametrize(
    ("others", "tests"),
    [
        ([LOST], False),
        ([LOST, LOST], True),
        ([LOST, LOST, platoon(off("ambush"))], False),
        ([LOST, LOST, RESERVE], True),
        ([LOST, LOST, platoon(at(50, 5, "lorry"))], True),
        ([LOST, platoon(off("destroyed", "lorry"))], False),
    ],
)
def test_k3_s5_a_company_tests_with_more_platoons_destroyed_than_standing(others, tests):
    red = company(HOME, *others, commander=at(5, 5), warriors=[off("destroyed")] * 2)
    game = starting(red, mission=field({"reserves": "delayed"}), dice=[4] * tests)
    assert (len(game.logged("company_morale")), game.result) == (tests, None)


def test_k3_o5_failure_by_the_commanders_motivation_gives_the_enemy_every_objective():
    brave = platoon(at(30, 24), motivation="fearless")
    red = company(brave, LOST, LOST, commander=at(5, 5), motivation="reluctant")
    game = starting(red, mission=objective("red", red={"needs": 1}), dice=[4])
    assert (game.result, game["o1"].holder) == (("blue", "O5"), "blue")


@pytest.mark.parametrize("officer", [{}, *({"commander": off(p)} for p in ("destroyed", "rear"))])
def test_k3_with_no_commander_on_the_table_it_fails_without_a_roll(officer):
    assert starting(company(HOME, LOST, LOST, **officer)).result == ("blue", "O5")


@pytest.mark.parametrize(("needs", "result"), [(2, ("red", "W1")), (3, None), (None, None)])
def test_w1_a_side_wins_by_holding_what_it_needs_as_its_turn_starts(needs, result):
    goals = [{"at": [30, 24]}, {"at": [50, 24], "holder": "red"}, {"at": [10, 24]}]
    game = starting([platoon(at(30, 24))], mission=field({"needs": needs}, objectives=goals))
    assert game.result == result


@pytest.mark.parametrize(
    ("at_limit", "holder", "lost", "winner"),
    [
        ("blue", "red", [], "blue"),
        ("most", "red", [LOST], "red"),
        ("most", None, [LOST], "blue"),
        ("most", None, [platoon(off("destroyed", "lorry"))], None),
    ],
)
def test_w2_the_named_side_or_more_objectives_or_fewer_losses(at_limit, holder, lost, winner):
    game = starting([HOME, *lost], mission=objective(holder, turns=1, at_limit=at_limit))
    assert game.do("pass").do("pass").result == (winner, "W2")


def test_w2_each_side_starts_one_more_turn_only_to_take_objectives():
    red = [platoon(at(60, 5), pinned=True), RESERVE]
    game = starting(red, [platoon(at(30, 34))], mission=objective(turns=1), dice=[1, 1])
    game.until("blue", "move").do("move", "b1", to={"b1.1": (30, 28)})
    assert (game.result, game["o1"].holder) == (("blue", "W2"), "blue")


@pytest.mark.parametrize(("side", "winner"), [("red", "blue"), ("blue", "red")])
def test_w3_either_side_may_concede_and_then_nothing_more_is_done(side, winner):
    game = starting([HOME]).do("concede", side=side)
    assert game.result == (winner, "W3")
    assert game.refusal("concede", side=winner) == [("W3", "game_over")]
