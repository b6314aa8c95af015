"""Cyclopts, with its help and errors in the user's language."""

from collections.abc import Callable, Mapping
from inspect import Parameter as Argument
from inspect import signature
from itertools import takewhile
from typing import Literal, get_args, get_origin

from cyclopts import App, Parameter, exceptions

from rubezh import __version__
from rubezh.cli.lab_arguments import LAB_ARGUMENTS
from rubezh.core.refusals import BadInputError, refusal
from rubezh.present.language import Speaker, later

# A command's function, and what it does.
Command = tuple[Callable[..., int | None], str]

_GENERAL_OPTIONS = ("--help", "-h", "--version", "--lang")
ARGUMENTS = LAB_ARGUMENTS | {
    "battle": later("a battle file, YAML or JSON; “-” reads standard input"),
    "position": later("a position file, YAML or JSON; “-” reads standard input"),
    "scenario": later("the name of one that ships, or its file"),
    "bots": later(
        "random, greedy, strong, or your own as FILE.py:CLASS, with commas between; they are "
        "dealt to the sides in turn"
    ),
    "processes": later("how many games to play at once; by default, one for each core"),
    "games": later("how many games to play"),
    "red": later("its company's name or file; by default, the mission's"),
    "blue": later("its company's name or file; by default, the mission's"),
    "sample": later("a name from “rubezh scenarios”; by default, a battle"),
    "campaign.turn": later("the turn's number; by default, the last"),
    "game": later("the campaign's id, or its start; not needed if there is only one"),
    "players": later("sides that bots play, such as blue=greedy,gold=random"),
    "auto": later("resolve each turn as soon as all orders are in"),
    "orders": later("a text file of orders as players typed them; “-” reads standard input"),
    "side": later("a side's id; “report”, “preview” and “map” also take “public”"),
    "reason": later("why, for the players to read"),
    "tables": later("with orders all in, first offer the players the table for their battles"),
    "hex": later("the battle's hex; not needed if only one is waiting"),
    "way": later("“screen” and “companion” also start its game"),
    "unit": later("the measures"),
    "holder": later("who holds the objectives"),
    **dict.fromkeys(
        ("table.red", "table.blue", "campaign.red", "campaign.blue"),
        later("its teams destroyed, such as “infantry 3, armour 1”"),
    ),
    "sheet": later("a spreadsheet: xlsx, ods, xls or CSV; “-” reads standard input"),
    "armies": later("a spreadsheet whose armies replace those of the sides that it names"),
    "tab": later("read only this tab of the spreadsheet"),
    "ignore": later("a column of the spreadsheet to leave out; may be given several times"),
    "encoding": later("the encoding of a CSV file, such as cp1251, if its names come out wrong"),
    "check": later("make the changes only if they are still those shown with this code"),
    "reopen": later("open them again"),
    "folder": later("write every side's report and map into this folder"),
    "edits": later(
        "a YAML or JSON file with a list of edits. Each has “do” (add, change, remove or hex) "
        "and what to set, such as “- do: change” and below it “army: 1st Army” "
        "and “infantry: 9”"
    ),
    "deadline": later("when the turn resolves by itself, such as “2027-03-15 20:00”; “” for never"),
    "every_hours": later("hours from one deadline to the next; 0 for no more"),
    "when_all_in": later("yes or no: resolve as soon as all orders are in"),
    "late_bots": later("sides that a bot plays when they are late, with commas between"),
    "player": later("who plays it; “human” makes a new link"),
    "file": later("a file made by “campaign export”"),
    "backup.file": later("a new file, or a folder for one; by default, this folder"),
    "restore.file": later("a file made by “rubezh backup”"),
    "campaign.seed": later("any text; the same seed gives the same map"),
    "map.file": later("a Tiled map (.tmx, .tmj), a scenario file, or a scenario that ships"),
    "map.output": later("write to this file: .png or .svg for a picture, .yaml for a scenario"),
    "map": later("play on this map, Tiled's or another scenario's, and not the scenario's own"),
    "tiles": later(
        "terrain for a Tiled map's tiles, such as 4=forest,5=skip,rest=plain, or a YAML file "
        "with lines such as “4: forest”"
    ),
    "columns": later("the map's width in hexes"),
    "rows": later("the map's height in hexes"),
    "sides": later("how many sides, from 2 to 8"),
    "report": later("the report, as posted or as JSON; “-” reads standard input"),
    "hash": later("the hash that you saved before the turn's orders closed"),
    "turn": later("whose turn has started"),
    "subject": later("a rule's id, such as B4, or a ruleset's name or file"),
    "name": later("which kind of file"),
    "rules": later("standard, sharp-intel, or your own ruleset file"),
    "explain": later("add losses by arm, and what each rule adds to the margin"),
    "need": later("how many more of each arm give this chance to advance, such as 80%"),
    "seed": later("any text; the same seed gives the same dice"),
    "format": later("the form of the output"),
    "output": later("write to this file, not to the screen"),
    "lang": later("en or ru; by default, the system's language"),
    "port": later("the port; by default 8000, or the next free one"),
    "host": later("the address to listen on; by default, only this computer can connect"),
    "allow_host": later("a host name by which the server may be reached, such as a proxy's"),
    "no_browser": later("do not open the browser"),
}


def run(say: Speaker, commands: Mapping[str, Command], tokens: list[str]) -> int:
    """The command's exit status."""
    tokens = _command_first(tokens)
    words = list(takewhile(lambda token: not token.startswith("-"), tokens[:2]))
    group = any(name.startswith(f"{word} ") for name in commands for word in words[:1])
    words = words if group else words[:1]
    name = None if group and len(words) == 1 else " ".join(words) or None
    if name is not None and name not in commands:
        raise refusal("unknown_command", given=name, choices=list(commands))
    if not words and tokens and tokens[0].partition("=")[0] not in _GENERAL_OPTIONS:
        raise refusal("unknown_option", given=tokens[0], choices=_GENERAL_OPTIONS)
    if "--version" in tokens:
        print(__version__)
    elif name is None or {"--help", "-h"} & set(tokens):
        listed = {
            key: value for key, value in commands.items() if key.startswith("".join(words[:1]))
        }
        _help(say, listed, name)
    else:
        function = commands[name][0]
        parser = App(
            name="rubezh",
            default_command=function,
            default_parameter=Parameter(negative=()),
            help_flags=(),
            version_flags=(),
        )
        try:
            _, bound, _ = parser.parse_args(
                tokens[len(words) :], print_error=False, exit_on_error=False
            )
        except exceptions.CycloptsError as error:
            raise _refusal(error) from None
        return function(*bound.args, **bound.kwargs) or 0
    return 0


def _command_first(tokens: list[str]) -> list[str]:
    """`rubezh --lang ru odds …` is as natural as `rubezh odds … --lang ru`."""
    leading = 2 if tokens[:1] == ["--lang"] else int("".join(tokens[:1]).startswith("--lang="))
    return tokens[leading:] + tokens[:leading]


def _refusal(error: exceptions.CycloptsError) -> BadInputError:
    if isinstance(error, exceptions.UnknownOptionError):
        options = [
            argument.name for argument in error.argument_collection if argument.name[0] == "-"
        ]
        given = (error.token.keyword or error.token.value).partition("=")[0]
        return refusal("unknown_option", given=given, choices=options)
    if error.argument is None:
        return refusal("extra_argument", given=" ".join(error.unused_tokens or ()))
    place, hint = (error.argument.name,), error.argument.hint
    if isinstance(error, exceptions.MissingArgumentError):
        choices = get_args(hint) if get_origin(hint) is Literal else ()
        cause = "no_value" if place[0].startswith("-") else "missing"
        return refusal(cause, place, given="", choices=choices)
    if isinstance(error, exceptions.RepeatArgumentError):
        return refusal("repeated_option", place)
    given = " ".join(token.value for token in error.argument.tokens)
    if get_origin(hint) is Literal:
        return refusal("unknown_choice", place, given=given, choices=get_args(hint))
    return refusal("not_whole" if hint in (int, int | None) else "invalid", place, given=given)


def _help(say: Speaker, commands: Mapping[str, Command], name: str | None) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table.grid(padding=(0, 2), pad_edge=True)
    table.add_column(style="bold", no_wrap=True)
    console = Console(markup=False, highlight=False)
    if name is None:
        console.print(
            say("rubezh: a wargame referee, with exact odds and dice that can be checked.")
        )
        console.print(say("Usage: rubezh COMMAND [--lang en|ru] [--help]"), end="\n\n")
        for command, (_, purpose) in commands.items():
            table.add_row(command, say(purpose))
    else:
        function, purpose = commands[name]
        arguments = signature(function).parameters.values()
        positional = [_label(each) for each in arguments if each.kind is Argument.POSITIONAL_ONLY]
        console.print(say(purpose))
        command = " ".join((name, *positional))
        console.print(say("Usage: rubezh {command} [OPTIONS]", command=command), end="\n\n")
        for argument in arguments:
            choices = (
                get_args(argument.annotation) if get_origin(argument.annotation) is Literal else ()
            )
            note = say(
                ARGUMENTS.get(f"{name.split()[0]}.{argument.name}", ARGUMENTS[argument.name])
            )
            table.add_row(_label(argument), f"{note}: {', '.join(choices)}" if choices else note)
    console.print(table)


def _label(argument: Argument) -> str:
    if argument.kind is not Argument.POSITIONAL_ONLY:
        return "--" + argument.name.replace("_", "-")
    return (
        argument.name.upper()
        if argument.default is Argument.empty
        else f"[{argument.name.upper()}]"
    )
