"""The JSON API of spreadsheets. A request's body is the file itself, or pasted cells."""

from functools import partial
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from rubezh.app.sheets import Armies, notes_text
from rubezh.core.ruleset import Ruleset
from rubezh.files.rulesets import shipped
from rubezh.files.sheet_cells import MAX_BYTES
from rubezh.files.sheets import Sheet, read_sheet
from rubezh.present.war_json import Json
from rubezh.web import answers, work
from rubezh.web.access import secret_of, wars_of
from rubezh.web.exchange import body_of, json_response, speaker_of
from rubezh.web.formats import response_in
from rubezh.web.game_api import for_seat, live_of

router = APIRouter(prefix="/api", responses=answers.REFUSALS)

_READING = ("name", "tab", "ignore", "encoding")
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_BODY: dict[str, Any] = {"requestBody": {"required": True, "content": _FILE}}
_OPTIONS = [
    {"name": name, "in": "query", "schema": {"type": "string"}}
    for name in (*_READING, "rules", "lang")
]


async def sheet_of(request: Request, content: bytes, rules: Ruleset | None = None) -> Sheet:
    query = request.query_params
    job = partial(
        read_sheet,
        content,
        query.get("name"),
        tab=query.get("tab"),
        ignore="\n".join(query.getlist("ignore")).splitlines(),
        encoding=query.get("encoding"),
        rules=rules,
    )
    return await work.run(request, job, 0, slow=True)


async def umpires_sheet(request: Request) -> Sheet:
    """Nobody else is given a worker."""
    wars_of(request).seats.seat(secret_of(request)).as_umpire()
    return await sheet_of(request, await body_of(request, MAX_BYTES))


async def compared(request: Request, sheet: Sheet) -> Json:
    compare = partial(wars_of(request).compare_armies, lang=speaker_of(request).lang)
    return await to_thread.run_sync(compare, secret_of(request), sheet)


@router.post("/armies", openapi_extra=_BODY | {"parameters": _OPTIONS})
async def armies(request: Request) -> Response:
    """A sheet's `armies`, each as in a battle, and `notes` on what was left out."""
    rules = shipped(request.query_params.get("rules", "standard"), ("rules",))
    sheet = await sheet_of(request, await body_of(request, MAX_BYTES), rules)
    read = Armies(sheet, notes_text(sheet.notes, speaker_of(request).lang))
    return json_response(read.to_dict() | {"notes": read.notes})


@router.get("/campaign/armies", openapi_extra=for_seat(None, "format", "reader"))
def export_armies(request: Request) -> Response:
    """The armies that the seat knows exactly, as `xlsx` or `csv`."""
    query, lang = request.query_params, speaker_of(request).lang
    form = query.get("format", "xlsx").lower()
    file = wars_of(request).export_armies(secret_of(request), form, query.get("reader"), lang=lang)
    return response_in(form, file)


@router.post("/campaign/armies/compare", openapi_extra=for_seat(None, *_READING) | _BODY)
async def compare_armies(request: Request) -> Response:
    """For the umpire: the `changes` that a sheet would make, and their `check`."""
    return json_response(await compared(request, await umpires_sheet(request)))


@router.post("/campaign/armies", openapi_extra=for_seat(None, "reason", "check", *_READING) | _BODY)
async def update_armies(request: Request) -> Response:
    """For the umpire: makes a sheet's changes as logged edits."""
    wars, link, query = wars_of(request), secret_of(request), request.query_params
    wish = await umpires_sheet(request), query.get("reason", ""), query.get("check")
    update = partial(wars.update_armies, link, *wish, lang=speaker_of(request).lang)
    answer = await to_thread.run_sync(update)
    live_of(request).changed(wars.seats.seat(link).game.id)
    return json_response(answer)
