"""Veins: pickups whose items are mined from the voxels around them."""

import itertools
from collections.abc import Iterable

import numpy as np

from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.promises import Pickup
from levelsmith.voxel.region import Region

# A vein's ore lies no farther than this to the side of the player, and no higher over their feet.
_REACH = 2


def ore_of(region: Region, pickups: Iterable[Pickup]) -> dict[str, list[Cell]]:
    """By the id of each vein, the voxels that yield its item: nearest first, and up to its count.

    No voxel counts for two veins. A vein that was painted over has fewer than it promises.
    """
    found: dict[str, list[Cell]] = {}
    counted: set[Cell] = set()
    veins = sorted((each for each in pickups if each.source == "vein"), key=lambda each: each.item)
    for item, of_item in itertools.groupby(veins, key=lambda each: each.item):
        yields = region.palette.table(lambda material, item=item: material.drops == item)  # type: ignore[misc]
        for vein in of_item:
            x, y, z = vein.position
            around = Box(
                (x - _REACH, y, z - _REACH), (x + _REACH + 1, y + _REACH + 1, z + _REACH + 1)
            )
            x0, y0, z0 = map(max, around.lo, region.origin)
            ys, zs, xs = np.nonzero(yields[region.voxels[around.slices(region.origin)]])
            cells = zip((xs + x0).tolist(), (ys + y0).tolist(), (zs + z0).tolist(), strict=True)
            fresh = [cell for cell in cells if cell not in counted]
            fresh.sort(key=lambda cell: abs(cell[0] - x) + abs(cell[2] - z) + cell[1] - y)
            found[vein.id] = fresh[: vein.count]
            counted.update(found[vein.id])
    return found
