"""Puts the web app together."""

from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rubezh import __version__
from rubezh.core.refusals import BadInputError, refusal
from rubezh.web import api, pages
from rubezh.web.exchange import refused
from rubezh.web.guard import Guard
from rubezh.web.work import Workers


def create_app(allowed_hosts: Iterable[str] = (), lang: str | None = None) -> FastAPI:
    # FastAPI's own documentation pages load from another host.
    app = FastAPI(
        title="rubezh",
        version=__version__,
        openapi_url="/openapi.json",
        docs_url=None,
        redoc_url=None,
        exception_handlers={
            BadInputError: _bad_input,
            HTTPException: _no_route,
            ClientDisconnect: _gone,
        },
    )
    app.state.lang = lang
    app.state.workers = Workers()
    app.include_router(api.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.add_middleware(Guard, allowed_hosts=allowed_hosts)
    return app


async def _bad_input(request: Request, error: BadInputError) -> Response:
    return refused(request, error)


async def _no_route(request: Request, error: HTTPException) -> Response:
    cause = "wrong_method" if error.status_code == 405 else "no_page"
    response = refused(request, refusal(cause), error.status_code)
    response.headers.update(error.headers or {})
    return response


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=400)
