"""Sculpting a prop from a few shapes and text pictures."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.microvoxels import MICRO, Prop, Support

MOST_VOXELS = 4096
_MOST_COLORS = 255


class Sculpture:
    """A block of empty microvoxels, some voxels wide, high and deep. Its front is at high z.

    Corners are (x, y, z) in microvoxels, the second one excluded. A colour of None erases.
    """

    def __init__(self, width: int = 1, height: int = 1, depth: int = 1) -> None:
        if min(width, height, depth) < 1 or width * height * depth > MOST_VOXELS:
            raise InputError(
                f"a sculpture of {width} x {height} x {depth} voxels is not possible: it may hold "
                f"from 1 to {MOST_VOXELS:,}, each of {MICRO} microvoxels a side"
            )
        self.cells = np.zeros((height * MICRO, depth * MICRO, width * MICRO), np.uint8)
        self._colors: dict[str, int] = {}

    @property
    def colors(self) -> tuple[str, ...]:
        """The value n in `cells` stands for `colors[n - 1]`."""
        return tuple(self._colors)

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

    def tiers(
        self,
        bottom: int,
        tiers: Iterable[tuple[float, int, str | None]],
        axis: tuple[float, float] = (8, 8),
    ) -> None:
        """A stack of discs, each (radius, height, colour). Straight sides take few triangles."""
        for radius, height, color in tiers:
            self.lathe(bottom, [radius] * height, color, axis)
            bottom += height

    def picture(self, text: str, colors: Mapping[str, str], lo: Cell, depth: int = 1) -> None:
        """Rows of letters as seen from the front, with the bottom left at `lo`. "." is skipped."""
        self._stamp(self._read(text, colors)[::-1, None, :].repeat(depth, axis=1), lo)

    def profile(self, text: str, colors: Mapping[str, str], lo: Cell, width: int = 1) -> None:
        """A picture as seen from the west, so that the front is on its right."""
        self._stamp(self._read(text, colors)[::-1, :, None].repeat(width, axis=2), lo)

    def plan(self, text: str, colors: Mapping[str, str], lo: Cell, height: int = 1) -> None:
        """A picture as seen from above, with its top left at `lo` and the front at its bottom."""
        self._stamp(self._read(text, colors)[None].repeat(height, axis=0), lo)

    def paste(self, other: "Sculpture", lo: Cell, scale: int = 1) -> None:
        """Add another sculpture with its corner at `lo`, each microvoxel `scale` times as large."""
        cells = np.array([0, *map(self._value, other._colors)], np.uint8)[other.cells]
        for axis in range(3):
            cells = cells.repeat(scale, axis)
        self._stamp(cells, lo)

    def topple(self) -> None:
        """Tip it over to the west, and let it drop to the floor. Height and width change places."""
        cells = self.cells.transpose(2, 1, 0)[:, :, ::-1]
        self.cells = np.roll(cells, -int(cells.any(axis=(1, 2)).argmax()), axis=0)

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
        return Prop(name, self.cells.copy(), self.colors, host, support)

    def _read(self, text: str, colors: Mapping[str, str]) -> NDArray[np.uint8]:
        """A text picture's values, top row first. Short rows are filled out with nothing."""
        rows = text.split()
        values = {".": 0}
        for letter in dict.fromkeys("".join(reversed(rows)).replace(".", "")):
            if letter not in colors:
                raise InputError(f"the picture has the letter {letter}, which has no colour")
            values[letter] = self._value(colors[letter])
        cells = np.zeros((len(rows), max(map(len, rows), default=0)), np.uint8)
        for line, row in zip(cells, rows, strict=True):
            line[: len(row)] = [values[letter] for letter in row]
        return cells

    def _stamp(self, cells: NDArray[np.uint8], lo: Cell) -> None:
        """Copy in the cells that are not empty. What falls outside the block is dropped."""
        height, depth, width = cells.shape
        stamp = Box(lo, (lo[0] + width, lo[1] + height, lo[2] + depth))
        height, depth, width = self.cells.shape
        inside = cells[Box((0, 0, 0), (width, height, depth)).slices(lo)]
        np.copyto(self.cells[stamp.slices((0, 0, 0))], inside, where=inside > 0)

    def _value(self, color: str | None) -> int:
        if color is None:
            return 0
        if self._colors.setdefault(color, len(self._colors) + 1) > _MOST_COLORS:
            raise InputError(f"a prop may have {_MOST_COLORS} colours")
        return self._colors[color]

    def _doubled_centres(self) -> tuple[NDArray[np.int64], ...]:
        return tuple(2 * axis + 1 for axis in np.indices(self.cells.shape, sparse=True))
