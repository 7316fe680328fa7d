import itertools
import typing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError
from levelsmith.voxel import Box, Marker, Material, light_of
from levelsmith.voxel.materials import Pattern
from levelsmith.voxel.mesh import FACE, NORMALS, VALUE, corners, greedy_mesh, look_of, shades
from levelsmith.voxel.mesh_region import mesh_blocks, mesh_box, mesh_model
from levelsmith.voxel.textures import SIDE, SPAN, TEXELS, texture
from tests.export.voxels.samples import (
    LAVA,
    PALETTE,
    STONE,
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


def lit_region(shape, seed, origin=(0, 0, 0)):
    """Mostly stone or mostly air, so that there are faces to merge as well as corners."""
    random = np.random.default_rng(seed)
    chances = [[0.85, 0.1, 0.02, 0.02, 0.01], [0.3, 0.6, 0.04, 0.05, 0.01]][seed % 2]
    voxels = random.choice(5, shape, p=chances)
    voxels[: shape[0] // 3] = STONE
    region = region_of(voxels, origin, markers=[Marker("spore", origin)])
    return region, light_of(region, random.random(shape[1:]) < 0.2 * (seed % 3))


def shown_shades(quads, shift=(0, 0, 0)):
    """Occlusion, sky and glow as a renderer blends them, at each corner of each cell's face."""
    found = {}
    values = np.stack(shades(quads), axis=2)
    for (a, b, _, d), at, face in zip(corners(quads) + shift, values, quads[:, FACE], strict=True):
        wide, tall = np.abs(b - a).sum(), np.abs(d - a).sum()
        for i, j, di, dj in itertools.product(range(wide), range(tall), (0, 1), (0, 1)):
            s, t = (i + di) / wide, (j + dj) / tall
            middle = a + (b - a) // wide * (i + 0.5) + (d - a) // tall * (j + 0.5)
            corner = a + (b - a) // wide * (i + di) + (d - a) // tall * (j + dj)
            front = np.floor(middle + NORMALS[face] / 2).astype(int)
            blend = np.array([(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t]) @ at
            found[tuple(front), int(face), tuple(corner)] = tuple(blend.round(6))
    return found


def obvious_shade(region, light, front, face, corner):
    one, other = np.diag(2 * np.subtract(corner, front) - 1)[NORMALS[face] == 0]
    cells = [tuple(front + step) for step in (0 * one, one, other, one + other)]
    inside = [region.box.holds(cell) for cell in cells]
    walls = [
        held and region.voxels[region.index(cell)] not in (0, WATER)
        for cell, held in zip(cells, inside, strict=True)
    ]
    occlusion = 3 if walls[1] and walls[2] else sum(walls)
    clear = [held and not wall for held, wall in zip(inside, walls, strict=True)]
    clear[3] &= clear[1] or clear[2]
    levels = [light.at(cell) for cell in itertools.compress(cells, clear)] or [(0, 0)]
    return occlusion, *np.floor(4 * np.mean(levels, axis=0) + 0.5) / 4


@pytest.mark.parametrize("seed", range(6))
def test_merged_quads_shade_every_corner_as_single_faces_would(seed):
    region, light = lit_region((5, 6, 9), seed)
    ((_, quads),) = mesh_blocks(region, light=light)
    shown = shown_shades(quads)
    assert len(quads) < len(shown) / 4 == exposed_faces(region.voxels, [WATER]).total()
    assert shown == {key: obvious_shade(region, light, *key) for key in shown}


def test_shades_are_the_same_however_the_region_is_cut():
    region, light = lit_region((6, 6, 8), 4, (-4, 61, -3))
    whole = shown_shades(mesh_box(region, region.box, light), region.origin)
    blocks, chunks = {}, {}
    for origin, quads in mesh_blocks(region, light=light):
        blocks |= shown_shades(quads, origin)
    for x, y, z in itertools.product(range(-4, 4, 2), (61, 64), (-3, 0)):
        quads = mesh_box(region, Box((x, y, z), (x + 2, y + 3, z + 3)), light)
        chunks |= shown_shades(quads, (x, y, z))
    assert whole == blocks == chunks
    assert {shade[0] for shade in whole.values()} == {0, 1, 2, 3}


def test_a_room_is_nine_quads_a_side_with_occlusion_and_one_without():
    room = np.full((14, 11, 12), LAVA, np.uint8)
    room[2:-2, 2:-2, 2:-2] = 0
    assert len(greedy_mesh(room, LOOKS)) == 6 * 9
    assert len(greedy_mesh(room, LOOKS, occlusion=False)) == 6


def test_light_or_a_box_that_does_not_fit_is_refused():
    region, light = lit_region((4, 4, 4), 0)
    small = light.part(Box((0, 0, 0), (3, 3, 3)))
    with pytest.raises(InputError, match="the light is"):
        greedy_mesh(region.voxels, LOOKS, small)
    with pytest.raises(InputError, match="does not cover"):
        list(mesh_blocks(region, light=small))
    with pytest.raises(InputError, match="within the region"):
        mesh_box(region, region.box.grown(1, 0, 0))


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
