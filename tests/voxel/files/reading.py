"""What the tests of the readers share."""

import numpy as np

from levelsmith import voxel


def loaded(folder, name, content):
    (folder / name).unlink(missing_ok=True)
    (folder / name).write_bytes(content)
    return voxel.load(folder / name)


def remembered(region, field="text"):
    """The exact block of each [y, z, x] cell."""
    (memory,) = region.memories
    return np.array([getattr(block, field) for block in memory.blocks], object)[memory.numbers]
