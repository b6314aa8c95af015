"""A report in words, before it takes the form of a post, a page or a picture."""

import re
from typing import NamedTuple

from rubezh.core.events import Roll
from rubezh.core.names import Side


class Line(NamedTuple):
    rule: str
    side: Side | None
    who: str
    text: str
    roll: Roll | None = None
    outcome: str = ""


class Section(NamedTuple):
    title: str
    lines: list[Line]


class Report(NamedTuple):
    """No text here starts with a user's words, so none can start a formula or a list.

    `proof` goes at the foot of a post, for checking its dice.
    """

    title: str
    verdict: str
    summary: list[str]
    sections: list[Section]
    footer: list[str]
    proof: tuple[str, ...] = ()


def unbroken(text: str) -> str:
    """Keeps a number on the line of the word before it, where text is laid out and not pasted."""
    return re.sub(r"(?<=\w) (?=[−+]?\d)", "\u00a0", text)
