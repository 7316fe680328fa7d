"""A .vox, read back by three.js's VOXLoader."""

import json
import struct

import numpy as np
import pytest

import levelsmith
from levelsmith.core.errors import InputError
from levelsmith.quest.looks import item_color
from levelsmith.voxel import (
    Box,
    Dunes,
    Marker,
    Material,
    Model,
    Palette,
    Region,
    World,
)
from tests.export.voxels.keep import LADDER, QUEST, keep
from tests.export.voxels.samples import DECOR, hook, lopsided, placed, region_of, small_tomb

FLAME = "#ff9a24"


def packed(color):
    return int.from_bytes(bytes.fromhex(color[1:]) + b"\xff", "little", signed=True)


def chunks_of(path, wanted):
    data, at, found = path.read_bytes(), 20, []
    assert data[:20] == b"VOX " + struct.pack("<i4sii", 150, b"MAIN", 0, len(data) - 20)
    while at < len(data):
        name, size, _ = struct.unpack_from("<4sii", data, at)
        found += [data[at + 12 : at + 12 + size]] * (name == wanted)
        at += 12 + size
    assert at == len(data)
    return found


@pytest.fixture
def read_back(node, tmp_path):
    """Save a region as level.vox, and return the colour that three.js finds in each cell."""

    def read(region):
        path = tmp_path / "level.vox"
        levelsmith.save(region, path)
        (scene,) = node("read_vox.js", path)
        assert all(side % 2 == 0 and side <= 128 for size in scene["sizes"] for side in size)
        rows = np.fromfile(f"{path}.cells", np.int32).reshape(-1, 4)
        colors = np.zeros(region.box.shape, np.int32)
        if len(rows):
            cells = rows[:, :3]
            assert scene["drawn"] == [cells.min(0).tolist(), (cells.max(0) + 1).tolist()]
            assert np.abs(scene["drawn"]).max() <= 1000
            origin = json.loads(chunks_of(path, b"LVSM")[0])["origin"]
            x, y, z = within = (cells + np.subtract(origin, region.origin)).T
            assert within.min() >= 0
            colors[y, z, x] = rows[:, 3]
        assert np.count_nonzero(colors) == len(rows)
        return colors

    return read


def material_colors(region):
    table = [0, *(packed(each.color) for each in region.palette.materials[1:])]
    return np.array(table, np.int32)[region.voxels]


@pytest.mark.parametrize("origin", [(-5, 60, 58), (1_999_999_000, -17, -1_000_000_001)])
def test_a_lopsided_volume_reads_back(origin, read_back):
    region = lopsided(origin)
    region.voxels[0, 0, 0] = 0
    expected = material_colors(region)
    expected[region.voxels == DECOR] = packed("#ff00ff")
    expected[0, 0, 0] = packed(FLAME)
    assert np.array_equal(read_back(region), expected)


@pytest.mark.parametrize(
    "shape",
    [(3, 5, 255), (3, 5, 256), (3, 5, 257), (2, 257, 3), (257, 3, 2), (1, 1, 1), (2, 1, 2000),
     (1, 1999, 2), (2000, 2, 1)],
)  # fmt: skip
def test_every_size_reads_back(shape, read_back):
    region = region_of(np.random.default_rng(2).integers(0, 5, shape), (-7, 3, -100))
    assert np.array_equal(read_back(region), material_colors(region))


def test_nothing_but_air_still_loads(read_back):
    assert not read_back(region_of(np.zeros((3, 4, 5)))).any()


def test_a_tomb_reads_back_with_its_props_and_torches(read_back):
    tomb = small_tomb()
    found, expected = read_back(tomb), material_colors(tomb)
    models, cells, numbers, _ = tomb.microvoxels
    for cell, number in zip(cells.tolist(), numbers, strict=True):
        assert found[tomb.index(cell)] in map(packed, models[number].colors)
        expected[tomb.index(cell)] = found[tomb.index(cell)]
    torches = [marker.position for marker in tomb.markers if marker.kind == "torch"]
    for cell in torches:
        expected[tomb.index(cell)] = packed(FLAME)
    assert torches
    assert np.array_equal(found, expected)


def test_a_prop_has_the_colour_that_shows_not_that_of_its_core(read_back):
    cells = np.ones((16, 16, 16), np.uint8)
    cells[1:-1, 1:-1, 1:-1] = 2
    chest = placed(Model("chest", cells, ("#804000", "#ffd700")), [(0, 0, 0)], [0])
    assert read_back(region_of(np.full((1, 1, 1), DECOR), microvoxels=chest)) == packed("#804000")


def test_with_no_colour_left_props_and_torches_take_the_nearest(read_back):
    materials = [Material(f"grey{n}", "#" + f"{n:02x}" * 3) for n in range(253)]
    materials += [Material("pink", "#f010f0"), Material("lamp", "#ffffc0", light=9)]
    voxels, box = np.arange(256, dtype=np.uint8).reshape(1, 1, -1), Box((0, 0, 0), (256, 1, 1))
    torch, prop = Marker("torch", (0, 0, 0)), placed(hook(), [(1, 0, 0)], [0])
    region = Region.holding(box, voxels, Palette(materials), markers=[torch], microvoxels=prop)
    expected = material_colors(region)
    expected[0, 0, :2] = packed("#ffffc0"), packed("#f010f0")
    assert np.array_equal(read_back(region), expected)


def test_water_is_glass_and_lava_and_torches_glow(tmp_path):
    region, path = lopsided(), tmp_path / "level.vox"
    region.voxels[0, 0, 0] = 0
    levelsmith.save(region, path)
    (colors,), types = chunks_of(path, b"RGBA"), {}
    for material in chunks_of(path, b"MATL"):
        number, _, _, key, length = struct.unpack_from("<iii5si", material)
        assert key == b"_type"
        types["#" + colors[4 * number - 4 :][:3].hex()] = material[21 : 21 + length]
    special = {color: kind for color, kind in types.items() if kind != b"_diffuse"}
    assert special == {"#2060e0": b"_glass", "#ff6010": b"_emit", FLAME: b"_emit"}


def test_it_records_what_made_it_and_repeats_its_bytes(tmp_path):
    for name in ("a.vox", "b.vox"):
        levelsmith.save(lopsided(), tmp_path / name)
    assert (tmp_path / "a.vox").read_bytes() == (tmp_path / "b.vox").read_bytes()
    (record,) = chunks_of(tmp_path / "a.vox", b"LVSM")
    assert json.loads(record)["about"] == {"seed": "9007199254740993"}


@pytest.mark.parametrize(
    ("hi", "limit"),
    [
        *((hi, "holds 2,000 cells a side") for hi in [(1985, 1, 1), (1, 1985, 1), (1, 1, 1985)]),
        ((900, 900, 900), "the limit at one time is 300,000,000"),
    ],
)
def test_too_large_a_world_is_refused_before_a_voxel_is_made(hi, limit, tmp_path):
    class Unmade(Dunes):
        def voxels(self, *_):
            pytest.fail("voxels were made")

    with pytest.raises(InputError, match=limit):
        levelsmith.save(World(Unmade("7"), bounds=Box((0, 0, 0), hi)), tmp_path / "level.vox")
    assert not list(tmp_path.iterdir())


def test_a_region_of_more_voxels_than_a_file_holds_is_refused(tmp_path):
    box = Box((0, 0, 0), (1000, 501, 1000))
    region = Region(box, np.broadcast_to(np.uint8(0), box.shape), Palette([]))
    with pytest.raises(InputError, match="500,000,000 in all"):
        levelsmith.save(region, tmp_path / "level.vox")
    assert not list(tmp_path.iterdir())


def test_a_hand_built_level_shows_its_gates_ladder_and_pickups(read_back):
    region = keep()
    colors = read_back(region)
    wanted = {QUEST.gates[0].lo: "#a82a24", LADDER.lo: "#a87c44"}
    wanted |= {each.position: item_color(region.palette, each.item) for each in QUEST.pickups}
    for cell, color in wanted.items():
        assert colors[region.index(cell)] == packed(color)
