import dataclasses
import itertools
import json

import numpy as np
import pytest

import levelsmith
from levelsmith.export.voxels.sheet.cards import WIDEST_SHEET
from levelsmith.export.voxels.sheet.ground import TINTS
from levelsmith.export.voxels.sheet.legend import ROOM_TINTS, Legend
from levelsmith.export.voxels.sheet.stack import Stack, listed_storeys, with_other_ends
from levelsmith.export.voxels.sheet.symbols import SYMBOLS
from levelsmith.voxel import Desert, Dunes, Marker, TerrainSettings, World
from tests.export.voxels.samples import LAVA, STONE, WATER, lopsided, region_of, small_tomb
from tests.export.voxels.sheet.pictures import KINDS, sheet, where


def test_a_map_has_north_up_and_explains_what_it_shows(tmp_path):
    voxels = np.full((6, 30, 30), STONE)
    voxels[2:5, 1:-1, 1:-1] = 0
    voxels[1, 2:6, 22:28], voxels[1, 24:28, 2:6] = WATER, LAVA
    hall = {"room_kind": "hall", "lo": (2, 2, 2), "hi": (8, 5, 8)}
    markers = [Marker("room", (3, 2, 3), hall), Marker("pit", (25, 2, 25))]
    image, texts = sheet(region_of(voxels, markers=markers), tmp_path)
    colors = ROOM_TINTS["hall"], TINTS["Water"], TINTS["Lava"], SYMBOLS["pit"].color
    # The legend is on the left half of the sheet.
    image = image.crop((image.width // 2, 0, *image.size))
    middle = np.median(where(image, TINTS["Passage"]), axis=0)
    quarters = [(np.median(where(image, color), axis=0) > middle).tolist() for color in colors]
    assert quarters == [[False, False], [False, True], [True, False], [True, True]]
    assert texts >= {"Passage", "Hall", "Water", "Lava", "Drop-pit"}
    assert not texts & {"Furnishing", "Open to below", "Stair up"}


@pytest.mark.parametrize(("z", "is_shown"), [(20, False), (10, True)])
def test_a_map_leaves_out_a_torch_that_hangs_over_its_solid_stone(z, is_shown, tmp_path):
    voxels = np.full((9, 30, 30), STONE)
    voxels[2:5, 1:15, 1:-1] = voxels[6:8, 20, 20] = 0
    torch = Marker("torch", (20, 6, z), {"facing": (1, 0)})
    _, texts = sheet(region_of(voxels, markers=[torch]), tmp_path)
    assert ("Torch" in texts) == is_shown


def test_a_desert_has_only_a_map_from_above(tmp_path):
    dunes = Dunes("7", TerrainSettings())
    desert = World(dunes, [Desert(7, dunes, {"density": 1})])
    _, texts = sheet(desert.region((0, -12, 0), (256, 30, 256)), tmp_path)
    assert texts >= {"From above", "Oasis", "Water"}
    assert "Floor 0" not in texts


def test_each_marker_is_on_the_map_of_its_floor_and_stairs_have_two_ends():
    tomb = small_tomb()
    found = Stack(listed_storeys(tomb)).markers_by_storey(with_other_ends(tomb.markers))
    kinds = [[marker.kind for marker in markers] for markers in found.values()]
    assert "burial_chamber" in kinds[0]
    assert {"entrance", "plaza", "descent"} <= set(kinds[-1])
    for lower, upper in itertools.pairwise(kinds):
        assert upper.count("stair_down") + upper.count("descent") == lower.count("stair") > 0
    rooms = [(storey, m) for storey, markers in found.items() for m in markers if m.kind == "room"]
    assert rooms
    assert all(storey.floor == room.floor for storey, room in rooms)


def test_a_tombs_sheet_needs_no_plan_and_records_its_seed(tmp_path):
    tomb = small_tomb()
    image, texts = sheet(tomb, tmp_path)
    assert json.loads(image.info["levelsmith"]) == tomb.about
    for kind in {marker.room_kind for marker in tomb.markers if marker.kind == "room"}:
        # More than its swatch in the legend.
        assert len(where(image, ROOM_TINTS[kind])) > 1000
    assert len(where(image, SYMBOLS["stair"].color)) > 100
    assert texts >= {"Tomb of seed 7", "From the south-east", "Takes 20 gold", "Start", "Goal"}
    assert texts >= {"Gold", "Furnishing", "Water", "Lava", "Creature", "Torch"}
    about = {key: tomb.about[key] for key in ("title", "seed", "storeys", "quest")}
    without_plan, _ = sheet(dataclasses.replace(tomb, about=about), tmp_path)
    assert without_plan.tobytes() == image.tobytes()


def test_kinds_of_room_get_different_tints_and_keep_them():
    legend = Legend()
    tints = [legend.room_tint(kind) for kind in ("hall", *KINDS)]
    assert len(set(tints)) == len(tints)
    assert legend.room_tint(KINDS[0]) == tints[1]


def test_many_floors_fit_a_bounded_sheet(tmp_path):
    storeys = [
        {"name": "a", "title": "A", "floor": y, "slab": y, "bottom": y} for y in range(0, 780, 4)
    ]
    image, _ = sheet(region_of(np.ones((800, 7, 7)), about={"storeys": storeys}), tmp_path)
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
    image, _ = sheet(region, tmp_path)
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
