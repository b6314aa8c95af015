"""Messages and numbers in the reader's language."""

import gettext
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from rubezh.core.refusals import refusal

if TYPE_CHECKING:
    from rubezh.core.text import Text

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
MINUS = "−"


def later(message: str) -> str:
    """Marks a message for the catalogue. It is translated when `say` is given it."""
    return message


class Speaker:
    """Named `say` wherever it is used, as that is the name that Babel's extraction looks for."""

    def __init__(self, lang: Language) -> None:
        self.lang = lang
        self._catalogue = gettext.NullTranslations()
        if lang != "en":
            with (Path(__file__).parent / "locale" / f"{lang}.mo").open("rb") as file:
                self._catalogue = gettext.GNUTranslations(file)
        self._point = self._catalogue.pgettext("decimal point", ".")

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=count, **values)

    def text(self, words: "Text") -> str:
        """Words from a data file."""
        return words.in_language(self.lang)

    def number(self, value: float, digits: int = 0, *, signed: bool = False) -> str:
        text = f"{abs(value):.{digits}f}".replace(".", self._point)
        if round(value, digits) == 0:
            return text
        return MINUS + text if value < 0 else "+" + text if signed else text

    def in_full(self, value: float) -> str:
        """With as many decimals as it has."""
        return self.number(value, len(f"{value:.9f}".rstrip("0").partition(".")[2]))

    def signed(self, value: float, digits: int = 0) -> str:
        return self.number(value, digits, signed=True)

    def percent(self, chance: float, *, sure: bool = True) -> str:
        """Shows 0% or 100% only for what is certain. If not `sure`, a 0 or 1 may be inexact."""
        if sure and chance in (0, 1):
            return f"{chance:.0%}"
        if chance < 0.001:
            return f"<{self.number(0.1, 1)}%"
        if chance > 0.999:
            return f">{self.number(99.9, 1)}%"
        return f"{self.number(chance * 100, 1)}%"


def speaker(lang: str) -> Speaker:
    for known in LANGUAGES:
        if known == re.split("[-_]", str(lang).lower())[0]:
            return _speaker(known)
    raise refusal("unknown_choice", ("lang",), given=lang, choices=LANGUAGES)


_speaker = cache(Speaker)
