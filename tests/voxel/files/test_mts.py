"""Luanti's schematics, in each version."""

import numpy as np
import pytest

from levelsmith import InputError
from tests.voxel.files.reading import loaded, remembered
from tests.voxel.files.writers import mts

NAMES = np.array(["air", "default:stone", "stairs:stair_wood", "test:thing"], object)
NODES = NAMES[np.random.default_rng(1).integers(4, size=(3, 4, 5))]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_node_comes_back_with_its_param2(tmp_path, version):
    param2 = np.random.default_rng(2).integers(24, size=NODES.shape)
    region = loaded(tmp_path, "a.mts", mts(NODES, version, param2=param2))
    assert np.array_equal(remembered(region), NODES)
    assert np.array_equal(remembered(region, "param2"), param2)
    assert region.about["unknown_blocks"] == ["test:thing"]


@pytest.mark.parametrize(
    ("version", "placed"), [(1, [1, 0, 1, 1, 1]), (3, [0, 0, 1, 1, 1]), (4, [0, 1, 1, 0, 1])]
)
def test_a_node_that_is_never_placed_is_void(tmp_path, version, placed):
    stone = np.full((1, 1, 5), "default:stone", object)
    chances = np.array([[[0, 1, 64, 128, 255]]])
    region = loaded(tmp_path, "a.mts", mts(stone, version, param1=chances))
    assert (region.voxels != 0).ravel().tolist() == placed


@pytest.mark.parametrize(
    ("at", "byte", "cause"),
    [
        (5, 5, "version 5"),
        (7, 6, "fewer than the 72"),
        (7, 4, "more than the 48"),
        (7, 0, "no cell"),
    ],
)
def test_a_wrong_header_is_named(tmp_path, at, byte, cause):
    content = bytearray(mts(NODES))
    content[at] = byte
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path, "a.mts", content)
