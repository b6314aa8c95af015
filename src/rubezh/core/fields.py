"""Annotations that say what a field accepts.

They cost nothing inside the program. `files` hands them to pydantic when it reads a user's data.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, GetPydanticSchema
from pydantic_core import CoreSchema, PydanticCustomError, PydanticKnownError, core_schema

from rubezh.core.names import Aircraft, Arm, fold

MAX_NAME_LENGTH = 80
MAX_LIST_LENGTH = 100
_TEXT_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def is_one_line(text: str) -> bool:
    """Whether text can stand in a report without breaking or reordering the line around it."""
    return text.isprintable() or not any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _TEXT_DIRECTION_OVERRIDES
        or char in "\ufffe\uffff"
        for char in text
    )


def whole_number(text: str) -> int | None:
    """Takes "8.0", but not "1.000", which to many people is a thousand."""
    match = re.fullmatch(r"\s*([-−+]?[0-9]{1,18})(\.00?)?\s*", text)
    return int(match[1].replace("−", "-")) if match else None


def _whole(value: object) -> object:
    number = whole_number(value) if isinstance(value, str) else value
    if number is None or isinstance(number, bool):
        raise PydanticKnownError("int_type")
    return number


def _real(value: object) -> object:
    if isinstance(value, bool) or value != value:
        raise PydanticKnownError("float_type")
    return value.replace("−", "-") if isinstance(value, str) else value


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _listed(value: object) -> object:
    if isinstance(value, str):
        return [item for item in value.replace(";", ",").split(",") if item.strip()]
    return () if value is None else value


def _label(value: object) -> object:
    if type(value) in (int, float):
        return str(value)
    if isinstance(value, str) and not is_one_line(value.strip()):
        raise PydanticCustomError("not_one_line", "not one line of text")
    return "" if value is None else value


@dataclass(frozen=True)
class Between:
    """A whole number in this range."""

    least: int
    most: int

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        number = core_schema.int_schema(ge=self.least, le=self.most)
        return core_schema.no_info_before_validator_function(_whole, number)


@dataclass(frozen=True)
class Real:
    """A number in this range."""

    least: float
    most: float

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        number = core_schema.float_schema(ge=self.least, le=self.most)
        return core_schema.no_info_before_validator_function(_real, number)


@dataclass(frozen=True)
class Length:
    """A list or mapping with this many entries."""

    least: int
    most: int

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> Any:
        return {**handler(source), "min_length": self.least, "max_length": self.most}


AnyCase = BeforeValidator(_folded)
Listed = BeforeValidator(_listed)
Section = BeforeValidator(lambda value: {} if value is None else value)
AlreadyRead = GetPydanticSchema(lambda *_: core_schema.any_schema())

_short_text = core_schema.str_schema(max_length=MAX_NAME_LENGTH, strip_whitespace=True)
Name = Annotated[str, GetPydanticSchema(lambda *_: _short_text.copy()), BeforeValidator(_label)]
_some_text = _short_text | {"min_length": 1}
Id = Annotated[str, GetPydanticSchema(lambda *_: _some_text.copy()), BeforeValidator(_label)]
Word = Annotated[Name, AnyCase]
ArmName = Annotated[Arm, AnyCase]
ArmList = Annotated[tuple[ArmName, ...], Length(0, MAX_LIST_LENGTH), Listed]
AircraftList = Annotated[tuple[Annotated[Aircraft, AnyCase], ...], Length(0, 3), Listed]
Target = Annotated[int, Between(1, 7)]  # on a d6, so 1 never fails and 7 never succeeds
Mishap = Annotated[int, Between(0, 6)]
Effect = Annotated[int, Between(0, 10)]
Positive = Annotated[int, Between(1, 1000)]
