"""What the rules say of a position, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line, Report, Section
from rubezh.present.terms import ruleset_summary, term
from rubezh.present.violations import Ruler, some, violation_dict, violation_text
from rubezh.table.layout import Layout
from rubezh.table.objectives import Holding, is_able
from rubezh.table.violation import Violation

_HELD_BACK = {
    "reserve": later("In reserve, {side}: {platoons}"),
    "ambush": later("In ambush, {side}: {platoons}"),
    "rear": later("In the rear, {side}: {platoons}"),
}


def _footer(say: Speaker, layout: Layout) -> list[str]:
    return [say("Rules: {rules}", rules=ruleset_summary(say, layout.position.rules, "table"))]


@dataclass(frozen=True)
class Deployment:
    """Whether a deployment is legal. `say` is the language of `to_dict()`."""

    say: Speaker
    layout: Layout
    violations: list[Violation]

    @property
    def legal(self) -> bool:
        return not self.violations

    def to_dict(self) -> dict[str, Any]:
        ruler = self._ruler(self.say)
        listed = [violation_dict(ruler, each) for each in self.violations]
        return {"legal": self.legal, "violations": listed}

    def report(self, say: Speaker) -> Report:
        lines = [
            Line(
                v.rule,
                v.side,
                term(say, v.side) if v.side else say("Objective"),
                violation_text(self._ruler(say), v),
            )
            for v in self.violations
        ]
        verdict = (
            say("The deployment is legal") if self.legal else say("The deployment is not legal")
        )
        sections = [Section(say("Broken rules"), lines)] if lines else []
        return Report(
            say("Deployment"),
            verdict,
            list(self._summary(say)),
            sections,
            _footer(say, self.layout),
        )

    def _ruler(self, say: Speaker) -> Ruler:
        return Ruler(say, self.layout.position.unit, self.layout.position.rules)

    def _summary(self, say: Speaker) -> Iterator[str]:
        if rules := dict.fromkeys(violation.rule for violation in self.violations):
            yield say(
                "Faults: {count}, under {rules}", count=len(self.violations), rules=", ".join(rules)
            )
        for side in SIDES:
            platoons = [each for _, each in self.layout.position.company(side).each_platoon()]
            for place, message in _HELD_BACK.items():
                if ids := [platoon.id for platoon in platoons if platoon.place == place]:
                    yield say(message, side=term(say, side), platoons=some(ids))


@dataclass(frozen=True)
class Objectives:
    """Who holds each objective once the turn of `turn` has started."""

    layout: Layout
    turn: Side
    holdings: list[Holding]

    def to_dict(self) -> dict[str, Any]:
        return {"objectives": {each.objective.id: each.holder for each in self.holdings}}

    def report(self, say: Speaker) -> Report:
        held = {side: sum(each.holder == side for each in self.holdings) for side in SIDES}
        lines = [
            Line(each.rule, each.holder, each.objective.id, self._story(say, each))
            for each in self.holdings
        ]
        return Report(
            say("{side} starts its turn", side=term(say, self.turn)),
            say("Objectives held: red {red}, blue {blue}", **held),
            [],
            [Section(say("Objectives"), lines)] if lines else [],
            _footer(say, self.layout),
        )

    def _story(self, say: Speaker, holding: Holding) -> str:
        if holding.holder is None:
            parts = [say("nobody holds it")]
        elif holding.rule == "O5":
            sides = {"side": term(say, holding.holder), "enemy": term(say, ENEMY[holding.holder])}
            return say("{side} takes it, as {enemy} has fled", **sides)
        else:
            stays = holding.holder == holding.objective.holder
            message = later("{side} holds it") if stays else later("{side} takes it")
            parts = [say(message, side=term(say, holding.holder))]
        for side in SIDES:
            if able := [p.team.id for p in holding.near if p.side == side and is_able(p)]:
                parts.append(
                    say("near it: {teams} ({side})", side=term(say, side), teams=some(able))
                )
        if unable := [piece.team.id for piece in holding.near if not is_able(piece)]:
            parts.append(say("near it but not able by O3 or O4: {teams}", teams=some(unable)))
        return "; ".join(parts)
