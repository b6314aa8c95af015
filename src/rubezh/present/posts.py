"""A report as text to paste. Whatever users typed stays text in each form."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import wrap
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
    escaped = re.sub(r"[\\`*_\[\]<>&~|#$^]", r"\\\g<0>", text).replace("@", "@" + _JOINER)
    return re.sub(r"^(\d+)\. ", r"\1\\. ", escaped)  # or it would start a list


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
DICE_MARK = "🎲"
LONGEST_MESSAGE = 4096  # in Telegram and in VK, counting UTF-16 units
POST_FORMATS = tuple(_STYLES)


def _without_dice(text: str) -> str:
    """So that a name cannot pass for a roll."""
    return text.replace(DICE_MARK, DICE_MARK + _JOINER)


def line_text(line: Line, marked: bool = False) -> str:
    """If `marked`, its dice follow a mark that a check of the post can find them by."""
    text = _without_dice(f"{line.who}: {line.text}")
    if line.roll and line.roll.faces:
        die = f" d{line.roll.sides}" if line.roll.sides != 6 else ""
        text += f"{die}:{f' {DICE_MARK}' * marked} {' '.join(map(str, line.roll.faces))}"
    outcome = _without_dice(line.outcome)
    return f"{text} → {outcome}" if outcome else text


def post(report: Report, form: PostFormat) -> str:
    style = _STYLES[form]

    def plain(texts: list[str]) -> list[str]:
        return [style.item.format(style.escape(_without_dice(text))) for text in texts]

    def entry(line: Line) -> str:
        text = line_text(line, bool(report.proof))
        rule = f"{style.rule.format(line.rule)} " if line.rule else ""
        return style.item.format(rule + style.escape(text))

    lines = [
        style.title.format(style.escape(_without_dice(report.title))),
        style.strong.format(style.escape(_without_dice(report.verdict))),
        *plain(report.summary),
    ]
    for section in () if form == "summary" else report.sections:
        lines += [
            "",
            style.heading.format(style.escape(_without_dice(section.title))),
            *map(entry, section.lines),
        ]
    proof = ["", *report.proof] if report.proof and form != "summary" else []
    divider = ["---", ""] if form == "markdown" else []
    return "\n".join([*lines, "", *divider, *plain(report.footer), *proof, ""])


def messages(text: str) -> list[str]:
    """A post in parts that each fit a chat's message, broken between sections where it can be."""
    room = LONGEST_MESSAGE - len("\n(99/99)")

    def length(part: str) -> int:
        return len(part.encode("utf-16-le")) // 2

    def pieces(block: str) -> list[str]:
        if length(block) <= room:
            return [block]
        lines = block.split("\n")
        return [
            p for line in lines for p in ([line] if length(line) <= room else wrap(line, room // 2))
        ]

    parts: list[str] = []
    for block in text.strip().split("\n\n"):
        for number, piece in enumerate(pieces(block)):
            joined = parts and parts[-1] + ("\n" if number else "\n\n") + piece
            parts[-1:] = [joined] if joined and length(joined) <= room else [*parts[-1:], piece]
    if len(parts) == 1:
        return parts
    return [f"{part}\n({number}/{len(parts)})" for number, part in enumerate(parts, 1)]
