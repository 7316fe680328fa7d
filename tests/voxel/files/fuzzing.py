"""Seeded damage to a small file of each format. Damage goes under the compression too."""

import random
import zlib

import numpy as np
from nbtlib import Compound, String

from levelsmith import InputError, voxel
from tests.stopwatch import within_cpu_seconds
from tests.voxel.files import writers as w

LONGEST_SECONDS = 2
_EXTREMES = [b"\xff\xff\xff\xff", b"\x7f\xff\xff\xff", b"\xff\xff\xff\x7f", b"\x80\0\0\0", bytes(4)]


def samples():
    """For each name, the bytes to damage and the function that makes a file of them."""
    blocks, chest = w.lopsided(0, 5, (2, 3, 2)), (1, 1, 1)
    regions = [w.litematic_region(blocks, (n, 0, 0), (1, -1, 1), chest) for n in (0, 5)]
    tags = {
        "2.schem": w.schem_tags(blocks, 2, chest),
        "3.schem": w.schem_tags(blocks, 3, chest, spacing=100),
        "a.litematic": w.litematic_tags(*regions),
        "a.nbt": w.structure_tags(blocks, chest),
    }
    jigsaw = w.structure_tags(np.full((1, 1, 1), "minecraft:jigsaw[orientation=up_west]", object))
    jigsaw["blocks"][0]["nbt"] = Compound(final_state=String("minecraft:oak_slab[type=top]"))
    tags["jigsaw.nbt"] = jigsaw
    found = {name: (w.nbt(each), w.gzipped) for name, each in tags.items()}
    found["packed.schem"] = w.gzipped(found["2.schem"][0]), bytes
    found["a.mts"] = (mts := w.mts(blocks)), bytes
    head, mark, tail = mts.partition(b"\x78\x9c")
    found["nodes.mts"] = zlib.decompress(mark + tail), lambda nodes: head + zlib.compress(nodes)
    scene = w.vox(
        w.model((3, 2, 2), [(0, 0, 0, 1), (2, 1, 1, 7)]),
        *(w.transform(0, 1), w.group(1, 2, 3), w.transform(2, 4, _t="10 -2 3", _r=17)),
        *(w.transform(3, 4), w.shape(4, 0)),
        w.chunk(b"MATL", w.ints(7) + w.properties(_type="_emit", _emit=0.5)),
    )
    found["a.vox"] = scene, bytes
    return found


def damaged(content, draws):
    content = bytearray(content)
    for _ in range(draws.choice([1, 1, 1, 2, 4])):
        at, other = draws.randrange(len(content) + 1), draws.randrange(len(content) + 1)
        length = draws.randint(1, 24)
        start, end, new = draws.choice(
            [
                (at, at + 1, bytes([draws.randrange(256)])),
                (at, at + 1, bytes([draws.randrange(13)])),
                (at, at + 1, bytes(byte ^ 1 << length % 8 for byte in content[at : at + 1])),
                (at, at + 4, draws.choice(_EXTREMES)),
                (at, at + length, content[other : other + length]),
                (at, at, content[other : other + length]),
                (at, at + length, b""),
            ]
        )
        content[start:end] = new
    return bytes(content)


def fuzz(folder, name, seeds):
    """How many files loaded. Each must give a sound region or an `InputError`, and quickly."""
    content, pack = samples()[name]
    path, count = folder / name, 0
    path.write_bytes(pack(content))
    # Kernels are compiled here, before the clock runs.
    assert voxel.load(path).microvoxels is not None
    for seed in seeds:
        # Writing over a file waits for the disk, which takes longer than the reading.
        path.unlink()
        path.write_bytes(pack(damaged(content, random.Random(seed))))
        try:
            with within_cpu_seconds(LONGEST_SECONDS):
                region = voxel.load(path)
                region.validate()
            assert len(region.microvoxels.cells) <= region.voxels.size
            count += 1
        except InputError as error:
            assert len(str(error)) < len(str(path)) + 400, (name, seed)  # noqa: PT017
            assert str(error).isprintable(), (name, seed)  # noqa: PT017
        except Exception as error:
            raise AssertionError((name, seed)) from error
    return count
