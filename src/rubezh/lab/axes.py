"""What a sweep varies: `red.infantry=1..20`, `0..100:5`, `luck=fixed,scaled`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import copysign
from typing import Any, NamedTuple

from rubezh.core.fields import Between, Real
from rubezh.core.names import fold
from rubezh.core.refusals import refusal, within
from rubezh.core.ruleset import Ruleset
from rubezh.lab.numbers import Number, resolved

MAX_VALUES = 1001
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})\s*(?:\.{{2,3}}|[-–—…:])\s*({_NUMBER})(?:\s*[:/]\s*({_NUMBER}))?")
_SHORT_RANGE = 12
_SWITCHES = {"false": False, "true": True}


class Axis(NamedTuple):
    """`text` is the values as `--vary` takes them."""

    path: str
    values: tuple[Any, ...]
    text: str

    @property
    def is_numeric(self) -> bool:
        return type(self.values[0]) in (int, float)


def read_axes(
    wishes: Sequence[tuple[str, str]], numbers: Mapping[str, Number], usual_count: int
) -> tuple[Axis, ...]:
    """An axis with no values gets about `usual_count`, around the number as it stands."""
    if not 1 <= len(wishes) <= 2:
        raise refusal("one_or_two_numbers")
    axes: list[Axis] = []
    for place, (name, typed) in enumerate(wishes):
        with within(place):
            path = resolved(name, numbers)
            if axes and axes[0].path == path:
                raise refusal("varied_twice", given=name)
            text = typed.strip().replace("−", "-") or _usual(numbers[path], usual_count)
            axes.append(Axis(path, _values(text, numbers[path]), text))
    return tuple(axes)


def _usual(number: Number, count: int) -> str:
    if not number.limits:
        return ",".join(number.choices)
    least, most = int(-(-number.limits.least // 1)), int(number.limits.most)
    if least > most:
        return f"{number.value:.9f}"
    if most - least > min(count, _SHORT_RANGE):
        now = int(number.value or 0)
        step = max(1, round(now / count))
        least = max(least, now - step * (count // 2))
        most = min(most, least + step * count)
        return f"{least}..{most}" + f":{step}" * (step > 1)
    return f"{least}..{most}"


def _values(text: str, number: Number) -> tuple[Any, ...]:
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()] or [text]
    values: dict[Any, None] = {}
    for part in parts:
        if number.limits:
            values |= dict.fromkeys(_numbers(part, number.limits))
        elif fold(part) not in number.choices:
            raise refusal("unknown_choice", given=part, choices=number.choices)
        else:
            is_switch = number.choices == tuple(_SWITCHES)
            values[_SWITCHES[fold(part)] if is_switch else fold(part)] = None
        if len(values) > MAX_VALUES:
            raise refusal("list_too_long", limit=MAX_VALUES)
    return tuple(sorted(values) if number.limits else values)


def _numbers(text: str, limits: Between | Real) -> list[float]:
    match = _RANGE.fullmatch(text) or _RANGE.fullmatch(f"{text}..{text}")
    if not match or float(match[3] or 1) <= 0:
        raise refusal("not_a_range", given=text)
    first, last, step = float(match[1]), float(match[2]), float(match[3] or 1)
    for each in (first, last, step):
        if isinstance(limits, Between) and not each.is_integer():
            raise refusal("not_whole", given=each)
    least, most = sorted((first, last))
    if least < limits.least:
        raise refusal("too_small", given=f"{least:.10g}", limit=limits.least)
    if most > limits.most:
        raise refusal("too_large", given=f"{most:.10g}", limit=limits.most)
    count = int((most - least) / step + 1e-9) + 1
    if count > MAX_VALUES:
        raise refusal("list_too_long", limit=MAX_VALUES)
    values = (round(first + copysign(step * n, last - first), 9) for n in range(count))
    return [int(value) if value.is_integer() else value for value in values]


def varied(section: Any, steps: Sequence[str], value: object) -> Any:
    """A copy of frozen data with one value changed."""
    name, *rest = steps
    return replace(
        section, **{name: varied(getattr(section, name), rest, value) if rest else value}
    )


def varied_rules(rules: Ruleset, path: str, value: object) -> Ruleset:
    """Raising `max_command` can leave a luck table without a row."""
    changed: Ruleset = varied(rules, path.split("."), value)
    luck = changed.battle.luck
    for table in luck.tables.values():
        for command in range(luck.max_command + 1):
            if not any(table.get(command, {}).values()):
                raise refusal("luck_row_missing", command=command)
    return changed
