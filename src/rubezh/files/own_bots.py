"""Finds a user's own bot. This runs their code, so nothing on the server may call it."""

import os
import sys
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from inspect import signature
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import NamedTuple

from rubezh.core.refusals import BadInputError, Problem


class BotFile(NamedTuple):
    """A class in a file or a module. A file's text goes with it to other processes."""

    home: str
    name: str
    text: bytes | None = None


def find_bot(given: str) -> BotFile:
    """`mybot.py:Cautious`, or `package.module:Cautious`."""
    home, _, name = (part.strip() for part in given.rpartition(":"))
    if not (home and name.isidentifier()):
        raise BadInputError(Problem("not_a_bot_name", ("bots",), {"given": given}))
    if all(part.isidentifier() for part in home.split(".")) and not home.endswith(".py"):
        return BotFile(home, name)
    try:
        return BotFile(home, name, Path(home).read_bytes())
    except OSError:
        cause = "folder" if os.path.isdir(home) else "unreadable"
        raise BadInputError(
            Problem(cause if os.path.exists(home) else "no_file", source=home)
        ) from None


def module_of(bot: BotFile) -> ModuleType | None:
    """None if there is no such module. Whatever the user's code raises is let through."""
    # As when Python runs a script, the files beside it can be imported.
    folder = os.path.abspath("" if bot.text is None else os.path.dirname(bot.home))
    if folder not in sys.path:
        sys.path.append(folder)
    if bot.text is not None:
        return _run(bot.home, bot.text)
    try:
        return import_module(bot.home)
    except ModuleNotFoundError as error:
        if f"{bot.home}.".startswith(f"{error.name}."):
            return None
        raise


@lru_cache(maxsize=16)
def _run(path: str, text: bytes) -> ModuleType:
    module = ModuleType(f"rubezh_bot_{sha256(text).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look for it there
    exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    return module


def class_in(module: ModuleType | None, bot: BotFile) -> type:
    if module is None:
        raise BadInputError(Problem("no_such_module", ("bots",), {"given": bot.home}))
    classes = {name: each for name, each in vars(module).items() if isinstance(each, type)}
    if bot.name not in classes:
        bots = [name for name, each in classes.items() if hasattr(each, "act")]
        facts = {"given": bot.name, "choices": bots}
        raise BadInputError(Problem("no_such_class", facts=facts, source=bot.home))
    return classes[bot.name]


def can_act(kind: type) -> bool:
    try:
        signature(kind.act).bind("self", "view", "aide")  # type: ignore[attr-defined]
    except (AttributeError, TypeError):
        return False
    return True


def place_of_act(kind: type) -> tuple[str | None, int | None]:
    code = getattr(getattr(kind, "act", None), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (None, None)


def place_of_error(error: BaseException, file: str | None) -> tuple[str | None, int | None]:
    """The last line that ran in the bot's file, or in one beside it."""
    if isinstance(error, SyntaxError) and error.filename:
        return error.filename, error.lineno
    folder = os.path.dirname(os.path.abspath(file or "."))
    for frame in reversed(extract_tb(error.__traceback__)):
        if frame.filename == file or os.path.dirname(frame.filename) == folder:
            return frame.filename, frame.lineno
    return file, None
