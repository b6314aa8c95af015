"""The commands. Each calls `app` and shows the answer.

Each imports what it needs when it runs, to keep start-up short. Cyclopts is slower, too, once
pydantic is loaded.
"""

import re
import sys
from contextlib import redirect_stdout
from typing import Literal

from rubezh.app.language import speaker_for
from rubezh.cli import (
    backup_commands,
    battle_commands,
    campaign_commands,
    lab_commands,
    map_commands,
    sheet_commands,
)
from rubezh.cli.output import BAD_INPUT, FAILED, TextOrJson, document, show, show_result, unused
from rubezh.cli.parsing import Command
from rubezh.present.language import later

Format = Literal["text", "json", "markdown", "bbcode", "chat", "summary", "png", "svg"]


def serve(
    *,
    port: int | None = None,
    host: str = "127.0.0.1",
    allow_host: tuple[str, ...] = (),
    no_browser: bool = False,
    lang: str | None = None,
) -> None:
    from rubezh.web.server import run_server

    run_server(host, port, allow_host, not no_browser, lang)


def odds(
    battle: str,
    /,
    *,
    rules: str | None = None,
    explain: bool = False,
    need: str | None = None,
    format: Format = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import battles

    result = battles.odds(document(battle), rules, explain=explain, need=need)
    show_result(result, format, output, lang, battle, rules)


def battle(
    battle: str,
    /,
    *,
    seed: str | None = None,
    rules: str | None = None,
    format: Format = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import fights

    result = fights.fight(document(battle), seed, rules)
    show_result(result, format, output, lang, battle, rules)
    if seed is None and (output or format in ("png", "svg")):
        say = speaker_for(lang)
        print(say("Seed: {seed}", seed=result.seed), file=sys.stderr)


def table_check(
    position: str,
    /,
    *,
    rules: str | None = None,
    format: Format = "text",
    output: str | None = None,
    lang: str | None = None,
) -> int:
    from rubezh.app import table

    result = table.check_deployment(document(position), rules, lang=lang)
    show_result(result, format, output, lang, position, rules)
    return 0 if result.legal else FAILED


def table_objectives(
    position: str,
    /,
    *,
    turn: Literal["red", "blue"],
    rules: str | None = None,
    format: Format = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import table

    result = table.objectives(document(position), turn, rules)
    show_result(result, format, output, lang, position, rules)


def scenarios(
    *, format: TextOrJson = "text", output: str | None = None, lang: str | None = None
) -> None:
    from rubezh.app.scenarios import scenarios
    from rubezh.present.listings import scenarios_text

    listed = scenarios(lang=lang)
    show(listed if format == "json" else scenarios_text(speaker_for(lang), listed), output)


def selfplay(
    scenario: str,
    /,
    *,
    bots: str = "greedy,random",
    games: int = 10,
    seed: str | None = None,
    red: str | None = None,
    blue: str | None = None,
    rules: str | None = None,
    processes: int | None = None,
    scheduler: str | None = None,
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> int:
    from rubezh.app.own_bots import BotError
    from rubezh.app.selfplay import selfplay
    from rubezh.cli.progress import progress_shown
    from rubezh.present.listings import series_text

    say = speaker_for(lang)
    stopped = say("Stopped. With a seed and built-in bots, the same command goes on from here.")
    try:
        # What a user's bot prints must not get into the answer.
        with progress_shown(say("Playing"), stopped) as advance, redirect_stdout(sys.stderr):
            series = selfplay(
                document(scenario),
                bots,
                games,
                seed,
                red=red,
                blue=blue,
                rules=rules,
                processes=processes,
                scheduler=scheduler,
                progress=advance,
                lang=lang,
            ).to_dict()
    except BotError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    shown = series if format == "json" else series_text(say, series)
    show(shown, output, scenario, red, blue, rules)
    return 0


def rules(
    subject: str | None = None,
    /,
    *,
    rules: str = "standard",
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import battles
    from rubezh.present import rulebook as book
    from rubezh.present.keys import ruleset_yaml

    say = speaker_for(lang)
    if subject and re.fullmatch(r"[^\W\d]\d+\w?", subject):
        rule = book.find_rule(say, battles.load_rules(rules), subject)
        text = f"{rule.id}. {rule.title} ({book.kind_of(say, rule)})\n{rule.text}\n"
        show(rule._asdict() if format == "json" else text, output, rules)
    else:
        ruleset = battles.load_rules(subject or rules)
        shown = ruleset.to_dict() if format == "json" else ruleset_yaml(say, ruleset)
        show(shown, unused(output))


def rulebook(
    *,
    rules: str = "standard",
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import battles
    from rubezh.present import rulebook as book

    say, ruleset = speaker_for(lang), battles.load_rules(rules)
    chapters = {
        "chapters": [
            chapter._asdict() | {"rules": [rule._asdict() for rule in chapter.rules]}
            for chapter in book.rulebook(say, ruleset)
        ]
    }
    show(chapters if format == "json" else book.rulebook_markdown(say, ruleset), output, rules)


def example(
    sample: str | None = None,
    /,
    *,
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import battles, reference

    shown: object = reference.example(sample).text
    if format == "json":
        shown = (
            reference.example_data(sample)
            if sample
            else battles.load_battle(reference.example()).to_dict()
        )
    show(shown, unused(output))


def schema(
    name: Literal["battle", "position", "ruleset", "mission", "company", "scenario"],
    /,
    *,
    format: Literal["json"] = "json",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import reference

    show(reference.schema(speaker_for(lang), name), output)


COMMANDS: dict[str, Command] = {
    "serve": (serve, later("Open rubezh in a browser.")),
    "odds": (odds, later("Work out a battle's exact odds.")),
    "battle": (battle, later("Roll a battle, and report every die.")),
    "table check": (table_check, later("Say whether a deployment is legal, and if not, why.")),
    "table objectives": (table_objectives, later("Say who holds each objective on a table.")),
    **battle_commands.TABLE_COMMANDS,
    **campaign_commands.COMMANDS,
    **sheet_commands.COMMANDS,
    **map_commands.COMMANDS,
    "scenarios": (scenarios, later("List the campaigns, missions and companies that ship.")),
    "selfplay": (
        selfplay,
        later("Play a mission or a campaign between bots, swapping their seats."),
    ),
    **backup_commands.COMMANDS,
    **lab_commands.COMMANDS,
    "example": (example, later("Print a file to start from.")),
    "rules": (rules, later("Print a ruleset to start from, or one rule's text.")),
    "rulebook": (rulebook, later("Print every rule, as Markdown.")),
    "schema": (schema, later("Print a JSON Schema for an editor.")),
}
