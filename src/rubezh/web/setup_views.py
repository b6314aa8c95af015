"""The panels of the company builder and of the page that starts a game."""

from dataclasses import asdict, dataclass
from typing import Any

from markupsafe import Markup

from rubezh.app import library
from rubezh.core.names import SIDES
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.companies import company_from, team_types
from rubezh.files.documents import Document, opened
from rubezh.files.missions import mission_from
from rubezh.files.requests import NameOrData, read_request
from rubezh.files.rulesets import ruleset_from
from rubezh.files.writing import file_data, file_text, standard_team
from rubezh.present import mission_drawing, mission_preview, problems, roster_words
from rubezh.present.language import Speaker
from rubezh.present.mission_words import conditions, role
from rubezh.present.play_json import Json
from rubezh.present.terms import capital, ruleset_summary
from rubezh.present.violations import Ruler
from rubezh.table.ground import Ground
from rubezh.table.mission import Mission
from rubezh.table.position import Unit, per_inch
from rubezh.web.rendering import render


@dataclass(frozen=True)
class CompanyDraft:
    company: NameOrData
    unit: Unit = "in"


@dataclass(frozen=True)
class MissionDraft:
    mission: NameOrData
    rules: NameOrData = None
    unit: Unit | None = None


def standard_teams(say: Speaker) -> dict[str, Json]:
    """What a team's blank fields stand for, by its type. A team may have no type."""
    teams = {name: standard_team(name) for name in (*team_types(), "")}
    seats = STANDARD.table.transports.seats
    return {
        name: asdict(team)
        | {"name": say.text(team.name)}
        | ({"seats": seats} if team.kind == "transport" and team.seats is None else {})
        for name, team in teams.items()
    }


def roster_panel(say: Speaker, document: Document) -> Json:
    draft = read_request(CompanyDraft, document)
    try:
        company = company_from(draft.company)
    except BadInputError as error:
        return {"problems": [_unplaced(say, each) for each in error.problems]}
    sheet = roster_words.sheet(Ruler(say, draft.unit, STANDARD), company)
    return {"html": render("roster.html", say, sheet=sheet, svg=Markup)}


def mission_panel(say: Speaker, document: Document) -> Json:
    """All of the map but its terrain, which the page draws so that it can be dragged."""
    draft = read_request(MissionDraft, document)
    rules = ruleset_from(draft.rules)
    mission, faults = _drawable(draft.mission, rules)
    ruler, ground = Ruler(say, draft.unit or mission.unit, rules), Ground(mission.in_inches(rules))
    roles = {side: role(say, mission, side) for side in SIDES}
    values = {"conditions": list(conditions(say, mission)), "roles": roles}
    return {
        "map": {
            "view_box": mission_drawing.view_box(ground),
            "under": mission_drawing.bare_table(ground),
            "over": mission_preview.markings(ruler, ground),
            "width": ground.width,
            "depth": ground.depth,
            "per_inch": per_inch(mission.unit, rules),
        },
        "html": render("mission.html", say, ground=ground, ruler=ruler, **values),
        "roles": roles,
        "companies": {side: mission.orders(side).company for side in SIDES},
        "rules": ruleset_summary(say, rules, "table"),
        "problems": [_on_map(say, mission, each) for each in faults],
    }


def short_file(kind: str, say: Speaker, document: Document) -> Json:
    """A company or mission, checked: as data for the page, and as text to download."""
    content = library.read(kind, document)
    return {
        "name": library.name_of(content),
        "title": say.text(content.name),
        "data": file_data(content),
        "text": file_text(content),
    }


def ruleset_file(say: Speaker, document: Document) -> Json:
    with opened(document) as data:
        return {"data": ruleset_from(data).to_dict()}


def _drawable(data: Any, rules: Ruleset) -> tuple[Mission, tuple[Problem, ...]]:
    """The map stays in view while what the user can edit on it is at fault."""
    try:
        return mission_from(data, rules), ()
    except BadInputError as error:
        if not isinstance(data, dict):
            raise
        return mission_from(data | {"name": "?", "terrain": []}, rules), error.problems


def _unplaced(say: Speaker, problem: Problem, place: str = "") -> Json:
    """A page names a place as it labels it, and not by its keys in a file."""
    cause = problems.cause(say, problem)
    message = f"{place}: {cause}" if place else capital(cause)
    return problems.as_dict(say, problem) | {"message": message}


def _on_map(say: Speaker, mission: Mission, problem: Problem) -> Json:
    match problem.path:
        case ("objectives", int(index), *_):
            return _unplaced(say, problem, mission_preview.objective_name(say, mission, index))
        case ("terrain", *_):
            return _unplaced(say, problem, say("Terrain"))
        case ("name", *_):
            return _unplaced(say, problem, say("Name"))
    return problems.as_dict(say, problem)
