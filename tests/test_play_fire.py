from collections import Counter
from itertools import product

import numpy as np
import pytest
from play_support import (
    HAIR,
    Play,
    aboard,
    at,
    company,
    field,
    firing,
    moving,
    off,
    platoon,
    terrain,
)

from rubezh.files.missions import MISSIONS, read_mission
from rubezh.files.setups import match
from rubezh.table.play.shots import shot_odds, shots

TANK = "medium_tank"
RIFLES = [platoon(at(30, 10))]
HIT, MISS = 6, 1


def ground(kind, *bounds):
    return field(terrain=[terrain(kind, *bounds)])


def targets(game):
    return [offer.teams for offer in game.offers("fire")]


def volleys(game):
    """Dice, what they hit on, and what saves."""
    (offer,) = game.offers("fire")
    return [(each.dice, each.hit_on, each.save_on) for each in offer.shot.volleys]


@pytest.mark.parametrize(("gap", "seen"), [(16, [("b1.1",)]), (16 + HAIR, [])])
def test_f1_range_is_edge_to_edge_and_includes_the_boundary(gap, seen):
    assert targets(firing(RIFLES, [platoon(at(30, 11.25 + gap))])) == seen


def test_f1_one_kind_of_team_in_one_platoon_and_only_what_can_be_harmed():
    mixed = platoon(at(30, 22), at(33, 20), at(36, 20, "light_gun"), at(39, 20, TANK))
    game = firing(RIFLES, [mixed, platoon(at(20, 20))])
    assert sorted(targets(game)) == [("b1.2", "b1.1"), ("b1.3",), ("b2.1",)]
    assert game.refusal("fire", "r1", "b1.4") == [("F1", "cannot_fire", "r1", "b1.4")]


def test_f1_armour_does_not_divide_teams_on_foot():
    assert targets(firing(RIFLES, [platoon(at(30, 20), at(33, 20, armour=1))])) == [
        ("b1.1", "b1.2")
    ]


def test_f1_passengers_bailed_tanks_and_teams_out_of_range_do_not_fire():
    stuck = at(33, 10, TANK, status="bogged"), at(36, 10, TANK, status="bailed")
    red = platoon(aboard("r1.5"), at(27, 10, "assault"), *stuck, at(30, 10, "lorry"))
    assert volleys(firing([red], [platoon(at(30, 25))])) == [(2, 4, 3)]


def test_f1_passengers_and_teams_off_the_table_are_not_targets():
    blue = [platoon(aboard("b1.2"), at(30, 20, "lorry")), platoon(off("reserve"))]
    game = firing(RIFLES, blue)
    assert targets(game) == [("b1.2",)]
    for name in ("b1.1", "b2.1"):
        assert game.refusal("fire", "r1", name) == [("F1", "cannot_fire", "r1", name)]


@pytest.mark.parametrize("role", ["warriors", "independents"])
@pytest.mark.parametrize(
    ("escort", "gap", "picked"), [(4, 4 + HAIR, False), (4 + HAIR, 10, True), (4, 4, True)]
)
def test_f1_an_escorted_lone_team_is_picked_out_only_at_point_blank(role, escort, gap, picked):
    y = 11.25 + gap
    game = firing(RIFLES, company(platoon(at(32 + escort, y)), **{role: [at(30, y)]}))
    assert (("b2.1",) in targets(game)) == picked


def test_s2_a_platoon_fires_once():
    game = firing([*RIFLES, platoon(at(33, 10))], [platoon(at(30, 20))])
    game.do("fire", "r1", "b1.1", dice=[MISS, MISS])
    assert game.refusal("fire", "r1", "b1.1") == [("F1", "cannot_fire", "r1", "b1.1")]


@pytest.mark.parametrize(
    ("moved", "pinned", "dice"),
    [(False, False, 5), (True, False, 3), (False, True, 3), (True, True, 3)],
)
def test_f2_moving_or_being_pinned_halves_the_dice_once_rounding_up(moved, pinned, dice):
    red = [platoon(at(30, 10, rate=5, moved=moved), pinned=pinned)]
    assert volleys(firing(red, [platoon(at(30, 20))])) == [(dice, 4, 3)]


def test_f2_only_the_teams_that_moved_are_slowed():
    game = moving([platoon(at(30, 10), at(33, 10))], [platoon(at(30, 20))])
    assert volleys(game.do("move", "r1", to={"r1.1": (30, 11)})) == [(3, 4, 3)]


@pytest.mark.parametrize(("skill", "needs"), [("conscript", 3), ("trained", 4), ("veteran", 5)])
def test_f3_hits_go_by_the_targets_skill(skill, needs):
    game = firing(RIFLES, [platoon(at(30, 20), skill=skill)])
    game.do("fire", "r1", "b1.1", dice=[needs - 1, needs, 6])
    assert [(facts["target"], facts["hits"]) for facts in game.logged("fired")] == [(needs, 1)]


@pytest.mark.parametrize(
    ("kind", "edge", "needs"),
    [("woods", 33, 5), ("building", 33, 5), ("woods", 33 - HAIR, 4), ("rough", 40, 4)],
)
def test_g2_f3_one_more_to_hit_if_every_targets_centre_is_in_cover(kind, edge, needs):
    game = firing(RIFLES, [platoon(at(30, 20), at(33, 20))], mission=ground(kind, 20, 20, edge, 25))
    assert volleys(game) == [(2, needs, 3)]


@pytest.mark.parametrize(("target", "needs"), [(7, 6), (1, 2)])
def test_f3_a_6_always_hits_and_a_1_never(target, needs):
    game = firing(RIFLES, [platoon(at(30, 20))], rules={"fire.trained": target})
    assert volleys(game) == [(2, needs, 3)]


@pytest.mark.parametrize(
    ("kind", "bounds", "seen"),
    [
        ("woods", (20, 14, 40, 16), False),
        ("building", (20, 14, 30, 16), False),
        ("building", (20, 14, 30 - HAIR, 16), True),
        ("woods", (20, 5, 40, 16), True),
        ("woods", (20, 14, 40, 25), True),
        ("rough", (20, 14, 40, 16), True),
        ("impassable", (20, 14, 40, 16), True),
    ],
)
def test_g3_cover_blocks_sight_unless_one_of_the_two_stands_in_it(kind, bounds, seen):
    board = firing(RIFLES, [platoon(at(30, 20))], mission=ground(kind, *bounds)).state.board
    assert [bool(shots(board, side)) for side in ("red", "blue")] == [seen, seen]


def test_g3_teams_do_not_block_sight():
    game = firing(RIFLES, [platoon(at(30, 20)), platoon(at(30, 17, TANK))])
    assert targets(game) == [("b1.1",)]


@pytest.mark.parametrize("name", MISSIONS.names)
def test_g3_sight_is_symmetric(name):
    ground = match(read_mission(name)).setup.ground
    # On half inches, many lines graze a corner or run along a wall.
    one, other = np.random.default_rng(1).integers(0, (96, 72), (2, 2000, 2)) / 2
    seen = ground.sees(one, other)
    assert 0 < seen.sum() < len(seen)
    assert (seen == ground.sees(other, one)).all()


def test_m2_distance_is_symmetric():
    points = iter(np.random.default_rng(2).uniform(3, 45, (40, 2)).tolist())
    red, blue = (
        [platoon(*(at(*next(points), type, range=20) for type in ("officer", TANK) * 10))]
        for _ in range(2)
    )
    board = firing(red, blue, mission=ground("woods", 20, 20, 28, 28)).state.board
    out, back = (
        {
            frozenset((name, contact.target)): contact.distance
            for name, contacts in board.survey.contacts(side).items()
            for contact in contacts
        }
        for side in ("red", "blue")
    )
    assert len(out) > 50
    assert out == pytest.approx(back)


@pytest.mark.parametrize(
    ("type", "face", "fate"),
    [
        ("rifles", 3, ("table", None)),
        ("rifles", 2, ("destroyed", None)),
        ("light_gun", 4, ("table", None)),
        ("light_gun", 3, ("destroyed", None)),
        (TANK, 4, ("table", None)),
        (TANK, 3, ("table", "bailed")),
        (TANK, 2, ("destroyed", None)),
        ("lorry", 6, ("destroyed", None)),
        ("carrier", 6, ("destroyed", None)),
    ],
)
def test_f4_saves_against_a_punch_of_7(type, face, fate):
    game = firing(
        [platoon(at(30, 10, "light_gun"))], [platoon(at(5, 46)), platoon(at(30, 20, type))]
    )
    game.do("fire", "r1", "b2.1", dice=[HIT, MISS, face])
    assert (game["b2.1"].place, game["b2.1"].status) == fate


def test_f4_s4_the_nearest_fall_first_and_the_next_on_the_list_leads():
    blue = platoon(at(30, 18), at(30, 24), at(30, 20), at(30, 22))
    game = firing(RIFLES, [blue]).do("fire", "r1", "b1.4", dice=[HIT, HIT, 1, 1])
    assert game.places("b1") == ["destroyed", "table", "destroyed", "table"]
    assert [team.id for team in game.state.board.members["b1"] if team.leader] == ["b1.2"]


def test_f4_a_team_out_of_range_is_never_a_casualty():
    game = firing(RIFLES, [platoon(at(30, 27), at(30, 29))])
    assert game.do("fire", "r1", "b1.1", dice=[HIT, HIT, 1, 1]).places("b1") == [
        "destroyed",
        "table",
    ]


@pytest.mark.parametrize(("gap", "volley"), [(4, (2, 3, 5)), (4 + HAIR, (2, 5, 3))])
def test_f5_point_blank_ignores_cover_hits_more_and_saves_less(gap, volley):
    game = firing(RIFLES, [platoon(at(30, 11.25 + gap))], mission=ground("woods", 20, 14, 40, 20))
    assert volleys(game) == [volley]


def test_f5_even_a_save_that_could_not_fail_needs_two_more():
    assert volleys(firing(RIFLES, [platoon(at(30, 14, "heavy_tank"))])) == [(2, 3, 3)]


def test_f5_is_judged_for_each_team_that_fires():
    game = firing([platoon(at(30, 10), at(30, 7))], [platoon(at(30, 14))])
    assert volleys(game) == [(2, 3, 5), (2, 4, 3)]


@pytest.mark.parametrize(("last", "pinned"), [([HIT, MISS, 6], True), ([MISS, MISS], False)])
def test_f6_five_hits_in_a_step_pin_even_if_saved(last, pinned):
    game = firing([platoon(at(33, 10, "machine_gun")), *RIFLES], [platoon(at(30, 20))])
    assert not game.do("fire", "r1", "b1.1", dice=[6] * 8)["b1"].pinned
    assert game.do("fire", "r2", "b1.1", dice=last)["b1"].pinned == pinned


def test_f6_hits_do_not_outlast_the_step():
    game = firing([platoon(at(33, 10, "machine_gun"))], [platoon(at(30, 20))], morale=True)
    assert game.do("fire", "r1", "b1.1", dice=[6] * 8)["b1"].hits == 0


def test_f7_passengers_survive_on_4_where_the_transport_stood_and_are_pinned():
    blue = [platoon(aboard("b2.1"), aboard("b2.1")), platoon(at(30, 20, "lorry"))]
    game = firing(RIFLES, blue).do("fire", "r1", "b2.1", dice=[HIT, MISS, 1, 3, 4])
    assert game.places("b1") == ["destroyed", "table"]
    assert (game["b1.2"].at, game["b1.2"].leader, game["b1"].pinned) == ((30, 20), True, True)


def test_f7_a_survivor_with_no_room_is_destroyed():
    walls = [terrain("impassable", x, 12, x + 12, 30) for x in (17.3, 30.7)]
    blue = [platoon(aboard("b2.1")), platoon(at(30, 20, "lorry"))]
    game = firing(RIFLES, blue, mission=field(terrain=walls))
    game.do("fire", "r1", "b2.1", dice=[HIT, MISS, 1, 6])
    assert (game["b1.1"].place, game.logged("passengers")[0]["lost"]) == ("destroyed", ["b1.1"])


def test_s4_a_platoon_lost_in_anothers_transport_is_reported_as_wiped_out():
    blue = [platoon(aboard("b2.1")), platoon(at(30, 20, "lorry"), at(30, 40, "lorry"))]
    game = firing(RIFLES, blue).do("fire", "r1", "b2.1", dice=[HIT, MISS, 1, 1])
    assert game.logged("wiped_out") == [{"platoon": "b1"}]


def test_s4_transports_left_alone_go_to_the_rear_and_set_their_guests_down():
    blue = company(platoon(at(30, 20), at(33, 20, "lorry")), commander=aboard("b1.2"))
    game = firing(RIFLES, blue).do("fire", "r1", "b1.1", dice=[HIT, MISS, 1])
    assert (game.places("b1"), game["b2.1"].at) == (["destroyed", "rear"], (33, 20))
    assert game.state.board.count("blue", "destroyed") == 1


@pytest.mark.parametrize(
    ("motivation", "needs"), [("reluctant", 5), ("confident", 4), ("fearless", 3)]
)
def test_k1_k2_more_destroyed_than_fighting_tests_and_failure_destroys(motivation, needs):
    blue = platoon(at(30, 22), at(30, 20), off("destroyed"), motivation=motivation)
    for face, place in ((needs, "table"), (needs - 1, "destroyed")):
        game = firing(RIFLES, [blue], morale=True).do(
            "fire", "r1", "b1.1", dice=[HIT, MISS, 1, face]
        )
        assert game["b1.1"].place == place


@pytest.mark.parametrize(
    ("others", "save", "tests"),
    [
        ([], 1, False),
        ([off("destroyed")] * 3, 6, False),
        ([off("destroyed", "lorry")], 1, False),
        ([off("destroyed"), at(33, 40, "lorry")], 1, True),
        ([off("destroyed"), at(33, 40, TANK, status="bailed")], 1, True),
        ([off("destroyed"), at(33, 40, TANK, status="bogged")], 1, False),
    ],
)
def test_k2_needs_a_fresh_loss_and_counts_no_transport_or_bailed_tank(others, save, tests):
    game = firing(RIFLES, [platoon(at(30, 22), at(30, 20), *others)], morale=True)
    game.do("fire", "r1", "b1.1", dice=[HIT, MISS, save] + [6] * tests)
    assert len(game.logged("platoon_morale")) == tests


def test_k2_waits_for_the_end_of_the_step():
    blue = platoon(at(30, 22), at(30, 20), off("destroyed"))
    game = firing([*RIFLES, platoon(at(33, 10))], [blue], morale=True)
    assert not game.do("fire", "r1", "b1.1", dice=[HIT, MISS, 1]).logged("platoon_morale")
    assert game.do("pass", dice=[4]).logged("platoon_morale")[0]["passed"]


def every_roll(game, target, faces=()):
    """The game after each way that the dice can fall, and its chance."""
    try:
        yield Play(game.state).do("fire", "r1", target, dice=faces), 6.0 ** -len(faces)
    except AssertionError:  # the script has run out
        assert len(faces) < 4
        for face in range(1, 7):
            yield from every_roll(game, target, (*faces, face))


@pytest.mark.parametrize(
    ("red", "blue"),
    [
        ([at(30, 10)], [at(30, 20)]),
        ([at(30, 10, "light_gun")], [at(30, 20, TANK, status="bailed"), at(33, 21, TANK)]),
        (
            [at(30, 17, "tank_hunters"), at(30, 13, "tank_hunters")],
            [at(30, 20, TANK), at(33, 21, TANK)],
        ),
    ],
)
def test_f4_exact_odds_equal_every_roll_of_the_dice(red, blue):
    game = firing([platoon(*red)], [platoon(*blue)], rules={"fire.hits_to_pin": 2})
    (offer,) = game.offers("fire")
    odds, counted = shot_odds(game.state.board, offer.shot), Counter()
    for after, chance in every_roll(game, "b1.1"):
        counted["hits", after["b1"].hits] += chance
        for fate in ("destroyed", "bailed"):
            counted[fate, sum(len(facts[fate]) for facts in after.logged("casualties"))] += chance
    for what, least in product(("hits", "destroyed", "bailed"), range(4)):
        chance = sum(counted[what, number] for number in range(least, 4))
        assert getattr(odds, what).at_least(least) == pytest.approx(chance), (what, least)
    assert odds.pin == pytest.approx(counted["hits", 2])
