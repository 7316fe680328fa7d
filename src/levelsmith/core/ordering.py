"""A quick stable sort for small whole numbers."""

import numpy as np
from numpy.typing import NDArray


def stable_order(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """The indices that sort keys, with equal keys in their own order.

    NumPy sorts plain numbers several times faster than it finds a stable order, so each index
    rides in the low bits of its key. Keys and indices must fit in 63 bits together.
    """
    bits = len(keys).bit_length()
    tagged = (keys << bits) | np.arange(len(keys))
    tagged.sort()
    return tagged & ((1 << bits) - 1)
