"""Runs the seats' requests one after another: threads that share an interpreter slow each other."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from anyio import to_thread
from fastapi import Request

T = TypeVar("T")

_SECONDS_OF_PATIENCE = 0.05


class Lane:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        """A job that takes long goes on, but no longer holds up the next."""
        async with self._turn:
            running = asyncio.create_task(to_thread.run_sync(job))
            await asyncio.wait([running], timeout=_SECONDS_OF_PATIENCE)
        return await running


async def in_turn(request: Request, job: Callable[[], T]) -> T:
    lane: Lane = request.app.state.lane
    return await lane.run(job)
