"""What can be asked of a map that has been read: ours, or one made in Tiled."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from rubezh.app.language import speaker_for, worded
from rubezh.core.refusals import refusal
from rubezh.files.maps import MapFile
from rubezh.files.scenario_writing import scenario_data
from rubezh.present import map_survey

MapFormat = Literal["text", "json", "yaml", "png", "svg"]


@dataclass(frozen=True)
class HexMap:
    """It can be played once no tile is `unmatched`."""

    read: MapFile
    lang: str | None = None

    def __repr__(self) -> str:
        return f"<HexMap {map_survey.size_line(speaker_for('en'), self.read)}>"

    @property
    def unmatched(self) -> list[str]:
        return [use.tile.key for use in self.read.wanted]

    def to_dict(self) -> dict[str, Any]:
        return map_survey.as_json(speaker_for(self.lang), self.read)

    def scenario(self) -> dict[str, Any]:
        """Data in a scenario file's shape, for its `sides` to be given armies."""
        return _scenario(self.read, lang=self.lang)

    def export(self, format: str = "text") -> dict[str, Any] | str | bytes:
        """What `rubezh map --format` gives. `yaml` is a scenario file."""
        return self.to_dict() if format == "json" else _exported(self.read, format, lang=self.lang)


@worded
def _scenario(read: MapFile, *, lang: str | None) -> dict[str, Any]:
    return scenario_data(read.scenario())


@worded
def _exported(read: MapFile, format: str, *, lang: str | None) -> str | bytes:
    say = speaker_for(lang)
    if format not in get_args(MapFormat):
        raise refusal("unknown_choice", ("format",), given=format, choices=get_args(MapFormat))
    if format in ("text", "yaml"):
        return (map_survey.as_text if format == "text" else map_survey.starting_file)(say, read)
    from rubezh.present.card import png_of
    from rubezh.present.map_survey_drawing import survey_svg

    svg = survey_svg(say, read)
    return png_of(svg) if format == "png" else svg.encode()
