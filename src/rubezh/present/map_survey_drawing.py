"""A map without armies, as a picture. A hex of unknown terrain shows its tile's number."""

from collections.abc import Iterator

from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.view import picture_of
from rubezh.campaign.world import Setup, World
from rubezh.core.ruleset import STANDARD
from rubezh.files.maps import MapFile
from rubezh.present import map_drawing
from rubezh.present.drawing import CENTRED, INK, PAPER, text
from rubezh.present.language import Speaker
from rubezh.present.map_survey import terrain_counts
from rubezh.present.terms import capital, term
from rubezh.present.war_pictures import Key, framed

UNKNOWN = "#f3c6dc"  # no terrain is pink
_MOST_NUMBERED = 10_000


def layers(say: Speaker, read: MapFile, labelled: bool) -> str:
    grid = read.draft.map.grid
    picture = picture_of(Setup(STANDARD, read.draft), World(), UMPIRE)
    left, top, width, height = map_drawing.extent(grid)
    paint = f'class="unknown" fill="{UNKNOWN}" stroke="#b07b96" stroke-width=".3"'
    return "".join((
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>',
        map_drawing.terrain_layer(grid, read.terrain),
        map_drawing.stamped(grid, read.unmatched, map_drawing.hexagon(grid.is_flat), paint),
        *(_numbers(read) if len(read.unmatched) <= _MOST_NUMBERED else ()),
        map_drawing.situation_layer(picture),
        map_drawing.labels_layer(grid) if labelled else "",
        map_drawing.counters_layer(say, picture),
    ))  # fmt: skip


def _numbers(read: MapFile) -> Iterator[str]:
    for label, use in read.unmatched.items():
        x, y = map_drawing.centre(read.draft.map.grid, label)
        yield text(x, y + 2, str(use.tile.id), 7, INK, CENTRED)
        if use.handle == use.tile.key:
            yield text(x, y + 5, use.tile.tileset[:10], 2.4, INK, CENTRED)


def survey_svg(say: Speaker, read: MapFile) -> str:
    swatch = f"M0 0{map_drawing.hexagon(True, 6)}"
    keys = [
        Key(map_drawing.TERRAIN_COLOURS[name], swatch, f"{capital(term(say, name))}: {count}")
        for name, count in terrain_counts(read).items()
    ]
    if read.unmatched:
        keys.append(Key(UNKNOWN, swatch, say("Unknown: {count}", count=len(read.unmatched))))
    title = say.text(read.draft.name)
    return framed(read.draft.map.grid, title, keys, lambda labelled: layers(say, read, labelled))
