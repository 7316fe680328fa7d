"""Writing a default tomb as `.schem`, beside `mcschematic`, which is given the finished blocks."""

import tempfile
from pathlib import Path

import mcschematic
import numpy as np

import levelsmith
from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import pyramid
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.blocks.build import Build


def run() -> list[Comparison]:
    region = pyramid.create_world(seed=11).whole()
    build = Build(region, BlockMap("minecraft"))
    names = [str(block) for block in build.blocks]

    def with_mcschematic(folder: str) -> None:
        schematic = mcschematic.MCSchematic()
        for y, layer in enumerate(build.ids):
            zs, xs = np.nonzero(layer)
            for z, x, block in zip(zs.tolist(), xs.tolist(), layer[zs, xs].tolist(), strict=True):
                schematic.setBlock((x, y, z), names[block])
        schematic.save(folder, "theirs", mcschematic.Version.JE_1_20_1)

    with tempfile.TemporaryDirectory() as folder:
        ours = best_cpu_seconds(lambda: levelsmith.save(region, Path(folder, "ours.schem")), 3)
        theirs = best_cpu_seconds(lambda: with_mcschematic(folder), 1)
    millions = region.voxels.size / 1e6
    rates = millions / ours, "mcschematic", millions / theirs
    return [Comparison("Write a tomb as .schem", *rates, "million voxels/s", 20)]
