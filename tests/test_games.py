"""Stored games and their seats, from Python."""

import json
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seat_support import act, play_on, shifted, undo
from support import ROOT, refusal

import rubezh
from rubezh.core.keyed import KeyedDice
from rubezh.games import history, lobby, store
from rubezh.present.language import speaker
from rubezh.web.game_views import game_panel

LESSON = {"mission": "lesson", "blue": {"player": "greedy"}}
HOT_SEAT = {"mission": "lesson", "shared": True}
HORDE = {"name": "Horde", "platoons": [{"teams": [{"type": "heavy_gun", "count": 30}]}] * 3}
PIECES = ("teams", "platoons", "objectives", "turn", "step", "result")


@pytest.fixture
def games(monkeypatch):
    """With secrets that are the same on every run, and so the same dice."""
    numbers = count()
    monkeypatch.setattr(lobby, "new_secret", lambda: sha256(b"%d" % next(numbers)).hexdigest()[:32])
    return rubezh.Games()


def cause(function, *arguments):
    return refusal(function, *arguments).problems[0].cause


def test_store_needs_no_set_up_and_is_private(tmp_path):
    games = rubezh.Games(tmp_path / "new" / "folder")
    assert games.all() == []
    assert games.store.path.stat().st_mode & 0o077 == 0 or os.name == "nt"
    assert rubezh.Games(tmp_path / "new" / "folder").store.host_key == games.store.host_key


def test_every_frame_of_a_finished_game_is_as_it_was_seen(games):
    link = games.create({"mission": "hold-the-line", "shared": True})["links"]["both"]
    seen = play_on(games, link, "random")
    reopened = rubezh.Games()
    assert reopened.view(link) == seen[-1]
    assert seen[-1]["last_frame"] == len(seen) - 1 > 50
    red = [view for view in seen if view["side"] == "red"]
    for view in red:
        again = reopened.view(link, view["frame"])
        assert [again[key] for key in PIECES] == [view[key] for key in PIECES]


def test_every_die_follows_from_a_key_that_is_shown_only_at_the_end(games):
    link = games.create(LESSON)["links"]["red"]
    views = play_on(games, link)
    secret = views[-1]["dice"]["secret"]
    assert {view["dice"]["hash"] for view in views} == {sha256(secret.encode()).hexdigest()}
    assert all(secret not in json.dumps(view) for view in views[:-1])
    rolls = {e["roll"]["pool"]: e["roll"] for view in views for e in view["log"] if e["roll"]}
    assert len(rolls) > 5
    for pool, roll in rolls.items():
        assert KeyedDice(secret).roll(pool, len(roll["faces"]), 6) == roll["faces"]


def test_illegal_or_stale_action_changes_nothing_and_says_why(games):
    link = games.create(HOT_SEAT | {"unit": "cm"})["links"]["both"]
    view = games.view(link)
    with pytest.raises(rubezh.IllegalActionError, match=r"r1\.1 moves 2\.5 cm too far \[V1\]"):
        games.act(link, shifted(view, "r1", 0, 7))
    assert games.view(link) == view
    after = games.act(link, shifted(view, "r1", 0, 6))
    assert cause(games.act, link, shifted(view, "r2", 0, 1)) == "stale"
    assert games.view(link) == after


def test_of_simultaneous_actions_for_one_view_exactly_one_is_taken(games):
    link = games.create(HOT_SEAT)["links"]["both"]
    move = shifted(games.view(link), "r1", 0, 1)

    def attempt(_):
        try:
            return rubezh.Games().act(link, move)["frame"]
        except rubezh.BadInputError as error:
            return error.problems[0].cause

    with ThreadPoolExecutor(6) as pool:
        assert sorted(map(str, pool.map(attempt, range(6)))) == ["1"] + ["stale"] * 5


def test_undo_goes_back_to_the_last_roll_and_no_further(games):
    link = games.create(HOT_SEAT)["links"]["both"]
    start = games.view(link)
    games.act(link, shifted(start, "r1", 0, 6))
    act(games, link, "pass")
    assert undo(games, link)["step"] == "move"
    back = undo(games, link)
    assert (back["teams"], back["frame"], back["can_undo"]) == (start["teams"], 0, False)
    assert cause(games.act, link, shifted(start, "r1", 0, 1)) == "stale"

    fired = play_on(games, link, until=lambda view: view["log"][-1]["rule"][0] == "F")[-1]
    assert not fired["can_undo"]
    assert cause(undo, games, link) == "cannot_undo"


def test_undo_never_takes_back_the_other_seats_action(games):
    links = games.create({"mission": "lesson"})["links"]
    games.act(links["red"], shifted(games.view(links["red"]), "r1", 0, 1))
    assert cause(undo, games, links["blue"]) == "cannot_undo"


def test_r4_springing_an_ambush_cannot_be_undone(games):
    link = games.create({"mission": "the-pocket", "shared": True})["links"]["both"]
    view = play_on(games, link, until=lambda view: view["step"] == "ambush")[-1]
    offer = {"revision": view["revision"], "do": "ambush", "subject": view["offers"][0]["subject"]}
    assert not games.act(link, offer | games.suggest(link, offer))["can_undo"]


def test_s6_own_dice_can_be_corrected_but_the_referees_cannot(games):
    link = games.create({"mission": "first-light", "mode": "companion", "shared": True})["links"][
        "both"
    ]
    play_on(games, link, until=lambda view: view["step"] == "reserves")
    assert act(games, link, "roll", faces=[6])["step"] == "arrive"
    assert undo(games, link)["step"] == "reserves"
    assert not act(games, link, "roll")["can_undo"]


def test_r4_games_that_differ_only_in_the_ambush_look_the_same_to_the_enemy(monkeypatch, tmp_path):
    def red_sees(folder, hidden, ambush, second_thoughts):
        secrets = map(str, count(10**31))
        monkeypatch.setattr(lobby, "new_secret", lambda: next(secrets))
        games = rubezh.Games(tmp_path / folder)
        platoons = [{"teams": ["rifles", "rifles"]}, hidden, {"teams": ["light_tank"]}]
        blue = {"company": {"name": "Blue", "commander": "officer", "platoons": platoons}}
        links = games.create({"mission": "hold-the-line", "blue": blue})["links"]
        seen = []

        def look():
            sight = games.seats.sight(links["red"])
            page = game_panel(speaker("en"), sight)
            if page not in seen[-1:]:
                seen.append(page)

        act(games, links["blue"], "auto")
        act(games, links["red"], "auto")
        look()
        for _ in range(second_thoughts):
            act(games, links["blue"], "choose", choices=[{"id": "b2.2", "to": "b3"}])
            look()
            undo(games, links["blue"])
        if second_thoughts:
            act(games, links["blue"], "choose", choices=[{"id": "b2.2", "to": "b3"}])
        look()
        places = {"b1": "reserve", "b2": "reserve", "b3": "reserve", ambush: "ambush"}
        act(games, links["blue"], "choose", choices=[{"id": k, "to": v} for k, v in places.items()])
        look()
        act(games, links["blue"], "auto")
        act(games, links["red"], "auto")
        look()
        for name in ("b2.1", "b2.3", "b9.9"):
            with pytest.raises(rubezh.IllegalActionError) as error:
                act(games, links["red"], "move", subject="r1", spots=[{"id": "r1.1", "in": name}])
            seen.append(str(error.value))
        frames = range(seen[-4]["last_frame"] + 1)
        return [*seen, *(games.view(links["red"], frame) for frame in frames)]

    guns = {"name": "Guns", "attachments": True, "teams": [{"type": "heavy_gun", "count": 4}]}
    first = red_sees("first", guns, "b2", second_thoughts=2)
    assert first == red_sees("second", {"teams": ["assault"]}, "b3", second_thoughts=0)
    assert "Heavy gun" not in json.dumps(first)


def test_bot_is_handed_a_view_without_the_ambush(games, monkeypatch):
    from rubezh.bots.table_greedy import GreedyBot

    shown, think = [], GreedyBot.act
    monkeypatch.setattr(GreedyBot, "act", lambda bot, view: shown.append(view) or think(bot, view))
    link = games.create({"mission": "the-pocket", "red": {"player": "greedy"}})["links"]["blue"]
    view = act(games, link, "auto")
    hidden = {name for name, team in view["teams"].items() if team["place"] == "ambush"}
    assert hidden
    assert len(shown) > 3
    assert all(hidden.isdisjoint(each.board.teams) for each in shown)


def test_check_gives_the_faults_and_the_targets_of_a_drag_and_saves_nothing(games):
    link = games.create(HOT_SEAT)["links"]["both"]
    view = games.view(link)
    verdict = games.check(link, shifted(view, "r1", 0, 6.5) | {"look_from": "r1.1"})
    assert not verdict["legal"]
    assert {(v["rule"], v["distance"]) for v in verdict["violations"]} == {("V1", 0.5)}
    assert "b1.1" in verdict["targets"]
    assert games.check(link, shifted(view, "r1", 0, -1) | {"look_from": "r1.1"})["targets"] == []
    assert games.view(link) == view


def test_deleted_game_is_gone_with_its_links_and_moves(games):
    kept, game = games.create(LESSON), games.create(LESSON)
    games.delete(game["id"])
    assert [each["id"] for each in games.all()] == [kept["id"]]
    assert cause(games.view, game["links"]["red"]) == "bad_link"
    assert cause(games.delete, game["id"]) == "no_such_game"
    with games.store.reading() as db:
        assert [row[0] for row in db.execute("SELECT DISTINCT game FROM moves")] == [kept["id"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "mission: this is required"),
        (
            {"mission": "lessen"},
            "mission: there is no mission named “lessen”. Did you mean “lesson”?",
        ),
        ({"mission": str(ROOT / "src/rubezh/files/data/missions/lesson.yaml")}, "no mission named"),
        (LESSON | {"red": {"company": {"name": "A"}}}, "red.company.platoons: this is required"),
        (LESSON | {"red": {"player": "random"}}, "must be played by a person"),
        (LESSON | {"red": {"company": HORDE}}, "red.company: this company does not fit"),
        (LESSON | {"mode": "companion"}, "cannot move real miniatures"),
        (
            LESSON | {"rules": {"table": {"fire": {"hits_to_pin": 0}}}},
            "rules.table.fire.hits_to_pin",
        ),
    ],
)
def test_bad_new_game_is_refused_with_its_place(games, options, message):
    assert message in str(refusal(games.create, options))
    assert games.all() == []


def test_game_keeps_its_own_rules(games):
    rules = {"table": {"movement": {"infantry": 9}}}
    link = games.create(HOT_SEAT | {"rules": rules})["links"]["both"]
    reopened = rubezh.Games()
    assert reopened.act(link, shifted(reopened.view(link), "r1", 0, 9))["frame"] == 1


def test_store_of_a_newer_release_or_a_broken_one_is_refused_untouched(tmp_path):
    path = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {store.FORMAT + 1}")
    for content, expected in (
        (path.read_bytes(), "newer_store"),
        (b"my notes" * 99, "store_failed"),
    ):
        path.write_bytes(content)
        assert cause(rubezh.Games, tmp_path) == expected
        assert path.read_bytes() == content
    assert cause(rubezh.Games, path) == "store_failed"


@pytest.fixture(params=range(1, store.FORMAT + 1))
def stored(request, tmp_path):
    """Makes `tmp_path` a home in each stored format, and gives the folder of what it held."""
    folder = ROOT / f"tests/stores/{request.param}"
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.executescript((folder / "games.sql").read_text(encoding="utf-8"))
    return folder


def test_campaign_stored_in_each_format_opens_with_its_reports_and_plays_on(stored, tmp_path):
    wars, then = rubezh.Campaigns(tmp_path), json.loads((stored / "campaign.json").read_bytes())
    umpire, red = then["links"]["umpire"], then["links"]["red"]
    assert json.loads(json.dumps(wars.view(umpire)["armies"])) == then["armies"]
    assert wars.view(red)["draft"] == then["draft"]
    for turn, entries in enumerate(then["entries"], 1):
        now = [[each["kind"], each.get("log")] for each in wars.report(umpire, turn)["entries"]]
        assert json.loads(json.dumps(now)) == entries
    wars.act(umpire, {"do": "publish", "turn": 3})
    assert rubezh.verify(wars.report(red), then["hash"]).passed


def test_c15_war_stored_in_each_format_goes_on_when_its_table_game_ends(stored, tmp_path):
    then = json.loads((stored / "campaign.json").read_bytes())["waiting"]
    games, wars = rubezh.Games(tmp_path), rubezh.Campaigns(tmp_path)
    assert "Замысел компьютера" in str(games.view(then["seat"], lang="ru")["log"])
    play_on(games, then["seat"])
    checked = rubezh.verify(wars.report(then["link"], 1), then["hash"]).to_dict()
    assert (checked["passed"], checked["unchecked"]) == (True, 2)


def test_games_stored_in_each_format_open_replay_and_play_on(stored, tmp_path):
    games = rubezh.Games(tmp_path)
    expected = json.loads((stored / "views.json").read_text(encoding="utf-8"))
    assert {game["links"].get("both") for game in games.all()} >= set(expected)
    for link, then in expected.items():
        now = games.view(link)
        for key in ("teams", "platoons", "objectives"):
            assert {n: {k: now[key][n][k] for k in was} for n, was in then[key].items()} == then[
                key
            ]
        for frame in range(then["last_frame"] + 1):
            assert game_panel(speaker("ru"), games.seats.sight(link, frame))["frame"] == frame
        assert play_on(games, link)[-1]["result"]


_values = st.recursive(
    st.integers(0, 2) | st.lists(st.integers(0, 1), max_size=2),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
)
_states = st.dictionaries(st.sampled_from("abc"), _values)


@given(_states, _states)
def test_changes_are_a_merge_patch_that_gives_the_later_state(before, after):
    patch = json.dumps(history.changes(before, after))
    with closing(sqlite3.connect(":memory:")) as db:
        (patched,) = db.execute("SELECT json_patch(?, ?)", (json.dumps(before), patch)).fetchone()
    assert json.loads(patched) == after
