"""Microvoxels: coloured models of 16 x 16 x 16 that stand in for the cube of a host voxel."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Material

MICRO = 16
# The host of a prop that names no other.
DECOR = Material("decor", "#b8a98c", "plain", resistance=2, host=True)

Support = Literal["floor", "wall", "ceiling"]


@dataclass(frozen=True, eq=False)
class Model:
    """One voxel's worth of microvoxels, [y, z, x], facing south. 0 is empty, n is `colors[n-1]`."""

    name: str
    cells: NDArray[np.uint8]
    colors: tuple[str, ...]

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        """By content, since two threads may each sculpt the same prop."""
        if not isinstance(other, Model):
            return NotImplemented
        alike = (self.name, self.colors) == (other.name, other.colors)
        return alike and self.cells.tobytes() == other.cells.tobytes()

    def turned(self, turn: int) -> NDArray[np.uint8]:
        """The cells after quarter turns about y, anticlockwise as seen from above."""
        # This is `np.rot90`, at a tenth of its cost.
        cells = self.cells[:, ::-1, ::-1] if turn & 2 else self.cells[:]
        return cells[:, :, ::-1].swapaxes(1, 2) if turn & 1 else cells


class Piece(NamedTuple):
    """The part of a prop that lies in one voxel."""

    offset: Cell
    model: Model
    host: str


@dataclass(frozen=True, eq=False)
class Prop:
    """A sculpture that fills one voxel or several. It faces south, with its back to the north."""

    name: str
    cells: NDArray[np.uint8]
    """Microvoxels as in a `Model`; each side is a multiple of 16."""
    colors: tuple[str, ...]
    host: str | tuple[str, ...] = "decor"
    """The material of the voxels that it fills, or one for each layer from the bottom up."""
    support: Support | None = "floor"
    """Where it needs firm masonry. It is left out where there is none."""

    def __post_init__(self) -> None:
        if self.cells.ndim != 3 or any(side % MICRO or not side for side in self.cells.shape):
            raise InputError(
                f"prop {self.name} measures {self.cells.shape}; each of its three sides must be "
                f"a multiple of {MICRO}"
            )
        if self.cells.max() > len(self.colors):
            raise InputError(f"prop {self.name} uses more than its {len(self.colors)} colours")

    @functools.cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """The voxels that hold part of it, as offsets from the first, lowest first."""
        height, depth, width = (side // MICRO for side in self.cells.shape)
        blocks = self.cells.reshape(height, MICRO, depth, MICRO, width, MICRO)
        pieces = []
        for y, z, x in np.ndindex(height, depth, width):
            cells = np.ascontiguousarray(blocks[y, :, z, :, x, :], np.uint8)
            cells.flags.writeable = False
            name = self.name if height * depth * width == 1 else f"{self.name}.{x}.{y}.{z}"
            host = self.host if isinstance(self.host, str) else self.host[y]
            if cells.any():
                pieces.append(Piece((x, y, z), Model(name, cells, self.colors), host))
        return tuple(pieces)


class Microvoxels(NamedTuple):
    """Where a region's models stand: record i puts `models[model[i]]` in `cells[i]`, turned."""

    models: Sequence[Model]
    cells: NDArray[np.int64]
    """World (x, y, z), one row a record, in the order of y, then z, then x."""
    model: NDArray[np.uint16]
    turn: NDArray[np.uint8]
