"""C23 to C27: a battle as a table game, and the table's result as the battle's."""

import json
from collections import Counter, deque
from dataclasses import replace
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from seat_support import act, play_on
from support import refusal

import rubezh
from rubezh.battle.model import TableResult
from rubezh.battle.table_fight import advancing
from rubezh.bots.players import bot
from rubezh.bots.selfplay import play
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import AIRCRAFT, ARMS, SIDES
from rubezh.files.setups import Match, checked_start
from rubezh.link.balance import chance_of, ratio
from rubezh.link.companies import LOOKS, MOST_TEAMS, air_dice, points
from rubezh.link.conversion import convert
from rubezh.link.losses import game_result
from rubezh.table.play.game import TABLE, start
from rubezh.table.play.state import Result

CROSSING = {
    "red": {"stance": "attack", "infantry": 8, "armour": 4, "artillery": 2, "bombers": 2},
    "blue": {"infantry": 10, "artillery": 3, "air_defence": 2, "command": 1},
}
_counts = st.integers(0, 3) | st.integers(0, 40) | st.sampled_from([0, 1000])
armies = st.fixed_dictionaries(
    dict.fromkeys(ARMS, _counts)
    | dict.fromkeys(AIRCRAFT, st.integers(0, 4))
    | {"command": st.integers(0, 3)}
).filter(lambda army: any(army[arm] for arm in ARMS))


@st.composite
def battles(draw):
    stances = draw(st.sampled_from(["attack defend", "defend attack", "attack attack"])).split()
    sides = {side: draw(armies) | {"stance": s} for side, s in zip(SIDES, stances, strict=True)}
    ground = {key: draw(st.integers(0, 7)) for key in ("size", "terrain", "fortification")}
    return rubezh.load_battle(sides | {"hex": ground})


def made_of(red=None, blue=None, terrain_type="", **keys):
    sides = {"red": CROSSING["red"] | (red or {}), "blue": CROSSING["blue"] | (blue or {})}
    return convert(rubezh.load_battle(sides | keys), terrain_type)


def played(made, seed):
    dice, bots = KeyedDice(seed), {side: bot("greedy", seed) for side in SIDES}
    return deque(play(TABLE, start(made.setup(), made.rosters, dice), bots, dice), 1)[0].state


@given(battles(), st.data())
def test_c15_conversion_neither_makes_nor_loses_units(battle, data):
    brief = rubezh.briefing(battle)
    untouched = brief.result("nobody")
    teams = {side: brief.to_dict()[side]["teams"] for side in SIDES}
    destroyed = [{a: data.draw(st.integers(0, n)) for a, n in teams[s].items()} for s in SIDES]
    fought = brief.result("nobody", *destroyed)
    for side, dead in zip(SIDES, destroyed, strict=True):
        army, after = battle.army(side), fought.army(side)
        assert untouched.survivors(side).units == army.units
        assert set(teams[side]) == {arm for arm in ARMS if army.units[arm]}
        assert {arm: after.units[arm] + after.losses[arm] for arm in ARMS} == army.units
        assert min(after.units.values()) >= 0
        assert after.losses.total() == brief.to_dict()[side]["costs"][sum(dead.values())]
        assert all(0 <= after.aircraft_lost[kind] <= n for kind, n in army.aircraft.items())


@given(battles())
@settings(max_examples=25)
def test_c23_any_battle_gives_a_game_that_can_be_deployed_and_files_that_load(battle):
    made, data = convert(battle), json.loads(json.dumps(rubezh.briefing(battle).to_dict()))
    checked_start(Match(made.setup(), made.rosters), KeyedDice(""))  # it raises if one has no room
    assert rubezh.load_mission(data["mission"]) == made.mission
    for side in SIDES:
        assert rubezh.load_company(data[side]["company"]) == made.rosters[side]
        assert 1 <= data[side]["stake"] == data[side]["costs"][-1] <= battle.army(side).size


@pytest.mark.parametrize("arm", ARMS)
def test_c23_largest_company_fits_the_narrowest_table(arm):
    sides = {"red": {"stance": "attack", arm: 9, "bombers": 1}, "blue": {"infantry": 1}}
    battle = rubezh.load_battle(sides | {"hex": {"size": 0}})
    made = convert(battle, teams={"red": {arm: MOST_TEAMS}, "blue": {"infantry": 1}})
    checked_start(Match(made.setup(), made.rosters), KeyedDice(""))  # it raises if one has no room


def test_c23_teams_are_in_proportion_to_the_arms():
    teams = made_of({"infantry": 30, "armour": 20, "artillery": 10}, {"infantry": 75})
    red = teams.ledgers["red"].teams
    for arm, share in (("infantry", 1 / 2), ("armour", 1 / 3), ("artillery", 1 / 6)):
        assert abs(red[arm] - share * sum(red.values())) < 1


def test_c23_each_arm_the_aircraft_and_command_have_a_part():
    rosters = [made_of(dict.fromkeys(ARMS, 3) | {"command": n}).rosters["red"] for n in range(4)]
    kinds = {team.name: team for each in rosters[0].platoons for team in each.teams}
    assert set(kinds) == {looks.team for looks in LOOKS.values()}
    assert len({(team.kind, team.range, team.rate, team.punch) for team in kinds.values()}) == 6
    assert len({(roster.skill, roster.motivation) for roster in rosters}) == 4
    rates = [
        [team.rate for team in made_of({"bombers": n}).rosters["red"].independents]
        for n in (0, 1, 3, 9)
    ]
    assert rates == [[], [2], [4], [6]]


@pytest.mark.parametrize("size", [10, 100])
def test_c24_better_odds_give_a_stronger_company_whatever_the_size_of_the_armies(size):
    found = []
    for lead in (-4, -1, 1, 4):
        sides = {"red": {"stance": "attack", "infantry": size + lead}, "blue": {"infantry": size}}
        made = convert(battle := rubezh.load_battle(sides))
        red, blue = (
            points(army, made.ledgers[side].teams, air_dice(army, battle.rules), battle.rules.link)
            for side, army in (("red", battle.red), ("blue", battle.blue))
        )
        assert abs(log(red / blue / ratio(battle, chance_of(made.odds)))) < 0.04
        found.append(red / blue)
    assert found == sorted(set(found))


def test_c24_bad_odds_are_bad_on_the_table_too():
    def advances(infantry):
        made = made_of({"infantry": infantry})
        ends = (played(made, str(seed)) for seed in range(8))
        results = (game_result(made.ledgers, end.board, end.result) for end in ends)
        return made.odds.red.advance, sum(advancing(made.battle, r) == "red" for r in results)

    (bad, few), (good, many) = advances(3), advances(14)
    assert bad < 0.1 < 0.9 < good
    assert few <= 2 < 6 <= many


def test_c24_every_round_counts_for_armies_too_large_for_exact_odds():
    sides = {"red": {"stance": "attack", "infantry": 300}, "blue": {"infantry": 330}}
    one, three = (rubezh.briefing(sides | {"rounds": n}).to_dict()["red"] for n in (1, 3))
    assert three["stake"] > 1.8 * one["stake"]


def test_c25_hex_gives_the_table_and_its_terrain():
    def kinds(made):
        return Counter(piece.kind for piece in made.mission.terrain)

    assert kinds(made_of(terrain_type="forest")) == {"woods": 6}
    assert kinds(made_of(terrain_type="town")) == {"building": 8}
    assert [kinds(made_of(hex={"terrain": n})).total() for n in (0, 3, 99)] == [4, 10, 12]
    assert [made_of(hex={"size": n}).mission.table[0] for n in (1, 4, 99)] == [40, 52, 60]


def test_c25_fortification_gives_earthworks_that_conceal_the_objectives():
    def works(level):
        ground = made_of(hex={"fortification": level}).setup().ground
        spots = [goal.at for goal in ground.mission.objectives]
        lengths = [
            t.outline[1][0] - t.outline[0][0]
            for t in ground.mission.terrain
            if t.kind == "earthworks"
        ]
        return lengths, ground.concealed(spots).tolist()

    assert works(0) == ([], [False, False])
    assert works(1) == ([6.5, 6.5], [True, True])
    assert works(3)[0] == [11.5, 11.5]


def test_c25_assault_and_meeting_pick_the_mission():
    turned = made_of({"stance": "defend"}, {"stance": "attack"}).mission
    assert (turned.moves_first, turned.at_limit, turned.blue.needs) == ("blue", "red", 1)
    assert {goal.holder for goal in turned.objectives} == {"red"}
    meeting = made_of(blue={"stance": "attack"}).mission
    assert (meeting.at_limit, [goal.holder for goal in meeting.objectives]) == ("most", [None] * 3)


def test_c15_passive_battle_is_refused():
    battle = {"red": {"infantry": 3}, "blue": {"infantry": 3}}
    assert refusal(rubezh.briefing, battle).problems[0].cause == "passive_on_table"


def test_c26_losses_fall_on_the_arms_whose_teams_were_destroyed_and_then_by_the_loss_order():
    ledger = replace(
        made_of().ledgers["red"],
        stake=12,
        platoons=(("infantry", 6), ("armour", 4), ("artillery", 2)),
    )
    assert ledger.units_lost({"armour": 3, "infantry": 1}) == {"armour": 3, "infantry": 1}
    few = replace(ledger, units={"artillery": 2, "infantry": 20, "armour": 1})
    assert few.units_lost({"armour": 4}) == {"armour": 1, "artillery": 2, "infantry": 1}


def test_c26_army_that_the_dice_would_destroy_does_not_slip_away_with_a_third_of_its_teams():
    battle = {"red": {"stance": "attack", "infantry": 24}, "blue": {"infantry": 6}}
    costs = rubezh.briefing(battle).to_dict()["blue"]["costs"]
    assert rubezh.odds(battle).blue.destroyed == pytest.approx(1)
    assert (costs[0], costs[2 * len(costs) // 3], costs[-1]) == (0, 6, 6)


def test_c26_conceding_costs_the_whole_stake_so_it_saves_nothing():
    games = rubezh.Games()
    link = games.create({"battle": CROSSING, "blue": {"player": "greedy"}})["links"]["red"]
    battle = act(games, link, "concede")["battle"]
    lost = {side: sum(battle["result"][side]["losses"].values()) for side in SIDES}
    assert lost == {"red": battle["stakes"]["red"], "blue": 0}
    assert lost["red"] >= rubezh.odds(CROSSING).red.losses.mean


@pytest.mark.parametrize("stance", ["defend", "attack"])
@pytest.mark.parametrize("rule", ["W1", "O5"])
def test_c26_giving_up_the_ground_without_a_fight_costs_what_the_dice_would(stance, rule):
    made = made_of({"infantry": 14}, {"stance": stance})
    board = start(made.setup(), made.rosters, KeyedDice("")).state.board
    result = game_result(made.ledgers, board, Result(rule, "red"))
    assert result.lost("red") == {}
    assert sum(result.lost("blue").values()) == pytest.approx(made.odds.blue.losses.mean, abs=1)


def test_c26_side_that_made_the_attacker_pay_or_beat_it_off_loses_only_its_destroyed_teams():
    made = made_of()
    board = start(made.setup(), made.rosters, KeyedDice("")).state.board
    assert game_result(made.ledgers, board, Result("W1", "blue")) == TableResult("blue")
    _, *others = (team for team in board.teams.values() if team.side == "red")
    bloodied = board.with_teams([replace(team, place="destroyed") for team in others])
    assert game_result(made.ledgers, bloodied, Result("W1", "red")).lost("blue") == {}


def test_c27_meeting_won_only_on_platoons_lost_is_no_advance():
    made = made_of(blue={"stance": "attack"})
    board = start(made.setup(), made.rosters, KeyedDice("")).state.board
    assert game_result(made.ledgers, board, Result("W2", "red")).holder is None
    assert game_result(made.ledgers, board, Result("O5", "red")).holder == "red"


def test_c27_only_an_attacker_with_units_left_advances():
    battle = rubezh.load_battle({"red": {"stance": "attack", "infantry": 2}, "blue": {"armour": 1}})
    assert advancing(battle, TableResult("red")) == "red"
    assert advancing(battle, TableResult("blue")) is None
    assert advancing(battle, TableResult("red", {"infantry": 2})) is None
    assert advancing(battle, TableResult("blue", blue={"armour": 1})) == "red"


def test_c27_air_defence_rolls_the_dice_that_it_would_have_had():
    for seed in range(6):
        rolled, entered = (
            rubezh.fight(CROSSING, seed),
            rubezh.briefing(CROSSING).result("red", seed=seed),
        )
        assert entered.red.aircraft_lost == rolled.red.aircraft_lost
    assert [event.kind for event in entered.log if event.roll] == ["air_defence"]


def test_c15_battle_file_is_played_on_screen_to_a_result_in_units():
    games = rubezh.Games()
    link = games.create({"battle": CROSSING, "blue": {"player": "greedy"}})["links"]["red"]
    first, *_, last = play_on(games, link)
    assert first["battle"]["result"] is None
    dead = Counter(
        t["side"]
        for t in last["teams"].values()
        if t["place"] == "destroyed" and t["name"] not in ("Officer", "Air controller")
    )
    for side in SIDES:
        result = last["battle"]["result"][side]
        assert (
            sum(result["losses"].values())
            == rubezh.briefing(CROSSING).to_dict()[side]["costs"][dead[side]]
        )
    assert last["battle"]["result"]["red"]["advances"] == (last["result"]["winner"] == "red")


@pytest.mark.parametrize(
    ("given", "cause", "path"),
    [
        ((None,), "no_holder", ("holder",)),
        (("green",), "unknown_choice", ("holder",)),
        (("red", "infantry 99"), "more_than_its_teams", ("red", "infantry")),
        (("red", None, {"armour": 1}), "more_than_its_teams", ("blue", "armour")),
        (("red", "infantry -1"), "too_small", ("red", "infantry")),
        (("red", "infantry"), "no_value", ("red", "infantry")),
    ],
)
def test_c27_bad_result_names_its_place(given, cause, path):
    (problem,) = refusal(rubezh.briefing(CROSSING).result, *given).problems
    assert (problem.cause, problem.path) == (cause, path)


def test_c27_company_with_no_team_left_cannot_hold():
    brief = rubezh.briefing(CROSSING)
    problems = refusal(brief.result, "red", brief.to_dict()["red"]["teams"]).problems
    assert problems[0].cause == "holder_destroyed"


@pytest.mark.parametrize(
    "typed", ["infantry 3, air defence 2", "3 Infantry; 2 air_defence", "infantry=3,air-defence:2,"]
)
def test_c27_teams_destroyed_are_read_as_people_type_them(typed):
    brief = rubezh.briefing(CROSSING)
    clean = brief.result("red", blue={"infantry": 3, "air_defence": 2}, seed=1)
    assert brief.result("Red", blue=typed, seed=1).to_dict() == clean.to_dict()


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_briefing_is_one_file_to_print_in_which_names_stay_text(command, folder, lang):
    battle = CROSSING | {"red": CROSSING["red"] | {"name": "<img src=x>{0}"}}
    (folder / "b.json").write_text(json.dumps(battle), encoding="utf-8")
    for name in ("b.html", "b.png"):
        assert command("table", "briefing", "b.json", "--output", name, "--lang", lang)[0] == 0
    page = (folder / "b.html").read_text(encoding="utf-8")
    assert "&lt;img src=x&gt;{0}" in page
    assert not any(tag in page for tag in ("<img", "<script", "<link"))
    assert (folder / "b.png").read_bytes().startswith(b"\x89PNG")


def test_json_api_gives_the_briefing_and_the_result(client):
    brief = rubezh.briefing(CROSSING)
    assert client.post("api/table/briefing", json=CROSSING).json() == brief.to_dict()
    options = {"holder": "red", "blue": "infantry 9", "seed": "s"}
    answer = client.post("api/table/result", params=options, json=CROSSING).json()
    assert answer == json.loads(json.dumps(brief.result(**options).to_dict()))
    assert answer["red"]["advances"]
    assert answer["blue"]["losses"]["infantry"]
