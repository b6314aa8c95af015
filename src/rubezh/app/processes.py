"""Runs jobs on several cores."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from rubezh.core.refusals import refusal

T = TypeVar("T")
_MOST_WAITING = 1024


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def results_of(
    jobs: Iterable[Callable[[], T]], workers: int, executor: Executor | None = None
) -> Generator[T, None, None]:
    """In the jobs' order. `Executor.map` would hold every job at once, and before Python 3.12 it
    prints a traceback if a process dies.
    """
    if executor is None and workers <= 1:
        yield from (job() for job in jobs)
        return
    waiting: deque[Future[T]] = deque()
    try:
        with nullcontext(executor) if executor else _pool(workers) as pool:
            for job in jobs:
                waiting.append(pool.submit(job))
                while waiting and (waiting[0].done() or len(waiting) >= _MOST_WAITING):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
    except BrokenExecutor:
        raise refusal("process_died") from None
    finally:
        # Our own pool fails its jobs as it ends, and hangs if one is cancelled meanwhile.
        for future in waiting if executor else ():
            future.cancel()


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:  # the pool would wait for all the jobs that it has
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            raise


def _start_worker() -> None:
    """Ctrl+C is for the parent, and so is standard output, which may be carrying JSON."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
