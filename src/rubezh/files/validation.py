"""Turns plain data into the program's dataclasses, or into problems that name their place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from functools import cache
from itertools import islice
from typing import Any, TypeVar, cast, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from rubezh.core.refusals import BadInputError, Path, Problem

T = TypeVar("T")
MAX_PROBLEMS = 20

_CAUSES = {
    "missing": "missing",
    "greater_than_equal": "too_small",
    "less_than_equal": "too_large",
    "int_type": "not_whole",
    "int_parsing_size": "not_whole",
    "int_from_float": "not_whole",
    "finite_number": "not_whole",
    "float_type": "not_number",
    "float_parsing": "not_number",
    "string_too_short": "no_value",
    "bool_type": "not_switch",
    "bool_parsing": "not_switch",
    "string_type": "not_text",
    "string_too_long": "text_too_long",
    "not_one_line": "not_one_line",
    "string_unicode": "not_one_line",
    "tuple_type": "not_list",
    "too_long": "list_too_long",
    "too_short": "list_too_short",
    "dict_type": "not_mapping",
    "dataclass_type": "not_mapping",
    "literal_error": "unknown_choice",
    "unexpected_keyword_argument": "unknown_key",
}


@cache
def adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validated(shape: type[T], data: object) -> T:
    try:
        result: T = adapter(cast(type, shape)).validate_python(data, extra="forbid")
    except ValidationError as error:
        details = error.errors(include_url=False)[:MAX_PROBLEMS]
        # pydantic calls a list too short when it has only rejected one of its entries.
        spoilt = {each["loc"][:n] for each in details for n in range(len(each["loc"]))}
        details = [d for d in details if d["type"] != "too_short" or d["loc"] not in spoilt]
        raise BadInputError(*(_problem(shape, detail) for detail in details)) from None
    return result


def refuse_any(problems: Iterable[Problem]) -> None:
    if found := list(islice(problems, MAX_PROBLEMS)):
        raise BadInputError(*found)


def _problem(shape: type, detail: ErrorDetails) -> Problem:
    path = tuple(step for step in detail["loc"] if step != "[key]")
    cause, context = _CAUSES.get(detail["type"], "invalid"), detail.get("ctx", {})
    facts: dict[str, object] = {"given": detail["input"]}
    typed = path[-1] if cause == "unknown_key" else detail["input"]
    if cause in ("unknown_key", "not_mapping") and _lacks_space(typed):
        return Problem("no_space", path[:-1] if cause == "unknown_key" else path, {"given": typed})
    if cause == "unknown_key" and detail["input"] is None and str(typed).isdecimal():
        return Problem("decimal_comma", path[:-1])  # {facing: 22,5} has the key 5
    if cause == "list_too_long" and context["max_length"] == 2:  # a point, or a table's size
        return Problem("not_two_numbers", path)
    if cause == "unknown_key":
        return _unknown_key(shape, path)
    if cause == "missing":
        facts = {}
    elif detail["input"] is None:
        cause, facts = "no_value", {}
    elif cause == "unknown_choice":
        facts["choices"] = re.findall(r"'(\w+)'", context["expected"])
    for bound in ("ge", "le", "min_length", "max_length"):
        if bound in context:
            facts["limit"] = f"{context[bound]:.12g}"
    return Problem(cause, path, facts)


def _lacks_space(typed: object) -> bool:
    return isinstance(typed, str) and bool(re.match(r"\w+:\S", typed))


def _unknown_key(shape: Any, path: Path) -> Problem:
    *sections, key = path
    for section in sections:
        shape = get_args(shape)[0] if isinstance(section, int) else _keys(shape)[section]
        shape = get_args(shape)[0] if type(None) in get_args(shape) else shape
    if home := min(_homes(shape, key, tuple(sections)), key=len, default=None):
        return Problem("misplaced_key", path, {"given": key, "home": ".".join(map(str, home))})
    return Problem("unknown_key", path, {"given": key, "choices": list(_keys(shape))})


def _keys(shape: Any) -> dict[str, Any]:
    """A field whose key is a Python keyword ends in an underscore."""
    return {name.removesuffix("_"): inner for name, inner in get_type_hints(shape).items()}


def _homes(shape: Any, key: str | int, path: Path) -> Iterator[Path]:
    """The sections, at any depth, that take this key."""
    for name, inner in _keys(shape).items():
        if name == key:
            yield path
        elif is_dataclass(inner) and name != "rules":
            yield from _homes(inner, key, (*path, name))
