"""Boxes that are laid out by a turn, against the cells that one reaches step by step."""

import numpy as np
import pytest

from levelsmith.voxel.box import Box, cells_from, stepped, turned


@pytest.mark.parametrize("turn", range(4))
def test_a_strip_runs_the_way_that_its_turn_faces(turn):
    x, y, z = first = (3, -2, 7)
    walked = {
        stepped(stepped((x, y + up, z), turn, along), turn + 1, aside)
        for along in range(5)
        for aside in (-1, 0, 1)
        for up in range(2)
    }
    assert set(Box.strip(first, turn, length=5, half=1, height=2).cells()) == walked


@pytest.mark.parametrize("turn", range(4))
def test_a_box_turns_as_its_cells_do(turn):
    box = Box((1, 0, -3), (4, 2, -1))
    cells = {(x, y, z) for dx, y, dz in box.cells() for x, z in [turned(dx, dz, turn)]}
    assert set(box.turned(turn).cells()) == cells


def test_cells_from_gives_every_offset_from_every_origin():
    cells = cells_from(np.array([(0, 0, 0), (10, 20, 30)]), [(1, 0, 0), (0, 0, -1)])
    assert cells.tolist() == [[1, 0, 0], [11, 20, 30], [0, 0, -1], [10, 20, 29]]
