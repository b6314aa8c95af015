"""Runs a command, and turns how it ended into an exit status."""

import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from rubezh.app.language import error_text, speaker_for
from rubezh.cli import commands
from rubezh.cli.output import BAD_INPUT, INTERRUPTED
from rubezh.cli.parsing import run
from rubezh.core.refusals import BadInputError


def main(arguments: Sequence[str] | None = None) -> int:
    # Redirected output would otherwise take the system's code page, which may have no Russian.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    tokens = list(sys.argv[1:] if arguments is None else arguments)
    say, status = speaker_for(None), 0
    try:
        say = speaker_for(_language(tokens))
        status = run(say, commands.COMMANDS, tokens)
        sys.stdout.flush()
    except BadInputError as error:
        print(error_text(say, error), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has had enough, as with `| head`. This stops a second error at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _language(tokens: list[str]) -> str | None:
    """Read ahead of the parser, so that help and the parser's own errors are translated too."""
    words = [word for token in tokens for word in token.split("=", 1)]
    return next((value for option, value in pairwise(words) if option == "--lang"), None)
