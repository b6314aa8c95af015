"""The pages, and the panels that their script fetches."""

from collections.abc import Awaitable, Callable
from functools import cache, partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from rubezh.app import battles, reference
from rubezh.battle.model import Battle
from rubezh.core.refusals import BadInputError
from rubezh.files import documents
from rubezh.files.documents import Document
from rubezh.web import briefing_views, views, work
from rubezh.web import form as forms
from rubezh.web.exchange import body_of, json_response, speaker_of
from rubezh.web.form import Form
from rubezh.web.rendering import render

router = APIRouter()


@cache
def _example() -> Form:
    return Form.of(battles.load_battle(reference.example()))


def _address(request: Request) -> Form:
    return Form.parse(request.scope["query_string"])


async def _panel(request: Request, content: Callable[[str], Awaitable[object]]) -> Response:
    say = speaker_of(request)
    try:
        return json_response(await content(say.lang))
    except BadInputError as error:
        problems = [views.field_problem(say, problem) for problem in error.problems]
        return json_response({"problems": problems}, 422)


async def _form_panel(request: Request, view: Callable[[str, Form], object]) -> Response:
    async def content(lang: str) -> object:
        form = Form.parse(await body_of(request, forms.MAX_BYTES))
        return await work.run(request, partial(view, lang, form), form.length)

    return await _panel(request, content)


async def _battle_panel(
    request: Request, job: Callable[[str, Form], Callable[[Battle], object]], slow: bool = False
) -> Response:
    async def content(lang: str) -> object:
        form = Form.parse(await body_of(request, forms.MAX_BYTES))
        return await work.with_battle(request, form.opened, form.length, job(lang, form), slow)

    return await _panel(request, content)


@router.get("/battle")
async def battle_page(request: Request) -> Response:
    form = _address(request)
    form = form if form.holds_battle else _example().but(**form.fields)
    return HTMLResponse(views.battle_page(speaker_of(request).lang, form))


@router.get("/briefing")
async def briefing_page(request: Request) -> Response:
    page = render("briefing.html", speaker_of(request), page="briefing", form=_address(request))
    return HTMLResponse(page)


@router.get("/rulebook")
async def rulebook_page(request: Request) -> Response:
    form = _address(request)
    page = partial(views.rulebook_page, speaker_of(request).lang, form)
    return HTMLResponse(await work.run(request, page, form.length))


@router.get("/card.png")
async def card(request: Request) -> Response:
    form = _address(request)
    job = partial(views.card, speaker_of(request).lang, form["rolled"])
    picture = await work.with_battle(request, form.opened, form.length, job, slow=True)
    return Response(picture, media_type="image/png")


@router.post("/panel/odds")
async def odds_panel(request: Request) -> Response:
    return await _battle_panel(request, lambda lang, _: partial(views.odds_panel, lang))


@router.post("/panel/need")
async def need_panel(request: Request) -> Response:
    return await _battle_panel(
        request, lambda lang, form: partial(views.need_panel, lang, form["need"] or "80"), slow=True
    )


@router.post("/panel/roll")
async def roll_panel(request: Request) -> Response:
    return await _battle_panel(
        request, lambda lang, form: partial(views.roll_panel, lang, form["rolled"] or form["seed"])
    )


@router.post("/panel/briefing")
async def briefing_panel(request: Request) -> Response:
    return await _battle_panel(
        request, lambda *asked: partial(briefing_views.briefing_panel, *asked)
    )


@router.post("/panel/briefing/result")
async def result_panel(request: Request) -> Response:
    return await _battle_panel(request, lambda *asked: partial(briefing_views.result_panel, *asked))


@router.post("/panel/save")
async def save_panel(request: Request) -> Response:
    return await _battle_panel(request, lambda *_: views.battle_file)


@router.post("/panel/rule/{rule_id}")
async def rule_panel(request: Request, rule_id: str) -> Response:
    return await _form_panel(request, partial(views.rule_panel, rule_id=rule_id))


@router.post("/panel/ruleset")
async def ruleset_panel(request: Request) -> Response:
    return await _form_panel(request, views.ruleset_text)


@router.post("/panel/open")
async def open_panel(request: Request) -> Response:
    async def content(_: str) -> object:
        body = await body_of(request, documents.MAX_BYTES)
        document = Document.decode(body, request.query_params.get("name", ""))
        return await work.run(request, partial(views.address_of_file, document), len(body))

    return await _panel(request, content)
