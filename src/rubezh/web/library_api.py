"""The JSON API of the host's library. A name goes in the query, as it may hold “/” or be “..”."""

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from rubezh.app import library
from rubezh.web import answers
from rubezh.web.access import hosts_games
from rubezh.web.exchange import document_of, json_response
from rubezh.web.game_api import for_host

router = APIRouter(prefix="/api/library", responses=answers.REFUSALS)

_FILE = {"schema": {"type": "object", "description": "A company file, or a mission file."}}
_BODY = {"required": True, "content": {"application/json": _FILE, "application/yaml": _FILE}}


@router.get("", openapi_extra=for_host())
async def saved(request: Request) -> Response:
    """The saved `companies` and `missions` by name, each as its file's data."""
    return json_response(await to_thread.run_sync(library.contents, hosts_games(request).store))


@router.put("/{kind}", openapi_extra=for_host() | {"requestBody": _BODY})
async def save(request: Request, kind: str) -> Response:
    """Saves a file among the `companies` or `missions`, replacing any of the same name."""
    store = hosts_games(request).store
    name = await to_thread.run_sync(library.save, store, kind, await document_of(request))
    return json_response({"name": name})


@router.delete("/{kind}", openapi_extra=for_host(None, "name"))
async def discard(request: Request, kind: str) -> Response:
    """Deletes one of the `companies` or `missions`. Games that use it keep their own copy."""
    store, name = hosts_games(request).store, request.query_params.get("name", "")
    await to_thread.run_sync(library.delete, store, kind, name)
    return json_response({})
