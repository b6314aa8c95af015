"""The home page and the game page. They come empty, and fetch what their secret opens."""

from functools import partial

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from rubezh.core.refusals import refusal
from rubezh.present.play_json import Json
from rubezh.web import game_views
from rubezh.web.access import games_of, hosts_games, secret_of
from rubezh.web.exchange import json_response, number_of, speaker_of
from rubezh.web.form import Form
from rubezh.web.game_api import sharing_of
from rubezh.web.lane import in_turn
from rubezh.web.rendering import shell

router = APIRouter()


@router.get("/")
async def home_page(request: Request) -> Response:
    if Form.parse(request.scope["query_string"]).holds_battle:  # a battle's link that someone kept
        return RedirectResponse(f"battle?{request.url.query}")
    return shell(request, "home")


@router.get("/play")
async def play_page(request: Request) -> Response:
    return shell(request, "play")


@router.get("/panel/games")
async def games_panel(request: Request) -> Response:
    panel = partial(game_views.games_panel, speaker_of(request), hosts_games(request))
    return json_response(await to_thread.run_sync(panel))


@router.get("/panel/game")
async def game_panel(request: Request) -> Response:
    def panel() -> Json:
        sight = games_of(request).seats.sight(secret_of(request), number_of(request, "frame"))
        return game_views.game_panel(speaker_of(request), sight)

    return json_response(await in_turn(request, panel))


@router.get("/panel/game/rule/{rule_id}")
async def rule_panel(request: Request, rule_id: str) -> Response:
    _, view = games_of(request).seats.view(secret_of(request))
    return json_response(game_views.rule_panel(speaker_of(request), view, rule_id))


@router.get("/panel/invitations/{game}")
async def invitations_panel(request: Request, game: str) -> Response:
    say = speaker_of(request)
    listing = next((g for g in hosts_games(request).all(lang=say.lang) if g["id"] == game), None)
    if listing is None:
        raise refusal("no_such_game")
    here = request.query_params.get("here", "")[:200]
    return json_response(game_views.invitations(say, listing, here, sharing_of(request).urls))
