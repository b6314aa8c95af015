"""Runs a study piece by piece. Neither its pieces nor its results depend on who runs it."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from rubezh.core.distribution import Chances
from rubezh.core.refusals import refusal
from rubezh.lab.checkpoints import Checkpoint
from rubezh.lab.crews import MAX_PROCESSES, PIECES_AHEAD, Crew, cores, crew

Piece = TypeVar("Piece", bound=Sized)
Progress = Callable[[int, int], object]

_LARGEST_PIECE = 1250
_WORTH_SHARING_SECONDS = 0.2


class Size(NamedTuple):
    """How many match-ups or games a study takes, and a rough guess at their time on one core."""

    items: int
    seconds: float
    piece_seconds: float = 0.06

    @property
    def piece(self) -> int:
        fitting = self.piece_seconds * self.items / self.seconds if self.seconds else 1
        return max(1, min(_LARGEST_PIECE, int(fitting)))


class Work(Protocol):
    """Its `repr` holds all of its inputs, and so names its checkpoint."""

    @property
    def size(self) -> Size: ...


class Runner:
    def __init__(self, size: Size, crew: Crew, checkpoint: Checkpoint, progress: Progress) -> None:
        self.size, self._crew, self._checkpoint, self._progress = size, crew, checkpoint, progress
        self._numbers = count()
        self.done = 0

    def each(self, job: Callable[[Piece], Any], pieces: Iterable[Piece]) -> Iterator[Chances]:
        """The numbers that the job gives for each piece, in order. Both must pickle."""
        started: deque[tuple[int, int, Callable[[], Any]]] = deque()
        ahead = PIECES_AHEAD * self._crew.hands()
        for piece in pieces:
            number = next(self._numbers)
            if not started and (saved := self._checkpoint.get(number)) is not None:
                self.done += len(piece)
                yield saved
                continue
            started.append((number, len(piece), self._crew.start(job, piece)))
            if len(started) >= ahead:
                yield self._finish(*started.popleft())
        while started:
            yield self._finish(*started.popleft())

    def all(self, job: Callable[[Any], Any], items: Any) -> Chances:
        """Cuts a list or a range into pieces, and joins their results."""
        step = self.size.piece
        pieces = (items[start : start + step] for start in range(0, len(items), step))
        return np.concatenate([np.empty(0), *self.each(job, pieces)])

    def _finish(self, number: int, items: int, result_of: Callable[[], Any]) -> Chances:
        result = np.asarray(result_of(), float).ravel()
        self._checkpoint.put(number, result)
        self.done += items
        # A search may take longer than was guessed.
        self._progress(self.done, max(self.size.items, self.done))
        return result


@dataclass(frozen=True)
class Means:
    """How to run. `keep` leaves a long run's pieces behind, for the same question to reuse."""

    processes: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None
    home: str | os.PathLike[str] | None = None
    keep: bool = False
    executor: Executor | None = None

    @contextmanager
    def running(self, work: Work, resumable: bool = True) -> Iterator[Runner]:
        size, processes = work.size, self.processes
        if processes is None:
            processes = cores() if size.seconds >= _WORTH_SHARING_SECONDS else 1
        elif processes < 1:
            raise refusal("too_small", ("processes",), given=processes, limit=1)
        checkpoint = Checkpoint(work, self.home, resumable)
        processes = min(processes, size.items, MAX_PROCESSES)
        try:
            with crew(processes, self.scheduler, self.executor) as hands:
                yield Runner(size, hands, checkpoint, self.progress or (lambda *_: None))
        except BaseException:
            checkpoint.save()
            raise
        if not self.keep:
            checkpoint.discard()
        elif checkpoint.on_disk:
            checkpoint.save()
