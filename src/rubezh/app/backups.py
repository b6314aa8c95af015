"""Back up every game, and bring them back."""

import os
import time
from pathlib import Path

from rubezh.app.language import worded
from rubezh.games import backups
from rubezh.games.store import Store

Place = str | os.PathLike[str]


def usual_name() -> str:
    return time.strftime("rubezh-%Y-%m-%d-%H%M%S.sqlite3")


@worded
def backup(file: Place, home: Place | None = None, *, lang: str | None = None) -> int:
    """Copies all games, links and the library to a new file, and gives the number of games."""
    return backups.back_up(Store(home), Path(file).expanduser())


@worded
def restore(file: Place, home: Place | None = None, *, lang: str | None = None) -> int:
    """Brings a backup into a home that has no games, and gives the number of games."""
    return backups.restore(Store(home), Path(file).expanduser())
