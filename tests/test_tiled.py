"""Reading Tiled's maps: cells, layouts, terrain and places."""

from itertools import combinations, product
from math import dist
from unicodedata import normalize

import pytest
from tiled_support import (
    BARE,
    LAND,
    PACKERS,
    WRITERS,
    as_json,
    as_xml,
    chart,
    gids,
    layer,
    notes_of,
    objects,
    patch,
    properties,
    read,
    rows_of,
)

import rubezh

LAYOUTS = ("flat_odd", "flat_even", "pointy_odd", "pointy_even")
FORMS = [("tmx", "xml"), *product(WRITERS, ("csv", *PACKERS))]
in_both_formats = pytest.mark.parametrize("ending", WRITERS)


def pixel(layout, x, y):
    """The middle of a cell, where Tiled draws it."""
    line, along = (x, y) if layout.startswith("flat") else (y, x)
    is_shifted = (line % 2 == 1) == layout.endswith("odd")
    point = 24 * line + 16, 28 * along + 14 + 14 * is_shifted
    return point if layout.startswith("flat") else point[::-1]


def places_of(hex_map):
    return {place["name"]: place["hex"] for place in hex_map.to_dict()["places"]}


@pytest.mark.parametrize(("ending", "encoding"), FORMS)
def test_every_encoding_gives_the_same_map_whatever_is_flipped(ending, encoding):
    rows = [[1, 2 | 1 << 31, 0], [3 | 1 << 30, 4 | 1 << 29, 1 | 15 << 28]]
    assert rows_of(read(chart(layer(rows, encoding)), ending)) == ".fx ~h."
    chunks = [patch(rows, encoding, x=-3, y=-2), patch([[0, 2]], encoding, x=0, y=-1)]
    endless = chart(layer(None, encoding, chunks=chunks), infinite=True)
    assert rows_of(read(endless, ending)) == ".fxxx ~h.xf"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("left", "top"), [(0, 0), (-3, -16), (-16, -5), (7, -1), (2, 3)])
def test_hexes_touch_and_objects_lie_as_tiled_draws_them(layout, left, top):
    rows = gids("1101 0111 1110 1001")
    cells = [(left + x, top + y) for y, x in product(range(4), repeat=2) if rows[y][x]]
    # Each lies near the edge of its hex, so that a slip of half a hex would show.
    things = [
        {"name": str(cell), "x": x + 9 * (-1) ** n, "y": y + 9 * (-1) ** (n // 2)}
        for n, cell in enumerate(cells)
        for x, y in [pixel(layout, *cell)]
    ]
    ground = layer(chunks=[patch(rows, x=left, y=top)])
    hex_map = read(chart(ground, objects(*things), layout=layout, infinite=1))
    labels, grid = places_of(hex_map), hex_map.read.draft.map.grid
    assert labels == {str((x, y)): f"{x - left + 1:02}{y - top + 1:02}" for x, y in cells}
    touching = 0
    for one, other in combinations(cells, 2):
        touches = dist(pixel(layout, *one), pixel(layout, *other)) < 30
        assert (labels[str(other)] in grid.neighbours[labels[str(one)]]) == touches
        touching += touches
    found = hex_map.to_dict()
    assert (found["hexes"], found["borders"], found["origin"]) == (11, touching, [left, top])


def test_a_finite_map_keeps_its_coordinates_unless_it_is_too_large():
    assert rows_of(read(chart(layer("000 001")))) == "xxx xx."
    wide = read(chart(layer([[0] * 251 + [1, 2]]), layout="flat_even"))
    assert (rows_of(wide), wide.to_dict()["layout"]) == (".f", "flat_odd")


@in_both_formats
def test_the_highest_tile_counts_through_groups_and_a_hidden_layer_lies_lowest(ending):
    def group(*layers, **more):
        return {"type": "group", "layers": list(layers)} | more

    layers = (
        layer("1110"),
        group(group(layer("0220")), layer("0030")),
        group(layer("4444"), visible=False),
    )
    hex_map = read(chart(*layers), ending)
    assert (rows_of(hex_map), notes_of(hex_map)) == (".f~h", ["layer_hidden"])


@in_both_formats
@pytest.mark.parametrize(
    ("tile", "terrain", "suggestion"),
    [
        ({"class": "Forest"}, "forest", None),
        ({"type": "ГОРЫ_2"}, "mountains", None),
        ({"type": "Посёлок"}, "town", None),
        ({"type": "grass", "properties": properties(Местность="болото")}, "marsh", None),
        ({"properties": properties(terrainType="Hill")}, "hills", None),
        ({"properties": properties(Biome={"cost": 2, "kind": {"is": "Sea"}})}, "water", None),
        ({"properties": properties(water=True, forest=False)}, "water", None),
        ({"properties": properties(тип="лес")}, "forest", None),
        ({"properties": properties(water=True, forest=True)}, None, "water"),
        ({"type": "plain", "properties": properties(terrain="lava")}, None, None),
        ({"properties": properties(resource="wood")}, None, "forest"),
        ({"type": "DarkForest"}, None, "forest"),
        ({"type": "river"}, None, "water"),
        ({"type": "Дорога"}, None, "skip"),
        ({"image": "..\\art\\mountian.png"}, None, "mountains"),
        ({"type": "portal"}, None, None),
    ],
)
def test_terrain_is_taken_only_where_the_tileset_states_it(ending, tile, terrain, suggestion):
    found = read(chart(layer("1"), tileset=BARE | {"tiles": [{"id": 0} | tile]}), ending).to_dict()
    assert (found["tiles"][0]["terrain"], found["tiles"][0]["suggestion"]) == (terrain, suggestion)
    assert found["terrain"] == ({terrain: 1} if terrain else {})
    assert found["unmatched"] == ([] if terrain else ["art:0"])


def test_a_tile_needs_a_terrain_unless_one_with_a_terrain_covers_it():
    data = chart(layer("5617"), layer("1880"))
    assert read(data).unmatched == ["land:5", "land:6", "land:7"]
    with pytest.raises(rubezh.BadInputError, match="tile 5, in hex 0201, has no terrain"):
        read(data).scenario()
    assert read(data, tiles="7=town").unmatched == ["land:6"]
    assert rows_of(read(data, tiles="7=skip, 5=болото; 6=skip")) == ".m.x"
    assert rows_of(read(data, tiles={"Plain": "hills", "*": "water"})) == "h~~~"
    assert notes_of(read(data, tiles="plian=hills,land:99=town,98=town")) == ["no_such_tile"]


def test_tiles_of_two_tilesets_are_told_apart():
    sets = [
        {"firstgid": 1} | BARE,
        {"firstgid": 5, "source": "../My Towns.tsx"},
        {"firstgid": 7} | BARE,
    ]
    data = chart(layer("1267"), tilesets=sets)
    assert read(data).unmatched == ["art:0", "art:1", "my_towns:1", "art_3:0"]
    assert rows_of(read(data, tiles="My Towns:1=town,art:1=forest,rest=plain")) == ".ft."
    with pytest.raises(rubezh.BadInputError, match="art:1, my_towns:1"):
        read(data, tiles="1=town")


def test_an_uploaded_tileset_is_not_taken_for_its_namesake():
    north, south = ({"firstgid": n, "source": f"{n}/land.tsx"} for n in (1, 5))
    files = {"Land.tsx": as_xml(LAND, "tileset")}
    assert read(chart(layer("12"), tilesets=[north]), **files).unmatched == []
    assert len(read(chart(layer("16"), tilesets=[north, south]), **files).unmatched) == 2


def test_letters_saved_as_two_signs_are_read_as_one():
    tileset = as_xml(LAND | {"tiles": [{"id": 0, "type": "тайга"}]}, "tileset")
    files = {normalize("NFD", "мой.tsx"): normalize("NFD", tileset)}
    found = read(chart(layer("1"), tileset={"source": "мой.tsx"}), **files).to_dict()
    assert (found["tiles"][0]["tile"], found["terrain"]) == ("мой:0", {"forest": 1})


def test_a_tilesets_path_keeps_its_spaces(folder):
    (folder / "my  land.tsx").write_text(as_xml(LAND, "tileset"))
    (folder / "a.tmx").write_text(as_xml(chart(layer("2"), tileset={"source": "my  land.tsx"})))
    assert rows_of(rubezh.load_map("a.tmx")) == "f"


def test_a_tile_cannot_be_given_two_terrains():
    with pytest.raises(rubezh.BadInputError, match="“0” is used twice"):
        rubezh.load_map("first-war", "0=marsh,0=town")


def test_json_that_a_script_has_rewritten_may_have_points_in_its_numbers():
    assert rows_of(read(chart(layer([[1.0, 2.0]], width=2.0)), "tmj")) == ".f"


@pytest.mark.parametrize(
    ("path", "text", "notes"),
    [
        ("tiles/land.tsx", as_xml(LAND, "tileset"), []),
        ("tiles/land.tsx", as_json(LAND), []),
        ("maps/land.tsx", as_xml(LAND, "tileset"), []),
        ("land.tsx", as_xml(LAND, "tileset"), ["tileset_missing"]),
        ("tiles/land.tsx", "<tileset", ["tileset_unread"]),
        ("tiles/land.tsx", "<html/>", ["tileset_unread"]),
    ],
)
def test_an_outer_tileset_is_sought_from_the_map_and_may_be_missing(folder, path, text, notes):
    for name in ("maps", "tiles"):
        (folder / name).mkdir()
    (folder / path).write_text(text)
    data = chart(layer("123"), tileset={"source": "..\\tiles\\land.tsx"})
    (folder / "maps/a.tmx").write_text(as_xml(data))
    hex_map = rubezh.load_map("maps/a.tmx")
    assert (hex_map.to_dict()["hexes"], notes_of(hex_map)) == (3, notes)
    assert len(hex_map.unmatched) == 3 * len(notes)


@in_both_formats
def test_an_object_is_a_place_at_its_middle(ending):
    corners = [{"x": 0, "y": 0}, {"x": 48, "y": 0}, {"x": 24, "y": 20}]
    things = objects(
        {"name": "Box", "x": 0, "y": 0, "width": 128, "height": 28},
        {"name": "Turned", "x": 20, "y": 0, "width": 84, "height": 8, "rotation": 90},
        {"name": "Picture", "gid": 1 | 1 << 31, "x": 48, "y": 84, "width": 32, "height": 28},
        {"name": "Wood", "x": 16, "y": 70, "polygon": corners},
        {"text": {"text": "Старый\nброд"}, "x": 88, "y": 28, "properties": properties(Очки=3)},
    )
    moved = objects({"name": "Moved", "x": 0, "y": 0}, offsetx=16, offsety=70)
    hex_map = read(chart(layer("1111 1111 1111"), things, moved), ending)
    assert places_of(hex_map) == {
        "Box": "0301", "Turned": "0102", "Picture": "0303", "Wood": "0203", "Старый брод": "0401",
        "Moved": "0103",
    }  # fmt: skip
    assert {"hex": "0401", "name": {"ru": "Старый брод"}, "points": 3} in hex_map.scenario()["map"][
        "places"
    ]


@in_both_formats
def test_nothing_is_left_out_without_a_note(ending):
    here = {"x": 16, "y": 14}
    things = objects(
        {"name": "Secret base", "visible": False} | here,
        {"name": "Osk", "properties": properties(points="many")} | here,
        {"name": "Twin"} | here,
        {"name": "At sea", "x": 40, "y": 28},
        {"name": "Far", "x": -2384, "y": 14},
        {"template": "town.tx"} | here,
    )
    hex_map = read(chart(layer("10", offsety=40), things), ending)
    assert places_of(hex_map) == {"Osk": "0101"}
    assert notes_of(hex_map) == [
        "layer_offset", "object_hidden", "property_unread", "object_shares_hex", "object_off_map",
        "object_off_map", "template_unread",
    ]  # fmt: skip


def test_a_question_mark_left_in_a_matching_is_answered_in_the_users_language():
    with pytest.raises(rubezh.BadInputError, match=r"«\?» у тайла 8 .* равнина, лес"):
        rubezh.load_map("first-war", "1=лес,8=?", lang="ru")
