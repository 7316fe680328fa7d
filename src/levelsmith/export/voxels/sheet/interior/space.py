"""Where on a map there is room for words."""

import math

import numpy as np
from numpy.typing import NDArray

Rectangle = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

TAKEN = 1e6

# The map is searched in squares of so many pixels.
_STEP = 3


class Space:
    """What it would cost to cover each part of a map. A sign or a word is never covered."""

    def __init__(self, costs: NDArray[np.float32], scale: float) -> None:
        """`costs` has one for each cell, and a cell is `scale` pixels wide."""
        rows, columns = (
            (np.arange(_STEP / 2, side * scale, _STEP) / scale).astype(int) for side in costs.shape
        )
        self._costs = costs[np.ix_(rows, columns)]

    def take(self, middle: tuple[float, float], size: tuple[float, float]) -> None:
        (x, y), (width, height) = middle, size
        area = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        self._costs[self._slices(area)] = TAKEN

    def best_place(
        self, size: tuple[float, float], within: Rectangle, near: tuple[float, float], pull: float
    ) -> tuple[float, tuple[float, float]] | None:
        """The cost and the middle of the cheapest place; each pixel from `near` costs `pull`."""
        rows, columns = self._slices(within)
        costs = self._costs[rows, columns]
        across, down = (math.ceil(side / _STEP) for side in size)
        if down > costs.shape[0] or across > costs.shape[1]:
            return None
        sums = np.zeros((costs.shape[0] + 1, costs.shape[1] + 1))
        sums[1:, 1:] = costs.cumsum(axis=0, dtype=np.float64).cumsum(axis=1)
        covered = sums[down:, across:] - sums[:-down, across:]
        covered -= sums[down:, :-across] - sums[:-down, :-across]
        xs = (columns.start + np.arange(covered.shape[1]) + across / 2) * _STEP
        ys = (rows.start + np.arange(covered.shape[0]) + down / 2) * _STEP
        total = covered / (across * down) + pull * np.hypot(xs - near[0], ys[:, None] - near[1])
        total[covered >= TAKEN / 2] = np.inf
        row, column = np.unravel_index(total.argmin(), total.shape)
        cost = float(total[row, column])
        return (cost, (float(xs[column]), float(ys[row]))) if cost < np.inf else None

    def _slices(self, area: Rectangle) -> tuple[slice, slice]:
        left, top, right, bottom = (max(round(edge / _STEP), 0) for edge in area)
        return slice(top, bottom), slice(left, right)
