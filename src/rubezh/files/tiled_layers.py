"""A Tiled map's layers, out of their groups, and the tile in each cell of each."""

import base64
import sys
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rubezh.campaign.scenario import MAX_SIDE
from rubezh.files.documents import MAX_DEPTH
from rubezh.files.tiled_markup import Entry

MAX_LAYERS = 100
MAX_CELLS = 2_000_000  # in all layers, empty or not; each unpacks to 4 bytes
TILE_BITS = 0x0FFFFFFF  # the four above these flip and turn the picture
_LEAST_CHUNK = 64  # a smaller one is as much work
_COMPRESSIONS = ("gzip", "zlib", "zstd")
Numbers = NDArray[np.int64]


class Layer(NamedTuple):
    """`offset` is in pixels. It and `is_visible` take in the groups around the layer."""

    entry: Entry
    offset: complex
    is_visible: bool

    @property
    def has_tiles(self) -> bool:
        return "data" in self.entry or "chunks" in self.entry


class Painting(NamedTuple):
    """`tiles` has a global tile id, or 0, by layer from the lowest, row and column.

    `origin` is Tiled's column and row of the first cell.
    """

    tiles: Numbers
    origin: tuple[int, int]
    layers: list[Layer]


def layers_of(chart: Entry) -> list[Layer]:
    layers = []
    for layer in _inside(Layer(chart, 0, True), 0):
        layers.append(layer)
        if len(layers) > MAX_LAYERS:
            raise layer.entry.refusal("too_many_layers", limit=MAX_LAYERS)
    return layers


def _inside(group: Layer, depth: int) -> Iterator[Layer]:
    if depth > MAX_DEPTH:
        raise group.entry.refusal("too_deep", limit=MAX_DEPTH)
    for entry in group.entry.entries("layers"):
        offset = group.offset + complex(entry.real("offsetx"), entry.real("offsety"))
        layer = Layer(entry, offset, group.is_visible and entry.is_visible)
        if "layers" in entry:
            yield from _inside(layer, depth + 1)
        else:
            yield layer


def painting_of(chart: Entry, layers: list[Layer]) -> Painting:
    """Hidden layers go beneath the rest, so that the map plays as it looks."""
    layers = sorted((each for each in layers if each.has_tiles), key=lambda each: each.is_visible)
    patches, room = [], MAX_CELLS
    for level, layer in enumerate(layers):
        packing = _packing(layer.entry)
        for patch in layer.entry.entries("chunks") or [layer.entry]:
            if "data" not in patch:
                continue
            width, height = (
                (patch if key in patch else chart).whole(key, least=0)
                for key in ("width", "height")
            )
            room -= max(width * height, _LEAST_CHUNK)
            if room < 0:
                raise patch.refusal("too_many_cells", limit=MAX_CELLS)
            ids = _ids(packing, patch, width * height) & TILE_BITS
            if (filled := np.flatnonzero(ids)).size:
                x, y = filled % width + patch.whole("x", 0), filled // width + patch.whole("y", 0)
                patches.append((level, x, y, ids[filled]))
    if not patches:
        raise chart.refusal("no_tiles")
    xs, ys = (np.concatenate(each) for each in list(zip(*patches, strict=True))[1:3])
    left, top, columns, rows = _frame(chart, xs, ys)
    tiles = np.zeros((len(layers), rows, columns), np.int64)
    for level, x, y, ids in patches:
        tiles[level, y - top, x - left] = ids
    return Painting(tiles, (left, top), layers)


def _frame(chart: Entry, xs: Numbers, ys: Numbers) -> tuple[int, int, int, int]:
    """A finite map keeps its size if it can, so that labels follow Tiled's own coordinates."""
    left, top, right, bottom = int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max())
    if chart.text("infinite").lower() not in ("1", "true") and min(left, top) >= 0:
        width, height = chart.whole("width", 0), chart.whole("height", 0)
        if right < width <= MAX_SIDE and bottom < height <= MAX_SIDE:
            return 0, 0, width, height
    columns, rows = right - left + 1, bottom - top + 1
    if max(columns, rows) > MAX_SIDE:
        ends = {"first": f"{left}, {top}", "last": f"{right}, {bottom}"}
        raise chart.refusal("map_too_wide", columns=columns, rows=rows, limit=MAX_SIDE, **ends)
    return left, top, columns, rows


def _packing(layer: Entry) -> tuple[str, str, str]:
    """Its name, encoding and compression."""
    encoding = layer.text("encoding").lower() or "csv"
    if encoding not in ("csv", "base64"):
        raise layer.refusal("unknown_choice", "encoding", given=encoding, choices=("csv", "base64"))
    compression = layer.text("compression").lower()
    if compression not in ("", *_COMPRESSIONS):
        choice = {"given": compression, "choices": _COMPRESSIONS}
        raise layer.refusal("unknown_choice", "compression", **choice)
    return layer.text("name"), encoding, compression


def _ids(packing: tuple[str, str, str], patch: Entry, count: int) -> Numbers:
    data, (name, encoding, compression) = patch.fields["data"], packing
    try:
        if encoding == "base64" and isinstance(data, str):
            packed = base64.b64decode("".join(data.split()), validate=True)
            ids = np.frombuffer(_unpacked(packed, compression, 4 * count + 4), "<u4")
        else:
            ids = _listed(data.rstrip(",").split(",", count) if isinstance(data, str) else data)
    except (ValueError, OverflowError):
        raise patch.refusal("damaged_layer", given=name) from None
    if len(ids) != count:
        raise patch.refusal("layer_size", given=name, count=count)
    return ids.astype(np.int64)


def _listed(cells: object) -> NDArray[np.uint32]:
    if not isinstance(cells, list) or not (kinds := set(map(type, cells))) <= {int, float, str}:
        raise ValueError
    if float in kinds and not all(float(cell).is_integer() for cell in cells):
        raise ValueError
    return np.array(list(map(int, cells)), np.uint32)


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """Stops at `most` bytes, however many the data would make."""
    if not compression:
        return packed
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    either_header = zlib.MAX_WBITS | 32
    stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(either_header)
    try:
        content: bytes = stream.decompress(packed, most)
    except (zlib.error, zstd.ZstdError):
        raise ValueError from None
    if len(content) < most and not stream.eof:
        raise ValueError
    return content
