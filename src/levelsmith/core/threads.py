"""A few calls at once, on threads. It pays for time spent in kernels, zlib or Pillow."""

import collections
import contextlib
import ctypes
import threading
from collections.abc import Callable, Iterable
from contextvars import copy_context
from typing import Generic, TypeVar

from levelsmith.core.jobs import available_workers
from levelsmith.core.signals import LONGEST_WAIT

Task = TypeVar("Task")
Result = TypeVar("Result")

# Python between the kernels runs on one core at a time, so more threads would only take memory.
_MOST_THREADS = 4


def side_by_side(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    """`[work(task) for task in tasks]` on several cores. `work` may call this in its turn.

    After an error no task is begun, and the error of the earliest task is raised. Ctrl-C stops
    every task. However the call ends, none of them is still running.
    """
    return _Team(work, tasks).results()


class _Team(Generic[Task, Result]):
    """The calling thread and its helpers, who each take the next task as they come free."""

    def __init__(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> None:
        self._work, self._waiting = work, collections.deque(enumerate(tasks))
        self._results: dict[int, Result] = {}
        self._errors: dict[int, BaseException] = {}
        self._helping: set[int] = set()
        self._changed = threading.Condition()

    def results(self) -> list[Result]:
        helpers = []
        try:
            for _ in range(min(len(self._waiting), available_workers(), _MOST_THREADS) - 1):
                # Where the system allows no more threads, the caller does the work alone.
                with contextlib.suppress(RuntimeError):
                    helper = threading.Thread(target=copy_context().run, args=[self._help])
                    helper.start()
                    helpers.append(helper)
            self._take_tasks(caught=Exception)
            self._wait_for_helpers()
        except BaseException:
            self._interrupt_helpers()
            self._wait_for_helpers()
            raise
        for helper in helpers:
            helper.join()
        if self._errors:
            raise self._errors[min(self._errors)]
        return [self._results[number] for number in sorted(self._results)]

    def _take_tasks(self, caught: type[BaseException]) -> None:
        while not self._errors:
            try:
                number, task = self._waiting.popleft()
            except IndexError:
                return
            try:
                self._results[number] = self._work(task)
            except caught as error:
                self._errors[number] = error

    def _help(self) -> None:
        # An interruption comes at most once, but at any moment, so the leaving is tried twice.
        with contextlib.suppress(KeyboardInterrupt):
            with self._changed:
                self._helping.add(threading.get_ident())
            self._take_tasks(caught=BaseException)
            self._leave()
        self._leave()

    def _leave(self) -> None:
        with self._changed:
            self._helping.discard(threading.get_ident())
            self._changed.notify_all()

    def _wait_for_helpers(self) -> None:
        with self._changed:
            while self._helping:
                self._changed.wait(LONGEST_WAIT)

    def _interrupt_helpers(self) -> None:
        """Python gives Ctrl-C only to the main thread. This passes it on."""
        self._waiting.clear()
        with self._changed:
            for helper in self._helping:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(helper), ctypes.py_object(KeyboardInterrupt)
                )
