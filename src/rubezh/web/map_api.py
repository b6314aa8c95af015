"""Maps, in the JSON API and the editor. A map that is sent here can lead to no other file."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from pydantic_core import to_json

from rubezh.app.hex_map import HexMap, MapFormat
from rubezh.core.refusals import refusal
from rubezh.files.map_requests import MAX_REQUEST_BYTES, Upload, read_map_request
from rubezh.files.maps import read_upload
from rubezh.files.validation import adapter
from rubezh.present.language import LANGUAGES
from rubezh.web import answers, tiled_views, work
from rubezh.web.exchange import body_of, json_response, speaker_of

router = APIRouter()

_MEDIA_TYPES = {
    "json": "application/json", "text": "text/plain", "yaml": "application/yaml",
    "png": "image/png", "svg": "image/svg+xml",
}  # fmt: skip
_OPTIONS: dict[str, dict[str, Any]] = {
    "tiles": {"description": "Terrain for tiles, such as `4=forest,5=water`."},
    "format": {"description": "`yaml` is a scenario file.", "enum": get_args(MapFormat)},
    "lang": {"description": "The language of texts and errors.", "enum": LANGUAGES},
}
_DESCRIPTION = {
    "parameters": [
        {"name": name, "in": "query", "schema": {"type": "string", **schema}}
        for name, schema in _OPTIONS.items()
    ],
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
    answer = HexMap(read_upload(*read_map_request(body, tiles)), lang).export(form)
    if isinstance(answer, dict):
        return to_json(answer)
    return answer if isinstance(answer, bytes) else answer.encode()


@router.post(
    "/api/map",
    response_model=Survey,
    responses={
        200: {"content": {kind: {} for kind in _MEDIA_TYPES.values()}},
        422: {"model": answers.Refusal},
    },
    openapi_extra=_DESCRIPTION,
)
async def describe_map(request: Request) -> Response:
    """Describes or draws a map. The body is its file, or `files`: a map and its tilesets."""
    options = request.query_params
    for name, value in options.items():
        if name not in _OPTIONS:
            raise refusal("unknown_option", given=name, choices=list(_OPTIONS))
        if (choices := _OPTIONS[name].get("enum")) and value.lower() not in choices:
            raise refusal("unknown_choice", (name,), given=value, choices=choices)
    body, form = await body_of(request, MAX_REQUEST_BYTES), options.get("format", "json").lower()
    job: Callable[[], bytes] = partial(
        _exported, body, options.get("tiles", ""), form, speaker_of(request).lang
    )
    # However short, a packed map can be the largest there is.
    content = await work.run(request, job, len(body), slow=True)
    return Response(content, media_type=_MEDIA_TYPES[form])


@router.post("/panel/editor/tiled", include_in_schema=False)
async def tiled_panel(request: Request) -> Response:
    body = await body_of(request, MAX_REQUEST_BYTES)
    return json_response(await to_thread.run_sync(tiled_views.matching, speaker_of(request), body))
