import typing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError
from levelsmith.voxel import Material
from levelsmith.voxel.materials import Pattern
from levelsmith.voxel.mesh import VALUE, corners, greedy_mesh, look_of
from levelsmith.voxel.mesh_region import mesh_blocks, mesh_model
from levelsmith.voxel.textures import SIDE, SPAN, TEXELS, texture
from tests.export.voxel_samples import (
    PALETTE,
    WATER,
    covered_faces,
    exposed_faces,
    hook,
    region_of,
)

LOOKS = PALETTE.table(look_of)
sides = st.integers(1, 9)


@given(st.tuples(sides, sides, sides), st.integers(0, 999), st.integers(2, 5))
def test_every_exposed_face_is_covered_once(shape, seed, values):
    voxels = np.random.default_rng(seed).integers(0, values, shape, np.uint8)
    quads = greedy_mesh(np.pad(voxels, 1), LOOKS)
    assert covered_faces(corners(quads), quads[:, VALUE]) == exposed_faces(voxels, [WATER])


def test_a_box_is_six_quads_and_a_buried_one_none():
    solid = np.ones((5, 12, 7), np.uint8)
    assert len(greedy_mesh(np.pad(solid, 1), LOOKS)) == 6
    assert len(greedy_mesh(solid, LOOKS)) == 0


def test_chunks_with_a_margin_show_the_faces_of_the_whole():
    voxels = np.random.default_rng(2).integers(0, 4, (4, 5, 32), np.uint8)
    padded = np.pad(voxels, 1)
    west, east = (greedy_mesh(padded[:, :, x : x + 18], LOOKS) for x in (0, 16))
    faces = covered_faces(corners(west), west[:, VALUE])
    faces += covered_faces(corners(east) + np.array([16, 0, 0]), east[:, VALUE])
    assert faces == exposed_faces(voxels, [WATER])


def test_a_ceiling_cuts_columns_and_closes_the_cut():
    random = np.random.default_rng(3)
    voxels, heights = random.integers(0, 3, (6, 5, 8)), random.integers(0, 7, (5, 8))
    origin = (-3, -2, 62)
    blocks = list(mesh_blocks(region_of(voxels, origin), heights + origin[1]))
    points = np.concatenate([corners(quads) + np.subtract(at, origin) for at, quads in blocks])
    values = np.concatenate([quads[:, VALUE] for _, quads in blocks])
    cut = voxels * (np.arange(6)[:, None, None] < heights)
    assert covered_faces(points, values) == exposed_faces(cut)


@pytest.mark.parametrize("turn", range(4))
def test_a_model_is_meshed_in_its_colours(turn):
    quads = mesh_model(hook(), turn)
    assert covered_faces(corners(quads), quads[:, VALUE]) == exposed_faces(hook().turned(turn))


@pytest.mark.parametrize(
    ("voxels", "looks"),
    [
        (np.zeros((2, 5, 5), np.uint8), LOOKS),
        (np.zeros((3, 3, 131), np.uint8), LOOKS),
        (np.zeros((5, 5), np.uint8), LOOKS),
        (np.zeros((5, 5, 5), np.int64), LOOKS),
        (np.zeros((5, 5, 5), np.uint8), LOOKS[:9]),
    ],
)
def test_bad_blocks_are_refused(voxels, looks):
    with pytest.raises(InputError, match="must be"):
        greedy_mesh(voxels, looks)


@pytest.mark.parametrize("pattern", typing.get_args(Pattern))
def test_a_texture_keeps_its_colour_tiles_and_is_calm_from_afar(pattern):
    pixels = texture(Material("stone", "#a08060", pattern)).astype(float)
    assert pixels.shape == (SIDE, SIDE, 3)
    assert pixels.mean(axis=(0, 1)) == pytest.approx((0xA0, 0x80, 0x60), rel=0.12)
    grey = pixels.mean(axis=2)
    assert grey.std() > 1
    assert grey.reshape(SPAN, TEXELS, SPAN, TEXELS).mean(axis=(1, 3)).std() < 0.08 * grey.mean()
    for axis in (0, 1):
        steps = np.abs(grey - np.roll(grey, 1, axis)).mean(axis=1 - axis)
        assert steps[0] < 1.25 * steps[1:].max()


def test_an_unknown_pattern_or_colour_is_named():
    with pytest.raises(InputError, match="did you mean bricks"):
        texture(Material("wall", "#ffffff", "brick"))
    with pytest.raises(InputError, match="'#12' is not a colour"):
        texture(Material("wall", "#12"))
