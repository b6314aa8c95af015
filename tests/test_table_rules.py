import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import rubezh
from rubezh.core.ruleset import STANDARD
from rubezh.table.footprints import Footprints, LastDrawn, Redrawn
from rubezh.table.position import Team

ZONE = [[0, 0], [72, 0], [72, 12], [0, 12]]


def platoon(name, *teams, **keys):
    teams = [{"id": f"{name}{n}", "leader": n == 0} | team for n, team in enumerate(teams)]
    return {"id": name, "teams": teams, **keys}


def at(x, y=5, **team):
    return {"at": [x, y], **team}


def truck(x, **team):
    return at(x, kind="transport", **team)


def check(*platoons, blue=None, rules=None, unit="in", **red):
    position = {"unit": unit, "red": {"zone": ZONE, "platoons": platoons} | red, "blue": blue}
    return rubezh.check_deployment(position, {"table": rules}).to_dict()["violations"]


def faults(*platoons, **options):
    return [(v["rule"], v["cause"], *v["ids"]) for v in check(*platoons, **options)]


def test_d4_refusal_gives_the_rule_the_team_and_the_amount():
    (fault,) = check(platoon("r", at(5), at(9), at(16.3)))
    assert (fault["rule"], fault["message"]) == ("D4", "r2 is 1.3″ out of command")
    assert fault["distance"] == pytest.approx(1.3)


def test_m1_amount_is_in_the_files_unit_and_never_reads_as_zero():
    (fault,) = check(platoon("r", at(10), at(25.004)), unit="cm")
    assert fault["message"] == "r1 is 0.004 cm out of command"


@pytest.mark.parametrize(("excess", "count"), [(0.9e-6, 0), (2e-6, 1)])
def test_m2_tolerance(excess, count):
    assert len(check(platoon("a", at(5), at(11 + excess)))) == count
    assert len(check(platoon("a", at(5, 11.375 + excess)))) == count
    assert len(check(platoon("a", at(5), at(7 - 2 * excess)))) == count


def test_m3_facing_turns_clockwise_and_the_front_lies_across_it():
    wedge = [[0, 0], [20, 0], [20, 20]]
    assert not check(platoon("a", at(11, 10, facing=-45)), zone=wedge)
    assert check(platoon("a", at(11, 10, facing=45)), zone=wedge)


def test_m4_enemies_overlap_too_and_the_depth_is_the_shortest_way_out():
    blue = {"zone": ZONE, "warriors": [{"id": "w", **at(6.5, 5.25)}]}
    (fault,) = check(platoon("a", at(5)), blue=blue)
    assert (fault["ids"], fault["distance"]) == (["a0", "w"], 0.5)


def test_m4_heap_of_teams_lists_a_bounded_number_of_overlaps():
    assert len(check(warriors=[{"id": n, **at(5)} for n in range(1500)])) == 200


def test_m6_each_team_uses_its_own_distance():
    assert not check(platoon("a", at(5), at(12.5, kind="tank")))
    assert faults(platoon("a", at(5, kind="tank"), at(12.5))) == [("D4", "out_of_command", "a1")]


def test_m6_passenger_measures_from_its_carrier_and_passes_command_on():
    lorries = platoon("t", truck(10), assigned_to="a")
    assert not check(platoon("a", at(4.5), {"in": "t0"}, at(15.5)), lorries)
    assert faults(platoon("a", at(3), {"in": "t0"}), lorries) == [("D4", "out_of_command", "a1")]


def test_m6_nobody_is_in_command_without_the_leader():
    assert faults(platoon("a", {"kind": "transport"}, at(5))) == [("D4", "leader_off_table", "a1")]


@given(
    st.lists(
        st.tuples(st.integers(2, 40), st.integers(2, 10), st.booleans()), min_size=1, max_size=12
    )
)
def test_m6_matches_a_plain_search(spots):
    def base(x, y, tank):
        front, depth = (1.25, 2.5) if tank else (2, 1.25)
        return shapely.box(x - front / 2, y - depth / 2, x + front / 2, y + depth / 2)

    commanded = {0}
    for _ in spots:
        for n, spot in enumerate(spots):
            if any(
                base(*spot).distance(base(*spots[c])) <= 4 + 2 * spot[2] + 1e-6 for c in commanded
            ):
                commanded.add(n)
    teams = [at(x, y, kind="tank" if tank else "infantry") for x, y, tank in spots]
    out = [fault[2] for fault in faults(platoon("a", *teams)) if fault[0] == "D4"]
    assert out == [f"a{n}" for n in range(len(spots)) if n not in commanded]


def test_d3_zone_does_not_excuse_the_tables_edge():
    wide = [[-9, -9], [80, -9], [80, 12], [-9, 12]]
    assert faults(platoon("a", at(0.5)), zone=wide) == [("D3", "off_table", "a0")]


def test_d3_side_without_a_zone_uses_only_areas():
    area = [[0, 0], [9, 0], [9, 9], [0, 9]]
    platoons = platoon("a", at(3), area=area), platoon("b", at(6))
    assert faults(*platoons, zone=None, warriors=[{"id": "w", **at(20)}]) == [
        ("D3", "nowhere_to_deploy", "b0"),
        ("D3", "outside_area", "w"),
    ]


def test_d3_transport_platoon_uses_its_own_area_and_passengers_are_not_tested():
    far = [[40, 30], [50, 30], [50, 40], [40, 40]]
    assert not check(platoon("a", {"in": "t0"}, area=far), platoon("t", truck(9), assigned_to="a"))


def test_d5_any_list_of_skills_is_an_unknown_skill():
    assert faults(platoon("a", at(5), at(20), skill=["veteran"]))[0][0] == "D5"


def test_d7_held_back_platoon_places_nothing_and_only_transports_wait_in_the_rear():
    assert faults(platoon("a", at(5), place="rear")) == [
        ("D7", "in_the_rear", "a"),
        ("D7", "placed_but_held_back", "a0", "a"),
    ]


def test_d7_transport_platoon_deploys_whole():
    lorries = platoon("t", truck(9), {"kind": "transport"}, assigned_to="a")
    assert faults(platoon("a", {"in": "t0"}), lorries) == [("D7", "not_placed", "t1", "t")]


def test_t3_load_is_a_friendly_platoon_that_is_not_transport():
    waiting = platoon("u", {"kind": "transport"}, place="rear")
    assert ("T3", "not_assigned", "t") in faults(platoon("t", truck(9), assigned_to="u"), waiting)
    blue = {"zone": ZONE, "platoons": [platoon("b", at(40))]}
    assert ("T3", "not_assigned", "t") in faults(platoon("t", truck(9), assigned_to="b"), blue=blue)
    assert faults(platoon("a", at(5), assigned_to="b"), platoon("b", at(9)))[0][0] == "T3"


def test_t5_pair_deploys_where_the_first_of_the_two_stands():
    load, guest = platoon("a", {"in": "t0"}), platoon("g", {"in": "t0"})
    lorries = platoon("t", truck(9), assigned_to="a")
    assert not check(load, guest, lorries)
    assert faults(guest, load, lorries) == [("T5", "deployed_before_its_ride", "g0", "t0")]


@pytest.mark.parametrize(
    ("rider", "cause"),
    [
        ({"in": "a1", "kind": "tank"}, "vehicle_rides"),
        ({"in": "a0"}, "not_a_transport"),
        ({"in": "w"}, "not_a_transport"),
        ({"in": "a2"}, "carrier_off_table"),
        ({"in": "b1"}, "enemy_transport"),
        ({"in": "a1"}, None),
    ],
)
def test_t8_who_may_ride(rider, cause):
    own = platoon("a", at(5), truck(8), {"kind": "transport"}, mounted_assault=True)
    blue = {"zone": ZONE, "platoons": [platoon("b", at(40), truck(43), mounted_assault=True)]}
    found = faults(own, warriors=[{"id": "w", **rider}], blue=blue)
    assert found == ([("T8", cause, "w", rider["in"])] if cause else [])


def holder(red, blue=(), rules=None):
    teams = {"red": [red], "blue": blue}
    position = {side: {"platoons": [platoon(side, *t)] if t else []} for side, t in teams.items()}
    position["objectives"] = [{"id": "o", "at": [36, 24]}]
    return rubezh.objectives(position, "red", {"table": rules}).to_dict()["objectives"]["o"]


def test_o4_passengers_and_the_destroyed_do_not_deny():
    assert holder(at(32, 24), [at(40, 24, status="destroyed")]) == "red"
    assert holder(at(32, 24), [{"in": "blue1"}, at(40, 24, kind="transport")]) == "red"
    assert holder(at(32, 24), [at(40, 24, kind="tank", status="pinned")]) is None


@pytest.mark.parametrize(
    ("rules", "platoons", "red"),
    [
        ({"command": {"trained": 3.5}}, [platoon("a", at(5), at(11))], {}),
        ({"command": {"tank_bonus": 0}}, [platoon("a", at(5), at(12, kind="tank"))], {}),
        ({"bases": {"medium": {"front": 2.5}}}, [platoon("a", at(5), at(7))], {}),
        ({"measures": {"width": 48}}, [platoon("a", at(60))], {}),
        ({"measures": {"cm_per_inch": 2.4}}, [platoon("a", at(5), at(20))], {"unit": "cm"}),
        ({"transports": {"gun": 7}}, [platoon("a", {"in": "a1", "kind": "gun"}, truck(9))], {}),
        (
            {"reserve_divisor": 1},
            [platoon("a", at(5)), platoon("b", {}, place="reserve")],
            {"reserves": True},
        ),
    ],
)
def test_ruleset_number_changes_what_is_legal(rules, platoons, red):
    assert not check(*platoons, **red)
    assert check(*platoons, rules=rules, **red)


def test_o2_reach_comes_from_the_ruleset():
    assert holder(at(29, 24)) is None
    assert holder(at(29, 24), rules={"objective_reach": 5}) == "red"


@pytest.mark.parametrize(("x", "taken"), [(-0.5, "red"), (-1, None)])
def test_o4_team_wholly_past_the_edge_is_off_the_table(x, taken):
    position = {"objectives": [{"id": "o", **at(2)}], "red": {"warriors": [{"id": "w", **at(x)}]}}
    assert rubezh.objectives(position, "red").to_dict()["objectives"]["o"] == taken


def test_d3_warrior_may_stand_across_two_areas():
    left, right = ([[x, 0], [x + 20, 0], [x + 20, 9], [x, 9]] for x in (0, 20))
    platoons = platoon("a", at(3), area=left), platoon("b", at(33), area=right)
    assert not check(*platoons, zone=None, warriors=[{"id": "w", **at(20)}])


_poses = st.tuples(st.integers(0, 2), st.sampled_from([0, 45]), st.sampled_from(["tank", "gun"]))


@given(st.lists(st.lists(_poses, max_size=4), max_size=5))
def test_m3_bases_drawn_again_are_those_drawn_afresh(positions):
    memory = LastDrawn()
    for poses in positions:
        teams = [
            Team(str(n), kind, at=(x, 1), facing=turn) for n, (x, turn, kind) in enumerate(poses)
        ]
        again, afresh = Redrawn(teams, STANDARD.table, memory), Footprints(teams, STANDARD.table)
        assert (list(again.bases), list(again.shrunk)) == (list(afresh.bases), list(afresh.shrunk))
