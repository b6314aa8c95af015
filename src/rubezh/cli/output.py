"""Where a command's input comes from, and where its answer goes."""

import json
import sys
from collections.abc import Mapping
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rubezh.core.refusals import BadInputError, Problem, refusal

if TYPE_CHECKING:
    from rubezh.app.reports import Result
    from rubezh.files.documents import Document

TextOrJson = Literal["text", "json"]
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_PICTURES = {"png": "png", "svg": "svg"}


def document(name: str, limit: int | None = None) -> "Document | str":
    from rubezh.files.documents import MAX_BYTES, Document

    limit = limit or MAX_BYTES
    return Document.decode(sys.stdin.buffer.read(limit + 1), limit=limit) if name == "-" else name


def unused(output: str | None) -> str | None:
    """A file to start from must not replace the one that was started from last time."""
    if output and Path(output).is_file():
        raise BadInputError(Problem("file_exists", source=output))
    return output


def made_folder(name: str) -> Path:
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError:
        raise BadInputError(Problem("unwritable", source=name)) from None
    return Path(name)


def show_result(
    result: "Result", format: str, output: str | None, lang: str | None, *inputs: str | None
) -> None:
    from rubezh.app.reports import in_format

    show(in_format(result, format_for(format, output), lang), output, *inputs)


def format_for(format: str, output: str | None, endings: Mapping[str, str] = _PICTURES) -> str:
    """The output's ending says which, unless `--format` does."""
    ending = Path(output or "").suffix[1:].lower()
    if format == "text" and ending in endings:
        format = endings[ending]
    elif ending in ("jpg", "jpeg", "gif", "webp", "pdf"):
        raise refusal("unknown_choice", ("--output",), given=ending, choices=list(_PICTURES))
    if format == "png" and output is None and sys.stdout.isatty():
        raise refusal("needs_output", ("--format",))
    return format


def show(result: object, output: str | None, *inputs: str | None) -> None:
    if not isinstance(result, str | bytes):
        result = json.dumps(result, ensure_ascii=False) + "\n"
    if output is None:
        sys.stdout.buffer.write(result) if isinstance(result, bytes) else sys.stdout.write(result)
        return
    from rubezh.files.saving import save

    if any(realpath(output) == realpath(name) for name in inputs if name):
        raise BadInputError(Problem("overwrites_input", source=output))
    save(Path(output), result)
