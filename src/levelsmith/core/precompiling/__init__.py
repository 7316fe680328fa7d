"""Compiling on the other cores the kernels that a command is about to need.

Numba compiles one kernel at a time, as each is first called. Meanwhile processes of our own compile
the kernels that usually follow, and leave them in the cache. If they fail, only time is lost.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from levelsmith.core.jobs import available_workers
from levelsmith.core.precompiling import first_runs
from levelsmith.core.signals import LONGEST_WAIT

# With more, the longest kernel would still set the pace.
_MOST_ASSISTANTS = 3

_teams: dict[int, "_Team"] = {}
"""By the id of the process, so that a forked worker has none."""


@contextlib.contextmanager
def compiling_ahead() -> Iterator[None]:
    """Meanwhile a kernel that is not in the cache starts the assistants. None outlasts this."""
    team = _teams[os.getpid()] = _Team(min(available_workers() - 1, _MOST_ASSISTANTS))
    try:
        yield
    finally:
        _teams.pop(os.getpid(), None)
        team.disband()


def compiled_by_an_assistant(kernel: Callable[..., Any]) -> bool:
    """Wait for a kernel that an assistant has in hand. Any other is left to the caller."""
    team = _teams.get(os.getpid())
    return team is not None and team.wait_for(first_runs.name_of(kernel))


def give_up_assistants() -> None:
    """For when their work cannot be kept."""
    if team := _teams.pop(os.getpid(), None):
        team.disband()


class _Team:
    def __init__(self, size: int) -> None:
        self._size = size
        self._changed = threading.Condition()
        self._likely_runs: list[str] = []
        self._expected: list[str] = []
        self._taken: set[str] = set()
        self._with_assistants: set[str] = set()
        self._finished: set[str] = set()
        self._assistants: dict[subprocess.Popen[str], threading.Thread] = {}

    def wait_for(self, name: str) -> bool:
        # Each kernel narrows down which of the usual commands this one is like.
        runs = first_runs.runs_that_call(name)
        runs = [run for run in runs if run in self._likely_runs] or runs
        self._likely_runs = runs or self._likely_runs
        followers = first_runs.kernels_after(name, runs)
        with self._changed:
            self._taken.add(name)
            self._expect(list(followers))
        # An assistant may act on a guess. Here a wrong one would hold the command up.
        certain = [follower for follower, share in followers.items() if share == 1]
        while name in self._with_assistants:
            if other := self._take(certain):
                first_runs.compile_kernel(other)
            else:
                with self._changed:
                    if name in self._with_assistants:
                        self._changed.wait(LONGEST_WAIT)
        return name in self._finished

    def disband(self) -> None:
        with self._changed:
            self._size = 0
            assistants = dict(self._assistants)
        for process, thread in assistants.items():
            process.kill()
            thread.join()

    def _expect(self, names: list[str]) -> None:
        guesses = dict.fromkeys(names + self._expected)
        self._expected = [
            name
            for name in guesses
            if name not in self._taken and {*first_runs.runs_that_call(name)} & {*self._likely_runs}
        ]
        # Where the system allows no more processes or threads, the caller does the work alone.
        with contextlib.suppress(OSError, RuntimeError):
            while len(self._assistants) < min(self._size, len(self._expected)):
                process = _start_assistant()
                thread = threading.Thread(target=self._keep_busy, args=[process], daemon=True)
                thread.start()
                self._assistants[process] = thread

    def _take(self, names: list[str]) -> str | None:
        with self._changed:
            for name in names:
                if name not in self._taken:
                    self._taken.add(name)
                    return name
        return None

    def _keep_busy(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        name, has_failed = None, True
        with contextlib.suppress(OSError), process:
            # An assistant writes a line whenever it is free.
            while process.stdout.readline():
                if (name := self._exchange(name)) is None:
                    has_failed = False
                    break
                print(name, file=process.stdin, flush=True)
        with self._changed:
            del self._assistants[process]
            if has_failed:
                # What ended this assistant would end the next.
                self._size = 0
                self._with_assistants -= {name}
                self._changed.notify_all()

    def _exchange(self, finished: str | None) -> str | None:
        """Take an assistant's finished kernel, and give it the next."""
        with self._changed:
            if finished:
                self._finished.add(finished)
                self._with_assistants.remove(finished)
                self._changed.notify_all()
            if name := self._take(self._expected):
                self._with_assistants.add(name)
            return name


def _start_assistant() -> subprocess.Popen[str]:
    # It must import the very code that this process did, and none from the working folder.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__name__}.assistant"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
