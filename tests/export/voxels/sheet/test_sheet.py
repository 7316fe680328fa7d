import itertools
import json

import numpy as np
import pytest
from PIL import Image, ImageColor

import levelsmith
from levelsmith.export.isometric import Direction, render
from levelsmith.export.voxels.sheet import WIDEST_SHEET
from levelsmith.export.voxels.sheet.ground import ROOM_TINTS, TINTS
from levelsmith.export.voxels.sheet.levels import levels_of, markers_by_level
from levelsmith.export.voxels.sheet.maps import Key, map_card
from levelsmith.export.voxels.sheet.outline import outline_of
from levelsmith.export.voxels.sheet.symbols import SYMBOLS
from levelsmith.voxel import Desert, Dunes, Marker, TerrainSettings, World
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
    small_tomb,
)

OVERHEAD = Direction(0, 90)


def sheet(region, tmp_path):
    levelsmith.save(region, tmp_path / "sheet.png")
    with Image.open(tmp_path / "sheet.png") as image:
        return image.copy()


def where(image, color):
    """The (row, column) of each pixel of exactly this colour."""
    return np.argwhere((np.asarray(image) == ImageColor.getrgb(color)).all(axis=2))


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


def test_a_map_has_north_up_and_explains_what_it_shows():
    voxels = np.full((6, 30, 30), STONE)
    voxels[2:5, 1:-1, 1:-1] = 0
    voxels[1, 2:6, 22:28], voxels[1, 24:28, 2:6] = WATER, LAVA
    hall = {"room_kind": "hall", "lo": (2, 2, 2), "hi": (8, 5, 8)}
    markers = [Marker("room", (3, 2, 3), hall), Marker("pit", (25, 2, 25))]
    region, key = region_of(voxels, markers=markers), Key()
    _, level = levels_of(region, None)
    card = map_card(region, None, level, markers, 400, key)
    colors = ROOM_TINTS["hall"], TINTS["Water"], TINTS["Lava"], SYMBOLS["pit"].color
    quarters = [(where(card, color).mean(axis=0) > 200).tolist() for color in colors]
    assert quarters == [[False, False], [False, True], [True, False], [True, True]]
    assert key.tints.keys() == {"Passage", "Hall", "Water", "Lava"}
    assert key.symbols == {SYMBOLS["pit"]}


def test_a_torch_shows_its_flame_by_the_wall_behind_it():
    torch = Marker("torch", (0, 1, 0), {"facing": (-1, 0)})
    region = region_of(np.array([[[STONE]], [[0]]]), markers=[torch])
    red, _, blue, _ = cell_middles(render(region, (260, 260), eye=OVERHEAD), 16, 16).T
    columns, _ = np.nonzero((red > 220) & (blue < 150))
    assert set(columns) == {10, 11, 12, 13}


def test_a_map_leaves_out_a_torch_that_hangs_over_its_solid_stone():
    voxels = np.full((9, 30, 30), STONE)
    voxels[2:5, 1:15, 1:-1] = voxels[6:8, 20, 20] = 0
    region = region_of(voxels)
    for z, expected in ((20, set()), (10, {SYMBOLS["torch"]})):
        key, level = Key(), levels_of(region, None)[-1]
        map_card(region, None, level, [Marker("torch", (20, 6, z))], 400, key)
        assert key.symbols == expected


def test_the_maps_explain_gold_props_fluids_creatures_and_oases():
    def key_of(region):
        key, outline = Key(), outline_of(region)
        for level, markers in markers_by_level(region, levels_of(region, outline)).items():
            map_card(region, outline, level, markers, 492, key)
        return {*key.tints, *(symbol.label for symbol in key.symbols)}

    assert key_of(small_tomb()) >= {"Gold", "Furnishing", "Water", "Lava", "Creature", "Torch"}
    dunes = Dunes("7", TerrainSettings())
    desert = World(dunes, [Desert(7, dunes, {"density": 1})])
    assert key_of(desert.region((0, -12, 0), (256, 30, 256))) == {"Oasis", "Water"}


def test_each_marker_is_on_the_map_of_its_floor_and_stairs_have_two_ends():
    tomb = small_tomb()
    found = markers_by_level(tomb, levels_of(tomb, outline_of(tomb)))
    kinds = [[marker.kind for marker in markers] for markers in found.values()]
    assert len(found) == len(tomb.about["plan"]["floors"]) + 2
    assert {"entrance", "plaza", "descent"} <= set(kinds[0])
    assert "burial_chamber" in kinds[-1]
    for upper, lower in itertools.pairwise(kinds[1:]):
        assert upper.count("stair_down") == lower.count("stair") > 0
    rooms = [(level, m) for level, markers in found.items() for m in markers if m.kind == "room"]
    assert rooms
    assert all(level.title == f"Floor {room.floor}" for level, room in rooms)


def test_a_descent_with_a_foot_shows_as_a_stair_up_there():
    voxels = np.full((12, 9, 9), STONE)
    voxels[1:4, 1:-1, 1:-1] = voxels[7:10, 1:-1, 1:-1] = 0
    region = region_of(voxels, markers=[Marker("descent", (2, 7, 2), {"foot": (5, 1, 5)})])
    _, upper, lower = markers_by_level(region, levels_of(region, None)).values()
    assert (upper, lower) == (region.markers, [Marker("stair", (5, 1, 5))])


def test_a_tombs_sheet_shows_its_rooms_and_records_its_seed(tmp_path):
    tomb = small_tomb()
    image = sheet(tomb, tmp_path)
    assert json.loads(image.info["levelsmith"]) == tomb.about
    for kind in {marker.room_kind for marker in tomb.markers if marker.kind == "room"}:
        # More than its swatch in the legend.
        assert len(where(image, ROOM_TINTS[kind])) > 1000
    assert len(where(image, SYMBOLS["stair"].color)) > 100


def test_many_floors_fit_a_bounded_sheet(tmp_path):
    plan = {"center": [3, 3], "base_y": 0, "chamber_y": 1, "ground_y": 790, "apex_y": 799}
    plan |= {"half_width": 3, "floors": list(range(4, 780, 4))}
    image = sheet(region_of(np.ones((800, 7, 7)), about={"plan": plan}), tmp_path)
    assert WIDEST_SHEET * 0.9 < image.width <= WIDEST_SHEET
    assert image.height < 1.6 * WIDEST_SHEET


@pytest.mark.parametrize(
    "make",
    [
        lambda: region_of(np.zeros((1, 1, 1)), about={"seed": "пирамида\n<b>" * 40, "plan": 5}),
        lambda: region_of(np.full((1, 1, 900), WATER)),
        lambda: lopsided((10**9, 0, -(10**9))),
        lambda: small_tomb().part(small_tomb().box.grown(-60, 0, -60)),
    ],
)
def test_any_region_gets_a_sheet(make, tmp_path):
    region = make()
    image = sheet(region, tmp_path)
    assert json.loads(image.info["levelsmith"]) == region.about
    assert image.height < image.width * 1.2


def test_another_process_writes_the_same_bytes(levelsmith_command, tmp_path):
    extensions = "npz", "glb", "png"
    outputs = [part for each in extensions for part in ("-o", f"there.{each}")]
    arguments = "pyramid", "generate", "--seed", 7, "--set", "shape.height=80", *outputs
    assert levelsmith_command(*arguments, PYTHONHASHSEED="5").returncode == 0
    for each in extensions:
        levelsmith.save(small_tomb(), tmp_path / f"here.{each}")
        assert (tmp_path / f"here.{each}").read_bytes() == (tmp_path / f"there.{each}").read_bytes()
