import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError, pyramid, save
from levelsmith.voxel import (
    Box,
    DetailGenerator,
    HeightFunction,
    Item,
    Marker,
    Material,
    Palette,
    Region,
    World,
    light_of,
    load,
    sky_below,
)
from levelsmith.voxel.mesh import shades
from levelsmith.voxel.mesh_region import mesh_box
from tests.export.voxels.samples import small_tomb
from tests.voxel.helpers import sketched_world

MATERIALS = {
    "#": Material("stone", "#808080"),
    "~": Material("water", "#2050c0", kind="water"),
    "w": Material("web", "#ffffff", kind="passable"),
    "p": Material("vase", "#ffffff", host=True),
    "|": Material("panel", "#ffffff", host=True, screens=True),
    "^": Material("lava", "#ff6000", kind="lava", light=15),
    "e": Material("ember", "#ff8000", host=True, light=6),
}
PALETTE = Palette(MATERIALS.values(), [Item("torch", "#ffc040", light=9), Item("coin", "#ffff00")])
DARK = {"stone", "panel", "lava"}


def obvious_light(region, dark, sky_above=True):
    """Every cell takes its brightest neighbour less one, again and again."""
    clear = np.array([each.name not in dark for each in region.palette.materials])[region.voxels]
    sky = 15 * (np.logical_and.accumulate(clear[::-1])[::-1] & sky_above)
    glow = np.array([each.light for each in region.palette.materials])[region.voxels]
    for marker, item in itertools.product(region.markers, region.palette.items):
        if marker.kind == item.name and clear[cell := region.index(marker.position)]:
            glow[cell] = max(glow[cell], item.light)
    channels = []
    for levels in (sky.astype(np.int8), glow.astype(np.int8)):
        for _ in range(16):
            padded = np.pad(levels, 1)
            beside = [np.roll(padded, step, axis) for step in (1, -1) for axis in range(3)]
            levels = np.maximum(levels, (np.max(beside, axis=0)[1:-1, 1:-1, 1:-1] - 1) * clear)
        channels.append(levels * clear)
    return np.array([*channels, clear], np.uint8)


def stacked(light):
    return np.array(light[1:], np.uint8)


def by_chunks(world, box):
    """The box's light, put together from chunks that are asked for in a shuffled order."""
    corners = list(itertools.product(*map(range, box.lo, box.hi, (16, 16, 16))))
    random.Random(1).shuffle(corners)
    found = np.zeros((3, *box.shape), np.uint8)
    for corner in corners:
        light = world.light(corner, np.add(corner, 16))
        found[:, *light.box.slices(box.lo)] = stacked(light)
    return found


def side_view(*rows):
    """A region one cell deep. `t` is a torch."""
    values = {letter: PALETTE.value(each.name) for letter, each in MATERIALS.items()}
    cells = np.array([list(row) for row in rows[::-1]])
    voxels = np.vectorize(lambda letter: values.get(letter, 0))(cells).astype(np.uint8)[:, None]
    torches = [Marker("torch", (x, y, 0)) for y, x in np.argwhere(cells == "t").tolist()]
    return Region.holding(Box((0, 0, 0), (*cells.shape[::-1], 1)), voxels, PALETTE, {}, torches)


def picture(levels):
    return ["".join(f"{level:x}" for level in row) for row in levels[::-1, 0]]


class Pasted(DetailGenerator):
    """Puts a finished region into a world."""

    materials, items = PALETTE.materials, PALETTE.items

    def __init__(self, region):
        self.region = region

    def touches(self, box):
        return box.meets(self.region.box)

    def detail(self, canvas):
        values = np.uint8([canvas.palette.value(each.name) for each in PALETTE.materials])
        part = self.region.voxels[canvas.box.slices(self.region.origin)]
        canvas.voxels[self.region.box.slices(canvas.box.lo)] = values[part]
        canvas.marker_sources += self.region.marker_sources


class Dug(DetailGenerator):
    def __init__(self, hole):
        self.hole = hole

    def touches(self, box):
        return box.meets(self.hole)

    def detail(self, canvas):
        canvas.voxels[self.hole.slices(canvas.box.lo)] = 0


def random_region(box, seed, stone):
    draws = np.random.default_rng(seed)
    rare = 3 / max(box.volume, 100)
    chances = np.array([1 - stone, stone, 0.02, 0.02, 0.02, 0.02, rare, rare])
    voxels = draws.choice(8, box.shape, p=chances / chances.sum()).astype(np.uint8)
    cells = draws.integers(box.lo, box.hi, (6, 3)).tolist()
    markers = [Marker(("torch", "coin")[i % 3 == 0], tuple(cell)) for i, cell in enumerate(cells)]
    return Region.holding(box, voxels, PALETTE, {}, markers)


def flat(ground, **more):
    return HeightFunction(lambda x, z: ground, arrays=True, **more)


def test_the_sky_falls_undimmed_and_fades_sideways():
    light = light_of(side_view("##.#####", "..~..#..", "##w#.#..", "..p#####"))
    assert picture(light.sky) == ["00f00000", "defed000", "00f0c000", "def00000"]
    assert not light.glow.any()


@pytest.mark.parametrize(
    ("row", "glow"),
    [
        ("t.w~p......", "98765432100"),
        ("t..|...", "9870000"),
        ("^...............", "0edcba9876543210"),
        ("..e..#.", "4565400"),
        ("te^.", "de0e"),
    ],
)
def test_what_gives_light_and_what_stops_it(row, glow):
    assert picture(light_of(side_view(row), False).glow) == [glow]


@given(st.tuples(*[st.integers(1, 20)] * 3), st.integers(0, 999), st.sampled_from([0, 0.1, 0.5]))
def test_a_region_is_lit_as_the_obvious_way_lights_it(size, seed, stone):
    region = random_region(Box((-3, -3, -3), tuple(side - 3 for side in size)), seed, stone)
    above = np.random.default_rng(seed).random(region.box.shape[1:]) < 0.05
    assert np.array_equal(stacked(light_of(region, above)), obvious_light(region, DARK, above))


@pytest.mark.parametrize("stone", [0.03, 0.3])
def test_shuffled_chunks_of_a_random_world_are_lit_as_one_region(stone):
    box = Box((-16, -16, -16), (32, 32, 16))
    world = World(flat(20), [Pasted(random_region(box, 1, stone))])
    around = world.region(*box.grown(16, 16, 16))
    expected = obvious_light(around, {*DARK, "sand", "hardpan", "bedrock"})
    assert np.array_equal(by_chunks(world, box), expected[:, 16:-16, 16:-16, 16:-16])


def test_the_brightest_light_reaches_a_box_from_fourteen_cells_away():
    world = World(flat(99), [Pasted(side_view("^" + "." * 20))])
    assert [world.light((x, 0, 0), (x + 1, 1, 1)).at((x, 0, 0))[1] for x in (14, 15)] == [1, 0]


def test_shuffled_chunks_of_a_tomb_with_a_shaft_are_lit_as_one_region():
    tomb = pyramid.create_world(7, {"shape": {"height": 80}})
    _, y, _ = next(place.position for place in tomb.places if place.kind == "burial_chamber")
    shaft = Box((1, y + 2, 1), (2, 60, 2))
    world = World(tomb.terrain, [*tomb.generators, Dug(shaft)])
    box = Box((-16, y // 16 * 16, -16), (16, 48, 48))
    around = world.region(*box.grown(16, 16, 16))
    dark = {each.name for each in world.palette.materials if each.firm}
    expected = obvious_light(around, dark | {"lava", "secret_panel", "cracked_slab"})
    expected = expected[:, 16:-16, 16:-16, 16:-16]
    light = world.light(*box)
    assert np.array_equal(by_chunks(world, box), expected)
    assert np.array_equal(stacked(light), expected)
    assert light.at(shaft.lo)[0] == 15
    torches = [each.position for each in around.part(box).markers if each.kind == "torch"]
    assert {light.at(torch)[1] for torch in torches} == {13}
    assert any(x % 16 in (0, 15) or z % 16 in (0, 15) for x, _, z in torches)
    x, y, z = next(place.position for place in tomb.places if place.kind == "entrance")
    way_in = tomb.light((x, y + 1, z - 30), (x + 1, y + 2, z + 1)).sky.ravel()
    assert (way_in[0], way_in[-1]) == (0, 15)
    assert set(way_in) == set(range(16))


def test_a_tombs_panels_and_covers_stop_light_and_its_embers_shine(tmp_path):
    save(small_tomb(), tmp_path / "tomb.npz")
    tomb = load(tmp_path / "tomb.npz")
    light = light_of(tomb)
    assert np.array_equal(stacked(light), stacked(light_of(small_tomb())))
    for name, clear in (("secret_panel", False), ("cracked_slab", False), ("cobweb", True)):
        assert set(light.clear[tomb.voxels == tomb.palette.value(name)]) == {clear}
    assert set(light.glow[tomb.voxels == tomb.palette.value("ember")]) == {14}


def test_the_floor_under_a_panel_takes_each_sides_own_light():
    region = side_view("t.|..", "#####")
    light = light_of(region, False)
    region.voxels[1, 0, 2] = 0
    quads = mesh_box(region, Box((2, 0, 0), (3, 1, 1)), light)
    assert shades(quads[quads[:, 6] == 2]).glow.tolist() == [[8, 0, 0, 8]]


@pytest.mark.parametrize("height", [40, 5000, 10**9])
def test_a_roof_shades_from_any_height(height):
    roof = Box((0, height, 0), (40, height + 1, 40))
    world = World(flat(-1), [Pasted(Region(roof, np.ones(roof.shape, np.uint8), PALETTE))])
    sky = world.light((-1, 0, 20), (16, 1, 21)).sky.ravel()
    assert sky.tolist() == [*range(15, -1, -1), 0]


def test_ground_far_overhead_shades_and_a_generator_may_touch_every_height():
    assert not World(flat(0, bottom=-9)).light((0, -(10**9), 0), (4, 4 - 10**9, 4)).sky.any()
    world = sketched_world(lambda painter: painter.box(Box((0, 900, 0), (1, 901, 1)), "stone"))
    assert world.sky_above((0, 0, 0), (2, 1, 1)).tolist() == [[False, True]]


def test_an_edit_is_relit_and_the_sky_is_handed_down():
    upper, lower = side_view("###", "t.."), side_view("...", "...")
    assert not light_of(lower, sky_below(upper)).sky.any()
    upper.voxels[1, 0, 2], upper.voxels[0, 0, 0] = 0, PALETTE.value("stone")
    assert picture(light_of(lower, sky_below(upper)).sky) == ["def", "def"]
    assert not light_of(upper).glow.any()


def test_bad_input_is_named():
    region = side_view("...")
    with pytest.raises(InputError, match="sky_above is"):
        light_of(region, np.ones((3, 1), bool))
    with pytest.raises(InputError, match="does not cover"):
        light_of(region).at((-1, 0, 0))
    with pytest.raises(InputError, match="must lie beyond"):
        World(flat(0)).light((0, 0, 0), (0, 1, 1))
    region.palette = Palette([Material("sun", "#ffffff", light=16)])
    with pytest.raises(InputError, match="light of sun is 16"):
        light_of(region)
