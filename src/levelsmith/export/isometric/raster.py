"""Depth buffers: which face is nearest in each pixel, as the eye or the sun sees it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, lean_kernel
from levelsmith.export.isometric.camera import Camera, Floats
from levelsmith.export.isometric.scene import FACE_BITS, Meshes
from levelsmith.voxel.mesh import NORMALS

# Quads overlap by this much of their size, so that rounding leaves no gap between them.
_OVERLAP = 1e-6
_EDGE_ON = 1e-6
# A mesh counts as hidden only if it lies this many pixels behind, which no rounding could undo.
_CLEARLY_BEHIND = 0.05
# A band of about this many pixels stays in the processor's cache while it is worked on.
_BAND_PIXELS = 2**18
_FACE_MASK = 2**FACE_BITS - 1


class Raster(NamedTuple):
    """Some whole rows of a picture."""

    top: int
    nearness: NDArray[np.float32]
    surface: NDArray[np.int32]
    """`paint << FACE_BITS | face`, or 0 where nothing was drawn."""

    @classmethod
    def blank(cls, rows: range, width: int) -> "Raster":
        shape = len(rows), width
        return cls(rows.start, np.full(shape, -np.inf, np.float32), np.zeros(shape, np.int32))


def bands_of(camera: Camera, multiple: int = 1) -> list[range]:
    """The rows of its picture, in runs that start at a multiple of this many."""
    rows = max(_BAND_PIXELS // camera.width // multiple, 1) * multiple
    return [range(top, min(top + rows, camera.height)) for top in range(0, camera.height, rows)]


class Projection:
    """Meshes as one camera sees them."""

    def __init__(self, meshes: Meshes, camera: Camera) -> None:
        self._meshes, self._matrix = meshes, np.ascontiguousarray(camera.matrix)
        self._faces_camera = NORMALS @ camera.matrix[2] > _EDGE_ON * camera.scale
        self._shifts = meshes.places @ camera.matrix.T + camera.shift
        lo, hi = meshes.bounds_along(camera.matrix)
        lo, hi, size = lo + camera.shift, hi + camera.shift, (camera.width, camera.height)
        # The left, top, right and bottom of the pixels that each copy may touch.
        edges = np.hstack([(lo[:, :2] - 1).clip(0, size), (hi[:, :2] + 1).clip(0, size)])
        self._edges, self._fronts = edges.astype(np.int64), hi[:, 2] + _CLEARLY_BEHIND

    def draw(self, raster: Raster) -> bool:
        """Draw what lies in front of all that the raster holds. Says whether there was any."""
        meshes, (top, nearness, surface) = self._meshes, raster
        edges = self._edges.copy()
        edges[:, 1::2] = edges[:, 1::2].clip(top, top + len(nearness))
        return _draw(
            meshes.corners, meshes.surfaces, meshes.copies, meshes.units, self._matrix,
            self._faces_camera, self._shifts, edges, self._fronts,
            top, nearness.shape[1], nearness.ravel(), surface.ravel(),
        )  # fmt: skip


@inlined
def _seen(
    matrix: Floats, unit: float, corners: NDArray[np.int16], quad: int, corner: np.int64
) -> tuple[float, float, float]:
    """Where a corner lands. The picture's rows are level, so a height changes no column."""
    x, y, z = corners[quad, corner, 0], corners[quad, corner, 1], corners[quad, corner, 2]
    return (
        (matrix[0, 0] * x + matrix[0, 2] * z) * unit,
        (matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z) * unit,
        (matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z) * unit,
    )


@inlined
def _narrowed(left: float, right: float, start: float, slope: float) -> tuple[float, float]:
    """The part of a range of x in which `start + slope * x` lies from 0 to 1."""
    if abs(slope) < 1e-12:
        return (left, right) if -_OVERLAP <= start <= 1 + _OVERLAP else (1.0, 0.0)
    run = 1 / slope
    middle, half = (0.5 - start) * run, (0.5 + _OVERLAP) * abs(run)
    lo, hi = middle - half, middle + half
    return lo if lo > left else left, hi if hi < right else right


@lean_kernel
def _draw(
    corners: NDArray[np.int16],
    surfaces: NDArray[np.int32],
    copies: NDArray[np.int64],
    units: Floats,
    matrix: Floats,
    faces_camera: NDArray[np.bool_],
    shifts: Floats,
    edges: NDArray[np.int64],
    fronts: Floats,
    first_row: int,
    width: int,
    nearness: NDArray[np.float32],
    surface: NDArray[np.int32],
) -> bool:
    """Draw the parallelograms of each copy that is not wholly hidden.

    With a and b as its two edges from corner 0, a point of one is `corner + s * a + t * b`, where s
    and t run from 0 to 1. Along a row of pixels, s, t and nearness all change at a steady rate.
    """
    has_drawn = False
    for copy in range(len(copies)):
        top, bottom, may_show = edges[copy, 1], edges[copy, 3], False
        for row in range(top - first_row, bottom - first_row):
            pixel, end = row * width + edges[copy, 0], row * width + edges[copy, 2]
            while pixel < end and nearness[np.uint64(pixel)] > fronts[copy]:
                pixel += 1
            if pixel < end:
                may_show = True
                break
        for quad in range(copies[copy, 0], copies[copy, 1] if may_show else 0):
            if not faces_camera[surfaces[quad] & _FACE_MASK]:
                continue
            drawn = surfaces[quad] + (copies[copy, 2] << FACE_BITS)
            # With plain numbers for the corners, Numba would compile `_seen` for each.
            x0, y0, z0 = _seen(matrix, units[copy], corners, quad, np.int64(0))
            x1, y1, z1 = _seen(matrix, units[copy], corners, quad, np.int64(1))
            x3, y3, z3 = _seen(matrix, units[copy], corners, quad, np.int64(3))
            ax, ay, az, bx, by, bz = x1 - x0, y1 - y0, z1 - z0, x3 - x0, y3 - y0, z3 - z0
            area = ax * by - ay * bx
            s_slope, t_slope = by / area, -ay / area
            z_slope = s_slope * az + t_slope * bz
            # Pixels are sampled at their middles.
            x, y, z = x0 + shifts[copy, 0] - 0.5, y0 + shifts[copy, 1] - 0.5, z0 + shifts[copy, 2]
            middle, half = y + (ay + by) / 2, (abs(ay) + abs(by)) / 2
            first, end = math.floor(middle - half + 0.999), math.floor(middle + half + 1.001)
            for row in range(first if first > top else top, end if end < bottom else bottom):
                s, t = (-x * by - (row - y) * bx) / area, (x * ay + (row - y) * ax) / area
                left, right = _narrowed(np.float64(0), width - 1.0, s, s_slope)
                left, right = _narrowed(left, right, t, t_slope)
                if left > right:
                    continue
                column, last, start = math.ceil(left), math.floor(right), z + s * az + t * bz
                while column <= last:
                    at = np.uint64((row - first_row) * width + column)
                    near = start + column * z_slope
                    if near > nearness[at]:
                        nearness[at], surface[at], has_drawn = near, drawn, True
                    column += 1
    return has_drawn
