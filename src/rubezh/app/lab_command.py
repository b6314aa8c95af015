"""The command that asks a question again, for a study too large for the server."""

import shlex
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any

from rubezh.app.lab_requests import PLAYABLE, example_battle, playable
from rubezh.battle.model import Army, Battle
from rubezh.core.ruleset import STANDARD, Ruleset, differences, plain
from rubezh.files.rulesets import SHIPPED, shipped
from rubezh.lab.best import BestQuestion
from rubezh.lab.compare import CompareQuestion
from rubezh.lab.findings import Question
from rubezh.lab.numbers import flattened
from rubezh.lab.series import SeriesPlan
from rubezh.lab.sweep import SweepQuestion

_PLAIN_OPTIONS = (
    "powers", "sizes", "grounds", "role", "ground", "fortification", "kinds",
    "exhaustive_up_to", "measure", "bots", "games", "seed",
)  # fmt: skip


def command_for(study: str, question: Question) -> str:
    """Only a ruleset before, a battle to compare or a scenario of the user's own needs its file."""
    words, base = ["rubezh", "lab", study], STANDARD
    if isinstance(question, CompareQuestion):
        base = question.before
        name = next((name for name in SHIPPED if shipped(name) == base), "before.yaml")
        words += [name, name]
        for number, _ in enumerate(question.battles, 1):
            words += ["--battle", f"battle-{number}.yaml"]
    if isinstance(question, SeriesPlan):
        names = (name for name in PLAYABLE if playable(name, STANDARD) == question.subject)
        words.append(next(names, "scenario.yaml"))
    for axis in getattr(question, "axes", ()):
        words += ["--vary", f"{axis.path}={axis.text}"]
    given: Any = question
    for field in fields(given):
        value = getattr(given, field.name)
        # Left out, a budget is the enemy's cost, which need not be the field's default.
        if field.name == "budget" or (field.name in _PLAIN_OPTIONS and value != field.default):
            words += [f"--{field.name.replace('_', '-')}", _text(value)]
    if isinstance(question, BestQuestion) and question.against:
        words += ["--against", ";".join(_settings(question.against, Army()))]
    settings = list(_settings(question.rules, base))
    if isinstance(question, SweepQuestion):
        settings += _settings(question.battle, example_battle())
    words += [word for setting in settings for word in ("--set", setting)]
    return shlex.join([*words, "--output", f"{study}.html"])


def _settings(own: Army | Battle | Ruleset, usual: Army | Battle | Ruleset) -> Iterator[str]:
    mine, theirs = (plain(asdict(each)) | {"rules": None, "name": None} for each in (own, usual))
    for path, value in flattened(differences(mine, theirs)).items():
        yield f"{path}={_text(value)}"


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
