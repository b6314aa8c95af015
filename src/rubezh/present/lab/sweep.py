"""A sweep, of exact odds or by self-play, in words."""

from collections.abc import Callable, Sequence
from math import isnan
from typing import Any

import numpy as np

from rubezh.battle.batch_odds import is_chance
from rubezh.bots.series import CONFIDENCE
from rubezh.core.names import SIDES
from rubezh.lab.axes import Axis
from rubezh.lab.series import DRAWS, SeriesFindings
from rubezh.lab.sweep import SweepFindings
from rubezh.present.lab.sheet import Chart, Curves, Heat, Scale, Sheet, Table, Trace
from rubezh.present.lab.words import chance, measure_name, number_name, rules_line, value_name
from rubezh.present.language import Speaker
from rubezh.present.terms import battle_title, counted, term

_MOST_ROWS, _MOST_COLUMNS, _MOST_CURVES = 41, 11, 5
_FLAT = 1e-9
Place = tuple[Any, ...]


def sweep_sheet(say: Speaker, found: SweepFindings) -> Sheet:
    question, grid = found.question, found.grid
    battle, axes, name = question.battle, question.axes, measure_name(say, question.measure)
    scale: Scale = "percent" if is_chance(question.measure) else "number"

    def cell(place: Place) -> str:
        if isnan(value := float(grid[place])):
            return "–"
        return chance(say, value) if scale == "percent" else say.number(value, 2)

    sentence = _range(say, name, axes, grid, cell)
    if scale == "percent" and len(axes) == 1 and axes[0].is_numeric:
        sides = np.sign(grid - 0.5)
        for place in (sides[:-1] * sides[1:] < 0).nonzero()[0][:1]:
            first, second = (value_name(say, value) for value in axes[0].values[place : place + 2])
            sentence += " " + say(
                "It passes 50% between {first} and {second}.", first=first, second=second
            )
    armies = (
        f"{term(say, side)}: {counted(say, {**army.units, **army.aircraft})}."
        for side, army in zip(SIDES, (battle.red, battle.blue), strict=True)
    )
    notes = [f"{battle_title(say, battle)}. {' '.join(armies)}"]
    if found.blanks:
        notes.append(
            say(
                "Left blank, as the rules do not allow them or they are too large for exact odds:"
                " {count}.",
                count=found.blanks,
            )
        )
    charts, rules = _charts(say, name, axes, grid, scale), rules_line(say, question.rules)
    return Sheet(say("Sweep"), sentence, notes, [_table(say, name, axes, cell)], charts, rules)


def series_sheet(say: Speaker, found: SeriesFindings) -> Sheet:
    plan = found.question
    shape = [len(axis.values) for axis in plan.axes]
    grid, low, high = np.array(found.shares).T.reshape(3, *shape)
    who = term(say, plan.measure) if plan.measure in SIDES else plan.measure
    name = say("Games drawn") if plan.measure == DRAWS else say("Games won: {who}", who=who)

    def cell(place: Place) -> str:
        value, least, most = (say.number(100 * float(each[place])) for each in (grid, low, high))
        return f"{value}% ({least}–{most})"

    verdict = (
        say("The intervals of those two do not overlap.")
        if low.max() > high.min()
        else say("All the intervals overlap, so more games are needed to show a difference.")
    )
    note = say(
        "{scenario}. Games at each point: {games}; bots: {bots}; seed: {seed}. In brackets is the"
        " {confidence} Wilson interval.",
        scenario=say.text(plan.subject.name),
        games=plan.games,
        bots=", ".join(plan.bots),
        seed=plan.seed,
        confidence=f"{CONFIDENCE:.0%}",
    )
    return Sheet(
        say("Sweep by self-play"),
        f"{_range(say, name, plan.axes, grid, cell)} {verdict}",
        [note],
        [_table(say, name, plan.axes, cell)],
        _charts(say, name, plan.axes, grid, "percent", (low, high)),
        rules_line(say, plan.rules),
    )


def _range(
    say: Speaker, name: str, axes: Sequence[Axis], grid: Any, cell: Callable[[Place], str]
) -> str:
    def where(place: Place) -> str:
        pairs = zip(axes, place, strict=True)
        return "; ".join(
            f"{number_name(say, a.path)} = {value_name(say, a.values[n])}" for a, n in pairs
        )

    least, most = (
        np.unravel_index(find(grid), grid.shape) for find in (np.nanargmin, np.nanargmax)
    )
    if grid[most] - grid[least] < _FLAT:
        return say("“{measure}” stays at {value} throughout.", measure=name, value=cell(least))
    return say(
        "“{measure}” runs from {least} at [{low}] to {most} at [{high}].",
        measure=name,
        least=cell(least),
        low=where(least),
        most=cell(most),
        high=where(most),
    )


def _sample(axis: Axis, most: int) -> list[int]:
    """Evenly spaced places, with both ends."""
    last = len(axis.values) - 1
    return [*range(0, last, max(1, -(-last // (most - 1)))), last]


def _table(say: Speaker, name: str, axes: Sequence[Axis], cell: Callable[[Place], str]) -> Table:
    down, *across = axes
    samples = [_sample(a, most) for a, most in zip(axes, (_MOST_ROWS, _MOST_COLUMNS), strict=False)]
    columns: list[Place] = [(n,) for n in samples[1]] if across else [()]
    header = [value_name(say, across[0].values[n[0]]) if n else name for n in columns]
    rows = [
        [value_name(say, down.values[row]), *(cell((row, *column)) for column in columns)]
        for row in samples[0]
    ]
    corner, notes = number_name(say, down.path), []
    if across:
        corner = f"{corner} ↓  {number_name(say, across[0].path)} →"
    if any(len(sample) < len(axis.values) for sample, axis in zip(samples, axes, strict=True)):
        notes.append(say("This is a sample; CSV and JSON have every value."))
    return Table(name, [corner, *header], rows, note=" ".join(notes))


def _charts(
    say: Speaker, name: str, axes: Sequence[Axis], grid: Any, scale: Scale, band: Any = None
) -> dict[str, Chart]:
    labels = [number_name(say, axis.path) for axis in axes]
    ticks = [a.values if a.is_numeric else [value_name(say, v) for v in a.values] for a in axes]
    if len(axes) == 1:
        return {"curve": Curves(name, labels[0], "", ticks[0], [Trace("", grid, band=band)], scale)}
    # The longer axis runs along the curves.
    along, apart = (0, 1) if grid.shape[0] >= grid.shape[1] else (1, 0)
    traces = [
        Trace(
            value_name(say, axes[apart].values[place]),
            grid.take(place, apart),
            n,
            band=band and tuple(end.take(place, apart) for end in band),
        )
        for n, place in enumerate(_sample(axes[apart], _MOST_CURVES))
    ]
    return {
        "heat": Heat(name, labels[0], labels[1], ticks[0], ticks[1], grid, scale),
        "curve": Curves(name, labels[along], "", ticks[along], traces, scale, labels[apart]),
    }
