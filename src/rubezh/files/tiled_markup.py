"""Tiled's XML and JSON as one tree, in the shape of its JSON. No other file is ever opened."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any
from xml.parsers import expat

from rubezh.core.fields import is_one_line, whole_number
from rubezh.core.refusals import BadInputError, Path, Problem
from rubezh.files.documents import MAX_DEPTH, Document

MAX_TILED_BYTES = 8_000_000
MAX_ENTRIES = 100_000
MAX_PROPERTIES = 200  # of one tile, object or map
_MAX_TAG_DEPTH = 5 * MAX_DEPTH  # groups and properties may each be nested to the limit
_FARTHEST, _LONGEST = 10**10, 1000
_LINE = "<line>"  # no XML attribute can have this name
_LISTED_IN = {
    "layer": "layers", "objectgroup": "layers", "group": "layers", "tileset": "tilesets",
    "tile": "tiles", "object": "objects", "chunk": "chunks", "property": "properties",
}  # fmt: skip
# What these hold belongs, in JSON, to the element around them.
_MERGED = {
    "properties": {},
    "data": {"encoding": "encoding", "compression": "compression"},
    "image": {"source": "image"},
    "polygon": {"points": "polygon"},
    "polyline": {"points": "polyline"},
    "text": {},
}
_TEXT_KEYS = {"data": "data", "chunk": "data", "text": "text", "property": "value"}
# Its name, after those of the classes that it is a member of, and its value.
Property = tuple[tuple[str, ...], str]


@dataclass(frozen=True)
class Entry:
    """A map, layer, tile or the like. Each reader of a field refuses a value of another kind."""

    fields: dict[str, Any]
    source: str | None
    path: Path = ()

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def problem(self, cause: str, key: str | None = None, /, **facts: object) -> Problem:
        line = self.fields.get(_LINE)
        line = line if isinstance(line, _Line) else None
        path = (*(() if line else self.path), *filter(None, [key]))
        return Problem(cause, path, facts, source=self.source, line=line and int(line))

    def refusal(self, cause: str, key: str | None = None, /, **facts: object) -> BadInputError:
        return BadInputError(self.problem(cause, key, **facts))

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return one_line(str(value)[:_LONGEST]) if isinstance(value, str | int | float) else ""

    def whole(self, key: str, default: int | None = None, least: int = -_FARTHEST) -> int:
        if key not in self:
            if default is None:
                raise self.refusal("missing", key)
            return default
        number = whole_number(self.text(key))
        if number is None:
            raise self.refusal("not_whole", key, given=self.fields[key])
        if number < least:
            raise self.refusal("too_small", key, given=number, limit=least)
        if number > _FARTHEST:
            raise self.refusal("too_large", key, given=number, limit=_FARTHEST)
        return number

    def real(self, key: str) -> float:
        try:
            if abs(number := float(self.fields.get(key, 0))) <= _FARTHEST:
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        raise self.refusal("not_number", key, given=self.fields[key])

    @property
    def is_visible(self) -> bool:
        return self.fields.get("visible") not in (False, "0", "false")

    def entries(self, key: str) -> list["Entry"]:
        listed = self.fields.get(key) or []
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise self.refusal("invalid", key, given=listed)
        if len(listed) > MAX_ENTRIES:
            raise self.refusal("list_too_long", key, limit=MAX_ENTRIES)
        return [Entry(each, self.source, (*self.path, key, n)) for n, each in enumerate(listed)]

    def properties(self) -> list[Property]:
        found = list(islice(self._properties(()), MAX_PROPERTIES + 1))
        if len(found) > MAX_PROPERTIES:
            raise self.refusal("list_too_long", "properties", limit=MAX_PROPERTIES)
        return found

    def _properties(self, outer: tuple[str, ...]) -> Iterator[Property]:
        if len(outer) > MAX_DEPTH:
            raise self.refusal("too_deep", limit=MAX_DEPTH)
        if isinstance(given := self.fields.get("properties"), dict):
            members = [{"name": name, "value": value} for name, value in given.items()]
            listed = Entry({"properties": members}, self.source, self.path)
        else:
            listed = self
        for each in listed.entries("properties"):
            names, value = (*outer, each.text("name")), each.fields.get("value")
            if isinstance(value, dict):
                yield from Entry({"properties": value}, self.source, self.path)._properties(names)
            elif "properties" in each:
                yield from each._properties(names)
            else:
                yield names, each.text("value")


class _Line(int):
    """A line's number, of a type that no JSON can hold."""


def has_tiled_name(source: object) -> bool:
    name = source.name if isinstance(source, Document) else source
    is_named = isinstance(name, str | os.PathLike)
    return is_named and str(name).lower().endswith((".tmx", ".tmj", ".tsx", ".tsj"))


def one_line(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if is_one_line(text) else "".join(filter(is_one_line, text))


def root_of(document: Document) -> Entry:
    """Its `type` is the XML's first tag."""
    reader = {"<": _Builder().parsed, "{": _json}.get(document.text.lstrip()[:1])
    with document.blamed():
        return Entry(reader(document.text) if reader else {}, document.name)


def _json(text: str) -> Any:
    if text.count("{") + text.count("[") > 3 * MAX_ENTRIES:
        raise BadInputError(Problem("too_many_values", (), {"limit": MAX_ENTRIES}))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        near = text[max(error.pos - error.colno + 1, error.pos - 30) : error.pos + 30]
        facts = {"column": error.colno, "given": near.partition("\n")[0].strip()}
        raise BadInputError(Problem("broken_json", (), facts, line=error.lineno)) from None
    except RecursionError:
        raise BadInputError(Problem("too_deep", (), {"limit": MAX_DEPTH})) from None
    except ValueError:  # a number of thousands of digits
        raise BadInputError(Problem("not_a_map")) from None


class _Builder:
    def __init__(self) -> None:
        self._root: dict[str, Any] = {}
        self._open: list[tuple[str, dict[str, Any], list[str]]] = []
        self._entries = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._open[-1][2].append(text)
        parser.StartDoctypeDeclHandler = self._doctype

    def parsed(self, text: str) -> dict[str, Any]:
        blank = re.match(r"\s*", text)
        try:
            self._parser.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            line = error.lineno + (blank[0].count("\n") if blank else 0)
            facts = {"column": error.offset + 1}
            raise BadInputError(Problem("broken_xml", (), facts, line=line)) from None
        except UnicodeError:
            raise BadInputError(Problem("not_unicode")) from None
        return self._root

    def _refusal(self, cause: str, /, **facts: object) -> BadInputError:
        return BadInputError(Problem(cause, (), facts, line=self._parser.CurrentLineNumber))

    def _doctype(self, name: str, system: str | None, public: str | None, is_inline: bool) -> None:
        """Old maps name a DTD, which expat never fetches. Entities need one that is inline."""
        if is_inline:
            raise self._refusal("xml_entities")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        around, outer, _ = self._open[-1] if self._open else ("", self._root, [])
        if len(self._open) > _MAX_TAG_DEPTH:
            raise self._refusal("too_deep", limit=MAX_DEPTH)
        if tag == "tile" and around in ("data", "chunk"):
            self._list(outer, "data").append(attributes.get("gid", "0"))
            self._open.append((tag, {}, []))
            return
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise self._refusal("too_many_values", limit=MAX_ENTRIES)
        fields: dict[str, Any] = {**attributes, _LINE: _Line(self._parser.CurrentLineNumber)}
        if not self._open:
            fields = self._root = fields | {"type": tag}
        elif tag in _MERGED:
            outer |= {key: attributes[was] for was, key in _MERGED[tag].items() if was in fields}
            fields = outer
        elif tag in _LISTED_IN:
            self._list(outer, _LISTED_IN[tag]).append(fields)
        self._open.append((tag, fields, []))

    def _end(self, _: str) -> None:
        tag, fields, pieces = self._open.pop()
        if tag in _TEXT_KEYS and (text := "".join(pieces).strip()):
            fields.setdefault(_TEXT_KEYS[tag], text)

    @staticmethod
    def _list(fields: dict[str, Any], key: str) -> list[Any]:
        if not isinstance(listed := fields.get(key), list):
            listed = fields[key] = []
        return listed
