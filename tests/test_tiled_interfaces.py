"""Maps through the command line, Python and JSON."""

import io
import json
import re
import shlex
from xml.etree import ElementTree

import pytest
from PIL import Image
from tiled_support import BARE, LAND, as_json, as_xml, chart, layer, objects, properties

import rubezh
from rubezh.present import map_drawing

TOWN = {"name": "Osk <b>&", "x": 16, "y": 14, "properties": properties(points=2)}
VALLEY = chart(layer("1231 1051 1111"), objects(TOWN), tileset={"source": "land.tsx"})
ARMIES = """name: War
map:
  places: [{hex: "0403", name: Dorn, points: 1}]
sides:
  - {id: north, armies: [{name: First, hex: "0101", infantry: 5}]}
  - {id: south, armies: [{name: Second, hex: "0403", infantry: 5}]}
"""


@pytest.fixture(autouse=True)
def valley(folder):
    (folder / "valley.tmx").write_text(as_xml(VALLEY))
    (folder / "land.tsx").write_text(as_xml(LAND, "tileset"))


def test_command_python_and_json_agree(command, client, folder):
    expected = rubezh.load_map("valley.tmx", {4: "town"}).to_dict()
    assert (expected["hexes"], expected["borders"], expected["unmatched"]) == (11, 17, [])
    (folder / "tiles.yaml").write_text("land:4: город", encoding="utf-8")
    for tiles in ("4=town", "tiles.yaml"):
        assert (
            json.loads(command("map", "valley.tmx", "--tiles", tiles, "--format", "json")[1])
            == expected
        )
    files = {"land.tsj": as_json(LAND), "valley.tmj": as_json(VALLEY)}
    assert client.post("/api/map", json={"files": files, "tiles": {"4": "town"}}).json() == expected


def test_an_upload_leads_the_server_to_no_file(client, folder):
    (folder / "tiles.yaml").write_text("rest: plain")
    text = as_xml(VALLEY | {"tilesets": [{"firstgid": 1, "source": str(folder / "land.tsx")}]})
    named = {"files": {str(folder / "valley.tmx"): text}}
    for answer in (client.post("/api/map", content=text), client.post("/api/map", json=named)):
        assert answer.json()["terrain"] == {}
        assert [note["cause"] for note in answer.json()["notes"]] == ["tileset_missing"]
    assert "draft" not in client.post("/panel/editor/tiled", json=named).json()
    for options, cause in [
        ({"content": text, "params": {"tiles": str(folder / "tiles.yaml")}}, "not_a_matching"),
        ({"json": named | {"tiles": str(folder / "tiles.yaml")}}, "not_mapping"),
        ({"content": str(folder / "valley.tmx")}, "not_a_map"),
        ({"json": {"files": {"a.tmx": text, "b.tmx": text}}}, "one_map"),
        ({"content": text, "params": {"format": "yaml"}}, "tileset_missing"),
    ]:
        answer = client.post("/api/map", **options)
        assert (answer.status_code, answer.json()["problems"][0]["cause"]) == (422, cause)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_guesses_are_offered_as_an_option_and_never_taken_unasked(command, folder, lang):
    tiles = [{"id": 0, "image": "grass_1.png"}, {"id": 1, "type": "road"}]
    (folder / "a.tmx").write_text(
        as_xml(chart(layer("11"), layer("02"), tileset=BARE | {"tiles": tiles}))
    )
    status, printed, _ = command("map", "a.tmx", "--lang", lang)
    assert (status, command("map", "a.tmx", "--output", "a.yaml")[0]) == (0, 2)
    assert not (folder / "a.yaml").exists()
    option = shlex.split(printed.splitlines()[-1])
    assert "    . .\n" in command("map", "a.tmx", *option, "--format", "yaml")[1]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_written_scenario_plays_once_its_armies_are_uncommented(command, folder, lang):
    write = ("map", "valley.tmx", "--tiles", "4=town", "--output", "war.yaml", "--lang", lang)
    assert command(*write)[0] == 0
    assert command("map", "war.yaml")[1].startswith("valley: 4 × 3, 11 hexes, 17 borders")
    status, _, errors = command("campaign", "new", "war.yaml")
    assert status == 2 and re.match(r"war.yaml, line \d+: sides\[1\].armies: ", errors)
    text = (folder / "war.yaml").read_text(encoding="utf-8").replace("  # -", "  -")
    (folder / "war.yaml").write_text(text, encoding="utf-8")
    assert "already exists" in command(*write[:-2])[2]
    assert rubezh.load_scenario("war.yaml").map.rows == (".f~.", ".xt.", "....")
    assert command("campaign", "new", "war.yaml")[0] == 0


def test_a_campaign_takes_its_map_from_tiled_and_its_armies_from_a_scenario(command, folder):
    new = ("campaign", "new", "armies.yaml", "--map", "valley.tmx", "--players", "south=greedy")
    (folder / "armies.yaml").write_text(ARMIES.replace('"0101"', '"0202"'))
    assert "valley.tmx: tile 4, in hex 0302, has no terrain." in command(*new)[2]
    assert (
        "armies.yaml, line 5: sides[1].armies[1].hex: there is no hex"
        in command(*new, "--tiles", "4=town")[2]
    )
    (folder / "armies.yaml").write_text(ARMIES)
    status, _, notes = command(*new, "--tiles", "4=town,forrest=hills")
    assert status == 0 and "“forrest” is matched to a terrain, but is no tile" in notes
    (folder / "orders.txt").write_text("First move 0202")
    assert "there is no hex" in "".join(
        command("campaign", "orders", "orders.txt", "--side", "north")[1:]
    )
    (folder / "orders.txt").write_text("First move 0102")
    assert command("campaign", "orders", "orders.txt", "--side", "north")[0] == 0
    assert command("campaign", "publish")[0] == 0
    command("campaign", "map", "--side", "north", "--output", "turn.svg")
    picture = (folder / "turn.svg").read_text(encoding="utf-8")
    for shown in ('data-hex="0102"', "Osk &lt;b&gt;&amp;", "Dorn"):
        assert shown in picture


def test_a_tiled_map_alone_lacks_only_armies(command):
    errors = command("campaign", "new", "valley.tmx", "--tiles", "4=town")[2]
    assert errors.splitlines()[0] == "valley.tmx: sides[1].armies: this is required."


def test_our_own_maps_are_read_whole_or_bare(command, folder):
    assert rubezh.load_map("first-war").to_dict()["hexes"] == 54
    (folder / "bare.yaml").write_text("rows: |\n  . f\n  x ~\nowners: ['13', '..']")
    assert command("map", "bare.yaml")[1].startswith("bare: 2 × 2, 3 hexes, 2 borders")
    (folder / "bare.yaml").write_text("layout: flat_odd\nrows: ['..', '.']")
    assert command("map", "bare.yaml")[2].startswith("bare.yaml, line 2: rows[2]: this row has 1")
    assert command("map", "river-front", "--output", "copy.yaml")[0] == 0
    assert rubezh.load_scenario("copy.yaml") == rubezh.load_scenario("river-front")


def test_a_picture_tells_land_from_no_hex_and_from_an_unmatched_tile(command, folder):
    status, _, errors = command("map", "valley.tmx", "--output", "a.png")
    assert status == 0 and '--tiles "4=?"' in errors
    svg = ElementTree.fromstring(rubezh.load_map("valley.tmx").export("svg"))
    assert {"4", "Osk <b>&"} <= {each.text for each in svg.iter()}
    left, top, width, _ = map(float, svg.get("viewBox").split())
    picture = Image.open(io.BytesIO((folder / "a.png").read_bytes())).convert("RGB")
    grid = rubezh.load_scenario("first-war").map.grid

    def colour(label):
        x, y = map_drawing.centre(grid, label)
        at = ((x - 6.5 - left) * picture.width / width, (y - top) * picture.width / width)
        return "#{:02x}{:02x}{:02x}".format(*picture.getpixel(at))

    assert colour("0102") == map_drawing.TERRAIN_COLOURS["plain"]
    assert map_drawing.HATCHING <= colour("0202") <= map_drawing.VOID
    assert colour("0302") not in (colour("0202"), *map_drawing.TERRAIN_COLOURS.values())
