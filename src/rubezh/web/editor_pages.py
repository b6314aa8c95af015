"""The scenario editor's routes. Maps are read and made in a thread, to hold nobody up."""

from fastapi import APIRouter, Request, Response

from rubezh.web import editor_views
from rubezh.web.exchange import speaker_of
from rubezh.web.rendering import shell
from rubezh.web.uploads import document_panel

router = APIRouter(include_in_schema=False)


@router.get("/editor")
def editor_page(request: Request) -> Response:
    return shell(request, "editor", **editor_views.page_values(speaker_of(request)))


@router.post("/panel/editor/start")
async def start_panel(request: Request) -> Response:
    return await document_panel(request, editor_views.started)


@router.post("/panel/editor/open")
async def open_panel(request: Request) -> Response:
    return await document_panel(request, editor_views.opened_file)


@router.post("/panel/editor/check")
async def check_panel(request: Request) -> Response:
    return await document_panel(request, editor_views.checked)


@router.post("/panel/editor/finish")
async def finish_panel(request: Request) -> Response:
    return await document_panel(request, editor_views.finished)
