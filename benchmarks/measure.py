"""What every benchmark reports, and how it is timed."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    """Our rate and a peer's for the same work, in `unit`. Higher is better."""

    work: str
    ours: float
    peer: str
    theirs: float
    unit: str
    target: float

    @property
    def ratio(self) -> float:
        """How many times as fast as the peer we are. It should reach `target`."""
        return self.ours / self.theirs


def best_cpu_seconds(function: Callable[[], object], repeats: int) -> float:
    """The least CPU time that one call takes, which is the call least disturbed by other work."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)
