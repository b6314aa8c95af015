"""C15 and hints, in a browser."""

import re

from playwright.sync_api import expect
from serving import Serving
from test_campaign_page import DESK, PHONE, bearing
from test_campaigns import strip_of_land
from test_play_page import press, title

BOTH = "North: attack 0201\nSouth: attack 0204"


def card(page, label):
    return page.locator(f'[data-battle$="{label}"]')


def tap(page, where, name):
    where.get_by_role("button", name=name).click()
    expect(page.locator("#war[aria-busy]")).to_have_count(0)


def new_war(client, serving, **options):
    body, host = {"scenario": strip_of_land()} | options, bearing(serving.key)
    return client.post(f"{serving.url}api/campaigns", json=body, headers=host).json()["links"]


def send(client, link, text="", url=""):
    body = {"do": "orders", "turn": 1, "text": text}
    client.post(f"{url}api/campaign/act", json=body, headers=bearing(link)).raise_for_status()


def test_c15_one_battle_on_screen_and_one_typed_in_through_a_restart(visit, client, tmp_path):
    with Serving(tmp_path) as serving:
        links = new_war(client, serving, umpired=False, tables=True)
        send(client, links["blue"], url=serving.url)
        send(client, links["red"], BOTH, serving.url)
        red = visit(f"{serving.url}war#{links['red']}", **DESK)
        blue = visit(f"{serving.url}war#{links['blue']}", **PHONE)
        expect(red.locator("#layers .arrow.attack")).to_have_count(2)
        expect(red.locator(".battles")).to_contain_text("The map still shows the turn's start")
        for label in ("0201", "0204"):
            tap(red, card(red, label), "Fight it on the table")
            expect(card(blue, label)).to_contain_text("Asks for the table: red")
            tap(blue, card(blue, label), "Fight it on the table")
        assert blue.evaluate("document.documentElement.scrollWidth") <= 390

        card(blue, "0204").get_by_role("link", name="Print a briefing").click()
        expect(blue.locator("h1")).to_contain_text("South against Moat")
        blue.check("[name=holder][value=blue]")
        blue.fill("[name='destroyed.red.armour']", "2")
        serving.kill(gently=False)
        blue.once("dialog", lambda dialog: dialog.accept())
        blue.get_by_role("button", name="Send the result").click()
        expect(blue.locator("#result-problems")).to_contain_text("does not answer")
        serving.start()
        blue.reload()
        expect(blue.locator("[name='destroyed.red.armour']")).to_have_value("2")
        assert blue.evaluate("document.documentElement.scrollWidth") <= 390
        blue.once("dialog", lambda dialog: dialog.accept())
        blue.get_by_role("button", name="Send the result").click()
        expect(card(blue, "0204")).to_contain_text("Waiting for: red")
        expect(card(red, "0204")).to_contain_text("armour 2")
        tap(red, card(red, "0204"), "Agree to this result")

        card(red, "0201").get_by_role("button", name="Play on screen").click()
        expect(title(red)).to_be_visible()
        card(blue, "0201").get_by_role("link", name="Go to the table").click()
        blue.once("dialog", lambda dialog: dialog.accept())
        blue.get_by_role("button", name="Concede").click()
        expect(red.locator("#fought")).to_contain_text("North advances")
        red.get_by_role("link", name="Back to the campaign").click()
        expect(red.locator(".heading")).to_contain_text("Turn 2")
        expect(red.locator(".dispatch")).to_contain_text("Result on the table: North advances")


def test_c15_umpire_picks_one_battle_rolls_the_rest_and_types_its_result(visit, client, serving):
    page, _ = on_the_table(visit, client, serving)
    tap(page, page, "Roll the rest")
    expect(card(page, "0204")).to_contain_text("Left to the dice")
    card(page, "0201").get_by_role("link", name="Print a briefing").click()
    page.check("[name=holder][value=red]")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Send the result").click()
    expect(page.locator(".dispatch")).to_contain_text("Result on the table: North (red) advances")
    tap(page, page, "Publish the turn")
    expect(page.locator(".heading")).to_contain_text("Turn 2")


def on_the_table(visit, client, serving):
    """The umpire's page, and the card of a battle that it has sent to the table."""
    links = new_war(client, serving)
    send(client, links["umpire"], BOTH)
    page = visit(f"war#{links['umpire']}", **DESK)
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, page, "Choose battles for the table")
    tap(page, card(page, "0201"), "Fight it on the table")
    return page, card(page, "0201")


def test_c26_typed_result_shows_its_cost_and_is_not_sent_unless_confirmed(visit, client, serving):
    page, battle = on_the_table(visit, client, serving)
    battle.get_by_role("link", name="Print a briefing").click()
    gate = page.locator("[data-army=Gate]")
    gate.locator("input").first.fill("999")
    expect(gate.locator("output")).to_have_text("—")
    for count in gate.locator("input").all():
        count.fill(count.get_attribute("max"))
    stake = re.search(r"Units at stake: (\d+)", gate.inner_text())[1]
    expect(gate.locator("output")).to_have_text(stake)

    asked = []
    page.get_by_role("group", name="Who won the game?").get_by_label("North").check()
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Send the result").click()
    assert asked[0].splitlines()[:3] == [
        "Won the game: North",
        "North — Units lost: 0",
        f"Gate — Units lost: {stake}",
    ]
    page.get_by_role("link", name="Campaign").click()
    expect(battle).to_contain_text("It is to be fought on the table")


def test_briefing_prints_on_two_pages(visit, client, serving):
    page, battle = on_the_table(visit, client, serving)
    battle.get_by_role("link", name="Print a briefing").click()
    expect(page.locator(".roster")).to_have_count(2)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2


def test_c25_companion_says_how_to_set_out_a_battles_table(visit, client, serving):
    page, battle = on_the_table(visit, client, serving)
    battle.get_by_role("button", name="Companion").click()
    for fact in ("The table is", "deploys within 8″", "across, 27″ up", "Gate. Units at stake"):
        expect(page.locator("#mission")).to_contain_text(fact)
    expect(page.locator("#forces").get_by_text("r1.1")).to_be_visible()


def test_c15_battle_page_leads_to_a_briefing_a_typed_result_and_a_game(visit, serving):
    page = visit(serving.host_link, **DESK)
    page.get_by_role("link", name="Battle", exact=True).click()
    page.get_by_role("link", name="Fight it on the table").click()
    expect(page.locator(".roster")).to_have_count(2)
    page.select_option("#unit", "cm")
    expect(page.locator("#sheet")).to_contain_text("120 cm × 90 cm")
    page.check("[name=holder][value=red]")
    page.fill("[name='destroyed.blue.infantry']", "4")
    page.get_by_role("button", name="Send the result").click()
    expect(page.locator("#report h2")).to_have_text("Result: Red advances")
    page.get_by_role("button", name="Play the computer, as Red").click()
    expect(title(page)).to_contain_text("Red: ")
    expect(page.locator('[data-piece="b1.1"]')).to_be_visible()


def test_hint_on_the_map_gives_orders_with_reasons_to_put_in_the_draft(visit, client, serving):
    page = visit(f"war#{new_war(client, serving)['red']}", **PHONE)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#rule li .hint")).to_have_text(
        [re.compile(r"\w+ \w+")] * 2, timeout=15_000
    )
    expect(page.locator("#rule")).to_contain_text("reinforcements can change any chance")
    page.get_by_role("button", name="Put these in my draft").click()
    expect(page.locator("#draft .good").first).to_be_visible()


def test_hint_on_the_table_lays_out_a_move_and_the_computer_says_why_it_moves(visit, serving):
    link = serving.create({"mission": "lesson", "blue": {"player": "strong"}})["links"]["red"]
    page = visit(f"play#{link}", **DESK)
    page.click("#hint")
    expect(page.locator("#advice p")).to_contain_text(re.compile(r"\(r\d\)"))
    expect(page.locator("#verdict")).to_have_text("This is legal.")
    press(page, "#confirm")
    expect(page.locator(".latest")).to_contain_text("moves")


def test_c15_briefing_comes_as_data_text_and_a_picture_and_a_pictures_refusal_is_worded(
    client, serving
):
    host = {"authorization": f"Bearer {serving.key}"}
    links = client.post("api/campaigns", json={"scenario": strip_of_land()}, headers=host)
    umpire = {"authorization": f"Bearer {links.json()['links']['umpire']}"}

    def get(path, **query):
        return client.get(f"api/campaign/{path}", params=query, headers=umpire)

    assert (
        "не опубликован" in get("report", format="png", lang="ru").json()["problems"][0]["message"]
    )
    wish = {"do": "battles", "turn": 1, "text": "North: attack 0201"}
    assert client.post("api/campaign/act", json=wish, headers=umpire).json()["taken"]
    assert get("briefing").json()["red"]["teams"]["infantry"]
    assert "North" in get("briefing", format="text").text
    assert get("briefing", format="PNG").content.startswith(b"\x89PNG")


def test_finished_war_offers_a_new_one_to_the_host_alone(visit, client, serving):
    links = new_war(client, serving, scenario=strip_of_land(turns=1), umpired=False)
    for side in ("red", "blue"):
        send(client, links[side])
    guest = visit(f"war#{links['blue']}", **DESK)
    expect(guest.locator(".ending")).to_be_visible()
    expect(guest.locator("#again")).to_be_hidden()
    host = visit(serving.host_link, **DESK)
    expect(host.get_by_role("link", name="Play a campaign")).to_be_visible()
    host.goto(f"{serving.url}war#{links['red']}")
    host.get_by_role("link", name="New campaign").click()
    expect(host.get_by_role("button", name="Start the campaign")).to_be_visible()
