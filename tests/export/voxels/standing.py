"""Where a test can put a player who is to try a gate."""

from levelsmith.export.voxels.script import is_beside
from levelsmith.export.voxels.script.cells import kinds_in


def cells_beside(gate, script):
    """Where the feet of a player can be who stands beside it while it is shut, on either side."""
    height, box = script.quest.body.height, gate.box
    near = box.grown(1, 0, 1).layers(box.lo[1] - height + 1, box.hi[1])
    kinds = kinds_in(script.region, near.grown(0, height, 0))

    def can_stand(x, y, z):
        fits = all(kinds[x, y + up, z] not in ("solid", "lava") for up in range(height))
        return fits and bool({kinds[x, y, z], kinds[x, y - 1, z]} & {"solid", "water", "ladder"})

    return [cell for cell in near.cells() if can_stand(*cell) and is_beside(box, cell, height)]
