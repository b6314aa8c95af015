"""The editor's form for a Tiled map: the map as it stands, and a terrain for each tile."""

from rubezh.campaign.scenario import LETTERS
from rubezh.core.refusals import BadInputError
from rubezh.files.map_requests import read_map_request
from rubezh.files.maps import MapFile, read_upload
from rubezh.files.tiled_terrain import SKIP
from rubezh.present import map_drawing, map_survey, problems
from rubezh.present.language import Speaker
from rubezh.present.map_survey_drawing import layers
from rubezh.present.play_json import Json
from rubezh.present.terms import capital
from rubezh.web.editor_views import draft_of
from rubezh.web.rendering import render


def matching(say: Speaker, body: bytes) -> Json:
    """With a `draft` once the map can be used. The form's rows come before anything is chosen."""
    files, chosen = read_map_request(body)
    read = read_upload(files, chosen)
    box = " ".join(map(str, map_drawing.extent(read.draft.map.grid)))
    return _readiness(say, read) | {
        "title": say.text(read.draft.name),
        "size": map_survey.size_line(say, read),
        "box": box,
        "ground": layers(say, read, labelled=False),
        "notes": [{"message": line} for line in map_survey.note_lines(say, read.notes, False)],
        "wanted": [use.tile.key for use in read.wanted],
        "rows": "" if chosen else _rows(say, read, box),
    }


def _rows(say: Speaker, read: MapFile, box: str) -> str:
    grid = read.draft.map.grid
    # Path data that a round stroke turns into a disc.
    dots = {at: "M{:.0f} {:.0f}h0".format(*map_drawing.centre(grid, at)) for at in grid.cells}
    return render(
        "tiled_rows.html",
        say,
        uses=sorted(read.tiles, key=lambda use: (bool(use.tile.terrain), -len(use.hexes))),
        box=box,
        outline="".join(dots.values()),
        dots=lambda use: "".join(map(dots.__getitem__, use.hexes)),
        hex_count=lambda use: map_survey.hex_count(say, len(use.hexes)),
        terrains=LETTERS.values(),
        skip=SKIP,
    )


def _readiness(say: Speaker, read: MapFile) -> Json:
    if read.wanted:
        return {"status": say("Tiles without a terrain: {count}.", count=len(read.wanted))}
    try:
        return {"status": "", "draft": draft_of(read.scenario())}
    except BadInputError as error:
        return {"status": capital(problems.cause(say, error.problems[0]))}
