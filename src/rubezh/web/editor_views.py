"""What the scenario editor is given. Its draft is a scenario's data, with each name a mapping."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, get_args

from rubezh.campaign.generator import LEAST_SIZE, SIDE_IDS, generate
from rubezh.campaign.hexes import Grid, Layout
from rubezh.campaign.scenario import LETTERS, MAX_SIDE, NO_HEX, NOBODY, Map, Scenario, SideEntry
from rubezh.core.fields import Between, Name
from rubezh.core.refusals import BadInputError
from rubezh.core.text import Text
from rubezh.files.documents import Document, opened
from rubezh.files.maps import draft_from
from rubezh.files.requests import read_request
from rubezh.files.scenario_writing import scenario_data, scenario_text
from rubezh.files.scenarios import SCENARIOS, read_scenario, scenario_from
from rubezh.present import drawing, editor_words, map_drawing
from rubezh.present.language import Speaker
from rubezh.present.play_json import Json

Extent = Annotated[int, Between(1, MAX_SIDE)]


@dataclass(frozen=True)
class Start:
    """A shipped scenario; else, with a seed, a generated one; else a blank map."""

    shipped: Name = ""
    seed: Name | None = None
    columns: Extent = 20
    rows: Extent = 15
    layout: Layout = "flat_odd"
    sides: Annotated[int, Between(min(LEAST_SIZE), max(LEAST_SIZE))] = 2


def page_values(say: Speaker) -> dict[str, object]:
    marks, colours = map_drawing.TERRAIN_SIGNS, map_drawing.TERRAIN_COLOURS
    look = {
        "layouts": {layout: _geometry(layout) for layout in get_args(Layout)},
        "terrain": {
            letter: {"name": name, "colour": colours[name], "sign": marks.get(name, "")}
            for letter, name in LETTERS.items()
        },
        "sides": [
            {"id": side, "colour": colour, "mark": mark}
            for side, (colour, mark) in zip(SIDE_IDS, map_drawing.SIDE_STYLES, strict=True)
        ],
        "margin": map_drawing.MARGIN,
        "paper": drawing.PAPER,
        "ink": drawing.INK,
        "faint": drawing.FAINT,
        "ruled": drawing.RULED,
        "void": map_drawing.VOID,
        "hatching": map_drawing.HATCHING,
        "noHex": NO_HEX,
        "nobody": NOBODY,
    }
    return {
        "look": look,
        "shipped": {name: say.text(read_scenario(name).name) for name in SCENARIOS.names},
        "labels": editor_words.labels(say),
        "side_counts": list(LEAST_SIZE),
        "scenario": Scenario,
        "side": SideEntry,
    }


def _geometry(layout: Layout) -> Json:
    """The centres of the first three hexes each way, after which the pattern only repeats."""
    grid = Grid(layout, 3, 3, [(x, y) for x in range(3) for y in range(3)])
    centres = [[grid.centre(grid.label(x, y)) for y in range(3)] for x in range(3)]
    return {
        "centres": [[[axis * map_drawing.SIDE for axis in at] for at in line] for line in centres],
        "hexagon": map_drawing.hexagon(grid.is_flat),
        "rampart": map_drawing.hexagon(grid.is_flat, 8.4),
    }


def started(say: Speaker, document: Document) -> Json:
    try:
        start = read_request(Start, document)
        if start.shipped:
            scenario = scenario_from(start.shipped)
        elif start.seed is not None:
            scenario = generate(start.seed, start.columns, start.rows, start.sides)
        else:
            scenario = _blank(say, start)
    except BadInputError as error:
        return {"problems": [editor_words.of_start(say, each) for each in error.problems]}
    return {"draft": draft_of(scenario)}


def opened_file(say: Speaker, document: Document) -> Json:
    with opened(document) as data:
        return {"draft": draft_of(draft_from(data))}


def checked(say: Speaker, document: Document) -> Json:
    _, problems = _read(say, document)
    return {"problems": problems}


def finished(say: Speaker, document: Document) -> Json:
    """As data to play, and as text to download."""
    scenario, problems = _read(say, document)
    if scenario is None:
        return {"problems": problems}
    return {
        "title": say.text(scenario.name),
        "data": scenario_data(scenario),
        "text": scenario_text(scenario),
    }


def _read(say: Speaker, document: Document) -> tuple[Scenario | None, list[Json]]:
    draft = document.data()
    try:
        return scenario_from(draft), []
    except BadInputError as error:
        return None, [editor_words.of_draft(say, draft, each) for each in error.problems]


def _blank(say: Speaker, start: Start) -> Scenario:
    chart = Map((next(iter(LETTERS)) * start.columns,) * start.rows, start.layout)
    sides = tuple(SideEntry(side) for side in SIDE_IDS[: start.sides])
    return Scenario(Text(**{say.lang: say("New scenario")}), chart, sides)


def draft_of(scenario: Scenario) -> Json:
    """Owners are all on the map of owners, and none on a place, so that a brush can change them."""
    draft, grid = asdict(scenario), scenario.map.grid
    owners = [list(row) for row in scenario.map.owners or (NOBODY * grid.columns,) * grid.rows]
    numbers = {side.id: str(number) for number, side in enumerate(scenario.sides, 1)}
    for place in draft["map"]["places"]:
        if owner := place.pop("owner"):
            x, y = grid.cells[place["hex"]]
            owners[y][x] = numbers[owner]
    draft["map"]["owners"] = ["".join(row) for row in owners]
    return dict(_without_blanks(draft))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _without_blanks(inner)
            for key, inner in value.items()
            if inner or key in ("fog", "places", "armies")
        }
    return [_without_blanks(each) for each in value] if isinstance(value, tuple) else value
