"""The umpire's commands for a campaign's turn, from its orders to its report."""

from pathlib import Path

from rubezh.cli.battle_commands import CAMPAIGN_COMMANDS
from rubezh.cli.desk import Desk, ReportFormat
from rubezh.cli.output import TextOrJson, document, made_folder, show
from rubezh.cli.parsing import Command
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.present.language import later


def _text(name: str) -> str:
    from rubezh.files.documents import Document

    source = document(name)
    return (Document.open(source) if isinstance(source, str) else source).text


def _edits(name: str | None) -> object:
    from rubezh.files.documents import opened
    from rubezh.files.war_requests import read_edits

    if name is None:
        return None
    with opened(document(name)) as data:
        return read_edits(data)


def orders(
    orders: str,
    /,
    *,
    side: str | None = None,
    reason: str | None = None,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> int:
    if not (text := _text(orders)).strip():
        raise BadInputError(Problem("no_orders", source=orders))
    return Desk(game, lang).act("orders", format, text=text, side=side, reason=reason)


def close(
    *,
    reopen: bool = False,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> int:
    return Desk(game, lang).act("reopen" if reopen else "close", format)


def preview(
    *,
    side: str | None = None,
    game: str | None = None,
    format: ReportFormat = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    desk = Desk(game, lang)
    desk.resolve("preview")
    desk.report(None, side, format, output, preview=True)


def publish(
    *,
    folder: str | None = None,
    game: str | None = None,
    format: ReportFormat = "text",
    lang: str | None = None,
) -> None:
    desk = Desk(game, lang)
    if folder:  # or the same command, put right, would publish the next turn too
        made_folder(folder)
    desk.resolve("publish")
    if folder:
        desk.write_reports(folder, format)
    desk.report(None, "public", "text" if format in ("png", "svg") else format, None)


def report(
    *,
    turn: int | None = None,
    side: str | None = None,
    folder: str | None = None,
    game: str | None = None,
    format: ReportFormat = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    desk = Desk(game, lang)
    if folder and (turn is not None or side or output):
        raise refusal("folder_is_for_all", ("--folder",))
    desk.write_reports(folder, format) if folder else desk.report(turn, side, format, output)


def draw_map(
    *,
    output: str,
    turn: int | None = None,
    side: str | None = None,
    game: str | None = None,
    lang: str | None = None,
) -> None:
    desk = Desk(game, lang)
    show(desk.wars.map(desk.link, turn, side, Path(output).suffix[1:].lower(), lang=lang), output)


def hint(
    *, side: str, game: str | None = None, format: TextOrJson = "text", lang: str | None = None
) -> None:
    from rubezh.present.desk_text import hint_text

    desk = Desk(game, lang)
    advice = desk.wars.hint(desk.link, side, lang=lang)
    show(advice if format == "json" else hint_text(advice), None)


def amend(
    orders: str | None = None,
    /,
    *,
    reason: str,
    side: str | None = None,
    edits: str | None = None,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> int:
    from rubezh.present.desk_text import changes_text

    desk = Desk(game, lang)
    text = _text(orders) if orders else None
    failed = desk.act("amend", format, text=text, side=side, edits=_edits(edits), reason=reason)
    if not failed and format == "text":
        show(changes_text(desk.say, desk.wars.report(desk.link, lang=lang)), None)
    return failed


def edit(
    edits: str,
    /,
    *,
    reason: str,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> int:
    return Desk(game, lang).act("edit", format, edits=_edits(edits), reason=reason)


COMMANDS: dict[str, Command] = {
    "campaign orders": (orders, later("Read players' orders as they typed them.")),
    "campaign close": (close, later("Close the turn's orders.")),
    **CAMPAIGN_COMMANDS,
    "campaign preview": (preview, later("See the turn before publishing it. This freezes it.")),
    "campaign publish": (publish, later("Resolve the turn, and print its public report.")),
    "campaign report": (report, later("Print a turn's report, for a side or the umpire.")),
    "campaign map": (draw_map, later("Draw the map, for a side or the umpire.")),
    "campaign hint": (hint, later("Show the orders that the computer would give a side, and why.")),
    "campaign amend": (amend, later("Resolve the last turn again, with other orders or edits.")),
    "campaign edit": (edit, later("Change armies or hexes, with a reason.")),
}
