"""A region as a moving body meets it: what is open, what carries, what bars, and what kills.

Cells are named by their place in the region's flattened array, so the cell above lies `layer` on.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Material
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.cell_table import NONE, CellTable, empty_table, look_up, store

# What fills a cell, from the least hindrance to the most. A body fits in all up to an open gate.
# What is tall, as a fence is, also fills the lower half of the cell above it.
OPEN, CARRYING, CRUMBLING, OPEN_GATE, TALL, SOLID, LAVA = range(7)

_FEW_CELLS = 2_000

_FILLING_OF_KIND = {
    "air": OPEN,
    "passable": OPEN,
    "water": CARRYING,
    "ladder": CARRYING,
    "solid": SOLID,
    "lava": LAVA,
}


class Space(NamedTuple):
    voxels: NDArray[np.uint8]
    fillings: NDArray[np.uint8]
    """By voxel value. `OPEN_GATE` marks a material that some gate is made of."""
    shut_fillings: NDArray[np.uint8]
    """The same, for cells that belong to no open gate."""
    width: int
    layer: int
    gates: CellTable
    """The number of the gate that each cell belongs to."""
    is_open: NDArray[np.bool_]
    """By the number of a gate."""


def space_of(region: Region, gates: Sequence[Box], opened: Collection[str]) -> Space:
    """With every gate open, and with the materials named in `opened` gone."""

    def filling_of(material: Material) -> int:
        if material.name in opened:
            return OPEN
        filling = CRUMBLING if material.crumbles else _FILLING_OF_KIND[material.kind]
        return TALL if material.tall and filling == SOLID else filling

    voxels = np.ascontiguousarray(region.voxels, np.uint8)
    height, depth, width = voxels.shape
    corners = np.array(gates, np.int64).reshape(-1, 2, 3) - region.origin
    corners = corners.clip(0, (width, height, depth))
    table = empty_table(voxels.size, runs=_volume(corners))
    fillings = region.palette.table(filling_of)
    is_open = np.ones(len(gates), bool)
    space = Space(voxels.ravel(), fillings.copy(), fillings, width, depth * width, table, is_open)
    first, second = _number_gates(space, corners)
    if first != NONE:
        raise InputError(f"the gates at {gates[first].lo} and at {gates[second].lo} overlap")
    return space


def _volume(corners: NDArray[np.int64]) -> int:
    return int(np.prod(corners[:, 1] - corners[:, 0], axis=1).sum())


@interpreted_at_first(lambda _, corners: _volume(corners), _FEW_CELLS)
@lean_kernel
def _number_gates(space: Space, corners: NDArray[np.int64]) -> tuple[int, int]:
    """Give each solid cell of each gate its number. Returns two gates that overlap, if any do."""
    for gate in range(len(corners)):
        for y in range(corners[gate, 0, 1], corners[gate, 1, 1]):
            for z in range(corners[gate, 0, 2], corners[gate, 1, 2]):
                for x in range(corners[gate, 0, 0], corners[gate, 1, 0]):
                    cell = y * space.layer + z * space.width + x
                    if look_up(space.gates, cell) != NONE:
                        return look_up(space.gates, cell), gate
                    if OPEN_GATE <= space.fillings[space.voxels[cell]] <= SOLID:
                        space.fillings[space.voxels[cell]] = OPEN_GATE
                        store(space.gates, cell, gate)
    return NONE, NONE


@inlined
def filling_at(space: Space, cell: int) -> int:
    """Above the region is sky, and below it nothing that a body survives."""
    if cell < 0:
        return LAVA
    if cell >= len(space.voxels):
        return OPEN
    filling = int(space.fillings[space.voxels[cell]])
    if filling == OPEN_GATE:
        gate = look_up(space.gates, cell)
        if gate == NONE or not space.is_open[gate]:
            return int(space.shut_fillings[space.voxels[cell]])
    return filling


@inlined
def worst_in(space: Space, feet: int, height: int) -> int:
    """The greatest hindrance to a body whose feet are in a cell of the region."""
    worst = OPEN if feet < len(space.voxels) else SOLID
    for part in range(height):
        worst = max(worst, filling_at(space, feet + part * space.layer))
    return worst


@inlined
def fits(space: Space, feet: int, height: int) -> bool:
    return worst_in(space, feet, height) <= OPEN_GATE


@inlined
def stands(space: Space, feet: int) -> bool:
    """Whether a body that fits here stays here. Neither a crumbling cover nor a fence holds it."""
    return filling_at(space, feet - space.layer) == SOLID or filling_at(space, feet) == CARRYING


@jitable
def gate_at(space: Space, cell: int) -> int:
    """The number of the gate that fills a cell, or `NONE`."""
    return look_up(space.gates, cell) if 0 <= cell < len(space.voxels) else NONE


@inlined
def neighbours(space: Space, cell: int) -> tuple[int, int, int, int]:
    """The steps to the cells east, west, south and north. A step is 0 where the region ends."""
    in_layer = cell % space.layer
    x = in_layer % space.width
    return (
        1 if x < space.width - 1 else 0,
        -1 if x > 0 else 0,
        space.width if in_layer < space.layer - space.width else 0,
        -space.width if in_layer >= space.width else 0,
    )
