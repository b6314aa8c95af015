"""C13, C14, C17: two wars that differ only in what a reader cannot see look the same to it."""

import random
from dataclasses import fields, is_dataclass, replace

import pytest
from war_support import SEEDS, War, attack, blue, defend, gold, green, move, random_army, red, war

from rubezh.bots.players import bot
from rubezh.campaign.edits import Edit
from rubezh.campaign.forecast import forecast
from rubezh.campaign.orders import Order, sift
from rubezh.campaign.world import Atlas, Setup
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.core.text import Text
from rubezh.files.scenarios import scenario_from

SCOUTS_SUCCEED = {"battle.recon.success_on": 1, "battle.recon.lost_up_to": 0}


def laid_out(value):
    """In a form whose comparison minds the order of a dict."""
    if isinstance(value, str | int | Text | Ruleset | None):
        return value
    if isinstance(value, Atlas):
        return value.scenario, list(value.terrain.items()), list(value.first_holdings.items())
    if is_dataclass(value):
        return [(field.name, laid_out(getattr(value, field.name))) for field in fields(value)]
    if isinstance(value, dict):
        return [(key, laid_out(each)) for key, each in value.items()]
    return [laid_out(each) for each in value] if isinstance(value, list | tuple) else value


def known_to(game, reader):
    """Its view, its dispatch, the odds of each attack, and its refusals for each army's id."""
    view = game.view(reader)
    picture = view.picture
    own = [force for force in picture.forces.values() if force.side == reader]
    near = [(force, label) for force in own for label in picture.atlas.grid.neighbours[force.hex]]
    ids = [f"{side}-{number}" for side in picture.atlas.sides for number in range(1, 6)]
    probes = [Order(army, "move", "0909") for army in ids]
    return laid_out(
        [
            view,
            game.state.last and game.dispatch(reader),
            [forecast(picture, [force], label) for force, label in near],
            sift(picture.atlas, game.world.forces, reader, probes),
        ]
    )


def assert_alike(first, second, readers=("red", "public")):
    for reader in readers:
        assert known_to(first, reader) == known_to(second, reader), reader
    assert known_to(first, "umpire") != known_to(second, "umpire")


def divided_war(seed, secret):
    """A river parts the west, where red and its ally are, from an east that `secret` fills."""
    sides = {
        side: {"id": side, "team": team, "max_armies": 100, "armies": []}
        for side, team in (("red", "west"), ("gold", "west"), ("blue", ""), ("green", ""))
    }
    for chance, columns, owners in (
        (random.Random(seed), (1, 2, 3, 4), list(sides)),
        (random.Random(secret), (7, 8, 9), ["blue", "green"]),
    ):
        land = [f"0{column}0{row}" for column in columns for row in range(1, 6)]
        for number, label in enumerate(chance.sample(land, 10)):
            army = random_army(chance, f"From {label}", label)
            sides[owners[number % len(owners)]]["armies"].append(army)
        for side in owners:  # so that no side is ever out of the war
            army = random_army(chance, f"Last {columns[0]}", chance.choice(land))
            sides[side]["armies"].append(
                army | {"turn": chance.choice((2, 99)) + 97 * (1 in columns)}
            )
    chart = {"rows": ["..f.~~..."] * 5, "places": [{"hex": "0203", "points": 1}]}
    scenario = scenario_from({"name": "Divided", "map": chart, "sides": list(sides.values())})
    return War(Setup(STANDARD, scenario), seed)


def east_of(game):
    return [force for force in game.world.forces.values() if force.hex > "07"]


def send_orders(game, seed, secret):
    """Each army's order follows from its own bank's seed."""
    for side in game.setup.atlas.sides:
        view, orders = game.view(side), []
        for force in view.picture.forces.values():
            commander = bot(
                "random", f"{secret if force.hex > '07' else seed}{force.hex}", "campaign"
            )
            alone = replace(view.picture, forces={force.id: force})
            orders += commander.act(replace(view, picture=alone)).orders
        game.do("orders", side, orders=tuple(orders))


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_c13_a_war_on_the_far_bank_leaves_no_trace(seed):
    games = {secret: divided_war(seed, secret) for secret in (f"{seed}a", f"{seed}b")}
    assert_alike(*games.values())
    for turn in range(3):
        for secret, game in games.items():
            chance = random.Random(f"{secret}{turn}")
            game.edit(
                Edit("hex", hex=f"080{chance.randint(1, 5)}", owner="blue", fortification=2),
                Edit("change", chance.choice(east_of(game)).id, armour=chance.randint(1, 9)),
                Edit("hex", hex="0402", fortification=turn),
            )
            send_orders(game, f"{seed}/{turn}", f"{secret}/{turn}")
        assert_alike(*games.values())
        for game in games.values():
            game.do("publish")
        assert_alike(*games.values())
    for game in games.values():
        hidden = next(f for f in game.state.last.sheet.start.forces.values() if f.hex > "07")
        game.do("amend", edits=(Edit("remove", hidden.id),), reason="A slip")
        told = game.dispatch("red")
        assert (told.withdrawn, [note.kind for note in told.added]) == ((), ["amended"])
    assert_alike(*games.values())


def test_c13_make_up_and_size_within_a_band_are_hidden():
    games = [
        war(luck=True, A=red("0505", 9), X=enemy)
        for enemy in (blue("0503", 5), blue("0503", armour=11, bombers=2, command=3, intel=1))
    ]
    assert_alike(*games)
    assert_alike(*(game.turn() for game in games))


def test_c13_odds_and_a_quiet_passive_battle_do_not_tell_make_up():
    games = [
        war(A=red("0505", 9), X=enemy).turn()
        for enemy in (blue("0504", 7), blue("0504", artillery=11, command=3))
    ]
    assert_alike(*games)


def test_c13_orders_are_secret_until_they_show_on_the_map():
    first, second = (war(A=red("0505", 9), X=blue("0503", 9, engineers=1)) for _ in range(2))
    first.do("orders", "blue", orders=first.orders(X=attack("0504")), salts={"blue": "pepper"})
    second.do("orders", "blue")
    assert_alike(first, second)
    assert_alike(first.do("preview"), second.do("preview"))


def test_c13_a_split_and_a_merge_out_of_sight_do_not_show_in_later_sightings():
    games = [war(A=red("0501", 9), X=blue("0508", 9)) for _ in range(2)]
    games[0].turn(X=move("0507", leave=4)).turn(X=move("0508", merge=True))
    games[0].turn(**{"X/2": move("0505")}).turn(**{"X/2": move("0503")})
    games[1].turn().turn().turn(X=move("0505")).turn(X=move("0503"))
    assert list(games[0].sightings("red")) == ["0503"]
    assert_alike(*games)


def test_c13_a_battle_between_others_is_unseen_even_next_door():
    games = [war(A=red("0505", 20), X=blue("0504", 20), G=green("0503", 20)) for _ in range(2)]
    assert_alike(games[0].turn(G=attack("0504")), games[1].turn())


def test_c13_a_far_retreat_does_not_touch_the_dice_for_near_ones():
    near = {
        "A": red("0202", 16),
        "B": red("0204", 16),
        "X": blue("0102", 18),
        "Y": blue("0104", 18),
    }
    far = {
        "G": green("0806", 16),
        "H": green("0808", 16),
        "P": gold("0906", 18),
        "Q": gold("0908", 18),
    }
    orders = {"X": attack("0202"), "Y": attack("0204")}
    quiet = war(**near, **far).turn(**orders)
    assert_alike(quiet, war(**near, **far).turn(P=attack("0806"), Q=attack("0808"), **orders))


def test_c13_c21_a_notice_does_not_say_who_else_saw_it():
    games = [
        war(A=red("0503", 9), X=blue(label, 9)).edit(Edit("hex", hex="0505", fortification=1))
        for label in ("0507", "0508")
    ]
    assert len(games[0].view("red").notices) == 1
    assert_alike(*games)


def test_c11_a_token_learns_nothing_from_the_army_that_beats_it():
    games = [
        war(luck=True, A=red("0505", 2), B=red("0503", 1), X=enemy).turn(X=attack("0505"))
        for enemy in (blue("0506", 30), blue("0506", 9, artillery=30, command=2))
    ]
    assert games[0].seen_battles("red")
    assert games[0].sightings("red")["0505"].dossier is None
    assert_alike(*games)


@pytest.mark.parametrize(("size", "learns"), [(16, True), (17, False)])
def test_c11_c13_a_quarter_is_enough_to_learn_by_fighting(size, learns):
    game = war(A=red("0505", 4), B=red("0503", 1), X=blue("0506", size)).turn(X=attack("0505"))
    assert bool(game.sightings("red")["0505"].dossier) == learns
    assert bool(game.seen_battles("red")[0].inputs) == learns


def test_c13_a_passive_battle_shows_no_enemy_dice_nor_how_many():
    rules = {"battle.counter_sabotage.infantry.success_on": 7}
    games = [
        war(rules=rules, A=red("0505", 8, artillery=2), X=enemy).turn(A=defend("0504", 2), X=order)
        for enemy, order in (
            (blue("0504", 10, command=3), defend("0505", guards=2)),
            (blue("0504", 7, special_forces=4), defend("0505", recon=4)),
        )
    ]
    (battle,) = games[0].seen_battles("red")
    assert [event["kind"] for event in battle.log] == ["luck", "bombardment"]
    assert_alike(*games)


def test_c13_a_passive_battle_tells_neither_the_enemys_name_nor_its_losses():
    game = war(A=red("0505", artillery=9), X=blue("0504", artillery=9))
    (battle,) = game.turn(X=defend("0505", guns=2)).seen_battles("red")
    assert [party.names for party in battle.parties] == [(), (Text("A"),)]
    assert (battle.log[-1]["kind"], battle.log[-1]["changes"]) == ("counter_battery", [])
    assert game["X"].artillery == 7


def test_c13_the_order_of_a_view_does_not_tell_that_a_hex_changed_hands_before():
    games = [war(A=red("0501", 5)) for _ in range(2)]
    games[0].edit(Edit("hex", hex="0505", owner="blue"), Edit("hex", hex="0901", owner="blue"))
    assert_alike(*(game.turn(A=move("0504")).turn(A=move("0505")) for game in games))


@pytest.mark.parametrize(
    ("armies", "orders"),
    [
        (
            {"A": red("0404", 7), "X": blue("0504", 7), "G": green("0605", 9)},
            dict.fromkeys("AXG", attack("0505")),
        ),
        (
            {"A": red("0505", artillery=9)}
            | {"X": blue("0504", artillery=9), "Y": blue("0506", artillery=9)},
            dict.fromkeys("XY", defend("0505", guns=2)),
        ),
        (
            {"A": red("0201", 19), "X": blue("0101", 21)}
            | {f"T{label}": blue(label, 1) for label in ("0102", "0202", "0301", "0302")},
            {"X": attack("0201")},
        ),
    ],
    ids=["equal rivals", "equal bombardments", "tokens to retreat over"],
)
def test_c13_a_tie_that_would_tell_an_enemys_numbers_is_logged_for_the_umpire(armies, orders):
    game = war(**armies).turn(**orders)
    for reader, ties in (("red", 0), ("umpire", 1)):
        assert [getattr(e, "kind", "") for e in game.dispatch(reader).entries].count("tie") == ties


@pytest.mark.parametrize(
    ("size", "band"), [(4, (1, 4)), (5, (5, 11)), (12, (12, 24)), (49, (25, 49)), (50, (50, None))]
)
def test_c13_a_team_sees_rough_sizes_within_two_hexes(size, band):
    sides = {"red": {"team": "west"}, "green": {"team": "west"}}
    game = war(
        sides=sides, A=red("0101", 1), G=green("0505", 1), X=blue("0507", size), Y=blue("0502", 1)
    )
    assert list(game.sightings("red").values()) == [("0507", "blue", *band, None)]
    assert [len(game.view(r).picture.forces) for r in ("red", "public", "umpire")] == [2, 0, 4]
    assert game.sightings("public") == {}


def test_c13_an_active_battle_tells_both_the_make_up_as_of_that_turn():
    game = war(A=red("0505", 12), X=blue("0504", 9, engineers=3)).turn(A=attack("0504"))
    then = game["X"]
    assert game.sightings("blue")["0505"].dossier.army == game["A"]
    game.edit(Edit("change", game.forces["X"].id, engineers=2)).turn()
    dossier = game.sightings("red")["0504"].dossier
    assert (dossier.army, dossier.turn) == (then, 1)


@pytest.mark.parametrize(("success_on", "learns"), [(1, True), (7, False)])
def test_c13_intel_gained_tells_the_make_up_of_its_target_only(success_on, learns):
    rules = SCOUTS_SUCCEED | {"battle.recon.success_on": success_on}
    game = war(rules=rules, A=red("0505", special_forces=5), X=blue("0504", 5), Y=blue("0506", 5))
    game.turn(A=defend("0504", recon=1))
    assert [bool(seen.dossier) for seen in game.sightings("red").values()] == [learns, False]
    assert game.sightings("blue")["0505"].dossier is None


def test_c13_without_fog_all_is_seen_but_orders():
    game = war(fog=False, A=red("0101", 5), X=blue("0909", 5)).turn(X=move("0908"))
    game.do("orders", "blue", orders=game.orders(X=move("0907")))
    for reader in ("red", "public"):
        assert game.view(reader).picture.forces == game.world.forces
        assert game.view(reader).picture.holding("0908").owner == "blue"
        assert game.view(reader).orders == {}
        assert game.dispatch(reader).entries == game.dispatch("umpire").entries != ()


def test_c17_a_team_knows_what_it_last_saw_and_everyone_who_holds_an_objective():
    game = war({}, {"0507": {"points": 1}}, A=red("0501", 5), X=blue("0508", 5))
    game.turn(X=move("0506")).edit(Edit("hex", hex="0507", fortification=2)).turn(X=move("0509"))

    def believed(reader):
        holdings = map(game.view(reader).picture.holding, ("0506", "0507"))
        return [(holding.owner, holding.fortification) for holding in holdings]

    assert believed("red") == believed("public") == [("", 0), ("blue", 0)]
    game.turn(A=move("0504")).turn(A=move("0505")).turn(A=move("0502"))
    game.edit(Edit("hex", hex="0506", owner=""), Edit("hex", hex="0507", fortification=3))
    assert believed("red") == [("blue", 0), ("blue", 2)]
    assert believed("umpire") == [("", 0), ("blue", 3)]


def test_c14_odds_say_what_they_assume():
    def odds(game, target="0504"):
        return forecast(game.view("red").picture, [game.forces["A"]], target)

    armies = {"A": red("0505", 9), "X": blue("0504", 6, engineers=4)}
    game = war(**armies)
    assert odds(game, "0506") is None
    assert (odds(game).basis, odds(game).battle.blue.infantry) == ("size", 8)
    assert [battle.blue.size for battle in odds(game).extremes] == [5, 11]
    game.turn(A=attack("0504"))
    assert (odds(game).basis, odds(game).battle.blue) == ("dossier", game["X"])
    assert odds(game.edit(Edit("change", game.forces["X"].id, infantry=30))).basis == "size"
    assert odds(war(fog=False, **armies)).basis == "exact"


def test_c14_the_battle_forecast_is_the_one_that_is_fought():
    armies = {"A": red("0505", 9), "B": red("0503", armour=3, command=2), "X": blue("0504", 9)}
    game = war({"0504": "t"}, {"0504": {"fortification": 1}}, fog=False, **armies)
    attackers = [game.forces[name] for name in "AB"]
    battle = forecast(game.view("red").picture, attackers, "0504", 2).battle
    game.turn(A=attack("0504", rounds=2), B=attack("0504"))
    fought = game.state.last.battles[0].inputs
    assert (battle.red, battle.blue, battle.hex) == (fought.red, fought.blue, fought.hex)
