"""A region made ready to paste: in a world's own voxel values, with its models and its blocks."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.blocks.jigsaws import VANISHING, without_jigsaws
from levelsmith.voxel.blocks.memory import Memory
from levelsmith.voxel.blocks.merging import values_among
from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.microvoxels.placements import HOST, Placements
from levelsmith.voxel.region import Region


class PastedBuild(NamedTuple):
    """What a pasted region brings beside its voxels."""

    box: Box
    region: Region
    values: NDArray[np.uint8]
    """The world's voxel value for each of the region's."""
    memories: tuple[Memory, ...]

    @classmethod
    def of(cls, region: Region, palette: Palette, with_air: bool) -> "PastedBuild":
        values = values_among(region.palette.materials, palette.materials)
        values = values * np.array(
            [each.name != VANISHING.name for each in region.palette.materials]
        )
        names = {
            material.name: palette.materials[value].name
            for material, value in zip(region.palette.materials, values.tolist(), strict=True)
            if with_air or value
        }
        memories = []
        for memory in map(without_jigsaws, region.memories):
            pairs = zip(memory.blocks, memory.materials, strict=True)
            renamed = tuple("" if block.is_void else names.get(name, "") for block, name in pairs)
            memories.append(replace(memory, materials=renamed))
        return cls(region.box, region, values, tuple(memories))

    def voids(self) -> NDArray[np.bool_]:
        """The cells that the build's maker marked as no part of it."""
        voids = np.zeros(self.box.shape, np.bool_)
        for memory in self.memories:
            if (is_void := np.array([block.is_void for block in memory.blocks])).any():
                voids[memory.box.slices(self.box.lo)] = is_void[memory.numbers]
        return np.asarray(voids & (self.region.voxels == 0), np.bool_)

    def models_in(self, drawn: Box, box: Box) -> Placements:
        region = self.region
        placements = Placements.of(region.microvoxels, region.voxels, region.origin)
        placements = placements.within(drawn).within(box)
        placements.rows[:, HOST] = self.values[placements.rows[:, HOST]]
        return placements
