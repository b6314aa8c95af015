"""Loads a campaign's map by itself. Its readers are imported on use, for a quick start."""

from typing import TYPE_CHECKING

from rubezh.app.language import worded

if TYPE_CHECKING:
    from rubezh.app.hex_map import HexMap
    from rubezh.files.maps import MapSource
    from rubezh.files.tiled_terrain import MatchingSource


@worded
def load_map(
    source: "MapSource", tiles: "MatchingSource" = None, *, lang: str | None = None
) -> "HexMap":
    """Reads a Tiled map or a scenario's. `tiles` gives tiles their terrain: `{4: "forest"}`."""
    from rubezh.app.hex_map import HexMap
    from rubezh.files.maps import read_map
    from rubezh.files.tiled_terrain import read_matching

    return HexMap(read_map(source, read_matching(tiles)), lang)
