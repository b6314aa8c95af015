"""Work on stored games that would hold up the server: a bot's thinking, and drawing a PNG.

It is done in a worker process, which opens the store for itself.
"""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from fastapi import Request

from rubezh.app.campaigns import Campaigns
from rubezh.app.games import Games
from rubezh.app.reports import in_format
from rubezh.app.stored import Stored
from rubezh.web import work
from rubezh.web.access import secret_of

T = TypeVar("T")


@cache
def _opened(kind: Callable[..., Stored], home: Path) -> Stored:
    return kind(home, bots=False)


def _on_the_store(kind: Callable[..., Stored], home: Path, job: Callable[..., T], link: str) -> T:
    return job(_opened(kind, home), link)


async def for_seat(request: Request, stored: Stored, job: Callable[..., T]) -> T:
    """`job` is called as a method of `stored` is, with the request's link. It must pickle."""
    link, home = secret_of(request), stored.store.path.parent
    stored.seats.seat(link)  # a stranger is given no worker
    whole = partial(_on_the_store, type(stored), home, job, link)
    return await work.run(request, whole, 0, slow=True)


def play_bot(home: Path, game: str) -> bool:
    return _opened(Games, home).seats.play_bot(game)


def briefing(wars: Campaigns, link: str, battle: str, unit: str, format: str, lang: str) -> object:
    return in_format(wars.briefing(link, battle, unit=unit, lang=lang), format, lang)
