"""A campaign through a real server, and in a browser."""

import re
import time
from itertools import product

import pytest
from playwright.sync_api import expect
from test_campaigns import strip_of_land

DESK = {"viewport": {"width": 1400, "height": 850}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
SEAT_ROUTES = [
    "GET api/campaign", "GET api/campaign/report", "GET api/campaign/map",
    "GET api/campaign/export", "POST api/campaign/act", "POST api/campaign/read",
    "PUT api/campaign/draft", "POST api/campaign/seats", "GET panel/war", "GET panel/war/hex/0101",
    "GET panel/war/rule/C1", "POST panel/war/draft",
]  # fmt: skip
HOST_ROUTES = ["GET api/campaigns", "POST api/campaigns", "POST api/import", "GET panel/campaigns"]


def bearing(secret):
    return {"authorization": f"Bearer {secret}"}


@pytest.fixture
def start(client, serving):
    def links(**options):
        body = {"scenario": strip_of_land()} | options
        return client.post("api/campaigns", json=body, headers=bearing(serving.key)).json()["links"]

    return links


def click_hex(page, label, touch=False):
    where = """async (label) => {
      const [x, y] = (await import("./static/war/chart.js")).centre(label);
      const toScreen = document.querySelector("#map svg").getScreenCTM();
      const point = new DOMPoint(x, y).matrixTransform(toScreen);
      return [point.x, point.y];
    }"""
    (page.touchscreen.tap if touch else page.mouse.click)(*page.evaluate(where, label))


def copied(page, button):
    page.evaluate("document.getElementById('toast').replaceChildren()")
    button.click()
    expect(page.locator("#toast")).not_to_be_empty()
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("route", SEAT_ROUTES + HOST_ROUTES)
def test_visitor_without_the_right_secret_is_refused(route, client, start):
    method, path = route.split()
    for secret in ("x", start()["umpire"]) if route in HOST_ROUTES else ("x",):
        assert client.request(method, path, json={}, headers=bearing(secret)).status_code == 403


def test_chat_bot_runs_a_turn_through_json(client, start, serving):
    links = start()
    umpire, red = bearing(links["umpire"]), bearing(links["red"])
    saved = client.get("api/campaign", headers=red).json()["hash"]
    for body in ({"do": "orders", "text": "North: attack 0201"}, {"do": "publish"}):
        assert client.post("api/campaign/act", json=body | {"turn": 1}, headers=umpire).json()[
            "taken"
        ]
    assert (
        client.post("api/campaign/act", json={"do": "orders", "turn": 1}, headers=red).status_code
        == 409
    )
    parts = client.get("api/campaign/report?reader=red&format=messages", headers=umpire).json()[
        "messages"
    ]
    assert (
        client.post("api/verify", params={"hash": saved}, content="\n".join(parts)).json()[
            "recomputed"
        ]
        == 1
    )
    assert client.get("api/campaign/map", headers=red).content.startswith(b"\x89PNG")
    assert client.get("api/campaign/export", headers=red).status_code == 403
    exported = client.get("api/campaign/export", headers=umpire).content
    assert (
        client.post("api/import", content=exported, headers=bearing(serving.key)).status_code == 201
    )


@pytest.mark.parametrize("screen", [DESK, PHONE], ids=["desk", "phone"])
def test_player_orders_by_clicks_sees_odds_keeps_a_draft_and_watches_the_turn(visit, start, screen):
    link = start(players={"blue": "greedy"}, umpired=False)["red"]
    page = visit(f"war#{link}", **screen)
    expect(page.locator("#send")).to_be_visible()
    click_hex(page, "0101")
    expect(page.locator(".attack")).to_contain_text(
        re.compile(r"Chance to advance: [\d.<>]+%.*seen as 5–11", re.S)
    )
    click_hex(page, "0201")
    expect(page.locator("#draft")).to_contain_text("North: attack 0201 (Tower)")
    page.fill("#order [name=rounds]", "2")
    expect(page.locator("#draft")).to_contain_text("rounds 2")
    click_hex(page, "0104")
    expect(page.locator(".chosen h2")).to_contain_text("South")
    click_hex(page, "0103")
    page.get_by_text("Split: leave behind").click()
    page.fill("[name='leave.infantry']", "8")
    page.fill("[name='leave.armour']", "3")
    expect(page.locator("#draft .bad")).to_contain_text(
        re.compile(r"South.*at least one unit. \[C4\]", re.S)
    )
    expect(page.locator("#send")).to_be_disabled()
    page.fill("[name='leave.armour']", "")
    expect(page.locator(".arrow")).to_have_count(2)
    page.reload()
    expect(page.locator("#draft")).to_contain_text("leave infantry 8")
    expect(page.locator("#sent")).to_contain_text("not sent")
    page.click("#send")
    expect(page.locator("#caption")).not_to_be_empty()
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".heading")).to_contain_text("Turn 2 of")
    expect(page.locator(".dispatch")).to_contain_text("North")
    page.locator("#at").fill("0")
    expect(page.locator("#at-label")).to_have_text("At the start")
    expect(page.locator('.counter[data-hex="0101"]')).to_contain_text("11")
    assert (
        page.evaluate("document.getElementById('side').scrollWidth") <= screen["viewport"]["width"]
    )


def test_umpire_pastes_publishes_amends_and_edits_in_russian_and_a_player_checks_the_post(
    visit, start
):
    links = start()
    page, red = (visit(f"war#{links[seat]}", locale="ru", **DESK) for seat in ("umpire", "red"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.bring_to_front()
    saved = copied(page, page.locator(".hash button"))
    page.fill("#orders textarea", "red:\n1) North: атака 0201\nSouth: отака 0204")
    expect(page.locator("#orders .bad")).to_contain_text("атака")
    page.click("#orders .primary")
    expect(page.locator("#orders textarea")).to_have_value("red:\nSouth: отака 0204")
    expect(page.locator("[data-side=blue] .late")).to_be_visible()
    page.click("[data-act=preview]")
    expect(page.locator(".dispatch h2")).to_contain_text("Предпросмотр")
    expect(red.locator("#send")).to_be_disabled()
    page.click("[data-act=publish]")
    expect(red.locator(".heading")).to_contain_text("Ход 2")
    page.click("#amending summary")
    page.fill("#amending textarea", "South: атака 0204")
    page.fill("#amending [name=reason]", "Опечатка")
    page.click("#amending button >> nth=0")
    expect(page.locator(".dispatch")).to_contain_text("Поправка добавила")
    click_hex(page, "0902")
    page.get_by_text("Изменить эту армию").click()
    page.fill("[data-edit=change] [name=infantry]", "15")
    page.fill("[data-edit=change] [name=reason]", "Тайное пополнение")
    page.click("[data-edit=change] button >> nth=0")
    expect(page.locator('.counter[data-hex="0902"]')).to_contain_text("15")
    page.click("[data-reader=red]")
    expect(page.locator('.counter[data-hex="0902"]')).to_have_count(0)
    post = copied(page, page.locator("[data-post=bbcode]"))
    assert "Тайное" not in post + red.content()

    check = visit("verify", locale="ru")
    check.fill("[name=report]", post)
    check.fill("[name=hash]", saved)
    check.click("#check .primary")
    expect(check.locator("#verdict .passed")).to_be_visible()
    check.locator("#verdict [data-rule]").first.click()
    expect(check.locator("#rule")).to_contain_text("C20")
    check.keyboard.press("Escape")
    check.fill(
        "[name=report]", re.sub(r"🎲 (\d+)", lambda m: f"🎲 {int(m[1]) % 6 + 1}", post, count=1)
    )
    check.click("#check .primary")
    expect(check.locator("#verdict .failed")).to_be_visible()


def test_tap_during_playback_chooses_the_army_and_an_empty_turn_is_asked_about(
    visit, start, client
):
    links = start(umpired=False)
    client.post(
        "api/campaign/act", json={"do": "orders", "turn": 1}, headers=bearing(links["blue"])
    )
    page = visit(f"war#{links['red']}", **PHONE)
    expect(page.locator(".heading")).to_contain_text("Turn 1 of")
    page.clock.pause_at(time.time() + 60)  # so that the playback cannot end by itself
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.click("#send")
    assert "no orders" in asked[0]
    expect(page.locator(".heading")).to_contain_text("Turn 1 of")
    click_hex(page, "0104", touch=True)
    expect(page.locator(".chosen h2")).to_contain_text("South")
    click_hex(page, "0103", touch=True)
    page.click("#send")
    expect(page.locator("#play")).to_have_text("Skip")
    click_hex(page, page.get_attribute('[data-army="red-2"]', "data-hex"), touch=True)
    expect(page.locator(".chosen h2")).to_contain_text("South")
    expect(page.locator("#play")).to_have_text("Replay the turn")
    click_hex(page, "0102", touch=True)
    expect(page.locator("#draft")).to_contain_text(re.compile("South.*0102"))


def test_umpires_forms_send_only_what_was_changed(visit, start):
    page = visit(f"war#{start()['umpire']}", **DESK)
    expect(page.locator("#orders textarea")).to_be_visible()
    for label, fold, deed, field, target in (
        ("0502", "Change this hex", "hex", "fortification", {"hex": "0502"}),
        ("0902", "Change this army", "change", "infantry", {"army": "blue-3"}),
    ):
        click_hex(page, label)
        page.get_by_text(fold).click()
        page.fill(f"[data-edit={deed}] [name={field}]", "2")
        page.fill(f"[data-edit={deed}] [name=reason]", "Agreed")
        with page.expect_request("**/api/campaign/act*") as sent:
            page.click(f"[data-edit={deed}] button >> nth=0")
        assert sent.value.post_data_json["edits"] == [{"do": deed, field: "2", **target}]
        expect(page.locator(".chosen")).to_have_count(0)


def test_desk_counts_refused_lines_sets_them_aside_next_turn_and_copies_a_new_link(visit, start):
    links = start()
    page = visit(f"war#{links['umpire']}", **DESK)
    page.on("dialog", lambda dialog: dialog.accept())
    page.fill("#orders textarea", "red:\nNorth: attack 0201\nSouth: fly\nWest: defend")
    page.click("#orders .primary")
    expect(page.locator("#toast")).to_have_text("Lines taken: 1. Refused: 2.")
    expect(page.locator("#war")).not_to_have_attribute("aria-busy", "true")
    page.click("[data-act=publish]")
    expect(page.locator("#orders textarea")).to_have_value("")
    expect(page.locator("#orders .bad")).to_have_count(0)
    page.reload()
    page.click("#orders [data-left-over=restore]")
    expect(page.locator("#orders textarea")).to_have_value("red:\nSouth: fly\nWest: defend")
    page.click("#seats summary")
    link = copied(page, page.locator("[data-seat=red] [data-player=human]"))
    assert links["red"] not in link
    expect(page.locator("[data-seat=red] [data-copy]")).to_have_attribute("data-copy", link)


def test_refused_orders_leave_their_box_in_reach_on_a_phone(visit, start):
    page = visit(f"war#{start()['umpire']}", viewport={"width": 390, "height": 844})
    page.fill("#orders textarea", "North: fly\nSouth: swim\nWest: defend\nEast: defend")
    page.click("#orders .primary")
    expect(page.locator("#orders .bad")).to_have_count(4)
    expect(page.locator("#problems li")).to_have_count(1)
    page.fill("#orders textarea", "North: defend")
    expect(page.locator("#problems li")).to_have_count(0)


def test_scenario_with_no_objectives_says_so_before_it_is_started(client):
    scenario = strip_of_land()
    assert "no objectives" not in client.post("panel/scenario", json=scenario).json()["about"]
    scenario["map"]["places"] = []
    assert "no objectives" in client.post("panel/scenario", json=scenario).json()["about"]


def test_names_on_the_map_keep_to_their_hex_and_a_detachment_keeps_its_number(visit, start):
    scenario = strip_of_land()
    scenario["map"]["places"][0]["name"] = "Оскский брод"
    scenario["map"]["places"].append({"hex": "0502", "name": "Верхние Большие Мхи"})
    scenario["sides"][0]["armies"][0]["name"] = "2-я армия/2"
    scenario["sides"][0]["armies"][1]["hex"] = "0102"
    page = visit(f"war#{start(scenario=scenario)['umpire']}", **DESK)
    expect(page.locator('.counter[data-hex="0101"]')).to_contain_text("2-я ар…/2")
    expect(page.locator("#labels text")).to_have_count(36)
    names, others = (
        page.eval_on_selector_all(selector, "all => all.map((e) => e.getBoundingClientRect())")
        for selector in ("#map .place", '#labels text, .counter:not([data-hex="0201"]) rect')
    )
    assert len(names) == 3
    for a, b in product(names, others):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 2  # a text's box is a little larger than its ink


def test_host_starts_the_first_war_from_the_home_page_and_resumes_it(visit, serving):
    page = visit(serving.host_link, **DESK)
    page.get_by_role("link", name="Play a campaign").click()
    expect(page.locator("[data-side=blue]")).to_have_value("greedy")
    page.click("#start")
    expect(page.locator(".heading")).to_contain_text("First war")
    page.locator("#map").press("ArrowUp")
    page.locator("#map").press("Enter")
    expect(page.locator(".chosen h2")).to_contain_text("1st Army")
    page.get_by_role("link", name="Games").click()
    page.locator("[data-page=war]").first.click()
    expect(page.locator("#send")).to_be_visible()


def wait_until(page, is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def hold_back(page, pattern):
    """Answers the next such request at once, but hands the answer on only when told to."""
    held = []
    page.route(pattern, lambda route: held.append((route, route.fetch())), times=1)

    def arrived():
        wait_until(page, lambda: held)
        route, response = held[0]
        return lambda: route.fulfill(response=response)

    return arrived


def with_two_orders(visit, link):
    page = visit(f"war#{link}", **DESK)
    page.get_by_text("Type orders").click()
    page.fill("[data-do=draft] textarea", "North: attack 0201\nSouth: move 0103")
    page.get_by_role("button", name="Add to the draft").click()
    expect(page.locator("#draft [data-drop]")).to_have_count(2)
    return page


def test_c3_second_click_on_a_cancelled_order_cancels_no_other(visit, start):
    page = with_two_orders(visit, start()["red"])
    arrived = hold_back(page, "**/panel/war/draft*")
    page.dblclick("[data-drop='0']")
    arrived()()
    expect(page.locator("#draft")).not_to_contain_text("North")
    expect(page.locator("#draft")).to_contain_text("South")


def test_c3_orders_sent_as_the_turn_ends_do_not_land_in_the_next(visit, start, client):
    links = start()
    page = with_two_orders(visit, links["red"])
    arrived = hold_back(page, "**/panel/war/draft*")
    page.click("#send")
    release = arrived()
    body = {"do": "publish", "turn": 1}
    client.post("api/campaign/act", json=body, headers=bearing(links["umpire"]))
    expect(page.locator(".heading")).to_contain_text("Turn 2 of")
    release()
    expect(page.locator("#problems")).to_contain_text("this was for turn 1")


def test_turn_published_while_the_page_is_busy_is_shown(visit, start, client):
    links = start()
    page = visit("verify")
    told = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda _: told.append(1)))
    page.goto(page.url.replace("verify", f"war#{links['umpire']}"))
    wait_until(page, lambda: told)
    arrived = hold_back(page, "**/panel/war?*")
    page.click("[data-act=close]")
    release = arrived()
    wait_until(page, lambda: len(told) > 1)
    body = {"do": "publish", "turn": 1}
    client.post("api/campaign/act", json=body, headers=bearing(links["umpire"]))
    wait_until(page, lambda: len(told) > 2)
    release()
    expect(page.locator(".heading")).to_contain_text("Turn 2 of")


def test_text_pasted_while_orders_are_being_taken_stays(visit, start):
    page = visit(f"war#{start()['umpire']}", **DESK)
    page.fill("#orders textarea", "red:\nNorth: attack 0201")
    arrived = hold_back(page, "**/api/campaign/act*")
    page.click("#orders .primary")
    release = arrived()
    page.fill("#orders textarea", "red:\nSouth: defend")
    release()
    expect(page.locator("#toast")).to_have_text("The orders are taken.")
    expect(page.locator("#orders textarea")).to_have_value("red:\nSouth: defend")


def test_c20_open_draft_follows_an_army_that_an_amendment_renumbers(visit, start, client):
    links = start()

    def rule(do, **keys):
        body = {"do": do, "turn": 1, **keys}
        answer = client.post("api/campaign/act", json=body, headers=bearing(links["umpire"]))
        assert answer.json()["taken"]

    rule("orders", text="South: move 0103, leave infantry 4")
    rule("publish")
    draft = {"turn": 2, "orders": [{"army": "red-3", "do": "move", "to": "0103"}]}
    client.put("api/campaign/draft", json=draft, headers=bearing(links["red"]))
    page = visit(f"war#{links['red']}", **DESK)
    expect(page.locator("#draft")).to_contain_text("South/2")
    with page.expect_response("**/panel/war/draft*") as redrawn:
        rule("amend", text="North: move 0102, leave infantry 4", reason="Misread")
    assert "South/2" in redrawn.value.json()["html"]


def test_word_that_the_server_is_away_goes_once_the_draft_is_saved(visit, start):
    page = with_two_orders(visit, start()["red"])
    page.route("**/panel/war/draft*", lambda route: route.abort(), times=1)
    page.click("[data-drop='0']")
    expect(page.locator("#problems")).to_contain_text("does not answer")
    page.click("[data-drop='1']")
    expect(page.locator("#problems")).to_be_empty()


def test_campaign_starts_with_the_scenario_chosen_last(visit, serving):
    page = visit(serving.host_link, **DESK)
    page.get_by_role("link", name="Play a campaign").click()
    expect(page.locator("[data-side]")).to_have_count(2)
    arrived = hold_back(page, "**/panel/scenario*")
    page.select_option("#scenario", "river-front")
    release = arrived()
    expect(page.locator("#start")).to_be_disabled()
    page.select_option("#scenario", "four-crowns")
    expect(page.locator("[data-side]")).to_have_count(4)
    with page.expect_response("**/panel/scenario*"):
        release()
    page.click("#start")
    expect(page.locator(".sides [data-side]")).to_have_count(4)
