"""The commands that take a battle to the table: a battle file's, or a campaign's."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rubezh.app.language import speaker_for
from rubezh.cli.desk import Desk, ReportFormat
from rubezh.cli.output import TextOrJson, document, show, show_result
from rubezh.cli.parsing import Command
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.app.briefings import Briefing

BriefingFormat = Literal["text", "json", "html", "markdown", "bbcode", "chat", "png", "svg"]
Holder = Literal["red", "blue", "nobody"]
Measures = Literal["in", "cm"]


def _show_briefing(
    brief: "Briefing", format: str, output: str | None, lang: str | None, *inputs: str | None
) -> None:
    if format == "html" or (format, Path(output or "").suffix.lower()) == ("text", ".html"):
        from rubezh.web.briefing_views import printable

        show(printable(speaker_for(lang), brief), output, *inputs)
    else:
        show_result(brief, format, output, lang, *inputs)


def table_briefing(
    battle: str,
    /,
    *,
    unit: Measures = "in",
    rules: str | None = None,
    format: BriefingFormat = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app.briefings import briefing

    _show_briefing(
        briefing(document(battle), rules, unit=unit), format, output, lang, battle, rules
    )


def table_result(
    battle: str,
    /,
    *,
    holder: Holder,
    red: str = "",
    blue: str = "",
    seed: str | None = None,
    rules: str | None = None,
    format: ReportFormat = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app.briefings import briefing

    result = briefing(document(battle), rules).result(holder, red, blue, seed)
    show_result(result, format, output, lang, battle, rules)


def battles(
    *,
    reason: str | None = None,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> int:
    return Desk(game, lang).act("battles", format, reason=reason)


def fight(
    hex: str = "",
    /,
    *,
    way: Literal["table", "screen", "companion", "dice"] = "table",
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> None:
    ways = ("table", way) if way in ("screen", "companion") else (way,)
    Desk(game, lang).decide(hex, format, *({"do": each} for each in ways))


def briefing(
    hex: str = "",
    /,
    *,
    unit: Measures = "in",
    game: str | None = None,
    format: BriefingFormat = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    desk = Desk(game, lang)
    _show_briefing(desk.wars.briefing(desk.link, hex, unit=unit), format, output, lang)


def result(
    hex: str = "",
    /,
    *,
    holder: Holder,
    red: str = "",
    blue: str = "",
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> None:
    Desk(game, lang).decide(
        hex, format, {"do": "result", "holder": holder, "red": red, "blue": blue}
    )


TABLE_COMMANDS: dict[str, Command] = {
    "table briefing": (
        table_briefing,
        later("Turn a battle into companies, terrain and a mission."),
    ),
    "table result": (table_result, later("Turn a real table's result into the battle's.")),
}
CAMPAIGN_COMMANDS: dict[str, Command] = {
    "campaign battles": (battles, later("Freeze the turn, and list its battles before any die.")),
    "campaign fight": (fight, later("Send a waiting battle to the table, or to the dice.")),
    "campaign briefing": (briefing, later("Print a waiting battle's briefing, for a real table.")),
    "campaign result": (result, later("Enter the result of a battle from a real table.")),
}
