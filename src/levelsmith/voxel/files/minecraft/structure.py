"""A structure block's file (`.nbt`) as a region."""

import numpy as np

from levelsmith.voxel.blocks import region_of_blocks
from levelsmith.voxel.box import ORIGIN, Box
from levelsmith.voxel.files.limits import check_states, checked_shape
from levelsmith.voxel.files.minecraft.tags import VOID, Tags, source_of
from levelsmith.voxel.region import Region


def read(root: Tags) -> Region:
    box = Box(ORIGIN, root.cell("size"))
    shape = checked_shape(*box.hi)
    # The game draws one of several palettes, as for the woods of a shipwreck. We take the first.
    several = root.has("palettes")
    palette = root.first_compounds("palettes") if several else root.compounds("palette")
    # A cell that the file does not list is void.
    names = [VOID, *(entry.block_state() for entry in palette)]
    check_states(names)
    states = len(names) - 1
    cells = np.zeros(shape, np.uint16)
    entities = {}
    for block in root.compounds("blocks"):
        x, y, z = cell = block.cell("pos")
        if not box.holds(cell):
            raise block.refusal("pos", f"is {cell}, which is outside its size {box.hi}")
        if not 0 <= (state := block.number("state")) < states:
            raise block.refusal("state", f"is {state}, but the palette has {states} blocks")
        cells[y, z, x] = state + 1
        if block.has("nbt"):
            entities[cell] = block.compound("nbt").without({"x", "y", "z"})
    about = {"source": source_of(root, "nbt", "DataVersion")}
    return region_of_blocks("minecraft", names, cells, entities=[*entities.items()], about=about)
