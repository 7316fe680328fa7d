"""Parallel projection: where a point lands in a picture, and how near it is."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_BORDER = 2


class Direction(NamedTuple):
    """Where the eye or the sun stands, in degrees."""

    bearing: float
    """0 is south of the scene, 90 east and -90 west."""
    elevation: float

    @property
    def axes(self) -> Floats:
        """Unit vectors for the picture's right, its down, and the way towards this direction."""
        bearing, elevation = math.radians(self.bearing), math.radians(self.elevation)
        right = math.cos(bearing), 0, -math.sin(bearing)
        level = math.cos(elevation)
        towards = math.sin(bearing) * level, math.sin(elevation), math.cos(bearing) * level
        # Rounded, so that a last bit of the platform's sine changes no pixel.
        return np.array([right, np.cross(right, towards), towards]).round(9)


class Camera(NamedTuple):
    """`matrix @ point + shift` is the point's column, row and nearness, all in pixels."""

    matrix: Floats
    shift: Floats
    scale: float
    """Pixels to a voxel."""
    width: int
    height: int

    @classmethod
    def framing(cls, points: Floats, direction: Direction, width: int, height: int) -> "Camera":
        """The closest view of the points in at most this many pixels. It takes only as many."""
        seen = points @ direction.axes.T
        lo, (across, down, _) = seen.min(axis=0), np.ptp(seen, axis=0)
        scale = min((width - 2 * _BORDER) / across, (height - 2 * _BORDER) / down)
        size = (round(side * scale) + 2 * _BORDER for side in (across, down))
        return cls(direction.axes * scale, _BORDER - lo * scale, scale, *size)

    def widened(self, width: int, height: int) -> "Camera":
        """The same view in the middle of a picture of this size."""
        margins = (width - self.width) / 2, (height - self.height) / 2, 0
        return self._replace(shift=self.shift + margins, width=width, height=height)

    def affine(self) -> Floats:
        """The projection as a 4 x 4 matrix."""
        return np.vstack([np.column_stack([self.matrix, self.shift]), (0, 0, 0, 1)])
