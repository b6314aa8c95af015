"""The commands that read and write spreadsheets of armies."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rubezh.app.language import speaker_for
from rubezh.cli.desk import Desk
from rubezh.cli.output import TextOrJson, show, unused
from rubezh.cli.parsing import Command
from rubezh.core.refusals import refusal
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.campaign.scenario import Scenario
    from rubezh.core.ruleset import Ruleset
    from rubezh.files.documents import Document
    from rubezh.files.sheets import Sheet


def _source(name: str) -> str | bytes:
    from rubezh.files.sheet_cells import MAX_BYTES

    return sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else name


def given_sheet(name: str, tab: str | None, ignore: Iterable[str], encoding: str | None) -> "Sheet":
    from rubezh.files.sheets import read_sheet

    return read_sheet(_source(name), tab=tab, ignore=ignore, encoding=encoding, rules=None)


def _tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def armies(
    sheet: str,
    /,
    *,
    tab: str | None = None,
    ignore: tuple[str, ...] = (),
    encoding: str | None = None,
    rules: str | None = None,
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app.sheets import load_armies
    from rubezh.present.sheet_words import armies_text, place_json

    read = load_armies(_source(sheet), rules, tab=tab, ignore=ignore, encoding=encoding, lang=lang)
    _tell(read.notes)
    text = armies_text(speaker_for(lang), ((row.army, place_json(row)) for row in read.sheet.rows))
    show(read.to_dict() if format == "json" else text, output, sheet, rules)


def manned(
    scenario: "str | Document", sheet: "Sheet", rules: "Ruleset", lang: str | None
) -> "Scenario":
    """For `campaign new --armies`."""
    from rubezh.app.sheets import with_armies

    result, notes = with_armies(scenario, sheet, rules, lang=lang)
    _tell(notes)
    return result


def export_armies(
    *,
    output: str | None = None,
    format: Literal["xlsx", "csv"] | None = None,
    side: str | None = None,
    game: str | None = None,
    lang: str | None = None,
) -> None:
    desk, form = Desk(game, lang), format or Path(output or "").suffix[1:].lower() or "csv"
    if form == "xlsx" and output is None and sys.stdout.isatty():
        raise refusal("no_value", ("--output",))
    show(desk.wars.export_armies(desk.link, form, side, lang=lang), unused(output))


def update(
    sheet: str,
    /,
    *,
    reason: str | None = None,
    check: str | None = None,
    tab: str | None = None,
    ignore: tuple[str, ...] = (),
    encoding: str | None = None,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> None:
    from rubezh.present.sheet_words import differences_text

    desk, read = Desk(game, lang), given_sheet(sheet, tab, ignore, encoding)
    say = desk.say
    if reason is None:
        found = desk.wars.compare_armies(desk.link, read, lang=lang)
        ending = say(
            "Nothing is changed yet. To make these changes, add: --reason TEXT --check {check}",
            check=found["check"],
        )
    else:
        found = desk.wars.update_armies(desk.link, read, reason, check, lang=lang)
        ending = say("The changes are made and logged.")
    _tell([*found["notes"], *found["warnings"]])
    text = differences_text(say, found["changes"]) + f"{ending}\n" * bool(found["changes"])
    show(found if format == "json" else text, None)


COMMANDS: dict[str, Command] = {
    "campaign armies": (export_armies, later("Save the armies as a spreadsheet, xlsx or CSV.")),
    "campaign update": (
        update,
        later("Show what an edited spreadsheet changes and, given a reason, change it."),
    ),
    "armies": (armies, later("Read a spreadsheet of armies, and print them.")),
}
