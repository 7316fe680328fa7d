"""Sets of pixels: their boxes, their rims and their connected parts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Whether there is a pixel, or a cell, at each [y, x].
Shape = NDArray[np.bool_]


def box_of(shape: Shape) -> tuple[slice, slice]:
    """The rows and columns that a shape spans."""
    rows, columns = np.flatnonzero(shape.any(axis=1)), np.flatnonzero(shape.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def cropped(shape: Shape) -> Shape:
    """A shape without the empty rows and columns around it."""
    return shape[box_of(shape)]


def sides_of(image: NDArray[Any]) -> list[NDArray[Any]]:
    return [image[0], image[-1], image[:, 0], image[:, -1]]


def rim_of(image: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate(sides_of(image))


def corners_of(image: NDArray[Any]) -> NDArray[Any]:
    return image[[0, 0, -1, -1], [0, -1, 0, -1]]


def grown(shape: Shape, steps: int) -> Shape:
    """A shape with every pixel that lies within `steps` of it, diagonally too."""
    for _ in range(steps):
        padded = np.pad(shape, 1)
        rows = padded[:-2] | padded[1:-1] | padded[2:]
        shape = rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
    return shape


def parts_of(shape: Shape) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The number of each pixel's part, and each part's area. Part 0 is the rest, and has none.

    Runs of pixels along a row are joined to those that they touch in the next row.
    """
    starts = shape & ~np.pad(shape, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(shape.shape) * shape
    touching = shape[:-1] & shape[1:] & (starts[:-1] | starts[1:])
    upper, lower = runs[:-1][touching], runs[1:][touching]
    first = np.arange(runs.max() + 1, dtype=np.int32)
    while (first[upper] != first[lower]).any():
        one, other = first[upper], first[lower]
        np.minimum.at(first, np.maximum(one, other), np.minimum(one, other))
        while (first[first] != first).any():
            first = first[first]
    parts = np.unique(first, return_inverse=True)[1].astype(np.int32)[runs]
    return parts, np.bincount(parts[shape], minlength=1)
