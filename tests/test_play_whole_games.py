import random
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import get_args

import pytest
from play_support import (
    ScriptedDice,
    aboard,
    assert_all_accounted_for,
    at,
    bot_game,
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
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import SIDES
from rubezh.core.ruleset import STANDARD
from rubezh.files.companies import COMPANIES, company_from, read_company
from rubezh.files.missions import MISSIONS, mission_from, read_mission
from rubezh.files.setups import match
from rubezh.table.deployment import violations
from rubezh.table.layout import Layout
from rubezh.table.play.actions import Action, Choice, Deed, IllegalActionError, Spot
from rubezh.table.play.game import TABLE, start
from rubezh.table.play.positions import position_of
from rubezh.table.play.view import offers_for

TANK = "medium_tank"
shipped_mission, shipped_company = cache(read_mission), cache(read_company)


def shipped(name, red, blue, companion=False, **changes):
    companies = {"red": shipped_company(red), "blue": shipped_company(blue)}
    return match(replace(shipped_mission(name), **changes), companies, companion=companion)


@cache
def random_game(name, companion):
    number, names = MISSIONS.names.index(name), COMPANIES.names
    turns = {"turns": 1 + (name == "first-light") * 2} if companion else {}
    return bot_game(shipped(name, names[number], names[number - 3], companion, **turns), name)


@pytest.mark.parametrize("companion", [False, True])
@pytest.mark.parametrize("name", MISSIONS.names)
def test_a_random_game_ends_with_every_team_always_in_one_place(name, companion):
    assert random_game(name, companion)[-1].state.result.rule in ("W1", "W2", "O5")


def test_the_same_seed_plays_the_same_game():
    setup = shipped("lesson", "vanguard", "picket", turns=2)
    assert bot_game(setup, "same", "greedy") == bot_game(setup, "same", "greedy")


def test_greedy_bots_can_be_left_to_play_beside_a_table():
    setup = shipped("hold-the-line", "picket", "rifle", companion=True)
    assert bot_game(setup, "", "greedy", "greedy")[-1].state.board.count("blue", "reserve") == 0


@pytest.mark.parametrize("own_choices", [0, 6])
@pytest.mark.parametrize("name", MISSIONS.names)
def test_deploy_for_me_is_legal_for_every_company(name, own_choices):
    for listed in COMPANIES.names:
        seed = f"{name}/{listed}"
        dice, player, chance = KeyedDice(seed), bot("random", seed), random.Random(seed)
        state = start(*shipped(name, listed, listed, deployed=False), dice).state
        left = {side: chance.randint(min(own_choices, 1), own_choices) for side in SIDES}
        state = replace(state, agenda=state.agenda[:-1])  # stop short of the first turn
        while side := TABLE.to_act(state):
            left[side] -= state.agenda[0].step != "place_objectives"
            action = player.act(TABLE.view(state, side)) if left[side] >= 0 else Action("auto")
            state = TABLE.step(state, side, action, dice).state
        board = state.board
        assert violations(Layout(position_of(board, board.platoons.values()))) == [], listed
        assert all(team.place != "waiting" for team in board.teams.values())
        assert all(objective.at for objective in board.objectives.values())


def garbage(chance, state):
    """A well-formed action. Most are close to one on offer, so that they get past the door."""
    board = state.board
    names = [*board.teams, *board.platoons, *board.objectives, "o9", "x", "rear", "ambush"]
    offer = chance.choice(TABLE.view(state, TABLE.to_act(state)).offers)

    def one(likely):
        return chance.choice(likely if likely and chance.random() < 0.93 else names)

    def spot(name):
        x, y = getattr(board.teams.get(name), "at", None) or (30, chance.choice([3, 30, 45]))
        spread = chance.choice([0, 3, 3, 9000])
        point = x + chance.uniform(-spread, spread), y + chance.uniform(-spread, spread)
        where, ride = chance.choices([(1, 0), (0, 1), (1, 1), (0, 0)], [30, 8, 1, 1])[0]
        facing = chance.uniform(-3600, 3600)
        return Spot(name, point if where else None, facing, one(offer.carriers) if ride else None)

    teams = chance.sample(offer.teams, chance.randint(0, len(offer.teams)))
    asked = chance.choices(offer.questions, k=chance.randrange(5)) if offer.questions else []
    return Action(
        offer.do if chance.random() < 0.8 else chance.choice(get_args(Deed)),
        one([offer.subject]),
        one(offer.teams),
        tuple(spot(one([name])) for name in teams),
        tuple(Choice(one([each.id]), one(each.options)) for each in asked),
        chance.choice([None, (), (6,), (1, 5)]),
        chance.choice([None, None, 0, 1, 100]),
    )


class CountedDice:
    rolled = False

    def roll(self, name, dice, sides):
        self.rolled = True
        return KeyedDice("").roll(name, dice, sides)


@pytest.mark.parametrize("companion", [False, True])
def test_a_garbage_action_is_refused_before_any_roll_or_leaves_a_sound_game(companion):
    chance, causes, steps = random.Random(1), set(), {}
    for name in MISSIONS.names:
        for state, _ in random_game(name, companion)[:-1]:
            steps.setdefault(state.agenda[0].step, []).append(state)
    for states in steps.values():
        for state in chance.choices(states, k=80):
            side = chance.choice([*SIDES, *[TABLE.to_act(state)] * 6])
            try:
                after = TABLE.step(state, side, garbage(chance, state), dice := CountedDice())
            except IllegalActionError as refusal:
                assert refusal.violations
                assert not dice.rolled
                causes |= {violation.cause for violation in refusal.violations}
            else:
                assert_all_accounted_for(after.state, state.board.teams)
    assert len(causes) >= (5 if companion else 15)


def ambusher(hidden, **keys):
    """b1 deploys. Of b2, b3 and b4, one lies in ambush and two are in reserve."""
    giver = platoon("officer", "machine_gun", "machine_gun", attachments=True)
    return company_from(company(platoon("rifles"), hidden, platoon(TANK), giver, **keys))


def seen_by_red(setup, blue, choices):
    """All that Red is shown and told, in a game where Blue's hidden platoons never appear."""
    dice, red, chance, seen = KeyedDice("fog"), bot("random", "fog"), random.Random(3), []
    choices = {"b1": "table", "b2": "ambush", "b3": "reserve", "b4": "reserve"} | choices
    state, events = start(setup, {"red": shipped_company("vanguard"), "blue": blue}, dice)
    last = None
    while not state.result:
        view, side = TABLE.view(state, "red"), TABLE.to_act(state)
        shown = [view, *(event for event in events if TABLE.sees("red", event))]
        if shown != [last]:  # Red is not told of an action that changes nothing it sees
            seen += shown
        last = view
        if side == "red":
            action = red.act(view)
            for name in ("b2", "b2.1", "b2.3", "b3.1", "b4.2"):
                for probe in (
                    replace(action, subject=name),
                    replace(action, do="fire", target=name),
                    replace(action, spots=(Spot(name, (chance.uniform(0, 72), 40)),)),
                    Action("mark", choices=(Choice(name, "destroyed"),)),
                ):
                    try:
                        TABLE.step(state, "red", probe, dice)
                    except IllegalActionError as refusal:
                        seen.append(refusal.violations)
        else:
            offers = offers_for(state.board, state.agenda[0])
            asked = {q.id: q.options for q in offers[0].questions if offers[0].do == "choose"}
            answers = [
                Choice(name, to) for name, to in choices.items() if to in asked.get(name, ())
            ]
            deed = offers[0].do if offers[0].questions else offers[-1].do
            action = Action(deed, choices=tuple(answers))
        state, events = TABLE.step(state, side, action, dice)
    return seen


@pytest.mark.parametrize("companion", [False, True])
def test_r4_the_enemy_cannot_tell_what_lies_in_ambush(companion):
    mission = field(blue={"ambush": 1, "reserves": "delayed"}, turns=2 - companion)
    setup = match(mission_from(mission), companion=companion).setup
    usual = ambusher(platoon("light_gun"), support=["marksman"])
    bigger = ambusher(platoon(TANK, TANK, "lorry", skill="unknown"), support=["marksman"])
    first = seen_by_red(setup, usual, {"b5.1": "b2"})
    assert len(first) > 100
    for blue, choices in (
        (usual, {"b5.1": "b2", "b2": "reserve", "b3": "ambush"}),
        (bigger, {"b5.1": "b2"}),
        (usual, {"b5.1": "b3", "b4.2": "b2"}),
    ):
        assert seen_by_red(setup, blue, choices) == first
    assert seen_by_red(setup, usual, {"b5.1": "b1"}) != first


def test_r4_a_sprung_ambush_is_seen_and_cannot_be_taken_back():
    game = starting([platoon(off("ambush"))], mission=field({"ambush": 1}))
    assert "r1.1" not in TABLE.view(game.state, "blue").board.teams
    game.do("ambush", "r1", to={"r1.1": (30, 5)})
    assert TABLE.view(game.state, "blue").board.teams["r1.1"].at == (30, 5)
    assert TABLE.is_final(game.events[0])


def numbers(section=STANDARD.table, prefix=""):
    for each in fields(section):
        value = getattr(section, each.name)
        if is_dataclass(value):
            yield from numbers(value, f"{prefix}{each.name}.")
        else:
            yield prefix + each.name, value


def measures_probe(rules):
    in_cm = mission_from(field(unit="cm"), rules_with(rules))
    mission = match(in_cm, rules=rules_with(rules)).setup.mission
    game = moving([platoon(at(30, 5))], rules={"movement.infantry": 1} | rules)
    with suppress(IllegalActionError):
        game.do("move", "r1", to={"r1.1": (30, 6.000_001_5)})
    return mission, game["r1.1"].at


def deployment_probe(rules):
    """Teams off the corner of the table, far apart and overloaded: each fault has its amount."""
    teams = [{"type": TANK, "base": base} for base in ("small", "medium", "large", "hull")]
    platoons = [
        platoon(*teams, "light_gun", "light_gun", "rifles", "lorry", skill=skill)
        for skill in ("conscript", "trained", "veteran")
    ]
    game, faults = deploying(company(*platoons), rules=rules), []
    for name in ("r1", "r2", "r3"):
        to = {f"{name}.{n}": (-20 * n, -20 * n) for n in (1, 2, 3, 4, 8)}
        faults += game.faults(
            "deploy", name, to=to | {f"{name}.{n}": f"{name}.8" for n in (5, 6, 7)}
        )
    return faults


def quality_probe(rules):
    game = deploying(company(platoon("rifles", skill="unknown")), rules=rules)
    return game.do("deploy", "r1", to={"r1.1": (5, 5)}, dice=[1]).events


def reserves_probe(rules):
    mission = field({"reserves": "immediate"})
    game = deploying(company(*[platoon("rifles")] * 3), mission=mission, rules=rules)
    return game.faults("choose", choose=dict.fromkeys(("r1", "r2", "r3"), "table"))


def turn_of_ones(red, turn, rules, **keys):
    """The events of Red's turn, with every die a 1."""
    game = starting([platoon(off("ambush")), *red], turn=turn, rules=rules, **keys)
    return game.events, TABLE.step(game.state, "red", Action("pass"), ScriptedDice([1] * 9)).events


def turn_probe(rules):
    shaken = [
        platoon(at(x, 5, TANK, status="bogged"), pinned=True, motivation=motivation)
        for x, motivation in ((10, "reluctant"), (20, "confident"), (30, "fearless"))
    ]
    mission, reserve = field({"reserves": "delayed"}), [platoon(off("reserve"))]
    return [
        turn_of_ones(red, turn, rules, mission=mission)
        for red, turn in ((shaken, 1), (reserve, 5), ([platoon(at(70, 17.5))], 1))
    ]


def landing_probe(rules):
    red = [platoon(off("ambush"), off("ambush")), platoon(off("reserve"))]
    mission = field(terrain=[terrain("woods", 0, 0, 28, 12)])
    game = starting(red, [platoon(at(30, 10))], mission=mission, rules=rules)
    faults = game.faults("ambush", "r1", to={"r1.1": (27, 10), "r1.2": (33, 10)})
    faults += game.do("pass", dice=[6]).faults("arrive", "r2", to={"r2.1": (60, 20)})
    game = moving([platoon(at(30, 5), off("rear", "lorry"))], rules=rules)
    return faults + game.faults("forward", "r1", to={"r1.2": (60, 5)})


def movement_probe(rules):
    teams = at(10, 5), at(13, 5, "light_gun"), at(16, 5, TANK), at(19, 5, TANK)
    mission = field(terrain=[terrain("rough", 18, 0, 22, 9)])
    game = moving([platoon(*teams)], mission=mission, rules=rules)
    faults = game.faults("move", "r1", to={f"r1.{n + 1}": (10 + 3 * n, 30) for n in range(4)})
    return faults, game.do("move", "r1", to={"r1.4": (19, 6)}, dice=[2]).events


def fire_probe(rules):
    blue = company(
        platoon(at(20, 20), at(23, 20, "light_gun"), skill="conscript"),
        platoon(at(30, 14), skill="trained"),
        platoon(at(35, 14.5), skill="veteran"),
        platoon(aboard("b4.2"), at(40, 20, "lorry")),
        commander=at(23, 26),
    )
    mission = field(terrain=[terrain("woods", 19, 19, 21, 21)])
    game = firing([platoon(at(30, 10, rate=10, moved=True))], blue, mission=mission, rules=rules)
    outcome = TABLE.step(game.state, "red", Action("fire", "r1", "b2.1"), ScriptedDice([6] * 20))
    wrecking = ScriptedDice([6, *[1] * 20])
    wrecked = TABLE.step(game.state, "red", Action("fire", "r1", "b4.2"), wrecking)
    return game.offers("fire"), outcome.events, wrecked.events


PROBES = {
    measures_probe: ("measures",),
    deployment_probe: (
        "bases",
        "command",
        "transports.seats",
        "transports.infantry",
        "transports.gun",
    ),
    quality_probe: ("quality",),
    reserves_probe: ("reserve_divisor",),
    landing_probe: ("transports.forward_within", "arrivals.from_edge", "arrivals.ambush"),
    turn_probe: ("objective_reach", "arrivals", "morale", "movement.unbog_on"),
    movement_probe: ("movement",),
    fire_probe: ("fire",),
}


@cache
def standard(probe):
    assert probe({}) == probe({})
    return probe({})


@pytest.mark.parametrize(("name", "value"), dict(numbers()).items())
def test_each_number_has_an_effect(name, value):
    probe = next(probe for probe, covered in PROBES.items() if name.startswith(covered))
    if isinstance(value, tuple):
        value = value[::-1]
    else:
        value += value if name == "measures.tolerance" else 1
    assert probe({name: value}) != standard(probe)


def every(prefixes, value):
    return {name: value for name, _ in numbers() if name.startswith(prefixes)}


DISTANCES = (
    *("command", "objective_reach", "transports.forward", "arrivals.from", "arrivals.ambush"),
    *("movement.infantry", "movement.gun", "movement.vehicle", "movement.rough", "fire.escort"),
)
TARGETS = (
    *("morale", "arrivals.arrive_on", "movement.unbog_on", "fire.conscript", "fire.trained"),
    *("fire.veteran", "fire.infantry_save", "fire.gun_save", "fire.passenger_save"),
)
EXTREMES = {
    "no distances": every(DISTANCES, 0) | {"fire.point_blank": 0},
    "no move in rough": {"movement.rough": 0},
    "vast distances": every(DISTANCES, 100) | {"fire.point_blank": 100},
    "7+": every(TARGETS, 7) | {"movement.bogs_up_to": 6, "fire.point_blank_save": 10},
    "1+": every(TARGETS, 1) | {"movement.bogs_up_to": 0, "fire.hits_to_pin": 1},
    "huge bases": every(("bases.small", "bases.medium", "bases.hull"), 24),
    "tiny bases": every("bases", 0.25) | {"measures.tolerance": 0.04},
    "no seats": every(("transports.infantry", "transports.gun"), 1000) | {"reserve_divisor": 1},
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_numbers_neither_hang_nor_crash_a_game(name):
    rules = rules_with(EXTREMES[name])
    mission = replace(shipped_mission("hold-the-line"), turns=3)
    small = company_from(
        company(
            platoon("rifles", "light_gun", "carrier", skill="unknown", mounted_assault=True),
            *(platoon(TANK, TANK), platoon("rifles"), platoon("lorry")),
            commander="officer",
        )
    )
    setup = match(mission, dict.fromkeys(SIDES, small), rules)
    for players in (("greedy", "random"), ("random", "greedy")):
        assert bot_game(setup, name, *players)[-1].state.result


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_r3_a_bot_brings_its_reserves_on_wherever_the_referee_finds_room(name):
    walls = [terrain("impassable", 0, 0, 29, 7), terrain("impassable", 31, 0, 72, 7)]
    mission = field(objectives=[{"at": [30, 24]}, {"at": [10.5, 40]}], terrain=walls)
    game = starting([platoon(off("reserve"))], mission=mission, dice=[5])
    assert bot(name, "").act(TABLE.view(game.state, "red")).do == "arrive"
