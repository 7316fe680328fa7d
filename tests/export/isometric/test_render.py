import numpy as np
import pytest

import levelsmith
from levelsmith.export.isometric import Direction, render
from levelsmith.voxel import Marker
from tests.export.voxels.samples import (
    DECOR,
    LAVA,
    MOSS,
    STONE,
    WATER,
    hook,
    lopsided,
    placed,
    region_of,
)

OVERHEAD = Direction(0, 90)


def cell_middles(image, rows, columns):
    y, x = np.indices((rows, columns)) + 0.5
    rows, columns = (y * image.height / rows).astype(int), (x * image.width / columns).astype(int)
    return np.asarray(image).astype(int)[rows, columns]


def test_views_from_above_and_from_the_south_are_not_mirrored():
    voxels = np.random.default_rng(4).choice([STONE, MOSS], (5, 7, 11))
    for eye, face in ((OVERHEAD, voxels[-1]), (Direction(0, 0), voxels[::-1, -1])):
        pixels = cell_middles(render(region_of(voxels), (220, 220), eye=eye), *face.shape)
        assert np.array_equal(pixels[..., 1] > 2 * pixels[..., 0], face == MOSS)


def test_a_solid_is_drawn_without_cracks():
    voxels = np.random.default_rng(5).choice([STONE, MOSS], (9, 9, 9))
    alpha = np.asarray(render(region_of(voxels, (60, -4, -4)), (200, 200)))[..., 3]
    solid_rows = [row[np.flatnonzero(row == 255)[0] :] for row in alpha if row.max() == 255]
    assert len(solid_rows) > 150
    assert all((np.diff(row.astype(int)) <= 0).all() for row in solid_rows)


@pytest.mark.parametrize("turn", range(4))
def test_a_model_shows_its_own_shape_and_colours(turn):
    voxels = np.array([[[STONE]], [[DECOR]]])
    region = region_of(voxels, microvoxels=placed(hook(), [(0, 1, 0)], [turn]))
    red, green, blue, _ = cell_middles(render(region, (260, 260), eye=OVERHEAD), 16, 16).T
    seen = ((blue > 2 * green) * 1 + (blue > 2 * red) * 2).T
    assert np.array_equal(seen, hook().turned(turn).max(axis=0))


def test_shadows_fall_away_from_the_sun_and_a_ceiling_removes_them():
    voxels = np.zeros((7, 15, 15))
    voxels[0], voxels[:, 5:10, 7] = MOSS, MOSS
    views = {"eye": OVERHEAD, "sun": Direction(90, 45)}
    green = cell_middles(render(region_of(voxels), (150, 150), **views), 15, 15)[7, :, 1]
    assert green[3] < 0.75 * green[11]
    cut = render(region_of(voxels), (150, 150), ceiling=np.ones((15, 15), int), **views)
    green = cell_middles(cut, 15, 15)[7, :, 1]
    assert green[3] == pytest.approx(green[11], rel=0.15)


def test_what_lies_under_water_shows_through():
    voxels = np.array([[[STONE, LAVA]], [[WATER, WATER]]])
    ((stone, lava),) = cell_middles(render(region_of(voxels), (64, 64), eye=OVERHEAD), 1, 2)
    assert stone[2] > stone[0] + 50
    assert lava[0] > stone[0] + 20


def test_bad_sizes_are_refused():
    with pytest.raises(levelsmith.InputError, match="8 to 4096"):
        render(lopsided(), (5000, 100))
    with pytest.raises(levelsmith.InputError, match="the ceiling is"):
        render(lopsided(), (100, 100), ceiling=np.zeros((2, 2), int))


def test_a_torch_shows_its_flame_by_the_wall_behind_it():
    torch = Marker("torch", (0, 1, 0), {"facing": (-1, 0)})
    region = region_of(np.array([[[STONE]], [[0]]]), markers=[torch])
    red, _, blue, _ = cell_middles(render(region, (260, 260), eye=OVERHEAD), 16, 16).T
    columns, _ = np.nonzero((red > 220) & (blue < 150))
    assert set(columns) == {10, 11, 12, 13}


def test_with_a_glow_the_ground_is_warm_where_it_is_lit_and_cool_elsewhere():
    voxels = np.zeros((2, 4, 12))
    voxels[0] = STONE
    region, glow = region_of(voxels), np.zeros(voxels.shape, np.uint8)
    glow[1, :, :4] = 14
    day, night = (
        cell_middles(render(region, (240, 80), eye=OVERHEAD, glow=each), 4, 12)[1]
        for each in (None, glow)
    )
    red, _, blue = (night[:, :3] / day[:, :3]).T
    assert red[1] > max(blue[1], 1)
    assert red[10] < blue[10] < 1
    with pytest.raises(levelsmith.InputError, match="the glow is"):
        render(region, (240, 80), glow=glow[:1])
