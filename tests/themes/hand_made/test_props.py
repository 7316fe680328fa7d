"""Props from a model, and from a game's blocks."""

import numpy as np
import pytest

from levelsmith import InputError
from tests.themes.hand_made.made_builds import AIR, BRICK, theme_with, vox


def prop_of(folder, model, keys=""):
    theme = theme_with(folder, f'[props.own]\nfile = "own.vox"\n{keys}', own_vox=vox(model))
    return theme.props["own"]


def filled(prop):
    """The first and the last microvoxel, each as [y, z, x]."""
    cells = np.argwhere(prop.cells)
    return cells.min(0).tolist(), cells.max(0).tolist()


def test_a_model_keeps_each_voxel_and_stands_in_the_middle_of_its_footprint(tmp_path):
    model = np.random.default_rng(1).integers(1, 9, (20, 6, 18))
    prop = prop_of(tmp_path, model)
    assert prop.cells.shape == (32, 16, 32)
    assert filled(prop) == ([0, 5, 7], [19, 10, 24])
    pairs = set(zip(model.flat, prop.cells[:20, 5:11, 7:25].flat, strict=True))
    assert len(pairs) == len({color for _, color in pairs}) == 8


@pytest.mark.parametrize(
    ("keys", "first", "last"),
    [
        ("scale = 8", [0, 4, 0], [7, 11, 15]),
        ("scale = 32", [0, 7, 6], [1, 8, 9]),
        ('support = "wall"', [0, 0, 4], [3, 3, 11]),
        ('support = "ceiling"', [12, 6, 4], [15, 9, 11]),
        ("size = [2, 1, 1]", [0, 6, 12], [3, 9, 19]),
    ],
)
def test_a_models_scale_size_and_support_place_it(tmp_path, keys, first, last):
    assert filled(prop_of(tmp_path, np.ones((4, 4, 8), int), keys)) == (first, last)


def well(height):
    blocks = np.full((height, 3, 3), BRICK, object)
    blocks[:, 1, 1] = AIR
    return blocks


def test_a_piece_that_is_left_only_by_its_back_must_stand_free(tmp_path):
    niche = well(3)
    niche[:, 0, 1] = AIR
    text = '[props.back]\nfile = "back.schem"\n[props.front]\nfile = "front.schem"'
    tables = theme_with(tmp_path, text, back_schem=niche, front_schem=niche[:, ::-1]).props.tables
    assert not tables["back"].piece.is_left_in_front
    assert tables["front"].piece.is_left_in_front


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('file = "well.schem"', r"can get to \(1, 0, 1\) and never get out"),
        ('file = "rim.schem"\nsolid = false', "props.own.solid: .* placed as they are"),
        ('file = "rim.schem"\nscale = 4', "leave out `scale`"),
        ('file = "own.vox"\nscale = 2', "takes 10 x 1 x 1 cells.* a greater `scale`"),
        ('file = "own.vox"\nsize = [1, 1, 1]', r"its file needs \[2, 1, 1\]"),
        ('file = "own.vox"\nscale = 0', "props.own.scale"),
    ],
)
def test_a_bad_prop_is_refused(tmp_path, text, message):
    files = {"well_schem": well(3), "rim_schem": well(1), "own_vox": vox(np.ones((1, 1, 20), int))}
    with pytest.raises(InputError, match=message):
        theme_with(tmp_path, f"[props.own]\n{text}", **files)
