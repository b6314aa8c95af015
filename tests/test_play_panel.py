"""What a seat's page is given: secrets, the end of a game, news, and rides."""

import json

import pytest
from play_support import aboard, at, firing, moving, platoon
from seat_support import act, play_on, undo
from support import refusal

import rubezh
from rubezh.present.language import speaker
from rubezh.present.play_lines import line
from rubezh.present.play_words import PlayWords
from rubezh.table.play.actions import Action
from rubezh.table.play.game import TABLE, spot_faults
from rubezh.table.play.suggestions import ride_choices, suggestion
from rubezh.web.game_views import game_panel

LISTS = {
    "red": {"company": {"name": "Red", "platoons": [{"teams": ["rifles"]}]}},
    "blue": {
        "company": {
            "name": "Blue",
            "commander": "officer",
            "platoons": [
                {"teams": ["rifles"] * 3},
                {"teams": ["rifles"]},
                {"name": "Lurkers", "teams": ["heavy_gun"]},
            ],
        }
    },
}


@pytest.fixture
def games():
    return rubezh.Games()


def page(games, link, frame=None):
    return game_panel(speaker("en"), games.seats.sight(link, frame))


def mark(games, link, to, *teams):
    return act(games, link, "mark", choices=[{"id": team, "to": to} for team in teams])


def with_an_ambush(games):
    """A companion game in which Red is to fire, and Blue's Lurkers lie in wait."""
    options = {"mission": "the-pocket", "mode": "companion", "shared": True}
    links = games.create(options | LISTS)["links"]
    act(games, links["blue"], "auto")
    while games.view(links["both"])["step"] != "fire":
        act(games, links["both"], "pass")
    assert games.view(links["blue"])["platoons"]["b3"]["place"] == "ambush"
    return links


def to_company_morale(games, link):
    mark(games, link, "destroyed", "b1.1", "b1.2", "b1.3", "b2.1")
    assert act(games, link, "pass")["step"] == "company_morale"


def test_w3_conceding_beside_a_table_is_final_and_reveals_no_ambush(games):
    links = with_an_ambush(games)
    view = act(games, links["red"], "concede")
    assert (view["can_undo"], view["offers"]) == (False, [])
    assert view["dice"]["secret"]
    assert refusal(undo, games, links["red"]).problems[0].cause == "cannot_undo"
    assert "Lurkers" not in json.dumps([page(games, links[seat]) for seat in ("red", "both")])


def test_w3_conceding_in_set_up_reveals_no_list(games):
    links = games.create({"mission": "the-pocket", "mode": "companion"} | LISTS)["links"]
    assert "Lurkers" not in json.dumps(act(games, links["red"], "concede"))


def test_s6_a_result_can_be_undone_until_it_is_confirmed_and_then_the_key_is_shown(games):
    links = with_an_ambush(games)
    with pytest.raises(rubezh.IllegalActionError):
        act(games, links["red"], "finish")
    to_company_morale(games, links["both"])
    view = act(games, links["blue"], "roll", faces=[1])
    assert (view["can_undo"], view["dice"]["secret"]) == (True, None)
    assert [offer["do"] for offer in view["offers"]] == ["finish"]
    assert "Lurkers" not in json.dumps(games.view(links["red"]))
    view = act(games, links["blue"], "finish")
    assert (view["can_undo"], view["offers"], view["result"]["winner"]) == (False, [], "red")
    assert view["dice"]["secret"]
    with pytest.raises(rubezh.IllegalActionError):
        act(games, links["red"], "finish")


def test_r4_k3_shared_screen_shows_a_public_roll_and_is_covered_for_the_ambush(games):
    link = with_an_ambush(games)["both"]
    to_company_morale(games, link)
    rolling = page(games, link)
    assert (rolling["side"], rolling["handover"]) == ("blue", "")
    assert "Lurkers" not in json.dumps(rolling)
    assert "on the table or in ambush: 1" in rolling["prompt"]["hint"]
    assert act(games, link, "roll", faces=[6])["step"] == "ambush"
    deciding = page(games, link)
    assert "Lurkers" in deciding["panel"]
    assert "company morale" in deciding["handover"]
    assert "Lurkers" not in deciding["handover"]
    for frame in range(deciding["frame"]):
        assert "Lurkers" not in json.dumps(page(games, link, frame))
    act(games, link, "pass")
    assert "Lurkers" not in json.dumps(page(games, link))


def test_the_enemys_whole_turn_is_summed_up_when_ones_own_comes_back(games):
    link = games.create({"mission": "lesson", "mode": "companion", "shared": True})["links"]["both"]
    play_on(games, link, until=lambda view: view["step"] == "move")
    assert '<section class="recap"' not in page(games, link)["panel"]
    mark(games, link, "destroyed", "b1.1")
    mark(games, link, "destroyed", "b1.2", "b2.2", "r1.1")
    mark(games, link, "restored", "b2.2")
    mark(games, link, "pinned", "b1.3")
    act(games, link, "pass")
    act(games, link, "pass")
    recap = page(games, link)["panel"].split('<section class="recap"')[1].split("</section>")[0]
    assert "2 teams destroyed: b1.1, b1.2<" in recap
    assert "(b1): pinned" in recap
    act(games, link, "roll", faces=[6])
    assert '<section class="recap"' not in page(games, link)["panel"]


def test_log_reads_oldest_first_and_each_text_says_whose_it_is(games):
    link = games.create({"mission": "lesson", "shared": True, "unit": "cm"})["links"]["both"]
    view = play_on(games, link, until=lambda view: view["turn"] == 2)[-1]
    assert view["unit"] == "cm"
    assert all(event["text"].startswith(f"{event['side'].title()}: ") for event in view["log"])
    log = page(games, link)["panel"].split('id="log"')[1].replace("\u00a0", " ")
    assert log.rindex("turn 1 starts") < log.index("turn 2 starts")


def test_s4_a_lone_team_is_not_called_a_platoon_when_it_dies():
    blue = {"name": "Blue", "platoons": [platoon(at(60, 46))], "warriors": [at(10, 20)]}
    game = firing([platoon(at(10, 10, rate=1))], blue).do("fire", "r1", "b2.1", dice=[6, 1])
    said = []

    class Listener(type(speaker("en"))):
        def __call__(self, message, /, **values):
            said.append(message)
            return super().__call__(message, **values)

    line(PlayWords(Listener("en"), TABLE.view(game.state, "red")), game.events[-1])
    assert said[-1] == "{team} is destroyed"


@pytest.mark.parametrize("enemy", [(30, 40), (30, 2), (10, 20), (45, 35)])
def test_v5_a_pinned_platoon_is_given_legal_spots_to_dismount_to(enemy):
    riders = platoon(*[aboard("r1.4")] * 3, at(30, 20, "lorry", seats=6), pinned=True)
    game = moving([riders], [platoon(at(*enemy))])
    (offer,) = game.offers("move")
    spots = tuple(suggestion(game.state.board, offer, mounted=False))
    assert len(spots) == 3
    assert not list(spot_faults(game.state.board, offer, Action("move", "r1", spots=spots)))


@pytest.mark.parametrize(
    ("team", "choices"), [(at(30, 24), [True]), (at(30, 30), []), (aboard("r1.2"), [False])]
)
def test_v4_mounting_and_dismounting_are_proposed_only_when_they_would_do_something(team, choices):
    game = moving([platoon(team, at(30, 20, "lorry"))])
    assert ride_choices(game.state.board, game.offers("move")[0]) == choices
