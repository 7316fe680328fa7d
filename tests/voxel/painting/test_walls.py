"""Many walls at once, and places at strides along the walls of boxes."""

import itertools

import numpy as np
import pytest

from levelsmith.voxel.box import EAST, NORTH, Box, stepped
from levelsmith.voxel.painting.strides import Spacing, around_boxes
from levelsmith.voxel.painting.walls import Walls


def test_boxes_lie_along_their_walls_and_one_stands_in_front_of_them():
    walls = Walls.facing([(NORTH, np.array([(0, 0, 0)])), (EAST, np.array([(10, 1, 10)]))])
    lo, hi = walls.boxes(length=3, height=2)
    assert (hi - lo).tolist() == [[3, 2, 1], [1, 2, 3]]
    assert walls.cells_in_front(along=1).tolist() == [[1, 0, -1], [11, 1, 11]]
    assert walls.only(np.array([False, True])).turns.tolist() == [EAST]


@pytest.mark.parametrize("key", range(10))
def test_places_around_a_box_have_a_wall_behind_them_and_keep_their_spacing(key):
    room = Box((-5, 3, 2), (30, 5, 3 + 4 * key))
    cells, turns = around_boxes([room], 2, key, Spacing(least=3, jitter=2))
    assert set(turns.tolist()) == {0, 1, 2, 3}
    for turn in range(4):
        on_wall = [tuple(cell) for cell in cells[turns == turn].tolist()]
        assert all(room.holds(cell) and cell[1] == 4 for cell in on_wall)
        assert not any(room.holds(stepped(cell, turn, -1)) for cell in on_wall)
        assert all(3 <= sum(b) - sum(a) <= 5 for a, b in itertools.pairwise(on_wall))
