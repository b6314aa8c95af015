"""Sending orders (C3, C22), dice that can be checked (C20), and edits (C21)."""

import random
from hashlib import sha256
from itertools import pairwise

import pytest
from war_support import (
    SEEDS,
    assert_all_accounted_for,
    assert_can_be_stored,
    attack,
    blue,
    defend,
    fortify,
    move,
    red,
    war,
)

from rubezh.campaign.commitment import dice_of, whole_chain
from rubezh.campaign.edits import Edit
from rubezh.campaign.game import CAMPAIGN
from rubezh.campaign.orders import Order
from rubezh.campaign.state import Schedule
from rubezh.core.refusals import BadInputError
from rubezh.core.text import Text


def front(**keys):
    guns = {"infantry": 20, "artillery": 8, "engineers": 1}
    armies = {"A": red("0202", **guns), "X": blue("0203", **guns)}
    return war(luck=True, B=red("0702", **guns), Y=blue("0703", **guns), **armies, **keys)


def notices(game, reader):
    return [(note.kind, note.facts.get("reason")) for note in game.view(reader).notices]


def rolls(game, label):
    (battle,) = [each for each in game.state.last.battles if each.hex == label]
    return battle.name, [event["roll"] for event in battle.log if event["roll"]]


def follow_from(secret, salts, name, rolled):
    dice = dice_of(secret, salts, name)
    return all(dice.roll(r["pool"], len(r["faces"]), r["sides"]) == r["faces"] for r in rolled)


def test_c3_the_turn_resolves_once_when_the_last_side_has_sent():
    game = front().do("schedule", schedule=Schedule())
    game.do("orders", "blue", orders=game.orders(X=move("0205")))
    assert (game.world.turn, CAMPAIGN.waiting_for(game.state)) == (1, ("red",))
    game.do("orders", "red", orders=game.orders(B=move("0701")))
    assert (game.world.turn, game.at("X", "B")) == (2, ("0205", "0701"))
    assert game.refusal("orders", "red", turn=1) == "other_turn"


@pytest.mark.parametrize(("add", "first"), [(False, "0202"), (True, "0201")])
def test_c3_new_orders_replace_the_old_unless_they_add(add, first):
    game = front()
    game.do("orders", "red", orders=game.orders(A=move("0201")))
    game.do("orders", "red", orders=game.orders(B=move("0701")), add=add)
    assert game.do("publish").at(*"AB") == (first, "0701")


@pytest.mark.parametrize(
    "bad",
    [
        [Order("red-1", "move", "0909")],
        [Order("red-1", "move", "0201"), Order("red-1", "move", "0102")],
        [Order("red-1", "move", "0201", via=("none",))],
        [Order("red-9", "move", "0201")],
        [Order("blue-1", "move", "0204")],
    ],
)
def test_c3_a_bad_order_leaves_the_others_standing(bad):
    game = front()
    game.do("orders", "red", orders=(*bad, *game.orders(B=move("0701")))).do("publish")
    assert game.at(*"ABX") == ("0202", "0701", "0203")


@pytest.mark.parametrize("deed", ["close", "reopen", "preview", "publish", "edit", "schedule"])
def test_a_side_cannot_act_as_the_umpire(deed):
    assert front().refusal(deed, "red") == "umpire_only"
    assert front().turn().refusal("amend", "red", turn=2) == "umpire_only"


@pytest.mark.parametrize(
    ("side", "keys"),
    [
        ("public", {}),
        ("umpire", {"sides": ("nobody",)}),
        ("umpire", {"salts": {"nobody": "salt"}}),
        ("umpire", {"schedule": Schedule(late_bots=("nobody",))}),
    ],
)
def test_only_the_scenarios_sides_have_a_part(side, keys):
    assert front().refusal("orders", side, **keys) == "unknown_choice"


@pytest.mark.parametrize("salt", ["one\nred=two", "\ud800"])
def test_c20_a_salt_that_could_not_be_hashed_as_one_line_is_refused(salt):
    assert front().refusal("salt", "blue", salts={"blue": salt}) == "not_one_line"


def test_c20_closed_orders_can_be_reopened_until_the_first_preview():
    game = front().do("close")
    assert game.refusal("orders", "red") == game.refusal("salt", "red") == "orders_closed"
    game.do("reopen").do("orders", "red").do("preview")
    assert game.refusal("orders", "red") == "orders_closed"
    assert game.refusal("reopen") == game.refusal("salt", salts={"red": "x"}) == "turn_frozen"


def test_c20_the_dice_follow_from_the_hash_shown_first_and_from_the_salts():
    game = front()
    promised = game.view("public").commitment
    game.do("salt", "red", salts={"red": "pepper", "blue": "forged"}).turn(A=attack("0203"))
    told = game.dispatch("blue")
    assert sha256(told.secret.encode()).hexdigest() == promised == told.hash
    assert told.salts == {"red": "pepper"}
    assert told.next_hash == game.view("public").commitment != promised
    assert follow_from(told.secret, told.salts, *rolls(game, "0203"))
    assert rolls(game, "0203") != rolls(front().turn(A=attack("0203")), "0203")


def test_c20_nothing_that_a_reader_gets_gives_a_roll_not_yet_made():
    game = front().turn().do("preview")
    unspent = whole_chain(game.dice, 1)[2:] + whole_chain(game.dice, 2)[1:]
    assert game.state.preview.secret in unspent
    for reader in ("red", "public"):
        shown = repr((game.view(reader), game.dispatch(reader)))
        assert game.state.last.secret in shown
        assert not any(secret in shown for secret in unspent)
    for link, secret in pairwise(whole_chain(game.dice, 2)):
        assert sha256(secret.encode()).hexdigest() == link
    assert front(seed="other").state.commitment != front().state.commitment


def test_c20_what_was_previewed_is_what_is_published():
    game = front()
    preview = game.do("preview", orders=game.orders(A=attack("0203"))).state.preview
    assert (game.world.turn, game.do("preview").do("publish").state.last) == (1, preview)


def test_c20_the_players_are_told_of_a_change_after_the_preview():
    game = front().do("preview")
    late = game.orders(A=attack("0203"))
    assert game.refusal("orders", orders=late) == "needs_reason"
    game.do("orders", orders=late, reason="Lost in the post")
    assert notices(game, "blue") == [("changed_after_preview", "Lost in the post")]
    assert game.do("publish").battles == [("assault", "0203", "A", "X")]
    assert game.dispatch("public").entries[0].kind == "changed_after_preview"


def test_c20_an_amendment_keeps_old_dice_and_rolls_new_ones_from_the_next_secret():
    game = front()
    promised = game.state.commitment
    game.turn(A=attack("0203"))
    kept, first = rolls(game, "0203"), game.dispatch("red").secret
    game.do("amend", orders=game.orders(B=attack("0703")), reason="Misread")
    told = game.dispatch("red")
    assert rolls(game, "0203") == kept
    assert (sha256(told.secret.encode()).hexdigest(), told.hash) == (first, promised)
    new = rolls(game, "0703")
    assert follow_from(told.secret, {}, *new)
    assert not follow_from(first, {}, *new)
    assert [(each.hex, each.edition) for each in game.seen_battles("red")] == [
        ("0203", 0),
        ("0703", 1),
    ]


def test_c20_a_battle_amended_away_and_back_cannot_be_rolled_again():
    game = front().turn(A=attack("0203"))
    kept, end = rolls(game, "0203"), game.world
    game.do("amend", orders=(Order("red-1"),), reason="Away")
    assert any(getattr(entry, "step", "") == "assault" for entry in game.dispatch("blue").withdrawn)
    game.do("amend", orders=(Order("red-1", "attack", "0203"),), reason="Back")
    assert (rolls(game, "0203"), game.world) == (kept, end)


def test_c20_only_the_last_turn_is_amended_for_a_reason_and_only_so_often():
    def change(number):
        return {"edits": (Edit("change", "red-1", intel=number),), "reason": "Again"}

    assert front().refusal("amend", **change(1)) == "only_last_turn"
    game = front().turn().turn()
    assert game.refusal("amend", turn=1, **change(1)) == "only_last_turn"
    assert game.refusal("amend", edits=change(1)["edits"]) == "needs_reason"
    assert game.refusal("amend", reason="None") == "empty_edit"
    for number in range(20):
        game.do("amend", **change(number))
    assert game.refusal("amend", **change(99)) == "too_many_amendments"


def test_c20_an_amendment_keeps_the_next_turns_hash_orders_and_edits():
    game = front().turn()
    game.edit(Edit("change", "red-2", bombers=4), Edit("change", "blue-1", bombers=4))
    game.do("orders", "red", orders=game.orders(A=move("0201")))
    promised = game.state.commitment
    game.do("amend", edits=(Edit("remove", "blue-1"),), reason="Never there")
    assert (game.state.commitment, game["B"].bombers) == (promised, 4)
    assert ("edit_lapsed", "A ruling") in notices(game, "umpire")
    assert game.do("publish").at("A", "X") == ("0201", None)


def test_c20_orders_and_edits_follow_an_army_that_an_amendment_renumbers():
    game = war(A=red("0303", 9), B=red("0505", 9)).turn(B=move("0504", leave=4))
    game.edit(Edit("add", side="red", name=Text("New"), hex="0701", infantry=2))
    part, new = game.forces["B/2"].id, game.forces["New"].id
    game.edit(Edit("change", part, intel=3), Edit("change", new, intel=4))
    game.do("orders", "red", orders=game.orders(**{"B/2": move("0506"), "New": move("0702")}))
    game.do("amend", orders=game.orders(A=move("0302", leave=4)), reason="Misread")
    assert [game[name].intel for name in ("A/2", "B/2", "New")] == [0, 3, 4]
    assert game.do("publish").at("A/2", "B/2", "New") == ("0303", "0506", "0702")


def test_c20_they_lapse_with_it_and_do_not_pass_to_the_army_that_gets_its_number():
    game = war(A=red("0303", 9), B=red("0505", 9)).turn(B=move("0504", leave=4))
    game.edit(Edit("change", game.forces["B/2"].id, intel=3))
    game.do("orders", "red", orders=game.orders(**{"B/2": move("0404")}))
    game.do("amend", orders=game.orders(A=move("0302", leave=4), B=defend()), reason="Misread")
    assert (game["A/2"].intel, notices(game, "umpire")) == (0, [("edit_lapsed", "A ruling")])
    assert game.do("publish").at("A/2") == ("0303",)


def test_c20_an_amendment_can_undo_the_end_of_the_war():
    game = war(A=red("0504", 30), X=blue("0505", 2)).turn(A=attack("0505"))
    assert game.do("amend", orders=(Order("red-1"),), reason="Too soon").result is None


def test_c21_the_umpire_changes_armies_and_only_their_side_is_told():
    game = front().edit(
        Edit("change", "red-1", hex="0101", name=Text("Guards"), infantry=3),
        Edit("add", side="red", name=Text("New"), hex="0901", armour=2),
        Edit("remove", "red-2"),
    )
    assert (game.at("Guards", "New", "B"), game["Guards"].size) == (("0101", "0901", None), 12)
    assert notices(game, "red") == [(kind, "A ruling") for kind in ("changed", "added", "removed")]
    assert notices(game, "blue") == notices(game, "public") == []
    assert game.turn().dispatch("red").entries[0].facts["reason"] == "A ruling"


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (Edit("hex", hex="0201", fortification=1), ["red", "blue"]),
        (Edit("hex", hex="0205", owner="red"), ["blue"]),
        (Edit("hex", hex="0909", owner="red"), ["red", "blue", "public"]),
        (Edit("hex", hex="0909", fortification=1), []),
        (Edit("hex", hex="0909", fortification=1, owner="", terrain="plain"), []),
        (Edit("hex", hex="0509", terrain="marsh"), ["red", "blue", "public"]),
    ],
)
def test_c21_a_change_to_a_hex_is_told_to_those_who_may_see_it(edit, told):
    game = front(places={"0909": {"points": 1}}).edit(edit)
    assert [reader for reader in ("red", "blue", "public") if notices(game, reader)] == told


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (Edit("change", "red-1", hex="0203"), "hex_taken"),
        (Edit("change", "red-1", name=Text("b")), "name_taken"),
        (Edit("change", "red-1", infantry=0, artillery=0, engineers=0), "no_units"),
        (Edit("change", "red-1", command=4), "too_large"),
        (Edit("remove", "red-9"), "no_such_army"),
        (Edit("add", name=Text("New"), hex="0101", infantry=1), "missing"),
        (Edit("hex", hex="0202", terrain="water"), "hex_taken"),
        (Edit("hex", hex="1010", terrain="water"), "no_such_hex"),
        (Edit("hex", hex="0101", owner="nobody"), "unknown_choice"),
        (Edit("hex", hex="0101"), "empty_edit"),
    ],
)
def test_c21_an_edit_must_leave_a_legal_map(edit, cause):
    assert front().refusal("edit", edits=(edit,), reason="Why not") == cause


def test_c17_c21_an_army_that_is_changed_where_it_stands_takes_no_hex():
    game = front().edit(Edit("hex", hex="0202", owner="blue"), Edit("change", "red-1", intel=1))
    assert game.holding("0202") == ("blue", 0)
    assert game.edit(Edit("change", "red-1", hex="0201")).holding("0201") == ("red", 0)


def test_c21_an_edit_needs_a_reason():
    assert front().refusal("edit", edits=(Edit("remove", "red-1"),)) == "needs_reason"


def test_c21_an_order_that_an_edit_made_impossible_lapses_alone():
    game = front()
    game.do("orders", "red", orders=game.orders(A=move("0201"), B=move("0701")))
    game.edit(Edit("hex", hex="0201", terrain="water")).do("publish")
    assert (game.at(*"AB"), game.noted("order_lapsed")) == (("0202", "0701"), ["A"])


def test_c22_a_late_side_goes_on_defending_and_fortifying_but_nothing_else():
    game = front().turn(A=defend("0203", guns=1), B=fortify(), Y=attack("0704"))
    for level in (2, 3):
        game.do("publish")
        assert [event[:2] for event in game.logged("bombardment")] == [("A", "X")]
        assert (game.holding("0702")[1], game.noted("on_a_friend")) == (level, [])
        assert {note.side for note in game.dispatch("public").entries} == {"red", "blue"}


def test_c22_sending_no_orders_is_not_being_late():
    game = front().turn(B=fortify()).do("orders", "red").do("publish").do("publish")
    assert game.holding("0702") == ("red", 1)


@pytest.mark.parametrize(("now", "deadline"), [(50, 3700), (100, 3700), (3700, 7300)])
def test_a_repeating_deadline_moves_on_to_the_next_one_ahead(now, deadline):
    game = front().do("schedule", schedule=Schedule(deadline=100, every_hours=1))
    assert game.do("publish", now=now).state.schedule.deadline == deadline


def any_action(chance, game):
    def one_of(*options):
        return chance.choice(options)

    def label():
        return one_of("", "none", "0201", "0202", "0203", "0204", "0303", "0702", "0703")

    def army():
        return one_of("red-1", "red-2", "red-3", "blue-1", "blue-2", "none")

    def side():
        return one_of("red", "blue", "none")

    orders = [Order(army(), one_of("move", "attack", "fortify"), label()) for _ in range(3)]
    edit = Edit(
        one_of("add", "change", "remove", "hex"), army(), one_of("", side()),
        Text(one_of("", "A", "/", "New")), label(), infantry=one_of(None, 0, 9),
        owner=one_of(None, "", side()), terrain=one_of(None, "water", "town"),
    )  # fmt: skip
    extras = {"orders": tuple(orders), "edits": (edit,), "sides": (side(),), "salts": {side(): "s"}}
    deeds = ("orders", "salt", "close", "reopen", "preview", "publish", "amend", "edit")
    return {key: value for key, value in extras.items() if chance.random() < 0.4} | {
        "deed": one_of(*deeds),
        "side": one_of("umpire", "umpire", "umpire", side()),
        "turn": one_of(None, None, None, game.world.turn - 2),
        "reason": one_of("", "Why", "Why"),
    }


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_any_action_is_refused_as_bad_input_or_leaves_a_sound_war(seed):
    chance, game, refused = random.Random(seed), front(seed=seed, turns=99), 0
    for _ in range(200):
        before, shown = game.state, repr(game.state.sheet)
        try:
            game.do(**any_action(chance, game))
        except BadInputError:
            refused += 1
        else:
            assert_can_be_stored(game.state)
            assert {*game.state.sheet.orders, *game.state.sheet.salts} <= {"red", "blue"}
            if game.state.last:
                assert_all_accounted_for(game.setup, game.state.last)
        assert repr(before.sheet) == shown
    assert 20 < refused < 190
