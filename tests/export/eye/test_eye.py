"""Pictures from a player's eye."""

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.export.eye import render
from levelsmith.voxel import Box, Marker, Material, Region
from levelsmith.voxel.materials import Item, Palette

PALETTE = Palette(
    [Material("stone", "#999999", "plain"), Material("red", "#ff0000", "plain")],
    [Item("torch", "#ffb24a", light=13)],
)
EYE, NORTH = (4.5, 2.6, 7.5), (0, 0, -1)


def room(*markers, about=None):
    """Its east wall is red."""
    voxels = np.ones((6, 9, 9), np.uint8)
    voxels[1:-1, 1:-1, 1:-1], voxels[:, :, -1] = 0, 2
    return Region.holding(Box((0, 0, 0), (9, 6, 9)), voxels, PALETTE, about, markers)


def picture(region):
    return np.asarray(render(region, EYE, NORTH, (64, 40), samples=1), int)


def test_east_is_on_the_right_of_one_who_looks_north():
    red, green, _ = picture(room())[20].T
    assert red[-1] > 3 * green[-1]
    assert red[0] < 2 * green[0]


def test_a_torch_lights_the_room_and_so_does_being_buried():
    dark = picture(room()).mean()
    assert picture(room(Marker("torch", (1, 3, 4), {"facing": [1, 0]}))).mean() > 1.5 * dark
    assert picture(room(about={"buried": True})).mean() > 1.2 * dark


def test_a_creature_shows_where_it_stands():
    mummy = Marker("spawn", (4, 1, 4), {"creature": "mummy"})
    rows, columns, _ = np.nonzero(picture(room(mummy)) != picture(room()))
    assert abs(columns.mean() - 31.5) < 1
    assert 15 < rows.min() < 20 < 34 < rows.max()


@pytest.mark.parametrize(
    ("eye", "direction", "size"),
    [((99, 2, 2), NORTH, (64, 40)), (EYE, (0, 1, 0), (64, 40)), (EYE, NORTH, (0, 40))],
)
def test_an_impossible_view_is_refused(eye, direction, size):
    with pytest.raises(InputError):
        render(room(), eye, direction, size)
