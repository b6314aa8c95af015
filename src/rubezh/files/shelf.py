"""Files that ship, which a user names without a path."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rubezh.core.names import fold
from rubezh.core.refusals import refusal
from rubezh.files.documents import tidy

DATA = Path(__file__).parent / "data"


def is_name(source: object, shipped: tuple[str, ...]) -> bool:
    """Whether a source names something that ships, rightly or not, and not a file."""
    return isinstance(source, str) and (
        source in shipped or not (Path(source).suffix or os.path.exists(source))
    )


class Shelf(NamedTuple):
    folder: str
    names: tuple[str, ...]
    unknown: str  # the cause to give for any other name
    misshapen: str  # and for content that is no mapping

    def path(self, name: str) -> Path | None:
        known = (each for each in self.names if fold(name) == fold(each))
        return next((DATA / self.folder / f"{each}.yaml" for each in known), None)

    def data(self, name: str) -> Any:
        if path := self.path(name):
            return tidy(shipped_data(path))
        raise refusal(self.unknown, given=name, choices=self.names)

    def content(self, given: object) -> dict[str, Any]:
        """From a shipped name, or a file's content. It can never name a file."""
        data = self.data(given) if isinstance(given, str) else tidy(given)
        if not isinstance(data, dict):
            raise refusal(self.misshapen)
        return {key: value for key, value in data.items() if key != "$schema"}

    def resolved(self, source: object) -> object:
        """A shipped name's data. Any other source stays as it is."""
        return self.data(str(source)) if is_name(source, self.names) else source


@cache
def shipped_data(path: Path) -> Any:
    """Read with its numbers as numbers, which users' files are not, to be given out as JSON."""
    from ruamel.yaml import YAML

    return YAML(typ="safe").load(path)
