"""What the studies find, against the exact odds, brute force and the icepool model."""

from dataclasses import replace
from itertools import product
from statistics import fmean

import icepool_odds
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WORKED_EXAMPLE, attack, battles, refusal

import rubezh
from rubezh.battle import batch_rounds
from rubezh.battle.batch_odds import MEASURES, measured, parted
from rubezh.core.names import AIRCRAFT, ARMS, SIDES
from rubezh.core.ruleset import STANDARD
from rubezh.files.scenarios import SCENARIOS
from rubezh.lab.forces import KINDS, MIXES, army
from rubezh.lab.luck_tables import line_of, weights_of
from rubezh.lab.numbers import rule_numbers
from rubezh.present.lab.words import GROUPS

LAB = rubezh.Lab(processes=1)
SMALL_MARKET = ["infantry", "armour", "artillery", "air_defence", "bombers"]


def figure(battle, measure, rules=None):
    odds = rubezh.odds(battle, rules).to_dict()
    side, _, name = measure.rpartition(".")
    value = (odds[side] if side else odds)[name]
    return sum(int(k) * p for k, p in value.items()) if isinstance(value, dict) else value


@settings(max_examples=40)
@given(st.lists(battles(rounds=2), min_size=1, max_size=8), st.integers(0, 3), st.integers(0, 3))
def test_every_measure_of_a_batch_equals_the_odds(many, effect, saves):
    rules = rubezh.load_rules({"battle": {"armour": {"effect": effect, "saves": saves}}})
    loaded = [rubezh.load_battle(battle, rules) for battle in many]
    expected = [[figure(battle, measure) for measure in MEASURES] for battle in loaded]
    assert measured(loaded, MEASURES).tolist() == [pytest.approx(e, abs=1e-9) for e in expected]


ENDINGS = [f"{side}.{name}" for side in SIDES for name in ("advance", "losses", "destroyed")]
ROUND_RULES = st.fixed_dictionaries(
    {
        "armour": st.fixed_dictionaries({"effect": st.integers(0, 2), "saves": st.integers(0, 2)}),
        "special_forces": st.fixed_dictionaries({"raises_power": st.booleans()}),
        "rounds": st.fixed_dictionaries({"break_off_divisor": st.integers(1, 4)}),
        "damage": st.fixed_dictionaries({"power_divisor": st.sampled_from([3, 6, 30])}),
    }
)


def neighbours(battle):
    """Battles that come to the same rounds, and others whose rounds only look the same."""
    for side, more in product(SIDES, range(3)):
        own = battle.army(side)
        yield battle.with_army(side, replace(own, infantry=own.infantry + more))
        yield battle.with_army(side, replace(own, command=more))
        yield battle.with_army(side, replace(own, bombers=more))
        yield battle.with_army(side, replace(own, boost=ARMS[more:], loss_order=ARMS[more:]))
    yield replace(battle, hex=replace(battle.hex, terrain=5))
    yield replace(battle, luck="scaled" if battle.luck == "fixed" else "fixed")


def assert_endings_equal_the_odds(many):
    wanted = list(map(parted, ENDINGS))
    wanted = [(s, name) for s, name in wanted if name != "advance" or many[0].army(s).attacks]
    for battle, row in zip(many, batch_rounds.SeveralRounds(many, wanted).means(), strict=True):
        odds = rubezh.odds(battle)
        expected = [getattr(odds.army(side), name) for side, name in wanted]
        assert row == pytest.approx([getattr(e, "mean", e) for e in expected], abs=1e-9)


@settings(max_examples=40)
@given(battles(stances=["attack"]), st.booleans(), st.integers(2, 10), ROUND_RULES)
def test_b12_battles_that_share_their_rounds_equal_the_odds(data, turned, rounds, changes):
    data |= {"red": data["blue"], "blue": data["red"]} if turned else {}
    battle = rubezh.load_battle(data | {"rounds": rounds}, {"battle": changes})
    assert_endings_equal_the_odds(list(neighbours(battle)))


def test_b12_shared_rounds_do_not_depend_on_how_many_are_held_at_once(monkeypatch):
    monkeypatch.setattr(batch_rounds, "_PLACES_AT_ONCE", 7)
    monkeypatch.setattr(batch_rounds, "_REMEMBERED_ROUNDS", 20)
    battle = rubezh.load_battle(WORKED_EXAMPLE | {"rounds": 4})
    assert_endings_equal_the_odds(list(neighbours(battle)))


def test_b12_battles_with_too_many_rolls_to_share_equal_the_odds(monkeypatch):
    monkeypatch.setattr(batch_rounds, "_MOST_CELLS", 5000)
    blue = {"artillery": 40, "engineers": 30}
    many = [
        rubezh.load_battle({"rounds": 2, "red": attack(armour=armour), "blue": blue})
        for armour in range(80, 88)
    ]
    with pytest.raises(batch_rounds.TooManyRollsError):
        assert_endings_equal_the_odds(many)
    expected = [figure(battle, "red.losses") for battle in many]
    assert measured(many, ["red.losses"])[:, 0] == pytest.approx(expected, abs=1e-9)


def test_b12_a_sweep_leaves_blank_only_the_armies_too_large_for_odds():
    battle = {"rounds": 2, "red": attack(infantry=1), "blue": {"infantry": 200}}
    rows = LAB.sweep("red.infantry=190..202", battle).to_dict()["rows"]
    assert [row["red.infantry"] for row in rows if row["value"] is None] == [201, 202]


@pytest.mark.parametrize("measure", ["red.advance", "red.losses", "blue.destroyed"])
@pytest.mark.parametrize(
    "vary",
    [
        {"red.armour": "0..30:6", "blue.armour": "0..30:5"},
        {"red.infantry": [1, 9], "red.special_forces": range(5)},
        {"hex.terrain": "0..2", "artillery.effect": "1-3"},
        {"luck": "fixed,scaled", "special_forces.raises_power": ""},
        {"rounds": "1..3"},
        {"rounds": "2,5", "blue.infantry": "0..12"},
    ],
)
def test_sweep_values_equal_the_odds(vary, measure):
    rows = LAB.sweep(vary, WORKED_EXAMPLE, measure=measure).to_dict()["rows"]
    assert len(rows) > 2
    for row in rows:
        battle = rubezh.load_battle(WORKED_EXAMPLE).to_dict() | {"rules": {}}
        value = row.pop("value")
        for path, setting in row.items():
            *sections, key = ("rules." * path.startswith("battle.") + path).split(".")
            place = battle
            for section in sections:
                place = place.setdefault(section, {})
            place[key] = setting
        assert value == pytest.approx(figure(battle, measure), abs=1e-9), row


def test_a_sweep_leaves_blank_what_the_rules_do_not_allow():
    battle = {
        "red": {"artillery": 3, "operations": {"bombard": {"guns": 2}}},
        "blue": {"armour": 4},
    }
    rows = LAB.sweep("red.artillery=0..3", battle).to_dict()["rows"]
    assert [row["value"] is None for row in rows] == [True, True, False, False]
    assert refusal(LAB.sweep, "red.artillery=1", battle).problems[0].cause == "too_many_sent"


def test_a_falling_range_starts_from_its_first_value():
    assert LAB.sweep("red.infantry=10..0:3").to_dict()["axes"] == {"red.infantry": [1, 4, 7, 10]}


@pytest.mark.parametrize(
    "name", [1, "red.boost.x", "red.boost.1", "red.boost.x.y", "red.boost.5.y"]
)
def test_a_setting_that_names_no_number_is_refused(name):
    battle = {"red": {"infantry": 3, "boost": ["armour"]}, "blue": {"infantry": 2}}
    error = refusal(LAB.sweep, "rounds=1", battle, set={name: 1})
    assert error.problems[0].cause == "unknown_number"


def test_l4_a_table_is_set_as_data_and_a_typed_one_replaces_it_whole():
    setting = {"luck.max_command": 0, "luck.tables.mine": {0: {-5: 1, 5: 2}}}
    rules = LAB.luck(set=setting, powers=[5, 10]).findings.question.rules
    assert rules.battle.luck.tables == {"mine": {0: {-5: 1, 5: 2}}}
    retyped = LAB.luck(rules, table=["-1 1"], powers=[5, 10]).findings.question.rules
    assert retyped.battle.luck.tables == {"mine": {0: {-1: 1, 1: 1}}}


def test_selfplay_sweep_plays_the_games_of_selfplay_with_the_number_changed():
    options = {"bots": "greedy,random", "games": 2, "seed": "s"}
    rows = LAB.sweep("turns=1,8", scenario="first-war", **options).to_dict()["rows"]
    for row in rows:
        scenario = SCENARIOS.data("first-war") | {"turns": row["turns"]}
        played = rubezh.selfplay(scenario, **options).to_dict()
        assert [row["low"], row["high"]] == played["intervals"]["seats"]["red"]
        assert (row["wins.red"], row["draws"]) == (played["seats"]["red"], played["draws"])
    assert rows[0] | {"turns": 8} != rows[1]


def test_luck_matches_the_icepool_model():
    found = LAB.luck(powers=[5, 10, 50]).to_dict()
    assert len(found["rows"]) == 24
    for row in found["rows"]:
        die = icepool_odds.luck(row["luck"], row["power"], row["command"])
        spread = float(die.variance()) ** 0.5
        expected = float(die.mean()), spread, spread / row["power"]
        assert (row["mean"], row["spread"], row["share"]) == pytest.approx(expected, abs=1e-9)

    def odds(luck, power, command, enemy, enemy_command):
        red, blue = (
            {"infantry": p, "command": c} for p, c in ((power, command), (enemy, enemy_command))
        )
        answer = icepool_odds.odds({"luck": luck, "red": red, "blue": blue})
        return answer["red"]["win"], answer["draw"]

    for row in found["underdog"]:
        expected = odds(
            row["luck"], row["power"], row["command"], row["enemy_power"], row["command"]
        )
        assert (row["win"], row["draw"]) == pytest.approx(expected, abs=1e-9)
    for row in found["command"]:
        power, more = row["power"], row["power"] * 6 // 5
        for key, own, enemy in (
            ("even", power, power),
            ("favourite", more, power),
            ("underdog", power, more),
        ):
            (win, draw), (was, drew) = (
                odds(row["luck"], own, row["command"] - n, enemy, 0) for n in (0, 1)
            )
            assert row[key] == pytest.approx(win - was + (draw - drew) / 2, abs=1e-9)


@pytest.mark.parametrize(
    ("table", "verdict"),
    [(["d8", "d6", "d4", "0"], "met"), (["d8", "", "d4"], "partly"), (["d6"], "failed")],
)
def test_a_table_is_tested_against_the_demands(table, verdict):
    demands = LAB.luck(table=table, powers=[5, 20]).to_dict()["demands"]
    assert [list(row.values()) for row in demands] == [
        ["fixed", "met", "met"], ["scaled", "met", "met"], ["mine", "met", verdict],
    ]  # fmt: skip


def test_the_sentence_leads_with_an_own_table_and_sets_it_beside_both_versions():
    sentence = LAB.luck(table=["2d6-7"], powers=[5, 20]).sentence
    assert sentence.startswith("Luck “my table” fades with size, and fails to shrink with command")
    # 4d6 of 19 or more is 126 of 1296; one d12 five above another is 28 of 144.
    assert "9.7% of the time; with fixed luck 19.4%, and with scaled" in sentence


def test_no_version_is_called_fastest_in_a_tie():
    assert "fastest" in LAB.luck(powers=[5, 20]).sentence
    assert "fastest" not in LAB.luck(table=["d8", "d6", "d4", "0"], powers=[5, 20]).sentence


@pytest.mark.parametrize(
    "line",
    [
        "2d2-3", "d2 − d2", "2к2 - 3", "-1 0 0 1", "{-1: 1, 0: 2, +1: 1}", "-1..1; 0",
        "-1=1 0=2 1=1", "-1:1,0:2,1:1", "-1:1,0 0 1", "-1:0.25, 0:0.5, 1:0.25",
        "-1:0,25 0:0,5 1:0,25", "0: 0,5; −1: 0,25, 1: 0,25",
    ],
)  # fmt: skip
def test_a_luck_line_is_read_as_it_is_jotted_down(line):
    assert weights_of(line) == {-1: 1, 0: 2, 1: 1}


@pytest.mark.parametrize(
    "line", ["d", "2d", "d0", "lucky", "1:0", "99d6", "1..999", "0.5", "2d6 7"]
)
def test_a_bad_luck_line_is_refused_with_its_level(line):
    assert refusal(LAB.luck, table=["d6", line]).problems[0].path[:2] == ("table", 1)


@pytest.mark.parametrize("line", ["2d6-7", "1d12", "10d3-20", "0", "-2 0:4 2", "-1 0:2 5"])
def test_a_luck_line_is_written_back_as_it_was_typed(line):
    assert line_of(weights_of(line)) == line


def test_a_charts_footer_has_the_whole_of_an_own_table():
    rules = LAB.luck(table=["2d6-7", "", "-1 1"], powers=[5, 20]).sheet.rules
    assert rules.endswith("“my table” by command: 2d6-7 / 2d6-7 / -1 1 / -1 1")


def test_a_curve_does_not_hide_an_equal_one():
    for table, is_dashed in (([], False), (["2d6-7"], True)):
        chart = LAB.luck(table=table, powers=[5, 20]).chart("command", "svg")
        assert (b"stroke-dasharray" in chart) == is_dashed


def test_a_table_of_two_numbers_names_both():
    study = LAB.sweep({"red.infantry": [1, 2], "blue.armour": [1, 2]})
    assert study.sheet.tables[0].header[0] == "Red: infantry ↓  Blue: armour →"


def test_worth_is_the_mean_change_in_the_odds():
    rows = LAB.worth(sizes=[10], grounds="hills").to_dict()["rows"]

    def holds(own, enemy, more):
        red = army(own, 10).units | army(own, 10).aircraft
        blue = army(enemy, 10).units | army(enemy, 10).aircraft | {"stance": "attack"}
        red["engineers"] += more
        return 1 - figure({"red": red, "blue": blue, "hex": {"terrain": 2}}, "blue.advance")

    expected = fmean(holds(*pair, 1) - holds(*pair, 0) for pair in product(MIXES, MIXES))
    (row,) = (row for row in rows if (row["kind"], row["role"]) == ("engineers", "defend"))
    assert row["chance"] == pytest.approx(expected, abs=1e-9)


def test_standard_costs_are_fair():
    assert {price["verdict"] for price in LAB.worth().to_dict()["prices"]} == {"fair"}


@pytest.mark.parametrize("kind", ["infantry", "bombers"])
def test_one_wrong_cost_is_named(kind):
    study = LAB.worth(sizes=[20], grounds="forest", set={f"costs.{kind}": 30})
    assert study.to_dict()["prices"][0]["kind"] == kind
    assert study.sentence.startswith(f"Overpriced: {kind} (cost 30")


def affordable(budget):
    costs = [getattr(STANDARD.costs, kind) for kind in SMALL_MARKET]
    for counts in product(*(range(budget // cost + 1) for cost in costs)):
        build = {kind: count for kind, count in zip(SMALL_MARKET, counts, strict=True) if count}
        if sum(map(int.__mul__, counts, costs)) <= budget and build.keys() & set(ARMS):
            yield build


def advance(attacker, defender):
    battle = {"red": attacker | {"stance": "attack"}, "blue": defender, "hex": {"size": 4}}
    return rubezh.odds(battle).red.advance


@pytest.mark.parametrize("limit", [0, 1000])
def test_best_against_a_given_army_equals_brute_force(limit):
    enemy, builds = {"infantry": 3, "bombers": 2}, list(affordable(50))
    study = LAB.best(50, enemy, role="defend", kinds=SMALL_MARKET, exhaustive_up_to=limit)
    found = study.to_dict()
    assert found["chance"] == pytest.approx(max(1 - advance(enemy, b) for b in builds), abs=1e-9)
    assert (found["builds"], found["exhaustive"]) == (len(builds), bool(limit))
    assert ("not exhaustive" in study.sentence) == (not limit)


@pytest.mark.parametrize("role", ["attack", "both"])
def test_best_against_its_counter_equals_brute_force(role):
    builds = list(affordable(40))
    table = [[advance(a, b) for b in builds] for a in builds]
    places = range(len(builds))
    if role == "both":
        table = [[(table[a][b] + 1 - table[b][a]) / 2 for b in places if b != a] for a in places]
    found, expected = LAB.best(40, role=role, kinds=SMALL_MARKET).to_dict(), max(map(min, table))
    assert found["chance"] == pytest.approx(expected, abs=1e-9)
    assert found["beats_everything"] == (expected > 0.5 + 1e-9)


def test_cheap_aircraft_are_not_tried_without_a_unit():
    costs = {"costs.infantry": 1000} | {f"costs.{kind}": 1 for kind in AIRCRAFT}
    found = LAB.best(1000, kinds=["infantry", *AIRCRAFT], set=costs).to_dict()
    assert (found["best"], found["builds"]) == ({"infantry": 1}, 1)


def test_l1_the_enemys_battle_is_read_by_the_studys_rules():
    battle = {"red": {"infantry": 1}, "blue": {"infantry": 1, "command": 4}}
    study = LAB.best(10, battle, {"battle": {"luck": {"max_command": 4}}}, kinds="infantry")
    assert study.findings.question.against.command == 4


def test_an_underpriced_arm_beats_everything():
    found = LAB.best(20, kinds=KINDS[:3], set={"costs.artillery": 4}).to_dict()
    assert (found["best"], found["beats_everything"]) == ({"artillery": 5}, True)


def test_compare_ranks_the_changes_and_gives_the_odds_of_each():
    rules = {"battle": {"artillery": {"effect": 3}}}
    found = LAB.compare(None, rules, battles=[WORKED_EXAMPLE]).to_dict()
    assert found["differences"] == {"battle.artillery.effect": {"before": 2, "after": 3}}
    changes = [row["change"] for row in found["rows"]]
    assert changes == sorted(changes, reverse=True) and changes[0] > 0 == changes[-1]
    (own,) = (row for row in found["rows"] if row["situation"] == "own")
    expected = [figure(WORKED_EXAMPLE, "red.advance", each) for each in (None, rules)]
    assert [own["advance_before"], own["advance_after"]] == pytest.approx(expected, abs=1e-9)


def test_the_page_offers_every_group_of_the_battle_rules():
    paths = (path.split(".") for path in rule_numbers(STANDARD))
    assert {steps[1] for steps in paths if steps[0] == "battle"} == GROUPS.keys()


def test_the_budget_against_a_given_army_is_by_default_its_cost():
    assert LAB.best(against={"infantry": 1, "fighters": 2}).to_dict()["budget"] == 20
