"""The user's language, and errors worded in it."""

import locale
import os
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from rubezh.core.refusals import BadInputError
from rubezh.present.language import Language, Speaker, speaker

P = ParamSpec("P")
T = TypeVar("T")


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale "Russian_Russia".
    chosen = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if chosen.lower().startswith("ru") else "en"


def speaker_for(lang: str | None) -> Speaker:
    return speaker(lang or system_language())


def error_text(say: Speaker, error: BadInputError) -> str:
    from rubezh.present.problems import describe

    return "\n".join(describe(say, problem) for problem in error.problems)


def worded(function: Callable[P, T]) -> Callable[P, T]:
    """Gives the function's errors a message in the language of its `lang` argument."""

    @wraps(function)
    def call(*args: P.args, **options: P.kwargs) -> T:
        say = None
        try:
            if lang := options.get("lang"):
                say = speaker(str(lang))
            return function(*args, **options)
        except BadInputError as error:
            error.message = error_text(say or speaker_for(None), error)
            raise

    return call
