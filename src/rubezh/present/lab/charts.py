"""Draws a sheet's charts with matplotlib, which is slow to import."""

import logging
import warnings
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from textwrap import fill, shorten
from typing import Any

import fontpkg_noto_sans
import numpy as np

# It announces the first search for fonts on standard error.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)

from matplotlib import colors, font_manager, rc_context, ticker  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402

from rubezh.present.drawing import ACCENT, CARD, COLOURS, FAINT, INK, RULED  # noqa: E402
from rubezh.present.lab.sheet import Bars, Curves, Heat, Scale, Scatter, Sheet  # noqa: E402
from rubezh.present.lab.words import value_name  # noqa: E402
from rubezh.present.language import Speaker  # noqa: E402

WIDTH, HEIGHT, DPI = 5.6, 4.2, 170
_RED, _BLUE = COLOURS["red"], COLOURS["blue"]
_PALETTE = (_BLUE, _RED, "#c48a12", ACCENT, "#7a4a8c", "#2a8c8c", "#8a836e", "#d9776a", INK)
_MARKERS = "sDo^vPX*h"  # lines differ by shape as well as colour
_MOST_MARKED, _MOST_NUMBERED, _MOST_TICKS, _MOST_CELLS = 30, 12, 12, 250
_DIVERGING = colors.LinearSegmentedColormap.from_list("sides", (_BLUE, "#f6f1e1", _RED))
_RISING = colors.LinearSegmentedColormap.from_list("rising", ("#f6f1e1", "#c48a12", "#5a1a10"))


@cache
def _style() -> dict[Any, Any]:
    font_manager.fontManager.addfont(
        Path(fontpkg_noto_sans.ROOT, "files", "NotoSans[wdth,wght].ttf")
    )
    return {
        "font.family": [fontpkg_noto_sans.FAMILY, "DejaVu Sans"],
        "font.size": 11,
        "text.parse_math": False,  # a name may hold dollar signs
        "text.usetex": False,
        "svg.hashsalt": "rubezh",  # the same study gives the same file
        "legend.frameon": False,
        "legend.fontsize": 10,
        "axes.axisbelow": True,
        "grid.linewidth": 0.6,
        "grid.color": RULED,
        **dict.fromkeys(("axes.spines.top", "axes.spines.right"), False),
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), CARD),
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
        "axes.edgecolor": FAINT,
    }


def picture(say: Speaker, sheet: Sheet, names: Sequence[str], format: str) -> bytes:
    """Each chart names its rules, so that it still says what it shows once it is posted."""
    columns = min(2, len(names))
    rows = -(-len(names) // columns)
    with rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|constrained_layout")
        figure = Figure((WIDTH * columns, HEIGHT * rows), layout="constrained")
        panels = figure.subfigures(rows, columns, squeeze=False).flat
        for name, panel in zip(names, panels, strict=False):
            chart: Any = sheet.charts[name]
            panel.suptitle(fill(chart.title, 52), x=0.015, ha="left", fontsize=12.5)
            _DRAWERS[type(chart)](say, panel.subplots(), chart)
        footer = shorten(f"rubezh · {sheet.rules}", 170 * columns, placeholder="…")
        figure.supxlabel(fill(footer, 88 * columns), x=0.015, ha="left", fontsize=8, color=FAINT)
        content = BytesIO()
        undated = {"Date" if format == "svg" else "Software": None}
        figure.savefig(content, format=format, dpi=DPI, metadata=undated)
    return content.getvalue()


def _number(say: Speaker, value: float, scale: Scale) -> str:
    return value_name(say, round(float(value) * (100 if scale == "percent" else 1), 6)) + "%" * (
        scale == "percent"
    )


def _figures(say: Speaker, scale: Scale = "number") -> ticker.Formatter:
    return ticker.FuncFormatter(lambda value, _: _number(say, value, scale))


def _legend(axes: Any, handles: list[Any], labels: list[str], title: str = "") -> None:
    """The labels are passed by hand, or one that starts with “_” would be left out."""
    if len(labels) > 1:
        short = [label if len(label) <= 24 else f"{label[:23]}…" for label in labels]
        across = max(1, min(5, 54 // (max(map(len, short)) + 6)))
        options = {"ncols": across, "title": fill(title, 60), "title_fontsize": 10}
        axes.figure.legend(handles, short, loc="outside lower center", columnspacing=1.2, **options)


def _curves(say: Speaker, axes: Any, chart: Curves) -> None:
    is_named = isinstance(chart.xs[0], str)
    xs, lines = range(len(chart.xs)) if is_named else chart.xs, []
    for n, trace in enumerate(chart.traces):
        colour, marker = (each[trace.colour % len(each)] for each in (_PALETTE, _MARKERS))
        every = 1 if len(xs) <= _MOST_MARKED else len(xs) // 10
        # A solid line would hide an equal one under it.
        covers = any(np.allclose(trace.values, t.values, atol=1e-3) for t in chart.traces[:n])
        style = {"linestyle": (0, (3, 3)), "ms": 3} if covers else {"ms": 5}
        lines += axes.plot(xs, trace.values, color=colour, marker=marker, markevery=every, **style)
        if trace.band:
            axes.fill_between(xs, *trace.band, color=colour, alpha=0.15, linewidth=0)
    if is_named:
        axes.set_xticks(xs, [fill(name, max(8, 50 // len(xs))) for name in chart.xs])
    else:
        axes.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(_figures(say))
    axes.update_datalim([(xs[0], 0)])
    axes.autoscale_view()
    axes.set(xlabel=fill(chart.x_label, 58), ylabel=fill(chart.y_label, 34))
    axes.yaxis.set_major_formatter(_figures(say, chart.scale))
    axes.grid()
    _legend(axes, lines, [trace.label for trace in chart.traces], chart.legend)


def _bars(say: Speaker, axes: Any, chart: Bars) -> None:
    places, ends, groups = np.arange(len(chart.names)), np.zeros(len(chart.names)), []
    height = 0.8 if chart.stacked else 0.8 / len(chart.traces)
    for n, trace in enumerate(chart.traces):
        shift = 0 if chart.stacked else height * (n + 0.5) - 0.4
        colour = _PALETTE[trace.colour % len(_PALETTE)]
        bars = axes.barh(places + shift, trace.values, height, ends, color=colour, edgecolor=CARD)
        groups.append(bars)
        if chart.stacked:
            ends = ends + trace.values
        else:
            words = [
                say.percent(value, sure=False) if chart.scale == "percent" else say.number(value, 1)
                for value in trace.values
            ]
            axes.bar_label(bars, words, padding=2, fontsize=8)
    axes.use_sticky_edges = min(min(trace.values) for trace in chart.traces) >= 0
    axes.margins(x=0.02 if chart.stacked else 0.16, y=0.02)
    if chart.scale == "percent":
        axes.set(xticks=np.linspace(0, 1, 6), xlim=(0, 1.15))
    axes.set_yticks(places, [fill(name, 24) for name in chart.names], fontsize=10, linespacing=0.9)
    axes.invert_yaxis()
    axes.set_xlabel(chart.label)
    axes.xaxis.set_major_formatter(_figures(say, chart.scale))
    axes.grid(axis="x")
    _legend(axes, groups, [trace.label for trace in chart.traces])


def _scatter(say: Speaker, axes: Any, chart: Scatter) -> None:
    before, after = np.array(chart.points).T
    axes.axline((0, 0), slope=1, color=FAINT, linewidth=0.8)
    moved = np.abs(after - before) > 1e-9
    for chosen, colour in ((~moved, COLOURS[None]), (moved, _RED)):
        axes.scatter(before[chosen], after[chosen], 12, colour, alpha=0.55, lw=0, rasterized=True)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(_figures(say, chart.scale))
    axes.grid()


def _heat(say: Speaker, axes: Any, chart: Heat) -> None:
    grid = np.asarray(chart.grid).T
    paint: dict[str, Any] = {
        "percent": {"cmap": _DIVERGING, "vmin": 0, "vmax": 1},
        "ratio": {"cmap": _DIVERGING.reversed(), "vmin": 0.5, "vmax": 1.5},
        "number": {"cmap": _RISING},
    }
    # More cells than this would be under three pixels each.
    shown = grid[:: -(-len(grid) // _MOST_CELLS), :: -(-grid.shape[1] // _MOST_CELLS)]
    extent = (-0.5, grid.shape[1] - 0.5, -0.5, len(grid) - 0.5)
    options = {"origin": "lower", "aspect": "auto", "interpolation": "nearest", "extent": extent}
    image = axes.imshow(shown, **options, **paint[chart.scale])
    for axis, values in ((axes.xaxis, chart.xs), (axes.yaxis, chart.ys)):
        step = 1 if isinstance(values[0], str) else -(-len(values) // _MOST_TICKS)
        names = [
            each if isinstance(each, str) else value_name(say, each) for each in values[::step]
        ]
        axis.set_ticks(range(0, len(values), step), names, fontsize=9.5)
    if isinstance(chart.xs[0], str):
        for label in axes.get_xticklabels():
            label.set(rotation=35, ha="right", rotation_mode="anchor")
    axes.set(xlabel=fill(chart.x_label, 50), ylabel=fill(chart.y_label, 34))
    if max(grid.shape) > _MOST_NUMBERED:
        axes.figure.colorbar(image, format=_figures(say, chart.scale))
        return
    for (row, column), value in np.ndenumerate(grid):
        if not np.isnan(value):
            ink = INK if sum(image.cmap(image.norm(value))[:3]) > 1.6 else "#fff"
            words = _cell(say, value, chart.scale)
            axes.text(column, row, words, ha="center", va="center", color=ink, fontsize=8.5)


def _cell(say: Speaker, value: float, scale: Scale) -> str:
    if scale != "percent":
        return say.number(value, 2 if scale == "ratio" else 1)
    return "<1%" if value < 0.01 else ">99%" if value > 0.99 else f"{value:.0%}"


_DRAWERS: dict[type, Any] = {Curves: _curves, Bars: _bars, Scatter: _scatter, Heat: _heat}
