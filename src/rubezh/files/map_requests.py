"""Reads what a client sends about a map: its file alone, or JSON with that and its tilesets."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from rubezh.core.fields import Length
from rubezh.files.documents import Document
from rubezh.files.tiled_markup import MAX_TILED_BYTES, root_of
from rubezh.files.tiled_terrain import read_matching, typed_matching
from rubezh.files.tiled_tilesets import MAX_TILESETS
from rubezh.files.validation import validated

MAX_REQUEST_BYTES = 2 * MAX_TILED_BYTES  # a map, and as much again of tilesets
_IS_UPLOAD = re.compile(r'\s*\{\s*"(files"|tiles"\s*:\s*\{)')


@dataclass(frozen=True)
class Upload:
    """`files` has the text of a map and of any of its tilesets, by name."""

    files: Annotated[dict[str, str], Length(1, 1 + MAX_TILESETS)]
    tiles: dict[str, str] = field(default_factory=dict)


def read_map_request(body: bytes, tiles: str = "") -> tuple[list[Document], dict[str, str]]:
    """The files, and the matching of tiles to terrain. Nothing here is taken for a path."""
    whole, matching = Document.decode(body, limit=MAX_REQUEST_BYTES), typed_matching(tiles)
    if not _IS_UPLOAD.match(whole.text):
        return [Document.decode(body, limit=MAX_TILED_BYTES)], matching
    upload = validated(Upload, root_of(whole).fields)
    files = [
        Document.decode(text.encode(errors="replace"), name, limit=MAX_TILED_BYTES)
        for name, text in upload.files.items()
    ]
    return files, read_matching(upload.tiles) | matching
