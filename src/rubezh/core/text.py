"""Words that a data file gives, in one language or in each."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from rubezh.core.fields import Name


@dataclass(frozen=True)
class Text:
    en: Name = ""
    ru: Name = ""

    def __bool__(self) -> bool:
        return bool(self.en or self.ru)

    def in_language(self, lang: str) -> str:
        return (self.ru if lang == "ru" else self.en) or self.en or self.ru


@dataclass(frozen=True)
class Paragraph(Text):
    en: Annotated[str, Field(max_length=2000)] = ""
    ru: Annotated[str, Field(max_length=2000)] = ""


def _in_any_language(given: object) -> object:
    return given if isinstance(given, dict | Text) else {"en": "" if given is None else given}


Words = Annotated[Text, BeforeValidator(_in_any_language, json_schema_input_type=str | Text)]
Prose = Annotated[
    Paragraph, BeforeValidator(_in_any_language, json_schema_input_type=str | Paragraph)
]
