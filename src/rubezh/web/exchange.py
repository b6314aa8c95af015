"""What every route needs from a request, and the answer to one that is refused."""

import re

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from pydantic_core import to_json

from rubezh.core.fields import whole_number
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.documents import MAX_BYTES, Document
from rubezh.present.language import LANGUAGES, Speaker, speaker
from rubezh.present.problems import as_dict, describe

_STATUS = {
    **dict.fromkeys(("foreign_request", "not_the_host", "bad_link", "umpire_only"), 403),
    "no_such_game": 404,
    **dict.fromkeys(("stale", "cannot_undo", "other_turn", "orders_closed", "war_over"), 409),
    **dict.fromkeys(("busy", "too_many_at_once", "too_many_moves"), 429),
    "differences_moved": 409,
    "store_failed": 503,
}


def speaker_of(request: Request) -> Speaker:
    """The language of the address, else that of `serve --lang`, else the browser's."""
    accepted = re.findall(r"\b[a-z]{2}\b", request.headers.get("accept-language", ""))
    wishes = (request.query_params.get("lang", "").lower(), request.app.state.lang, *accepted, "en")
    return speaker(next(lang for lang in wishes if lang in LANGUAGES))


async def body_of(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise refusal("file_too_large", limit=limit)
    return bytes(body)


async def document_of(request: Request) -> Document:
    body = await body_of(request, MAX_BYTES)
    return Document.decode(body, is_json="json" in request.headers.get("content-type", ""))


def number_of(request: Request, name: str) -> int | None:
    given = request.query_params.get(name)
    if given and whole_number(given) is None:
        raise refusal("not_whole", (name,), given=given)
    return whole_number(given or "")


def json_response(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


def refused(request: Request, error: BadInputError, status: int = 422) -> Response:
    say, status = speaker_of(request), _STATUS.get(error.problems[0].cause, status)
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse("\n".join(describe(say, each) for each in error.problems), status)
    return json_response({"problems": [as_dict(say, each) for each in error.problems]}, status)
