"""Runs a request's work: at once if it is small, else in a process that can be stopped."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TypeVar

import anyio
from anyio import to_process
from fastapi import Request
from starlette.requests import ClientDisconnect

from rubezh.battle.model import Battle
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.rulesets import SHIPPED, shipped

T = TypeVar("T")
Opener = Callable[[], AbstractContextManager[Battle]]

MAX_WAITING = 50
_LOW_PRIORITY = 10
# Studies queue apart from all else, and leave at least half of the cores to it.
LAB_WORKERS = min(4, max(1, (os.cpu_count() or 2) // 2))
# Within these, reading and working out a battle take a few milliseconds.
_SHORT_TEXT = 2000
_FEW_PIECES = 200
_FEW_PIECES_IN_ROUNDS = 35


def _after_the_games(job: Callable[[], T]) -> T:
    if hasattr(os, "nice"):
        os.nice(max(0, _LOW_PRIORITY - os.nice(0)))
    return job()


async def in_a_process(job: Callable[[], T], limiter: anyio.CapacityLimiter) -> T:
    """It gives way to the server, where the system lets it."""
    return await to_process.run_sync(_after_the_games, job, cancellable=True, limiter=limiter)


class Workers:
    def __init__(self, count: int = min(4, max(2, os.cpu_count() or 2))) -> None:
        self._limiter = anyio.CapacityLimiter(count)
        self._waiting = 0

    async def run(self, request: Request, job: Callable[[], T]) -> T:
        """Ends the process if whoever asked goes away, as a page does at the next keystroke."""
        if self._waiting >= MAX_WAITING:
            raise refusal("busy")
        outcome: list[T] = []
        failure: Exception = ClientDisconnect()
        self._waiting += 1
        try:
            async with anyio.create_task_group() as group:
                group.start_soon(_cancel_when_gone, request, group.cancel_scope)
                try:
                    outcome.append(await in_a_process(job, self._limiter))
                except BadInputError as error:
                    failure = error
                group.cancel_scope.cancel()
        finally:
            self._waiting -= 1
        if not outcome:
            raise failure
        return outcome[0]


async def _cancel_when_gone(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


async def run(request: Request, job: Callable[[], T], text_length: int, slow: bool = False) -> T:
    """For a job whose cost is the reading of a text."""
    workers: Workers = request.app.state.workers
    return await workers.run(request, job) if slow or text_length > _SHORT_TEXT else job()


async def with_battle(
    request: Request,
    opener: Opener,
    text_length: int,
    job: Callable[[Battle], T],
    slow: bool = False,
) -> T:
    """Both callables must pickle."""
    if not slow and text_length <= _SHORT_TEXT:
        with opener() as battle:
            if _is_small(battle):
                return job(battle)
    return await run(request, partial(_opened_and_done, opener, job), text_length, slow=True)


def _opened_and_done(opener: Opener, job: Callable[[Battle], T]) -> T:
    with opener() as battle:
        return job(battle)


def _is_small(battle: Battle) -> bool:
    pieces = max(army.size + sum(army.aircraft.values()) for army in (battle.red, battle.blue))
    if battle.round_limit == 1:
        return pieces <= _FEW_PIECES
    return pieces <= _FEW_PIECES_IN_ROUNDS and battle.rules in map(shipped, SHIPPED)
