"""The campaign's `strong` bot. The map and its hexes are drawn in war_support."""

import json
from dataclasses import replace

import pytest
from war_support import War, blue, bot_war, changed, dense_scenario, green, red, war

import rubezh
from rubezh.app.plans import forecasts
from rubezh.bots.players import bot
from rubezh.bots.selfplay import play
from rubezh.campaign.game import CAMPAIGN, start
from rubezh.campaign.orders import sift
from rubezh.campaign.state import Schedule
from rubezh.campaign.world import Setup
from rubezh.core.keyed import KeyedDice
from rubezh.core.ruleset import STANDARD
from rubezh.files.scenarios import scenario_from
from rubezh.present.language import speaker
from rubezh.present.war_reasons import REASONS, reason_text
from rubezh.present.war_words import WarWords

TOWN = {"points": 2, "owner": "blue"}
OURS = {"points": 2, "owner": "red"}


def advice_for(view, seed="one"):
    """Checked: every army has one order that stands, with a reason in each language."""
    advice, picture = bot("strong", seed, "campaign").advise(view), view.picture
    orders = advice.action.orders
    assert sift(picture.atlas, picture.forces, picture.reader, orders)[1] == []
    assert [reason.subject for reason in advice.reasons] == [order.army for order in orders]
    assert len(orders) == sum(force.side == picture.reader for force in picture.forces.values())
    for reason in advice.reasons:
        assert json.loads(json.dumps(reason.facts)) == reason.facts
        en, ru = (reason_text(WarWords(speaker(lang), picture), reason) for lang in ("en", "ru"))
        assert en != ru
    return advice


def plan(game):
    """Red's orders and the kinds of their reasons, by the armies' names."""
    view = game.view("red")
    advice = advice_for(view)
    names = [view.picture.forces[order.army].name.en for order in advice.action.orders]
    kinds = (reason.kind for reason in advice.reasons)
    return dict(zip(names, advice.action.orders, strict=True)), dict(zip(names, kinds, strict=True))


def test_it_attacks_together_and_quotes_the_odds_that_a_player_is_shown():
    game = war(luck=True, A=red("0404", 10), B=red("0405", 10), X=blue("0505", 14))
    words, advice = WarWords(speaker("en"), game.view("red").picture), advice_for(game.view("red"))
    (shown,) = forecasts(words, advice.action.orders)
    assert (shown["hex"], len(shown["armies"])) == ("0505", 2)
    percent = words.say.percent(shown["advance"], sure=False)
    assert reason_text(words, advice.reasons[0]) == f"{percent} to take 0505 together with B"


def test_it_concentrates_before_an_enemy_that_would_beat_its_armies_one_by_one():
    armies = {"A": red("0404", 10), "B": red("0406", 10), "X": blue("0705", 18)}
    game = war(places={"0705": TOWN}, luck=True, fog=False, **armies)
    game.turn(**plan(game)[0])
    assert [force.army.size for force in game.forces.values() if force.side == "red"] == [20]


def test_it_holds_good_ground_where_greedy_walks_into_a_stronger_enemy():
    places = {"0505": {"fortification": 3}, "0905": TOWN}
    armies = {"A": red("0505", 12), "X": blue("0705", 15)}
    game = war({"0505": "h"}, places, luck=True, fog=False, **armies)
    assert bot("greedy", "one", "campaign").act(game.view("red")).orders[0].do == "move"
    assert plan(game)[1] == {"A": "holds"}


def test_it_pulls_back_from_a_far_stronger_enemy():
    game = war(luck=True, fog=False, A=red("0505", 10), X=blue("0705", 30))
    orders, kinds = plan(game)
    assert kinds == {"A": "withdraws"}
    assert game.setup.atlas.grid.distance(orders["A"].to, "0705") > 4


def test_it_scouts_until_it_finds_an_enemy_with_no_objectives_to_go_by():
    game = war(turns=30, A=red("0101", 20), X=blue("0808", 4))
    assert plan(game)[1] == {"A": "scouts"}
    while not game.result:
        game.turn(**plan(game)[0])
    assert game.result == ("last_standing", "red")


def facing(ours, theirs, **keys):
    """Two armies that are too well dug in to attack each other."""
    places = {"0505": OURS | {"fortification": 3}, "0605": TOWN | {"fortification": 3}}
    armies = {"A": red("0505", 9, **ours), "X": blue("0605", 20, **theirs)}
    return war({"0505": "^", "0605": "^"}, places, luck=True, **armies, **keys)


def test_it_sends_special_forces_against_an_enemy_that_it_does_not_know():
    assert plan(facing({"special_forces": 2}, {}))[0]["A"].operations.recon == 2
    assert not plan(facing({"special_forces": 2}, {}, fog=False))[0]["A"].has_operations


def test_it_bombards_with_every_gun():
    order = plan(facing({"artillery": 4}, {}, fog=False))[0]["A"]
    assert (order.to, order.operations.bombard.guns) == ("0605", 4)


def test_it_digs_in_on_a_threatened_objective():
    game = war(places={"0505": OURS}, luck=True, A=red("0505", 12, engineers=1), X=blue("0705", 14))
    assert game.turn(**plan(game)[0]).holding("0505") == ("red", 1)


def test_with_most_of_the_points_it_stays_to_guard_them():
    view = War(Setup(STANDARD, scenario_from("first-war", STANDARD))).view("blue")
    assert {order.do for order in advice_for(view).action.orders} == {"defend", "fortify"}


def test_it_leaves_a_garrison_against_a_weak_raider():
    places = {"0303": OURS, "0603": TOWN, "0909": TOWN}
    game = war(places=places, luck=True, fog=False, A=red("0303", 30), X=blue("0105", 4))
    order = plan(game)[0]["A"]
    assert (order.to, order.leave.size) == ("0603", 4)


def test_it_takes_a_poor_chance_only_when_time_runs_out():
    def order(turns):
        armies = {"A": red("0505", 12), "X": blue("0605", 14)}
        game = war({"0605": "t"}, {"0605": TOWN}, luck=True, fog=False, turns=turns, **armies)
        return plan(game)[0]["A"].do

    assert (order(1), order(10) == "attack") == ("attack", False)


def test_what_fog_hides_changes_nothing():
    def advice(near, far):
        armies = {"A": red("0303", 12, artillery=2), "B": red("0204", 8), "X": near, "Y": far}
        return advice_for(war(places={"0505": TOWN}, luck=True, **armies).view("red"))

    assert advice(blue("0403", 12), blue("0705", 90)) == advice(
        blue("0403", 4, armour=20), blue("0909", 1)
    )


def test_a_seed_gives_the_same_war():
    first, second = (bot_war("first-war", "one", "strong")[-1].sheet.start for _ in range(2))
    assert first == second


ODD_RULES = [
    {},
    {"campaign.move_points": 20, "campaign.sight": 10, "campaign.token_divisor": 1},
    {"campaign.move_points": 1, "campaign.size_bands": (1,), "campaign.max_fortification": 0},
    {"battle.luck.version": "scaled", "battle.rounds.default": 3},
]


def test_its_orders_stand_in_any_war_and_give_every_kind_of_reason():
    kinds = set()

    class Checked:
        def act(self, view):
            advice = advice_for(view)
            kinds.update(reason.kind for reason in advice.reasons)
            return advice.action

    wars = [
        (dense_scenario(seed) | {"fog": seed % 3 > 0}, ODD_RULES[seed % 4]) for seed in range(8)
    ]
    for scenario, changes in (*wars, ("river-front", {}), ("four-crowns", {})):
        rules = STANDARD
        for path, value in changes.items():
            rules = changed(rules, path, value)
        setup, dice = Setup(rules, scenario_from(scenario, rules)), KeyedDice("one")
        *_, last = play(
            CAMPAIGN,
            start(setup, Schedule(), dice),
            dict.fromkeys(setup.atlas.sides, Checked()),
            dice,
        )
        assert last.state.sheet.start.result
    assert kinds == set(REASONS)


@pytest.mark.parametrize("size", [1, 1000])
def test_it_copes_with_the_smallest_and_largest_armies(size):
    more = {"armour": size, "artillery": size} if size > 1 else {}
    armies = {"A": red("0404", size, **more), "B": red("0405", size), "C": green("0504", 3)}
    sides = {"red": {"team": "west"}, "green": {"team": "west"}}
    game = war(luck=True, sides=sides, X=blue("0505", size, **more), **armies)
    assert set(plan(game)[0]) == {"A", "B"}
    view = game.view("red")
    assert advice_for(replace(view, picture=replace(view.picture, forces={}))).action.orders == ()


def test_it_beats_greedy():
    wins = rubezh.selfplay("river-front", "strong,greedy", 8, "one").to_dict()["wins"]
    assert wins["strong"] >= 6
