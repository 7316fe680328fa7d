"""The outlines of rooms as seen from above: rectangles, rounds, crosses and caves."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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


def _noise(width: int, depth: int, variant: int) -> Grid:
    """A draw at every third cell both ways, and straight slopes between the draws."""
    across, along = _slopes(width), _slopes(depth)
    rows, columns = np.arange(len(along))[:, None], np.arange(len(across))
    draws = below(mix(mix(variant + 1, rows), columns), ROUGHEST)
    return np.asarray(along.T @ draws @ across // (_BUMP * _BUMP))


@functools.cache
def _slopes(side: int) -> Grid:
    """For each draw along a side, its weight in each cell."""
    drawn_at = np.arange(0, side + _BUMP, _BUMP)[:, None]
    return np.maximum(_BUMP - abs(np.arange(side) - drawn_at), 0)


def _insets(is_open: Mask) -> Grid:
    """A straight step counts 2 and a diagonal one 3. No column of the shell is open."""
    steps = min(is_open.shape) // 2
    far = np.where(is_open, 2 * steps, 0)
    inside = far[1:-1, 1:-1]
    for _ in range(steps):
        north_or_south = np.minimum(far[:-2], far[2:])
        straight = np.minimum(north_or_south[:, 1:-1], np.minimum(far[1:-1, :-2], far[1:-1, 2:]))
        diagonal = np.minimum(north_or_south[:, :-2], north_or_south[:, 2:])
        np.minimum(inside, np.minimum(straight + 2, diagonal + 3), out=inside)
    return np.asarray(far // 2 - 1)
