"""Reads a hexagonal map made in Tiled."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from rubezh.campaign.hexes import Layout
from rubezh.campaign.scenario import LETTERS, NO_HEX, Map
from rubezh.core.names import plain_name
from rubezh.core.refusals import Problem
from rubezh.core.text import Text
from rubezh.files.documents import Document
from rubezh.files.tiled_layers import Numbers, Painting, layers_of, painting_of
from rubezh.files.tiled_markup import Entry, has_tiled_name, root_of
from rubezh.files.tiled_places import Ruler, places_of, text_of
from rubezh.files.tiled_terrain import REST, SKIP, slug
from rubezh.files.tiled_tilesets import Finder, Tile, Tilesets, file_name

MAX_TILES = 1000
_LETTER_OF = {name: letter for letter, name in LETTERS.items()}
_STAND_IN = next(iter(LETTERS))
_ONLY_IN_TILED = re.compile(r'"(tilesets|tilewidth|orientation)"\s*:')


class TileUse(NamedTuple):
    """A tile, and every hex that it lies on. `handle` is its shortest key on this map.

    It `is_wanted` if it has no terrain, and somewhere no tile with a terrain covers it.
    """

    tile: Tile
    handle: str
    terrain: str | None
    hexes: list[str]
    is_wanted: bool


class TiledMap(NamedTuple):
    """`unmatched` has the hexes of unknown terrain, for which `chart` holds only a stand-in."""

    name: Text
    chart: Map
    origin: tuple[int, int]
    tiles: tuple[TileUse, ...]
    unmatched: dict[str, TileUse]
    notes: list[Problem]


def is_tiled(document: Document) -> bool:
    first = document.text.lstrip()[:1]
    return (
        has_tiled_name(document)
        or first == "<"
        or (first == "{" and bool(_ONLY_IN_TILED.search(document.text)))
    )


def is_tileset(document: Document) -> bool:
    """By its look, so that a broken tileset is still not taken for the map."""
    return not re.search(r'<map\b|"layers"\s*:', document.text) and bool(
        re.search(r'<tileset\b|"tilewidth"\s*:', document.text)
        or (document.name or "").lower().endswith((".tsx", ".tsj"))
    )


def read_tiled(document: Document, find: Finder, matching: Mapping[str, str]) -> TiledMap:
    root = _hexagonal(document)
    layers, tilesets = layers_of(root), Tilesets(root, find)
    painting = painting_of(root, layers)
    tiles, stack = _tiles(root, painting, tilesets)
    handles = _handles(root, tiles, matching)
    terrains = [_terrain(tile, matching) for tile in tiles]
    shown, wanted = _from_above(stack, terrains)

    letters = [NO_HEX, *(_LETTER_OF.get(terrain or "", _STAND_IN) for terrain in terrains)]
    rows = tuple("".join(row) for row in np.array(letters)[shown].tolist())
    chart = Map(rows, _layout(root, painting.origin))
    grid = chart.grid
    labels = [grid.label(x, y) for y in range(grid.rows) for x in range(grid.columns)]
    uses = [
        TileUse(tile, handles[n], terrains[n], [labels[at] for at in cells], n + 1 in wanted)
        for n, (tile, cells) in enumerate(zip(tiles, _cells(stack, len(tiles)), strict=True))
    ]
    tops = zip(labels, shown.ravel().tolist(), strict=True)
    unmatched = {label: uses[n - 1] for label, n in tops if n and not terrains[n - 1]}

    notes = _layer_notes(root, painting) + _idle_keys(root, tiles, matching)
    if any("objects" in layer.entry for layer in layers):
        places, left_out = places_of(layers, Ruler(root, grid, painting.origin), tilesets)
        chart, notes = replace(chart, places=places), notes + left_out
    name = text_of(_stated_name(root) or file_name(root.source).stem)
    return TiledMap(name, chart, painting.origin, tuple(uses), unmatched, tilesets.notes + notes)


def _hexagonal(document: Document) -> Entry:
    root = root_of(document)
    if is_tileset(document):
        raise root.refusal("only_a_tileset")
    if "orientation" not in root:
        raise root.refusal("not_a_map")
    if root.text("orientation").lower() != "hexagonal":
        raise root.refusal("not_hexagonal", given=root.text("orientation"))
    for key, choices in (("staggeraxis", ("x", "y")), ("staggerindex", ("odd", "even"))):
        if key in root and root.text(key).lower() not in choices:
            raise root.refusal("unknown_choice", key, given=root.text(key), choices=choices)
    return root


def _layout(root: Entry, origin: tuple[int, int]) -> Layout:
    """Counting from an odd column or row makes the odd ones even."""
    is_flat = root.text("staggeraxis").lower() == "x"
    is_odd = (root.text("staggerindex").lower() != "even") != bool(origin[not is_flat] % 2)
    return cast(Layout, f"{'flat' if is_flat else 'pointy'}_{'odd' if is_odd else 'even'}")


def _stated_name(root: Entry) -> str:
    keys = ("name", "title", "название", "имя")
    return next((value for names, value in root.properties() if plain_name(names[0]) in keys), "")


def _tiles(root: Entry, painting: Painting, tilesets: Tilesets) -> tuple[list[Tile], Numbers]:
    """The tiles in use, and the painting with each one's number in that list, from 1."""
    layer_of: dict[int, str] = {}
    for layer, ids in zip(painting.layers, painting.tiles, strict=True):
        layer_of = dict.fromkeys(np.unique(ids).tolist(), layer.entry.text("name")) | layer_of
        if len(layer_of.keys() - {0}) > MAX_TILES:
            raise root.refusal("too_many_tiles", limit=MAX_TILES)
    gids = sorted(layer_of.keys() - {0})
    tiles = [tilesets.holding(gid).tile(gid, layer_of[gid]) for gid in gids]
    return tiles, np.searchsorted([0, *gids], painting.tiles)


def _handles(root: Entry, tiles: list[Tile], matching: Mapping[str, str]) -> list[str]:
    """A bare id will do, unless two tilesets have it in use."""
    uses = Counter(tile.id for tile in tiles)
    for tile in tiles:
        if uses[tile.id] > 1 and str(tile.id) in matching:
            keys = ", ".join(each.key for each in tiles if each.id == tile.id)
            raise root.refusal("which_tileset", given=tile.id, keys=keys)
    is_mixed = len({tile.tileset for tile in tiles}) > 1
    return [tile.key if is_mixed else str(tile.id) for tile in tiles]


def _keys(tile: Tile) -> tuple[str, ...]:
    return tile.key, str(tile.id), slug(tile.name)


def _terrain(tile: Tile, matching: Mapping[str, str]) -> str | None:
    chosen = (matching.get(key) for key in _keys(tile) if key)
    return next(filter(None, chosen), tile.terrain or matching.get(REST))


def _idle_keys(root: Entry, tiles: list[Tile], matching: Mapping[str, str]) -> list[Problem]:
    """Those that may be misspelt. One file may match all of a tileset, for several maps."""
    known = {REST, *(key for tile in tiles for key in _keys(tile))}
    tilesets = {tile.tileset for tile in tiles}
    return [
        Problem("no_such_tile", (), {"given": key}, source=root.source)
        for key in matching
        if key not in known and not key.isdigit() and key.partition(":")[0] not in tilesets
    ]


def _from_above(stack: Numbers, terrains: list[str | None]) -> tuple[Numbers, set[int]]:
    """The highest tile of each cell that is not skipped, and the tiles that want a terrain."""
    counts = np.array([False, *(terrain != SKIP for terrain in terrains)])
    is_unknown = np.array([False, *(terrain is None for terrain in terrains)])
    shown, is_settled = np.zeros_like(stack[0]), np.zeros(stack[0].shape, bool)
    wanted: set[int] = set()
    for layer in stack[::-1]:
        shown = np.where((shown == 0) & counts[layer], layer, shown)
        wanted.update(np.unique(layer[is_unknown[layer] & ~is_settled]).tolist())
        is_settled |= counts[layer] & ~is_unknown[layer]
    return shown, wanted


def _cells(stack: Numbers, tiles: int) -> list[list[int]]:
    """For each tile, the cells that hold it in any layer, counted along the rows."""
    lies = np.zeros((tiles + 1, stack[0].size), bool)
    for layer in stack:
        lies[layer.ravel(), np.arange(layer.size)] = True
    return [np.flatnonzero(cells).tolist() for cells in lies[1:]]


def _layer_notes(root: Entry, painting: Painting) -> list[Problem]:
    notes = []
    for layer in painting.layers:
        name, (x, y) = layer.entry.text("name"), (abs(layer.offset.real), abs(layer.offset.imag))
        if not layer.is_visible:
            notes.append(layer.entry.problem("layer_hidden", given=name))
        if 2 * x > root.whole("tilewidth", 0) or 2 * y > root.whole("tileheight", 0):
            notes.append(layer.entry.problem("layer_offset", given=name))
    return notes
