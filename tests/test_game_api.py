"""Games through a real server: who may do what, live changes, sharing and restarts."""

import json
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from seat_support import shifted
from serving import Serving
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rubezh.web.sharing import local_addresses

LESSON = {"mission": "lesson"}
SEAT_ROUTES = ["GET api/game", "GET panel/game", "GET panel/game/rule/V1"] + [
    f"POST api/game/{name}" for name in ("act", "undo", "check", "suggest")
]
HOST_ROUTES = [
    "GET api/games", "POST api/games", "DELETE api/games/{id}", "GET panel/games",
    "GET panel/invitations/{id}", "GET api/library", "PUT api/library/missions", "POST api/sharing",
    "DELETE api/sharing", "GET api/backup", "POST api/restore",
]  # fmt: skip


def bearing(secret):
    return {"authorization": f"Bearer {secret}"}


@contextmanager
def follow(url, link, **options):
    with connect(url.replace("http", "ws") + "api/game/live", proxy=None, **options) as page:
        page.send(link)
        yield page


@pytest.fixture
def game(serving):
    return serving.create(LESSON)


@pytest.mark.parametrize("route", SEAT_ROUTES + HOST_ROUTES)
def test_visitor_without_the_right_secret_is_refused(route, client, serving, game):
    method, path = route.format(id=game["id"]).split()
    other = game["links"]["red"] if route in HOST_ROUTES else serving.key
    before = client.get("api/games", headers=bearing(serving.key)).json()
    for headers in (
        {},
        bearing("x"),
        bearing(game["id"]),
        bearing(other),
        {"authorization": "é".encode()},
    ):
        body = LESSON if route in HOST_ROUTES else {"revision": 0, "do": "pass"}
        answer = client.request(method, path, json=body, headers=headers)
        assert answer.status_code == 403
        assert answer.json()["problems"][0]["cause"] in ("bad_link", "not_the_host")
    assert client.get("api/games", headers=bearing(serving.key)).json() == before


@pytest.mark.parametrize("foreign", [{"origin": "http://other.example"}, {"host": "other.example"}])
def test_another_website_is_refused_even_with_the_secret(foreign, client, serving, game):
    assert client.get("api/games", headers=bearing(serving.key) | foreign).status_code == 403
    headers = bearing(game["links"]["red"]) | foreign
    answer = client.post("api/game/act", json={"revision": 0, "do": "pass"}, headers=headers)
    assert answer.status_code == 403
    assert "access-control-allow-origin" not in answer.headers


def test_socket_refuses_another_website_and_a_wrong_link(server, game):
    foreign = follow(server, game["links"]["red"], origin="http://other.example")
    with pytest.raises(InvalidStatus), foreign:
        pass
    with follow(server, "no such link") as page, pytest.raises(ConnectionClosed):
        page.recv(5)


def test_pages_hold_no_secret_and_set_no_cookie(client, serving, game):
    for path in ("", "play", "new", "company", "openapi.json"):
        answer = client.get(path)
        assert answer.status_code == 200
        assert "set-cookie" not in answer.headers
        assert all(secret not in answer.text for secret in (serving.key, *game["links"].values()))


def test_link_plays_only_its_own_side(client, game):
    headers = bearing(game["links"]["blue"])
    answer = client.post(
        "api/game/act?lang=ru", json={"revision": 0, "do": "pass"}, headers=headers
    )
    assert answer.status_code == 409
    (problem,) = answer.json()["problems"]
    assert (problem["rule"], problem["cause"]) == ("S2", "not_your_turn")
    assert not problem["message"].isascii()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("[]", "expected a JSON object"),
        ('{"do": "pass"}', "revision: this is required"),
        ('{"revision": 0, "do": "mov"}', "Did you mean “move”?"),
        (
            '{"revision": 0, "do": "move", "spots": [{"id": "r1.1", "at": [NaN, 1]}]}',
            "spots[1].at[1]",
        ),
        ('{"revision": 0, "do": "move", "spots": [{"id": "r1.1", "facng": 1}]}', "“facing”?"),
    ],
)
def test_malformed_action_is_told_apart_from_an_illegal_one(client, game, body, message):
    headers = bearing(game["links"]["red"]) | {"content-type": "application/json"}
    answer = client.post("api/game/act", content=body, headers=headers)
    assert answer.status_code == 422
    assert message in answer.json()["problems"][0]["message"]


def test_socket_tells_of_what_the_seat_can_see_and_of_nothing_else(client, serving, server):
    links = serving.create({"mission": "hold-the-line"})["links"]

    def act(side, do):
        headers = bearing(links[side])
        revision = client.get("api/game", headers=headers).json()["revision"]
        body = {"revision": revision, "do": do}
        client.post("api/game/act", json=body, headers=headers).raise_for_status()

    act("blue", "auto")
    act("red", "auto")
    with follow(server, links["red"]) as page:
        assert json.loads(page.recv(5)) == {"revision": 2}
        for _ in ("support", "attach", "assign"):
            act("blue", "choose")
        with pytest.raises(TimeoutError):
            page.recv(0.2)
        act("blue", "choose")
        assert json.loads(page.recv(5)) == {"revision": 3}


def test_killed_server_loses_nothing_and_its_bot_plays_on(tmp_path):
    with Serving(tmp_path) as serving, httpx.Client(trust_env=False) as client:
        link = serving.create(LESSON | {"blue": {"player": "greedy"}})["links"]["red"]
        key, url, client.headers = serving.key, serving.url + "api/game", bearing(link)
        view = client.post(f"{url}/act", json=shifted(client.get(url).json(), "r1", 0, 5)).json()
        moved = view["teams"]["r1.1"]["at"]
        while view["to_act"] == "red":
            view = client.post(
                f"{url}/act", json={"revision": view["revision"], "do": "pass"}
            ).json()
        serving.kill(gently=False)
        serving.start()
        assert serving.key == key
        assert client.get(url, params={"frame": 1}).json()["teams"]["r1.1"]["at"] == moved
        with follow(serving.url, link) as page:
            while client.get(url).json()["to_act"] != "red":
                page.recv(10)
        assert client.get(url).json()["turn"] == 2


@pytest.mark.skipif(not local_addresses(), reason="this computer is on no local network")
def test_local_network_can_connect_only_while_the_host_shares(tmp_path):
    with Serving(tmp_path) as serving, httpx.Client(trust_env=False) as client:
        own_address = (local_addresses()[0], int(serving.port))

        def is_open():
            with socket.socket() as probe:
                return probe.connect_ex(own_address) == 0

        game, host = serving.create(LESSON), bearing(serving.key)
        assert not is_open()
        url = client.post(serving.url + "api/sharing", headers=host).json()["urls"][0]
        assert urlsplit(url).hostname == own_address[0]
        assert (
            client.get(url + "api/game", headers=bearing(game["links"]["blue"])).json()["side"]
            == "blue"
        )
        assert client.get(url + "api/games").status_code == 403
        dialog = client.get(
            f"{serving.url}panel/invitations/{game['id']}",
            params={"here": serving.url},
            headers=host,
        )
        assert f"{url}play#{game['links']['blue']}" in dialog.json()["html"]
        assert "<svg viewBox" in dialog.json()["html"]
        client.delete(serving.url + "api/sharing", headers=host).raise_for_status()
        assert not is_open()


def test_kept_link_to_a_battle_still_opens_it(client):
    answer = client.get("?red.infantry=77&blue.infantry=1", follow_redirects=True)
    assert 'value="77"' in answer.text
