"""The scenario editor's labels, and problems placed by those labels and not by a file's keys."""

from typing import Any

from rubezh.campaign.scenario import COUNTS
from rubezh.core.refusals import Problem
from rubezh.present import problems
from rubezh.present.language import Speaker, later
from rubezh.present.play_json import Json
from rubezh.present.terms import capital, term

_LABELS = {
    "name": later("Name"),
    "brief": later("Brief"),
    "turns": later("Turns"),
    "hex": later("Hex"),
    "points": later("Objective points"),
    "id": later("Id"),
    "team": later("Alliance"),
    "max_armies": later("Most armies"),
    "needs": later("Points to win"),
    "turn": later("Arrives after turn"),
    "sides": later("Sides"),
    "seed": later("Map seed"),
    "columns": later("Columns"),
    "rows": later("Rows"),
}
# The usual words for these speak of a file.
_CAUSES = {
    ("missing", "armies"): later("the side has no army. Choose a hex, and add one."),
    ("over_the_cap", "armies"): later("too many armies at the start: the side may have {limit}."),
    ("one_team", "sides"): later("the sides cannot all be in one alliance."),
}


def labels(say: Speaker) -> dict[str, str]:
    terms = {key: capital(term(say, key)) for key in (*COUNTS, "command", "fortification")}
    return terms | {key: say(label) for key, label in _LABELS.items()}


def of_start(say: Speaker, problem: Problem) -> Json:
    return _placed(say, problem, [])


def of_draft(say: Speaker, draft: Any, problem: Problem) -> Json:
    """With the `hex` to look at, if there is one."""
    label: str | None
    match problem.path:
        case ("sides", int(number), "armies", int(index), *_):
            side = _at(draft["sides"], number)
            army = _at(_at(side, "armies"), index)
            label = str(_at(army, "hex") or "")
            owners = [_side_name(say, side, number), _name(say, army) or label]
        case ("sides", int(number), *_):
            label, owners = None, [_side_name(say, _at(draft["sides"], number), number)]
        case ("map", "places", int(index), *_):
            place = _at(draft["map"]["places"], index)
            label = str(_at(place, "hex") or "")
            owners = [_name(say, place) or label]
        case _:
            label, owners = None, []
    return _placed(say, problem, owners) | {"hex": label}


def _placed(say: Speaker, problem: Problem, owners: list[str]) -> Json:
    key = next((str(step) for step in reversed(problem.path) if step not in ("en", "ru")), "")
    own_words = _CAUSES.get((problem.cause, key))
    cause = say(own_words, **problem.facts) if own_words else problems.cause(say, problem)
    place = ", ".join(filter(None, (*owners, labels(say).get(key))))
    message = f"{place}: {cause}" if place else capital(cause)
    return problems.as_dict(say, problem) | {"message": message}


def _at(data: Any, step: str | int) -> Any:
    """A draft that was refused may have any shape."""
    try:
        return data[step]
    except (LookupError, TypeError):
        return None


def _name(say: Speaker, entry: object) -> str:
    names = (_at(_at(entry, "name"), lang) for lang in (say.lang, "en", "ru"))
    return str(next(filter(None, names), "")).strip()


def _side_name(say: Speaker, side: object, number: int) -> str:
    return _name(say, side) or str(_at(side, "id") or number + 1)
