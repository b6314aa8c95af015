"""The lab's page, and the panels and pictures that its script fetches."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from importlib import import_module
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException

from rubezh.web import work
from rubezh.web.exchange import body_of, json_response, speaker_of
from rubezh.web.form import CHANGES, MAX_BYTES, Form
from rubezh.web.formats import response_in
from rubezh.web.lab_api import format_and_part, in_lab

router = APIRouter()

_MOST_PICTURES = 120


class Pictures(OrderedDict[str, bytes]):
    """The latest charts, each under its own hash, so that a page can show them as plain images."""

    def add(self, picture: bytes) -> str:
        name = sha256(picture).hexdigest()[:32]
        self[name] = picture
        self.move_to_end(name)
        while len(self) > _MOST_PICTURES:
            self.popitem(last=False)
        return name


def _view(name: str, *arguments: Any) -> Any:
    """Imports the lab on first use, so that a server that only plays games never does."""
    return getattr(import_module("rubezh.web.lab_views"), name)(*arguments)


async def _job(request: Request, name: str, *arguments: object) -> Callable[..., Any]:
    return partial(_view, name, Form.parse(await body_of(request, MAX_BYTES)), *arguments)


@router.get("/lab")
async def lab_page(request: Request) -> Response:
    form = Form.parse(request.scope["query_string"])
    page = partial(_view, "page", form, speaker_of(request).lang)
    # Rules in YAML can be slow to read, and the first page has the lab to import.
    drawn = work.run(request, page, 0, slow=True) if form[CHANGES] else to_thread.run_sync(page)
    return HTMLResponse(await drawn)


@router.post("/panel/lab")
async def study_panel(request: Request) -> Response:
    answer = await in_lab(request, await _job(request, "study_panel"))
    pictures: Pictures = request.app.state.lab_pictures
    answer["pictures"] = [f"lab/{pictures.add(each)}.png" for each in answer.get("pictures", ())]
    return json_response(answer)


@router.post("/panel/lab/rules")
async def rules_panel(request: Request) -> Response:
    job = await _job(request, "rules_panel", speaker_of(request).lang)
    return json_response(await work.run(request, job, 0, slow=True))


@router.post("/panel/lab/file")
async def file_panel(request: Request) -> Response:
    format, part = format_and_part(request)
    content = await in_lab(request, await _job(request, "study_file", format, part))
    return response_in(format, content)


@router.get("/lab/{name}.png")
async def picture(request: Request, name: str) -> Response:
    if name not in request.app.state.lab_pictures:
        raise HTTPException(404)
    return Response(request.app.state.lab_pictures[name], media_type="image/png")
