"""A report as a picture."""

import re
from pathlib import Path

import fontpkg_noto_sans
import resvg_py

from rubezh.present import drawing
from rubezh.present.drawing import (
    ACCENT,
    BOLD,
    CARD,
    COLOURS,
    DIE_SIZE,
    FAINT,
    INK,
    PAPER,
    RULED,
    Drawing,
)
from rubezh.present.report import Line, Report, unbroken

_WIDTH, _EDGE, _INDENT = 760, 32, 104
_FONT = Path(fontpkg_noto_sans.ROOT, "files", "NotoSans[wdth,wght].ttf")
FONT_FAMILY: str = fontpkg_noto_sans.FAMILY
_MOST_LINES = 60  # to a section; a round of a battle has half as many
_SHARP_UP_TO = 3000  # a taller card is drawn at its own size, to bound the memory


def card_svg(report: Report, figure: Drawing | None = None) -> str:
    return _laid_out(report, figure).svg()


def card_png(report: Report, figure: Drawing | None = None) -> bytes:
    sheet = _laid_out(report, figure)
    return png_of(sheet.svg(), 1.0 if sheet.y > _SHARP_UP_TO else 2.0 if figure else 1.5)


def png_of(svg: str, zoom: float = 1.0) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=svg, font_files=[str(_FONT)], font_family=FONT_FAMILY, zoom=zoom
    )


def _width(words: str, size: int) -> float:
    """A little more than the font needs, as SVG cannot measure or wrap text."""
    return size * sum(
        0.32 if char in " \u00a0.,:;!|()iljt'"
        else 1.08 if char in "MWШЩЖЮМФЫ@%—" or char > "\u2e7f"
        else 0.92 if char in "mwшщжюмфы"
        else 0.78 if char.isupper()
        else 0.61
        for char in words
    )  # fmt: skip


def _wrapped(words: str, size: int, room: float) -> list[str]:
    longest = int(room / size / 1.08)
    lines, used = [""], 0.0
    for word in re.findall(rf"[^ ]{{1,{longest}}} *", unbroken(words)):
        if used and used + _width(word.rstrip(), size) > room:
            lines.append("")
            used = 0.0
        lines[-1] += word
        used += _width(word, size)
    return lines


class _Sheet:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = 22.0

    def write(
        self, words: str, size: int, fill: str = INK, extra: str = "", x: int = _EDGE
    ) -> None:
        for line in _wrapped(words, size, _WIDTH - _EDGE - x):
            self.y += size * 1.4
            self.parts.append(drawing.text(x, self.y, line, size, fill, extra))

    def place(self, x: float, y: float, shape: str) -> None:
        self.parts.append(f'<g transform="translate({x:g} {y:g})">{shape}</g>')

    def rule_off(self) -> None:
        self.y += 16
        self.place(_EDGE, self.y, f'<path d="M0 0h{_WIDTH - 2 * _EDGE}" stroke="{RULED}"/>')
        self.y += 4

    def entry(self, line: Line) -> None:
        self.y += 5
        self.parts.append(drawing.text(_EDGE, self.y + 22, line.rule, 14, ACCENT, BOLD))
        if line.side:
            self.place(_INDENT - 24, self.y + 9, drawing.side_mark(line.side))
        if not (line.roll and line.roll.faces):
            outcome = f" — {line.outcome}" if line.outcome else ""
            self.write(f"{line.who}: {line.text}{outcome}", 16, x=_INDENT)
        else:
            self.write(f"{line.who}: {line.text}", 16, x=_INDENT)
            x: float = _INDENT
            self.y += 8
            for face, mark, count in drawing.dice_shown(line.roll):
                heap = f"×{count}" if count > 1 else ""
                room = DIE_SIZE + 4 + _width(heap, 16)
                if x + room > _WIDTH - _EDGE:
                    x, self.y = _INDENT, self.y + DIE_SIZE + 4
                shape = drawing.die(face, line.roll.sides, mark, line.side)
                self.place(x, self.y, shape + drawing.text(DIE_SIZE + 2, 18, heap, 14))
                x += room
            fits_beside = x + 8 + _width(line.outcome, 16) < _WIDTH - _EDGE
            self.y += -4 if fits_beside else DIE_SIZE - 4
            self.write(
                line.outcome, 16, COLOURS[line.side], x=int(x + 8) if fits_beside else _INDENT
            )
            self.y += 4

    def svg(self) -> str:
        height = round(self.y + 36)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
            f' font-family="{fontpkg_noto_sans.FAMILY}, sans-serif">'
            f'<rect width="100%" height="100%" fill="{PAPER}"/>'
            f'<rect x="10" y="10" width="{_WIDTH - 20}" height="{height - 20}" fill="{CARD}"'
            f' stroke="{INK}"/>{"".join(self.parts)}</svg>'
        )


def _laid_out(report: Report, figure: Drawing | None) -> _Sheet:
    sheet = _Sheet()
    sheet.write(report.title, 18, FAINT)
    sheet.write(report.verdict, 28, INK, BOLD)
    sheet.y += 6
    for fact in report.summary:
        sheet.write(fact, 17)
    if figure:
        sheet.place(_EDGE, sheet.y, figure.svg)
        sheet.y += figure.height
    for section in report.sections:
        sheet.rule_off()
        sheet.write(section.title, 17, INK, BOLD)
        for line in section.lines[:_MOST_LINES]:
            sheet.entry(line)
        if len(section.lines) > _MOST_LINES:
            sheet.write(f"… +{len(section.lines) - _MOST_LINES}", 16, FAINT, x=_INDENT)
    sheet.rule_off()
    for note in report.footer:
        sheet.write(note, 14, FAINT)
    return sheet
