"""The commands. Each calls `app` and shows the answer.

Each imports what it needs when it runs, to keep start-up short. Cyclopts is slower, too, once
pydantic is loaded.
"""

import json
import re
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rubezh.app.language import speaker_for
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.files.documents import Document

TextOrJson = Literal["text", "json"]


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
    format: Literal["text", "json", "markdown", "bbcode", "chat"] = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import battles, reports

    result = battles.odds(_source(battle), rules, explain=explain, need=need)
    shown = result.to_dict() if format == "json" else reports.report(result, format, lang=lang)
    _show(shown, output, battle, rules)


def battle(
    battle: str,
    /,
    *,
    seed: str | None = None,
    rules: str | None = None,
    format: Literal["text", "json", "markdown", "bbcode", "chat", "summary", "png"] = "text",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import fights, reports

    result = fights.fight(_source(battle), seed, rules)
    if format == "png" or (format == "text" and (output or "").lower().endswith(".png")):
        if output is None and sys.stdout.isatty():
            raise refusal("needs_output", ("--format",))
        _show(reports.card(result, lang=lang), output, battle, rules)
    else:
        shown = result.to_dict() if format == "json" else reports.report(result, format, lang=lang)
        _show(shown, output, battle, rules)
    if seed is None and (output or format == "png"):
        say = speaker_for(lang)
        print(say("Seed: {seed}", seed=result.seed), file=sys.stderr)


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
        _show(asdict(rule) if format == "json" else text, output, rules)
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
    chapters = {"chapters": [asdict(chapter) for chapter in book.rulebook(say, ruleset)]}
    _show(chapters if format == "json" else book.rulebook_markdown(say, ruleset), output, rules)


def example(
    *, format: TextOrJson = "text", output: str | None = None, lang: str | None = None
) -> None:
    from rubezh.app import battles, reference

    document = reference.example()
    _show(
        battles.load_battle(document).to_dict() if format == "json" else document.text,
        _unused(output),
    )


def schema(
    name: Literal["battle", "ruleset"],
    /,
    *,
    format: Literal["json"] = "json",
    output: str | None = None,
    lang: str | None = None,
) -> None:
    from rubezh.app import reference

    _show(reference.schema(speaker_for(lang), name), output)


COMMANDS: dict[str, tuple[Callable[..., None], str]] = {
    "serve": (serve, later("Open the battle page in a browser.")),
    "odds": (odds, later("Work out a battle's exact odds.")),
    "battle": (battle, later("Roll a battle, and report every die.")),
    "example": (example, later("Print a battle file to start from.")),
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
