"""A distribution as bars, for the terminal and the page."""

from collections.abc import Callable, Mapping
from html import escape
from itertools import groupby
from typing import NamedTuple

import numpy as np

from rubezh.core.distribution import Distribution
from rubezh.core.names import Side
from rubezh.present.drawing import COLOURS, FAINT, INK, text
from rubezh.present.language import Speaker

_UNSEEN_TAIL = 0.0005
_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000, 5000)


class Bar(NamedTuple):
    first: int
    last: int
    chance: float

    @property
    def height(self) -> float:
        """The chance of one value, so that a narrower bar does not look like a dip."""
        return self.chance / (self.last - self.first + 1)

    def label(self, say: Speaker) -> str:
        ends = dict.fromkeys((self.first, self.last))
        return "…".join(say.number(end) for end in ends)


def middle(distribution: Distribution, tail: float) -> tuple[int, int]:
    """The range that is left when at most `tail` is cut from each end."""
    running = np.cumsum(distribution.chances)
    first = int(np.searchsorted(running, tail, "right"))
    last = min(int(np.searchsorted(running, 1 - tail)), len(running) - 1)
    return distribution.least + first, distribution.least + last


def bars(distribution: Distribution, most: int) -> list[Bar]:
    """About `most` bars at most. None mixes signs, so a draw is always a bar of its own."""
    first, last = middle(distribution, _UNSEEN_TAIL)
    step = -(-(last - first + 1) // most)
    result = []
    for _, run in groupby(range(first, last + 1), lambda v: -(-v // step) if v > 0 else v // step):
        values = list(run)
        start = values[0] - distribution.least
        chance = float(distribution.chances[start : start + len(values)].sum())
        result.append(Bar(values[0], values[-1], chance))
    return result


def histogram_svg(
    say: Speaker,
    distribution: Distribution,
    label: str,
    side_of: Callable[[int], Side | None],
    height: int,
    lines: Mapping[float, str],
) -> str:
    """`lines` are labelled marks between values, such as where an advance begins."""
    width, base, edge = 360, height - 18, 12
    top = 16 if lines else 4
    shown = bars(distribution, 70)
    first, last = shown[0].first, shown[-1].last
    spare = max(0, 10 - (last - first)) / 2
    scale = (width - 2 * edge) / (last - first + 1 + 2 * spare)
    tallest = max(bar.height for bar in shown)

    def x(value: float) -> float:
        return round(edge + (value - first + 0.5 + spare) * scale, 1)

    parts = []
    for bar in shown:
        span = bar.last - bar.first + 1
        rise = bar.height / tallest * (base - top)
        share = say.percent(bar.chance, sure=len(distribution.chances) == 1)
        parts.append(
            f'<rect x="{x(bar.first - 0.5) + 0.4:.1f}" y="{base - rise:.1f}" height="{rise:.1f}"'
            f' width="{max(0.5, span * scale - 0.8):.1f}" fill="{COLOURS[side_of(bar.first)]}">'
            f"<title>{escape(f'{bar.label(say)}: {share}')}</title></rect>"
        )
    tick = next((step for step in _STEPS if step * scale >= 30), 10 * _STEPS[-1])
    for value in range(-(-first // tick) * tick, last + 1, tick):
        parts.append(
            text(x(value), base + 14, say.number(value), 11, FAINT, 'text-anchor="middle"')
        )
    for place, words in lines.items():
        if first - 1 < place < last + 1:
            parts.append(f'<path d="M{x(place)} 2V{base}" stroke="{INK}" stroke-dasharray="3 2"/>')
            anchor, nudge = ("start", 4) if place > 0 else ("end", -4)
            parts.append(text(x(place) + nudge, 11, words, 11, INK, f'text-anchor="{anchor}"'))
    return (
        f'<svg class="chart" viewBox="0 0 {width} {height}" role="img"'
        f' aria-label="{escape(label)}">'
        f'{"".join(parts)}<path d="M0 {base}h{width}" stroke="{INK}"/></svg>'
    )
