import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.core.errors import InputError
from levelsmith.voxel import Box, Desert, Dunes, HeightFunction, Walk, World
from levelsmith.voxel.mesh import corners
from levelsmith.voxel.mesh_region import mesh_model
from tests.pyramid.test_determinism import models_by_cell

TOGGLES = ("oases", "rocks", "ruins")
TERRAINS = {
    "dunes": Dunes(3),
    "high dunes": Dunes(3, {"dune_height": 30, "level": -20}),
    "flat": HeightFunction(lambda x, z: -1, arrays=True),
    "ridges": HeightFunction(lambda x, z: abs((x + z // 2) % 12 - 6), arrays=True),
}
DUNES = TERRAINS["dunes"]


def dressed(terrain=DUNES, seed=3, keep_clear=None, **settings):
    return World(terrain, [Desert(seed, terrain, {"density": 1, **settings}, keep_clear)])


def surface(terrain, x=-256, z=-256, side=512):
    box = Box((x, 0, z), (x + side, 1, z + side))
    heights = terrain.heights(box)
    return box.layers(int(heights.min()) - 6, int(heights.max()) + 20)


def changed(region, terrain):
    return region.voxels != terrain.voxels(region.box, region.palette)


def of_kind(region, *kinds):
    return region.palette.table(lambda material: material.kind in kinds)[region.voxels] == 1


def made_of(region, name):
    return region.voxels == region.palette.value(name)


@pytest.fixture(scope="module", params=TERRAINS)
def land(request):
    terrain = TERRAINS[request.param]
    return terrain, dressed(terrain, seed=request.param).region(*surface(terrain))


def test_pools_are_contained_and_marked(land):
    _, region = land
    water, open_ = of_kind(region, "water"), of_kind(region, "air", "passable")
    for axis, step in [(0, 1), (1, 1), (1, -1), (2, 1), (2, -1)]:
        assert not (water & np.roll(open_, step, axis)).any()
    assert region.markers
    for marker in region.markers:
        x, y, z = marker.position
        assert (marker.kind, region.material((x, y, z)).name) == ("oasis", "water")
        assert region.material((x, y + 1, z)).kind in ("air", "passable")


def test_nothing_is_a_trap_and_every_pool_can_be_reached(land):
    terrain, region = land
    walk = Walk(region, (-1, terrain.height(-1, -1) + 1, -1))
    assert len(walk.cells()) > 0.95 * 512 * 512
    assert len(walk.cells(returning=False)) == 0
    assert all(walk.returns_from(marker.position) for marker in region.markers)


def test_nothing_floats(land):
    _, region = land
    filled = region.voxels != 0
    held = np.logical_and.accumulate(filled, axis=0)
    loose = {tuple(cell) for cell in np.argwhere(filled & ~held).tolist()}
    assert loose, "fronds and lintels should overhang"
    steps = list(itertools.product((-1, 0, 1), repeat=3))
    while loose:
        joined = [c for c in loose if any(held[c[0] + a, c[1] + b, c[2] + d] for a, b, d in steps)]
        assert joined
        held[tuple(np.transpose(joined))] = True
        loose.difference_update(joined)


def test_every_material_is_used_and_every_host_has_a_model():
    region = dressed().region(*surface(DUNES))
    assert all(made_of(region, material.name).any() for material in Desert.materials)
    hosts = region.palette.table(lambda material: material.host)[region.voxels]
    assert hosts.sum() == len(region.microvoxels.cells)
    names = {model.name.split(".")[0] for model in region.microvoxels.models}
    assert {"palm_crown", "reeds", "obelisk", "whole_column_5", "fallen_column"} <= names


def test_props_mesh_into_few_faces():
    models, cells, model, _ = dressed().region(*surface(DUNES)).microvoxels
    quads = np.array([len(corners(mesh_model(each))) for each in models])
    _, chunk = np.unique(cells // 16, axis=0, return_inverse=True)
    assert np.bincount(chunk.ravel(), quads[model]).max() < 6000


@pytest.mark.parametrize(("x", "z"), [(-128, -128), (10**9, -(10**9))])
def test_shuffled_chunks_on_many_threads_equal_one_region(x, z):
    box = Box((x, -16, z), (x + 320, 32, z + 320))
    whole, world = dressed().region(*box), dressed()
    order = list(itertools.product(*(range(a // 16, b // 16) for a, b in zip(*box, strict=True))))
    random.Random(0).shuffle(order)
    with ThreadPoolExecutor(6) as pool:
        chunks = list(pool.map(lambda at: world.chunk(*at), order))
    markers, models = [], {}
    for chunk in chunks:
        assert (chunk.voxels == whole.voxels[chunk.box.slices(box.lo)]).all()
        markers += chunk.markers
        models |= models_by_cell(chunk)
    assert markers
    assert sorted(markers, key=lambda marker: marker.position) == whole.markers
    assert models == models_by_cell(whole)


def test_single_layers_equal_one_region():
    terrain = TERRAINS["flat"]
    box, world = surface(terrain), dressed(terrain)
    whole = world.region(*box)
    for y, layer in enumerate(whole.voxels, box.lo[1]):
        assert (world.region(*box.layers(y, y + 1)).voxels[0] == layer).all()


def test_each_toggle_changes_only_its_own_voxels():
    box = surface(DUNES, side=384)
    everything = dressed().region(*box)
    owners = np.zeros(box.shape, np.uint8)
    for toggle, material in zip(TOGGLES, ("water", "outcrop", "ruin_wall"), strict=True):
        without = dressed(**{toggle: False}).region(*box)
        own = without.voxels != everything.voxels
        assert made_of(everything, material).any()
        assert not made_of(without, material).any()
        assert not changed(without, DUNES)[own].any()
        owners += own
    assert (owners == changed(everything, DUNES)).all()


def test_density_and_seed():
    box = surface(DUNES)

    def dressing(**settings):
        return changed(dressed(**settings).region(*box), DUNES)

    assert not dressing(enabled=False).any()
    assert not dressing(density=0).any()
    assert 0 < 2 * dressing(density=0.2).sum() < dressing().sum()
    assert (dressing(seed=4) & dressing()).sum() < dressing().sum() / 4


def test_the_box_to_keep_clear_has_bare_ground_around_it():
    box, clear = surface(DUNES), Box((-90, 500, -70), (85, 501, 101))
    around = clear.grown(16, 0, 16).layers(-100, 100).slices(box.lo)
    assert changed(dressed().region(*box), DUNES)[around].any()
    kept = changed(dressed(keep_clear=clear).region(*box), DUNES)
    assert kept.any()
    assert not kept[around].any()


@pytest.mark.parametrize(
    "terrain",
    [
        HeightFunction(lambda x, z: 2 * (x % 9), arrays=True),
        HeightFunction(lambda x, z: 0, arrays=True, bottom=-1),
    ],
)
def test_cliffs_and_thin_ground_stay_bare(terrain):
    assert not changed(dressed(terrain).region(*surface(terrain, side=256)), terrain).any()


def test_a_slope_as_steep_as_a_stair_gets_grounded_rocks_alone():
    terrain = HeightFunction(lambda x, z: x, arrays=True)
    region = dressed(terrain).region(*surface(terrain, 0, 0, 128))
    new = changed(region, terrain)
    assert new.any()
    assert (new == made_of(region, "outcrop") | made_of(region, "outcrop_seam")).all()
    filled = region.voxels != 0
    assert (filled[1:] <= filled[:-1]).all()
    assert len(Walk(region, (127, 128, 127)).cells(returning=False)) == 0


def test_a_tomb_has_a_dressed_desert_that_keeps_away_from_it():
    settings = {"shape": {"height": 64}, "desert": {"density": 1}}
    world = pyramid.create_world(7, settings)
    bare = pyramid.create_world(7, {**settings, "desert": {"enabled": False}})
    box = world.bounds.grown(100, 0, 100).layers(-6, 30)
    differs = world.region(*box).voxels != bare.region(*box).voxels
    assert differs.any()
    assert not differs[world.bounds.grown(16, 99, 16).slices(box.lo)].any()


def test_bad_settings_are_refused():
    with pytest.raises(InputError, match="oases"):
        Desert(1, DUNES, {"oasis": False})
    with pytest.raises(InputError, match="from 0 to 1"):
        Desert(1, DUNES, {"density": 2})
