"""A campaign's pages. They come empty, and fetch what their secret opens."""

from functools import partial

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from rubezh.core.refusals import refusal
from rubezh.files.documents import Document
from rubezh.files.proofs import MAX_REPORT_BYTES
from rubezh.files.scenarios import SCENARIOS, read_scenario
from rubezh.present import rulebook
from rubezh.present.war_json import Json
from rubezh.web import briefing_views, war_views, work
from rubezh.web.access import hosts_games, secret_of, wars_of
from rubezh.web.exchange import body_of, document_of, json_response, number_of, speaker_of
from rubezh.web.game_api import sharing_of
from rubezh.web.lane import in_turn
from rubezh.web.rendering import render, shell
from rubezh.web.uploads import document_panel
from rubezh.web.war_api import hint_for

router = APIRouter()


@router.get("/war")
async def war_page(request: Request) -> Response:
    return shell(request, "war")


@router.get("/new-war")
def new_war_page(request: Request) -> Response:
    return shell(
        request, "new_war", shipped={name: read_scenario(name) for name in SCENARIOS.names}
    )


@router.get("/verify")
async def verify_page(request: Request) -> Response:
    return shell(request, "verify")


@router.get("/panel/campaigns")
def campaigns_panel(request: Request) -> Response:
    hosts_games(request)
    say = speaker_of(request)
    return json_response(
        {"html": render("war/list.html", say, wars=wars_of(request).all(lang=say.lang))}
    )


@router.get("/panel/war")
async def war_panel(request: Request) -> Response:
    query, shared = request.query_params, sharing_of(request).urls
    site = shared[0] if shared and query.get("local") else query.get("here", "")
    seat = speaker_of(request), wars_of(request), secret_of(request)
    wanted = number_of(request, "at"), query.get("reader") or None, query.get("ground", "")
    return json_response(await in_turn(request, partial(war_views.war_panel, *seat, *wanted, site)))


@router.get("/panel/war/hex/{label}")
async def hex_panel(request: Request, label: str) -> Response:
    seat = speaker_of(request), wars_of(request), secret_of(request)
    return json_response(await in_turn(request, partial(war_views.hex_panel, *seat, label)))


@router.get("/panel/war/briefing")
def briefing_panel(request: Request) -> Response:
    wars, link, query = wars_of(request), secret_of(request), request.query_params
    given, turn = number_of(request, "turn"), wars.seats.view(link, "campaign")[1].picture.turn
    if given != turn:
        raise refusal("battle_not_waiting")
    brief = wars.briefing(link, query.get("battle", ""), unit=query.get("unit", "in"))
    return json_response({"html": briefing_views.sheet_html(speaker_of(request), brief)})


@router.get("/panel/war/hint")
async def hint_panel(request: Request) -> Response:
    seat = speaker_of(request), wars_of(request), secret_of(request)
    panel = partial(war_views.hint_panel, *seat, await hint_for(request))
    return json_response(await to_thread.run_sync(panel))


@router.get("/panel/war/rule/{rule_id}")
def rule_panel(request: Request, rule_id: str) -> Response:
    say, (_, view) = (
        speaker_of(request),
        wars_of(request).seats.view(secret_of(request), "campaign"),
    )
    rule = rulebook.find_rule(say, view.picture.atlas.ruleset, rule_id)
    return json_response({"html": render("rule.html", say, rule=rule)})


@router.post("/panel/war/{purpose}")
async def reading_panel(request: Request, purpose: str) -> Response:
    """`purpose` is `draft`, `read` or `amend`."""
    say, wars, link = speaker_of(request), wars_of(request), secret_of(request)
    read = wars.draft if purpose == "draft" else partial(wars.read, amending=purpose == "amend")
    document = await document_of(request)

    def panel() -> Json:
        reading = read(link, document, lang=say.lang)
        return war_views.reading_panel(say, wars, link, reading, purpose == "draft")

    return json_response(await in_turn(request, panel))


@router.post("/panel/scenario")
async def scenario_panel(request: Request) -> Response:
    return await document_panel(request, war_views.scenario_panel)


@router.post("/panel/verify")
async def verdict_panel(request: Request, hash: str = "") -> Response:
    document = Document.decode(await body_of(request, MAX_REPORT_BYTES), limit=MAX_REPORT_BYTES)
    job = partial(war_views.verdict_panel, speaker_of(request).lang, document, hash)
    return json_response(await work.run(request, job, 0, slow=True))
