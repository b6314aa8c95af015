"""Reads a map from any file that holds one: a scenario, its `map` alone, or Tiled's."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rubezh.campaign.scenario import Scenario, SideEntry, problems
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.core.ruleset import STANDARD
from rubezh.core.text import Text
from rubezh.files.documents import MAX_BYTES, Document, opened
from rubezh.files.scenario_writing import scenario_data
from rubezh.files.scenarios import SCENARIOS, scenario_from
from rubezh.files.shelf import is_name
from rubezh.files.tiled import TileUse, is_tiled, is_tileset, read_tiled
from rubezh.files.tiled_markup import MAX_TILED_BYTES, one_line
from rubezh.files.tiled_places import text_of
from rubezh.files.tiled_tilesets import Finder, among, beside, file_name
from rubezh.files.validation import MAX_PROBLEMS

MapSource = Mapping[str, Any] | Document | str | os.PathLike[str]
_SIDES = SideEntry("red", Text("Red", "Красные")), SideEntry("blue", Text("Blue", "Синие"))
_UNNAMED = "map"


@dataclass(frozen=True)
class MapFile:
    """A map as it was read. Its `draft` may lack armies, and the terrain of `unmatched` hexes."""

    draft: Scenario
    source: str | None = None
    origin: tuple[int, int] | None = None  # Tiled's column and row of the first hex
    tiles: tuple[TileUse, ...] = ()
    unmatched: Mapping[str, TileUse] = field(default_factory=dict)
    notes: Sequence[Problem] = ()

    @property
    def terrain(self) -> dict[str, str]:
        """Of the hexes where it is known."""
        everywhere = self.draft.map.terrain.items()
        return {label: name for label, name in everywhere if label not in self.unmatched}

    @property
    def wanted(self) -> list[TileUse]:
        return [use for use in self.tiles if use.is_wanted]

    def scenario(self) -> Scenario:
        """Refuses while any hex's terrain is unknown."""
        if not self.draft.map.grid.cells:
            raise BadInputError(Problem("all_skipped", source=self.source))
        if not self.unmatched:
            return self.draft
        missing = [note for note in self.notes if note.cause.startswith("tileset_")]
        listed = [self._unmatched(use) for use in self.wanted[:MAX_PROBLEMS]]
        facts = {"count": len(self.wanted), "given": self.wanted[0].handle}
        raise BadInputError(*missing, *listed, Problem("match_tiles", (), facts))

    def _unmatched(self, use: TileUse) -> Problem:
        name = f"{use.handle} ({use.tile.name})" if use.tile.name else use.handle
        facts = {"given": name, "hex": use.hexes[0]}
        return Problem("unmatched_tile", (), facts, source=self.source)


def read_map(source: MapSource, matching: Mapping[str, str]) -> MapFile:
    """Only a path leads to other files: the outer tilesets of the map there."""
    if isinstance(source, Mapping) or is_name(source, SCENARIOS.names):
        return MapFile(_ours(SCENARIOS.resolved(source), None))
    if isinstance(source, Document):
        return _read(source, among(()), matching)
    return _read(Document.open(source, MAX_TILED_BYTES), beside(os.fspath(source)), matching)


def read_upload(documents: Sequence[Document], matching: Mapping[str, str]) -> MapFile:
    """A map and any of its tilesets, in any order. Nothing is read from the disk."""
    maps = [each for each in documents if not is_tileset(each)] or list(documents[:1])
    if len(maps) != 1:
        raise refusal("one_map", count=len(maps))
    return _read(maps[0], among(each for each in documents if each is not maps[0]), matching)


def _read(document: Document, find: Finder, matching: Mapping[str, str]) -> MapFile:
    if not is_tiled(document):
        if len(document.text) > MAX_BYTES:
            facts = {"limit": MAX_BYTES}
            raise BadInputError(Problem("file_too_large", (), facts, source=document.name))
        return MapFile(_ours(document, document.name), document.name)
    tiled = read_tiled(document, find, matching)
    draft = Scenario(tiled.name or text_of(_UNNAMED), tiled.chart, _SIDES)
    return MapFile(draft, document.name, tiled.origin, tiled.tiles, tiled.unmatched, tiled.notes)


def _ours(source: object, name: str | None) -> Scenario:
    from rubezh.campaign.generator import SIDE_IDS  # slow to load, and not for Tiled's maps

    with opened(source) as data:
        if not isinstance(data, dict) or not {"map", "rows"} & data.keys():
            raise refusal("not_a_map")
        is_bare = "map" not in data
        whole = {
            "name": text_of(one_line(file_name(name).stem) or _UNNAMED).in_language("en"),
            "sides": [{"id": side} for side in SIDE_IDS[: _owners(data.get("map", data))]],
        } | ({"map": data} if is_bare else data)
        try:
            return draft_from(whole)
        except BadInputError as error:
            moved = (replace(each, path=each.path[is_bare:]) for each in error.problems)
            raise BadInputError(*moved) from None


def draft_from(data: object) -> Scenario:
    """Faults in a scenario's sides and armies stop a war, but not the drawing of its map."""
    draft = scenario_from(data, unfinished=True)
    if faults := [each for each in problems(draft, STANDARD) if each.path[0] != "sides"]:
        raise BadInputError(*faults[:MAX_PROBLEMS])
    return draft


def _owners(chart: object) -> int:
    """How many sides a map needs."""
    marks = str(chart.get("owners")) if isinstance(chart, dict) else ""
    return max([len(_SIDES), *(int(mark) for mark in "12345678" if mark in marks)])


@dataclass
class _Edited(Document):
    """Other data in place of a file's. It keeps the text, by which a problem's line is found."""

    edited: Any = None

    def data(self) -> Any:
        return self.edited


def as_scenario(read: MapFile) -> Document:
    """With its sides still to be given armies."""
    return _Edited("", read.source, edited=scenario_data(read.scenario()))


def remapped(scenario: Document | str, read: MapFile) -> Document:
    """The scenario on another map. Its own owners and places stay, and go before the map's."""
    chart = scenario_data(read.scenario())["map"] | {"layout": read.draft.map.layout}
    if isinstance(scenario, str) and not is_name(scenario, SCENARIOS.names):
        scenario = Document.open(scenario)
    with opened(SCENARIOS.resolved(scenario)) as data:
        if not isinstance(data, dict):
            raise refusal("not_a_scenario")
    own = data["map"] if isinstance(data.get("map"), dict) else {}
    places = own["places"] if isinstance(own.get("places"), list) else []
    taken = {str(each.get("hex")).lstrip("0") for each in places if isinstance(each, dict)}
    drawn = [each for each in chart.get("places", ()) if each["hex"].lstrip("0") not in taken]
    edited = {"name": asdict(read.draft.name)} | data
    edited["map"] = chart | own | {key: chart[key] for key in ("rows", "layout")}
    edited["map"]["places"] = places + drawn
    file = scenario if isinstance(scenario, Document) else Document("", scenario)
    return _Edited(file.text, file.name, file.is_json, edited)
