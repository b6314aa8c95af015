"""Who is asking. A secret comes in a header, so no address, log, cookie or other site has it."""

from hmac import compare_digest

from fastapi import Request

from rubezh.app.campaigns import Campaigns
from rubezh.app.games import Games
from rubezh.core.refusals import refusal


def secret_of(request: Request) -> str:
    """A seat's link, or the host's key."""
    return request.headers.get("authorization", "").partition(" ")[2].strip()


def games_of(request: Request) -> Games:
    games: Games = request.app.state.games
    return games


def wars_of(request: Request) -> Campaigns:
    wars: Campaigns = request.app.state.wars
    return wars


def hosts_games(request: Request) -> Games:
    """The host is whoever holds the key, never an address: behind a proxy, all come from one."""
    games = games_of(request)
    if not compare_digest(secret_of(request).encode(), games.store.host_key.encode()):
        raise refusal("not_the_host")
    return games
