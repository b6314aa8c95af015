"""The JSON API of campaigns. Each request but a check of dice carries a secret."""

from collections.abc import Callable
from functools import partial
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from rubezh.app.campaigns import Campaigns
from rubezh.app.verify import verify as verified
from rubezh.files import war_requests
from rubezh.files.documents import Document
from rubezh.files.proofs import MAX_REPORT_BYTES
from rubezh.games import archive
from rubezh.present.war_json import Json
from rubezh.web import answers, apart, war_answers, work
from rubezh.web.access import hosts_games, secret_of, wars_of
from rubezh.web.exchange import body_of, document_of, json_response, number_of, speaker_of
from rubezh.web.formats import response_in
from rubezh.web.game_api import for_host, for_seat, live_of
from rubezh.web.lane import in_turn

router = APIRouter(prefix="/api", responses=answers.REFUSALS)


async def _from_seat(request: Request, method: Callable[..., Json]) -> Json:
    call = partial(method, secret_of(request), await document_of(request))
    return await in_turn(request, partial(call, lang=speaker_of(request).lang))


def _with_tables_changed(request: Request, view: Json) -> Response:
    tables = (battle["game"]["id"] for battle in view["battles"] if battle["game"])
    for game in (view["game"], *tables):
        live_of(request).changed(game)
    return json_response(view)


async def _in_format(request: Request, show: Callable[..., Any], default: str) -> Response:
    """resvg keeps the interpreter to itself while it draws a PNG."""
    form, wars = request.query_params.get("format", default).lower(), wars_of(request)
    job = partial(show, format=form, lang=speaker_of(request).lang)
    if form == "png":
        return response_in(form, await apart.for_seat(request, wars, job))
    shown = await to_thread.run_sync(job, wars, secret_of(request))
    return response_in(form, {"messages": shown} if isinstance(shown, list) else shown)


def _selection(request: Request) -> dict[str, Any]:
    return {"turn": number_of(request, "turn"), "reader": request.query_params.get("reader")}


@router.get("/campaign", response_model=war_answers.WarView, openapi_extra=for_seat())
async def view(request: Request) -> Response:
    """The war as the seat knows it."""
    look = partial(wars_of(request).view, secret_of(request), lang=speaker_of(request).lang)
    seen = await in_turn(request, look)
    live_of(request).stir_bots(seen["game"])
    return json_response(seen)


@router.post(
    "/campaign/act", response_model=war_answers.Acted, openapi_extra=for_seat(war_requests.WarAct)
)
async def act(request: Request) -> Response:
    """Sends orders or a salt or, for the umpire, runs the turn."""
    answer = await _from_seat(request, wars_of(request).act)
    live_of(request).changed(answer["view"]["game"])
    return json_response(answer)


@router.post(
    "/campaign/read",
    response_model=war_answers.Reading,
    openapi_extra=for_seat(war_requests.Plan, "amending"),
)
async def read(request: Request) -> Response:
    """How orders would be read, and the odds of their attacks. Nothing is sent."""
    amending = request.query_params.get("amending") == "true"
    return json_response(
        await _from_seat(request, partial(wars_of(request).read, amending=amending))
    )


@router.put(
    "/campaign/draft",
    response_model=war_answers.Reading,
    openapi_extra=for_seat(war_requests.Draft),
)
async def draft(request: Request) -> Response:
    """As `read`, but the orders are also kept until the side sends them."""
    return json_response(await _from_seat(request, wars_of(request).draft))


@router.post(
    "/campaign/battle",
    response_model=war_answers.WarView,
    openapi_extra=for_seat(war_requests.BattleAct),
)
async def battle(request: Request) -> Response:
    """Chooses how a pending battle is fought, starts its game, or enters its result."""
    return _with_tables_changed(request, await _from_seat(request, wars_of(request).battle))


@router.get("/campaign/briefing", openapi_extra=for_seat(None, "battle", "unit", "format"))
async def briefing(request: Request) -> Response:
    """A pending battle's companies, table and mission."""
    query = request.query_params
    show = partial(apart.briefing, battle=query.get("battle", ""), unit=query.get("unit", "in"))
    return await _in_format(request, show, "json")


async def hint_for(request: Request) -> Json:
    side, lang = request.query_params.get("side"), speaker_of(request).lang
    advise = partial(Campaigns.hint, side=side, lang=lang)
    return await apart.for_seat(request, wars_of(request), advise)


@router.get(
    "/campaign/hint", response_model=war_answers.WarHint, openapi_extra=for_seat(None, "side")
)
async def hint(request: Request) -> Response:
    """The orders that the `strong` bot would give, and why. The umpire names a `side`."""
    return json_response(await hint_for(request))


@router.post(
    "/campaign/seats",
    response_model=war_answers.WarView,
    openapi_extra=for_seat(war_requests.Reseat),
)
async def reseat(request: Request) -> Response:
    """The umpire hands a side to a bot, or makes it a new link."""
    return _with_tables_changed(request, await _from_seat(request, wars_of(request).reseat))


@router.get("/campaign/report", openapi_extra=for_seat(None, "turn", "reader", "format", "preview"))
async def report(request: Request) -> Response:
    """A turn's report, in any format of a battle's, or as `messages` that fit a chat."""
    preview = request.query_params.get("preview") == "true"
    show = partial(Campaigns.report, preview=preview, **_selection(request))
    return await _in_format(request, show, "json")


@router.get("/campaign/map", openapi_extra=for_seat(None, "turn", "reader", "format"))
async def map_picture(request: Request) -> Response:
    """The map as a `png` or `svg`."""
    return await _in_format(request, partial(Campaigns.map, **_selection(request)), "png")


@router.get("/campaign/export", openapi_extra=for_seat())
async def export(request: Request) -> Response:
    """For the umpire: the whole game as one file, with every secret."""
    wars = wars_of(request)
    seat = wars.seats.seat(secret_of(request)).as_umpire()
    return Response(
        await to_thread.run_sync(wars.export, seat.game.id), media_type="application/gzip"
    )


@router.get("/campaigns", response_model=war_answers.Wars, openapi_extra=for_host())
async def campaigns(request: Request) -> Response:
    """Every campaign with its links, the last played first."""
    hosts_games(request)
    listing = partial(wars_of(request).all, lang=speaker_of(request).lang)
    return json_response({"campaigns": await to_thread.run_sync(listing)})


@router.post(
    "/campaigns",
    response_model=war_answers.War,
    status_code=201,
    openapi_extra=for_host(war_requests.NewWar),
)
async def create(request: Request) -> Response:
    """Starts a campaign. `DELETE /api/games/{id}` deletes one."""
    hosts_games(request)
    start = partial(
        wars_of(request).create, await document_of(request), lang=speaker_of(request).lang
    )
    game = await to_thread.run_sync(start)
    live_of(request).stir_bots(game["id"])
    return json_response(game, 201)


@router.post("/import", status_code=201, openapi_extra=for_host())
async def take_in(request: Request) -> Response:
    """The body is an exported game."""
    games = hosts_games(request)
    game = await to_thread.run_sync(games.take_in, await body_of(request, archive.MAX_BYTES))
    return json_response({"id": game}, 201)


def _verified(document: Document, saved_hash: str, lang: str) -> bytes:
    return to_json(verified(document, saved_hash, lang=lang).to_dict())


@router.post("/verify")
async def verify(request: Request, hash: str = "") -> Response:
    """Checks a report's dice. The body is the report, as posted or as JSON. It needs no secret."""
    document = Document.decode(await body_of(request, MAX_REPORT_BYTES), limit=MAX_REPORT_BYTES)
    job = partial(_verified, document, hash, speaker_of(request).lang)
    return Response(await work.run(request, job, 0, slow=True), media_type="application/json")
