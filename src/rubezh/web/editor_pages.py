"""The scenario editor's routes. Maps are read and made in a thread, to hold nobody up."""

from collections.abc import Callable

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from rubezh.files.documents import MAX_BYTES, Document
from rubezh.present.language import Speaker
from rubezh.web import editor_views
from rubezh.web.exchange import body_of, json_response, speaker_of
from rubezh.web.rendering import shell

router = APIRouter(include_in_schema=False)


async def _panel(request: Request, view: Callable[[Speaker, Document], object]) -> Response:
    name = request.query_params.get("name")
    document = Document.decode(await body_of(request, MAX_BYTES), name, is_json=not name)
    return json_response(await to_thread.run_sync(view, speaker_of(request), document))


@router.get("/editor")
def editor_page(request: Request) -> Response:
    return shell(request, "editor", **editor_views.page_values(speaker_of(request)))


@router.post("/panel/editor/start")
async def start_panel(request: Request) -> Response:
    return await _panel(request, editor_views.started)


@router.post("/panel/editor/open")
async def open_panel(request: Request) -> Response:
    return await _panel(request, editor_views.opened_file)


@router.post("/panel/editor/check")
async def check_panel(request: Request) -> Response:
    return await _panel(request, editor_views.checked)


@router.post("/panel/editor/finish")
async def finish_panel(request: Request) -> Response:
    return await _panel(request, editor_views.finished)
