"""The grid, the map (C1), its sides (C2) and the ways across it (C16)."""

from itertools import product
from math import dist, sqrt

import pytest
from war_support import LAYOUTS, attack, blue, move, red, war

from rubezh.campaign.hexes import Grid
from rubezh.core.refusals import BadInputError


def grid_of(layout, columns=7, rows=6):
    return Grid(layout, columns, rows, list(product(range(columns), range(rows))))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_c1_neighbours_are_the_hexes_whose_centres_touch(layout):
    grid = grid_of(layout)
    for first, second in product(grid.cells, repeat=2):
        apart = dist(grid.centre(first), grid.centre(second))
        assert (second in grid.neighbours[first]) == (apart == pytest.approx(sqrt(3)))
        assert first == second or apart > 1.7


@pytest.mark.parametrize("layout", LAYOUTS)
def test_c1_distance_and_within_count_steps_between_neighbours(layout):
    grid = grid_of(layout)
    for start in grid.cells:
        reached = {start}
        for steps in range(11):
            assert grid.within(start, steps) == reached
            assert {h for h in grid.cells if grid.distance(start, h) <= steps} == reached
            reached |= {near for label in reached for near in grid.neighbours[label]}


@pytest.mark.parametrize(
    ("layout", "around"),
    [
        ("flat_odd", "0102 0103 0201 0203 0302 0303"),
        ("flat_even", "0101 0102 0201 0203 0301 0302"),
        ("pointy_odd", "0102 0201 0203 0301 0302 0303"),
        ("pointy_even", "0101 0102 0103 0201 0203 0302"),
    ],
)
def test_c1_a_label_is_column_then_row(layout, around):
    grid = grid_of(layout)
    assert " ".join(grid.neighbours["0202"]) == around
    (left, top), (right, _), (_, bottom) = map(grid.centre, ("0101", "0701", "0106"))
    assert right - left >= 9
    assert bottom - top >= 7.5
    assert "0706" in grid
    assert "0607" not in grid


def test_c1_labels_widen_past_99_and_stay_distinct():
    grid = grid_of("flat_odd", 111, 12)
    assert len(grid.cells) == 111 * 12
    assert grid.label(110, 0) == "111001"


def test_c1_terrain_and_fortification_give_a_battle_its_hex():
    game = war({"0504": "h"}, {"0504": {"fortification": 1}}, A=red("0505", 9), X=blue("0504", 9))
    ground = game.turn(A=attack("0504")).state.last.battles[0].inputs.hex
    assert (ground.size, ground.terrain, ground.fortification) == (3, 2, 1)


@pytest.mark.parametrize("order", [move, attack])
def test_c1_water_and_holes_cannot_be_entered(order):
    game = war({"0504": "~", "0506": "x"}, A=red("0505", 5))
    assert game.faults(A=order("0504")) == ["impassable_hex"]
    assert game.faults(A=order("0506")) == ["no_such_hex"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"X": blue("0505", 1)}, "hex_taken"),
        ({"B": red("0101", 1), "sides": {"red": {"max_armies": 1}}}, "over_the_cap"),
        ({"sides": {"red": {"team": "one"}, "blue": {"team": "one"}}}, "one_team"),
    ],
)
def test_c2_a_scenario_has_enemies_one_army_a_hex_and_keeps_its_cap(keys, cause):
    with pytest.raises(BadInputError) as refusal:
        war(A=red("0505", 5), **keys)
    assert refusal.value.problems[0].cause == cause


def test_c16_an_army_has_three_move_points():
    game = war({"0506": "f"}, A=red("0505", 5))
    assert game.faults(A=move("0502")) == game.faults(A=move("0507")) == []
    assert game.faults(A=move("0501")) == game.faults(A=move("0508")) == ["too_far"]


@pytest.mark.parametrize(("via", "path"), [((), ["0604", "0705"]), (("0605",), ["0605", "0705"])])
def test_c16_it_takes_the_cheapest_way_unless_told_otherwise(via, path):
    game = war({"0605": "f"}, A=red("0505", 5)).turn(A=move("0705", via=via))
    assert [note.facts["path"] for note in game.state.last.notes] == [path]


def test_c16_it_may_always_go_one_hex_but_no_farther():
    game = war({"0504": "m"}, rules={"campaign.move_points": 2}, A=red("0505", 5))
    assert game.faults(A=move("0503", via=("0504",))) == ["too_far"]
    assert game.turn(A=move("0504")).at("A") == ("0504",)
