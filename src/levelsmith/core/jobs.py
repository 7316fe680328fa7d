"""The one runner for batches: results come in order, however many workers share the work."""

import collections
import itertools
import os
import signal
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from levelsmith.core.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

# How many local processes share a batch, or the address of a Dask scheduler.
Workers = int | str

MOST_WORKERS = 256
_TASKS_AHEAD_PER_WORKER = 4


def available_workers() -> int:
    """One worker for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def run_jobs(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: Workers = 1
) -> Generator[Result, None, None]:
    """Yield `work(task)` for each task in order. `tasks` may be endless: close the generator.

    One worker means this process. More are processes of their own, and text is the address of a
    Dask scheduler. For both, `work`, tasks and results must pickle.
    """
    if isinstance(workers, str):
        from levelsmith.core.cluster import run_on_cluster

        return run_on_cluster(work, tasks, workers)
    if not 1 <= workers <= MOST_WORKERS:
        raise InputError(f"workers is {workers}; it must be from 1 to {MOST_WORKERS}")
    if workers == 1:
        return (work(task) for task in tasks)
    return _run_in_processes(work, tasks, workers)


def _run_in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    from loky import ProcessPoolExecutor

    waiting = iter(tasks)
    # The first task runs here, so that kernels compile once and not in every worker.
    yield from map(work, itertools.islice(waiting, 1))
    pool = ProcessPoolExecutor(workers, initializer=_leave_ctrl_c_to_the_parent)
    try:
        submitted = (pool.submit(work, task) for task in waiting)
        running = collections.deque(itertools.islice(submitted, workers * _TASKS_AHEAD_PER_WORKER))
        while running:
            result = running.popleft().result()
            running.extend(itertools.islice(submitted, 1))
            yield result
    finally:
        pool.shutdown(kill_workers=True)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
