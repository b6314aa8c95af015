import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import jsonschema
import pytest
from support import CASES, WORKED_EXAMPLE, attack

import rubezh
from rubezh.files.documents import as_yaml
from rubezh.web.form import Form

LARGE = {"red": attack(infantry=900, armour=300), "blue": {"infantry": 1000, "artillery": 90}}
# With `need`, this takes minutes.
SLOW = {
    "rounds": 10,
    "luck": "scaled",
    "red": attack(armour=86, artillery=33, air_defence=29, special_forces=17, bombers=30),
    "blue": {"artillery": 132, "special_forces": 16, "engineers": 50, "loss_order": ["artillery"]},
}


@pytest.mark.parametrize("battle", [case["battle"] for case in CASES[:16]] + [LARGE])
def test_answers_are_pythons_and_fit_the_openapi_description(client, battle):
    description = client.get("/openapi.json").json()
    need = {"need": 0.6} if rubezh.load_battle(battle).kind == "active" else {}
    expected = {
        "/api/odds": ({"explain": True} | need, rubezh.odds(battle, explain=True, **need)),
        "/api/battle": ({"seed": "ход 7"}, rubezh.fight(battle, "ход 7")),
    }
    for path, (options, result) in expected.items():
        answer = client.post(path, params=options, json=battle).json()
        assert answer == result.to_dict()
        route = description["paths"][path]["post"]
        jsonschema.validate(battle, route["requestBody"]["content"]["application/json"]["schema"])
        shape = route["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(answer, shape | {"components": description["components"]})


def test_report_comes_in_each_format_from_a_yaml_body(client):
    def post(form):
        options = {"seed": "1", "format": form, "lang": "ru"}
        return client.post("/api/battle", params=options, content=as_yaml(WORKED_EXAMPLE))

    result = rubezh.fight(WORKED_EXAMPLE, "1")
    assert post("bbcode").text == rubezh.report(result, "bbcode", lang="ru")
    assert post("text").headers["content-type"] == "text/plain; charset=utf-8"
    assert post("png").content == rubezh.card(result, lang="ru")


def test_reference_routes(client):
    assert "на 4+" not in client.get("/api/rules/P5?lang=ru").json()["text"]
    assert "hits on 4+" in client.get("/api/rules/P5?rules=sharp-intel").json()["text"]
    assert client.get("/api/rulesets/standard").json() == rubezh.load_rules("standard").to_dict()
    assert client.get("/api/schemas/battle").json()["required"] == ["red", "blue"]


@pytest.mark.parametrize(
    ("query", "body", "cause", "path"),
    [
        ("", "red: {armor: 1}\nblue: {infantry: 1}", "unknown_key", ["red", "armor"]),
        ("", "red: {infantry: -1}\nblue: {infantry: 1}", "too_small", ["red", "infantry"]),
        ("", "[" * 100_000, "too_deep", []),
        ("", "#" * 300_000, "file_too_large", []),
        ("", b"\xff\xfe\x00", "not_unicode", []),
        ("", 'red: {"\\ud800": 1}\nblue: {infantry: 1}', "not_one_line", ["red"]),
        ("", as_yaml(LARGE | {"rounds": 2}), "too_many_for_rounds", ["rounds"]),
        ("", as_yaml(WORKED_EXAMPLE | {"rules": "pyproject.toml"}), "unknown_ruleset", ["rules"]),
        ("?rules=pyproject.toml", as_yaml(WORKED_EXAMPLE), "unknown_choice", ["rules"]),
        ("?explian=true", as_yaml(WORKED_EXAMPLE), "unknown_option", []),
        ("?need=200", as_yaml(WORKED_EXAMPLE), "not_a_chance", ["need"]),
        ("", '"pyproject.toml"', "not_a_battle", []),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_input_gets_422_with_the_place_and_cause(client, query, body, cause, path):
    response = client.post("/api/odds" + query, content=body)
    problem = response.json()["problems"][0]
    assert (response.status_code, problem["cause"], problem["path"]) == (422, cause, path)


def test_errors_follow_the_clients_language(client):
    russian = {"accept-language": "ru-RU,ru;q=0.9,en;q=0.8"}
    problem = client.post("/api/odds", content="red: {}", headers=russian).json()["problems"][0]
    assert problem["message"] == "blue: это обязательно указать."
    assert "ничего нет" in client.get("/none", headers=russian).text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "localhost:1", "origin": "http://localhost:2"}, 403),
        ({"host": "localhost:1", "origin": "http://localhost:1"}, 200),
    ],
)
def test_another_site_is_refused(client, headers, status):
    assert client.post("/api/odds", json=WORKED_EXAMPLE, headers=headers).status_code == status


@pytest.mark.parametrize(
    "query",
    ["red=1&red.infantry=1", "red.infantry=1&red=1", "red" + ".a" * 500 + "=1", "luck.x=%ff"],
)
def test_damaged_address_shows_the_page_and_a_problem(client, query):
    assert client.get(f"/?{query}", follow_redirects=True).status_code == 200
    assert client.post("/panel/odds", content=query).status_code == 422


@pytest.mark.parametrize("rules", ["standard", "sharp-intel", {"battle": {"armour": {"saves": 2}}}])
def test_address_holds_the_whole_battle(rules):
    for case in CASES:
        battle = rubezh.load_battle(case["battle"], rules)
        with Form.parse(Form.of(battle).query.encode() + b"&utm_source=chat").opened() as read:
            assert read == battle


def start_slow_request(client):
    body = as_yaml(SLOW).encode()
    connection = socket.create_connection((client.base_url.host, client.base_url.port))
    head = f"POST /api/odds?need=0.99 HTTP/1.1\r\nhost: localhost\r\ncontent-length: {len(body)}"
    connection.sendall(head.encode() + b"\r\n\r\n" + body)
    return connection


def test_slow_battles_block_nothing_and_stop_when_their_clients_leave(client):
    slow = [start_slow_request(client) for _ in range(4)]
    time.sleep(0.3)
    with ThreadPoolExecutor() as pool, httpx.Client(trust_env=False, timeout=30) as other:
        queued = pool.submit(other.post, client.base_url.join("/api/odds"), json=LARGE)
        assert client.post("/api/odds", json=WORKED_EXAMPLE, timeout=10).status_code == 200
        assert client.get("/", timeout=10).status_code == 200
        assert not queued.done()
        for connection in slow:
            connection.close()
        assert queued.result().status_code == 200


def test_queue_of_slow_battles_has_a_limit(client):
    slow = [start_slow_request(client) for _ in range(50)]
    try:
        client.get("/api/health")
        time.sleep(0.5)
        assert client.post("/api/odds", json=LARGE, timeout=10).status_code == 429
    finally:
        for connection in slow:
            connection.close()
    time.sleep(0.5)
    assert client.post("/api/odds", json=LARGE).status_code == 200
