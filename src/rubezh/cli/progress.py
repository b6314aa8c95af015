"""Shows on standard error how far a long command has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from time import monotonic

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_shown(title: str, total: int) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each step. A terminal gets a bar, and a log a few lines."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _lines(title, total)
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # Drawn from this thread, as processes are forked while it shows.
    with Progress(
        *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)


def _lines(title: str, total: int) -> Callable[[], None]:
    steps, last = count(1), monotonic()

    def advance() -> None:
        nonlocal last
        done = next(steps)
        if monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = monotonic()
            print(f"{title}: {done}/{total}", file=sys.stderr, flush=True)

    return advance
