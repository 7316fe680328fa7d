"""Sound: the shell is closed but for the entrance."""

from collections.abc import Iterator

import numpy as np

from levelsmith.pyramid.plan import SEAL_DEPTHS
from levelsmith.pyramid.proof.tomb import Tomb
from levelsmith.pyramid.proof.verdict import Failure
from levelsmith.voxel.box import Box


def shell_failures(tomb: Tomb) -> Iterator[Failure]:
    """One unbroken skin of whole stone, under what weathering takes, leaves air no other way in."""
    region, opening = tomb.region, tomb.planned_box("opening")
    holes = []
    for box in _skin(tomb):
        firm = region.palette.firm[region.voxels[box.slices(region.origin)]]
        if not firm.all():
            cells = np.argwhere(firm == 0)[:, [2, 0, 1]] + box.lo
            holes += [cell for cell in cells.tolist() if not opening.holds(cell)]
    yield from tomb.failures_at(np.array(holes), "shell", "there is a hole in the shell")


def _skin(tomb: Tomb) -> Iterator[Box]:
    x, z = tomb.plan["center"]
    bottom = tomb.plan["foundation_y"]
    for y in range(bottom, tomb.plan["apex_y"] - SEAL_DEPTHS.start + 1):
        half = tomb.half_at(y) - SEAL_DEPTHS.start
        x0, x1, z0, z1 = x - half, x + half + 1, z - half, z + half + 1
        if y == bottom:
            yield Box((x0, y, z0), (x1, y + 1, z1))
        yield Box((x0, y, z0), (x1, y + 1, z0 + 1))
        yield Box((x0, y, z1 - 1), (x1, y + 1, z1))
        yield Box((x0, y, z0), (x0 + 1, y + 1, z1))
        yield Box((x1 - 1, y, z0), (x1, y + 1, z1))
