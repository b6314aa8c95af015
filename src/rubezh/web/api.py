"""The JSON API."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, TypeVar, get_args

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from rubezh import __version__
from rubezh.app import battles, briefings, fights, reference, reports, table
from rubezh.app.scenarios import scenarios as listed
from rubezh.battle.model import Battle
from rubezh.core.names import SIDES
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.battles import opened_battle
from rubezh.files.rulesets import SHIPPED, shipped
from rubezh.files.schemas import SchemaName
from rubezh.present.language import speaker
from rubezh.present.posts import POST_FORMATS
from rubezh.present.rulebook import find_rule
from rubezh.web import answers, work
from rubezh.web.exchange import document_of, json_response, speaker_of
from rubezh.web.formats import answers_in, as_bytes, response_in
from rubezh.web.options import LANG, Option, Options, chosen, described

# Routes read their own input, so that a mistake gets the same words as in a file or a command.
router = APIRouter(prefix="/api", responses={422: {"model": answers.Refusal}})

F = TypeVar("F", bound=Callable[..., Any])
_FORMATS = ("json", *POST_FORMATS, *reports.PICTURE_FORMATS)
_RULES = Option("A ruleset that ships. For your own, put `rules` in the battle.", SHIPPED)
_DESTROYED = Option("Its teams destroyed, such as `infantry 3, armour 1`.")

_CHECK_OPTIONS = {
    "rules": _RULES,
    "format": Option("`chat` and `summary` are for Telegram and VK.", _FORMATS),
    "lang": LANG,
}
_ODDS_OPTIONS = _CHECK_OPTIONS | {
    "explain": Option("Add losses by arm, and each rule's part in the margin.", ("true", "false")),
    "need": Option("A chance such as 0.8: add how many more of each arm advance that often."),
}
_OBJECTIVES_OPTIONS = _CHECK_OPTIONS | {"turn": Option("Whose turn has started.", SIDES, True)}
_BATTLE_OPTIONS = _CHECK_OPTIONS | {
    "seed": Option("Any text. The same seed gives the same dice. By default one is drawn.")
}
_BRIEFING_OPTIONS = _CHECK_OPTIONS | {
    "unit": Option("The measures of a briefing's text.", ("in", "cm"))
}
_RESULT_OPTIONS = _BATTLE_OPTIONS | {
    "holder": Option("Who holds the objectives.", (*SIDES, "nobody")),
    "red": _DESTROYED,
    "blue": _DESTROYED,
}
_RULE_OPTIONS = {"rules": _RULES, "lang": LANG}


@cache
def _file_schema(file: SchemaName) -> dict[str, Any]:
    return reference.schema(speaker("en"), file)


def _post(path: str, answer: type, options: Options, file: SchemaName) -> Callable[[F], F]:
    body = {"schema": _file_schema(file)}
    content = dict.fromkeys(("application/json", "application/yaml"), body)
    return router.post(
        path,
        response_model=answer,
        responses=answers_in(_FORMATS),
        openapi_extra=described(options) | {"requestBody": {"required": True, "content": content}},
    )


def _rules(options: Mapping[str, str]) -> Ruleset | None:
    return shipped(options["rules"]) if "rules" in options else None


def _encoded(ask: Callable[[Any], Any], form: str, lang: str, subject: object) -> bytes:
    return as_bytes(reports.in_format(ask(subject), form, lang))


async def _answer_battle(
    request: Request, options: Mapping[str, str], ask: Callable[[Battle], object]
) -> Response:
    document, form = await document_of(request), options.get("format", "json")
    opener = partial(opened_battle, document, _rules(options))
    job = partial(_encoded, ask, form, speaker_of(request).lang)
    slow = form == "png" or "need" in options
    content = await work.with_battle(request, opener, len(document.text), job, slow)
    return response_in(form, content)


async def _answer_position(
    request: Request, options: Mapping[str, str], ask: Callable[..., object]
) -> Response:
    document, form = await document_of(request), options.get("format", "json")
    lang = speaker_of(request).lang
    job = partial(_encoded, partial(ask, rules=_rules(options), lang=lang), form, lang, document)
    content = await work.run(request, job, len(document.text), slow=form == "png")
    return response_in(form, content)


@router.get("/health")
async def health() -> Response:
    """Answers if the server is up."""
    return json_response({"version": __version__})


@_post("/odds", answers.Odds, _ODDS_OPTIONS, "battle")
async def odds(request: Request) -> Response:
    """A battle's exact odds. The body is a battle file."""
    options = chosen(request, _ODDS_OPTIONS)
    ask = partial(battles.odds, explain=options.get("explain") == "true", need=options.get("need"))
    return await _answer_battle(request, options, ask)


@_post("/battle", answers.Fight, _BATTLE_OPTIONS, "battle")
async def battle(request: Request) -> Response:
    """Rolls a battle, and reports every die. The body is a battle file."""
    options = chosen(request, _BATTLE_OPTIONS)
    return await _answer_battle(request, options, partial(fights.fight, seed=options.get("seed")))


@_post("/table/check", answers.Deployment, _CHECK_OPTIONS, "position")
async def table_check(request: Request) -> Response:
    """Whether a deployment is legal, and if not, why. The body is a position file."""
    return await _answer_position(request, chosen(request, _CHECK_OPTIONS), table.check_deployment)


@_post("/table/objectives", answers.Objectives, _OBJECTIVES_OPTIONS, "position")
async def table_objectives(request: Request) -> Response:
    """Who holds each objective once a side's turn has started. The body is a position file."""
    options = chosen(request, _OBJECTIVES_OPTIONS)
    return await _answer_position(request, options, partial(table.objectives, turn=options["turn"]))


@_post("/table/briefing", answers.Briefing, _BRIEFING_OPTIONS, "battle")
async def table_briefing(request: Request) -> Response:
    """A battle as a table game: its companies, terrain and mission. The body is a battle file."""
    options = chosen(request, _BRIEFING_OPTIONS)
    ask = partial(briefings.briefing, unit=options.get("unit", "in"))
    return await _answer_battle(request, options, ask)


def _table_result(options: Mapping[str, str], battle: Battle) -> object:
    given = map(options.get, ("holder", "red", "blue", "seed"))
    return briefings.briefing(battle).result(*given)


@_post("/table/result", answers.Fight, _RESULT_OPTIONS, "battle")
async def table_result(request: Request) -> Response:
    """A real table's result, in units. The body is the battle file."""
    options = chosen(request, _RESULT_OPTIONS)
    return await _answer_battle(request, options, partial(_table_result, options))


@router.get("/scenarios", openapi_extra=described({"lang": LANG}))
async def scenarios(request: Request) -> Response:
    """The campaigns, missions and companies that ship."""
    return json_response(await to_thread.run_sync(partial(listed, lang=speaker_of(request).lang)))


@router.get("/scenarios/{name}")
async def scenario(name: str) -> Response:
    """The file of a scenario, mission or company that ships."""
    return json_response(reference.example_data(name))


@router.get("/rulesets/{name}")
async def ruleset(name: str) -> Response:
    """Every number of a ruleset that ships."""
    return json_response(shipped(name).to_dict())


@router.get("/rules/{id}", response_model=answers.Rule, openapi_extra=described(_RULE_OPTIONS))
async def rule(request: Request, id: str) -> Response:
    """One rule's text."""
    rules = shipped(chosen(request, _RULE_OPTIONS).get("rules", "standard"))
    return json_response(find_rule(speaker_of(request), rules, id)._asdict())


@router.get("/schemas/{name}", openapi_extra=described({"lang": LANG}))
async def schema(request: Request, name: str) -> Response:
    """The JSON Schema of a file: battle, position, ruleset, mission, company or scenario."""
    for known in get_args(SchemaName):
        if known == name:
            return json_response(reference.schema(speaker_of(request), known))
    raise refusal("unknown_choice", given=name, choices=get_args(SchemaName))
