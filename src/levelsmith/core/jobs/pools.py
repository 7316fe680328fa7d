"""Workers on this machine, for `run_jobs`.

The process pools of the standard library and of loky send all results through one pipe, and wait
for ever if a worker dies halfway through one. Here each worker has a pipe of its own, which simply
ends when the worker does.
"""

import collections
import contextlib
import functools
import gc
import multiprocessing
import multiprocessing.connection
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import cloudpickle

from levelsmith.core.errors import InputError
from levelsmith.core.progress import unwatched
from levelsmith.core.signals import LONGEST_WAIT, STOP_SIGNALS

# More threads than this only wait for the one that reads their results.
_MOST_THREADS = 8
_TASKS_AHEAD_PER_THREAD = 3
# Enough that one slow task does not leave the other processes idle.
_TASKS_AHEAD_PER_PROCESS = 16
# A process holds a few tasks, so that it goes on working while its results are being used.
_TASKS_HELD_BY_A_PROCESS = 3
_MOST_DEATHS_PER_TASK = 3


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


@dataclass
class _Job:
    task: bytes
    outcome: bytes | None = None
    deaths: int = 0
    """How many workers have died while they ran it."""


@dataclass
class _Worker:
    process: Any
    pipe: Any
    jobs: collections.deque[_Job] = field(default_factory=collections.deque)
    """The jobs that it was sent and has not answered. It is working on the first."""

    def end(self) -> None:
        self.process.terminate()
        self.process.join()
        self.pipe.close()


class Processes:
    """A pool that replaces a process that dies, and redoes what was lost."""

    def __init__(self, work: Callable[[Any], Any], count: int) -> None:
        self.window = count * _TASKS_AHEAD_PER_PROCESS
        self._work, self._count = work, count
        self._workers: list[_Worker] = []
        self._unsent: collections.deque[_Job] = collections.deque()

    def begin(self, task: Any) -> _Job:
        job = _Job(cloudpickle.dumps(task))
        self._unsent.append(job)
        return job

    def finish(self, ticket: _Job) -> Any:
        self._exchange(seconds=0)
        while ticket.outcome is None:
            self._exchange(seconds=LONGEST_WAIT)
        result, error = pickle.loads(ticket.outcome)
        if error is not None:
            raise error
        return result

    def close(self) -> None:
        with _uninterrupted():
            while self._workers:
                self._workers.pop().end()

    def _exchange(self, seconds: float) -> None:
        """Send out waiting jobs, and take the results that come in time."""
        self._send_jobs()
        ready = multiprocessing.connection.wait([each.pipe for each in self._workers], seconds)
        for worker in [each for each in self._workers if each.pipe in ready]:
            try:
                outcome = worker.pipe.recv_bytes()
            except (EOFError, OSError):
                self._requeue_jobs_of(worker)
            else:
                worker.jobs.popleft().outcome = outcome
        self._send_jobs()

    def _send_jobs(self) -> None:
        while self._unsent:
            if len(self._workers) < self._count:
                with unwatched():
                    self._start_worker()
            worker = min(self._workers, key=lambda each: len(each.jobs))
            if len(worker.jobs) == _TASKS_HELD_BY_A_PROCESS:
                return
            worker.jobs.append(self._unsent.popleft())
            # A worker that has died is found out when its pipe is read.
            with contextlib.suppress(OSError):
                worker.pipe.send_bytes(worker.jobs[-1].task)

    def _start_worker(self) -> None:
        context: Any
        if _may_fork():
            context = multiprocessing.get_context("fork")
        else:
            # Unlike Python's own way to start a process, loky's does not run the program again.
            from loky.backend import get_context

            context = get_context("loky")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._work, theirs, ours), daemon=True)
        with _uninterrupted(), theirs:
            process.start()
            self._workers.append(_Worker(process, ours))

    def _requeue_jobs_of(self, worker: _Worker) -> None:
        """Forget a worker that has died. Another starts when its jobs are sent again."""
        worker.end()
        self._workers.remove(worker)
        self._unsent.extendleft(reversed(worker.jobs))
        if worker.jobs:
            in_hand = worker.jobs[0]
            in_hand.deaths += 1
            if in_hand.deaths == _MOST_DEATHS_PER_TASK:
                raise InputError(
                    f"a worker died {_MOST_DEATHS_PER_TASK} times at the same point of the batch; "
                    "if memory ran out, ask for fewer workers"
                )


class _Fork(Processes):
    """One worker whose work cannot be pickled. If it dies, this process does the work."""

    def start(self) -> None:
        self._send_jobs()

    def _requeue_jobs_of(self, worker: _Worker) -> None:
        worker.end()
        self._workers.remove(worker)
        for job in worker.jobs:
            job.outcome = _outcome(self._work, job.task)


@contextlib.contextmanager
def forked(work: Callable[[], Any]) -> Iterator[Callable[[], Any] | None]:
    """Begin work in a copy of this process, and give a function that waits for its result.

    Where no copy can be made, it gives None and does nothing. No copy outlasts the block.
    """
    with contextlib.closing(_Fork(lambda _: work(), 1)) as pool:
        wait, ticket = None, pool.begin(None)
        with unwatched(), contextlib.suppress(OSError):
            if _may_fork():
                pool.start()
                wait = functools.partial(pool.finish, ticket)
        yield wait


def _may_fork() -> bool:
    """A fork has Numba and the kernels loaded already, but it is safe only without threads."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off while a worker starts or ends, so that none is left behind."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *STOP_SIGNALS])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], pipe: Any, parents_end: Any) -> None:
    """What a worker process does: run each task that comes down the pipe, and send the outcome."""
    parents_end.close()
    # A terminal signals all of its processes, and it is the parent that ends the workers.
    for number in (signal.SIGINT, *STOP_SIGNALS):
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    # A search for garbage writes to each object, so a fork would copy the memory that it shares.
    gc.freeze()
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, tasks), daemon=True).start()
    with contextlib.suppress(OSError):
        while True:
            pipe.send_bytes(_outcome(work, tasks.get()))


def _receive(pipe: Any, tasks: queue.SimpleQueue[bytes]) -> None:
    """Take tasks while the work goes on, so that the parent never waits to send one."""
    with contextlib.suppress(EOFError, OSError):
        while True:
            tasks.put(pipe.recv_bytes())
    # The parent was killed outright, and could not end its workers.
    os._exit(1)


def _outcome(work: Callable[[Any], Any], task: bytes) -> bytes:
    """A pickled pair: the result, or the error that the work raised."""
    try:
        return bytes(cloudpickle.dumps((work(pickle.loads(task)), None)))
    except Exception as error:
        if not isinstance(error, InputError):
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return bytes(cloudpickle.dumps((None, error)))
