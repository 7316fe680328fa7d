"""Each rule of the walker, on a picture of a section. It starts at the left, on the second row."""

import pytest

from levelsmith.voxel import Walk
from tests.voxel.helpers import side_view

THERE_AND_BACK, ONE_WAY, BLOCKED = (True, True), (True, False), (False, False)


@pytest.mark.parametrize(
    ("picture", "start", "goal", "outcome"),
    [
        pytest.param("... ... ###", (0, 1), (2, 1), THERE_AND_BACK, id="level"),
        pytest.param(".#. ... ###", (0, 1), (2, 1), BLOCKED, id="too low"),
        pytest.param(".w. .w. ###", (0, 1), (2, 1), THERE_AND_BACK, id="cobweb"),
        pytest.param("... ... .## ###", (0, 1), (2, 2), THERE_AND_BACK, id="step"),
        pytest.param("#.. ... .## ###", (0, 1), (2, 2), BLOCKED, id="step without headroom"),
        pytest.param("... ... .## .## ###", (0, 1), (2, 3), BLOCKED, id="two steps at once"),
        pytest.param("... ... #.. #.. ###", (0, 3), (2, 1), ONE_WAY, id="drop"),
        pytest.param("... ... #.# #.# ###", (0, 3), (2, 3), BLOCKED, id="gap"),
        pytest.param("... ... #-# #.# ###", (0, 3), (1, 1), ONE_WAY, id="crumbling cover"),
        pytest.param("... ... #^# ###", (0, 2), (2, 2), BLOCKED, id="lava"),
        pytest.param(".... .... #~~# #~~# ####", (0, 3), (3, 3), THERE_AND_BACK, id="swim across"),
        pytest.param("... ... #~# #~# #~# ###", (0, 4), (1, 1), THERE_AND_BACK, id="dive"),
        pytest.param("... ... #.# #~# ###", (0, 3), (1, 1), ONE_WAY, id="water below its bank"),
        pytest.param(".D. .D. ###", (0, 1), (2, 1), BLOCKED, id="shut door"),
        pytest.param("#.. #.. ###", (0, 1), (2, 1), BLOCKED, id="start in a wall"),
    ],
)
def test_rule(picture, start, goal, outcome):
    walk = Walk(side_view(picture), (*start, 0))
    assert (walk.reaches((*goal, 0)), walk.returns_from((*goal, 0))) == outcome


def test_an_opened_material_counts_as_gone():
    assert Walk(side_view(".D. .D. ###"), (0, 1, 0), opened=["brick"]).reaches((2, 1, 0))


def test_cells_are_split_by_whether_there_is_a_way_back():
    walk = Walk(side_view(".... .... ##.. ##.. ####"), (0, 3, 0))
    assert walk.cells(returning=True).tolist() == [[0, 3, 0], [1, 3, 0]]
    assert walk.cells(returning=False).tolist() == [[2, 1, 0], [3, 1, 0]]
