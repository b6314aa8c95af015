"""`rubezh map`, and the map of `rubezh campaign new`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rubezh.app.language import speaker_for
from rubezh.cli.output import document, format_for, show, unused
from rubezh.cli.parsing import Command
from rubezh.core.refusals import refusal
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.files.documents import Document
    from rubezh.files.maps import MapFile

_ENDINGS = {"png": "png", "svg": "svg", "yaml": "yaml", "yml": "yaml", "json": "json"}


def _read(file: str, tiles: str | None) -> "MapFile":
    from rubezh.files.maps import read_map
    from rubezh.files.tiled_markup import MAX_TILED_BYTES
    from rubezh.files.tiled_terrain import read_matching

    read = read_map(document(file, MAX_TILED_BYTES), read_matching(tiles, "--tiles"))
    if tiles and read.origin is None:
        raise refusal("only_for_tiled", ("--tiles",))
    return read


def describe(
    file: str,
    /,
    *,
    tiles: str | None = None,
    format: Literal["text", "json", "yaml", "png", "svg"] = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app.hex_map import HexMap
    from rubezh.present.map_survey import remarks

    form = format_for(format, output, _ENDINGS)
    read = _read(file, tiles)
    # A scenario may have been given armies since, and a tileset is an input too.
    is_precious = form == "yaml" or Path(output or "").suffix.lower() in (".tsx", ".tsj")
    show(HexMap(read, lang).export(form), unused(output) if is_precious else output, file, tiles)
    if form not in ("text", "json"):
        print(remarks(speaker_for(lang), read), end="", file=sys.stderr)


def on_map(
    scenario: str, chart: str | None, tiles: str | None, lang: str | None
) -> "Document | str":
    """For `campaign new`. A Tiled map may stand for a scenario that has no armies yet."""
    from rubezh.files.tiled_markup import has_tiled_name

    if chart is None and not has_tiled_name(scenario):
        if tiles:
            raise refusal("only_for_tiled", ("--tiles",))
        return document(scenario)
    from rubezh.files.maps import as_scenario, remapped
    from rubezh.present.map_survey import remarks

    read = _read(chart or scenario, tiles)
    source = remapped(document(scenario), read) if chart else as_scenario(read)
    print(remarks(speaker_for(lang), read), end="", file=sys.stderr)
    return source


COMMANDS: dict[str, Command] = {
    "map": (describe, later("Describe or draw a map, ours or Tiled's, or make it a scenario.")),
}
