"""Reads YAML or JSON into plain data, within limits, and finds the line of a place in it."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from rubezh.core.fields import whole_number
from rubezh.core.names import fold
from rubezh.core.refusals import BadInputError, Path, Problem, refusal

MAX_BYTES = 200_000
MAX_DEPTH = 20
MAX_VALUES = 20_000
_PLAIN = (int, float, str)
_FENCE = re.compile(r"(?im)^`{3,}(?: ?(?:ya?ml|json|xml|te?xt)(?=\s))?")


class _Constructor(SafeConstructor):
    """Leaves numbers and dates as typed, so `name: 007` keeps its zeros. Fields read them later."""


def _text(constructor: SafeConstructor, node: ScalarNode) -> str:
    """JSON that is pasted or piped is read as YAML, and escapes an emoji as two halves."""
    text: str = constructor.construct_yaml_str(node)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


for _tag in ("str", "int", "float", "timestamp", "value"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_tag}", _text)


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
        return tidy(self._json() if self.is_json else self._yaml())

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives this document's name and line to the problems raised within."""
        try:
            yield
        except BadInputError as error:
            root = None
            if any(not problem.source and problem.path for problem in error.problems):
                with suppress(YAMLError, ValueError):
                    root = self._composed()[1]
            problems = [
                each
                if each.source
                else replace(each, source=self.name, line=each.line or _line(root, each.path))
                for each in error.problems
            ]
            raise BadInputError(*problems) from None

    def _json(self) -> Any:
        try:
            return json.loads(self.text, object_pairs_hook=_Pairs, parse_int=_short_int)
        except json.JSONDecodeError as error:
            raise self._broken("broken_json", error.lineno, error.colno) from None
        except RecursionError:
            raise refusal("too_deep", limit=MAX_DEPTH) from None

    def _yaml(self) -> Any:
        try:
            yaml, root = self._composed()
            if root is None:
                return None
            _check_nodes(root, (), [MAX_VALUES])
            return yaml.constructor.construct_document(root)
        except MaxDepthExceededError as error:
            line = error.problem_mark.line + 1
            raise BadInputError(Problem("too_deep", (), {"limit": MAX_DEPTH}, line=line)) from None
        except MarkedYAMLError as error:
            raise self._broken_yaml(error) from None
        except ReaderError as error:
            line = self.text.count("\n", 0, error.position) + 1
            raise BadInputError(Problem("control_character", line=line)) from None
        except BadInputError:
            raise
        except (YAMLError, ValueError, TypeError, LookupError, AssertionError, OverflowError):
            # ruamel lets these through from odd directives, escapes and tags.
            raise refusal("not_yaml") from None

    def _composed(self) -> tuple[YAML, Node | None]:
        yaml = YAML(typ="safe", pure=True)
        yaml.Constructor = _Constructor
        yaml.max_depth = MAX_DEPTH
        yaml.composer.warn_double_anchors = False
        return yaml, yaml.compose(self.text.expandtabs(1) if self.is_json else self.text)

    def _broken_yaml(self, error: MarkedYAMLError) -> BadInputError:
        mark, context = error.problem_mark or error.context_mark, error.context or ""
        if "single document" in context:
            return self._broken("several_documents", mark.line + 1, 1)
        if error.context_mark and ("flow" in context or "quoted" in context or "key" in context):
            mark = error.context_mark
            cause = "no_colon" if "simple key" in context else "unclosed"
        else:
            cause = "tab" if "'\\t'" in (error.problem or "") else "broken_yaml"
        return self._broken(cause, mark.line + 1, mark.column + 1)

    def _broken(self, cause: str, line: int, column: int) -> BadInputError:
        text = "".join(self.text.split("\n")[line - 1 : line])
        facts = {"column": column, "given": text[max(0, column - 30) :].strip()}
        return BadInputError(Problem(cause, (), facts, line=line))


def _line(node: Node | None, path: Path) -> int | None:
    """The line of the last step of the path that the document has."""
    line = None
    for step in path:
        found = [pair for key, *pair in _children(node) if key == _key(str(step))]
        if not found:
            break
        label, node = found[-1]
        line = label.start_mark.line + 1
    return line


class _Pairs(list[tuple[str, Any]]):
    """A JSON object before its keys are checked for repeats."""


def _short_int(digits: str) -> int | str:
    return int(digits) if len(digits) < 20 else digits


@lru_cache(maxsize=512)
def _key(key: str) -> str:
    """One spelling for each key, so that `+1` and `1` are seen to be a repeat."""
    if key[:1].isalpha():
        return fold(key)
    number = whole_number(key)
    return key if number is None else str(number)


def _children(node: Node | None) -> Iterator[tuple[str, Node, Node]]:
    if isinstance(node, MappingNode):
        for key, value in node.value:
            yield _key(key.value) if isinstance(key, ScalarNode) else "?", key, value
    elif isinstance(node, SequenceNode):
        for index, item in enumerate(node.value):
            yield str(index), item, item


def _spend(path: Path, budget: list[int]) -> None:
    budget[0] -= 1
    if len(path) > MAX_DEPTH:
        raise refusal("too_deep", path[:2], limit=MAX_DEPTH)
    if budget[0] < 0:
        raise refusal("too_many_values", limit=MAX_VALUES)


def _check_nodes(node: Node, path: Path, budget: list[int]) -> None:
    """Counts values as aliases would repeat them, before anything is built from them."""
    _spend(path, budget)
    seen = set()
    for key, label, child in _children(node):
        line = label.start_mark.line + 1
        if label is not child and not isinstance(label, ScalarNode):
            raise BadInputError(Problem("not_yaml", path, line=line))
        if key in seen:
            raise BadInputError(Problem("repeated_key", (*path, key), line=line))
        seen.add(key)
        _check_nodes(child, (*path, key), budget)


def tidy(data: object, path: Path = (), budget: list[int] | None = None) -> Any:
    """A copy within the limits, with its keys in the files' own spelling."""
    budget = budget or [MAX_VALUES]
    _spend(path, budget)
    if isinstance(data, _Pairs | Mapping):
        tidied: dict[str, Any] = {}
        for given, value in data if isinstance(data, _Pairs) else data.items():
            key = _key(str(given))
            if key in tidied:
                raise refusal("repeated_key", (*path, key))
            tidied[key] = value if type(value) in _PLAIN else tidy(value, (*path, key), budget)
        budget[0] -= len(tidied)
        return tidied
    if isinstance(data, list | tuple):
        if all(type(item) in _PLAIN for item in data):
            budget[0] -= len(data)
            _spend(path, budget)
            return list(data)
        return [tidy(item, (*path, index), budget) for index, item in enumerate(data)]
    return data


def as_yaml(data: object, *, compact: bool = False) -> str:
    """If `compact`, an innermost list or mapping takes one line."""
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
