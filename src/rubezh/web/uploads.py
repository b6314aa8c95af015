"""Answers a page that sends a file, or a draft of one."""

from collections.abc import Callable

from anyio import to_thread
from fastapi import Request, Response

from rubezh.files.documents import MAX_BYTES, Document
from rubezh.present.language import Speaker
from rubezh.web.exchange import body_of, json_response, speaker_of


async def document_panel(request: Request, view: Callable[[Speaker, Document], object]) -> Response:
    """The body is the file that the query names, or else JSON that the page made."""
    name = request.query_params.get("name")
    document = Document.decode(await body_of(request, MAX_BYTES), name, is_json=not name)
    return json_response(await to_thread.run_sync(view, speaker_of(request), document))
