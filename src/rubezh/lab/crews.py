"""Who does a study's pieces: this process, this computer's cores, or a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from rubezh.core.refusals import refusal
from rubezh.lab.checkpoints import build_digest

MAX_PROCESSES = 61  # Windows allows no more
PIECES_AHEAD = 8  # for each hand; this bounds the memory
_CONNECT_SECONDS = 10


class Crew(NamedTuple):
    """`start(job, piece)` gives a function that waits for the result."""

    start: Callable[[Any, Any], Callable[[], Any]]
    hands: Callable[[], int]


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MAX_PROCESSES, len(usable(0)) if usable else os.cpu_count() or 1)


def crew(
    processes: int, scheduler: str | None, executor: Executor | None
) -> AbstractContextManager[Crew]:
    if executor:
        return _borrowed(executor)
    if scheduler:
        return _cluster(scheduler)
    return _processes(processes) if processes > 1 else nullcontext(Crew(partial, lambda: 1))


@contextmanager
def _borrowed(executor: Executor) -> Iterator[Crew]:
    latest: deque[Any] = deque(maxlen=MAX_PROCESSES * PIECES_AHEAD)

    def start(job: Any, piece: Any) -> Any:
        latest.append(executor.submit(job, piece))
        return latest[-1].result

    try:
        yield Crew(start, lambda: MAX_PROCESSES)
    except BrokenExecutor as error:
        raise refusal("process_died") from error
    finally:
        for future in latest:
            future.cancel()


@contextmanager
def _processes(count: int) -> Iterator[Crew]:
    stop_signal, stopper = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, initializer=_serve_until, initargs=(stop_signal,))
    with stop_signal, stopper, pool:
        try:
            yield Crew(lambda job, piece: pool.submit(job, piece).result, lambda: count)
        except BaseException as error:
            stopper.send(None)
            if isinstance(error, BrokenExecutor):
                raise refusal("process_died") from error
            raise


def _serve_until(stop_signal: Any) -> None:
    """Ctrl+C is for the parent. A worker ends, in mid-piece too, if that stops or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # the parent's output may be carrying JSON
    gc.freeze()  # or collecting would copy every page that a fork shares with its parent
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        wait([stop_signal, parent.sentinel])
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Crew]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise refusal("no_cluster_extra", ("scheduler",)) from None
    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise refusal("no_scheduler", ("scheduler",), given=address) from None

    def start(job: Any, piece: Any) -> Any:
        # A lost worker's pieces are given to the others by the scheduler itself.
        return client.submit(partial(_if_same_build, build_digest(), job, piece), pure=False).result

    with client:
        try:
            yield Crew(start, lambda: max(2, sum(client.nthreads().values())))
        except (KilledWorker, CancelledError, OSError) as error:
            raise refusal("worker_lost") from error
        except ImportError as error:
            raise refusal("other_build", ("scheduler",)) from error


def _if_same_build(digest: str, job: Callable[[Any], Any], piece: object) -> Any:
    if digest != build_digest():
        raise refusal("other_build", ("scheduler",))
    return job(piece)
