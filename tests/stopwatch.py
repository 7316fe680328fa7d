"""A generous limit on CPU time, for input that could make work grow without bound."""

import contextlib
import time

from levelsmith.core.collector import collector_paused


@contextlib.contextmanager
def within_cpu_seconds(limit):
    """Earlier tests leave threads and a large heap, whose collection is not this work's cost."""
    with collector_paused():
        began = time.thread_time()
        try:
            yield
        finally:
            seconds = time.thread_time() - began
            assert seconds < limit, f"it took {seconds:.2f} s"
