"""Saves a file whole, or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path
from tempfile import TemporaryDirectory

from rubezh.core.refusals import BadInputError, Problem


@contextmanager
def taking_the_place_of(file: Path) -> Iterator[Path]:
    """A path to write to. Only once that has gone well is an earlier file replaced."""
    try:
        if file.exists() and not file.is_file():  # such as a pipe
            yield file
            return
        target = Path(realpath(file))
        with TemporaryDirectory(prefix=".rubezh-", dir=target.parent) as folder:
            yield (part := Path(folder, "part"))
            if target.exists():
                shutil.copymode(target, part)
            part.replace(target)
    except OSError:
        raise BadInputError(Problem("unwritable", source=str(file))) from None


def save(file: Path, content: str | bytes) -> None:
    with taking_the_place_of(file) as part:
        part.write_bytes(content if isinstance(content, bytes) else content.encode())
