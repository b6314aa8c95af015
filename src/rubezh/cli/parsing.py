"""Cyclopts, with its help and errors in the user's language."""

from collections.abc import Callable, Mapping
from inspect import Parameter as Argument
from inspect import signature
from itertools import takewhile
from typing import Literal, get_args, get_origin

from cyclopts import App, Parameter, exceptions

from rubezh import __version__
from rubezh.cli.arguments import ARGUMENTS
from rubezh.core.refusals import BadInputError, refusal
from rubezh.present.language import Speaker

# A command's function, and what it does.
Command = tuple[Callable[..., int | None], str]

_GENERAL_OPTIONS = ("--help", "-h", "--version", "--lang")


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
