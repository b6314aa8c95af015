"""Maps, in the JSON API and the editor. A map that is sent here can lead to no other file."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from rubezh.app.hex_map import HexMap, MapFormat
from rubezh.files.map_requests import MAX_REQUEST_BYTES, Upload, read_map_request
from rubezh.files.maps import read_upload
from rubezh.files.validation import adapter
from rubezh.web import answers, tiled_views, work
from rubezh.web.exchange import body_of, json_response, speaker_of
from rubezh.web.formats import answers_in, as_bytes, response_in
from rubezh.web.options import LANG, Option, chosen, described

router = APIRouter()

_OPTIONS = {
    "tiles": Option("Terrain for tiles, such as `4=forest,5=water`."),
    "format": Option("`yaml` is a scenario file.", get_args(MapFormat)),
    "lang": LANG,
}
_DESCRIPTION = described(_OPTIONS) | {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {"schema": adapter(Upload).json_schema()},
            "application/xml": {"schema": {"type": "string"}},
        },
    },
}


class Survey(BaseModel):
    hexes: int = Field(description="Those that have a tile.")
    borders: int = Field(description="The pairs of hexes that touch.")
    terrain: dict[str, int]
    unmatched: list[str] = Field(description="The tiles that need a terrain before play.")


def _exported(body: bytes, tiles: str, form: str, lang: str) -> bytes:
    return as_bytes(HexMap(read_upload(*read_map_request(body, tiles)), lang).export(form))


@router.post(
    "/api/map",
    response_model=Survey,
    responses=answers_in(get_args(MapFormat)) | {422: {"model": answers.Refusal}},
    openapi_extra=_DESCRIPTION,
)
async def describe_map(request: Request) -> Response:
    """Describes or draws a map. The body is its file, or `files`: a map and its tilesets."""
    options = chosen(request, _OPTIONS)
    body, form = await body_of(request, MAX_REQUEST_BYTES), options.get("format", "json").lower()
    job: Callable[[], bytes] = partial(
        _exported, body, options.get("tiles", ""), form, speaker_of(request).lang
    )
    # However short, a packed map can be the largest there is.
    content = await work.run(request, job, len(body), slow=True)
    return response_in(form, content)


@router.post("/panel/editor/tiled", include_in_schema=False)
async def tiled_panel(request: Request) -> Response:
    body = await body_of(request, MAX_REQUEST_BYTES)
    return json_response(await to_thread.run_sync(tiled_views.matching, speaker_of(request), body))
