"""C15 in a stored campaign: the turn waits for its tables, and then goes on."""

import json
import re
import time

import pytest
from seat_support import act as act_at_table
from seat_support import play_on, undo
from test_campaigns import act, army, battles, cause, strip_of_land

import rubezh
from rubezh.app import campaigns, table_battles
from rubezh.files.documents import Document
from rubezh.present.language import speaker
from rubezh.web import war_views

BOTH = "North: attack 0201\nSouth: attack 0204"


def begun(wars, text=BOTH, scenario=None, **options):
    """A war whose first turn waits for its battles."""
    options = {"scenario": scenario or strip_of_land(), "umpired": False, "tables": True} | options
    links = wars.create(options)["links"]
    for side, link in links.items():
        if side != "umpire":
            act(
                wars,
                link,
                "orders",
                text=text.get(side, "") if isinstance(text, dict) else text * (side == "red"),
            )
    return links


def decide(wars, link, do, battle="", **keys):
    return wars.battle(link, {"do": do, "turn": wars.view(link)["turn"], "battle": battle, **keys})


def ways(wars, link):
    return {battle["hex"]: battle["way"] for battle in wars.view(link)["battles"]}


def pending(wars, link, label):
    return next(each for each in wars.view(link)["battles"] if each["hex"] == label)


def on_table(wars, links, label, mode="screen"):
    decide(wars, links["umpire"], "table", label)
    decide(wars, links["umpire"], mode, label)
    return pending(wars, links["umpire"], label)["game"]["links"]


def armies(wars, links):
    return {each["name"]: each for each in wars.view(links["umpire"])["armies"].values()}


def test_c15_turn_waits_only_if_it_is_asked_to(wars):
    assert wars.view(begun(wars, tables=False)["red"])["turn"] == 2
    assert wars.view(begun(wars, text="")["red"])["turn"] == 2
    view = wars.view(begun(wars)["red"])
    assert (view["turn"], view["phase"]) == (1, "battles")
    assert [each["awaited"] for each in view["battles"]] == [["red", "blue"]] * 2


def test_c15_table_needs_both_players_and_the_dice_only_one(wars):
    links = begun(wars)
    decide(wars, links["red"], "table", "0201")
    assert cause(decide, wars, links["red"], "screen", "0201") == "not_for_the_table"
    decide(wars, links["blue"], "table", "0201")
    decide(wars, links["red"], "table", "0204")
    decide(wars, links["blue"], "dice", "0204")
    assert ways(wars, links["red"]) == {"0201": "table", "0204": "dice"}
    decide(wars, links["red"], "dice")
    assert ways(wars, links["red"])["0201"] == "table", "one player cannot back out alone"
    assert decide(wars, links["blue"], "dice")["turn"] == 2


def test_c15_battles_left_to_the_dice_have_the_dice_that_they_would_have_had(wars):
    links = begun(wars, umpired=True)
    act(wars, links["umpire"], "close")
    twin = wars.entry(wars.take_in(wars.export(wars.view(links["red"])["game"])))["links"]
    act(wars, twin["umpire"], "publish")
    act(wars, links["umpire"], "battles")
    for label in ("0204", "0201"):
        decide(wars, links["umpire"], "dice", label)
    assert wars.view(links["red"])["phase"] == "previewed"
    act(wars, links["umpire"], "publish")
    assert wars.report(links["red"]) == wars.report(twin["red"])


def test_c15_two_tables_at_once_through_a_restart_and_the_war_goes_on(wars):
    links = begun(wars)
    saved, before = wars.view(links["red"])["hash"], armies(wars, links)
    north, south = (on_table(wars, links, label)["both"] for label in ("0201", "0204"))
    play_on(rubezh.Games(), north, until=lambda view: view["turn"] == 2)
    ends = {"South": play_on(rubezh.Games(), south)[-1]}
    assert ways(rubezh.Campaigns(), links["red"]) == {"0201": "table", "0204": "fought"}
    ends["North"] = play_on(rubezh.Games(), north)[-1]

    wars = rubezh.Campaigns()
    assert wars.view(links["red"])["turn"] == 2
    after = armies(wars, links)
    for attacker, defender in (("North", "Gate"), ("South", "Moat")):
        result = ends[attacker]["battle"]["result"]
        assert (after[attacker]["hex"] == before[defender]["hex"]) == result["red"]["advances"]
        for side, name in (("red", attacker), ("blue", defender)):
            left = {arm: after[name][arm] for arm in result[side]["survivors"]}
            assert left == result[side]["survivors"]
    for form in ("json", "bbcode"):
        report = wars.report(links["blue"], format=form)
        checked = rubezh.verify(report if form == "json" else Document(report), saved).to_dict()
        assert (checked["passed"], checked["unchecked"]) == (True, 2)


def test_c20_changed_loss_from_a_table_fails_the_check(wars):
    links = begun(wars, "North: attack 0201")
    saved = wars.view(links["red"])["hash"]
    decide(wars, links["umpire"], "table")
    decide(wars, links["umpire"], "result", holder="red", blue={"infantry": 12})
    report = wars.report(links["red"], format="text")
    assert "Result on the table: North advances" in report
    assert rubezh.verify(Document(report), saved).passed
    forged = report.replace(
        "units lost on the table → infantry −", "units lost on the table → infantry −1"
    )
    assert not rubezh.verify(Document(forged), saved).passed


def test_c15_players_result_needs_the_others_agreement(wars):
    links = begun(wars, "North: attack 0201")
    decide(wars, links["umpire"], "table")
    for _ in range(2):
        decide(wars, links["red"], "result", holder="red", blue={"infantry": 5})
    assert pending(wars, links["blue"], "0201")["awaited"] == ["blue"]
    decide(wars, links["blue"], "result", holder="blue", red={"infantry": 5, "artillery": 0})
    battle = pending(wars, links["red"], "0201")
    assert battle["awaited"] == ["red"]
    assert decide(wars, links["red"], "result", **battle["claim"])["turn"] == 2
    assert armies(wars, links)["North"]["hex"] == "0101"


def test_c15_side_keeps_its_own_colour_on_the_table(wars):
    links = begun(wars, {"blue": "Gate: attack 0101"})
    battle = pending(wars, links["blue"], "0101")
    assert (battle["blue"]["sides"], battle["blue"]["attacks"]) == (["blue"], True)
    decide(wars, links["umpire"], "table")
    decide(
        wars,
        links["umpire"],
        "result",
        holder="blue",
        red={"infantry": battle["red"]["teams"]["infantry"]},
    )
    after = armies(wars, links)
    assert (after["Gate"]["hex"], after["Gate"]["infantry"]) == ("0101", 8)
    assert after["North"]["infantry"] < 9


def test_c15_game_in_the_sides_own_colours_is_carried_back_the_right_way_round(wars):
    links = begun(wars, {"blue": "Gate: attack 0101"})
    act_at_table(rubezh.Games(), on_table(wars, links, "0101")["red"], "concede")
    after = armies(wars, links)
    assert (after["Gate"]["hex"], after["Gate"]["infantry"]) == ("0101", 8)


def test_c15_computer_agrees_plays_the_table_and_then_the_next_turn(wars):
    links = wars.create(
        {
            "scenario": strip_of_land(),
            "umpired": False,
            "tables": True,
            "players": {"blue": "greedy"},
        }
    )["links"]
    act(wars, links["red"], "orders", text=BOTH)
    first, *others = (each["name"] for each in wars.view(links["red"])["battles"])
    for name in others:
        decide(wars, links["red"], "dice", name)
    decide(wars, links["red"], "table", first)
    view = decide(wars, links["red"], "screen", first)
    (seat,) = next(each["game"]["links"] for each in view["battles"] if each["game"]).values()
    assert cause(decide, wars, links["red"], "dice", first) == "already_on_table"
    assert play_on(rubezh.Games(), seat)[-1]["players"] == {"red": "human", "blue": "greedy"}
    view = wars.view(links["red"])
    assert (view["turn"], view["sent"]) == (2, ["blue"])


def three_sides(**keys):
    sides = [
        {
            "id": "red",
            "armies": [army("North", "0101", infantry=9), army("Van", "0104", infantry=6)],
        },
        {
            "id": "blue",
            "armies": [army("Gate", "0201", infantry=8), army("Moat", "0204", infantry=6)],
        },
        {"id": "gold", "armies": [army("Far", "0904", infantry=5)]},
    ]
    return strip_of_land(sides=sides, **keys)


def test_c15_player_among_others_cannot_type_a_result_against_the_computer(wars):
    links = begun(wars, "North: attack 0201", three_sides(), players={"blue": "random"})
    (name, *_) = (each["name"] for each in wars.view(links["red"])["battles"])
    decide(wars, links["red"], "table", name)
    for do in ("result", "companion"):
        assert (
            cause(decide, wars, links["red"], do, name, holder="red") == "real_table_needs_umpire"
        )


def test_c13_third_side_learns_only_that_the_turn_waits(wars):
    def seen(text):
        links = begun(wars, text, three_sides())
        decide(wars, links["umpire"], "table", "assault/0201" if "North" in text else "")
        view, gold = wars.view(links["gold"]), links["gold"]
        panel = war_views.war_panel(speaker("en"), wars, gold, None, None, "", "")
        refusals = [cause(decide, wars, gold, "dice", label) for label in ("0201", "0204", "")]
        refusals.append(cause(wars.briefing, gold, "0201"))
        shown = json.dumps([view, panel, refusals])
        return (
            shown.replace(view["game"], "").replace(view["hash"], "").replace(view["hash"][:8], "")
        )

    assert seen(BOTH.replace("South", "Van")) == seen("Van: attack 0204")


def test_c15_each_player_is_given_only_its_own_seat(wars):
    links = begun(wars)
    seats = on_table(wars, links, "0201")
    for side in ("red", "blue"):
        assert pending(wars, links[side], "0201")["game"]["links"] == {side: seats[side]}
    decide(wars, links["blue"], "screen", "0201")
    assert len(rubezh.Games().all()) == 1


def test_c11_battle_with_a_token_is_rolled_and_gives_nothing_away(wars):
    scenario = strip_of_land()
    scenario["sides"][1]["armies"][0] = army("Gate", "0201", infantry=1)
    assert ways(wars, begun(wars, scenario=scenario)["blue"]) == {"0204": "open"}


def test_c7_assault_waits_for_the_meeting_over_its_hex_and_no_other(wars):
    scenario = three_sides()
    scenario["sides"][2]["armies"] = [army("Far", "0301", infantry=9)]
    orders = {"red": "North: attack 0201\nVan: attack 0204", "gold": "Far: attack 0201"}
    links = begun(wars, orders, scenario)

    def names():
        return [each["name"] for each in wars.view(links["umpire"])["battles"]]

    assert names() == ["meeting/0201", "assault/0204"]
    decide(wars, links["umpire"], "table", "0201")
    decide(wars, links["umpire"], "result", "0201", holder="blue")
    assert names() == ["meeting/0201", "assault/0201", "assault/0204"]
    assert wars.view(links["umpire"])["battles"][1]["red"]["sides"] == ["gold"]


def test_c26_joint_attack_loses_the_arm_that_the_table_destroyed(wars):
    scenario = strip_of_land()
    scenario["sides"][0]["armies"][1]["hex"] = "0102"
    scenario["sides"][1]["armies"][0]["infantry"] = 30
    links = begun(wars, "North: attack 0201\nSouth: attack 0201", scenario)
    saved, tanks = (
        wars.view(links["red"])["hash"],
        pending(wars, links["red"], "0201")["red"]["teams"]["armour"],
    )
    decide(wars, links["umpire"], "table")
    decide(wars, links["umpire"], "result", holder="blue", red={"armour": tanks})
    after = armies(wars, links)
    assert (after["North"]["infantry"], after["South"]["infantry"]) == (9, 8)
    assert after["South"]["armour"] < 3
    assert rubezh.verify(wars.report(links["red"]), saved).passed


def test_c15_companion_result_comes_back_only_once_it_is_confirmed(wars):
    links, games = begun(wars, "North: attack 0201"), rubezh.Games()
    seat = on_table(wars, links, "0201", "companion")["both"]
    view = games.view(seat)
    while not view["result"]:
        offers = {offer["do"]: offer for offer in view["offers"]}
        near = [{"id": "r1.1", "to": "o1"}]
        view = act_at_table(
            games,
            seat,
            *(["near"] if "near" in offers else ["pass"]),
            choices=near * ("near" in offers),
        )
    assert ways(wars, links["red"]) == {"0201": "table"}
    undo(games, seat)
    act_at_table(games, seat, "near", choices=near)
    act_at_table(games, seat, "finish")
    assert armies(wars, links)["North"]["hex"] == "0201"


def test_c15_game_opened_the_wrong_way_is_replaced_until_its_first_turn(wars):
    links = begun(wars)
    on_table(wars, links, "0201", "companion")
    seat = on_table(wars, links, "0201")["both"]
    assert [game["mode"] for game in rubezh.Games().all()] == ["screen"]
    play_on(rubezh.Games(), seat, until=lambda view: view["turn"])
    assert cause(decide, wars, links["red"], "companion", "0201") == "already_on_table"


def test_c15_umpire_takes_a_battle_off_the_table_and_its_game_no_longer_counts(wars):
    links = begun(wars)
    seat = on_table(wars, links, "0201")["blue"]
    decide(wars, links["umpire"], "dice", "0201")
    act_at_table(rubezh.Games(), seat, "concede")
    assert ways(wars, links["red"]) == {"0201": "dice", "0204": "open"}
    assert [notice["kind"] for notice in wars.view(links["red"])["notices"]] == ["taken_off_table"]


def test_c15_deleted_game_can_be_opened_again(wars):
    links = begun(wars)
    on_table(wars, links, "0201")
    wars.delete(pending(wars, links["red"], "0201")["game"]["id"])
    assert pending(wars, links["red"], "0201")["game"] is None
    assert on_table(wars, links, "0201")


def test_c20_waiting_turn_is_frozen_and_an_edit_reopens_only_the_battle_that_it_touches(wars):
    links = begun(wars)
    north, _ = (on_table(wars, links, label)["blue"] for label in ("0201", "0204"))
    assert cause(act, wars, links["red"], "orders") == "orders_closed"
    assert cause(act, wars, links["umpire"], "reopen") == "turn_frozen"
    assert cause(act, wars, links["umpire"], "orders", text="North: defend") == "needs_reason"
    act(
        wars,
        links["umpire"],
        "edit",
        edits=[{"do": "change", "army": "Gate", "infantry": 9}],
        reason="typo",
    )
    act_at_table(rubezh.Games(), north, "concede")
    assert ways(wars, links["red"]) == {"0201": "open", "0204": "table"}


def test_c20_choosing_the_table_after_seeing_the_dice_needs_a_reason_and_is_told(wars):
    links = begun(wars, umpired=True)
    act(wars, links["umpire"], "preview")
    assert cause(act, wars, links["umpire"], "battles") == "needs_reason"
    view = act(wars, links["umpire"], "battles", reason="club night")["view"]
    assert (view["phase"], len(view["battles"])) == ("battles", 2)
    assert "club night" in wars.view(links["red"])["notices"][0]["text"]
    assert cause(wars.report, links["umpire"], preview=True) == "no_preview"


def test_c20_amendment_keeps_a_tables_result_unless_it_changes_that_battle(wars):
    links = begun(wars, "North: attack 0201")
    decide(wars, links["umpire"], "table")
    decide(wars, links["umpire"], "result", holder="blue")

    def is_from_table(name):
        edits = [{"do": "change", "army": name, "infantry": 6}]
        act(wars, links["umpire"], "amend", edits=edits, reason="typo")
        return "table" in battles(wars.report(links["red"]))["0201"]["inputs"]

    assert is_from_table("Rear")
    assert not is_from_table("Gate")


def test_c15_deadline_rolls_what_is_open_and_waits_for_the_tables(wars, monkeypatch):
    links = begun(wars)
    act(wars, links["umpire"], "schedule", deadline="2999-01-01")
    decide(wars, links["umpire"], "table", "0201")
    monkeypatch.setattr(time, "time", lambda: 4e10)
    assert wars.meet_deadlines()
    assert ways(wars, links["red"]) == {"0201": "table", "0204": "dice"}
    assert not wars.meet_deadlines()
    assert decide(wars, links["umpire"], "result", holder="red")["turn"] == 2


def test_c15_side_handed_on_loses_its_seat_at_the_table_and_is_no_longer_asked(wars):
    links = begun(wars)
    seats = on_table(wars, links, "0201")
    decide(wars, links["red"], "table", "0204")
    wars.reseat(links["umpire"], {"side": "blue", "player": "greedy"})
    games = rubezh.Games()
    assert {cause(games.view, seats[name]) for name in ("blue", "both")} == {"bad_link"}
    assert games.view(seats["red"])["players"]["blue"] == "greedy"
    assert ways(wars, links["red"])["0204"] == "table"


def test_c15_export_takes_the_table_games_along_and_a_copy_answers_to_its_own_war(wars, tmp_path):
    links = begun(wars, "North: attack 0201")
    seat = on_table(wars, links, "0201")["blue"]
    file = wars.export(wars.view(links["red"])["game"])
    elsewhere = rubezh.Campaigns(tmp_path / "elsewhere")
    elsewhere.take_in(file)
    act_at_table(rubezh.Games(tmp_path / "elsewhere"), seat, "concede")
    assert elsewhere.view(links["red"])["turn"] == 2

    copy = wars.entry(wars.take_in(file))["links"]
    act_at_table(
        rubezh.Games(), pending(wars, copy["blue"], "0201")["game"]["links"]["blue"], "concede"
    )
    assert (wars.view(copy["red"])["turn"], wars.view(links["red"])["turn"]) == (2, 1)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_umpire_runs_table_battles_from_the_command_line(command, folder, lang):
    def run(*words):
        status, printed, errors = command("campaign", *words, "--lang", lang)
        return status, printed + errors

    (folder / "war.json").write_text(json.dumps(strip_of_land()), encoding="utf-8")
    (folder / "orders.txt").write_text(BOTH, encoding="utf-8")
    run("new", "war.json")
    run("orders", "orders.txt")
    assert "0204" in run("battles")[1]
    assert run("fight")[0] == 2, "there are two, so one must be named"
    assert "play#" in run("fight", "0201", "--way", "companion")[1]
    status, said = run("publish")
    assert (status, "0201" in said) == (2, True)
    assert run("briefing", "--output", "b.html")[0] == 0
    assert run("result", "--holder", "red", "--blue", "infantry 9")[0] == 0
    assert "Tower" in run("publish")[1]


def companion_under_way(wars, links):
    """Each player's own seat at a companion game of North against Gate, in its first turn."""
    games, seats = rubezh.Games(), on_table(wars, links, "0201", "companion")
    while not games.view(seats["both"])["turn"]:
        act_at_table(games, seats["both"], "pass")
    return seats


def test_c15_one_player_cannot_settle_a_companion_game_alone(wars):
    links, games = begun(wars, "North: attack 0201"), rubezh.Games()
    seats = companion_under_way(wars, links)
    victims = [{"id": f"b1.{number}", "to": "destroyed"} for number in (1, 2, 3)]
    act_at_table(games, seats["red"], "mark", choices=victims)
    shown = act_at_table(games, seats["red"], "concede")["battle"]["result"]
    battle = pending(wars, links["blue"], "0201")
    assert (battle["awaited"], battle["claim"]["blue"]) == (["blue"], {"infantry": 3})
    assert decide(wars, links["blue"], "result", **battle["claim"])["turn"] == 2
    assert armies(wars, links)["Gate"]["infantry"] == shown["blue"]["survivors"]["infantry"]


def test_c15_player_cannot_wipe_out_a_game_that_the_other_has_begun(wars):
    links = begun(wars)
    act_at_table(rubezh.Games(), on_table(wars, links, "0201")["blue"], "auto")
    assert cause(decide, wars, links["red"], "companion", "0201") == "already_on_table"
    decide(wars, links["blue"], "companion", "0201")
    assert [game["mode"] for game in rubezh.Games().all()] == ["companion"]


def test_c15_renamed_army_keeps_its_game(wars):
    links = begun(wars, "North: attack 0201")
    seat = on_table(wars, links, "0201")["blue"]
    edits = [{"do": "change", "army": "Gate", "name": "Gatehouse"}]
    act(wars, links["umpire"], "edit", edits=edits, reason="typo")
    assert "Gatehouse" in pending(wars, links["red"], "0201")["title"]
    act_at_table(rubezh.Games(), seat, "concede")
    assert wars.view(links["red"])["turn"] == 2


def test_c15_computer_that_is_handed_a_side_makes_its_move_at_the_table(wars):
    links = begun(wars)
    seat = on_table(wars, links, "0201")["red"]
    assert rubezh.Games().view(seat)["to_act"] == "blue"
    wars.reseat(links["umpire"], {"side": "blue", "player": "greedy"})
    assert rubezh.Games().view(seat)["to_act"] == "red"


def test_c15_side_is_handed_on_wholly_or_not_at_all(wars, monkeypatch):
    links = begun(wars)
    seat = on_table(wars, links, "0201")["blue"]

    def full_disk(*_):
        raise OSError

    monkeypatch.setattr(table_battles, "reseat_at_tables", full_disk)
    assert cause(wars.reseat, links["umpire"], {"side": "blue"}) == "store_failed"
    assert wars.view(links["blue"])["battles"][0]["game"]["links"] == {"blue": seat}


def test_c15_turn_goes_on_by_itself_once_only_computers_are_left_in_its_battles(wars):
    links = begun(wars, "North: attack 0201", three_sides())
    for side in ("red", "blue"):
        wars.reseat(links["umpire"], {"side": side, "player": "random"})
    assert wars.view(links["gold"])["turn"] == 2


def test_c15_side_handed_on_after_the_end_is_known_once_an_amendment_revives_the_war(wars):
    scenario = strip_of_land(far=[army("Rear", "0301", infantry=1)])
    scenario["sides"][1]["armies"] = [army("Gate", "0201", infantry=1)]
    links = begun(wars, "North: move 0201", scenario)
    assert wars.view(links["red"])["result"]
    wars.reseat(links["umpire"], {"side": "blue", "player": "random"})
    edits = [{"do": "change", "army": "Gate", "infantry": 9}]
    wars.act(links["umpire"], {"do": "amend", "turn": 1, "edits": edits, "reason": "typo"})
    act(wars, links["red"], "orders", text="North: attack 0201")
    assert {side for each in wars.view(links["red"])["battles"] for side in each["awaited"]} == {
        "red"
    }


@pytest.mark.parametrize("typed", ["infantry, infantry 3", "infantry 3, infantry"])
def test_c26_arm_with_no_number_is_refused(wars, typed):
    links = begun(wars, "North: attack 0201")
    decide(wars, links["umpire"], "table")
    assert cause(decide, wars, links["red"], "result", holder="red", blue=typed) == "no_value"


def test_c26_arm_typed_twice_is_added_up_in_any_case(wars):
    links = begun(wars, "North: attack 0201")
    decide(wars, links["umpire"], "table")
    view = decide(wars, links["red"], "result", holder="red", blue="Infantry 2, infantry 1")
    assert view["battles"][0]["claim"]["blue"] == {"infantry": 3}


def test_war_rolled_back_to_its_export_forgets_what_was_played_since(wars):
    links = wars.create({"scenario": strip_of_land()})["links"]
    game = wars.view(links["red"])["game"]
    file = wars.export(game)
    act(wars, links["red"], "orders", text="North: attack 0201")
    wars.delete(game)
    wars.take_in(file)
    assert act(wars, links["blue"], "orders")["view"]["sent"] == ["blue"]


def test_hint_shows_an_order_that_comes_with_no_reason(wars, monkeypatch):
    advise = campaigns.bots_advice
    monkeypatch.setattr(campaigns, "bots_advice", lambda *a: advise(*a)._replace(reasons=()))
    link = wars.create({"scenario": "first-war"})["links"]["red"]
    assert "1st Army" in war_views.hint_panel(speaker("en"), wars, link, wars.hint(link))["html"]


def test_c25_labels_on_a_briefings_map_keep_clear_of_objectives_and_each_other(command, folder):
    command("example", "--output", "crossing.yaml")
    command("table", "briefing", "crossing.yaml", "--output", "crossing.html")
    page = (folder / "crossing.html").read_text(encoding="utf-8")
    found = re.findall(r'<text x="([\d.]+)" y="([\d.]+)"[^>]*"place"[^>]*>([^<]+)', page)
    labels = [(float(x), float(y), words) for x, y, words in found]
    objectives_lower_edge = 36 - 27 + 2.5 / 2
    assert [y > objectives_lower_edge for _, y, words in labels if words == "earthworks"] == [1, 1]
    ((left, line),) = [(x, y) for x, y, words in labels if words.startswith("no man")]
    assert [abs(x - left) < 10 and abs(y - line) < 1 for x, y, _ in labels].count(True) == 1


def test_briefing_names_the_attacker_first_even_when_it_is_blue(wars):
    links = begun(wars, {"blue": "Gate: attack 0101"})
    report = wars.briefing(links["red"], "0101").report(speaker("en"))
    assert report.title.endswith("Gate against North")
