"""The JSON API of games. Each request carries `Authorization: Bearer SECRET`."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anyio import open_file, to_thread
from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from rubezh.app import backups
from rubezh.app.games import Games
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files import requests
from rubezh.files.schemas import request_schema
from rubezh.present.play_json import Json
from rubezh.web import answers, apart, game_answers
from rubezh.web.access import games_of, hosts_games, secret_of
from rubezh.web.exchange import document_of, json_response, number_of, speaker_of
from rubezh.web.lane import in_turn
from rubezh.web.live import Live
from rubezh.web.sharing import Sharing

router = APIRouter(prefix="/api", responses=answers.REFUSALS)

MAX_BACKUP_BYTES = 1_000_000_000
_QUICK_BYTES = 4000  # a longer check goes to a thread, so that it holds nobody up


def _needs(secret: str, body: type | None = None, *options: str) -> dict[str, Any]:
    header = {"name": "Authorization", "in": "header", "required": True, "description": secret}
    parameters: list[dict[str, Any]] = [
        header,
        *({"name": name, "in": "query"} for name in (*options, "lang")),
    ]
    described: dict[str, Any] = {
        "parameters": [p | {"schema": {"type": "string"}} for p in parameters]
    }
    if body:
        content = {"application/json": {"schema": request_schema(body)}}
        described["requestBody"] = {"required": True, "content": content}
    return described


for_host = partial(_needs, "`Bearer`, and the host's key.")
for_seat = partial(_needs, "`Bearer`, and a seat's link.")


def live_of(request: Request) -> Live:
    live: Live = request.app.state.live
    return live


def sharing_of(request: Request) -> Sharing:
    sharing: Sharing = request.app.state.sharing
    return sharing


async def _from_seat(
    request: Request, method: Callable[..., Json], changes: bool = False, quick: bool = False
) -> Response:
    document = await document_of(request)
    call = partial(method, secret_of(request), document, lang=speaker_of(request).lang)
    answer = call() if quick and len(document.text) < _QUICK_BYTES else await in_turn(request, call)
    if changes:
        live_of(request).changed(answer["game"])
    return json_response(answer)


@router.post(
    "/game/check", response_model=game_answers.Check, openapi_extra=for_seat(requests.Check)
)
async def check(request: Request) -> Response:
    """Whether an action's spots are legal, without taking it."""
    return await _from_seat(request, games_of(request).check, quick=True)


@router.post(
    "/game/act", response_model=game_answers.GameView, openapi_extra=for_seat(requests.Act)
)
async def act(request: Request) -> Response:
    """Takes an action, saves it, and gives the new view."""
    return await _from_seat(request, games_of(request).act, changes=True)


@router.post(
    "/game/undo", response_model=game_answers.GameView, openapi_extra=for_seat(requests.Undo)
)
async def undo(request: Request) -> Response:
    """Takes back the seat's last action."""
    return await _from_seat(request, games_of(request).undo, changes=True)


@router.post(
    "/game/suggest",
    response_model=game_answers.Suggestion,
    openapi_extra=for_seat(requests.Suggest),
)
async def suggest(request: Request) -> Response:
    """Spots for an offer to start from."""
    return await _from_seat(request, games_of(request).suggest)


@router.get("/game/hint", response_model=game_answers.GameHint, openapi_extra=for_seat())
async def hint(request: Request) -> Response:
    """What the `strong` bot would do from this seat, and why."""
    advise = partial(Games.hint, lang=speaker_of(request).lang)
    return json_response(await apart.for_seat(request, games_of(request), advise))


@router.get("/game", response_model=game_answers.GameView, openapi_extra=for_seat(None, "frame"))
async def view(request: Request) -> Response:
    """What the seat sees now, or saw at an earlier frame."""
    wanted = secret_of(request), number_of(request, "frame")
    look = partial(games_of(request).view, *wanted, lang=speaker_of(request).lang)
    seen = await in_turn(request, look)
    live_of(request).stir_bots(seen["game"])
    return json_response(seen)


@router.websocket("/game/live")
async def live(socket: WebSocket) -> None:
    await socket.app.state.live.follow(socket)


@router.get("/games", response_model=game_answers.Games, openapi_extra=for_host())
async def games(request: Request) -> Response:
    """Every game with its links, the last played first."""
    listing = partial(hosts_games(request).all, lang=speaker_of(request).lang)
    return json_response({"games": await to_thread.run_sync(listing)})


@router.post(
    "/games",
    response_model=game_answers.Game,
    status_code=201,
    openapi_extra=for_host(requests.NewGame),
)
async def create(request: Request) -> Response:
    """Starts a game."""
    start = partial(hosts_games(request).create, lang=speaker_of(request).lang)
    game = await to_thread.run_sync(start, await document_of(request))
    live_of(request).stir_bots(game["id"])
    return json_response(game, 201)


@router.delete("/games/{id}", openapi_extra=for_host())
async def delete(request: Request, id: str) -> Response:
    """Deletes a game for good."""
    await to_thread.run_sync(hosts_games(request).delete, id)
    live_of(request).changed(id)
    return json_response({})


@router.get("/backup", openapi_extra=for_host())
def backup(request: Request) -> Response:
    """Every game, link and saved file, as one file for `rubezh restore`."""
    home = hosts_games(request).store.path.parent
    with ExitStack() as stack:
        file = Path(stack.enter_context(TemporaryDirectory()), backups.usual_name())
        backups.backup(file, home)
        tidy_up = BackgroundTask(stack.pop_all().close)
    return FileResponse(
        file, media_type="application/vnd.sqlite3", filename=file.name, background=tidy_up
    )


@router.post("/restore", openapi_extra=for_host(None, "name"))
async def restore(request: Request) -> Response:
    """The body is a backup, and `name` its file's. Only for a server that has no games."""
    store = hosts_games(request).store
    with store.failures_named(), TemporaryDirectory() as folder:
        file = Path(folder, "backup")
        async with await open_file(file, "wb") as copy:
            async for chunk in request.stream():
                await copy.write(chunk)
                if await copy.tell() > MAX_BACKUP_BYTES:
                    raise refusal("file_too_large", limit=MAX_BACKUP_BYTES)
        try:
            count = await to_thread.run_sync(backups.restore, file, store.path.parent)
        except BadInputError as error:
            name = request.query_params.get("name")
            named = (
                replace(p, source=name) if p.source == str(file) else p for p in error.problems
            )
            raise BadInputError(*named) from None
    return json_response({"games": count})


@router.post("/sharing", openapi_extra=for_host())
async def share(request: Request) -> Response:
    """Lets the local network connect, until the server stops. Gives its addresses there."""
    hosts_games(request)
    await sharing_of(request).start()
    return json_response({"urls": sharing_of(request).urls})


@router.delete("/sharing", openapi_extra=for_host())
async def stop_sharing(request: Request) -> Response:
    """Closes the server to the local network again."""
    hosts_games(request)
    await sharing_of(request).stop()
    return json_response({"urls": []})
