"""Seats a user's own bot in a game, and turns whatever it does wrong into a message."""

import signal
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random
from traceback import format_exception_only
from typing import Any, NamedTuple

from rubezh.app.aides import AIDES, Aide
from rubezh.bots.players import bot
from rubezh.core.refusals import BadInputError, Problem
from rubezh.files import own_bots
from rubezh.files.own_bots import BotFile
from rubezh.present.language import speaker
from rubezh.table.play.actions import IllegalActionError

TIME_LIMIT = 60  # seconds for one answer, unless the class has a `time_limit`
_ACTIONS_A_TURN, _ACTIONS_A_TEAM = 100, 10


class BotError(BadInputError):
    """`details` follow the message, a line each: what the bot raised, or the rules it broke."""

    details: Sequence[str] = ()

    def __str__(self) -> str:
        return "\n  ".join((super().__str__(), *self.details))


class _OutOfTime(BaseException):
    """Not an Exception, which the bot's own code might catch."""


class OwnBot(NamedTuple):
    """It can be pickled if its source can. Its faults are worded in `lang`."""

    source: BotFile | type
    lang: str

    def load(self) -> type:
        kind = self.source
        if isinstance(kind, BotFile):
            try:
                with _time_limit(TIME_LIMIT):
                    module = own_bots.module_of(kind)
            except (Exception, SystemExit, _OutOfTime) as error:
                file, line = own_bots.place_of_error(error, kind.home)
                raise _fault("bot_not_loaded", file, line, {}, _said(error)) from error
            kind = own_bots.class_in(module, kind)
        if not own_bots.can_act(kind):
            raise _fault("not_a_bot", *own_bots.place_of_act(kind), {"given": kind.__name__})
        return kind


class OwnPlayer:
    """One seat of one game. The user's class is made once, so it can remember earlier turns."""

    def __init__(self, own: OwnBot, kind: str, side: str, seed: str, number: int) -> None:
        self._class, self._kind, self._say = own.load(), kind, speaker(own.lang)
        self._built_in = cache(lambda name: bot(name, seed, kind))
        self._random, self._decisions = Random(seed), Counter[int]()
        self._facts: dict[str, object] = {"bot": self._class.__name__, "side": side}
        self._facts["game"] = number + 1
        self._instance: Any = None
        self._aide: Aide

    def act(self, view: Any) -> Any:
        self._aide = AIDES[self._kind](view, self._say, self._built_in, self._random)
        shown = self._aide.view_as_json()
        self._facts["turn"] = turn = shown["turn"]
        self._decisions[turn] += 1
        limit = _ACTIONS_A_TURN + _ACTIONS_A_TEAM * len(shown.get("teams", ()))
        if self._decisions[turn] > limit:
            place = own_bots.place_of_act(self._class)
            raise _fault("bot_stuck", *place, self._facts | {"limit": limit})
        answer = self._answer(shown)
        try:
            return self._aide.action_from(answer)
        except BadInputError as error:
            raise self.refused(error) from None

    def refused(self, error: BadInputError | IllegalActionError) -> BotError:
        place = own_bots.place_of_act(self._class)
        return _fault("bot_refused", *place, self._facts, self._aide.faults_in(error))

    def _answer(self, shown: object) -> object:
        seconds = getattr(self._class, "time_limit", TIME_LIMIT)
        try:
            with _time_limit(seconds):
                if self._instance is None:
                    self._instance = self._class()
                return self._instance.act(shown, self._aide)
        except (Exception, SystemExit, _OutOfTime) as error:
            place = own_bots.place_of_error(error, own_bots.place_of_act(self._class)[0])
            cause = "bot_too_slow" if isinstance(error, _OutOfTime) else "bot_failed"
            if isinstance(error, BadInputError | IllegalActionError):  # from its aide
                details = self._aide.faults_in(error)
            else:
                details = _said(error)
            raise _fault(cause, *place, self._facts | {"limit": seconds}, details) from error


def _said(error: BaseException) -> list[str]:
    return [] if isinstance(error, _OutOfTime) else [format_exception_only(error)[-1].strip()]


def _fault(
    cause: str,
    file: str | None,
    line: int | None,
    facts: dict[str, object],
    details: Sequence[str] = (),
) -> BotError:
    error = BotError(Problem(cause, facts=facts, source=file, line=line))
    error.details = details
    return error


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    """Only a main thread can be interrupted, and not on Windows."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (seconds and is_main and hasattr(signal, "setitimer")):
        yield
        return

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
