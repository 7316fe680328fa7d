"""Bounded caches that belong to one object."""

import functools
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


def cached_method(method: Callable[..., Result], size: int) -> Callable[..., Result]:
    """The standard library's LRU cache around a bound method, for its own object to keep.

    It holds the object weakly, so a dropped world is freed at once. `cachetools.cachedmethod` would
    tie the world into a cycle that waits for the collector, and takes ten times as long for a hit.
    """
    weak = weakref.WeakMethod(method)

    @functools.lru_cache(size)
    def cached(*arguments: Any) -> Result:
        return weak()(*arguments)  # type: ignore[misc]

    return cached
