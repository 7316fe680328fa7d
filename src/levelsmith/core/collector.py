"""Keeping Python's cycle collector out of work that builds many objects and no cycles."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """It would otherwise search the whole heap again and again as the new objects pile up.

    On a large level that can take as long as the work itself.
    """
    was_running = gc.isenabled()
    # A thread that found it paused must leave it alone: the other may just have resumed it.
    if was_running:
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
