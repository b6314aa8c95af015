"""The stopwatch that the benchmarks share."""

import time


def seconds(job, *arguments, **keys) -> float:
    began = time.perf_counter()
    job(*arguments, **keys)
    return time.perf_counter() - began
