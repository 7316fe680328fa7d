"""The shade at a quad's corners: how far walls close in on each, and the light that reaches it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable

# A corner's shade is one number: its occlusion, then its sky and its glow in quarter levels.
SHADE_BITS, _SKY_SHIFT, _GLOW_SHIFT = 14, 2, 8
_QUARTERS = 4
FULL_SKY = 15 * _QUARTERS << _SKY_SHIFT
# The mesher takes a cell's sky, glow and clearness as a byte each, so one sum adds all three.
_GLOW_BYTE, _CLEAR_BYTE = 8, 16

# The share of its colour, in linear light, that a corner keeps at each occlusion.
_BRIGHTNESS = np.array([1, 0.66, 0.46, 0.3], np.float32)
_ORDERS = np.array([(0, 1, 2, 3), (1, 2, 3, 0)])


class Shades(NamedTuple):
    """Arrays of [quad, corner], in the order of `mesh.corners`."""

    occlusion: NDArray[np.int16]
    """From 0, in the open, to 3, in the angle between two walls."""
    sky: NDArray[np.float32]
    """Levels from 0 to 15, in steps of a quarter. Zeros in a mesh that was given no light."""
    glow: NDArray[np.float32]

    @classmethod
    def unpack(cls, shades: NDArray[np.int16]) -> "Shades":
        sky, glow = shades % 2**_GLOW_SHIFT >> _SKY_SHIFT, shades >> _GLOW_SHIFT
        quarter = np.float32(1 / _QUARTERS)
        return cls(shades % 2**_SKY_SHIFT, sky * quarter, glow * quarter)

    @property
    def brightness(self) -> NDArray[np.float32]:
        """What occlusion leaves of each corner's colour, as a factor in linear light."""
        return _BRIGHTNESS[self.occlusion]


def corner_order(brightness: NDArray[np.floating]) -> NDArray[np.int64]:
    """For [quad, corner] brightness, the order in which to give corners to `mesh.TRIANGLES`.

    The diagonal then joins the brighter pair, so a shadow has one shape whichever way it faces.
    """
    turned = brightness[:, 0] + brightness[:, 2] < brightness[:, 1] + brightness[:, 3]
    return _ORDERS[turned.astype(np.intp)]


def packed_light(
    sky: NDArray[np.uint8], glow: NDArray[np.uint8], clear: NDArray[np.bool_]
) -> NDArray[np.int32]:
    return (sky | glow.astype(np.int32) << _GLOW_BYTE | 1 << _CLEAR_BYTE) * clear


@jitable
def corner_occlusion(side: bool, other_side: bool, diagonal: bool) -> int:
    """From whether each of the three cells around a corner, in front of its face, is a wall."""
    return int(side) + int(other_side) + int(diagonal | side & other_side)


@jitable
def corner_light(light: NDArray[np.int32], front: int, step: int, other_step: int) -> int:
    """The mean of the clear cells that touch a corner in front of its face, as part of a shade."""
    sides = int(light[front + step]) + int(light[front + other_step])
    # Two walls that meet at an edge let nothing through from the cell between them.
    total = int(light[front]) + sides + (int(light[front + step + other_step]) if sides else 0)
    count = total >> _CLEAR_BYTE
    if count == 0:
        return 0
    sky = (_QUARTERS * (total & 255) + count // 2) // count
    glow = (_QUARTERS * (total >> _GLOW_BYTE & 255) + count // 2) // count
    return sky << _SKY_SHIFT | glow << _GLOW_SHIFT
