"""An oasis: a pool in a hollow, with reeds at its edge and palms on the grass around it."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import turned
from levelsmith.voxel.desert import plants
from levelsmith.voxel.desert.patch import DEEPEST, Patch
from levelsmith.voxel.terrain.ground import Heights

# In cells from the water: the level bank, the ring of palms, and the lush and the dry grass.
_BANK = 4
_PALMS_FROM, _PALMS_TO = 2, 7
_LUSH, _DRY = 5, 8
_MOST_PALMS = 10


def oasis(patch: Patch) -> None:
    shore = _distances_from_shore(patch)
    under_pool = np.sort(patch.ground[shore < 0])
    y = int(under_pool[len(under_pool) // 4])
    if not patch.level(y, np.maximum(shore - _BANK, 0) * 2 // 3):
        return
    # The water's top layer is the bank's, so one can climb out anywhere.
    depth = np.clip((1 - shore) // 2, 0, DEEPEST - 1)
    ground = patch.ground
    ragged = shore + patch.pick(-1, 1, "grass", patch.dz, patch.dx)
    patch.columns(ground, ground + 1, "dry_grass", where=ragged < _DRY)
    patch.columns(ground, ground + 1, "oasis_grass", where=ragged < _LUSH)
    patch.columns(y - depth, y + 1, "oasis_mud", where=shore < 0)
    patch.columns(y + 1 - depth, y + 1, "water")
    patch.painter.mark("oasis", patch.at(0, y, 0))
    _plant_palms(patch, shore)
    # Reeds grow in stands, each decided by a square of four columns by four.
    stands = patch.pick(0, 1, "stand", patch.dz >> 2, patch.dx >> 2) == 0
    second_row = (shore == 1) & patch.scatter(0.4, "reeds")
    reeds = stands & ((shore == 0) | second_row)
    patch.painter.props(plants.REEDS, *_cells_and_turns(patch, reeds))
    tufts = (shore > 1) & (shore < _DRY + 2) & patch.scatter(0.05, "tufts")
    patch.painter.props(plants.TUFT, *_cells_and_turns(patch, tufts))


def _distances_from_shore(patch: Patch) -> Heights:
    """How far each column lies from the water, which is a round pool with two bays.

    The distance is negative under water.
    """
    shore: Heights = patch.distances(0, 0) - patch.pick(6, 8, "pool")
    turn = patch.pick(0, 3, "turn")
    for bay, side in enumerate((-1, 1)):
        dx, dz = turned(side * patch.pick(4, 7, "out", bay), patch.pick(-4, 4, "aside", bay), turn)
        shore = np.minimum(shore, patch.distances(dx, dz) - patch.pick(4, 6, "bay", bay))
    return shore


def _cells_and_turns(patch: Patch, chosen: NDArray[np.bool_]) -> tuple[Heights, Heights]:
    """The cell over the ground of each chosen column, and a turn for it."""
    rows, columns = np.nonzero(chosen)
    x, _, z = patch.box.lo
    cells = np.column_stack([x + columns, patch.ground[chosen] + 1, z + rows])
    return cells, patch.pick(0, 3, "facing", rows, columns)


def _plant_palms(patch: Patch, shore: Heights) -> None:
    ring = (shore >= _PALMS_FROM) & (shore <= _PALMS_TO)
    cells, turns = _cells_and_turns(patch, ring & patch.scatter(0.06, "palms"))
    order = np.argsort(patch.draw("order", np.arange(len(cells))), kind="stable")
    reach = plants.CROWN_REACH
    planted: list[tuple[int, int]] = []
    for (x, y, z), turn in zip(cells[order].tolist(), turns[order].tolist(), strict=True):
        # Crowns that shared a cell would lose a frond.
        crowded = any(max(abs(x - px), abs(z - pz)) <= 2 * reach for px, pz in planted)
        if crowded or len(planted) == _MOST_PALMS:
            continue
        planted.append((x, z))
        height = patch.pick(min(plants.TRUNKS), max(plants.TRUNKS), "height", x, z)
        dx, dz = turned(reach, reach, turn)
        patch.painter.prop(plants.TRUNKS[height], (x, y, z), turn)
        patch.painter.props(plants.CROWN, (x - dx, y + height - 1, z - dz), turn)
