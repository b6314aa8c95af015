"""The OpenAPI description is whole, and true of games as they are played."""

import json
import re
from functools import reduce

import jsonschema
import pytest
from support import WORKED_EXAMPLE
from test_campaigns import strip_of_land
from test_game_api import bearing


@pytest.fixture
def description(client):
    return client.get("/openapi.json").json()


@pytest.fixture
def ask(client, description):
    """Makes a request, and checks it and its answer against the description."""

    def check(value, described):
        shape = described["content"]["application/json"]["schema"]
        assert shape
        jsonschema.Draft202012Validator(shape | description).validate(value)

    def ask(route, secret, body=None):
        method, path = route.split()
        answer = client.request(method, f"/api/{path}", json=body, headers=bearing(secret))
        described = description["paths"][f"/api/{path}"][method.lower()]
        if body:
            check(body, described["requestBody"])
        check(answer.raise_for_status().json(), described["responses"][str(answer.status_code)])
        return answer.json()

    return ask


def test_every_reference_leads_somewhere(description):
    references = set(re.findall(r'"\$ref": "#/([^"]*)"', json.dumps(description)))
    assert references
    for reference in references:
        assert reduce(dict.__getitem__, reference.split("/"), description)


@pytest.mark.parametrize("options", [{"mission": "the-pocket"}, {"battle": WORKED_EXAMPLE}])
def test_table_game_answers_as_described(ask, serving, options):
    link = ask("POST games", serving.key, options | {"shared": True})["links"]["both"]
    view, done = ask("GET game", link), set()
    while "fire" not in done:
        action = ask("GET game/hint", link)["action"]
        if action["do"] == "move" and "move" not in done:
            assert ask("POST game/check", link, action)["legal"]
            wish = {key: action[key] for key in ("revision", "do", "subject")}
            ask("POST game/suggest", link, wish)
        view = ask("POST game/act", link, action)
        done.add(action["do"])
    assert ask("POST game/act", link, {"revision": view["revision"], "do": "concede"})["result"]
    assert ask("GET games", serving.key)["games"]


def test_campaign_answers_as_described(ask, serving):
    links = ask("POST campaigns", serving.key, {"scenario": strip_of_land(), "tables": True})[
        "links"
    ]
    red, umpire = links["red"], links["umpire"]
    plan = {"turn": 1, "text": "North: attack 0201\nnonsense"}
    assert ask("PUT campaign/draft", red, plan)["odds"]
    assert ask("GET campaign/hint", red)["reasons"]
    assert ask("POST campaign/act", red, plan | {"do": "orders"})["taken"]
    edit = {"do": "change", "army": "North", "name": {"en": "Far north"}, "intel": 1}
    ask("POST campaign/act", umpire, {"do": "edit", "turn": 1, "edits": [edit], "reason": "Spies"})
    assert ask("POST campaign/act", umpire, {"do": "battles", "turn": 1})["view"]["battles"]
    for link in (red, links["blue"]):
        ask("POST campaign/battle", link, {"do": "table", "turn": 1})
    assert ask("POST campaign/battle", red, {"do": "companion", "turn": 1})["battles"][0]["game"]
    result = {"do": "result", "turn": 1, "holder": "blue", "red": {"infantry": 1}}
    assert ask("POST campaign/battle", red, result)["battles"][0]["claim"]
    ask("POST campaign/battle", umpire, result)
    while not (view := ask("GET campaign", red))["result"]:
        ask("POST campaign/act", umpire, {"do": "publish", "turn": view["turn"]})
    assert ask("GET campaigns", serving.key)["campaigns"]
