"""The numbers and switches of a battle, ruleset or scenario, each named by a dotted path."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from rubezh.core.fields import Between, Real
from rubezh.core.names import fold
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import Ruleset

LUCK_VERSION = "battle.luck.version"


class Number(NamedTuple):
    """A switch has `choices`, and a number has limits."""

    value: Any
    limits: Between | Real | None = None
    choices: tuple[str, ...] = ()


@cache
def _hints(shape: type) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    if get_origin(hint) not in (tuple, dict, Literal):
        for inner in get_args(hint):
            yield from _parts(inner)


def numbers_of(section: Any, prefix: str = "") -> dict[str, Number]:
    """Entries of a list are counted from 1, as in messages."""
    found: dict[str, Number] = {}
    shape: type = type(section)
    for name, hint in _hints(shape).items():
        value, path = getattr(section, name), prefix + name
        if is_dataclass(value) and name != "rules":
            found |= numbers_of(value, f"{path}.")
        elif isinstance(value, tuple):
            for place, entry in enumerate(filter(is_dataclass, value), 1):
                found |= numbers_of(entry, f"{path}.{place}.")
        elif hint is bool:
            found[path] = Number(str(value).lower(), choices=("false", "true"))
        for part in _parts(hint):
            if isinstance(part, Between | Real):
                found[path] = Number(value, part)
            elif get_origin(part) is Literal:
                found[path] = Number(value, choices=get_args(part))
    return found


def rule_numbers(rules: Ruleset) -> dict[str, Number]:
    luck = rules.battle.luck
    return {LUCK_VERSION: Number(luck.version, choices=luck.versions)} | numbers_of(rules)


def resolved(typed: str, paths: Iterable[str]) -> str:
    """A ruleset's path may leave out its game, or start with `rules.`."""
    known = {path.removeprefix("battle."): path for path in paths}
    short = {re.sub(r"^(table|campaign)\.", "", name): path for name, path in known.items()}
    steps = typed.replace("[", ".").replace("]", "").split(".")
    name = ".".join(map(fold, steps)).removeprefix("rules.").removeprefix("battle.")
    if not (path := known.get(name) or short.get(name)):
        raise refusal("unknown_number", given=typed, choices=list(known))
    return path


def flattened(data: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in data.items():
        path, is_section = f"{prefix}{key}", isinstance(value, Mapping)
        flat |= flattened(value, f"{path}.") if is_section else {path: value}
    return flat


def put(data: Any, path: str, value: object) -> None:
    """Sets a value in a file's data, adding the sections that it leaves out."""
    *sections, key = path.split(".")
    for step in sections:
        if isinstance(data, list):
            data = {str(place): entry for place, entry in enumerate(data, 1)}.get(step)
        elif isinstance(data, dict):
            data = data.setdefault(step, {})
    if not isinstance(data, dict):
        raise refusal("unknown_number", given=path)
    data[key] = value
