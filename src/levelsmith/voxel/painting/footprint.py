"""Footprints: a number for each column under a box, from which features shape caves and rivers.

Every array here is indexed [z, x], as `Painter.columns` takes them. All the arithmetic is in
integers, so that every processor gives the same shapes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, mix
from levelsmith.voxel.box import Box

PerColumn = NDArray[np.int64]


class Oval(NamedTuple):
    """The middle and the two radii of an oval, in percent of a footprint's own radii.

    So `Oval(0, 0, 100, 100)` just fits the footprint.
    """

    x: int
    z: int
    radius_x: int
    radius_z: int


class Footprint:
    """The columns under a box. Arithmetic on its `x` and `z` gives a number for each column."""

    def __init__(self, box: Box) -> None:
        _, self.depth, self.width = box.shape
        self.x: PerColumn = np.arange(self.width)
        """How far each column lies from the west edge."""
        self.z: PerColumn = np.arange(self.depth)[:, None]
        """How far each column lies from the north edge."""

    @property
    def from_west_or_east(self) -> PerColumn:
        """How far each column lies from the nearer of the west and east edges."""
        return np.minimum(self.x, self.width - 1 - self.x)

    def squared_distances(self, oval: Oval) -> PerColumn:
        """The square of each column's distance from an oval's middle, in percent of its radius.

        It is 0 in the middle and 10,000 at the rim.
        """
        east = _percent_of_radius(self.x, self.width, oval.x, oval.radius_x)
        south = _percent_of_radius(self.z, self.depth, oval.z, oval.radius_z)
        return east * east + south * south

    def smooth_noise(self, key: int, spacing: int, most: int) -> PerColumn:
        """Noise from 0 to `most`: a random value every `spacing` columns, blended in between."""
        column, east = np.divmod(self.x, spacing)
        row, south = np.divmod(np.arange(self.depth), spacing)
        rows, columns = np.arange(row[-1] + 2)[:, None], np.arange(column[-1] + 2)
        lattice = below(mix(mix(key, rows), columns), most + 1)
        along_x = lattice[:, column] * (spacing - east) + lattice[:, column + 1] * east
        south = south[:, None]
        along_both = along_x[row] * (spacing - south) + along_x[row + 1] * south
        return np.asarray(along_both // spacing**2, np.int64)


def fullest_row(amounts: PerColumn) -> tuple[int, range]:
    """The z of the row whose amounts add up to most, and the range of x in which it has any."""
    z = int(amounts.sum(axis=1).argmax())
    xs = np.flatnonzero(amounts[z])
    return z, range(xs[0], xs[-1] + 1)


def _percent_of_radius(places: PerColumn, size: int, middle: int, radius: int) -> PerColumn:
    """How far places along one side of a footprint lie from an oval's middle."""
    # Distances are doubled, since the middle of an even side lies between two columns.
    from_footprints_middle = 2 * places + 1 - size
    return (from_footprints_middle * 100 - middle * size) * 100 // (radius * size)
