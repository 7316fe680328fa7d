"""Saying what long work is doing, for a terminal or a page to show. The library shows nothing."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

_SECONDS_BETWEEN_LOOKS = 0.1


@dataclass(eq=False)
class Stage:
    label: str
    total: int | None = None
    done: int = 0
    began: float = field(default_factory=time.monotonic)
    first_done: tuple[float, int] | None = None
    """When something was first done, and how much."""

    def advance(self, done: int) -> None:
        self.done = done
        if self.first_done is None and done:
            self.first_done = time.monotonic(), done


# Adding to a list, removing from it and copying it are each atomic, so threads need no lock.
_stages: list[Stage] = []
_watchers: list["_Watcher"] = []


@contextlib.contextmanager
def stage(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Name the work of a block or a function. Gives a function to call with the amount done."""
    begun = Stage(label, total)
    _stages.append(begun)
    try:
        yield begun.advance
    finally:
        _stages.remove(begun)


def current_stages() -> list[Stage]:
    """What every thread of this process is doing, oldest first."""
    return _stages.copy()


@contextlib.contextmanager
def watched(look: Callable[[], None]) -> Iterator[None]:
    """Call `look` ten times a second from another thread, which runs even while a kernel does."""
    watcher = _Watcher(look)
    _watchers.append(watcher)
    try:
        watcher.start()
        yield
    finally:
        _watchers.remove(watcher)
        watcher.stop()


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """End the watching threads for a moment, since only a process with one thread may fork."""
    stopped = [watcher for watcher in _watchers if watcher.stop()]
    try:
        yield
    finally:
        for watcher in stopped:
            watcher.start()


class _Watcher:
    def __init__(self, look: Callable[[], None]) -> None:
        self._look = look
        self._running: list[tuple[threading.Thread, threading.Event]] = []

    def start(self) -> None:
        stopping = threading.Event()
        thread = threading.Thread(target=self._run, args=[stopping], daemon=True)
        thread.start()
        self._running.append((thread, stopping))

    def stop(self) -> bool:
        """Whether it was running. Of several threads that ask at once, only one is told so."""
        try:
            thread, stopping = self._running.pop()
        except IndexError:
            return False
        stopping.set()
        thread.join()
        return True

    def _run(self, stopping: threading.Event) -> None:
        while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
            self._look()
