"""Answers in the format that was asked for."""

from collections.abc import Iterable
from typing import Any

from fastapi import Response
from pydantic_core import to_json

_MEDIA_TYPES = {
    "json": "application/json",
    "messages": "application/json",
    "yaml": "application/yaml",
    "csv": "text/csv",
    "html": "text/html",
    "png": "image/png",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def _media_type(format: str) -> str:
    return _MEDIA_TYPES.get(format, "text/plain")


def as_bytes(answer: object) -> bytes:
    if isinstance(answer, bytes):
        return answer
    return answer.encode() if isinstance(answer, str) else to_json(answer)


def response_in(format: str, answer: object) -> Response:
    return Response(as_bytes(answer), media_type=_media_type(format))


def answers_in(formats: Iterable[str]) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    return {200: {"content": {_media_type(format): {} for format in formats}}}
