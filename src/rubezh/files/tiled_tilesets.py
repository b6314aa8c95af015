"""The tiles that a Tiled map uses, as its tilesets describe them."""

import os
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import PureWindowsPath
from typing import NamedTuple

from rubezh.core.fields import MAX_NAME_LENGTH
from rubezh.core.refusals import BadInputError, Problem
from rubezh.files.documents import Document
from rubezh.files.tiled_markup import MAX_TILED_BYTES, Entry, root_of
from rubezh.files.tiled_terrain import likely, naming, slug

MAX_TILESETS = 100
# Gives the tileset at a path in a map, or None; told whether the file's name alone would do.
# It is the reader's only way to another file.
Finder = Callable[[str, bool], Document | None]


class Tile(NamedTuple):
    """`terrain` is what the tileset states. `box` is the tile's part of the `image`."""

    tileset: str
    id: int
    name: str = ""
    terrain: str | None = None
    suggestion: str | None = None
    image: str = ""
    box: tuple[int, int, int, int] | None = None

    @property
    def key(self) -> str:
        return f"{self.tileset}:{self.id}"


def file_name(path: str | None) -> PureWindowsPath:
    """The last part of a path that was written on any system. macOS may part й into two signs."""
    return PureWindowsPath(unicodedata.normalize("NFC", PureWindowsPath(path or "").name))


def among(documents: Iterable[Document]) -> Finder:
    """Looks only at these, by name, in whichever of Tiled's formats."""
    named = {file_name(each.name).name.casefold(): each for each in documents}
    stems = {file_name(name).stem: each for name, each in named.items()}

    def find(source: str, by_name: bool) -> Document | None:
        name = file_name(source.casefold())
        return (named.get(name.name) or stems.get(name.stem)) if by_name else None

    return find


def beside(map_path: str) -> Finder:
    """Looks where the map says, and then in the map's own folder."""
    room = MAX_TILED_BYTES

    def find(source: str, by_name: bool) -> Document | None:
        nonlocal room
        for relative in (source.replace("\\", "/"), *[file_name(source).name] * by_name):
            # Not a pipe or a device, which could be read for ever.
            if os.path.isfile(path := os.path.join(os.path.dirname(map_path), relative)):
                document = Document.open(os.path.normpath(path), max(room, 0))
                room -= len(document.text)
                return document
        return None

    return find


class Tileset:
    """An outer one is known by its file's name, which is the same whether it is found or not."""

    def __init__(self, reference: Entry, find: Finder, notes: list[Problem]) -> None:
        self._reference, self._find, self._notes = reference, find, notes
        self.first = reference.whole("firstgid", 1, least=0)
        name = file_name(reference.text("source")).stem or reference.text("name")
        self.name = slug(name[:MAX_NAME_LENGTH]) or "tiles"
        self.has_namesake = False

    @cached_property
    def entry(self) -> Entry:
        if not self._reference.text("source"):
            return self._reference
        source = str(self._reference.fields["source"])  # a path is not tidied as text is
        name, cause = file_name(source).name, "tileset_missing"
        try:
            if document := self._find(source, not self.has_namesake):
                cause, root = "tileset_unread", root_of(document)
                if root.text("type") in ("tileset", "") and "tilewidth" in root:
                    return root
        except BadInputError:
            cause = "tileset_unread"
        self._notes.append(self._reference.problem(cause, given=name))
        return Entry({}, None)

    @cached_property
    def _described(self) -> dict[int, Entry]:
        return {tile.whole("id"): tile for tile in self.entry.entries("tiles")}

    def tile(self, gid: int, layer_name: str) -> Tile:
        number = gid - self.first
        entry = self._described.get(number, Entry({}, None))
        properties = entry.properties()
        name, terrain = naming(entry.text("class") or entry.text("type"), properties)
        own_image = file_name(entry.text("image"))
        clues = (name, own_image.stem, *(value for _, value in properties), layer_name)
        return Tile(
            self.name,
            number,
            (name or own_image.stem)[:MAX_NAME_LENGTH],
            terrain,
            None if terrain else likely(clues),
            own_image.name or file_name(self.entry.text("image")).name,
            None if own_image.name else self._box(number),
        )

    def _box(self, number: int) -> tuple[int, int, int, int]:
        keys = ("tilewidth", "tileheight", "margin", "spacing", "columns")
        width, height, margin, spacing, columns = (self.entry.whole(key, 0) for key in keys)
        row, column = divmod(number, columns or 1)
        return margin + column * (width + spacing), margin + row * (height + spacing), width, height


class Tilesets:
    """Reads an outer tileset only if the map uses it. `notes` has those that could not be read."""

    def __init__(self, chart: Entry, find: Finder) -> None:
        self.notes: list[Problem] = []
        references = chart.entries("tilesets")
        if len(references) > MAX_TILESETS:
            raise chart.refusal("list_too_long", "tilesets", limit=MAX_TILESETS)
        listed = [Tileset(each, find, self.notes) for each in references]
        if all(each.first > 1 for each in listed):
            listed.append(Tileset(Entry({}, None), find, self.notes))
        self._all = sorted(listed, key=lambda each: each.first)
        counts, names = Counter(each.name for each in listed), set()
        for number, tileset in enumerate(self._all, 1):
            tileset.has_namesake = counts[tileset.name] > 1
            while tileset.name in names:
                tileset.name += f"_{number}"
            names.add(tileset.name)

    def holding(self, gid: int) -> Tileset:
        return self._all[bisect_right(self._all, gid, key=lambda each: each.first) - 1]
