"""The shell's rule: the entrance is the only way into the pyramid, even for air."""

from collections.abc import Iterator

import numpy as np

from levelsmith.pyramid.plan import SHELL_DEPTHS
from levelsmith.pyramid.proof.outline import TombOutline
from levelsmith.quest.proof.soundness import failures_at
from levelsmith.quest.proof.verdict import Failure
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning import cells_lacking


def shell_is_whole(region: Region, outline: TombOutline) -> Iterator[Failure]:
    """One unbroken skin of whole stone, under what weathering takes, leaves air no other way in."""
    lo, hi = np.array(list(_skin(outline)), np.int64).reshape(-1, 2, 3).swapaxes(0, 1)
    gaps = cells_lacking(region, region.palette.firm, lo, hi).tolist()
    holes = np.array([cell for cell in gaps if not outline.opening.holds(cell)])
    yield from failures_at(region, holes, "shell", "there is a hole in the shell")


def _skin(outline: TombOutline) -> Iterator[tuple[Cell, Cell]]:
    """The corners of its floor, and of its four walls in each layer."""
    x, z = outline.center
    for y in range(outline.foundation_y, outline.apex_y - SHELL_DEPTHS.start + 1):
        half = outline.half_at(y) - SHELL_DEPTHS.start
        x0, x1, z0, z1 = x - half, x + half + 1, z - half, z + half + 1
        if y == outline.foundation_y:
            yield ((x0, y, z0), (x1, y + 1, z1))
        yield ((x0, y, z0), (x1, y + 1, z0 + 1))
        yield ((x0, y, z1 - 1), (x1, y + 1, z1))
        yield ((x0, y, z0), (x0 + 1, y + 1, z1))
        yield ((x1 - 1, y, z0), (x1, y + 1, z1))
