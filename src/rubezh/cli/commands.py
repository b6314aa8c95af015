"""The commands. Each calls `app` and shows the answer.

Each imports what it needs when it runs, to keep start-up short. Cyclopts is slower, too, once
pydantic is loaded.
"""

import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rubezh.app.language import speaker_for
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.app.reports import Result
    from rubezh.files.documents import Document

TextOrJson = Literal["text", "json"]
Format = Literal["text", "json", "markdown", "bbcode", "chat", "summary", "png", "svg"]
ILLEGAL = 1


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

    result = battles.odds(_source(battle), rules, explain=explain, need=need)
    _show_result(result, format, output, lang, battle, rules)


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

    result = fights.fight(_source(battle), seed, rules)
    _show_result(result, format, output, lang, battle, rules)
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

    result = table.check_deployment(_source(position), rules, lang=lang)
    _show_result(result, format, output, lang, position, rules)
    return 0 if result.legal else ILLEGAL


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

    result = table.objectives(_source(position), turn, rules)
    _show_result(result, format, output, lang, position, rules)


def scenarios(
    *, format: TextOrJson = "text", output: str | None = None, lang: str | None = None
) -> None:
    from rubezh.app.scenarios import scenarios
    from rubezh.present.listings import scenarios_text

    listed = scenarios(lang=lang)
    _show(listed if format == "json" else scenarios_text(speaker_for(lang), listed), output)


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
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from rubezh.app.selfplay import selfplay
    from rubezh.present.listings import series_text

    say, console = speaker_for(lang), Console(stderr=True)
    # Drawn from this thread, as the games' processes are forked while it shows.
    with Progress(
        console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(say("Playing"), total=games)
        series = selfplay(
            _source(scenario),
            bots,
            games,
            seed,
            red=red,
            blue=blue,
            rules=rules,
            processes=os.cpu_count() or 1,
            progress=lambda: bar.update(task, advance=1, refresh=True),
        ).to_dict()
    shown = series if format == "json" else series_text(say, series)
    _show(shown, output, scenario, red, blue, rules)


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
        _show(rule._asdict() if format == "json" else text, output, rules)
    else:
        ruleset = battles.load_rules(subject or rules)
        shown = ruleset.to_dict() if format == "json" else ruleset_yaml(say, ruleset)
        _show(shown, _unused(output))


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
    _show(chapters if format == "json" else book.rulebook_markdown(say, ruleset), output, rules)


def example(
    sample: str | None = None,
    /,
    *,
    format: TextOrJson = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import battles, reference

    document = reference.example(sample)
    shown: object = document.text
    if format == "json":
        shown = (
            reference.example_data(sample) if sample else battles.load_battle(document).to_dict()
        )
    _show(shown, _unused(output))


def schema(
    name: Literal["battle", "position", "ruleset", "mission", "company"],
    /,
    *,
    format: Literal["json"] = "json",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import reference

    _show(reference.schema(speaker_for(lang), name), output)


COMMANDS: dict[str, tuple[Callable[..., int | None], str]] = {
    "serve": (serve, later("Open rubezh in a browser: table games, and battles.")),
    "odds": (odds, later("Work out a battle's exact odds.")),
    "battle": (battle, later("Roll a battle, and report every die.")),
    "table check": (table_check, later("Say whether a deployment is legal, and if not, why.")),
    "table objectives": (table_objectives, later("Say who holds each objective on a table.")),
    "scenarios": (scenarios, later("List the missions and companies that ship.")),
    "selfplay": (selfplay, later("Play a mission between bots, swapping their seats.")),
    "example": (example, later("Print a battle, mission or company file to start from.")),
    "rules": (rules, later("Print a ruleset to start from, or one rule's text.")),
    "rulebook": (rulebook, later("Print every rule, as Markdown.")),
    "schema": (schema, later("Print a JSON Schema for an editor.")),
}


def _source(name: str) -> "Document | str":
    from rubezh.files.documents import MAX_BYTES, Document

    return Document.decode(sys.stdin.buffer.read(MAX_BYTES + 1)) if name == "-" else name


def _unused(output: str | None) -> str | None:
    """A file to start from must not replace the one that was started from last time."""
    if output and Path(output).is_file():
        raise BadInputError(Problem("file_exists", source=output))
    return output


def _show_result(
    result: "Result", format: str, output: str | None, lang: str | None, *inputs: str | None
) -> None:
    from rubezh.app.reports import PICTURE_FORMATS, in_format

    ending = Path(output or "").suffix[1:].lower()
    if format == "text" and ending in PICTURE_FORMATS:
        format = ending
    elif ending in ("jpg", "jpeg", "gif", "webp", "pdf"):
        raise refusal("unknown_choice", ("--output",), given=ending, choices=PICTURE_FORMATS)
    if format == "png" and output is None and sys.stdout.isatty():
        raise refusal("needs_output", ("--format",))
    _show(in_format(result, format, lang), output, *inputs)


def _show(result: object, output: str | None, *inputs: str | None) -> None:
    if not isinstance(result, str | bytes):
        result = json.dumps(result, ensure_ascii=False) + "\n"
    if output is None:
        sys.stdout.buffer.write(result) if isinstance(result, bytes) else sys.stdout.write(result)
        return
    try:
        if any(Path(output).resolve() == Path(name).resolve() for name in inputs if name):
            raise BadInputError(Problem("overwrites_input", source=output))
        Path(output).write_bytes(result if isinstance(result, bytes) else result.encode())
    except OSError:
        raise BadInputError(Problem("unwritable", source=output)) from None
