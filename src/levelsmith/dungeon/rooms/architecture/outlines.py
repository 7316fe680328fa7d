"""The outlines of rooms as seen from above: rectangles, rounds, crosses and caves."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import kernel
from levelsmith.core.randomness import below, mix
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.themes.kinds import Shape

# Both are indexed [z, x].
Mask = NDArray[np.bool_]
Grid = NDArray[np.int64]

ROUGHEST = 100
_BUMP = 3


class Outline(NamedTuple):
    """Maps of a room and its shell. They are shared between rooms, so never change them."""

    x: Grid
    """How far east of the middle each column lies. It has one row."""
    z: Grid
    """How far south of the middle each column lies. It has one column."""
    is_open: Mask
    inset: Grid
    """How many cells lie between a column and the nearest wall, or -1 in a wall."""
    roughness: Grid
    """Smooth noise from 0 to `ROUGHEST`."""
    x_lines: Mask
    """The lines between tiles that run from north to south. No doorway opens on a line."""
    z_lines: Mask


@functools.lru_cache(maxsize=512)
def outline_of(shape: Shape, width: int, depth: int, variant: int) -> Outline:
    """The width and depth include the shell. Each variant is another cave, and other noise."""
    half_width, half_depth = width // 2, depth // 2
    x = np.arange(-half_width, half_width + 1)[None, :]
    z = np.arange(-half_depth, half_depth + 1)[:, None]
    from_side, from_end = half_width - abs(x), half_depth - abs(z)
    roughness = _noise(width, depth, variant)
    is_open = (from_side > 0) & (from_end > 0)
    if shape == "cross":
        is_open &= (from_side > _notch(width)) | (from_end > _notch(depth))
    elif shape == "round":
        is_open &= _reach(x, z, width, depth) <= 100
    elif shape == "cave":
        is_core = (abs(x) <= 2) & (abs(z) <= 2)
        is_open &= is_core | (_reach(x, z, width, depth) <= 60 + roughness)
    on_x_line, on_z_line = from_side % TILE == 0, from_end % TILE == 0
    return Outline(x, z, is_open, _insets(is_open), roughness, on_x_line, on_z_line)


def grown(mask: Mask) -> Mask:
    """The mask with the four neighbours of each of its columns."""
    wider = mask.copy()
    wider[1:] |= mask[:-1]
    wider[:-1] |= mask[1:]
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    return wider


def _notch(side: int) -> int:
    """How many cells a cross lacks at each end of a side."""
    return (side - 1) // 4


def _reach(x: Grid, z: Grid, width: int, depth: int) -> Grid:
    """The square of the distance from the middle, which is 100 on the ellipse that fills a room."""
    across, along = (width - 2) ** 2, (depth - 2) ** 2
    return np.asarray(400 * (x * x * along + z * z * across) // (across * along), np.int64)


@kernel
def _noise(width: int, depth: int, variant: int) -> Grid:
    """A draw at every third cell both ways, and straight slopes between the draws."""
    noise = np.zeros((depth, width), np.int64)
    for z in range(depth):
        for x in range(width):
            for row in range(z // _BUMP, z // _BUMP + 2):
                for column in range(x // _BUMP, x // _BUMP + 2):
                    weight = (_BUMP - abs(z - row * _BUMP)) * (_BUMP - abs(x - column * _BUMP))
                    noise[z, x] += weight * below(mix(mix(variant + 1, row), column), ROUGHEST)
            noise[z, x] //= _BUMP * _BUMP
    return noise


@kernel
def _insets(is_open: Mask) -> Grid:
    """Two sweeps in opposite directions, in which a straight step counts 2 and a diagonal one 3."""
    depth, width = is_open.shape
    far = np.zeros((depth, width), np.int64)
    for step in (1, -1):
        for z in range(1, depth - 1) if step > 0 else range(depth - 2, 0, -1):
            for x in range(1, width - 1) if step > 0 else range(width - 2, 0, -1):
                if is_open[z, x]:
                    straight = min(far[z - step, x], far[z, x - step]) + 2
                    nearest = min(straight, far[z - step, x - 1] + 3, far[z - step, x + 1] + 3)
                    far[z, x] = nearest if step > 0 else min(nearest, far[z, x])
    for z in range(depth):
        for x in range(width):
            far[z, x] = far[z, x] // 2 - 1
    return far
