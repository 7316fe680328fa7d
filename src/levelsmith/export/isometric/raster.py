"""Depth buffers: which face is nearest in each pixel, as the eye or the sun sees it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, kernel
from levelsmith.export.isometric.camera import Camera, Floats
from levelsmith.export.isometric.scene import Batch
from levelsmith.voxel.mesh import FACE, NORMALS, VALUE, corners

FACE_BITS = 3

# Quads overlap by this much of their size, so that rounding leaves no gap between them.
_OVERLAP = 1e-6
_EDGE_ON = 1e-6


class Raster(NamedTuple):
    nearness: NDArray[np.float32]
    surface: NDArray[np.int32]
    """`paint << FACE_BITS | face`, or 0 where nothing was drawn."""


def rasterize(batches: Iterable[Batch], camera: Camera, over: Raster | None = None) -> Raster:
    """Draw the batches. With `over`, only what lies in front of that raster is drawn."""
    shape = camera.height, camera.width
    nearness = np.full(shape, -np.inf, np.float32) if over is None else over.nearness.copy()
    surface = np.zeros(shape, np.int32)
    faces_camera = NORMALS @ camera.matrix[2] > _EDGE_ON * camera.scale
    for quads, places, unit, first_paint in batches:
        front = quads[faces_camera[quads[:, FACE]]]
        seen = (corners(front).reshape(-1, 3) @ (camera.matrix.T * unit)).reshape(-1, 4, 3)
        surfaces = (front[:, VALUE].astype(np.int32) + first_paint) << FACE_BITS | front[:, FACE]
        _draw(seen, surfaces, places @ camera.matrix.T + camera.shift, nearness, surface)
    return Raster(nearness, surface)


@jitable
def _narrowed(left: float, right: float, start: float, slope: float) -> tuple[float, float]:
    """The part of a range of x in which `start + slope * x` lies from 0 to 1."""
    if abs(slope) < 1e-12:
        return (left, right) if -_OVERLAP <= start <= 1 + _OVERLAP else (1.0, 0.0)
    one, other = (-_OVERLAP - start) / slope, (1 + _OVERLAP - start) / slope
    return max(left, min(one, other)), min(right, max(one, other))


@kernel
def _draw(
    quads: Floats,
    surfaces: NDArray[np.int32],
    shifts: Floats,
    nearness: NDArray[np.float32],
    surface: NDArray[np.int32],
) -> None:
    """Draw each parallelogram at each shift.

    With a and b as its two edges from corner 0, a point of it is `corner + s * a + t * b`, where s
    and t run from 0 to 1. Along a row of pixels, s, t and nearness all change at a steady rate.
    """
    height, width = nearness.shape
    for i in range(len(quads)):
        x0, y0, z0 = quads[i, 0, 0], quads[i, 0, 1], quads[i, 0, 2]
        ax, ay, az = quads[i, 1, 0] - x0, quads[i, 1, 1] - y0, quads[i, 1, 2] - z0
        bx, by, bz = quads[i, 3, 0] - x0, quads[i, 3, 1] - y0, quads[i, 3, 2] - z0
        area = ax * by - ay * bx
        s_slope, t_slope = by / area, -ay / area
        z_slope = s_slope * az + t_slope * bz
        top, bottom = min(ay, 0.0) + min(by, 0.0), max(ay, 0.0) + max(by, 0.0)
        for j in range(len(shifts)):
            # Pixels are sampled at their middles.
            x, y, z = x0 + shifts[j, 0] - 0.5, y0 + shifts[j, 1] - 0.5, z0 + shifts[j, 2]
            for row in range(max(int(y + top + 0.999), 0), min(int(y + bottom + 1.001), height)):
                s, t = (-x * by - (row - y) * bx) / area, (x * ay + (row - y) * ax) / area
                left, right = _narrowed(0.0, width - 1.0, s, s_slope)
                left, right = _narrowed(left, right, t, t_slope)
                if left > right:
                    continue
                for column in range(int(np.ceil(left)), int(right) + 1):
                    near = z + s * az + t * bz + column * z_slope
                    if near > nearness[row, column]:
                        nearness[row, column] = near
                        surface[row, column] = surfaces[i]
