import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.voxel.sculpture import Sculpture

RED, BLUE = "#ff0000", "#0000ff"
INKS = {"R": RED, "B": BLUE}


def colored(sculpture):
    """The colour at each (x, y, z) that has one."""
    prop = sculpture.prop("it")
    cells = np.argwhere(prop.cells).tolist()
    return {(x, y, z): prop.colors[prop.cells[y, z, x] - 1] for y, z, x in cells}


def test_a_box_excludes_its_far_corner_and_none_erases():
    it = Sculpture()
    it.box((1, 2, 3), (4, 3, 4), RED)
    it.box((2, 0, 0), (3, 16, 16), None)
    assert colored(it) == {(1, 2, 3): RED, (3, 2, 3): RED}


@pytest.mark.parametrize(
    ("view", "red", "blue", "thickness"),
    [
        ("picture", (1, 3, 3), (2, 2, 3), (0, 0, 1)),
        ("profile", (1, 3, 3), (1, 2, 4), (1, 0, 0)),
        ("plan", (1, 2, 3), (2, 2, 4), (0, 1, 0)),
    ],
)
def test_each_view_of_a_text_picture(view, red, blue, thickness):
    it = Sculpture()
    getattr(it, view)("R .B", INKS, (1, 2, 3), 2)
    behind = {tuple(np.add(red, thickness)): RED, tuple(np.add(blue, thickness)): BLUE}
    assert colored(it) == {red: RED, blue: BLUE, **behind}


def test_a_picture_is_cut_at_the_edges_and_its_dots_erase_nothing():
    it = Sculpture()
    it.box((0, 15, 0), (1, 16, 1), BLUE)
    it.picture("RRR R.R", INKS, (-1, 15, 0))
    it.picture("RRR", INKS, (-9, 40, 0))
    assert colored(it) == {(0, 15, 0): BLUE, (1, 15, 0): RED}


def test_a_letter_without_a_colour_is_named():
    with pytest.raises(InputError, match="letter Q"):
        Sculpture().picture("RQ", INKS, (0, 0, 0))


def test_tiers_stack_discs():
    it = Sculpture()
    it.tiers(1, [(1, 2, RED), (2, 1, BLUE)])
    cells = colored(it)
    assert {cell for cell in cells if cells[cell] == RED} == {
        (x, y, z) for x in (7, 8) for y in (1, 2) for z in (7, 8)
    }
    assert [y for (_, y, _), color in cells.items() if color == BLUE] == [3] * 12


def test_an_ellipsoid_touches_each_side_of_its_box_but_no_corner():
    it = Sculpture()
    it.ellipsoid((2, 0, 4), (12, 6, 12), RED)
    cells = np.array(list(colored(it)))
    assert (cells.min(axis=0).tolist(), cells.max(axis=0).tolist()) == ([2, 0, 4], [11, 5, 11])
    assert (2, 0, 4) not in colored(it)


def test_paste_scales_and_keeps_both_sets_of_colours():
    small, large = Sculpture(), Sculpture(width=2)
    small.box((1, 0, 0), (2, 1, 1), RED)
    large.box((16, 0, 0), (17, 1, 1), BLUE)
    large.paste(small, (16, 0, 0), scale=2)
    cube = {(18 + x, y, z): RED for x, y, z in np.ndindex(2, 2, 2)}
    assert colored(large) == {(16, 0, 0): BLUE, **cube}


def test_topple_lays_the_top_to_the_west_on_the_floor():
    it = Sculpture(height=2)
    it.box((5, 0, 3), (6, 1, 4), RED)
    it.box((6, 20, 3), (7, 21, 4), BLUE)
    it.topple()
    assert colored(it) == {(31, 0, 3): RED, (11, 1, 3): BLUE}


def test_mirror_replaces_the_right_half():
    it = Sculpture()
    it.picture("R.......B", INKS, (1, 0, 0))
    it.mirror()
    assert colored(it) == {(1, 0, 0): RED, (14, 0, 0): RED}


def test_too_many_colours_are_refused():
    it = Sculpture()
    for shade in range(255):
        it.box((0, 0, 0), (1, 1, 1), f"#0000{shade:02x}")
    with pytest.raises(InputError, match="255 colours"):
        it.box((0, 0, 0), (1, 1, 1), RED)
