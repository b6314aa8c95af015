"""Stored campaigns: the umpire's desk, reports, checks of dice, and the commands."""

import gzip
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO
from itertools import count

import bbcode
import pytest
from markdown_it import MarkdownIt
from PIL import Image
from support import refusal

import rubezh
from rubezh.app import campaigns, war_actions
from rubezh.app.reference import example_data
from rubezh.files.documents import Document
from rubezh.games import lobby
from rubezh.present.language import speaker
from rubezh.present.posts import LONGEST_MESSAGE, messages
from rubezh.web import war_views


def army(name, label, **units):
    return {"name": name, "hex": label, **units}


def strip_of_land(far=None, **keys):
    """Two fights side by side, and out of red's sight whatever `far` is."""
    red = [
        army("North", "0101", infantry=9, artillery=2),
        army("South", "0104", infantry=8, armour=3),
    ]
    blue = [army("Gate", "0201", infantry=8, artillery=1), army("Moat", "0204", infantry=7)]
    blue += far or [army("Rear", "0902", infantry=5)]
    places = [
        {"hex": "0201", "name": "Tower", "points": 1},
        {"hex": "0904", "points": 5, "owner": "blue"},
    ]
    sides = [{"id": "red", "armies": red}, {"id": "blue", "armies": blue}]
    return {
        "name": "Strip",
        "map": {"rows": ["." * 9] * 4, "places": places},
        "sides": sides,
        **keys,
    }


@pytest.fixture
def links(wars):
    return wars.create({"scenario": strip_of_land()})["links"]


def act(wars, link, do, **keys):
    return wars.act(link, {"do": do, "turn": wars.view(link)["turn"] - (do == "amend"), **keys})


def fought(wars, links, text="North: attack 0201\nSouth: attack 0204"):
    """Gives the hash that a player would have saved."""
    saved = wars.view(links["red"])["hash"]
    act(wars, links["red"], "orders", text=text, salt="my salt")
    act(wars, links["umpire"], "publish")
    return saved


def cause(function, *arguments, **keys):
    return refusal(function, *arguments, **keys).problems[0].cause


def battles(report):
    return {entry["hex"]: entry for entry in report["entries"] if "log" in entry}


def test_c4_bad_order_is_refused_with_its_rule_and_the_others_stand(wars, links):
    orders = [
        {"army": "red-1", "do": "attack", "to": "0201"},
        {"army": "red-2", "do": "fortify"},
        {"do": 7},
    ]
    answer = act(wars, links["red"], "orders", orders=orders, text="Gate: move 0301")
    assert [line["problem"] and line["problem"]["rule"] for line in answer["lines"]][:2] == [
        None,
        "C4",
    ]
    assert [bool(line["problem"]) for line in answer["lines"]] == [False, True, True, True]
    assert [order["army"] for order in answer["view"]["orders"]["red"]] == ["red-1"]


def test_paste_in_which_nothing_can_be_read_leaves_the_side_late(wars, links):
    answer = act(wars, links["umpire"], "orders", text="North: atack 0201", side="red")
    assert (answer["taken"], answer["view"]["late"]) == (False, ["red", "blue"])
    assert act(wars, links["umpire"], "orders", text="red:\nsalt: abc")["view"]["late"] == [
        "red",
        "blue",
    ]
    assert act(wars, links["umpire"], "orders", text="red:\nno orders")["view"]["late"] == ["blue"]


def test_c3_simultaneous_orders_are_all_kept_and_the_turn_resolves_once(wars):
    links = wars.create({"scenario": "four-crowns", "umpired": False})["links"]
    sides = [side for side in links if side != "umpire"]

    def send(side):
        request = {
            "do": "orders",
            "turn": 1,
            "orders": [{"army": f"{side}-1", "boost": ["armour"]}],
        }
        return rubezh.Campaigns().act(links[side], request)["taken"]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(send, sides))
    view = wars.view(links["umpire"])
    assert view["turn"] == 2
    assert all(view["armies"][f"{side}-1"]["boost"] == ["armour"] for side in sides)


def test_stale_orders_do_not_land_in_the_next_turn(wars, links):
    act(wars, links["umpire"], "publish")
    stale = {"turn": 1, "orders": [{"army": "red-1", "do": "attack", "to": "0201"}]}
    assert cause(wars.act, links["red"], stale | {"do": "orders"}) == "other_turn"
    assert cause(wars.draft, links["red"], stale) == "other_turn"
    assert wars.view(links["red"])["orders"] == {}


@pytest.mark.parametrize("south_still_splits", [True, False])
def test_c20_draft_follows_an_army_that_an_amendment_renumbers(wars, links, south_still_splits):
    act(wars, links["umpire"], "orders", text="South: move 0103, leave infantry 4")
    act(wars, links["umpire"], "publish")
    orders = [{"army": "red-3", "do": "fortify"}, {"army": "South", "do": "fortify"}, ["junk"]]
    wars.draft(links["red"], {"turn": 2, "orders": orders})
    text = "North: move 0102, leave infantry 4" + ("" if south_still_splits else "\nSouth: defend")
    view = act(wars, links["umpire"], "amend", text=text, reason="Misread")["view"]
    assert view["armies"]["red-3"]["name"] == "North/2"
    followed = [{"army": "red-4", "do": "fortify"}] * south_still_splits
    assert wars.view(links["red"])["draft"] == followed + orders[1:]


def test_draft_is_kept_until_it_is_sent_and_nobody_else_sees_it(wars, links):
    orders = [{"army": "red-1", "do": "attack", "to": "0201"}]
    others = [wars.view(links[seat]) for seat in ("blue", "umpire")]
    (odds,) = wars.draft(links["red"], {"turn": 1, "orders": orders})["odds"]
    assert odds["advance"] == rubezh.odds(odds["battle"]).to_dict()["red"]["advance"]
    assert "seen as 5–11 units" in odds["assumes"]
    assert rubezh.Campaigns().view(links["red"])["draft"] == orders
    assert [wars.view(links[seat]) for seat in ("blue", "umpire")] == others
    assert act(wars, links["red"], "orders", orders=orders)["view"]["draft"] is None


@pytest.mark.parametrize("do", ["close", "preview", "publish", "edit", "schedule", "amend"])
def test_side_cannot_do_the_umpires_work(wars, links, do):
    assert cause(wars.act, links["red"], {"do": do, "turn": 1}) == "umpire_only"


def test_side_cannot_read_anothers_report_or_map_or_a_preview(wars, links):
    fought(wars, links)
    act(wars, links["umpire"], "preview")
    for reader in ("blue", "umpire"):
        assert cause(wars.report, links["red"], reader=reader) == "unknown_choice"
        assert cause(wars.map, links["red"], reader=reader) == "unknown_choice"
    assert cause(wars.report, links["red"], preview=True) == "umpire_only"
    assert cause(wars.read, links["red"], {}, amending=True) == "umpire_only"
    assert cause(wars.reseat, links["red"], {"side": "blue"}) == "umpire_only"
    assert war_views.war_panel(speaker("en"), wars, links["red"], 9, None, "", "")["at"] == 1


def test_c13_wars_that_differ_out_of_sight_look_the_same_through_every_way_out(
    monkeypatch, tmp_path
):
    def seen(folder, far, orders, edits):
        secrets = map(str, count(10**31))
        monkeypatch.setattr(lobby, "new_secret", lambda: next(secrets))
        wars, say, shown = rubezh.Campaigns(tmp_path / folder), speaker("en"), {}
        links = wars.create({"scenario": strip_of_land(far)})["links"]
        if edits:
            act(wars, links["umpire"], "edit", edits=edits, reason="a secret reason")
        act(wars, links["blue"], "orders", text=orders)
        fought(wars, links, "North: attack 0201")
        for seat in ("red", "umpire"):
            link = links[seat]
            forms = ("json", "text", "markdown", "bbcode", "chat", "summary", "messages", "svg")
            shown[seat] = [
                wars.view(link),
                *(
                    wars.report(link, 1, reader, form)
                    for reader in (seat, "public")
                    for form in forms
                ),
                *(wars.map(link, turn, None, "svg") for turn in (None, 0, 1)),
                *(war_views.war_panel(say, wars, link, at, None, "", "") for at in (0, 1)),
                *(
                    war_views.hex_panel(say, wars, link, label)
                    for label in ("0902", "0803", "0801")
                ),
                wars.read(link, {"text": "Rear: defend\nblue-3: defend\n0902: defend"}),
            ]
        return shown

    first = seen("first", [army("Rear", "0902", infantry=5)], "no orders", [])
    second = seen(
        "second",
        [army("Host", "0903", armour=30, engineers=2), army("Band", "0901", infantry=4)],
        "Host: move to 0803, leave engineers 2\nBand: move 0801",
        [
            {"do": "change", "army": "Band", "infantry": 6},
            {"do": "hex", "hex": "0902", "fortification": 2},
        ],
    )
    assert first["red"] == second["red"]
    assert first["umpire"][1] != second["umpire"][1]


def test_c20_amendment_keeps_untouched_dice_shows_what_changed_and_checks_by_the_same_hash(
    wars, links
):
    saved = fought(wars, links, "North: attack 0201")
    before = wars.report(links["red"])
    assert cause(act, wars, links["umpire"], "amend", text="South: attack 0204") == "needs_reason"
    assert not act(
        wars, links["umpire"], "amend", text="South: attack 0204\nNorth: dance", reason="x"
    )["taken"]
    act(wars, links["umpire"], "amend", text="South: attack 0204", reason="I missed a line")
    after = wars.report(links["red"])
    assert battles(after)["0201"] == battles(before)["0201"]
    assert battles(after)["0204"]["edition"] == after["edition"] == 1
    assert sha256(after["dice"]["secret"].encode()).hexdigest() == before["dice"]["secret"]
    assert any("0204" in entry["text"] for entry in after["added"])
    assert "I missed a line" in wars.report(links["blue"], reader="public", format="summary")
    assert rubezh.verify(Document(wars.report(links["red"], format="chat")), saved).passed


def test_c20_preview_shows_no_secret_and_a_change_after_it_is_told(wars, links):
    act(wars, links["umpire"], "preview")
    assert wars.report(links["umpire"], preview=True)["dice"] is None
    assert "rbz" not in wars.report(links["umpire"], reader="red", format="text", preview=True)
    assert cause(act, wars, links["red"], "orders") == "orders_closed"
    act(wars, links["umpire"], "orders", text="North: attack 0201", reason="It came late")
    assert "It came late" in wars.view(links["blue"])["notices"][0]["text"]
    previewed = wars.report(links["umpire"], preview=True)["entries"]
    act(wars, links["umpire"], "publish")
    assert wars.report(links["umpire"])["entries"] == previewed


def test_c22_deadline_publishes_the_turn_once_and_a_bot_plays_a_late_side(wars, links, monkeypatch):
    now = time.time()
    soon = time.strftime("%Y-%m-%d %H:%M", time.localtime(now + 3600))
    act(wars, links["umpire"], "schedule", deadline=soon, every_hours=24, late_bots=["red"])
    assert wars.meet_deadlines() == []
    monkeypatch.setattr(campaigns.time, "time", lambda: now + 3 * 86400)
    assert len(wars.meet_deadlines()) == 1
    assert wars.meet_deadlines() == []
    report = wars.report(links["umpire"])
    assert report["turn"] == 1
    assert [entry["side"] for entry in report["entries"] if entry["kind"] == "late"] == ["blue"]
    assert cause(act, wars, links["umpire"], "schedule", deadline="2001-01-01") == "time_past"


def test_c22_bot_does_not_replace_orders_that_came_in_while_it_thought(wars, links, monkeypatch):
    act(wars, links["umpire"], "schedule", late_bots=["red"])
    think = war_actions.bots_advice

    def slowly(*arguments):
        act(wars, links["red"], "orders", text="North: move 0102")
        return think(*arguments)

    monkeypatch.setattr(war_actions, "bots_advice", slowly)
    act(wars, links["umpire"], "close")
    assert [order["to"] for order in wars.view(links["red"])["orders"]["red"]] == ["0102"]


def test_c22_side_whose_orders_are_amended_in_is_no_longer_called_late(wars, links):
    act(wars, links["umpire"], "publish")
    act(wars, links["umpire"], "amend", text="North: move 0102", reason="Lost in the chat")
    entries = wars.report(links["umpire"])["entries"]
    assert [entry["side"] for entry in entries if entry["kind"] == "late"] == ["blue"]
    assert wars.report(links["red"], format="text").count("Lost in the chat") == 1


def test_c22_one_games_fault_does_not_hold_up_the_others_deadlines(wars, links, monkeypatch):
    other = wars.create({"scenario": strip_of_land()})["links"]
    for each in (links, other):
        act(wars, each["umpire"], "schedule", deadline="2900-01-01")
    with wars.store.writing() as db:
        db.execute("DELETE FROM links WHERE token = ?", (links["umpire"],))
    monkeypatch.setattr(campaigns.time, "time", lambda: 3e10)
    wars.meet_deadlines()
    assert wars.view(other["red"])["turn"] == 2


def test_half_an_emoji_or_a_far_deadline_cannot_break_a_view(wars, links):
    sent = act(wars, links["red"], "salt", salt="s", text="North: move 0102\n\ud83d")
    draft = wars.draft(links["red"], {"turn": 1, "orders": ["\ud800", {"army": "\ud800"}]})
    shown = json.dumps([sent, draft, wars.view(links["red"])], ensure_ascii=False).encode()
    assert [order["to"] for order in json.loads(shown)[2]["orders"]["red"]] == ["0102"]
    far = "9999-12-31T23:59:59-05:00"
    assert cause(act, wars, links["umpire"], "schedule", deadline=far) == "not_a_time"


@pytest.mark.parametrize("value", ["x", '"x"', "[]", "{}", 10**30])
@pytest.mark.parametrize(
    ("table", "column"), [("links", "sides"), ("games", "revisions"), ("moves", "state")]
)
def test_damaged_export_is_refused_whole(wars, links, table, column, value):
    fought(wars, links)
    data = json.loads(gzip.decompress(wars.export(wars.view(links["red"])["game"])))
    data[table][0][column] = value
    assert cause(wars.take_in, gzip.compress(json.dumps(data).encode())) == "not_an_export"
    assert len(wars.all()) == 1


def test_replaced_link_stops_working_and_a_side_goes_to_a_bot_and_back(wars, links):
    new = wars.reseat(links["umpire"], {"side": "red"})["links"]["red"]
    assert cause(wars.view, links["red"]) == "bad_link"
    assert wars.view(new)["reader"] == "red"
    view = wars.reseat(links["umpire"], {"side": "red", "player": "greedy"})
    assert ("red" in view["links"], view["sent"]) == (False, ["red"])
    assert wars.view(wars.reseat(links["umpire"], {"side": "red"})["links"]["red"])["sent"] == [
        "red"
    ]


def test_exported_game_goes_on_elsewhere_with_the_same_links_and_dice(wars, links, tmp_path):
    fought(wars, links)
    content = wars.export(wars.view(links["red"])["game"])
    elsewhere = rubezh.Campaigns(tmp_path / "elsewhere")
    elsewhere.take_in(content)
    for home in (wars, elsewhere):
        fought(home, links, "no orders")
    assert [elsewhere.report(links["red"], n) for n in (1, 2)] == [
        wars.report(links["red"], n) for n in (1, 2)
    ]
    assert wars.entry(wars.take_in(content))["links"]["red"] != links["red"]
    for damaged in (b"", content[:-40], b"hello"):
        assert cause(elsewhere.take_in, damaged) == "not_an_export"
    assert len(elsewhere.all()) == 1


def test_link_of_one_kind_does_not_open_the_other(wars, links):
    games = rubezh.Games()
    table = games.create({"mission": "lesson"})["links"]["red"]
    assert cause(games.view, links["red"]) == cause(wars.view, table) == "other_kind"
    assert (len(games.all()), len(wars.all())) == (1, 1)


def test_names_stay_text_in_every_form_and_cannot_pass_for_dice(wars):
    name = "[b]*x* <i> 🎲 6 6 _y_"
    scenario = strip_of_land()
    scenario["sides"][0] |= {"name": name}
    scenario["sides"][0]["armies"][0]["name"] = name
    links = wars.create({"scenario": scenario | {"name": name}})["links"]
    saved = fought(wars, links, "0101: attack 0201")
    assert "<em>" not in MarkdownIt().render(wars.report(links["red"], format="markdown"))
    assert bbcode.render_html(wars.report(links["red"], format="bbcode")).count(
        "<strong>"
    ) == wars.report(links["red"], format="bbcode").count("[/b]")
    assert b"<i>" not in wars.map(links["red"], format="svg") + wars.report(
        links["red"], format="svg"
    )
    assert rubezh.verify(Document(wars.report(links["red"], format="chat")), saved).passed


def test_long_report_is_split_into_messages_that_fit_and_still_checks(wars):
    scenario = example_data("four-crowns") | {"fog": False, "turns": 3}
    players = dict.fromkeys(("red", "blue", "green", "gold"), "greedy")
    link = wars.create({"scenario": scenario, "players": players, "umpired": False})["links"][
        "umpire"
    ]
    parts = wars.report(link, 3, "red", "messages", lang="ru")
    assert len(parts) > 1
    assert all(len(part.encode("utf-16-le")) // 2 <= LONGEST_MESSAGE for part in parts)
    assert rubezh.verify(
        Document("\n".join(parts)), wars.report(link, 2)["dice"]["next_hash"]
    ).passed
    assert all(len(part) <= LONGEST_MESSAGE for part in messages("word " * 3000))
    assert Image.open(BytesIO(wars.map(link, 2, "red"))).width > 1000
    assert wars.report(link, 3, "red")["luck"].keys() == {"red"}


def test_game_master_runs_a_turn_amends_it_and_a_player_checks_it_from_the_command_line(
    command, folder
):
    def ru(*words):
        return command("campaign", *words, "--lang", "ru")

    (folder / "war.json").write_text(json.dumps(strip_of_land()), encoding="utf-8")
    saved = re.search(r"[0-9a-f]{64}", ru("new", "war.json")[1])[0]
    (folder / "orders.txt").write_text(
        "red:\n1) north: АТАКА 0201\n2) South: атака 0909\n", encoding="utf-16"
    )
    status, printed, _ = ru("orders", "orders.txt")
    assert (status, printed.count("✓"), printed.count("✗")) == (2, 2, 1)
    assert "Ещё не прислали: blue" in printed
    assert "Предпросмотр" in ru("preview", "--side", "red")[1]
    assert ru("publish", "--folder", "out", "--format", "chat")[0] == 0
    assert len(list((folder / "out").iterdir())) == 6
    (folder / "fix.txt").write_text("South: атака 0204", encoding="utf-8")
    (folder / "edits.yaml").write_text("- {do: change, army: Moat, infantry: 6}", encoding="utf-8")
    status, printed, _ = ru("amend", "fix.txt", "--edits", "edits.yaml", "--reason", "Опечатка")
    assert status == 0
    assert "+ Штурм гекса 0204" in printed
    ru("report", "--side", "red", "--format", "bbcode", "--output", "post.txt")
    assert command("verify", "post.txt", "--hash", saved)[0] == 0
    assert command("verify", "post.txt", "--hash", saved[::-1])[0] == 1
    assert command("verify", "post.txt", "--hash", "abc")[0] == 2
    assert ru("export", "--output", "war.rubezh")[0] == ru("import", "war.rubezh")[0] == 0
    status, _, errors = ru("status")
    assert status == 2
    assert "--game" in errors


def test_selfplay_deals_bots_over_four_sides():
    series = rubezh.selfplay("four-crowns", "greedy,random", 4, "one").to_dict()
    assert list(series["seats"]) == ["red", "blue", "green", "gold"]
    assert sum(series["wins"].values()) + series["draws"] == 4
    assert series["wins"]["greedy"] > series["wins"]["random"]


def test_c21_log_says_where_an_army_was_moved_from_and_what_it_was_called(wars, links):
    edit = {"do": "change", "army": "North", "hex": "0102", "name": "Guards", "armour": 0}
    view = act(wars, links["umpire"], "edit", edits=[edit], reason="Levy")["view"]
    said = "in 0102: armour 0, moved from 0101, formerly “North”. Reason: Levy"
    assert view["notices"][0]["text"].endswith(said)
    saved = wars.view(links["red"])["hash"]
    act(wars, links["umpire"], "publish")
    assert "North" not in json.dumps(wars.report(links["blue"]))
    assert said in (post := wars.report(links["red"], format="text", lang="en"))
    assert rubezh.verify(Document(post), saved).passed


@pytest.mark.parametrize(
    ("text", "do"),
    [("атакую 0201", "attack"), ("наступают на 0201", "attack"), ("отходят на 0102", "move"),
     ("иду в 0102", "move"), ("обороняются", "defend"), ("держу оборону", "defend")],
)  # fmt: skip
def test_russian_verbs_are_read_in_the_first_person_and_the_plural(wars, links, text, do):
    assert wars.read(links["red"], {"text": f"North {text}"})["lines"][0]["order"]["do"] == do
