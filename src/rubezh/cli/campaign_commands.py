"""The commands that start, look after and keep a campaign, and `rubezh verify`."""

from typing import TYPE_CHECKING, Literal

from rubezh.app.language import speaker_for
from rubezh.cli import turn_commands
from rubezh.cli.desk import Desk
from rubezh.cli.map_commands import on_map
from rubezh.cli.output import FAILED, TextOrJson, document, show, show_result, unused
from rubezh.cli.parsing import Command
from rubezh.cli.sheet_commands import given_sheet, manned
from rubezh.core.refusals import refusal
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.app.campaigns import Campaigns


def _show_entry(wars: "Campaigns", game: str, format: str, lang: str | None) -> None:
    from rubezh.present.desk_text import links_text, status_text

    entry, say = wars.entry(game, lang=lang), speaker_for(lang)
    view = wars.view(entry["links"]["umpire"], lang=lang)
    show(entry if format == "json" else status_text(say, view) + links_text(say, view), None)


def _players(text: str) -> dict[str, str]:
    players: dict[str, str] = {}
    for pair in filter(str.strip, text.split(",")):
        side, equals, player = map(str.strip, pair.partition("="))
        if not equals:
            raise refusal("not_side_and_bot", ("--players",), given=side)
        if players.setdefault(side, player) != player:
            raise refusal("repeated_id", ("--players",), given=side)
    return players


def new(
    scenario: str,
    /,
    *,
    players: str = "",
    armies: str | None = None,
    tab: str | None = None,
    ignore: tuple[str, ...] = (),
    encoding: str | None = None,
    auto: bool = False,
    tables: bool = False,
    map: str | None = None,
    tiles: str | None = None,
    rules: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> None:
    from rubezh.app.battles import load_rules
    from rubezh.app.campaigns import Campaigns
    from rubezh.app.scenarios import load_scenario

    seated = _players(players)
    if not armies and (tab or ignore or encoding):
        raise refusal("missing", ("--armies",))
    source = on_map(scenario, map, tiles, lang)
    wars, ruleset = Campaigns(), load_rules(rules or "standard")
    options = {
        "scenario": manned(source, given_sheet(armies, tab, ignore, encoding), ruleset, lang)
        if armies
        else load_scenario(source, ruleset),
        "players": seated,
        "umpired": not auto,
        "tables": tables,
        "rules": ruleset,
    }
    _show_entry(wars, wars.create(options)["id"], format, lang)


def list_all(*, format: TextOrJson = "text", lang: str | None = None) -> None:
    from rubezh.app.campaigns import Campaigns
    from rubezh.present.desk_text import list_text

    listed = Campaigns().all(lang=lang)
    show({"campaigns": listed} if format == "json" else list_text(speaker_for(lang), listed), None)


def status(
    *, game: str | None = None, format: TextOrJson = "text", lang: str | None = None
) -> None:
    from rubezh.present.desk_text import armies_text, status_text

    desk = Desk(game, lang)
    view = desk.view()
    show(
        view if format == "json" else status_text(desk.say, view) + armies_text(desk.say, view),
        None,
    )


def schedule(
    *,
    deadline: str | None = None,
    every_hours: int | None = None,
    when_all_in: Literal["yes", "no"] | None = None,
    tables: Literal["yes", "no"] | None = None,
    late_bots: str | None = None,
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> int:
    settings = {"deadline": deadline, "every_hours": every_hours, "late_bots": late_bots}
    return Desk(game, lang).act(
        "schedule", format, when_all_in=when_all_in, tables=tables, **settings
    )


def seat(
    side: str | None = None,
    /,
    *,
    player: Literal["human", "strong", "greedy", "random"] = "human",
    game: str | None = None,
    format: TextOrJson = "text",
    lang: str | None = None,
) -> None:
    if not side and player != "human":
        raise refusal("missing", ("SIDE",))
    desk = Desk(game, lang)
    if side:
        desk.wars.reseat(desk.link, {"side": side, "player": player})
    _show_entry(desk.wars, desk.id, format, lang)


def export(*, output: str, game: str | None = None, lang: str | None = None) -> None:
    desk = Desk(game, lang)
    show(desk.wars.export(desk.id), unused(output))


def take_in(file: str, /, *, format: TextOrJson = "text", lang: str | None = None) -> None:
    from rubezh.app.campaigns import Campaigns
    from rubezh.files.documents import read_bytes
    from rubezh.games.archive import MAX_BYTES

    wars = Campaigns()
    game = wars.take_in(read_bytes(file, MAX_BYTES))
    if any(each["id"] == game for each in wars.all()):
        _show_entry(wars, game, format, lang)
    else:  # a table game
        show({"id": game} if format == "json" else f"{game}\n", None)


def generate(
    *,
    seed: str,
    columns: int = 17,
    rows: int = 15,
    sides: int = 2,
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.campaign.generator import generate
    from rubezh.files.scenario_writing import scenario_text

    show(scenario_text(generate(seed, columns, rows, sides)), unused(output))


def verify(
    report: str,
    /,
    *,
    hash: str,
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> int:
    from rubezh.app.verify import verify
    from rubezh.files.proofs import MAX_REPORT_BYTES

    result = verify(document(report, MAX_REPORT_BYTES), hash, lang=lang)
    show_result(result, format, output, lang, report)
    return 0 if result.passed else FAILED


COMMANDS: dict[str, Command] = {
    "campaign new": (new, later("Start a campaign from a scenario.")),
    "campaign list": (list_all, later("List the campaigns.")),
    "campaign status": (status, later("Show the turn, who is late, the armies and their orders.")),
    **turn_commands.COMMANDS,
    "campaign schedule": (schedule, later("Set a deadline, and what happens to late sides.")),
    "campaign seat": (seat, later("Show the links, or give a side a new link or a bot.")),
    "campaign export": (export, later("Save a campaign as one file.")),
    "campaign import": (take_in, later("Take in an exported game.")),
    "campaign generate": (generate, later("Make a fair scenario from a seed.")),
    "verify": (verify, later("Check the dice of a campaign's report.")),
}
