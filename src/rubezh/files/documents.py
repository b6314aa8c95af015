"""Reads YAML or JSON into plain data, within limits, and finds the line of a place in it."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from io import StringIO
from typing import Any

from rubezh.core.fields import whole_number
from rubezh.core.names import fold
from rubezh.core.refusals import BadInputError, Path, Problem, refusal

MAX_BYTES = 200_000
MAX_DEPTH = 20
MAX_VALUES = 20_000
_PLAIN = (int, float, str)
_FENCE = re.compile(r"(?im)^`{3,}(?: ?(?:ya?ml|json|xml|te?xt)(?=\s))?")


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        missing = isinstance(error, FileNotFoundError | ValueError)
        cause = "no_file" if missing else "folder" if os.path.isdir(path) else "unreadable"
        raise BadInputError(Problem(cause, source=os.fspath(path))) from None
    if len(content) > limit:
        raise BadInputError(Problem("file_too_large", (), {"limit": limit}, source=os.fspath(path)))
    return content


@dataclass
class Document:
    text: str
    name: str | None = None
    is_json: bool = False

    def __post_init__(self) -> None:
        # Text copied from a forum or chat brings no-break spaces and code fences with it.
        self.text = _FENCE.sub("", self.text.replace("\u00a0", " "))

    @classmethod
    def open(cls, path: str | os.PathLike[str], limit: int = MAX_BYTES) -> "Document":
        return cls.decode(read_bytes(path, limit), os.fspath(path), limit=limit)

    @classmethod
    def decode(
        cls, content: bytes, name: str | None = None, is_json: bool = False, limit: int = MAX_BYTES
    ) -> "Document":
        """`is_json` is for text that has no file name to say so."""
        is_json = is_json or (name or "").lower().endswith(".json")
        if len(content) > limit:
            raise BadInputError(Problem("file_too_large", (), {"limit": limit}, source=name))
        try:
            return cls(content.decode(json.detect_encoding(content)), name, is_json)
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise BadInputError(Problem("not_unicode", source=name, line=line)) from None

    def data(self) -> Any:
        if not self.text.strip():
            return None
        if self.is_json:
            return tidy(self._json())
        from rubezh.files.yaml_text import yaml_data

        return tidy(yaml_data(self))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives this document's name and line to the problems raised within."""
        try:
            yield
        except BadInputError as error:
            from rubezh.files.yaml_text import line_finder

            is_wanted = any(not problem.source and problem.path for problem in error.problems)
            line_of = line_finder(self if is_wanted else Document(""))
            problems = [
                each
                if each.source
                else replace(each, source=self.name, line=each.line or line_of(each.path))
                for each in error.problems
            ]
            raise BadInputError(*problems) from None

    def _json(self) -> Any:
        try:
            return json.loads(self.text, object_pairs_hook=_Pairs, parse_int=_short_int)
        except json.JSONDecodeError as error:
            raise self.broken("broken_json", error.lineno, error.colno) from None
        except RecursionError:
            raise refusal("too_deep", limit=MAX_DEPTH) from None

    def broken(self, cause: str, line: int, column: int) -> BadInputError:
        text = "".join(self.text.split("\n")[line - 1 : line])
        facts = {"column": column, "given": text[max(0, column - 30) :].strip()}
        return BadInputError(Problem(cause, (), facts, line=line))


class _Pairs(list[tuple[str, Any]]):
    """A JSON object before its keys are checked for repeats."""


def _short_int(digits: str) -> int | str:
    return int(digits) if len(digits) < 20 else digits


@lru_cache(maxsize=512)
def one_spelling(key: str) -> str:
    """One spelling for each key, so that `+1` and `1` are seen to be a repeat."""
    if key[:1].isalpha():
        return fold(key)
    number = whole_number(key)
    return key if number is None else str(number)


def spend(path: Path, budget: list[int]) -> None:
    budget[0] -= 1
    if len(path) > MAX_DEPTH:
        raise refusal("too_deep", path[:2], limit=MAX_DEPTH)
    if budget[0] < 0:
        raise refusal("too_many_values", limit=MAX_VALUES)


def tidy(data: object, path: Path = (), budget: list[int] | None = None) -> Any:
    """A copy within the limits, with its keys in the files' own spelling."""
    budget = budget or [MAX_VALUES]
    spend(path, budget)
    if isinstance(data, _Pairs | Mapping):
        tidied: dict[str, Any] = {}
        for given, value in data if isinstance(data, _Pairs) else data.items():
            key = one_spelling(str(given))
            if key in tidied:
                raise refusal("repeated_key", (*path, key))
            tidied[key] = value if type(value) in _PLAIN else tidy(value, (*path, key), budget)
        budget[0] -= len(tidied)
        return tidied
    if isinstance(data, list | tuple):
        if all(type(item) in _PLAIN for item in data):
            budget[0] -= len(data)
            spend(path, budget)
            return list(data)
        return [tidy(item, (*path, index), budget) for index, item in enumerate(data)]
    return data


def as_yaml(data: object, *, compact: bool = False) -> str:
    """If `compact`, an innermost list or mapping takes one line."""
    from ruamel.yaml import YAML

    yaml, text = YAML(typ="safe", pure=True), StringIO()
    yaml.default_flow_style, yaml.width = None if compact else False, 100
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(data, text)
    return text.getvalue()


@contextmanager
def opened(source: object) -> Iterator[Any]:
    """The data of a path, a document or a dict. Problems raised within are traced to their line."""
    if isinstance(source, Document | str | os.PathLike):
        document = source if isinstance(source, Document) else Document.open(source)
        with document.blamed():
            yield document.data()
    else:
        yield tidy(source)
