"""Opening a Tiled map in the editor, in a browser."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from test_editor_page import COLOUR_AT, editor, saved, spot  # noqa: F401
from tiled_support import BARE, LAND, as_xml, chart, layer, objects, read

import rubezh

TOWN = {"name": "<img src=x>", "x": 16, "y": 14}
VALLEY = as_xml(chart(layer("1231 1051 1111"), objects(TOWN), tileset={"source": "../land.tsx"}))
TILES = [*LAND["tiles"], {"id": 4, "type": "<i>castle"}]
TILESET = as_xml(BARE | {"tiles": TILES}, "tileset")


def choose_files(page, button, **files):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files(
        [
            {
                "name": name.replace("_", "."),
                "mimeType": "image/png" if name.endswith("png") else "application/octet-stream",
                "buffer": content if isinstance(content, bytes) else content.encode(),
            }
            for name, content in files.items()
        ]
    )


def tile(page, number):
    return page.locator(f"[data-tile='land:{number}']")


def use(page):
    page.click("#tiled-use")
    expect(page.locator("#tiled")).to_be_hidden()


def add_armies(page):
    expect(page.locator("#problems li")).to_have_count(2)
    for side, label in [("Red", "0101"), ("Blue", "0403")]:
        page.mouse.click(*spot(page, label))
        page.select_option("#recruiter", label=side)
        page.click("[data-do=addArmy]")


def test_tiles_are_matched_once_without_the_tileset_and_the_map_is_played(editor):
    page = editor()
    choose_files(page, "[data-do=openTiled]", valley_tmx=VALLEY)
    expect(page.locator("#tiled-notes")).to_contain_text("“land.tsx” is missing")
    expect(page.locator("#tiled-use")).to_be_disabled()
    box = page.locator("#tiled-ground text", has_text="2").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tile(page, 2)).to_be_focused()
    tile(page, 2).select_option("water")
    tile(page, 4).select_option("town")
    page.select_option("#tiled-rest select", "plain")
    use(page)
    add_armies(page)
    scenario = saved(page)
    assert scenario.map.rows == ("..~.", ".xt.", "....")
    assert scenario.map.places[0].name.en == TOWN["name"]
    colours = "(at) => new Promise((done) => requestAnimationFrame(() => done((%s)(at))))"
    red, _, blue, _ = page.evaluate(colours % COLOUR_AT, spot(page, "0202"))
    assert abs(red - blue) < 10, "no hex is grey, and neither land nor water is"

    page.reload()
    page.check("[name=tool][value=start]")
    choose_files(page, "[data-do=open]", valley_tmx=VALLEY.replace("1,2,3,1", "1,3,3,1"))
    expect(page.locator("#tiled-keep")).to_be_checked()
    use(page)
    redrawn = saved(page)
    assert (redrawn.map.rows[0], redrawn.sides) == (".~~.", scenario.sides)
    page.click("[data-do=play]")
    expect(page.locator("#about .void")).to_be_visible()


def test_a_tileset_and_its_picture_can_follow_and_a_guess_is_marked(editor):
    page = editor("?lang=ru", viewport={"width": 390, "height": 780})
    choose_files(page, "[data-do=openTiled]", valley_tmx=VALLEY)
    tile(page, 1).select_option("marsh")
    sheet, png = Image.new("RGB", (64, 84)), io.BytesIO()
    sheet.paste((0, 200, 0), (0, 56, 32, 84))
    sheet.save(png, "png")
    choose_files(page, "#tiled-add", land_tsx=TILESET, art_png=png.getvalue())
    guess = page.locator("#tiled-rows .guess")
    expect(guess).to_contain_text("4 <i>castle")
    expect(guess.locator("canvas")).to_be_visible()
    shown = guess.locator("canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(9, 9, 1, 1).data]"
    )
    assert shown == [0, 200, 0, 255]
    assert [tile(page, n).input_value() for n in (0, 1, 2, 4)] == [
        "plain",
        "marsh",
        "water",
        "town",
    ]
    expect(page.locator("#tiled-use")).to_be_enabled()
    expect(page.locator("#tiled-use")).to_be_in_viewport(ratio=1)
    for part in page.locator("#tiled, #tiled-form").all():
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")
    page.click("#tiled-cancel")
    assert saved(page) == rubezh.load_scenario("first-war")


def test_a_square_map_is_refused_and_a_scenario_without_armies_opens(editor, folder):
    page = editor()
    choose_files(page, "[data-do=openTiled]", a_tmx=VALLEY.replace("hexagonal", "orthogonal"))
    expect(page.locator("#start-problems")).to_contain_text(
        "a.tmx, line 2: this map is “orthogonal”"
    )
    (folder / "a.tmx").write_text(VALLEY)
    choose_files(page, "[data-do=open]", a_yaml=rubezh.load_map("a.tmx", "*=hills").export("yaml"))
    expect(page.locator("#problems li")).to_contain_text(["Red: the side has no army", "Blue"])


def test_in_play_a_cell_without_a_tile_has_no_label_and_the_arrows_pass_it(visit, client, serving):
    scenario = read(chart(layer("0101"))).scenario()
    for side, label in zip(scenario["sides"], ("0201", "0401"), strict=True):
        side["armies"] = [{"name": "A", "hex": label, "infantry": 1}]
    host = {"authorization": f"Bearer {serving.key}"}
    links = client.post("api/campaigns", json={"scenario": scenario}, headers=host).json()["links"]
    page = visit(f"war#{links['red']}")
    expect(page.locator("#labels text")).to_have_text(["0201", "0401"])
    steps = """async () => {
      const { beside, firstHex } = await import("./static/war/chart.js");
      return [firstHex(), beside("0201", [1, 0]), beside("0201", [-1, 0])];
    }"""
    assert page.evaluate(steps) == ["0201", "0401", "0201"]


def test_the_new_campaign_page_hands_a_tiled_map_to_the_editor(visit):
    page = visit("new-war")
    expect(page.locator("#about svg")).to_be_visible()
    choose_files(page, "[data-opens=scenario-file]", valley_tmx=VALLEY)
    expect(page.locator("#tiled-size")).to_have_text("4 × 3, 11 hexes, 17 borders")


def test_an_umpire_who_goes_to_the_editor_comes_back_as_the_umpire(visit):
    page = visit("new-war?part=umpire")
    expect(page.locator("#about svg")).to_be_visible()
    page.get_by_role("link", name="Draw your own").click()
    expect(page.locator("#pieces .counter")).to_have_count(5)
    page.click("[data-do=play]")
    expect(page.locator("[data-side=blue]")).to_have_value("human")
    expect(page.locator("[name=part][value=umpire]")).to_be_checked()


@pytest.mark.parametrize("width", [390, 1200])
def test_the_zoom_buttons_cover_no_hex(editor, width):
    page = editor(viewport={"width": width, "height": 780})
    board, zoom = (page.locator(each).bounding_box() for each in ("#board", ".zoom"))
    assert board["x"] + board["width"] <= zoom["x"] <= width - zoom["width"]
