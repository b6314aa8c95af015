"""What the spreadsheet dialog shows: on the battle page, in the editor and at the umpire's desk."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from rubezh.app.sheets import notes_text
from rubezh.battle.model import Army
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import STANDARD
from rubezh.files import documents
from rubezh.files.scenarios import scenario_from
from rubezh.files.sheet_cells import MAX_BYTES
from rubezh.files.sheet_scenarios import levy
from rubezh.files.sheet_words import NUMBERS
from rubezh.files.sheets import Sheet
from rubezh.present.language import Speaker
from rubezh.present.problems import describe
from rubezh.present.sheet_words import make_up, place_json
from rubezh.present.war_json import Json
from rubezh.web.exchange import body_of, json_response, speaker_of
from rubezh.web.rendering import render
from rubezh.web.sheet_api import compared, sheet_of, umpires_sheet

router = APIRouter(include_in_schema=False)

_WAIVABLE = ("unknown_column", "misspelt_column", "repeated_column")


async def _panel(request: Request, view: Callable[[Speaker], Awaitable[Json]]) -> Response:
    """A refusal is shown with buttons for the ways out of it."""
    say = speaker_of(request)
    try:
        return json_response(await view(say))
    except BadInputError as error:
        html = render(
            "sheet/refusal.html",
            say,
            problems=[describe(say, each) for each in error.problems],
            columns=dict.fromkeys(p.facts["given"] for p in error.problems if p.cause in _WAIVABLE),
            tabs=error.problems[0].facts.get("tabs", ()),
        )
        return json_response({"html": html})


def _listing(
    say: Speaker, page: str, sheet: Sheet, places: Iterable[Json], notes: Iterable[Problem] = ()
) -> str:
    armies = [
        place | {"name": row.army.name, "make_up": make_up(say, row.army)}
        for row, place in zip(sheet.rows, places, strict=True)
    ]
    told = notes_text([*sheet.notes, *notes], say.lang)
    return render(f"sheet/{page}.html", say, armies=armies, notes=told, tabs=sheet.tabs)


def _fields(sheet: Sheet) -> list[dict[str, str]]:
    """Each army as the battle's form has it. The form's stance stays unless the sheet has one."""

    def of(army: Army) -> dict[str, str]:
        lists = {"loss_order": ",".join(army.loss_order), "boost": ",".join(army.boost)}
        return {key: str(getattr(army, key) or "") for key in ("name", *NUMBERS)} | lists

    return [
        of(row.army) | ({"stance": row.army.stance} if row.text("stance") else {})
        for row in sheet.rows
    ]


@router.post("/panel/sheet/battle")
async def battle_panel(request: Request) -> Response:
    async def view(say: Speaker) -> Json:
        sheet = await sheet_of(request, await body_of(request, MAX_BYTES))
        html = _listing(say, "battle", sheet, map(place_json, sheet.rows))
        return {"html": html, "armies": _fields(sheet)}

    return await _panel(request, view)


def _recruits(say: Speaker, draft: bytes, sheet: Sheet) -> Json:
    data = documents.Document.decode(draft, is_json=True).data()
    scenario, recruits, notes = levy(scenario_from(data, unfinished=True), sheet, STANDARD)
    numbers = {side.id: number for number, side in enumerate(scenario.sides)}
    names = {side.id: say.text(side.name) or side.id for side in scenario.sides}
    places = [{"side": names.get(each.side, ""), "hex": each.entry.hex} for each in recruits]
    return {
        "html": _listing(say, "editor", sheet, places, notes),
        "names": [say.text(side.name) for side in scenario.sides],
        "recruits": [
            {
                "side": numbers.get(side),
                "army": {key: value for key, value in asdict(entry).items() if value}
                | {"name": {say.lang: row.army.name}},
            }
            for row, side, entry in recruits
        ],
    }


@router.post("/panel/sheet/editor")
async def editor_panel(request: Request) -> Response:
    """The body's first line is the draft as JSON, and the rest is the sheet."""

    async def view(say: Speaker) -> Json:
        body = await body_of(request, documents.MAX_BYTES + MAX_BYTES)
        draft, _, content = body.partition(b"\n")
        return await to_thread.run_sync(_recruits, say, draft, await sheet_of(request, content))

    return await _panel(request, view)


@router.post("/panel/sheet/desk")
async def desk_panel(request: Request) -> Response:
    async def view(say: Speaker) -> Json:
        sheet = await umpires_sheet(request)
        found = await compared(request, sheet)
        html = render("sheet/desk.html", say, tabs=sheet.tabs, **found)
        return {"html": html, "check": found["check"]}

    return await _panel(request, view)
