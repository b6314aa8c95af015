"""Seats' requests take turns, and a slow one holds nobody up."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from rubezh.web import lane


def together(*jobs):
    async def run():
        shared = lane.Lane()
        return await asyncio.gather(*map(shared.run, jobs), return_exceptions=True)

    with ThreadPoolExecutor() as threads:  # the browser's loop may be running in this thread
        return threads.submit(asyncio.run, run()).result()


def test_jobs_run_one_at_a_time_in_the_order_that_they_came(monkeypatch):
    monkeypatch.setattr(lane, "_SECONDS_OF_PATIENCE", 60)
    log = []

    def job(number):
        log.append(number)
        Event().wait(0.005)
        log.append(number)

    together(*(partial(job, number) for number in range(5)))
    assert log == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_slow_or_failing_job_does_not_hold_up_the_next():
    released = Event()
    slow, failed, _ = together(partial(released.wait, 60), partial(int, "x"), released.set)
    assert slow is True
    assert isinstance(failed, ValueError)
