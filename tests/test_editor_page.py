"""The scenario editor, in a browser."""

import json

import pytest
from playwright.sync_api import expect
from tiled_support import as_xml, chart, layer

from rubezh.campaign.generator import generate
from rubezh.files.scenarios import read_scenario
from rubezh.present.map_drawing import centre

ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.getElementById("marks").getScreenCTM());
  return [point.x, point.y];
}"""
COLOUR_AT = """([x, y]) => {
  const canvas = document.getElementById("ground"), box = canvas.getBoundingClientRect();
  return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
}"""
GRID = read_scenario("river-front").map.grid  # the usual layout, and larger than any drawn here


@pytest.fixture
def editor(visit):
    def open_page(query="", **options):
        page = visit(f"editor{query}", **{"viewport": {"width": 1200, "height": 800}} | options)
        expect(page.locator("#pieces .counter")).to_have_count(5)
        return page

    return open_page


def spot(page, label):
    return page.evaluate(ON_SCREEN, centre(GRID, label))


def drag(page, start, end):
    page.mouse.move(*spot(page, start))
    page.mouse.down()
    page.mouse.move(*spot(page, end), steps=2)
    page.mouse.up()


def take(page, tool):
    page.check(f"[name=tool][value={tool}]")


def saved(page):
    with page.expect_download() as download:
        page.click("[data-do=save]")
    return read_scenario(download.value.path())


def test_a_game_master_draws_a_war_from_a_blank_map_and_plays_it(editor):
    page = editor("?lang=en")
    page.fill("[name=columns]", "8")
    page.fill("[name=rows]", "5")
    page.click("[data-do=blank]")
    problems = page.locator("#problems li")
    expect(problems).to_contain_text(["red: the side has no army", "blue: the side has no army"])

    take(page, "paint")
    for brush, start, end in [("rows ~", "0401", "0404"), ("owners 2", "0801", "0805")]:
        page.check(f"[name=brush][value='{brush}']")
        drag(page, start, end)
    take(page, "hex")
    for side, label in [("red", "0202"), ("blue", "0803")]:
        page.mouse.click(*spot(page, label))
        page.select_option("#recruiter", label=side)
        page.click("[data-do=addArmy]")
    page.fill("#armies [data-key=armour]", "3")
    page.fill("#place [data-key='name.en']", "Osk")
    page.fill("#place [data-key=points]", "2")

    drag(page, "0202", "0402")
    expect(problems).to_have_text(["red, Army 1, Hex: hex 0402 is impassable."])
    expect(page.locator(".position")).to_have_attribute("aria-invalid", "true")
    page.click("[data-do=undo]")
    expect(problems).to_have_count(0)

    page.reload()
    war = saved(page)
    assert war.map.rows == ("...~....",) * 4 + ("........",)
    assert war.map.owners == (".......2",) * 5
    assert [(p.hex, p.name.en, p.points) for p in war.map.places] == [("0803", "Osk", 2)]
    assert [(a.hex, a.size) for s in war.sides for a in s.armies] == [("0202", 6), ("0803", 9)]

    page.route("**/new-war*", lambda route: route.fulfill(body=""))
    page.click("[data-do=play]")
    page.wait_for_url("**/new-war?scenario=editor&lang=en")
    assert read_scenario(json.loads(page.evaluate("localStorage['rubezh.scenario']"))) == war


def test_a_generated_war_loses_a_side_and_the_others_keep_their_land(editor):
    page = editor()
    page.select_option("[name=side_count]", "8")
    page.fill("[name=seed]", "spring")
    page.click("[data-do=generate]")
    expect(page.locator("#start-problems")).to_have_text("Rows: must be at least 19, not 15.")
    page.select_option("[name=side_count]", "3")
    page.click("[data-do=generate]")
    expect(page.locator("#pieces .counter")).to_have_count(15)
    whole = generate("spring", 20, 15, 3)
    assert saved(page) == whole

    take(page, "sides")
    page.locator("[data-do=removeSide]").first.click()
    war = saved(page)
    assert war.sides == whole.sides[1:]
    assert dict(war.map.owner_numbers()) == {
        h: n - 1 for h, n in whole.map.owner_numbers() if n > 1
    }


def test_a_bad_file_is_refused_with_its_line_and_the_draft_stays(editor):
    page = editor()
    with page.expect_file_chooser() as chooser:
        page.click("[data-do=open]")
    text = b"name: Ford\nturns: soon\n"
    chooser.value.set_files({"name": "ford.yaml", "mimeType": "text/yaml", "buffer": text})
    refusal = "ford.yaml, line 2: turns: must be a whole number, not “soon”."
    expect(page.locator("#start-problems")).to_contain_text(refusal)
    assert saved(page) == read_scenario("first-war")


def test_the_keyboard_paints_and_carries_an_army(editor):
    page = editor()
    take(page, "paint")
    page.focus("#board")
    for key in ("Enter", "Shift+ArrowDown", "ArrowDown", "ArrowRight", "Enter", "Control+z"):
        page.keyboard.press(key)
    take(page, "hex")
    page.focus("#board")
    for key in ("ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    war = saved(page)
    assert [row[:2] for row in war.map.rows[:3]] == ["f.", "f.", "t."]
    assert war.sides[0].armies[0].hex == "0403"


def test_on_a_phone_one_finger_paints_and_two_only_zoom(editor):
    page = editor(viewport={"width": 390, "height": 780}, has_touch=True)
    touch = page.context.new_cdp_session(page)

    def swipe(*moments):
        for kind, points in zip(
            ("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True
        ):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    take(page, "paint")
    swipe([spot(page, "0501")], [spot(page, "0503")])
    before = spot(page, "0901")[0] - spot(page, "0101")[0]
    swipe([(170, 200), (220, 200)], [(120, 200), (270, 200)])
    assert spot(page, "0901")[0] - spot(page, "0101")[0] > 2 * before
    assert "".join(saved(page).map.rows).count("f") == 5 + 3
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_picture_is_moved_under_the_hexes_and_is_never_sent(editor):
    page, sent = editor(), []
    dark = page.locator(".masthead").screenshot()
    page.on("request", lambda request: sent.append(request.post_data_buffer or b""))
    take(page, "picture")
    page.set_input_files(
        "#picture-file", {"name": "a.png", "mimeType": "image/png", "buffer": dark}
    )
    page.fill("[name=height]", "20")
    drag(page, "0504", "0501")
    page.reload()
    expect(page.locator("[name=height]")).to_have_value("20")
    page.wait_for_function(f"at => ({COLOUR_AT})(at)[0] < 150", arg=spot(page, "0501"))
    assert page.evaluate(COLOUR_AT, spot(page, "0504"))[0] > 200
    assert sent and all(len(body) < 2000 and b"PNG" not in body for body in sent)


def test_places_that_a_smaller_tiled_map_has_no_hex_for_are_left_out(editor):
    page = editor()
    small = as_xml(chart(layer("11 11")))
    with page.expect_file_chooser() as chooser:
        page.click("[data-do=openTiled]")
    chooser.value.set_files({"name": "a.tmx", "mimeType": "text/xml", "buffer": small.encode()})
    page.check("#tiled-keep")
    page.click("#tiled-use")
    expect(page.locator("#problems")).to_contain_text("there is no hex")
    expect(page.locator("#pieces .place")).to_have_count(0)
