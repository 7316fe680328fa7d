"""Workers on this machine, for `run_jobs`."""

import contextlib
import gc
import itertools
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from typing import Any

from levelsmith.core.errors import InputError

# More threads than this only wait for the one that reads their results.
_MOST_THREADS = 8
_TASKS_AHEAD_PER_THREAD = 3
# Enough that one slow task does not leave the other processes idle.
_TASKS_AHEAD_PER_PROCESS = 16
_MOST_DEATHS_PER_TASK = 3
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

# In a worker process, what it does with each task.
_work: Callable[[Any], Any]


class Threads:
    """A pool that costs nothing to start, and copies no result."""

    def __init__(self, work: Callable[[Any], Any], count: int) -> None:
        count = min(count, _MOST_THREADS)
        self.window = count * _TASKS_AHEAD_PER_THREAD
        self._work, self._executor = work, ThreadPoolExecutor(count)

    def begin(self, task: Any) -> Future[Any]:
        return self._executor.submit(self._work, task)

    def finish(self, ticket: Future[Any]) -> Any:
        return ticket.result()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class Processes:
    """A pool that starts afresh when one of its processes dies, and redoes what was lost."""

    def __init__(self, work: Callable[[Any], Any], count: int) -> None:
        self.window = count * _TASKS_AHEAD_PER_PROCESS
        self._work, self._count = work, count
        self._tickets = itertools.count()
        self._begun: dict[int, tuple[Any, Future[Any]]] = {}
        self._executor = self._start()

    def begin(self, task: Any) -> int:
        ticket = next(self._tickets)
        self._begun[ticket] = task, self._submit(task)
        return ticket

    def finish(self, ticket: int) -> Any:
        for deaths in range(_MOST_DEATHS_PER_TASK):
            if deaths:
                self._restart()
            future = self._begun[ticket][1]
            if not isinstance(future.exception(), BrokenExecutor):
                del self._begun[ticket]
                return future.result()
        raise InputError(
            f"a worker died {_MOST_DEATHS_PER_TASK} times at the same point of the batch; "
            "if memory ran out, ask for fewer workers"
        )

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        # A fork has Numba and the kernels loaded already, but it is safe only without threads.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        return ProcessPoolExecutor(
            self._count,
            context=multiprocessing.get_context("fork") if can_fork else None,
            initializer=_become_worker,
            initargs=(self._work, os.getpid()),
        )

    def _restart(self) -> None:
        self.close()
        self._executor = self._start()
        for ticket, (task, future) in self._begun.items():
            if not future.done() or future.exception():
                self._begun[ticket] = task, self._submit(task)

    def _submit(self, task: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            with _uninterrupted():
                future = self._executor.submit(_do, task)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off while workers start, since a half-started one could not be ended."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    # Ctrl-C reaches every process of a terminal, and it is the parent that ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot end its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _do(task: Any) -> Any:
    return _work(task)
