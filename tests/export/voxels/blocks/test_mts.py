"""What needs no server. tests/readers/test_luanti.py has the real game read the files."""

import json
import re
import struct
import zlib

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError
from levelsmith.export.voxels.blocks import mts as voxel_mts
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.voxel import Box, Palette
from levelsmith.voxel.blocks.parsing import parse_block
from tests.export.voxels.blocks import samples
from tests.export.voxels.samples import small_tomb


def test_the_file_ends_with_its_note_and_is_the_same_each_time(tmp_path):
    for name in "ab":
        levelsmith.save(samples.lopsided()[0], tmp_path / f"{name}.mts")
    data = (tmp_path / "a.mts").read_bytes()
    assert data == (tmp_path / "b.mts").read_bytes()
    assert data.startswith(b"MTSM\0\4\0\x11\0\x09\0\x0b")
    note = json.loads(data[-8 - int.from_bytes(data[-8:-4]) : -8])
    assert note == {"anchor": [3, 2, 5], "about": {"seed": "é 7"}}


def test_the_file_lists_only_nodes_that_it_uses(tmp_path):
    levelsmith.save(small_tomb(), tmp_path / "a.mts")
    with (tmp_path / "a.mts").open("rb") as file:
        width, height, depth = struct.unpack(">6x3H", file.read(12))
        file.read(height)
        count = int.from_bytes(file.read(2))
        names = [file.read(int.from_bytes(file.read(2))) for _ in range(count)]
        nodes = zlib.decompressobj().decompress(file.read())
    used = np.unique(np.frombuffer(nodes, ">u2", width * height * depth))
    assert used.tolist() == list(range(len(set(names))))


def test_the_map_names_only_nodes_of_the_game_and_our_mod():
    assert all(block.shape for block in BlockMap("luanti").blocks())


@pytest.mark.parametrize(
    ("text", "param2"),
    [("default:chest[facedir=west]", 3), ("mcl_torches:torch_wall[wallmounted=north]", 4),
     ("default:leaves[param2=200]", 200), ("air", 0)],
)  # fmt: skip
def test_a_state_becomes_param2(text, param2):
    assert parse_block("luanti", text).param2 == param2


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("default:stoen", "did you mean default:stone?"),
        ("stone", "has no block 'stone'"),
        ("default:stone[facedir=east]", "no property 'facedir'"),
        ("other:stone[param2=256]", "0 to 255"),
        ("other:stone[param2=1,facedir=east]", "only one of"),
    ],
)
def test_a_bad_node_is_refused_before_any_voxel(tmp_path, block, message):
    (tmp_path / "map.toml").write_text(f'[luanti.materials]\nsand = "{block}"')
    with pytest.raises(InputError, match=re.escape(message)):
        voxel_mts.check(
            Preview(Box((0, 0, 0), (1, 1, 1)), Palette([]), pytest.fail),
            VoxelOptions(block_map=tmp_path / "map.toml"),
        )


def test_a_box_past_the_format_is_refused_with_the_limit():
    with pytest.raises(InputError, match="1,000,000,000 in all"):
        voxel_mts.check(
            Preview(Box((0, 0, 0), (2000, 2000, 2000)), Palette([]), pytest.fail), VoxelOptions()
        )
