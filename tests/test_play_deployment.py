import pytest
from play_support import HAIR, box, company, deploying, field, platoon, terrain

from rubezh.table.play.game import TABLE
from rubezh.table.play.suggestions import suggestion

TANK = "medium_tank"
ONE = platoon("rifles")
TWO = platoon("rifles", "rifles")
LORRY = platoon("lorry")


def members(game, name):
    return [team.id for team in game.state.board.members[name]]


def subjects(game):
    return [offer.subject for offer in game.offers("deploy")]


def test_s1_objectives_then_one_whole_company_then_the_other():
    goals = [{"placed_by": side, "within": box(20, 20, 40, 30)} for side in ("red", "blue")]
    game = deploying(company(ONE), mission=field(objectives=goals, deploys_first="blue"))
    assert [game.task, *(game.do("auto").task for _ in range(4))] == [
        ("blue", "place_objectives"),
        ("red", "place_objectives"),
        ("blue", "deploy"),
        ("red", "deploy"),
        ("red", "move"),
    ]


def test_s1_o1_an_objective_lies_wholly_in_its_ground_and_on_the_table():
    goals = [{"placed_by": "red", "within": box(0, 20, 40, 30)}]
    pond = [terrain("impassable", 10, 20, 12, 30)]
    game = deploying(company(ONE), mission=field(objectives=goals, terrain=pond))
    assert [game.refusal("objective", "o1", to={"o1": (x, 25)}) for x in (39.5, 0.5, 11)] == [
        [("S1", "outside_area", "o1", 0.5)],
        [("O1", "off_table", "o1", 0.5)],
        [("G1", "impassable", "o1")],
    ]
    assert game.do("objective", "o1", to={"o1": (39, 25)})["o1"].at == (39, 25)


def test_s1_a_platoon_with_no_room_waits_in_reserve():
    game = deploying(company(ONE, TWO), mission=field({"zone": box(0, 0, 2, 2)})).do("auto")
    assert (game.places("r1"), game.places("r2")) == (["table"], ["reserve", "reserve"])


@pytest.mark.parametrize("width", [9, 16, 72])
def test_s1_deploy_for_me_does_what_taking_each_suggestion_would(width):
    big = platoon({"type": TANK, "count": 7})
    red = company(TWO, big, platoon("rifles", "lorry"), big, TWO, warriors=["assault"] * 2)
    mission = field({"zone": box(0, 0, width, 6), "needs": 1})
    by_hand, at_once = (deploying(red, mission=mission) for _ in range(2))
    for game in (by_hand, at_once):
        game.do("deploy", "r5", to={"r5.1": (2, 4, 30), "r5.2": (6, 4, 30)})
    while by_hand.task[0] == "red":
        found = ((each, suggestion(by_hand.state.board, each)) for each in by_hand.offers("deploy"))
        offer, spots = next((each for each in found if each[1]), (None, ()))
        to = {spot.id: spot.in_ or (*spot.at, spot.facing) for spot in spots}
        by_hand.do("deploy", offer.subject, to=to) if offer else by_hand.do("auto")
    assert at_once.do("auto").state.board.teams == by_hand.state.board.teams


def test_d2_support_then_attachments_then_platoons_then_lone_teams():
    giver = platoon("rifles", "rifles", "rifles", attachments=True)
    game = deploying(company(ONE, giver, support=["machine_gun"], commander="officer"))
    assert game.refusal("deploy", "r1", to={"r1.1": (5, 5)}) == [("S2", "not_now")]
    assert [game.task[1], game.do("choose").task[1]] == ["support", "attach"]
    assert subjects(game.do("choose")) == ["r1", "r2"]
    assert game.refusal("deploy", "r4", to={"r4.1": (5, 5)}) == [("S2", "not_offered", "r4")]
    game.do("deploy", "r2", to={"r2.1": (5, 5), "r2.2": (8, 5), "r2.3": (11, 5)})
    assert subjects(game.do("deploy", "r1", to={"r1.1": (25, 5), "r3.1": (28, 5)})) == ["r4"]


def test_d1_d3_wholly_in_the_zone_on_the_table_and_clear_of_obstacles():
    game = deploying(
        company(ONE, ONE), mission=field(terrain=[terrain("impassable", 50, 0, 60, 9)])
    )
    game.do("deploy", "r2", to={"r2.1": (10, 5)})
    spots = (30, 11.375 + HAIR), (0.5, 5), (55, 5), (11.5, 5)
    assert [game.refusal("deploy", "r1", to={"r1.1": spot}) for spot in spots] == [
        [("D3", "outside_zone", "r1.1", HAIR)],
        [("D3", "off_table", "r1.1", 0.5)],
        [("G1", "impassable", "r1.1")],
        [("M4", "overlap", "r1.1", "r2.1", 0.5)],
    ]
    assert game.do("deploy", "r1", to={"r1.1": (30, 11.375)}).task == ("blue", "deploy")


def test_d1_no_mans_land_lies_between_two_zones():
    ground = deploying(company(ONE)).state.board.setup.ground
    assert (ground.no_mans_land.bounds, ground.no_mans_land.area) == ((0, 12, 72, 36), 72 * 24)


def test_d1_d3_with_no_zone_platoons_use_their_own_areas_and_lone_teams_any():
    areas = {"zone": None, "areas": [box(0, 0, 10, 10), box(60, 0, 70, 10)]}
    game = deploying(company(ONE, ONE, commander="officer"), mission=field(areas))
    assert game.state.board.setup.ground.no_mans_land is None
    assert game.refusal("deploy", "r2", to={"r2.1": (5, 5)}) == [("D3", "outside_area", "r2.1", 56)]
    game.do("deploy", "r1", to={"r1.1": (5, 5)}).do("deploy", "r2", to={"r2.1": (65, 5)})
    assert game.refusal("deploy", "r3", to={"r3.1": (30, 5)})[0][:2] == ("D3", "outside_area")
    assert game.do("deploy", "r3", to={"r3.1": (65, 8)})["r3.1"].place == "table"


@pytest.mark.parametrize(
    ("type", "skill", "apart", "rule"),
    [
        ("rifles", "conscript", 2 + 2, "D4"),
        ("rifles", "trained", 2 + 4, "D4"),
        ("rifles", "veteran", 2 + 6, "D4"),
        (TANK, "trained", 1.25 + 6, "D4"),
        ("rifles", "unknown", 2 + 2, "D5"),
    ],
)
def test_d4_d5_teams_deploy_in_command_at_the_worst_skill_possible(type, skill, apart, rule):
    game = deploying(company(platoon(type, type, skill=skill)))
    assert game.refusal("deploy", "r1", to={"r1.1": (10, 5), "r1.2": (10 + apart + HAIR, 5)}) == [
        (rule, "out_of_command", "r1.2", HAIR)
    ]
    game.do(
        "deploy", "r1", to={"r1.1": (10, 5), "r1.2": (10 + apart, 5)}, dice=[1] * (rule == "D5")
    )
    assert game.places("r1") == ["table", "table"]


def test_d6_each_part_has_a_leader_and_counts_for_reserves():
    game = deploying(company({"parts": [TWO, TWO, TWO]}), mission=field({"reserves": "immediate"}))
    assert [game[f"r{number}.1"].leader for number in (1, 2, 3)] == [True] * 3
    (fault,) = game.faults("choose", choose={"r1": "reserve", "r2": "table", "r3": "table"})
    assert (fault.rule, fault.cause, fault.number, fault.limit) == (
        "R1",
        "too_few_in_reserve",
        1,
        2,
    )


def test_d7_a_platoon_deploys_whole_and_cannot_be_skipped():
    game = deploying(company(TWO))
    assert game.refusal("deploy", "r1", to={"r1.1": (5, 5)}) == [("D7", "not_placed", "r1.2", "r1")]
    assert game.refusal("deploy", "r1") == [("D3", "nothing_placed", "r1")]
    assert game.refusal("pass") == [("S2", "not_now")]


def test_d7_s5_a_lone_team_that_does_not_deploy_stays_out_of_the_game():
    game = deploying(company(ONE, warriors=["assault"]))
    game.do("deploy", "r1", to={"r1.1": (5, 5)}).do("pass").do("auto")
    offers = TABLE.view(game.state, "red").offers
    assert [(offer.do, offer.subject) for offer in offers] == [("move", "r1"), ("pass", "")]


def test_d8_support_joins_combat_platoons_or_the_second_in_command():
    support = ["machine_gun", "machine_gun"]
    game = deploying(company(ONE, LORRY, support=support, second_in_command="officer"))
    assert game.refusal("choose", choose={"r3.1": "r2"}) == [("D8", "not_an_option", "r3.1", "r2")]
    game.do("choose", choose={"r3.1": "r1", "r3.2": "r3"})
    assert (members(game, "r1"), members(game, "r3")) == (["r1.1", "r3.1"], ["r3.2", "r4.1"])
    assert (game["r4.1"].leader, game.state.board.count("red")) == (True, 2)


def test_d8_with_no_second_in_command_support_must_join_a_platoon():
    game = deploying(company(ONE, ONE, support=["machine_gun"]))
    assert game.refusal("choose", choose={"r3.1": "r3"}) == [("D8", "not_an_option", "r3.1", "r3")]


def attaching():
    giver = platoon("officer", {"type": "machine_gun", "count": 4}, attachments=True)
    return deploying(company(platoon("rifles", "rifles", skill="veteran"), giver))


def test_d8_up_to_half_are_attached_and_take_the_new_platoons_quality():
    game = attaching()
    (fault,) = game.faults("choose", choose=dict.fromkeys(("r2.2", "r2.3", "r2.4"), "r1"))
    assert (fault.rule, fault.cause, fault.ids, fault.limit) == ("D8", "gives_too_many", ("r2",), 2)
    for team, to in (("r2.1", "r1"), ("r1.2", "r2")):
        assert game.refusal("choose", choose={team: to}) == [("D8", "not_an_option", team, to)]
    game.do("choose", choose={"r2.2": "r1", "r2.3": "r1"})
    veteran_gaps = {name: (5 + 8 * n, 5) for n, name in enumerate(members(game, "r1"))}
    assert game.do("deploy", "r1", to=veteran_gaps).places("r1") == ["table"] * 4


def test_d8_a_platoon_that_gives_all_but_its_leader_is_no_more_and_no_loss():
    game = attaching().do("choose", choose={f"r2.{n}": "r1" for n in range(2, 6)})
    assert (subjects(game), game.state.board.count("red", "destroyed")) == (["r1"], 0)


@pytest.mark.parametrize(
    ("face", "quality"),
    [(1, ("conscript", "reluctant")), (4, ("trained", "confident")), (6, ("veteran", "fearless"))],
)
def test_d9_quality_is_rolled_once_the_platoon_is_placed(face, quality):
    game = deploying(company(platoon("rifles", skill="unknown"), ONE))
    game.do("deploy", "r1", to={"r1.1": (5, 5)}, dice=[face])
    assert (game["r1"].skill, game["r1"].motivation) == quality


def test_t1_t2_own_transports_deploy_loaded_or_wait_in_the_rear():
    game = deploying(company(platoon("rifles", "lorry", "lorry")))
    to = {"r1.1": "r1.2", "r1.2": (5, 5)}
    assert game.refusal("deploy", "r1", to=to | {"r1.3": (8, 5)}) == [
        ("T2", "empty_transport", "r1.3")
    ]
    assert game.do("deploy", "r1", to=to).places("r1") == ["table", "table", "rear"]


def test_t2_mounted_assault_transports_may_deploy_empty():
    game = deploying(company(platoon("rifles", "carrier", mounted_assault=True)))
    assert game.do("deploy", "r1", to={"r1.1": (5, 5), "r1.2": (8, 5)})["r1.2"].place == "table"


def test_t3_a_transport_platoon_waits_in_the_rear_unless_it_has_a_load_for_each_vehicle():
    game = deploying(company(TWO, ONE, platoon("lorry", "lorry"), LORRY))
    for load in ("r2", "r4"):
        assert game.refusal("choose", choose={"r3": load}) == [("T3", "not_an_option", "r3", load)]
    assert game.refusal("choose", choose={"r3": "r1", "r4": "r1"}) == [
        ("T3", "too_few_passengers", "r1")
    ]
    game.do("choose", choose={"r3": "rear", "r4": "rear"})
    assert (game.places("r3"), subjects(game)) == (["rear", "rear"], ["r1", "r2"])


def test_t3_t4_an_assigned_pair_deploys_together_and_then_acts_apart():
    game = deploying(company(TWO, platoon("lorry", "lorry"))).do("choose", choose={"r2": "r1"})
    to = {"r1.1": "r2.1", "r1.2": "r2.1", "r2.1": (5, 5)}
    assert game.refusal("deploy", "r1", to=to) == [("D7", "not_placed", "r2.2", "r2")]
    to["r2.2"] = 8, 5
    assert game.refusal("deploy", "r1", to=to) == [("T3", "carries_none_of_its_load", "r2.2", "r1")]
    game.do("deploy", "r1", to=to | {"r1.2": "r2.2"}).do("auto")
    assert [offer.subject for offer in game.offers("move")] == ["r1", "r2"]


def test_t5_spare_seats_are_for_platoons_that_deploy_later():
    game = deploying(company(ONE, ONE, LORRY)).do("choose", choose={"r3": "r1"})
    assert game.refusal("deploy", "r2", to={"r2.1": "r3.1"}) == [("T8", "no_ride", "r2.1", "r3.1")]
    game.do("deploy", "r1", to={"r1.1": "r3.1", "r3.1": (5, 5)})
    assert game.do("deploy", "r2", to={"r2.1": "r3.1"})["r2.1"].in_ == "r3.1"


@pytest.mark.parametrize("place", ["reserve", "ambush"])
def test_t3_t6_a_pair_is_held_back_together_and_counts_once(place):
    mission = field({"reserves": "immediate", "ambush": 1})
    game = deploying(company(ONE, ONE, LORRY), mission=mission).do("choose", choose={"r3": "r1"})
    game.do("choose", choose={"r1": place, "r2": "table" if place == "reserve" else "reserve"})
    assert game["r3.1"].place == place
    assert TABLE.view(game.state, "blue").held_back["red"] == (1, int(place == "ambush"))


def test_t8_own_transports_take_lone_teams_within_their_seats_but_no_other_platoon():
    lone = {"commander": "officer", "independents": ["light_gun"]}
    game = deploying(company(platoon("light_gun", "lorry"), ONE, **lone))
    game.do("deploy", "r1", to={"r1.1": "r1.2", "r1.2": (5, 5)})
    assert game.refusal("deploy", "r2", to={"r2.1": "r1.2"}) == [("T8", "no_ride", "r2.1", "r1.2")]
    game.do("deploy", "r2", to={"r2.1": (20, 5)}).do("deploy", "r4", to={"r4.1": "r1.2"})
    (fault,) = game.faults("deploy", "r3", to={"r3.1": "r1.2"})
    assert (fault.rule, fault.cause, fault.number, fault.limit) == ("T8", "overloaded", 7, 6)


def test_t8_the_carrier_must_be_on_the_table():
    game = deploying(company(platoon("rifles", "lorry")))
    assert game.refusal("deploy", "r1", to={"r1.1": "r1.2"}) == [
        ("T8", "carrier_off_table", "r1.1", "r1.2")
    ]


def test_r1_an_ambush_is_not_a_reserve():
    game = deploying(company(ONE, ONE), mission=field({"reserves": "delayed", "ambush": 1}))
    assert game.refusal("choose", choose={"r1": "ambush", "r2": "table"}) == [
        ("R1", "too_few_in_reserve")
    ]


def test_r1_r2_no_reserves_and_no_more_ambushes_than_the_mission_gives():
    game = deploying(company(ONE, ONE), mission=field({"ambush": 1}))
    assert game.refusal("choose", choose={"r1": "reserve"}) == [
        ("R1", "not_an_option", "r1", "reserve")
    ]
    (fault,) = game.faults("choose", choose={"r1": "ambush", "r2": "ambush"})
    assert (fault.rule, fault.ids, fault.number, fault.limit) == ("R2", ("r1", "r2"), 2, 1)
    assert subjects(game.do("choose", choose={"r1": "ambush", "r2": "table"})) == ["r2"]
