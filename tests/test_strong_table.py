import json
import random
from dataclasses import replace
from functools import cache
from math import dist

import numpy as np
import pytest
from play_support import (
    aboard,
    at,
    bot_game,
    box,
    company,
    deploying,
    field,
    firing,
    moving,
    off,
    platoon,
    rules_with,
    starting,
    terrain,
)

from rubezh.bots.players import bot
from rubezh.bots.table_geometry import landscape
from rubezh.core.keyed import KeyedDice
from rubezh.core.ruleset import STANDARD
from rubezh.files.companies import company_from, read_company
from rubezh.files.missions import MISSIONS, mission_from, read_mission
from rubezh.files.setups import match
from rubezh.present.language import speaker
from rubezh.present.table_reasons import reason_text
from rubezh.table.play.game import TABLE
from rubezh.table.play.objectives import teams_near
from rubezh.table.play.shots import shot_odds

TANK = "medium_tank"


def advice_in(state):
    return bot("strong", "").advise(TABLE.view(state, TABLE.to_act(state)))


def follow(game):
    """Takes the bot's next action, and gives its reason in English."""
    (action, (reason,)), board = advice_in(game.state), game.state.board
    game.state, game.events = TABLE.step(
        game.state, TABLE.to_act(game.state), action, KeyedDice("advice")
    )
    return reason_text(speaker("en"), board, reason)


def row(x, y, count=3, type="rifles", **keys):
    return platoon(*(at(x + 2.5 * n, y, type) for n in range(count)), **keys)


def mill(x, y, holder=None, **keys):
    return field(objectives=[{"name": "Mill", "at": [x, y], "holder": holder}], **keys)


def places(game, name):
    return np.array([team.at for team in game.state.board.members[name] if team.at])


def near_mill(game):
    return {game[name].platoon for name in teams_near(game.state.board)["o1"]}


def test_it_takes_cover_from_fire():
    ground = mill(30, 14, "red", terrain=[terrain("woods", 26, 13, 38, 17)])
    game = moving([row(28, 19, type="assault")], [row(28, 38, type="machine_gun")], mission=ground)
    said = follow(game)
    ground, own = game.state.board.setup.ground, places(game, "r1")
    seen = ground.sees(own, np.tile(game["b1.2"].at, (3, 1)))
    assert (ground.concealed(own) | ~seen).all()
    assert "in cover" in said or "out of the enemy's sight" in said


def test_it_keeps_out_of_a_charge_that_it_could_not_answer():
    blue = [row(28, 30, 5, "assault")]
    game = moving([row(30, 21, 2, "marksman")], blue, mission=mill(31, 10, "red"))
    follow(game)
    assert places(game, "r1")[:, 1].max() < 30 - 6 - 4 - 1.125


def test_it_closes_to_point_blank_range_when_that_pays():
    game = moving([row(28, 20, 4, "assault")], [row(30, 29, 2)], mission=mill(31, 22, "red"))
    assert "to fire point-blank at" in follow(game)
    (offer,) = game.offers("fire")
    assert sum(volley.dice for volley in offer.shot.volleys if volley.point_blank) >= 6


def test_guns_with_a_good_shot_stand_still():
    blue = [row(28, 32, 3, "light_tank")]
    game = moving([row(28, 10, 3, "light_gun")], blue, mission=mill(30, 10, "red"))
    assert follow(game) == "No other platoon gains anything by moving"
    assert game.offers("fire")[0].shot.volleys[0].dice == 6


def test_it_fires_where_the_odds_are_best_and_quotes_them():
    blue = [row(20, 25, 2, "heavy_tank"), row(34, 25, 2, "light_tank")]
    game = firing([row(28, 10, 3, "light_gun")], blue)
    odds = shot_odds(game.state.board, game.offers("fire")[1].shot).destroyed
    assert len(game.offers("fire")) == 2
    assert f"(b2), with {odds.at_least(1):.1%} to destroy a team" in follow(game)


def test_shot_that_can_only_make_a_crew_bail_out_says_so():
    game = firing([row(28, 10, 3, "medium_tank")], [row(28, 25, 3, "heavy_tank")])
    odds = shot_odds(game.state.board, game.offers("fire")[0].shot)
    assert odds.bailed.mean > odds.destroyed.mean == 0
    assert f"{odds.bailed.at_least(1):.1%} to make a crew bail out" in follow(game)


def mounted(y):
    return [platoon(*[aboard("r1.4")] * 3, at(30, y, "lorry"))]


def test_it_drives_while_the_way_is_long_and_safe():
    game = moving(mounted(4), mission=mill(68, 4))
    assert follow(game).endswith("by transport, ending 3 moves from Mill")
    assert game["r1.1"].in_ and game["r1.4"].at[0] > 41


@pytest.mark.parametrize(("goal", "blue"), [((30, 19), None), ((30, 44), [row(28, 34, 3, TANK)])])
def test_it_gets_off_at_the_objective_or_under_the_enemys_guns(goal, blue):
    game = moving(mounted(10), blue, mission=mill(*goal))
    assert "out of the transports" in follow(game)
    assert not game.state.board.riders("r1.4")


def test_a_transport_platoon_drives_where_its_passengers_are_going():
    red = [platoon(*[aboard("r2.1")] * 3), platoon(at(30, 4, "lorry"))]
    game = moving(red, mission=mill(68, 4))
    follow(game)
    assert game["r1.1"].in_ and game["r2.1"].at[0] > 41


@pytest.mark.parametrize(("y", "rides"), [(44, True), (15, False)])
def test_it_deploys_mounted_only_for_a_long_way(y, rides):
    red = company(platoon({"type": "rifles", "count": 4}, "lorry"))
    game = deploying(red, mission=mill(36, y))
    follow(game)
    assert bool(game["r1.1"].in_) == rides


def ambushed(enemy_y):
    zone = {"ambush": 1, "zone": box(0, 0, 72, 14)}
    ground = mill(30, 6, "red", red=zone, terrain=[terrain("woods", 36, 8, 48, 14)])
    red = [row(28, 6), platoon(*[off("ambush", "light_gun")] * 3)]
    return starting(red, [row(40, enemy_y, 3, TANK)], mission=ground)


def test_an_ambush_waits_for_a_shot():
    game = ambushed(46)
    assert "still hidden" in follow(game)
    assert game.places("r2") == ["ambush"] * 3


def test_an_ambush_is_sprung_from_cover_on_a_good_target():
    game = ambushed(26)
    assert "out of ambush, in cover, to fire at" in follow(game)
    assert game.state.board.setup.ground.concealed(places(game, "r2")).all()


@pytest.mark.parametrize("x", [10, 62])
def test_the_strongest_reserve_comes_on_where_it_is_needed(x):
    goals = [{"at": [each, 10], "holder": "red"} for each in (10, 62)]
    ground = field({"reserves": "immediate"}, {"needs": 1}, objectives=goals)
    red = [row(34, 3, 1), platoon(off("reserve")), platoon(*[off("reserve", TANK)] * 3)]
    game = starting(red, [row(x - 3, 24, 4)], mission=ground, dice=[6])
    assert "in from reserve" in follow(game)
    assert abs(places(game, "r3")[:, 0].mean() - x) < 16


def test_it_holds_back_what_it_will_miss_least():
    teams = ["marksman"], ["light_gun"] * 3, ["rifles"] * 8, ["officer"]
    red = company(*(platoon(*each) for each in teams))
    game = deploying(red, mission=field({"reserves": "immediate", "ambush": 1}))
    follow(game)
    found = [game.state.board.place_of(f"r{n}") for n in (1, 2, 3, 4)]
    assert found == ["reserve", "ambush", "waiting", "reserve"]


def test_it_shares_its_platoons_among_the_objectives():
    goals = [{"at": [x, 12]} for x in (22, 46)]
    game = moving([row(26, 4, 2, TANK), row(31, 4, 2, TANK)], mission=field(objectives=goals))
    follow(game), follow(game)
    nearer = {
        min((22, 46), key=lambda x: dist(places(game, name).mean(0), (x, 12)))
        for name in ("r1", "r2")
    }
    assert nearer == {22, 46}


def test_it_steps_into_danger_rather_than_lose_the_game():
    ground = mill(30, 20, "red", blue={"needs": 1})
    game = moving([row(28, 10, 2)], [row(26, 25, 5, TANK)], mission=ground)
    assert follow(game).endswith("to keep the enemy from taking Mill")
    assert near_mill(game) == {"r1", "b1"}


@pytest.mark.parametrize(("turns", "goes"), [(8, False), (1, True)])
def test_the_turn_limit_makes_it_give_up_a_good_shot_for_an_objective(turns, goes):
    red, blue = [row(28, 20, 3, "heavy_gun")], [row(28, 44, 3, "light_tank")]
    game = moving(red, blue, mission=mill(30, 10.5, "blue", turns=turns))
    follow(game)
    assert ("r1" in near_mill(game)) == goes


def test_it_finds_the_way_round_a_lake():
    ground = mill(30, 30, red={"needs": 1}, terrain=[terrain("impassable", 14, 14, 50, 22)])
    game = starting([row(28, 11, 2, TANK)], [platoon(at(70, 46, "officer"))], mission=ground)
    while not game.result:
        follow(game) if game.task[0] == "red" else game.do("pass")
    assert game.result == ("red", "W1")


def test_it_acts_the_same_whatever_is_hidden():
    def advised(ambush, reserve):
        blue = [row(30, 30), platoon(off("ambush", ambush)), platoon(off("reserve", reserve))]
        ground = mill(30, 28, "blue", blue={"ambush": 1, "reserves": "immediate"})
        return advice_in(moving([row(58, 2, 3, TANK)], blue, mission=ground).state)

    assert advised("heavy_gun", "officer") == advised("marksman", "heavy_tank")
    assert advised("heavy_gun", "officer").action.do == "move"


def shipped(name, companion=False, **changes):
    mission = replace(read_mission(name), **changes)
    rosters = {side: read_company(mission.orders(side).company) for side in ("red", "blue")}
    return match(mission, rosters, companion=companion)


@cache
def strong_game(name, companion=False):
    return bot_game(shipped(name, companion), name, "strong", "strong")


def test_the_same_seed_plays_the_same_game():
    setup = shipped("lesson")
    assert bot_game(setup, "same", "strong", "strong") == bot_game(
        setup, "same", "strong", "strong"
    )


def test_every_decision_has_one_reason_that_is_worded_in_both_languages():
    games = [strong_game(name) for name in ("hold-the-line", "first-light")]
    kinds = set()
    for state, _ in (
        each for game in (*games, strong_game("hold-the-line", True)) for each in game
    ):
        for side in ("red", "blue"):
            view = TABLE.view(state, side)
            (reason,) = bot("strong", "").advise(view).reasons
            assert json.loads(json.dumps(reason.facts)) == reason.facts
            # The opponent reads those of moves and shots, knowing only its own board.
            public = reason.kind in ("move", "ride", "dismount", "fire")
            board = TABLE.view(state, "blue" if side == "red" else "red").board
            board = board if public else view.board
            english, russian = (reason_text(speaker(each), board, reason) for each in ("en", "ru"))
            assert not any(word.isascii() and word.isalpha() for word in russian.split()), russian
            assert not english.endswith(": ") and (
                not reason.subject or f"({reason.subject})" in english
            )
            kinds.add(reason.kind)
    assert kinds >= {"objective", "hold_back", "deploy", "ambush", "arrive", "move", "fire", "roll"}


def test_it_beats_greedy_from_either_seat():
    won = 0
    for name in MISSIONS.names[1:]:
        for seat, bots in (("red", ("strong", "greedy")), ("blue", ("greedy", "strong"))):
            won += bot_game(shipped(name), seat, *bots)[-1].state.result.winner == seat
    assert won >= 7


@pytest.mark.parametrize("name", ["hold-the-line", "the-pocket"])
def test_its_quick_sight_lines_agree_with_the_referees(name):
    ground = shipped(name)[0].ground
    first, second = np.random.default_rng(1).uniform((0, 0), (72, 48), (2, 60, 2))
    exact = ground.sees(first.repeat(60, 0), np.tile(second, (60, 1))).reshape(60, 60)
    assert 0.2 < exact.mean() < 0.9
    assert (landscape(ground).cover.sees(first, second) == exact).all()


ODD_RULES = (
    {},
    {"movement.infantry": 0, "movement.gun": 0, "movement.vehicle": 0, "movement.rough": 0},
    {"movement.bogs_up_to": 5, "fire.hits_to_pin": 1, "objective_reach": 0},
    {"command.trained": 0, "command.conscript": 0, "fire.point_blank": 30},
    {"movement.vehicle": 100, "arrivals.from_edge": 0, "transports.seats": 1},
)


def odd_setup(seed):
    """A cramped, cluttered table, and companies that nobody would field."""
    chance = random.Random(seed)
    width, depth = chance.choice([(48, 36), (20, 24), (90, 30)])

    def team(*kinds):
        kind = chance.choice(kinds or ("infantry", "gun", "tank", "transport"))
        numbers = {key: chance.choice([0, 2, 7]) for key in ("rate", "punch", "armour")}
        reach, count = chance.choice([0, 3, 16, 100]), chance.choice([1, 1, 2, 4])
        return {"kind": kind, "range": reach, "count": count, **numbers}

    def roster():
        others = [
            platoon(
                *(team() for _ in range(chance.randint(1, 3))),
                skill=chance.choice(["conscript", "veteran", "unknown"]),
                mounted_assault=chance.random() < 0.4,
            )
            for _ in range(chance.randint(0, 3))
        ]
        lone = {key: [team("infantry", "tank")] for key in ("independents", "warriors", "support")}
        keys = dict(chance.sample(sorted(lone.items()), chance.randint(0, 2)))
        return company_from(company(platoon(team("infantry", "gun")), *others, **keys))

    def orders(edge, front):
        return {
            "zone": box(0, min(edge, front), width, max(edge, front)),
            "edge": [[0, edge], [width, edge]],
            "needs": chance.choice([None, 1]),
            "ambush": chance.choice([0, 1, 9]),
            "reserves": chance.choice(["none", "immediate"]),
        }

    def piece():
        x, y = chance.uniform(0, width - 1), chance.uniform(0, depth - 1)
        kind = chance.choice(["woods", "rough", "impassable"] if x > 6 else ["building"])
        return terrain(kind, x, y, x + chance.uniform(1, 12), y + chance.uniform(1, 6))

    goals = [{"at": [3, depth / 2]}, {"placed_by": "red", "holder": "blue"}]
    ground = field(
        orders(0, chance.choice([3, 10])),
        orders(depth, depth - 8),
        table=[width, depth],
        turns=chance.choice([1, 3]),
        objectives=goals[: chance.randint(1, 2)],
        terrain=[piece() for _ in range(chance.choice([0, 4, 12]))],
    )
    rules = rules_with(ODD_RULES[seed % len(ODD_RULES)])
    return match(mission_from(ground, rules), {"red": roster(), "blue": roster()}, rules)


@pytest.mark.parametrize("seed", range(15))
def test_it_plays_odd_games_to_the_end(seed):
    opponent = "random" if seed % 2 else "strong"
    assert bot_game(odd_setup(seed), str(seed), "strong", opponent)[-1].state.result


def test_a_huge_platoon_still_goes_for_the_objective():
    horde = company_from(company(platoon(*[{"type": "rifles", "count": 20}] * 2)))
    ground = mission_from(mill(36, 28, red={"needs": 1}), STANDARD)
    setup = match(ground, {"red": horde, "blue": company_from(company(platoon("officer")))})
    assert bot_game(setup, "", "strong")[-1].state.result.winner == "red"
