import pytest
from play_support import HAIR, aboard, at, field, moving, off, platoon, starting, terrain

TANK = "medium_tank"


def ground(kind, *bounds):
    return field(terrain=[terrain(kind, *bounds)])


@pytest.mark.parametrize(("type", "move"), [("rifles", 6), ("light_gun", 4), (TANK, 12)])
def test_v1_each_kind_moves_exactly_as_far_as_its_move(type, move):
    game = moving([platoon(at(30, 5, type))])
    too_far = game.refusal("move", "r1", to={"r1.1": (30, 5 + move + HAIR)})
    assert too_far == [("V1", "too_far", "r1.1", HAIR)]
    game.do("move", "r1", to={"r1.1": (30 + 0.6 * move, 5 + 0.8 * move, -90)})
    assert (game["r1.1"].at, game["r1.1"].facing) == ((30 + 0.6 * move, 5 + 0.8 * move), 270)


def test_v1_passes_through_friends_but_not_enemies():
    game = moving([platoon(at(30, 5)), platoon(at(33, 5))], [platoon(at(30, 8))])
    assert game.refusal("move", "r1", to={"r1.1": (30, 11)}) == [
        ("V1", "crosses_enemy", "r1.1", "b1.1")
    ]
    assert game.do("move", "r1", to={"r1.1": (36, 5)})["r1.1"].at == (36, 5)


def test_v1_ends_on_the_table_and_on_no_other_base():
    game = moving([platoon(at(3, 5), at(3, 8)), platoon(at(7, 5))])
    assert game.refusal("move", "r1", to={"r1.1": (0.5, 5)}) == [("V1", "off_table", "r1.1", 0.5)]
    for spot, other in (((5.25, 5), "r2.1"), ((3, 7), "r1.2")):
        refusal = game.refusal("move", "r1", to={"r1.1": spot})
        assert refusal == [("M4", "overlap", "r1.1", other, 0.25)]
    assert game.do("move", "r1", to={"r1.1": (5, 5), "r1.2": (3, 5)})["r1.2"].at == (3, 5)


@pytest.mark.parametrize("status", ["bogged", "bailed"])
def test_v1_a_stuck_vehicle_cannot_move(status):
    game = moving([platoon(at(30, 5, TANK), at(33, 5, TANK, status=status))])
    assert game.refusal("move", "r1", to={"r1.2": (33, 6)}) == [("V1", "team_not_offered", "r1.2")]


def test_v1_a_move_that_changes_nothing_is_refused():
    game = moving([platoon(at(30, 5))])
    assert game.refusal("move", "r1", to={"r1.1": (30, 5)}) == [("V1", "nothing_moved", "r1")]


def test_s2_a_platoon_moves_once():
    game = moving([platoon(at(30, 5), at(33, 5)), platoon(at(50, 5))])
    game.do("move", "r1", to={"r1.1": (30, 6)})
    assert game.refusal("move", "r1", to={"r1.2": (33, 6)}) == [("S2", "not_offered", "r1")]


def test_g1_impassable_ground_is_neither_crossed_nor_stood_on():
    game = moving([platoon(at(30, 5))], mission=ground("impassable", 20, 7, 40, 8))
    assert game.refusal("move", "r1", to={"r1.1": (30, 10)}) == [
        ("G1", "crosses_impassable", "r1.1")
    ]
    assert game.refusal("move", "r1", to={"r1.1": (30, 6.375 + HAIR)}) == [
        ("G1", "impassable", "r1.1")
    ]
    assert game.do("move", "r1", to={"r1.1": (30, 6.375)}).logged("moved")


@pytest.mark.parametrize("kind", ["woods", "building", "rough"])
def test_v2_a_line_that_touches_rough_going_is_8_inches_and_bogs_on_a_1(kind):
    tanks = platoon(at(30, 5, TANK), at(33, 5, TANK), at(36, 5, TANK))
    game = moving([tanks], mission=ground(kind, 20, 8, 33, 9))
    to = {"r1.1": (30, 13), "r1.2": (33, 13), "r1.3": (36, 17)}
    assert game.refusal("move", "r1", to=to | {"r1.2": (33, 13 + HAIR)}) == [
        ("V2", "too_far_in_rough", "r1.2", HAIR)
    ]
    game.do("move", "r1", to=to, dice=[2, 1])
    assert [(game[name].at, game[name].status) for name in to] == [
        ((30, 13), None),
        ((33, 13), "bogged"),
        ((36, 17), None),
    ]


def test_v2_does_not_slow_or_bog_infantry():
    game = moving([platoon(at(30, 5))], mission=ground("rough", 20, 0, 40, 20))
    assert game.do("move", "r1", to={"r1.1": (30, 11)})["r1.1"].status is None


def test_v3_teams_end_in_command_even_those_left_behind():
    game = moving([platoon(at(30, 5), at(33, 5))])
    for to in ({"r1.2": (36.5, 5)}, {"r1.1": (26.5, 5)}):
        assert game.refusal("move", "r1", to=to) == [("V3", "out_of_command", "r1.2", 0.5)]
    assert game.do("move", "r1", to={"r1.2": (36, 5)}).logged("moved")


def test_v3_a_straggler_may_stay_as_far_out_as_it_began_but_no_farther():
    game = moving([platoon(at(30, 5), at(45, 5))])
    assert game.refusal("move", "r1", to={"r1.2": (46, 5)}) == [
        ("V3", "out_of_command", "r1.2", 10)
    ]
    assert game.do("move", "r1", to={"r1.1": (30, 9), "r1.2": (45, 9)}).logged("moved")


def test_v3_a_bogged_vehicle_may_be_left_behind():
    game = moving([platoon(at(30, 5, TANK), at(33, 5, TANK, status="bogged"))])
    assert game.do("move", "r1", to={"r1.1": (30, 17)}).logged("moved")


def test_v4_a_passenger_makes_its_own_move_from_where_its_carrier_began():
    game = moving([platoon(aboard("r1.2"), at(30, 5, "carrier"), mounted_assault=True)])
    assert game.refusal("move", "r1", to={"r1.1": (30, 14), "r1.2": (33, 14)}) == [
        ("V1", "too_far", "r1.1", 3)
    ]
    game.do("move", "r1", to={"r1.1": (30, 11), "r1.2": (33, 14)})
    assert (game["r1.1"].at, game["r1.1"].in_) == ((30, 11), None)


def test_v4_no_one_dismounts_after_the_carrier_has_moved():
    game = moving([platoon(aboard("r2.1")), platoon(at(30, 5, "lorry")), platoon(at(50, 5))])
    game.do("move", "r2", to={"r2.1": (30, 17)})
    assert game.refusal("move", "r1", to={"r1.1": (33, 17)}) == [("S2", "not_offered", "r1")]


def test_v4_a_team_mounts_within_its_move_and_the_carrier_then_stays():
    game = moving([platoon(at(30, 5)), platoon(at(30, 11, "lorry")), platoon(at(37, 11))])
    assert game.refusal("move", "r3", to={"r3.1": "r2.1"}) == [("V1", "too_far", "r3.1", 1)]
    assert game.do("move", "r1", to={"r1.1": "r2.1"})["r1.1"].in_ == "r2.1"
    assert game.refusal("move", "r2", to={"r2.1": (30, 15)}) == [("S2", "not_offered", "r2")]


def test_v4_a_carrier_may_drive_up_to_its_passengers():
    game = moving([platoon(at(30, 20)), platoon(at(30, 5, "lorry"))])
    game.do("move", "r2", to={"r2.1": (30, 17)}).do("move", "r1", to={"r1.1": "r2.1"})
    assert (game["r1.1"].in_, game["r2.1"].at) == ("r2.1", (30, 17))


def test_v4_a_carrier_that_is_only_boarded_has_not_moved():
    red = [platoon(at(30, 5)), platoon(aboard("r3.1")), platoon(at(30, 9, "carrier"))]
    game = moving(red, [platoon(at(30, 25))]).do("move", "r1", to={"r1.1": "r3.1"})
    game.do("move", "r2", to={"r2.1": (30, 4)})
    (offer,) = game.offers("fire")
    assert (offer.subject, offer.shot.volleys[0].dice) == ("r3", 2)


def test_t8_seats_limit_mounting_and_vehicles_cannot_ride():
    guns = platoon(at(27, 5, "light_gun"), at(27, 7, "light_gun"), at(27, 3))
    game = moving(
        [guns, platoon(at(30, 5, "lorry")), platoon(at(33, 5, TANK))],
        [platoon(at(5, 46), at(30, 9, "lorry"))],
    )
    (fault,) = game.faults("move", "r1", to=dict.fromkeys(("r1.1", "r1.2", "r1.3"), "r2.1"))
    assert (fault.rule, fault.ids, fault.number, fault.limit) == ("T8", ("r2.1",), 7, 6)
    assert game.refusal("move", "r3", to={"r3.1": "r2.1"})[0][:2] == ("T8", "vehicle_rides")
    for ride in ("r3.1", "b1.2"):
        assert game.refusal("move", "r1", to={"r1.3": ride}) == [("T8", "no_ride", "r1.3", ride)]
    assert game.do("move", "r1", to={"r1.1": "r2.1", "r1.2": "r2.1"}).logged("moved")


def test_v5_a_pinned_team_ends_no_nearer_to_whichever_enemy_is_nearest():
    game = moving([platoon(at(30, 20), pinned=True)], [platoon(at(30, 30)), platoon(at(30, 6))])
    for y, nearer in ((20 + HAIR, HAIR), (15, 1)):
        refusal = game.refusal("move", "r1", to={"r1.1": (30, y)})
        assert refusal == [("V5", "pinned_advance", "r1.1", nearer)]
    assert game.do("move", "r1", to={"r1.1": (30, 16)}).logged("moved")


def test_v5_a_pinned_team_is_not_driven_nearer_in_another_platoons_transport():
    red = [platoon(aboard("r2.1"), pinned=True), platoon(at(30, 10, "lorry"))]
    game = moving(red, [platoon(at(30, 40))])
    assert game.refusal("move", "r2", to={"r2.1": (30, 15)}) == [
        ("V5", "pinned_advance", "r1.1", 5)
    ]
    assert game.do("move", "r2", to={"r2.1": (30, 5)}).logged("moved")


@pytest.mark.parametrize(("assault", "place"), [(False, "rear"), (True, "table")])
def test_t9_empty_transports_leave_as_the_step_ends_unless_mounted_assault(assault, place):
    teams = aboard("r1.2"), at(30, 5, "lorry"), at(33, 5, "lorry")
    game = moving([platoon(*teams, mounted_assault=assault)]).do("pass")
    assert game.places("r1") == ["table", "table", place]


def test_t9_only_empty_transports_are_sent_back_and_they_do_not_return_that_turn():
    game = moving([platoon(aboard("r1.2"), at(30, 5, "lorry"), at(33, 5, "lorry"))])
    assert game.do("rear", "r1").places("r1") == ["table", "table", "rear"]
    assert game.refusal("forward", "r1", to={"r1.3": (33, 5)}) == [("S2", "not_now")]


def test_t9_transports_come_forward_within_4_inches_and_do_not_move():
    game = moving([platoon(at(30, 5), off("rear", "lorry")), platoon(at(40, 5))])
    assert game.refusal("forward", "r1", to={"r1.2": (35.625 + HAIR, 5)}) == [
        ("T9", "far_from_friends", "r1.2", HAIR)
    ]
    game.do("forward", "r1", to={"r1.2": (35.625, 5)})
    assert game.refusal("move", "r1", to={"r1.2": (33, 5)}) == [("V1", "team_not_offered", "r1.2")]
    assert game.do("move", "r1", to={"r1.1": "r1.2"}).do("pass").places("r1") == ["table"] * 2


def test_t9_transports_come_forward_as_far_from_the_enemy_as_an_ambush():
    game = moving([platoon(at(30, 5), off("rear", "lorry"))], [platoon(at(33, 22.875))])
    assert game.refusal("forward", "r1", to={"r1.2": (33, 6)}) == [
        ("T9", "seen_in_the_open", "r1.2", "b1.1", 1)
    ]
    assert game.do("forward", "r1", to={"r1.2": (33, 5 - HAIR)}).logged("forward")


def test_t9_a_transport_platoon_comes_forward_to_any_platoon():
    game = moving([platoon(at(10, 5)), platoon(at(50, 5)), platoon(off("rear", "lorry"))])
    assert game.do("forward", "r3", to={"r3.1": (53, 5)})["r3.1"].at == (53, 5)


@pytest.mark.parametrize(
    ("place", "deed", "dice"), [("reserve", "arrive", [5]), ("ambush",) * 2 + ([],)]
)
def test_t9_transports_left_behind_this_turn_did_not_begin_it_in_the_rear(place, deed, dice):
    game = starting([platoon(off(place), off(place, "lorry")), platoon(at(50, 5))], dice=dice)
    game.do(deed, "r1", to={"r1.1": (30, 3)})
    assert (game.task, game["r1.2"].place) == (("red", "move"), "rear")
    assert not game.offers("forward")
    assert game.until("blue", "move").until("red", "move").offers("forward")


def test_s4_a_leader_that_goes_to_the_rear_hands_over():
    game = moving([platoon(aboard("r2.2")), platoon(at(27, 5, "lorry"), at(30, 5, "lorry"))])
    game.do("rear", "r2")
    assert (game["r2.1"].leader, game["r2.2"].leader) == (False, True)
