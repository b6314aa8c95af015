"""The pages that come before a game. Users' text is read in a thread, to hold nobody up."""

from functools import partial

from fastapi import APIRouter, Request, Response

from rubezh.app import library
from rubezh.present.mission_drawing import TERRAIN_PAINT
from rubezh.present.roster_words import BASES
from rubezh.web import library_api, setup_views
from rubezh.web.exchange import speaker_of
from rubezh.web.rendering import shell
from rubezh.web.uploads import document_panel

_pages = APIRouter()


@_pages.get("/company")
def company_page(request: Request) -> Response:
    types = setup_views.standard_teams(speaker_of(request))
    companies = library.shipped("companies")
    return shell(request, "company", companies=companies, types=types, bases=BASES)


@_pages.get("/new")
def new_game_page(request: Request) -> Response:
    shipped = {kind: library.shipped(kind) for kind in ("companies", "missions")}
    return shell(request, "new", paints=TERRAIN_PAINT, **shipped)


@_pages.post("/panel/roster")
async def roster_panel(request: Request) -> Response:
    return await document_panel(request, setup_views.roster_panel)


@_pages.post("/panel/mission")
async def mission_panel(request: Request) -> Response:
    return await document_panel(request, setup_views.mission_panel)


@_pages.post("/panel/file/rulesets")
async def ruleset_file_panel(request: Request) -> Response:
    return await document_panel(request, setup_views.ruleset_file)


@_pages.post("/panel/file/{kind}")
async def file_panel(request: Request, kind: str) -> Response:
    return await document_panel(request, partial(setup_views.short_file, kind))


router = APIRouter()
router.include_router(_pages, include_in_schema=False)
router.include_router(library_api.router)
