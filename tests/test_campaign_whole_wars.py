"""Whole wars between bots."""

import json
import random
from dataclasses import replace

import pytest
from war_support import (
    SEEDS,
    War,
    assert_all_accounted_for,
    assert_can_be_stored,
    attack,
    blue,
    bot_war,
    dense_scenario,
    red,
    war,
)

from rubezh.campaign.state import Schedule
from rubezh.campaign.world import Setup
from rubezh.core.ruleset import STANDARD
from rubezh.files.scenarios import scenario_from
from rubezh.games.kinds import KINDS


def records_of(states):
    return list({state.last.end.turn: state.last for state in states if state.last}.values())


def test_random_wars_keep_their_books_and_reach_the_rare_rules():
    kinds = set()
    for seed in range(40):
        for record in records_of(bot_war(dense_scenario(seed), str(seed))):
            kinds |= {note.kind for note in record.notes} | {each.step for each in record.battles}
    assert kinds >= {
        "meeting", "assault", "passive", "collided", "gave_way", "overrun", "trapped", "merged",
        "retreated", "no_room_to_split", "delayed", "tie", "too_weak", "eliminated",
    }  # fmt: skip


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_greedy_wars_keep_their_books_and_are_fought(seed):
    records = records_of(bot_war(dense_scenario(seed), seed, "greedy"))
    assert any(battle.step == "assault" for record in records for battle in record.battles)


def test_the_books_notice_a_loss_with_no_note():
    game = war(A=red("0505", 9), X=blue("0504", 9)).turn(A=attack("0504"))
    with pytest.raises(AssertionError):
        assert_all_accounted_for(game.setup, replace(game.state.last, notes=()))


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_every_state_and_the_setup_come_back_from_the_stored_form(seed):
    kind, states = KINDS["campaign"], bot_war(dense_scenario(seed), seed)
    setup = kind.load_setup(json.loads(json.dumps(kind.dump_setup(states[0]))))
    assert (setup.rules, setup.scenario) == (STANDARD, states[0].setup.scenario)
    for state in states:
        assert_can_be_stored(state)


def shuffled(value, chance):
    """Every dict and every list of dicts, however deep."""
    if isinstance(value, dict):
        items = chance.sample(list(value.items()), len(value))
        return {key: shuffled(each, chance) for key, each in items}
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        return [shuffled(each, chance) for each in chance.sample(value, len(value))]
    return value


@pytest.mark.parametrize("seed", SEEDS)
def test_c3_no_listing_and_no_order_of_sending_changes_anything(seed):
    chance, scenario = random.Random(seed), dense_scenario(seed)
    game = War(Setup(STANDARD, scenario_from(shuffled(scenario, chance))), seed, Schedule())
    for record in records_of(bot_war(scenario, seed)):
        mixed = {
            key: shuffled(value, chance)
            for key, value in vars(game.world).items()
            if isinstance(value, dict)
        }
        sheet = replace(game.state.sheet, start=replace(game.world, **mixed))
        game.state = replace(game.state, sheet=sheet)
        for side, orders in shuffled(record.sheet.orders, chance).items():
            game.do("orders", side, orders=tuple(chance.sample(orders, len(orders))))
        assert game.state.last == record


def test_c3_nor_does_it_change_how_late_sides_are_reported():
    armies = {"A": red("0101", 5), "X": blue("0909", 5)}
    first, second = war(**armies), war(**dict(reversed(armies.items())))
    assert first.do("publish").state.last == second.do("publish").state.last
