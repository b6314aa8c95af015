"""The lab's JSON API. A study runs in a worker process, which is ended if the client goes."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Request, Response

from rubezh.present.lab.formats import FORMATS
from rubezh.web import answers, lab_runs
from rubezh.web.access import games_of
from rubezh.web.exchange import document_of, speaker_of
from rubezh.web.formats import answers_in, response_in
from rubezh.web.options import LANG, Option, chosen, described
from rubezh.web.work import Workers

router = APIRouter(prefix="/api/lab", responses={422: {"model": answers.Refusal}})

T = TypeVar("T")
_OPTIONS = {
    "format": Option("By default, `json`.", FORMATS),
    "part": Option("A chart, or a table for CSV."),
    "lang": LANG,
}
_STUDIES = {
    "luck": "The versions of luck side by side. Keys: `powers`",
    "worth": "What one more of each arm adds, and its fair cost. Keys: `sizes`, `grounds`",
    "best": "The best army for a budget. Keys: `budget`, `against`, `role`, `ground`,"
    " `fortification`, `kinds`, `exhaustive_up_to`",
    "compare": "The ruleset `before` against `rules`. Keys: `before`, `battles`",
    "sweep": "One or two numbers over a range. Keys: `vary`, `measure`, `battle` or `scenario`,"
    " `bots`, `games`, `seed`",
}
_BODY = {kind: {"schema": {"type": "object"}} for kind in ("application/json", "application/yaml")}


async def in_lab(request: Request, job: Callable[[lab_runs.Visit], T]) -> T:
    workers: Workers = request.app.state.lab_workers
    visit = lab_runs.Visit(speaker_of(request).lang, games_of(request).store.path.parent)
    return await workers.run(request, partial(job, visit))


def format_and_part(request: Request) -> tuple[str, str | None]:
    options = chosen(request, _OPTIONS)
    return options.get("format", "json"), options.get("part") or None


def _route(study: str) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        format, part = format_and_part(request)
        job = partial(lab_runs.answer, study, await document_of(request), format, part)
        return response_in(format, await in_lab(request, job))

    return answer


for _study, _about in _STUDIES.items():
    router.post(
        f"/{_study}",
        name=f"lab_{_study}",
        description=f"{_about}; and `rules`, `set` and `table`.",
        responses=answers_in(FORMATS),
        openapi_extra=described(_OPTIONS) | {"requestBody": {"content": _BODY}},
    )(_route(_study))
