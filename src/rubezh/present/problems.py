"""Puts refusals into words: the place, the cause and, for a misspelt name, the nearest one."""

from collections.abc import Iterable, Mapping
from typing import Any

from rubezh.core.names import fold, nearest
from rubezh.core.refusals import Path, Problem
from rubezh.present.causes import CAUSES, TROUBLES
from rubezh.present.language import LANGUAGES, Speaker, speaker
from rubezh.present.terms import TERMS, term

_QUOTED_LENGTH = 60
_MOST_CHOICES = 60


def cause(say: Speaker, problem: Problem) -> str:
    facts = {key: _shown(value) for key, value in problem.facts.items()}
    if "arm" in facts:
        facts["arm"] = term(say, facts["arm"])
    if "trouble" in facts:
        facts["trouble"] = say(TROUBLES[facts["trouble"]])
    text = say(CAUSES[problem.cause], **facts)
    if command := problem.facts.get("command_line"):  # too long to be quoted as a fact
        return f"{text} {command}"
    if choices := problem.facts.get("choices"):
        if meant := _meant(facts["given"], choices):
            return f"{text} " + say("Did you mean “{name}”?", name=meant)
        return f"{text} " + say(
            "Choose from: {choices}.", choices=", ".join(choices[:_MOST_CHOICES])
        )
    return text


def describe(say: Speaker, problem: Problem) -> str:
    place = [printable(problem.source)] if problem.source else []
    if cell := problem.facts.get("cell"):
        place.append(say("cell {cell}", cell=printable(cell)))
    elif problem.line:
        place.append(say("line {line}", line=problem.line))
    parts = (", ".join(place), dotted(problem.path), cause(say, problem))
    return ": ".join(filter(None, parts)) + (f" [{problem.rule}]" if problem.rule else "")


def as_dict(say: Speaker, problem: Problem) -> dict[str, Any]:
    return {
        "cause": problem.cause,
        "path": [step if isinstance(step, int) else _shown(step) for step in problem.path],
        "line": problem.line,
        "rule": problem.rule,
        "message": describe(say, problem),
    }


def dotted(path: Path) -> str:
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{_shown(step)}" for step in path)
    return "".join(steps).removeprefix(".")


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "\ufffd" for char in text)


def _shown(value: object) -> str:
    if isinstance(value, Mapping | list | tuple | set):
        return "{…}" if isinstance(value, Mapping) else "[…]"
    if isinstance(value, int) and value.bit_length() > 3 * _QUOTED_LENGTH:
        return "…"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return printable(text[:_QUOTED_LENGTH]) + "…" * (len(text) > _QUOTED_LENGTH)


def _meant(given: str, choices: Iterable[str]) -> str | None:
    """Knows each name in every language, so that “пехота” leads to `infantry`."""
    names = {fold(choice): choice for choice in choices}
    for choice in TERMS.keys() & names.keys():
        names |= {fold(term(speaker(lang), choice)): choice for lang in LANGUAGES}
    return nearest(fold(given), names)
