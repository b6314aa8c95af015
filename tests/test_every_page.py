"""Every page, in Russian and on a phone: accessible, translated, and no wider than the screen."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from test_campaign_page import PHONE, bearing

ASSAULT = "red.stance=attack&red.infantry=9&red.bombers=1&blue.infantry=8&blue.air_defence=1"
# Names of formats and services, keys, words to type in a ruleset, and the other language.
FOREIGN = """YAML JSON CSV PNG SVG HTML SHA-256 Markdown Telegram VK Excel Tiled QR English Enter
    Esc Shift Tab Delete serve rubezh Ctrl xls xlsx ods tmx tmj tsx tsj
    battle artillery effect campaign move points successes dice"""
WORDS = """() => {
  const shown = [...document.querySelectorAll("body *:not(script, code, noscript)")];
  const own = (each) => [...each.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data);
  const named = (each) => ["aria-label", "title", "placeholder"].map((a) => each.getAttribute(a));
  return [document.title, ...shown.flatMap((each) => [...own(each), ...named(each)])].join(" ");
}"""


@pytest.fixture(scope="module")
def addresses(serving, client):
    def ask(path, secret, body):
        return client.post(f"api/{path}", json=body, headers=bearing(secret)).json()

    war = ask("campaigns", serving.key, {"scenario": "first-war"})["links"]
    for turn, order, do in ((1, "move 0503", "publish"), (2, "attack 0603", "battles")):
        ask(
            "campaign/act", war["red"], {"do": "orders", "turn": turn, "text": f"1st Army: {order}"}
        )
        ask("campaign/act", war["umpire"], {"do": do, "turn": turn})
    fresh = ask("campaigns", serving.key, {"scenario": "four-crowns"})["links"]
    table = serving.create({"mission": "lesson"})["links"]["red"]
    beside = serving.create({"mission": "first-light", "mode": "companion", "shared": True})
    return {
        "orders": f"war#{next(iter(fresh.values()))}",
        "battles": f"war#{war['red']}",
        "desk": f"war#{war['umpire']}",
        "table": f"play#{table}",
        "companion": f"play#{beside['links']['both']}",
    }


@pytest.mark.parametrize(
    ("page_name", "ready"),
    [
        ("home", ".games"),
        (f"battle?{ASSAULT}&rolled=1", "#report h2"),
        (f"briefing?{ASSAULT}", "#result"),
        ("rulebook", ".rule"),
        ("company", ".roster section"),
        ("new", ".story"),
        ("new-war", "[data-side]"),
        ("editor", "#marks"),
        ("lab", "img[src^='lab/']"),
        ("verify", "textarea"),
        ("orders", "#draft li"),
        ("battles", "[data-battle]"),
        ("desk", "[data-battle]"),
        ("table", "#pass"),
        ("companion", ".prompt"),
    ],
    ids=lambda value: value.partition("?")[0],
)
def test_page_passes_axe_has_no_english_and_fits(page_name, ready, visit, serving, addresses):
    page = visit(serving.host_link, locale="ru", **PHONE)
    if page_name != "home":
        page.goto(serving.url + addresses.get(page_name, page_name))
    expect(page.locator(ready).first).to_be_attached()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    faults = [
        (each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in Axe().run(page).response["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    if page_name != "home":  # it lists other tests' games, by their English names
        text = re.sub(r"\b[0-9a-f]{8,}\b", "", page.evaluate(WORDS))
        assert set(re.findall(r"[A-Za-z]{3,}(?:-256)?", text)) - set(FOREIGN.split()) == set()
