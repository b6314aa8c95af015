"""`rubezh map`."""

import sys
from pathlib import Path
from typing import Literal

from rubezh.app.language import speaker_for
from rubezh.cli.output import document, format_for, show, unused
from rubezh.cli.parsing import Command
from rubezh.present.language import later

_ENDINGS = {"png": "png", "svg": "svg", "yaml": "yaml", "yml": "yaml", "json": "json"}


def describe(
    file: str,
    /,
    *,
    tiles: str | None = None,
    format: Literal["text", "json", "yaml", "png", "svg"] = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app.maps import HexMap
    from rubezh.files.maps import read_map
    from rubezh.files.tiled_markup import MAX_TILED_BYTES
    from rubezh.files.tiled_terrain import read_matching
    from rubezh.present.map_survey import remarks

    form = format_for(format, output, _ENDINGS)
    read = read_map(document(file, MAX_TILED_BYTES), read_matching(tiles, "--tiles"))
    # A scenario may have been given armies since, and a tileset is an input too.
    is_precious = form == "yaml" or Path(output or "").suffix.lower() in (".tsx", ".tsj")
    show(HexMap(read, lang).export(form), unused(output) if is_precious else output, file, tiles)
    if form not in ("text", "json"):
        print(remarks(speaker_for(lang), read), end="", file=sys.stderr)


COMMANDS: dict[str, Command] = {
    "map": (describe, later("Describe or draw a map, ours or Tiled's, or make it a scenario.")),
}
