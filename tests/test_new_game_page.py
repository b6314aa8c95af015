"""The page that starts a game, in a browser."""

import pytest
import shapely
from playwright.sync_api import expect

from rubezh.files.missions import read_mission

METRIC = """
name: Ford
unit: cm
table: [120, 80]
objectives: [{name: Stone, at: [100, 40]}]
red: {zone: [[0, 0], [120, 0], [120, 20], [0, 20]], company: picket}
blue: {zone: [[0, 60], [120, 60], [120, 80], [0, 80]], company: picket}
terrain:
  - {kind: impassable, outline: [[20, 35], [40, 35], [40, 45], [20, 45]]}
"""


@pytest.fixture
def new_game(visit, serving):
    def open_page(query="", **options):
        page = visit(serving.host_link, **{"viewport": {"width": 1400, "height": 1000}} | options)
        page.route("**/play*", lambda route: route.fulfill(body=""))
        page.goto(f"{serving.url}new{query}")
        expect(page.locator(".terrain")).to_have_count(10)
        return page

    return open_page


@pytest.fixture
def started(serving, client):
    """Presses Start, and gives what was sent, and the game as the host's list has it."""

    def start(page):
        with page.expect_request("**/api/games*") as sent:
            page.click("#start")
        page.wait_for_url("**/play*")
        link = page.url.partition("#")[2]
        games = client.get("/api/games", headers={"authorization": f"Bearer {serving.key}"})
        (game,) = (each for each in games.json()["games"] if link in each["links"].values())
        return sent.value.post_data_json, game

    return start


def open_file(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def downloaded_terrain(page):
    with page.expect_download() as download:
        page.click("#download")
    return [shapely.Polygon(each.outline) for each in read_mission(download.value.path()).terrain]


def test_one_click_starts_a_game_against_the_computer(new_game, started):
    _, game = started(new_game())
    assert (game["mission"], game["mode"]) == ("Crossroads", "screen")
    assert game["players"] == {"red": "human", "blue": "strong"}


def test_a_real_table_is_set_out_by_touch_and_shared(new_game, started):
    page = new_game("?mode=companion", viewport={"width": 390, "height": 844}, has_touch=True)
    page.tap("#editing summary")
    expect(page.locator("#map")).to_have_class("editing")
    x, y = middle(page.locator(".terrain[data-kind=building]").first)
    touch = page.context.new_cdp_session(page)
    for kind, down in (("Start", 0), ("Move", 20), ("Move", 40), ("End", None)):
        points = [] if down is None else [{"x": x, "y": y + down}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator("#edited")).to_be_visible()
    inches = 40 * 74 / page.locator("#map").bounding_box()["width"]
    page.click(".language")
    expect(page.locator(".terrain")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    sent, game = started(page)
    assert (game["mode"], next(iter(game["links"]))) == ("companion", "both")
    corner = sent["mission"]["terrain"][1]["outline"][0]
    assert corner == pytest.approx([29.5, 15 - inches], abs=0.3)


def test_a_designer_opens_a_mission_and_sets_out_its_terrain(new_game, started):
    page = new_game()
    open_file(page, "#open", "ford.yaml", METRIC.replace("impassable", "impasable"))
    expect(page.locator("#file-problems")).to_contain_text("ford.yaml, line 9")
    open_file(page, "#open", "ford.yaml", METRIC)
    expect(page.locator("#orders")).to_contain_text("120 cm × 80 cm")
    page.click("#editing summary")
    expect(page.locator("#map")).to_have_class("editing")
    piece, problems = page.locator(".terrain"), page.locator("#map-problems")

    drag(page, middle(piece), middle(page.locator("#over .base")))
    expect(problems).to_contain_text("Stone: the objective does not fit here")
    page.click("#start")
    page.click("#undo")
    expect(problems).to_be_empty()

    (x, y), (_, top) = middle(piece), middle(page.locator("[data-handle=turn]"))
    drag(page, (x, top), (x + 100, y))
    assert downloaded_terrain(page)[0].bounds == pytest.approx((25, 30, 35, 50), abs=0.3)
    grip = middle(page.locator("[data-handle=resize]"))
    drag(page, grip, (grip[0] + 30, grip[1]))
    assert downloaded_terrain(page)[0].area > 300
    corner = page.locator("[data-handle=corner]").first
    drag(page, middle(corner), (x + 200, y))
    expect(problems).to_contain_text("Terrain: the outline crosses itself")

    page.click("#reset")
    page.click("[data-add=building]")
    piece.first.focus()
    for key in ("ArrowUp", "ArrowUp", "Enter", "ArrowLeft"):
        page.keyboard.press(key)
    page.click("[data-add=woods]")
    page.keyboard.press("Delete")
    page.fill("#name", "<b>Ford")
    page.click("#store")
    expect(page.locator("#mission")).to_have_value("saved:<b>Ford")
    page.reload()
    expect(piece).to_have_count(2)

    sent, game = started(page)
    assert (game["mission"], sent["mission"]["unit"]) == ("<b>Ford", "cm")
    river, building = sent["mission"]["terrain"]
    assert river["outline"] == [[17.5, 40], [40, 40], [40, 50], [20, 50]]
    assert shapely.Polygon(building["outline"]).area == pytest.approx(12.5 * 10)


def test_companies_players_and_rules_are_chosen(new_game, started):
    page = new_game()
    page.get_by_role("link", name="Build a company").click()
    page.get_by_label("Company name").fill("=1+1")
    page.go_back()
    page.select_option("[name=red]", "builder")
    open_file(
        page, "[data-open=blue]", "b.json", '{"name": "B", "platoons": [{"teams": "rifles"}]}'
    )
    expect(page.locator("[name=blue]")).to_have_value("file:b.json")
    open_file(page, "#open-rules", "far.yaml", "table: {objective_reach: 6}")
    expect(page.locator("#rules")).to_contain_text("objective_reach = 6")
    page.locator("#orders [data-rule]").first.click()
    expect(page.locator("#rule")).to_contain_text("Victory")
    page.keyboard.press("Escape")
    page.select_option("[name=side]", "blue")
    page.select_option("[name=bot]", "random")
    page.get_by_label("Centimetres").check()

    sent, game = started(page)
    assert game["companies"] == {"red": "=1+1", "blue": "B"}
    assert game["players"] == {"red": "random", "blue": "human"}
    assert (sent["unit"], sent["rules"]["table"]["objective_reach"]) == ("cm", 6)

    page.go_back()
    page.get_by_label("each with a secret link").check()
    assert started(page)[1]["links"].keys() == {"red", "blue"}


def test_a_visitor_is_told_how_to_get_in(visit):
    page = visit("new")
    expect(page.locator("#guest")).to_be_visible()
    page.click("#start")
    expect(page.locator("#problems")).to_contain_text("only the host can do this")


def test_sides_are_named_by_role_and_the_suggested_company_is_listed_once(new_game):
    page = new_game()
    page.select_option("#mission", "shipped:hold-the-line")
    expect(page.locator("[name=side] option")).to_have_text(["Red attacks", "Blue defends"])
    expect(page.locator("[name=red] option", has_text="Tank company")).to_have_count(1)
    expect(page.locator("[name=red] option", has_text="Rifle company")).to_have_count(1)
