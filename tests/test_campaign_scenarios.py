"""Campaign scenarios: those that ship, bad files, the writer and the generator."""

import json
from dataclasses import replace
from heapq import heappop, heappush

import pytest

from rubezh.bots.players import bot
from rubezh.bots.selfplay import play
from rubezh.campaign.game import CAMPAIGN, start
from rubezh.campaign.generator import LEAST_SIZE, generate
from rubezh.campaign.state import Schedule
from rubezh.campaign.world import Setup
from rubezh.core.keyed import KeyedDice
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import STANDARD
from rubezh.files.documents import Document
from rubezh.files.scenario_writing import scenario_data, scenario_text
from rubezh.files.scenarios import SCENARIOS, read_scenario

FILE = """\
name: Ford
map:
  rows: |
    . f ~ .
    . . . t
  owners: |
    1 1 . 2
    1 . . 2
  places:
    - {hex: 0402, name: Osk, points: 2}
sides:
  - id: red
    armies:
      - {name: Guard, hex: 0101, infantry: 5}
  - id: blue
    armies:
      - {name: Watch, hex: 0401, infantry: 4}
"""


def read(text, name="ford.yaml"):
    return read_scenario(Document.decode(text.encode(), name))


def costs_from(atlas, hexes):
    costs, edge = {}, [(0, label) for label in sorted(hexes)]
    while edge:
        cost, here = heappop(edge)
        if here not in costs:
            costs[here] = cost
            for label in atlas.grid.neighbours[here]:
                if step := atlas.going[label].cost:
                    heappush(edge, (cost + step, label))
    return costs


def marches(scenario):
    """For each side, the move points to the richest neutral objective and to the two nearest."""
    atlas = Setup(STANDARD, scenario).atlas
    neutral = {h: p for h, p in atlas.objectives.items() if not atlas.first_holdings[h].owner}
    for side in scenario.sides:
        costs = costs_from(atlas, [army.hex for army in side.armies if not army.turn])
        assert costs.keys() >= {*atlas.objectives, *(army.hex for army in side.armies)}
        yield costs[max(neutral, key=neutral.get)], *sorted(costs[label] for label in neutral)[:2]


@pytest.mark.parametrize("name", SCENARIOS.names)
def test_a_shipped_scenario_is_in_both_languages_and_can_be_crossed(name):
    scenario = read_scenario(name)
    armies = [army for side in scenario.sides for army in side.armies]
    names = [each.name for each in (scenario, *scenario.sides, *scenario.map.places, *armies)]
    assert [text for text in (*names, scenario.brief) if not (text.en and text.ru)] == []
    atlas = Setup(STANDARD, scenario).atlas
    assert costs_from(atlas, [armies[0].hex]).keys() >= {
        *atlas.objectives,
        *(a.hex for a in armies),
    }


@pytest.mark.parametrize("name", ["river-front", "four-crowns"])
def test_greedy_bots_fight_often_and_no_seat_nearly_always_wins(name):
    setup, winners, battles = Setup(STANDARD, read_scenario(name)), [], 0
    for seed in range(16):
        dice, turns = KeyedDice(str(seed)), {}
        bots = {side: bot("greedy", f"{side}{seed}", "campaign") for side in setup.atlas.sides}
        for outcome in play(CAMPAIGN, start(setup, Schedule(), dice), bots, dice):
            if last := outcome.state.last:
                turns[id(last)] = last
        winners.append(outcome.state.sheet.start.result.winner)
        battles += sum(b.step != "passive" for turn in turns.values() for b in turn.battles)
    assert battles > 16 * 12
    assert max(map(winners.count, winners)) <= 13


@pytest.mark.parametrize(
    ("old", "new", "cause", "line", "path"),
    [
        (". . . t", ". . t", "ragged_row", 3, ("map", "rows", 1)),
        (". f ~ .", ". q ~ .", "unknown_choice", 3, ("map", "rows", 0)),
        (". f ~ .", ". \u0445 ~ .", "look_alike", 3, ("map", "rows", 0)),
        ("    1 . . 2\n", "", "owners_differ", 6, ("map", "owners")),
        ("1 . . 2", "1 . . 3", "owner_number", 6, ("map", "owners")),
        ("hex: 0402", "hex: 402", "no_such_hex", 10, ("map", "places", 0, "hex")),
        ("hex: 0101", "hex: 0301", "impassable_hex", 14, ("sides", 0, "armies", 0, "hex")),
        ("hex: 0101", "hex: 0401", "hex_taken", 14, ("sides", 0, "armies", 0, "hex")),
        ("infantry: 4", "bombers: 4", "no_units", 17, ("sides", 1, "armies", 0)),
        ("infantry: 4", "armor: 4", "unknown_key", 17, ("sides", 1, "armies", 0, "armor")),
        ("id: blue", "id: umpire", "bad_side_id", 15, ("sides", 1, "id")),
        ("id: blue", "id: blue\n    team: red", "one_team", 11, ("sides",)),
        ("id: blue", "id: blue\n    team: r\u0435d", "look_alike", 16, ("sides", 1, "team")),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(old, new, cause, line, path):
    with pytest.raises(BadInputError) as refused:
        read(FILE.replace(old, new))
    first = refused.value.problems[0]
    assert (first.cause, first.source, first.line, first.path) == (cause, "ford.yaml", line, path)


def test_a_label_that_is_a_json_number_gets_its_zero_back():
    text = json.dumps(scenario_data(read(FILE)))
    numbered = text.replace('"0402"', "402").replace('"0101"', "101")
    assert numbered != text
    assert read(numbered, "ford.json") == read(FILE)


def test_case_and_spacing_of_a_map_do_not_matter():
    assert read(FILE.replace(". f ~ .", ".F~.").replace(". . . t", "  . . . T ")) == read(FILE)


@pytest.mark.parametrize("name", SCENARIOS.names)
def test_a_written_scenario_reads_back_equal(name):
    scenario = read_scenario(name)
    assert read(scenario_text(scenario)) == scenario
    assert read(json.dumps(scenario_data(scenario)), "war.json") == scenario


def test_the_writer_keeps_zeros_and_awkward_words_and_leaves_out_defaults():
    head = 'name: "no: #1"\nfog: false\nbrief: {ru: "Раз\\n\\n  два"}'
    scenario = read(FILE.replace("name: Ford", head).replace("Guard", "007"))
    text = scenario_text(scenario)
    assert read(text) == scenario
    assert "  rows: |\n    . f ~ .\n    . . . t\n" in text
    assert "- {name: '007', hex: '0101', infantry: 5}\n" in text
    assert "turns" not in text


def test_a_seed_always_gives_one_map_and_another_seed_another():
    assert generate("Ирса", 20, 15, 3) == generate("Ирса", 20, 15, 3)
    assert generate("Ирса", 20, 15, 3).map.rows != generate("Ирсa", 20, 15, 3).map.rows


@pytest.mark.parametrize("sides", LEAST_SIZE)
def test_generated_maps_pass_the_reader_and_are_fair(sides):
    least = LEAST_SIZE[sides]
    sizes = [(least + x, least + y) for x in (0, 1, 2, 5) for y in (0, 1, 3)]
    for seed, (columns, rows) in enumerate([*sizes, (45, 32), (101, least), (least, 60)]):
        scenario = generate(str(seed), columns, rows, sides)
        assert read_scenario(scenario_data(scenario)) == scenario
        assert (scenario.map.grid.columns, scenario.map.grid.rows) == (columns, rows)
        (forces,) = {tuple((a.army, a.turn) for a in side.armies) for side in scenario.sides}
        assert len(scenario.sides) == sides and len(forces) > 3
        assert len(set(marches(scenario))) == 1, (seed, columns, rows)


def test_the_measure_of_fairness_sees_a_forest_on_one_sides_way():
    scenario = generate("a", 20, 15, 2)
    rows = [row.replace(".", "f") if y < 6 else row for y, row in enumerate(scenario.map.rows)]
    assert len(set(marches(replace(scenario, map=replace(scenario.map, rows=tuple(rows)))))) == 2


def test_the_largest_generated_map_fits_in_a_file():
    scenario = generate("wide", 200, 200, 8)
    assert read(scenario_text(scenario)) == scenario


@pytest.mark.parametrize(
    ("size", "cause", "key", "limit"),
    [
        ((7, 8, 2), "too_small", "columns", 8),
        ((30, 18, 8), "too_small", "rows", 19),
        ((201, 30, 2), "too_large", "columns", 200),
        ((30, 30, 9), "too_large", "sides", 8),
    ],
)
def test_the_generator_refuses_a_size_and_gives_the_limit(size, cause, key, limit):
    with pytest.raises(BadInputError) as refused:
        generate("a", *size)
    (problem,) = refused.value.problems
    assert (problem.cause, problem.path, problem.facts["limit"]) == (cause, (key,), limit)
