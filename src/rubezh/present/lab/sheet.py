"""A study in words, before it takes the form of text, a page or a picture."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rubezh.battle.model import Battle

Scale = Literal["percent", "number", "ratio"]


class Table(NamedTuple):
    """The first `labels` columns are words, and the rest figures. A row may have its battle."""

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    note: str = ""
    battles: Sequence[Battle | None] = ()


class Trace(NamedTuple):
    """`band` has the low and high ends of an interval around each value."""

    label: str
    values: Sequence[float]
    colour: int = 0
    band: tuple[Sequence[float], Sequence[float]] | None = None


class Curves(NamedTuple):
    """`xs` are numbers, or names that are spaced evenly."""

    title: str
    x_label: str
    y_label: str
    xs: Sequence[Any]
    traces: list[Trace]
    scale: Scale = "number"
    legend: str = ""


class Bars(NamedTuple):
    title: str
    label: str
    names: list[str]
    traces: list[Trace]
    scale: Scale = "number"
    stacked: bool = False


class Scatter(NamedTuple):
    """Each point is before and after, so what has not changed lies on the diagonal."""

    title: str
    x_label: str
    y_label: str
    points: list[tuple[float, float]]
    scale: Scale = "number"


class Heat(NamedTuple):
    """`grid[i, j]` is the value at `xs[i]` and `ys[j]`."""

    title: str
    x_label: str
    y_label: str
    xs: Sequence[Any]
    ys: Sequence[Any]
    grid: Any
    scale: Scale = "number"


Chart = Curves | Bars | Scatter | Heat


class Sheet(NamedTuple):
    """`sentence` says what was found, and `notes` how. The first table is the one to read first."""

    title: str
    sentence: str
    notes: list[str]
    tables: list[Table]
    charts: Mapping[str, Chart]
    rules: str
