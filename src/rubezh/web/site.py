"""Puts the web app together."""

from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rubezh import __version__
from rubezh.app.campaigns import Campaigns
from rubezh.app.games import Games
from rubezh.core.refusals import BadInputError, refusal
from rubezh.table.play.actions import IllegalActionError
from rubezh.web import (
    api,
    editor_pages,
    game_api,
    game_pages,
    lab_api,
    lab_pages,
    map_api,
    pages,
    setup_pages,
    sheet_api,
    sheet_pages,
    war_api,
    war_pages,
)
from rubezh.web.exchange import json_response, refused
from rubezh.web.guard import Guard
from rubezh.web.lane import Lane
from rubezh.web.live import Live
from rubezh.web.work import LAB_WORKERS, Workers


def create_app(games: Games, allowed_hosts: Iterable[str] = (), lang: str | None = None) -> FastAPI:
    # FastAPI's own documentation pages load from another host.
    app = FastAPI(
        title="rubezh",
        version=__version__,
        openapi_url="/openapi.json",
        docs_url=None,
        redoc_url=None,
        # Behind a proxy we do not know our own address, so every one that we give is relative.
        redirect_slashes=False,
        servers=[{"url": "."}],
        exception_handlers={
            BadInputError: _bad_input,
            IllegalActionError: _illegal,
            HTTPException: _no_route,
            ClientDisconnect: _gone,
        },
    )
    app.state.lang = lang
    app.state.workers, app.state.lab_workers = Workers(), Workers(LAB_WORKERS)
    app.state.lab_pictures = lab_pages.Pictures()
    app.state.games, app.state.wars = games, Campaigns.beside(games)
    app.state.live, app.state.lane = Live(games.seats), Lane()
    app.include_router(api.router)
    app.include_router(game_api.router)
    app.include_router(war_api.router)
    app.include_router(sheet_api.router)
    app.include_router(sheet_pages.router)
    app.include_router(map_api.router)
    app.include_router(war_pages.router, include_in_schema=False)
    app.include_router(game_pages.router, include_in_schema=False)
    app.include_router(pages.router, include_in_schema=False)
    app.include_router(lab_api.router)
    app.include_router(lab_pages.router, include_in_schema=False)
    app.include_router(setup_pages.router)
    app.include_router(editor_pages.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.add_middleware(Guard, allowed_hosts=allowed_hosts)
    return app


async def _bad_input(request: Request, error: BadInputError) -> Response:
    return refused(request, error)


async def _illegal(request: Request, error: IllegalActionError) -> Response:
    return json_response({"problems": error.problems}, 409)


async def _no_route(request: Request, error: HTTPException) -> Response:
    cause = "wrong_method" if error.status_code == 405 else "no_page"
    response = refused(request, refusal(cause), error.status_code)
    response.headers.update(error.headers or {})
    return response


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=400)
