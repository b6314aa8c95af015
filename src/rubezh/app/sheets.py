"""Read a spreadsheet of armies, and put its armies into a scenario."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rubezh.app.language import speaker_for, worded
from rubezh.campaign.scenario import Scenario
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import STANDARD
from rubezh.files import sheet_scenarios
from rubezh.files.documents import opened
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.files.scenarios import SCENARIOS, ScenarioSource, scenario_from
from rubezh.files.sheets import Sheet, SheetSource, read_sheet
from rubezh.files.validation import MAX_PROBLEMS
from rubezh.present import sheet_words
from rubezh.present.problems import describe


@dataclass(frozen=True)
class Armies:
    """A sheet's armies. `notes` say what else was in it, and has been left out."""

    sheet: Sheet
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """`armies` are as in a battle file. `places`, if there are any, are in the same order."""
        armies = [sheet_words.army_json(row.army) for row in self.sheet.rows]
        places = [sheet_words.place_json(row) for row in self.sheet.rows]
        is_placed = any(any(place.values()) for place in places)
        return {"armies": armies} | ({"places": places} if is_placed else {})


def notes_text(notes: Iterable[Problem], lang: str | None) -> list[str]:
    return [describe(speaker_for(lang), note) for note in notes]


def sheet_from(source: Armies | Sheet | SheetSource) -> Sheet:
    """For a use that checks the armies against rules of its own."""
    if isinstance(source, Armies):
        return source.sheet
    return source if isinstance(source, Sheet) else read_sheet(source, rules=None)


@worded
def load_armies(
    source: SheetSource,
    rules: RulesSource | None = None,
    *,
    tab: str | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    lang: str | None = None,
) -> Armies:
    """Reads CSV, xlsx, ods or xls from a path or from bytes, or cells pasted as lines of text.

    `tab` picks one tab of a workbook, and `ignore` names columns to leave out.
    """
    ruleset = STANDARD if rules is None else load_ruleset(rules)
    ignored = [ignore] if isinstance(ignore, str) else ignore
    sheet = read_sheet(source, tab=tab, ignore=ignored, encoding=encoding, rules=ruleset)
    return Armies(sheet, notes_text(sheet.notes, lang))


@worded
def with_armies(
    scenario: ScenarioSource,
    armies: Armies | Sheet | SheetSource,
    rules: RulesSource | None = None,
    *,
    lang: str | None = None,
) -> tuple[Scenario, list[str]]:
    """The scenario, with the sheet's armies for each side that it names, and what was assumed."""
    ruleset, sheet = STANDARD if rules is None else load_ruleset(rules), sheet_from(armies)
    if not isinstance(scenario, Scenario):
        with opened(SCENARIOS.resolved(scenario)) as data:
            scenario = scenario_from(data, ruleset, unfinished=True)
    try:
        manned, notes = sheet_scenarios.with_armies(scenario, sheet, ruleset)
    except BadInputError as error:
        raise BadInputError(*error.problems[:MAX_PROBLEMS]) from None
    return manned, notes_text([*sheet.notes, *notes], lang)
