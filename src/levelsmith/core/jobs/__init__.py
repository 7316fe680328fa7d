"""The one runner for batches: results come in order, however many workers share the work."""

import collections
import contextlib
import itertools
import os
from collections.abc import Callable, Generator, Iterable
from typing import Any, Protocol, TypeVar

from levelsmith.core.errors import InputError, quoted

Task = TypeVar("Task")
Result = TypeVar("Result")

# How many local workers share a batch, or the address of a Dask scheduler.
Workers = int | str

MOST_WORKERS = 256


class Pool(Protocol):
    """Workers that all do the same work, each on its own tasks."""

    @property
    def window(self) -> int:
        """How many tasks may be begun and not yet read. It bounds the memory of a batch."""

    def begin(self, task: Any) -> Any:
        """Hand a task out, and give a ticket for it."""

    def finish(self, ticket: Any) -> Any:
        """Wait for a task's result."""

    def close(self) -> None:
        """Drop the tasks that are not finished, and leave no worker busy."""


def available_workers() -> int:
    """One worker for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def run_jobs(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: Workers = 1,
    *,
    threads: bool = False,
) -> Generator[Result, None, None]:
    """Yield `work(task)` for each task in order. `tasks` may be endless: close the generator.

    One worker means this process. More are processes of their own, and text is the address of a
    Dask scheduler. For both, `work`, tasks and results must pickle. `work` is sent once, so it is
    the place for what the tasks share. A task whose worker dies is run again.

    `threads` makes local workers threads, which suits brief tasks that spend their time in kernels.
    """
    if not isinstance(workers, str) and workers not in range(1, MOST_WORKERS + 1):
        raise InputError(f"workers is {quoted(workers)}; it must be from 1 to {MOST_WORKERS}")
    return _results(work, tasks, workers, threads)


def _results(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: Workers, threads: bool
) -> Generator[Result, None, None]:
    waiting = iter(tasks)
    pool: Pool
    if isinstance(workers, str):
        from levelsmith.core.jobs.cluster import Cluster

        pool = Cluster(work, workers)
    elif workers == 1:
        yield from map(work, waiting)
        return
    else:
        # The first task runs here, so that kernels compile or load once and not in every worker.
        yield from map(work, itertools.islice(waiting, 1))
        from levelsmith.core.jobs.pools import Processes, Threads

        pool = (Threads if threads else Processes)(work, int(workers))
    with contextlib.closing(pool):
        tickets: collections.deque[Any] = collections.deque()
        while True:
            room = max(0, pool.window - len(tickets))
            tickets.extend(map(pool.begin, itertools.islice(waiting, room)))
            if not tickets:
                return
            yield pool.finish(tickets.popleft())
