"""A report as text to paste. Whatever users typed stays text in each form."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rubezh.present.report import Line, Report

PostFormat = Literal["text", "markdown", "bbcode", "chat", "summary"]

# Forums and chats have no common way to escape markup. An invisible joiner breaks it up instead.
_JOINER = "\u2060"
_BACKTICK_LOOKALIKE = "\u02cb"
_UNDO_ESCAPES = str.maketrans({_JOINER: None, _BACKTICK_LOOKALIKE: "`"})


def unescaped(text: str) -> str:
    """Text as it was typed, given a copy of it out of a post."""
    return text.translate(_UNDO_ESCAPES)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|#$^]", r"\\\g<0>", text).replace("@", "@" + _JOINER)


def _bbcode(text: str) -> str:
    return re.sub(r"[\[@]", rf"\g<0>{_JOINER}", text)


def _chat(text: str) -> str:
    return re.sub(r"[*_~|\[@#/]", rf"\g<0>{_JOINER}", text).replace("`", _BACKTICK_LOOKALIKE)


@dataclass(frozen=True)
class _Style:
    escape: Callable[[str], str]
    title: str = "{}"
    strong: str = "{}"
    heading: str = "{}"
    item: str = "{}"
    rule: str = "{}"


_CHAT = _Style(_chat, "⚔ {}", "🚩 {}", "▪ {}", rule="{} ·")
_STYLES: dict[PostFormat, _Style] = {
    "text": _Style(str, rule="{:3}"),
    "markdown": _Style(_markdown, "## {}\n", "**{}**\n", "### {}\n", "- {}", "`{}`"),
    "bbcode": _Style(_bbcode, "[b]{}[/b]", "[b]{}[/b]", "[u]{}[/u]", rule="[b]{}[/b]"),
    "chat": _CHAT,
    "summary": _CHAT,
}
POST_FORMATS = tuple(_STYLES)


def post(report: Report, form: PostFormat) -> str:
    style = _STYLES[form]

    def plain(texts: list[str]) -> list[str]:
        return [style.item.format(style.escape(text)) for text in texts]

    def entry(line: Line) -> str:
        text = f"{line.who}: {line.text}"
        if line.roll and line.roll.faces:
            die = f" d{line.roll.sides}" if line.roll.sides != 6 else ""
            text += f"{die}: {' '.join(map(str, line.roll.faces))}"
        if line.outcome:
            text += f" → {line.outcome}"
        rule = f"{style.rule.format(line.rule)} " if line.rule else ""
        return style.item.format(rule + style.escape(text))

    lines = [
        style.title.format(style.escape(report.title)),
        style.strong.format(style.escape(report.verdict)),
        *plain(report.summary),
    ]
    for section in () if form == "summary" else report.sections:
        lines += ["", style.heading.format(section.title), *map(entry, section.lines)]
    divider = ["---", ""] if form == "markdown" else []
    return "\n".join([*lines, "", *divider, *plain(report.footer), ""])
