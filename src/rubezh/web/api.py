"""The JSON API."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, get_args

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from rubezh import __version__
from rubezh.app import battles, fights, reference, reports
from rubezh.battle.model import Battle
from rubezh.core.refusals import refusal
from rubezh.files.battles import opened_battle
from rubezh.files.documents import MAX_BYTES, Document
from rubezh.files.rulesets import SHIPPED, shipped
from rubezh.files.schemas import SchemaName
from rubezh.present.language import LANGUAGES, speaker
from rubezh.present.posts import POST_FORMATS
from rubezh.present.rulebook import find_rule
from rubezh.web import answers, work
from rubezh.web.exchange import body_of, json_response, speaker_of

# Routes read their own input, so that a mistake gets the same words as in a file or a command.
router = APIRouter(prefix="/api", responses={422: {"model": answers.Refusal}})

_JSON, _TEXT, _PNG = "application/json", "text/plain", "image/png"
_OPTIONS: dict[str, tuple[str, Sequence[str]]] = {
    "lang": ("The language of texts and errors.", LANGUAGES),
    "rules": ("A ruleset that ships. For your own, put `rules` in the battle.", SHIPPED),
    "explain": ("Add losses by arm, and each rule's part in the margin.", ("true", "false")),
    "need": ("A chance such as 0.8: add how many more of each arm advance that often.", ()),
    "seed": ("Any text. The same seed gives the same dice. By default one is drawn.", ()),
    "format": (
        "`chat` and `summary` are for Telegram and VK; `png` is for a fight.",
        ("json", *POST_FORMATS, "png"),
    ),
}
_ODDS_OPTIONS = ("rules", "explain", "need", "format", "lang")
_BATTLE_OPTIONS = ("rules", "seed", "format", "lang")


def _described(options: Sequence[str], takes_battle: bool = False) -> dict[str, Any]:
    described: dict[str, Any] = {"parameters": []}
    for name in options:
        description, choices = _OPTIONS[name]
        schema = {"type": "string"} | ({"enum": list(choices)} if choices else {})
        parameter = {"name": name, "in": "query", "description": description, "schema": schema}
        described["parameters"].append(parameter)
    if takes_battle:
        example = battles.load_battle(reference.example()).to_dict()
        body = {"schema": reference.schema(speaker("en"), "battle"), "example": example}
        content = dict.fromkeys((_JSON, "application/yaml"), body)
        described["requestBody"] = {"required": True, "content": content}
    return described


def _options(request: Request, known: Sequence[str]) -> dict[str, str]:
    options = dict(request.query_params)
    for name, value in options.items():
        if name not in known:
            raise refusal("unknown_option", given=name, choices=known)
        if choices := _OPTIONS[name][1]:
            options[name] = value.lower()
            if options[name] not in choices:
                raise refusal("unknown_choice", (name,), given=value, choices=choices)
    return options


async def _answer(
    request: Request, options: Mapping[str, str], job: Callable[[Battle], bytes], slow: bool
) -> Response:
    body = await body_of(request, MAX_BYTES)
    document = Document.decode(body, is_json="json" in request.headers.get("content-type", ""))
    rules = shipped(options["rules"]) if "rules" in options else None
    opener = partial(opened_battle, document, rules)
    content = await work.with_battle(request, opener, len(body), job, slow)
    media_type = {"json": _JSON, "png": _PNG}.get(options.get("format", "json"), _TEXT)
    return Response(content, media_type=media_type)


def _odds(explain: bool, need: str | None, form: Any, lang: str, battle: Battle) -> bytes:
    result = battles.odds(battle, explain=explain, need=need)
    if form == "json":
        return to_json(result.to_dict())
    return reports.report(result, form, lang=lang).encode()


def _fight(seed: str | None, form: Any, lang: str, battle: Battle) -> bytes:
    result = fights.fight(battle, seed)
    if form == "json":
        return to_json(result.to_dict())
    if form == "png":
        return reports.card(result, lang=lang)
    return reports.report(result, form, lang=lang).encode()


@router.get("/health")
async def health() -> Response:
    """Answers if the server is up."""
    return json_response({"version": __version__})


@router.post(
    "/odds",
    response_model=answers.Odds,
    responses={200: {"content": {_TEXT: {}}}},
    openapi_extra=_described(_ODDS_OPTIONS, True),
)
async def odds(request: Request) -> Response:
    """A battle's exact odds. The body is a battle file."""
    options = _options(request, _ODDS_OPTIONS)
    form, explain = options.get("format", "json"), options.get("explain") == "true"
    job = partial(_odds, explain, options.get("need"), form, speaker_of(request).lang)
    return await _answer(request, options, job, slow="need" in options)


@router.post(
    "/battle",
    response_model=answers.Fight,
    responses={200: {"content": {_TEXT: {}, _PNG: {}}}},
    openapi_extra=_described(_BATTLE_OPTIONS, True),
)
async def battle(request: Request) -> Response:
    """Rolls a battle, and reports every die. The body is a battle file."""
    options = _options(request, _BATTLE_OPTIONS)
    form = options.get("format", "json")
    job = partial(_fight, options.get("seed"), form, speaker_of(request).lang)
    return await _answer(request, options, job, slow=form == "png")


@router.get("/rulesets/{name}")
async def ruleset(name: str) -> Response:
    """Every number of a ruleset that ships."""
    return json_response(shipped(name).to_dict())


@router.get("/rules/{id}", response_model=answers.Rule, openapi_extra=_described(("rules", "lang")))
async def rule(request: Request, id: str) -> Response:
    """One rule's text."""
    rules = shipped(_options(request, ("rules", "lang")).get("rules", "standard"))
    return json_response(asdict(find_rule(speaker_of(request), rules, id)))


@router.get("/schemas/{name}", openapi_extra=_described(("lang",)))
async def schema(request: Request, name: str) -> Response:
    """The JSON Schema of a `battle` or `ruleset` file."""
    for known in get_args(SchemaName):
        if known == name:
            return json_response(reference.schema(speaker_of(request), known))
    raise refusal("unknown_choice", given=name, choices=get_args(SchemaName))
