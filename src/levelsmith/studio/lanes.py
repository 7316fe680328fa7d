"""Queues for work, so that slow requests wait for each other and hold up nothing else."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import anyio
from anyio.lowlevel import RunVar
from fastapi import HTTPException, Request
from fastapi.requests import HTTPConnection

Result = TypeVar("Result")

MOST_WAITING = 64

_TOO_MANY, _CLIENT_LEFT = 429, 499


class _Limiters(NamedTuple):
    turns: anyio.CapacityLimiter
    """A request waits here, where it can still be dropped if its caller leaves."""
    threads: anyio.CapacityLimiter
    """It is as large as `turns`, so nothing waits for it. It spares the server's own threads."""


class Lane:
    """A few threads, with a queue. A request that waits in it holds no thread."""

    def __init__(self, threads: int, most_waiting: int | None = MOST_WAITING) -> None:
        self._threads, self._most_waiting = threads, most_waiting
        # A limiter belongs to one event loop, and a lane may outlive a loop.
        self._limiters: RunVar[_Limiters] = RunVar("lane")

    async def run(self, caller: HTTPConnection, work: Callable[[], Result]) -> Result:
        """Do the work in its turn, unless the caller has gone by then."""
        turns, threads = self._limiters_of_this_loop()
        waiting = turns.statistics().tasks_waiting
        if self._most_waiting is not None and waiting >= self._most_waiting:
            busy = f"requests: {self._most_waiting} are waiting already; try again shortly"
            raise HTTPException(_TOO_MANY, busy, {"Retry-After": "1"})
        async with turns:
            if isinstance(caller, Request) and await caller.is_disconnected():
                raise HTTPException(_CLIENT_LEFT)
            return await anyio.to_thread.run_sync(work, limiter=threads)

    def _limiters_of_this_loop(self) -> _Limiters:
        if self._limiters.get(None) is None:
            turns, threads = (anyio.CapacityLimiter(self._threads) for _ in range(2))
            self._limiters.set(_Limiters(turns, threads))
        return self._limiters.get()
