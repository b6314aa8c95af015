"""One figure of a battle, as one or two of its numbers or its rules' run over a range."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property, partial
from itertools import groupby, product
from math import isnan, nan, prod
from typing import Any

import numpy as np

from rubezh.battle.batch_odds import measured
from rubezh.battle.model import Army, Battle
from rubezh.core.distribution import Chances
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import Ruleset
from rubezh.lab.axes import Axis, varied, varied_rules
from rubezh.lab.findings import Row
from rubezh.lab.forces import size_of
from rubezh.lab.numbers import Number, numbers_of, rule_numbers
from rubezh.lab.runner import Runner, Size

_RULES = "battle."
_ARMY_FIELDS = [field.name for field in fields(Army)]


def battle_numbers(battle: Battle) -> dict[str, Number]:
    luck = Number(battle.luck_version, choices=battle.rules.battle.luck.versions)
    rules = {p: n for p, n in rule_numbers(battle.rules).items() if p.startswith(_RULES)}
    return numbers_of(battle) | {"luck": luck} | rules


def usual_measure(battle: Battle) -> str:
    if battle.kind == "passive":
        return "blue.losses"
    return "red.advance" if battle.red.attacks else "blue.advance"


@dataclass(frozen=True)
class SweepQuestion:
    battle: Battle
    axes: tuple[Axis, ...]
    measure: str

    @property
    def rules(self) -> Ruleset:
        return self.battle.rules

    @cached_property
    def order(self) -> tuple[Axis, ...]:
        """Battles are worked out together if they share their rules, so those change slowest."""
        return tuple(sorted(self.axes, key=lambda a: (not _is_rule(a), a.is_numeric)))

    @property
    def size(self) -> Size:
        middle = self.battle
        for axis in self.axes:
            middle = varied(middle, _steps(axis), axis.values[len(axis.values) // 2])
        # The time goes on the units that roll dice, and over several rounds on losses too.
        share = (middle.luck_version == "scaled") / 2 + (middle.round_limit > 1) / 6
        units = max(
            army.armour + army.artillery + army.special_forces + int(share * army.size)
            for army in (middle.red, middle.blue)
        )
        return size_of(prod(len(axis.values) for axis in self.axes), units, middle.round_limit)

    def answer(self, runner: Runner) -> "SweepFindings":
        values, count, step = array("d"), runner.size.items, runner.size.piece
        pieces = (range(start, min(start + step, count)) for start in range(0, count, step))
        for result in runner.each(partial(_piece, self), pieces):
            values.frombytes(result.tobytes())
        grid = np.frombuffer(values).reshape([len(axis.values) for axis in self.order])
        findings = SweepFindings(self, grid if self.order == self.axes else grid.T)
        if findings.blanks == count:
            measured([self.battle_at([axis.values[0] for axis in self.axes])], [self.measure])
        return findings

    def battle_at(self, point: Sequence[Any]) -> Battle:
        """Refuses a point that the rules do not allow."""
        battle = self.battle
        for axis, value in zip(self.axes, point, strict=True):
            battle = _changed(battle, axis, value)
        battle.check()
        return battle


def _is_rule(axis: Axis) -> bool:
    return axis.path.startswith(_RULES)


def _steps(axis: Axis) -> list[str]:
    return ["rules"] * _is_rule(axis) + axis.path.split(".")


def _changed(battle: Battle, axis: Axis, value: object) -> Battle:
    if _is_rule(axis):
        varied_rules(battle.rules, axis.path, value)
    changed: Battle = varied(battle, _steps(axis), value)
    return changed


def _piece(question: SweepQuestion, places: range) -> Chances:
    """A match-up that the rules do not allow, or that is too large for odds, is left blank."""
    *outer, inner = question.order
    battles: list[Battle | None] = []
    made: dict[object, Any] = {}
    for line, run in groupby(places, lambda place: place // len(inner.values)):
        values = [inner.values[place % len(inner.values)] for place in run]
        base = varied(question.battle, _steps(outer[0]), outer[0].values[line]) if outer else None
        battles += _allowed(_line(base or question.battle, inner, values, made), inner)
    rows = [row for row, battle in enumerate(battles) if battle]
    allowed, figures = list(filter(None, battles)), np.full(len(battles), nan)
    try:
        figures[rows] = measured(allowed, [question.measure])[:, 0]
    except BadInputError:
        for row, battle in zip(rows, allowed, strict=True):
            with suppress(BadInputError):
                figures[row] = measured([battle], [question.measure]).item()
    return figures


def _line(base: Battle, axis: Axis, values: list[Any], made: dict[object, Any]) -> list[Battle]:
    """Building frozen data costs as much as its odds do, so the lines share their armies."""
    name, *rest = _steps(axis)
    part = getattr(base, name)
    parts: dict[str, Any] = {field.name: getattr(base, field.name) for field in fields(base)}
    # The part is kept too, so that no other object can take its id.
    variants = made.setdefault(id(part), (part, {}))[1]
    counts = {f: getattr(part, f) for f in _ARMY_FIELDS} if name in ("red", "blue") else None
    battles = []
    for value in values:
        if value not in variants:
            if counts and len(rest) == 1:
                variants[value] = Army(**counts | {rest[0]: value})
            else:
                variants[value] = varied(part, rest, value) if rest else value
        parts[name] = variants[value]
        battles.append(Battle(**parts))
    return battles


def _allowed(line: list[Battle], axis: Axis) -> Sequence[Battle | None]:
    """Every limit is a bound on a sum, so all between two allowed ends is allowed."""
    if axis.is_numeric and _is_allowed(line[0]) and _is_allowed(line[-1]):
        return line
    return [battle if _is_allowed(battle) else None for battle in line]


def _is_allowed(battle: Battle) -> bool:
    luck = battle.rules.battle.luck
    try:
        battle.check()
        if luck.tables:
            varied_rules(battle.rules, "battle.luck.max_command", luck.max_command)
    except BadInputError:
        return False
    return True


@dataclass(frozen=True)
class SweepFindings:
    """`grid` has a dimension for each axis, and NaN for a blank."""

    question: SweepQuestion
    grid: Chances

    @property
    def blanks(self) -> int:
        return int(np.isnan(self.grid).sum())

    def facts(self) -> dict[str, Any]:
        axes = {axis.path: list(axis.values) for axis in self.question.axes}
        return {"measure": self.question.measure, "axes": axes, "blanks": self.blanks}

    def tables(self) -> dict[str, Iterable[Row]]:
        return {"rows": self._rows()}

    def _rows(self) -> Iterator[Row]:
        keys = [*(axis.path for axis in self.question.axes), "value"]
        points = product(*(axis.values for axis in self.question.axes))
        for point, value in zip(points, map(float, self.grid.flat), strict=True):
            yield dict(zip(keys, (*point, None if isnan(value) else value), strict=True))
