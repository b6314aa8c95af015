"""The lab page's form. It is the battle page's, with a field for each number of the rules."""

import re
from dataclasses import replace
from typing import Any

from rubezh.app.lab_requests import STUDIES, question_of, rules_of
from rubezh.battle.model import Battle
from rubezh.core.refusals import Problem
from rubezh.core.ruleset import MAX_COMMAND, Ruleset
from rubezh.files.documents import as_yaml
from rubezh.files.rulesets import ruleset_from
from rubezh.lab.findings import Question
from rubezh.lab.forces import KINDS
from rubezh.present.language import Speaker
from rubezh.web.form import CHANGES, Form
from rubezh.web.views import field_problem

_OPTIONS = {
    "luck": ("powers",),
    "worth": ("sizes", "grounds"),
    "best": ("budget", "role", "ground", "fortification"),
    "compare": ("before",),
    "sweep": ("measure",),
}
_SELF_PLAY = ("scenario", "games", "bots", "seed")
USUAL_AXIS = {False: "red.infantry", True: "turns"}  # by whether a scenario is swept


class LabForm(Form):
    @property
    def study(self) -> str:
        return self["study"] if self["study"] in STUDIES else STUDIES[0]

    def base_rules(self) -> Ruleset:
        """Before the numbered fields and the luck table are laid over them."""
        return super().ruleset()

    def ruleset(self) -> Ruleset:
        lines = [self[f"table.{command}"] for command in range(MAX_COMMAND + 1)]
        while lines and not lines[-1]:
            lines.pop()
        numbers = {k: v for k, v in self.fields.items() if k.startswith(("battle.", "costs."))}
        rules = rules_of({"set": numbers, "table": lines}, self.base_rules())
        return ruleset_from({"name": self["name"]}, rules) if self["name"] else rules

    def battle(self) -> Battle:
        with self.opened() as battle:
            return battle

    def question(self) -> Question:
        study = self.study
        request: dict[str, Any] = {key: self[key] for key in _OPTIONS[study] if self[key]}
        if study == "best":
            request["kinds"] = [kind for kind in KINDS if not self[f"without.{kind}"]]
            if self["enemy"]:
                blue = {k: v for k, v in self.fields.items() if not k.startswith("red.")}
                request["against"] = LabForm(blue | {"red.infantry": "1"}).battle().blue
        elif study == "compare" and self["own"]:
            request["battles"] = [self.battle()]
        elif study == "sweep":
            names = self["vary.0"] or USUAL_AXIS[bool(self["scenario"])], self["vary.1"]
            request["vary"] = [
                f"{name}={self[f'values.{n}']}" for n, name in enumerate(names) if name
            ]
            if self["scenario"]:
                request |= {key: self[key] for key in _SELF_PLAY if self[key]}
            else:
                request["battle"] = self.battle()
        return question_of(study, request | {"rules": self.ruleset()})

    def for_battle_page(self) -> Form:
        """The same battle and rules, as that page takes them."""
        kept = {
            k: v for k, v in self.fields.items() if re.match(r"(red|blue|hex)\.|luck|rounds", k)
        }
        changes = self.ruleset().changes()
        return Form(kept | ({CHANGES: as_yaml(changes, compact=True)} if changes else {}))


def form_problem(say: Speaker, problem: Problem) -> dict[str, str]:
    """Names the field that is at fault. A command to run is given apart, to be copied."""
    facts = dict(problem.facts)
    command = facts.pop("command_line", "")
    worded = field_problem(say, replace(problem, facts=facts)) | {"command": command}
    match problem.path:
        case ("table", int(command), *_) if not problem.source:
            return worded | {"field": f"table.{command}"}
        case ("vary", int(place)):
            is_name = problem.cause in ("unknown_number", "varied_twice")
            return worded | {"field": f"{'vary' if is_name else 'values'}.{place}"}
    return worded
