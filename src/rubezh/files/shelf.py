"""Files that ship, which a user names without a path."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rubezh.core.names import fold
from rubezh.core.refusals import refusal
from rubezh.files.documents import Document, tidy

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

    def data(self, name: str) -> Any:
        for known in self.names:
            if fold(name) == fold(known):
                return tidy(_read(DATA / self.folder / f"{known}.yaml"))
        raise refusal(self.unknown, given=name, choices=self.names)

    def resolved(self, source: object) -> object:
        """A shipped name's data. Any other source stays as it is."""
        return self.data(str(source)) if is_name(source, self.names) else source


@cache
def _read(path: Path) -> Any:
    return Document.open(path).data()
