"""Fight a battle on a real table: its briefing, and the result that comes back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rubezh.app.fights import checked_seed, draw_seed
from rubezh.app.language import worded
from rubezh.battle.fight import Fight
from rubezh.battle.table_fight import fight_on_table
from rubezh.core.keyed import KeyedDice
from rubezh.core.refusals import refusal
from rubezh.files.battles import BattleSource, opened_battle
from rubezh.files.rulesets import RulesSource
from rubezh.files.tallies import Tally, checked_tally
from rubezh.files.validation import validated
from rubezh.link.conversion import Conversion, convert
from rubezh.link.losses import result_of
from rubezh.present.briefing import briefing_json, briefing_report, table_figure
from rubezh.present.drawing import Drawing
from rubezh.present.language import Speaker
from rubezh.present.report import Report
from rubezh.present.violations import Ruler
from rubezh.table.position import Unit

Destroyed = Mapping[str, int] | str | None


@dataclass(frozen=True)
class Briefing:
    """`unit` is for its words. Its data is in inches."""

    conversion: Conversion
    unit: Unit = "in"

    def to_dict(self) -> dict[str, Any]:
        return briefing_json(self.conversion)

    def ruler(self, say: Speaker) -> Ruler:
        return Ruler(say, self.unit, self.conversion.battle.rules)

    def report(self, say: Speaker) -> Report:
        return briefing_report(self.ruler(say), self.conversion)

    def figure(self, say: Speaker) -> Drawing:
        return table_figure(self.ruler(say), self.conversion)

    @worded
    def result(
        self,
        holder: str | None,
        red: Destroyed = None,
        blue: Destroyed = None,
        seed: str | int | None = None,
        *,
        lang: str | None = None,
    ) -> Fight:
        """From who holds the objectives and the teams destroyed. `seed` is for air defence."""
        made, text = self.conversion, checked_seed(seed) or draw_seed()
        tally = validated(Tally, {"holder": holder, "red": red, "blue": blue})
        result = result_of(made.ledgers, checked_tally(tally, made.ledgers))
        return fight_on_table(made.battle, result, KeyedDice(text), text)


def checked_unit(unit: Any) -> Unit:
    if unit not in ("in", "cm"):
        raise refusal("unknown_choice", ("unit",), given=unit, choices=("in", "cm"))
    return "cm" if unit == "cm" else "in"


@worded
def briefing(
    battle: BattleSource,
    rules: RulesSource | None = None,
    *,
    unit: str = "in",
    lang: str | None = None,
) -> Briefing:
    """The battle as a table game: both companies, the terrain and the mission."""
    with opened_battle(battle, rules) as loaded:
        return Briefing(convert(loaded), checked_unit(unit))
