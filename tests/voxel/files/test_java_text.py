"""The text of a sign comes back in the bytes that Java wrote."""

import gzip

import numpy as np
from nbtlib import Compound, String

from levelsmith import save, voxel
from tests.voxel.files import writers

# A skull, a zero and an e with an accent.
AS_JAVA_WRITES = b"\xed\xa0\xbd\xed\xb2\x80\xc0\x80\xc3\xa9"


def test_an_emoji_survives_reading_saving_and_writing(tmp_path):
    tags = writers.structure_tags(np.full((1, 1, 1), "minecraft:chest", object))
    placeholder = "x" * len(AS_JAVA_WRITES)
    tags["blocks"][0]["nbt"] = Compound(id=String("minecraft:chest"), Lock=String(placeholder))
    content = writers.nbt(tags).replace(placeholder.encode(), AS_JAVA_WRITES)
    (tmp_path / "a.nbt").write_bytes(gzip.compress(content))
    build = voxel.load(tmp_path / "a.nbt")
    assert build.memories[0].entities[0, 0, 0]["Lock"] == "\N{SKULL}\0\xe9"
    save(build, tmp_path / "a.npz")
    save(voxel.load(tmp_path / "a.npz"), tmp_path / "a.schem")
    assert AS_JAVA_WRITES in gzip.decompress((tmp_path / "a.schem").read_bytes())
