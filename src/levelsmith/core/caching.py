"""Bounded caches that belong to one object."""

import functools
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


def cached_method(method: Callable[..., Result], size: int) -> Callable[..., Result]:
    """An LRU cache of a bound method, for its own object to keep.

    It holds the object weakly, so a dropped world is freed at once and not by the collector.
    """
    weak = weakref.WeakMethod(method)

    @functools.lru_cache(size)
    def cached(*arguments: Any) -> Result:
        return weak()(*arguments)  # type: ignore[misc]

    return cached
