"""Masks, which are sets of pixels: their boxes, their rims and their connected patches."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# A mask says whether there is a pixel, or a cell, at each [y, x].
Mask = NDArray[np.bool_]


def box_of(mask: Mask) -> tuple[slice, slice]:
    """The rows and columns that a mask spans."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def cropped(mask: Mask) -> Mask:
    """A mask without the empty rows and columns around it."""
    return mask[box_of(mask)]


def sides_of(image: NDArray[Any]) -> list[NDArray[Any]]:
    """The top row, the bottom row, the left column and the right column."""
    return [image[0], image[-1], image[:, 0], image[:, -1]]


def rim_of(image: NDArray[Any]) -> NDArray[Any]:
    """The pixels of all four sides, in one array."""
    return np.concatenate(sides_of(image))


def corners_of(image: NDArray[Any]) -> NDArray[Any]:
    """The four pixels at the corners."""
    return image[[0, 0, -1, -1], [0, -1, 0, -1]]


def grown(mask: Mask, steps: int) -> Mask:
    """A mask with every pixel that lies within `steps` of it, diagonally too."""
    for _ in range(steps):
        padded = np.pad(mask, 1)
        rows = padded[:-2] | padded[1:-1] | padded[2:]
        mask = rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
    return mask


def shrunk(mask: Mask, steps: int) -> Mask:
    """A mask without the pixels that lie within `steps` of a pixel that is not in it."""
    return ~grown(~mask, steps)


def patches_of(mask: Mask) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The number of each pixel's connected patch, and each patch's area.

    Patches are numbered from 1. Pixels outside the mask get the number 0, whose area is 0.
    """
    left_neighbours = np.pad(mask, ((0, 0), (1, 0)))[:, :-1]
    run_starts = mask & ~left_neighbours
    runs = np.cumsum(run_starts, dtype=np.int32).reshape(mask.shape) * mask
    # Two runs in neighbouring rows first touch where one of them starts.
    touching = mask[:-1] & mask[1:] & (run_starts[:-1] | run_starts[1:])
    leaders = _leaders(runs.max() + 1, runs[:-1][touching], runs[1:][touching])
    patch_of_run = np.unique(leaders, return_inverse=True)[1].astype(np.int32)
    patches = patch_of_run[runs]
    return patches, np.bincount(patches[mask], minlength=1)


def _leaders(count: int, upper: NDArray[np.int32], lower: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each of `count` runs, the first run of its patch, given that `upper` touch `lower`."""
    leaders = np.arange(count, dtype=np.int32)
    while (leaders[upper] != leaders[lower]).any():
        one, other = leaders[upper], leaders[lower]
        np.minimum.at(leaders, np.maximum(one, other), np.minimum(one, other))
        # A leader may now have a leader of its own, so each chain is followed to its end.
        while (leaders[leaders] != leaders).any():
            leaders = leaders[leaders]
    return leaders
