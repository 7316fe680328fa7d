"""Sculpting a prop from a few shapes and text pictures."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.microvoxels import MICRO, Prop, Support

_MOST_COLORS = 255


class Sculpture:
    """A block of empty microvoxels, some voxels wide, high and deep. Its front is at high z.

    Corners are (x, y, z) in microvoxels, the second one excluded. A colour of None erases.
    """

    def __init__(self, width: int = 1, height: int = 1, depth: int = 1) -> None:
        self.cells = np.zeros((height * MICRO, depth * MICRO, width * MICRO), np.uint8)
        self._colors: dict[str, int] = {}

    def box(self, lo: Cell, hi: Cell, color: str | None) -> None:
        self.cells[Box(lo, hi).slices((0, 0, 0))] = self._value(color)

    def ellipsoid(self, lo: Cell, hi: Cell, color: str | None) -> None:
        """The ellipsoid that fits between the corners."""
        (x0, y0, z0), (x1, y1, z1) = lo, hi
        y, z, x = self._doubled_centres()
        u, v, w = (x - x0 - x1) / (x1 - x0), (y - y0 - y1) / (y1 - y0), (z - z0 - z1) / (z1 - z0)
        self.fill(u * u + v * v + w * w <= 1, color)

    def lathe(
        self,
        bottom: int,
        radii: Sequence[float],
        color: str | None,
        axis: tuple[float, float] = (8, 8),
    ) -> None:
        """A round shape about the upright line at (x, z): one radius a layer, from `bottom` up."""
        _, z, x = self._doubled_centres()
        across, along = x[0] - 2 * axis[0], z[0] - 2 * axis[1]
        for layer, radius in zip(self.cells[bottom:], radii, strict=False):
            layer[across * across + along * along <= 4 * radius * radius] = self._value(color)

    def picture(self, text: str, colors: Mapping[str, str], lo: Cell, depth: int = 1) -> None:
        """Rows of letters as seen from the front, with the bottom left at `lo`. "." is skipped."""
        for y, row in enumerate(reversed(text.split()), lo[1]):
            for x, letter in enumerate(row, lo[0]):
                if letter != ".":
                    self.box((x, y, lo[2]), (x + 1, y + 1, lo[2] + depth), colors[letter])

    def fill(self, chosen: NDArray[np.bool_], color: str | None) -> None:
        """Colour the microvoxels of a [y, z, x] mask."""
        self.cells[chosen] = self._value(color)

    def mirror(self) -> None:
        """Make the right half the mirror image of the left."""
        half = self.cells.shape[2] // 2
        self.cells[:, :, half:] = self.cells[:, :, half - 1 :: -1]

    def prop(
        self, name: str, host: str | tuple[str, ...] = "decor", support: Support | None = "floor"
    ) -> Prop:
        return Prop(name, self.cells.copy(), tuple(self._colors), host, support)

    def _value(self, color: str | None) -> int:
        if color is None:
            return 0
        if self._colors.setdefault(color, len(self._colors) + 1) > _MOST_COLORS:
            raise InputError(f"a prop may have {_MOST_COLORS} colours")
        return self._colors[color]

    def _doubled_centres(self) -> tuple[NDArray[np.int64], ...]:
        return tuple(2 * axis + 1 for axis in np.indices(self.cells.shape, sparse=True))
