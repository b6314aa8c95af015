"""The lab's commands. Like the others, each imports what it needs when it runs."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from rubezh.app.language import speaker_for
from rubezh.cli.output import document
from rubezh.cli.parsing import Command
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.present.lab.formats import Format
from rubezh.present.language import later

if TYPE_CHECKING:
    from rubezh.app.lab import Lab
    from rubezh.app.lab_study import Study

Many = tuple[str, ...]
Lines = Annotated[Many, Parameter(allow_leading_hyphen=True)]
_ENDINGS = ("txt", "json", "csv", "png", "svg", "html")
_OTHER_PICTURES = ("jpg", "jpeg", "gif", "webp", "pdf", "xlsx")


def luck(
    *, table: Lines = (), powers: str | None = None, rules: str | None = None,
    set: Many = (), format: Format = "text", part: str | None = None, output: Many = (),
    processes: int | None = None, scheduler: str | None = None, lang: str | None = None,
) -> None:  # fmt: skip
    _run(locals(), lambda lab, **shared: lab.luck(rules, table=table, powers=powers, **shared))


def worth(
    *, sizes: str | None = None, grounds: str | None = None, rules: str | None = None,
    set: Many = (), format: Format = "text", part: str | None = None, output: Many = (),
    processes: int | None = None, scheduler: str | None = None, lang: str | None = None,
) -> None:  # fmt: skip
    _run(locals(), lambda lab, **shared: lab.worth(rules, sizes=sizes, grounds=grounds, **shared))


def best(
    *, budget: int | None = None, against: str | None = None,
    role: Literal["both", "attack", "defend"] = "both", ground: str | None = None,
    fortification: int = 0, kinds: str | None = None, exhaustive_up_to: int | None = None,
    rules: str | None = None,
    set: Many = (), format: Format = "text", part: str | None = None, output: Many = (),
    processes: int | None = None, scheduler: str | None = None, lang: str | None = None,
) -> None:  # fmt: skip
    def ask(lab: "Lab", **shared: Any) -> "Study":
        place = {"ground": ground, "fortification": fortification}
        search = {"role": role, "kinds": kinds, "exhaustive_up_to": exhaustive_up_to}
        return lab.best(budget, against and _army(against), rules, **place, **search, **shared)

    _run(locals(), ask, against)


def compare(
    before: str | None = None, after: str | None = None, /, *, battle: Many = (),
    table: Lines = (),
    set: Many = (), format: Format = "text", part: str | None = None, output: Many = (),
    processes: int | None = None, scheduler: str | None = None, lang: str | None = None,
) -> None:  # fmt: skip
    def ask(lab: "Lab", **shared: Any) -> "Study":
        pair = (before, after) if after else (None, before)
        return lab.compare(*pair, battles=battle, table=table, **shared)

    _run(locals(), ask, before, after, *battle)


def sweep(
    subject: str | None = None, /, *, vary: Many = (), measure: str | None = None,
    games: int | None = None, bots: str | None = None, seed: str | None = None,
    rules: str | None = None,
    set: Many = (), format: Format = "text", part: str | None = None, output: Many = (),
    processes: int | None = None, scheduler: str | None = None, lang: str | None = None,
) -> None:  # fmt: skip
    def ask(lab: "Lab", **shared: Any) -> "Study":
        options: dict[str, Any] = {"measure": measure, "games": games, "bots": bots, "seed": seed}
        return lab.sweep(vary, rules=rules, **_subject(subject), **options, **shared)

    _run(locals(), ask, subject)


def _subject(name: str | None) -> dict[str, Any]:
    from rubezh.app.lab_requests import PLAYABLE
    from rubezh.files.documents import opened
    from rubezh.files.shelf import is_name

    if name is None:
        return {}
    if name != "-" and is_name(name, PLAYABLE):
        return {"scenario": name}
    with opened(source := document(name)) as data:
        is_game = isinstance(data, dict) and data.keys() & {"objectives", "map", "sides"}
    return {"scenario" if is_game else "battle": source}


def _army(given: str) -> Any:
    from rubezh.lab.numbers import put

    if os.path.exists(given):
        return document(given)
    # The lab prints an army as “infantry 3, air defence 1”, so that is what gets typed back.
    counts = [re.fullmatch(r"\s*([a-z_ ]+) (\d{1,7})\s*", each) for each in given.split(",")]
    if all(counts):
        given = ",".join(f"{'_'.join(m[1].split())}={m[2]}" for m in counts if m)
    if "=" not in given:
        return document(given)
    army: dict[str, Any] = {}
    for path, value in _settings("--against", re.split(r"[,;\s]+(?=[\w.]+=)", given)).items():
        put(army, path, value)
    return army


def _settings(option: str, given: Iterable[str]) -> dict[str, str]:
    settings = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals:
            raise refusal("not_a_setting", (option,), given=text)
        settings[name.strip()] = value.strip()
    return settings


def _run(options: dict[str, Any], ask: Callable[..., "Study"], *inputs: str | None) -> None:
    """`options` are the command's own arguments, of which the last seven are common to all."""
    from rubezh.app.lab import Lab
    from rubezh.cli.progress import progress_shown

    say, format, part = speaker_for(options["lang"]), options["format"], options["part"]
    if format == "png" and not options["output"] and sys.stdout.isatty():
        raise refusal("needs_output", ("--format",))
    for output in options["output"]:
        _check_output(output, (*inputs, options.get("rules")))
    stopped = say("Stopped. The same command goes on from here.")
    with progress_shown(say("Working…"), stopped) as show:
        lab = Lab(processes=options["processes"], scheduler=options["scheduler"], progress=show)
        study = ask(lab, set=_settings("--set", options["set"]), lang=say.lang)
    for output in options["output"]:
        if _is_folder(output):
            for name, form in study.files().items():
                study.save(Path(output, name), *form)
        else:
            by_ending = format == "text" and Path(output).suffix[1:].lower() in _ENDINGS
            study.save(output, None if by_ending else format, part)
    if options["output"]:
        print(study.sentence, file=sys.stderr)
    else:
        sys.stdout.buffer.writelines(study.chunks(format, part))


def _is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)


def _check_output(output: str, inputs: Iterable[str | None]) -> None:
    """Before the study, so that a long one is not run for nothing."""
    path = Path(output)
    if path.suffix[1:].lower() in _OTHER_PICTURES:
        raise refusal("unknown_choice", ("--output",), given=path.suffix[1:], choices=_ENDINGS)
    try:
        if any(path.resolve() == Path(name).resolve() for name in inputs if name):
            raise BadInputError(Problem("overwrites_input", source=output))
        if _is_folder(output):
            path.mkdir(parents=True, exist_ok=True)
        elif not os.access(path if path.exists() else path.parent, os.W_OK):
            raise PermissionError
    except OSError:
        raise BadInputError(Problem("unwritable", source=output)) from None


COMMANDS: dict[str, Command] = {
    "lab luck": (luck, later("Compare the versions of luck, and your own.")),
    "lab worth": (worth, later("Find what each arm adds, and what it should cost.")),
    "lab best": (best, later("Find the best army for a budget.")),
    "lab compare": (compare, later("Compare two rulesets, before and after.")),
    "lab sweep": (sweep, later("Run one or two numbers over a range.")),
}
