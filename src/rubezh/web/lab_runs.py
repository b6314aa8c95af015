"""Runs a study for the server, within its limit. The lab is imported only by the worker."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rubezh.core.refusals import refusal
from rubezh.files.documents import Document, opened

if TYPE_CHECKING:
    from rubezh.app.lab_study import Study
    from rubezh.lab.findings import Question

MAX_SECONDS = 90  # by the study's own guess
MAX_ITEMS = 250_000


class Visit(NamedTuple):
    lang: str
    home: Path


def run(
    study: str,
    question: "Question",
    visit: Visit,
    progress: Callable[[int, int], object] | None = None,
) -> "Study":
    """In this one process. A long study's results are kept, as its files are asked for next."""
    from rubezh.app.lab_command import command_for
    from rubezh.app.lab_study import Study
    from rubezh.lab.runner import Means

    items, seconds, _ = question.size
    if seconds > MAX_SECONDS or items > MAX_ITEMS:
        size = {"items": items, "minutes": ceil(seconds / 60)}
        raise refusal("study_too_large", command_line=command_for(study, question), **size)
    return Study.of(study, question, Means(1, None, progress, visit.home, keep=True), visit.lang)


def answer(study: str, document: Document, format: str, part: str | None, visit: Visit) -> bytes:
    from rubezh.app.lab_requests import question_of

    with opened(document) as data:
        question = question_of(study, data)
    return b"".join(run(study, question, visit).chunks(format, part))
