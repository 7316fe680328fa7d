"""MagicaVoxel's scenes: their graphs, turns, colours and lights."""

import itertools
import re
import struct
from pathlib import Path

import numpy as np
import pytest

from levelsmith import InputError
from tests.voxel.files.reading import loaded
from tests.voxel.files.writers import chunk, group, ints, model, properties, shape, transform, vox

THREE = Path(__file__).parents[3] / "web/node_modules/three/examples/jsm/loaders/VOXLoader.js"
# Its sides are even and odd, and each voxel has a colour of its own.
SIZE, HOOK = (4, 3, 5), [(0, 0, 0, 1), (3, 0, 0, 2), (0, 2, 0, 3), (0, 0, 4, 4), (1, 1, 2, 5)]
DOT = model((2, 2, 2), [(1, 1, 1, 9)])
ROTATIONS = [
    (axes, signs)
    for axes in itertools.permutations(range(3))
    for signs in itertools.product((1, -1), repeat=3)
]


def cells_by_color(region):
    cells = [(x, y, z) for y, z, x in np.argwhere(region.voxels).tolist()]
    return {int(region.material(cell).name.removeprefix("color_")): cell for cell in cells}


def in_our_axes(points):
    """From the scene's cells by colour, as a tight box with y up and z south."""
    cells = np.array([(x, z, -y) for x, y, z in points.values()])
    return dict(zip(points, map(tuple, (cells - cells.min(axis=0)).tolist()), strict=True))


def byte_and_matrix(axes, signs):
    reversals = sum(1 << 4 + row for row, sign in enumerate(signs) if sign < 0)
    return axes[0] | axes[1] << 2 | reversals, np.eye(3)[list(axes)] * np.array(signs)[:, None]


def test_a_file_without_a_scene_gives_its_first_model(tmp_path):
    region = loaded(tmp_path, "a.vox", vox(chunk(b"PACK", ints(2)), model(SIZE, HOOK), DOT))
    assert cells_by_color(region) == in_our_axes({color: cell for *cell, color in HOOK})
    assert region.box.hi == (4, 5, 3)


@pytest.mark.parametrize("number", range(len(ROTATIONS)))
def test_turns_and_mirrors_compose_as_matrices_do(tmp_path, number):
    inner_byte, inner = byte_and_matrix(*ROTATIONS[number])
    outer_byte, outer = byte_and_matrix(*ROTATIONS[(7 * number + 5) % len(ROTATIONS)])
    scene = [
        *(transform(0, 1), group(1, 2, 6)),
        *(transform(2, 3, _r=outer_byte, _t="20 -30 9"), group(3, 4)),
        *(transform(4, 5, _r=inner_byte, _t="1 2 -3"), shape(5, 0)),
        *(transform(6, 7, hidden=True), shape(7, 1)),
    ]
    region = loaded(tmp_path, "a.vox", vox(model(SIZE, HOOK), DOT, *scene, version=200))
    expected = {9: (0, 0, 0)}
    for *cell, color in HOOK:
        middle = np.add(cell, 0.5) - np.floor_divide(SIZE, 2)
        placed = outer @ (inner @ middle + (1, 2, -3)) + (20, -30, 9)
        expected[color] = np.floor(placed).astype(int)
    assert cells_by_color(region) == in_our_axes(expected)


def test_one_model_may_stand_in_several_places(tmp_path):
    scene = transform(0, 1), group(1, 2, 3), transform(2, 4), transform(3, 4, _t="5 0 0")
    region = loaded(tmp_path, "a.vox", vox(DOT, *scene, shape(4, 0)))
    assert region.voxels.ravel().tolist() == [1, 0, 0, 0, 0, 1]


def test_the_default_palette_is_that_of_threes_loader(tmp_path):
    row = model((255, 1, 1), [(x, 0, 0, x + 1) for x in range(255)])
    materials = loaded(tmp_path, "a.vox", vox(row)).palette.materials
    theirs = re.findall(r"0xff(\w\w)(\w\w)(\w\w)\b", THREE.read_text("utf-8"))[:255]
    assert [each.color for each in materials[1:]] == [f"#{r}{g}{b}" for b, g, r in theirs]


def test_colours_and_their_light(tmp_path):
    palette = chunk(b"RGBA", b"".join(bytes([n, 0x20, 0x30, 255]) for n in range(256)))
    finishes = [
        chunk(b"MATL", ints(1) + properties(_type="_emit", _emit=1)),
        chunk(b"MATL", ints(2) + properties(_type="_emit", _weight=0.25)),
        chunk(b"MATL", ints(3) + properties(_type="_metal", _emit=1)),
        chunk(b"MATT", struct.pack("<iifi", 4, 3, 0.5, 0)),
    ]
    region = loaded(tmp_path, "a.vox", vox(model(SIZE, HOOK), palette, *finishes))
    assert [(each.color, each.light) for each in region.palette.materials[1:]] == [
        ("#002030", 15), ("#012030", 9), ("#022030", 0), ("#032030", 11), ("#042030", 0),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        ([], "uses model 0, but it holds 0"),
        ([model((2, 2, 2), [])], "holds no voxel"),
        ([model((2, 2, 2), [(2, 0, 0, 1)])], "outside its size"),
        ([DOT, transform(0, 1)], "uses node 1, which it does not hold"),
        ([DOT, transform(0, 1), shape(1, -1)], "uses model -1"),
        ([DOT, transform(0, 1, _r=0), shape(1, 0)], "rotation '0', which does not exist"),
        ([DOT, transform(0, 1, _t="1 2"), shape(1, 0)], "moved by '1 2'"),
        ([DOT, chunk(b"RGBA", bytes(40))], "cut short"),
    ],
)
def test_a_fault_is_named(tmp_path, chunks, cause):
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path, "a.vox", vox(*chunks))
