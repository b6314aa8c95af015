"""Writes small maps as Tiled would, in each of its formats."""

import base64
import gzip
import json
import struct
import sys
import zlib
from xml.sax.saxutils import quoteattr

from rubezh.app.hex_map import HexMap
from rubezh.files.documents import Document
from rubezh.files.maps import read_upload
from rubezh.files.tiled_terrain import read_matching

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"base64": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstd.compress}
CLASSES = ("plain", "forest", "water", "hills")  # of the gids from 1
LAND = {
    "name": "land",
    "tilewidth": 32,
    "tiles": [{"id": n, "type": c} for n, c in enumerate(CLASSES)],
}
BARE = {"name": "art", "tilewidth": 32, "tileheight": 28, "columns": 2, "image": "art.png"}
_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "properties": "property"}
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}


def gids(picture):
    """From rows of digits, between spaces."""
    return [[int(mark) for mark in row] for row in picture.split()]


def patch(rows, encoding="csv", **more):
    data = [gid for row in rows for gid in row]
    if encoding in PACKERS:
        data = base64.b64encode(PACKERS[encoding](struct.pack(f"<{len(data)}I", *data))).decode()
    return {"width": len(rows[0]), "height": len(rows), "data": data} | more


def layer(rows=None, encoding="csv", **more):
    fields = {"type": "tilelayer", "name": "ground"}
    if encoding != "xml":
        fields["encoding"] = "base64" if encoding in PACKERS else "csv"
    if encoding in ("gzip", "zlib", "zstd"):
        fields["compression"] = encoding
    rows = gids(rows) if isinstance(rows, str) else rows
    return fields | (patch(rows, encoding) if rows else {}) | more


def objects(*things, **more):
    return {"type": "objectgroup", "name": "places", "objects": list(things)} | more


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def chart(*layers, layout="flat_odd", tileset=LAND, **more):
    is_flat, first = layout.startswith("flat"), layers[0] if layers else {}
    return {
        "type": "map",
        "orientation": "hexagonal",
        "width": first.get("width", 10),
        "height": first.get("height", 10),
        "tilewidth": 32 if is_flat else 28,
        "tileheight": 28 if is_flat else 32,
        "hexsidelength": 16,
        "staggeraxis": "x" if is_flat else "y",
        "staggerindex": layout.split("_")[1],
        "tilesets": [{"firstgid": 1} | tileset],
        "layers": list(layers),
    } | more


def as_json(data):
    return json.dumps(data, ensure_ascii=False, indent=1)


def as_xml(data, tag="map"):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _element(tag, data)


def _element(tag, data):
    data, inside = dict(data), []
    if tag in ("map", *_LAYER_TAGS.values()):
        del data["type"]
    if "data" in data or "chunks" in data:
        packing = {key: data.pop(key) for key in ("encoding", "compression") if key in data}
        cells = _cells(data.pop("data", []), packing) + "".join(
            _tag(
                "chunk",
                {k: v for k, v in each.items() if k != "data"},
                _cells(each["data"], packing),
            )
            for each in data.pop("chunks", ())
        )
        inside.append(_tag("data", packing, cells))
    if isinstance(data.get("value"), dict):
        data["properties"] = properties(**data.pop("value"))
    if "image" in data:
        inside.append(_tag("image", {"source": data.pop("image")}))
    if "polygon" in data:
        points = " ".join(f"{each['x']},{each['y']}" for each in data.pop("polygon"))
        inside.append(_tag("polygon", {"points": points}))
    if "text" in data:
        inside.append(_tag("text", {}, data.pop("text")["text"]))
    for key, name in _TAGS.items():
        if listed := "".join(_element(name, each) for each in data.pop(key, ())):
            inside.append(_tag(key, {}, listed) if key == "properties" else listed)
    inside += [_element(_LAYER_TAGS[each["type"]], each) for each in data.pop("layers", ())]
    if "visible" in data:
        data["visible"] = int(data["visible"])
    return _tag(tag, data, "".join(inside))


def _cells(data, packing):
    if not packing:
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in data)
    return data if isinstance(data, str) else ",".join(map(str, data))


def _tag(tag, attributes, inside=""):
    values = {
        key: str(v).lower() if isinstance(v, bool) else str(v) for key, v in attributes.items()
    }
    listed = "".join(f" {key}={quoteattr(value)}" for key, value in values.items())
    return f"<{tag}{listed}>\n{inside}</{tag}>\n"


WRITERS = {"tmx": as_xml, "tmj": as_json}


def read(data, ending="tmx", tiles=None, **tilesets):
    """As an upload, from a map's data or its text."""
    text = data if isinstance(data, str) else WRITERS[ending](data)
    files = [Document(text, f"valley.{ending}")]
    files += [Document(content, name) for name, content in tilesets.items()]
    return HexMap(read_upload(files, read_matching(tiles)), "en")


def rows_of(hex_map):
    return " ".join(hex_map.scenario()["map"]["rows"])


def notes_of(hex_map):
    return [note["cause"] for note in hex_map.to_dict()["notes"]]
