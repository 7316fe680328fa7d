"""Running a kernel as plain Python, for as long as that is quicker than to compile it.

A kernel takes up to seconds to compile, and one small level may ask only milliseconds of it.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def interpreted_at_first(size: Callable[..., int], allowance: int) -> Callable[[Kernel], Kernel]:
    """Leave a kernel uncompiled until the sizes of its jobs in this process pass an allowance.

    `size` takes the kernel's arguments. The kernel must give the same results either way, so it
    must not count on Numba to widen the small integers that it reads from arrays.
    """

    def decorate(kernel: Kernel) -> Kernel:
        left = allowance

        @functools.wraps(kernel, updated=())
        def run(*arguments: Any) -> Any:
            nonlocal left
            if left >= 0:
                left -= size(*arguments)
            if left < 0:
                return kernel(*arguments)
            # Hashes overflow by design, which NumPy's scalars would warn of.
            with np.errstate(over="ignore"):
                return getattr(kernel, "py_func", kernel)(*arguments)

        return cast(Kernel, run)

    return decorate
