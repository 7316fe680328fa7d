"""A hand-made room once it has been walked: all that a dungeon needs to know of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.themes.hand_made.mockup import Mask
from levelsmith.themes.hand_made.seats import Seats
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.region import Region

Stands = Literal["walled", "hall"]


class Door(NamedTuple):
    """A doorway of a build, where it meets a side of the build's box."""

    side: int
    """The way that one faces on leaving."""
    opening: Box
    """It is one cell thick, and up to three wide and high."""
    cut: Box | None = None
    """What must be carved out of the build if the doorway is used."""

    @property
    def middle(self) -> Cell:
        (x0, y, z0), (x1, _, z1) = self.opening
        return (x0 + x1 - 1) // 2, y, (z0 + z1 - 1) // 2


@dataclass(frozen=True, eq=False)
class Build:
    """Cells are those of its file, and masks have the shape of its region."""

    name: str
    region: Region
    """Without the empty layers and rows around it."""
    stands: Stands
    y: int
    """The layer of the feet of one who comes to it from the dungeon."""
    top: int
    """The layer over its highest block, or over its air if it is walled in."""
    front: int
    """The side that should face the way in."""
    doors: tuple[Door, ...]
    """Those of a room that is walled in. A hall leads to every side of its building."""
    is_filled: Mask
    """What the file leaves open, and the dungeon's own masonry must fill."""
    is_carved: Mask
    """The doorways that had to be cut in any case."""
    seats: Seats
    torches: NDArray[np.int64]
    """A row of x, y, z and turn for each torch that its dark floors need."""
