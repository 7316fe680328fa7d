"""A toggle stops its own feature's drawing, and moves nothing else."""

import itertools

import numpy as np
import pytest

from levelsmith import pyramid
from tests.pyramid.extremes import settings_of

TOGGLES = [name for name, field in pyramid.Settings.fields() if field.annotation is bool]
BRAZIER = {"brazier", "ember"}
ANCHORED = {"torch", "spawn"}

# The only materials that each toggle may take away, and the only markers.
OWNED = {
    "exterior.accent_bands": ({"casing_band"}, set()),
    "floors.secret_passages": ({"air", "secret_panel"}, {"secret_passage"}),
    "fluids.lake": ({"water"}, {"lake"}),
    "fluids.lava": ({"lava"}, {"lava"}),
    "fluids.basins": ({"water"}, set()),
    "torches.enabled": (BRAZIER, {"torch", "brazier"}),
    "torches.braziers": (BRAZIER, {"brazier"}),
    "spawner.enabled": (set(), {"spawn"}),
}
# Enough desert to hold an oasis, rocks and ruins.
DESERT = ((200, -8, -400), (1000, 30, 400))


def made(seed, toggle, value):
    world = pyramid.create_world(seed, settings_of([f"{toggle}={value}", "decor.density=1"]))
    return world, world.region(*DESERT) if toggle.startswith("desert.") else world.whole()


def names(region, mask):
    return {region.palette.materials[value].name for value in np.unique(region.voxels[mask])}


def models(region):
    shapes, cells, model, turn = region.microvoxels
    records = zip(cells.tolist(), model.tolist(), turn.tolist(), strict=True)
    return {tuple(cell): (shapes[number].name, turns) for cell, number, turns in records}


@pytest.mark.parametrize("seed", [7, 8])
@pytest.mark.parametrize("toggle", TOGGLES)
def test_toggle(toggle, seed):
    (world, on), (world_off, off) = made(seed, toggle, "true"), made(seed, toggle, "false")
    changed = on.voxels != off.voxels
    assert world.plan == world_off.plan
    assert changed.any() or on.markers != off.markers

    own_markers = set()
    if toggle in OWNED:
        own_materials, own_markers = OWNED[toggle]
        assert names(on, changed) <= own_materials
    elif toggle == "river.enabled":
        own_markers = {"bridge", "vault_door", "vault", "brazier"}
        reserved = np.zeros_like(changed)
        for box in (world.plan.grotto.grown(0, 4, 4), world.plan.vault.grown(1, 1, 1)):
            reserved[box.slices(on.origin)] = True
        assert not (changed & ~reserved).any()
    elif toggle.startswith("decor."):
        # Props give way to air and paint to stone, so no wall moves.
        assert (on.palette.firm[on.voxels] == off.palette.firm[off.voxels]).all()
        assert not names(on, changed) & {"gold", "water", "lava", "air", *BRAZIER}
    else:
        assert toggle.startswith("desert.")
        own_markers = {"oasis"}

    models_on, models_off = models(on), models(off)
    assert models_off.items() <= models_on.items()
    assert all(changed[on.index(cell)] for cell in models_on.keys() - models_off.keys())

    assert {marker.kind for marker in set(off.markers) - set(on.markers)} <= ANCHORED
    for marker in set(on.markers) ^ set(off.markers):
        if marker.kind not in own_markers:
            y, z, x = on.index(marker.position)
            beside = itertools.product((y - 1, y, y + 1), (z - 1, z, z + 1), (x - 1, x, x + 1))
            assert marker.kind in ANCHORED
            assert any(changed[cell] for cell in beside)


def test_the_desert_toggle_leaves_the_terrain_and_the_tomb():
    world = pyramid.create_world(7, {"desert": {"enabled": False}})
    bare = world.region(*DESERT)
    assert (bare.voxels == world.terrain.voxels(bare.box, world.palette)).all()
    dressed = pyramid.create_world(7)
    assert (world.region(*world.bounds).voxels == dressed.region(*world.bounds).voxels).all()
