"""Reading a large `.schem` and `.litematic`, until the block of every cell can be asked for."""

import tempfile
from pathlib import Path

import litemapy
import mcschematic
import nbtlib
import numpy as np
from nbtlib import Compound, Long, String

import levelsmith
from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import pyramid, voxel
from tests.voxel.files import writers

_CELLS_COMPARED = 5000
_TARGET = 10


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        schem, litematic = Path(folder, "tomb.schem"), Path(folder, "tomb.litematic")
        levelsmith.save(pyramid.create_world(seed=11).whole(), schem)
        blocks = _blocks_of(voxel.load(schem))
        region = writers.litematic_region(blocks)
        tags = writers.litematic_tags(region) | {"Metadata": _metadata(region["Size"])}
        litematic.write_bytes(writers.gzipped(writers.nbt(tags)))
        return [_schem(schem), _litematic(litematic)]


def _metadata(size: Compound) -> Compound:
    """What `litemapy` insists on."""
    texts = dict.fromkeys(["Author", "Name", "Description"], String(""))
    times = dict.fromkeys(["TimeCreated", "TimeModified"], Long(0))
    return Compound({"EnclosingSize": size, **texts, **times})


def _schem(path: Path) -> Comparison:
    read = []
    theirs = best_cpu_seconds(lambda: read.append(mcschematic.MCSchematic(str(path))), 1)
    # It counts cells from where the player stands to paste.
    offset = [int(nbtlib.load(path)["Metadata"][f"WEOffset{axis}"]) for axis in "XYZ"]

    def their_block(*cell: int) -> str:
        return read[0].getBlockStateAt(tuple(np.add(cell, offset).tolist()))

    return _compared(path, "mcschematic", theirs, their_block)


def _litematic(path: Path) -> Comparison:
    read = []
    theirs = best_cpu_seconds(lambda: read.append(litemapy.Schematic.load(str(path))), 1)
    (region,) = read[0].regions.values()
    return _compared(
        path, "litemapy", theirs, lambda *cell: region[cell].to_block_state_identifier()
    )


def _compared(path: Path, peer: str, theirs: float, their_block) -> Comparison:
    """The two readers must also agree on a sample of cells."""
    blocks = _blocks_of(voxel.load(path))
    ours = best_cpu_seconds(lambda: voxel.load(path), 5)
    for y, z, x in np.random.default_rng(0).integers(blocks.shape, size=(_CELLS_COMPARED, 3)):
        assert blocks[y, z, x] == their_block(int(x), int(y), int(z)), (x, y, z)
    millions = blocks.size / 1e6
    work = f"Read a {path.suffix} of {millions:.1f} million cells"
    return Comparison(work, millions / ours, peer, millions / theirs, "million cells/s", _TARGET)


def _blocks_of(region: voxel.Region) -> np.ndarray:
    (memory,) = region.memories
    return np.array([block.text for block in memory.blocks], object)[memory.numbers]
