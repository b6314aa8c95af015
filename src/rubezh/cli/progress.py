"""Shows on standard error how far a long command has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import monotonic

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

SECONDS_BETWEEN_LINES = 5
_SECONDS_BETWEEN_BARS = 0.1
Show = Callable[[int, int], object]


@contextmanager
def progress_shown(title: str, stopped: str) -> Iterator[Show]:
    """Gives the function to tell how many steps are done, and of how many.

    A terminal gets a bar, and a log a few lines. `stopped` is said after Ctrl+C.
    """

    def line(done: int, total: int) -> None:
        print(f"{title}: {done}/{total}", file=sys.stderr, flush=True)

    console = Console(stderr=True)
    display: AbstractContextManager[Show] = (
        _bar(console, title)
        if console.is_terminal
        else nullcontext(_at_most_every(SECONDS_BETWEEN_LINES, line))
    )
    try:
        with display as show:
            yield show
    except KeyboardInterrupt:
        print(stopped, file=sys.stderr)
        raise


@contextmanager
def _bar(console: Console, title: str) -> Iterator[Show]:
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # Drawn from this thread, as processes are forked while it shows.
    with Progress(
        *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=None)
        bar.refresh()
        yield _at_most_every(
            _SECONDS_BETWEEN_BARS,
            lambda done, total: bar.update(task, completed=done, total=total, refresh=True),
        )


def _at_most_every(seconds: float, show: Show) -> Show:
    last = monotonic()

    def throttled(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last >= seconds:
            last = monotonic()
            show(done, total)

    return throttled
