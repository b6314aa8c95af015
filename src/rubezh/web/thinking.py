"""A bot's thinking, as jobs for a worker process. Each opens the store for itself."""

from functools import cache
from pathlib import Path

from rubezh.app.campaigns import Campaigns
from rubezh.app.games import Games
from rubezh.present.play_json import Json


@cache
def _games(home: Path) -> Games:
    return Games(home, bots=False)


@cache
def _wars(home: Path) -> Campaigns:
    return Campaigns(home, bots=False)


def play_bot(home: Path, game: str) -> bool:
    return _games(home).seats.play_bot(game)


def table_hint(home: Path, link: str, lang: str) -> Json:
    return _games(home).hint(link, lang=lang)


def war_hint(home: Path, link: str, side: str | None, lang: str) -> Json:
    return _wars(home).hint(link, side, lang=lang)
