"""Queues for work, so that slow requests wait for each other and hold up nothing else."""

from collections.abc import Callable
from typing import TypeVar

import anyio
from anyio.lowlevel import RunVar
from fastapi import HTTPException, Request
from fastapi.requests import HTTPConnection

Result = TypeVar("Result")

MOST_WAITING = 64

_TOO_MANY, _CLIENT_LEFT = 429, 499


class Lane:
    """A few threads. A request that waits for one holds none of the server's own."""

    def __init__(self, threads: int, most_waiting: int | None = MOST_WAITING) -> None:
        self._threads, self._most_waiting = threads, most_waiting
        self._limiters: RunVar[tuple[anyio.CapacityLimiter, anyio.CapacityLimiter]] = RunVar("lane")

    async def run(self, caller: HTTPConnection, work: Callable[[], Result]) -> Result:
        """Do the work in its turn, unless the caller has gone by then."""
        if self._limiters.get(None) is None:
            self._limiters.set(
                (anyio.CapacityLimiter(self._threads), anyio.CapacityLimiter(self._threads))
            )
        turns, threads = self._limiters.get()
        waiting = turns.statistics().tasks_waiting
        if self._most_waiting is not None and waiting >= self._most_waiting:
            busy = f"requests: {self._most_waiting} are waiting already; try again shortly"
            raise HTTPException(_TOO_MANY, busy, {"Retry-After": "1"})
        async with turns:
            if isinstance(caller, Request) and await caller.is_disconnected():
                raise HTTPException(_CLIENT_LEFT)
            return await anyio.to_thread.run_sync(work, limiter=threads)
