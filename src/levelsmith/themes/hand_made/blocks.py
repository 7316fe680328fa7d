"""The blocks that mean something to a dungeon: jigsaws, voids, and water that nothing holds."""

from dataclasses import replace

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.themes.hand_made.mockup import SIDES, Mask, Mockup, shifted
from levelsmith.voxel.blocks.jigsaws import jigsaws_in, without_jigsaws
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST, Box, Cell
from levelsmith.voxel.materials import WATER, Material, Palette
from levelsmith.voxel.region import Region

_SIDE_OF_NAME = {"south": SOUTH, "east": EAST, "north": NORTH, "west": WEST}
_RUNNING_WATER = Material(
    "running_water",
    WATER.color,
    "ripples",
    kind="passable",
    resistance=0,
    minecraft="water",
    luanti="default:water_source",
)


def level_jigsaws(region: Region) -> list[tuple[Cell, int]]:
    """The cell and the direction of each jigsaw block that points neither up nor down."""
    facings = [(each.cell, each.orientation.partition("_")[0]) for each in jigsaws_in(region)]
    return [(cell, _SIDE_OF_NAME[facing]) for cell, facing in facings if facing in _SIDE_OF_NAME]


def voids_in(region: Region) -> Mask:
    """The cells of which the file says that what is there should be left."""
    is_void = np.zeros(region.box.shape, np.bool_)
    for memory in map(without_jigsaws, region.memories_inside()):
        of_block = np.array([block.is_void for block in memory.blocks])
        is_void[memory.box.slices(region.origin)] = of_block[memory.numbers]
    is_void &= region.voxels == 0
    return is_void


def trimmed(region: Region, kept: list[Cell]) -> Region:
    """Without the empty layers and rows around it, but with the cells `kept`."""
    is_used = region.voxels != 0
    if not is_used.any():
        raise InputError("it holds nothing but air")
    for cell in kept:
        is_used[region.index(cell)] = True
    y, z, x = (np.flatnonzero(is_used.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1)))
    first, last = ((int(x[end]), int(y[end]), int(z[end])) for end in (0, -1))
    return region.part(Box.spanning(first, last).moved(region.origin))


def loose_water(mockup: Mockup) -> Mask:
    """Drain the water that would run off, and return where it was. Loose lava is refused."""
    loose = np.zeros(mockup.box.shape, np.bool_)
    while True:
        spills = np.any([shifted(mockup.is_open, step) for step in (*SIDES, (0, -1, 0))], axis=0)
        for cell in mockup.cells_of(spills & mockup.where(lambda each: each.kind == "lava")):
            raise InputError(f"nothing holds the lava at {cell}, which would flow into the dungeon")
        spills &= mockup.where(lambda material: material.kind == "water")
        if not spills.any():
            return loose
        mockup.drain(spills)
        loose |= spills


def with_running_water(region: Region, is_loose: Mask) -> Region:
    """Loose water keeps its block. To the proof it is a spray, which neither carries nor floods."""
    if not is_loose.any():
        return region
    palette = Palette([*region.palette.materials, _RUNNING_WATER], region.palette.items)
    voxels = np.where(is_loose, np.uint8(palette.value(_RUNNING_WATER.name)), region.voxels)
    memories = []
    for memory in region.memories_inside():
        count, numbers = len(memory.blocks), memory.numbers.astype(np.uint32)
        numbers[is_loose[memory.box.slices(region.origin)]] += count
        materials = memory.materials + (_RUNNING_WATER.name,) * count
        memories.append(
            replace(memory, numbers=numbers, blocks=memory.blocks * 2, materials=materials)
        )
    return replace(region, voxels=voxels, palette=palette, memories=memories)
