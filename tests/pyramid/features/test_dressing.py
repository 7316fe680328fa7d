"""The dressing fills the tomb, tells its floors apart, and is never in the way."""

import collections
import functools
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from levelsmith import pyramid
from levelsmith.pyramid.features.dressing.furnishings import FURNISHINGS
from levelsmith.pyramid.features.dressing.looks import ROYAL_LOOK
from levelsmith.pyramid.floors import maze
from levelsmith.voxel import Box
from levelsmith.voxel.mesh_region import mesh_model
from tests.pyramid.extremes import extremes, pitch, settings_of

# A word in the name of everything that each toggle draws.
DRAWS = {
    "sarcophagi": ("sarcophagus",),
    "canopic_jars": ("canopic_jar",),
    "altars": ("altar",),
    "statues": ("statue", "colossus"),
    "vases": ("vase", "amphora"),
    "chests": ("chest",),
    "debris": ("stones", "potsherds", "bones"),
    "reliefs": ("relief", "winged_sun"),
    "murals": ("mural",),
    "columns": ("column",),
    "obelisks": ("obelisk",),
    "guardians": ("guardian",),
    "vines": ("vine",),
    "planks": ("planks", "shoring"),
    "cobwebs": ("cobweb",),
    "friezes": ("frieze",),
    "mosaics": ("mosaic",),
}
SPOILED = ("broken", "toppled", "rifled", "opened", "stripped", "flaked", "stump", "potsherds")
SMALL = ("shape.height=96", "shape.half_width=64", "floors.room_density=1", "decor.density=1")


def made(*overrides, seed=7):
    world = pyramid.create_world(seed, settings_of(overrides))
    return world, world.region(*world.bounds)


fully_dressed = functools.cache(lambda layers: made(*SMALL, *pitch(layers)))


def props(region):
    """The name and turn of the model in each cell."""
    models, cells, numbers, turns = region.microvoxels
    records = zip(cells.tolist(), numbers.tolist(), turns.tolist(), strict=True)
    return {tuple(cell): (models[number].name, turn) for cell, number, turn in records}


def names_in(region, box):
    return [name for name, _ in props(region.part(box)).values()]


def has(names, *words):
    return sum(map(bool, map(re.compile("|".join(words)).search, names)))


def materials(region, where=...):
    return {region.palette.materials[value].name for value in np.unique(region.voxels[where])}


@pytest.mark.parametrize("overrides", extremes(), ids=" ".join)
def test_playable_at_full_density(overrides):
    world = pyramid.create_world(11, settings_of([*overrides, "decor.density=1"]))
    assert pyramid.check(world).failures == ()


@pytest.mark.parametrize("layers", [4, 8, 16])
@pytest.mark.parametrize("complexity", [0, 0.33, 0.67, 1])
def test_lanes_stay_free_at_every_pitch(layers, complexity):
    # Without braziers, the corner of a room is a hollow that props could shut in.
    overrides = f"floors.complexity={complexity}", "torches.enabled=false"
    world, region = made(*SMALL, *pitch(layers), *overrides)
    assert pyramid.check(world).failures == ()
    solid = region.voxels == world.palette.value("decor")
    for floor in map(world.floor, range(len(world.plan.floors))):
        kept = []
        for kind, half in ((maze.CORRIDOR, 1), (maze.MOUTH, 2), (maze.PIT, 2), (maze.RUBBLE, 2)):
            for x, y, z in floor.middles(floor.cells == kind).tolist():
                kept.append(Box((x, y, z), (x + 1, y + 2, z + 1)).grown(half, 0, half))
        for room in floor.rooms:
            solid[room.core.slices(region.origin)] = False
            (x0, y, z0), (x1, _, z1) = room.box
            for along in range(2, x1 - x0, world.plan.cell_pitch):
                kept.append(Box((x0 + along, y, z0), (x0 + along + 3, y + 2, z1)))
                kept.append(Box((x0, y, z0 + along), (x1, y + 2, z0 + along + 3)))
        assert not any(solid[box.slices(region.origin)].any() for box in kept)


def test_every_toggle_is_tested():
    switches = {name for name, field in pyramid.Settings.fields() if field.annotation is bool}
    assert {name for name in switches if name.startswith("decor.")} == {
        f"decor.{name}" for name in ("enabled", *DRAWS)
    }


@pytest.mark.parametrize("layers", [4, 8])
@pytest.mark.parametrize("toggle", DRAWS)
def test_a_toggle_takes_away_all_of_its_own_and_nothing_else(toggle, layers):
    (_, on), (_, off) = fully_dressed(layers), made(*SMALL, *pitch(layers), f"decor.{toggle}=false")
    before, changed = props(on), on.voxels != off.voxels
    assert changed.any()
    others = {cell: each for cell, each in before.items() if not has(each[:1], *DRAWS[toggle])}
    assert props(off) == others
    if toggle in ("friezes", "mosaics"):
        assert all(name.startswith(DRAWS[toggle]) for name in materials(on, changed))
        assert materials(off, changed) <= {"granite", "rock", "sandstone", "paving"}
    else:
        assert changed.sum() == len(before) - len(others)


@pytest.mark.parametrize("toggle", ["floors.secret_passages", "torches.enabled", "fluids.basins"])
def test_other_toggles_leave_the_dressing_alone(toggle):
    def dressing(region):
        words = [word for each in DRAWS.values() for word in each]
        painted = region.palette.table(lambda material: has([material.name], "frieze", "mosaic"))
        placed = {cell: each for cell, each in props(region).items() if has(each[:1], *words)}
        return placed, np.flatnonzero(painted[region.voxels]).tolist()

    assert dressing(made(*SMALL, *pitch(8), f"{toggle}=false")[1]) == dressing(fully_dressed(8)[1])


def test_density_only_adds():
    bare, usual, full = (props(made(f"decor.density={each}")[1]) for each in (0, 0.5, 1))
    assert bare.items() < usual.items() < full.items()
    assert has([name for name, _ in bare.values()], "royal_sarcophagus")


def test_each_kind_of_room_has_its_own_centrepiece(world, tomb):
    centrepieces = {
        "hall": "column",
        "chamber": "sarcophagus",
        "tall_room": "colossus",
        "treasure_vault": "statue_jackal",
    }
    seen = set()
    for index in range(len(world.plan.floors)):
        for room in world.floor(index).rooms:
            names = names_in(tomb, room.core)
            seen.add(room.kind.name)
            if room.kind.name == "pit_room":
                assert set(names) <= {"vine.0.0.0", "vine.0.1.0"}
            else:
                assert has(names, centrepieces[room.kind.name])
    assert seen == {*centrepieces, "pit_room"}


def test_the_landmarks_are_dressed(world, tomb):
    plan = world.plan
    chamber = names_in(tomb, plan.burial_chamber)
    assert has(chamber, "royal_sarcophagus")
    assert len({name for name in chamber if "canopic_jar" in name}) == 4
    assert has(names_in(tomb, plan.vault), "statue_pharaoh")
    porch = collections.Counter(names_in(tomb, plan.apron.grown(0, 9, 0)))
    assert porch["guardian.0.0.0"] == 2
    assert has(porch, "winged_sun") == 5


@pytest.mark.parametrize("layers", [4, 8, 16])
def test_whole_columns_reach_the_ceiling(layers):
    _, region = fully_dressed(layers)
    placed = props(region)
    bases = [cell for cell, (name, _) in placed.items() if name.startswith("column_base")]
    assert bases
    for x, y, z in bases:
        while placed[x, y + 1, z][0] == "column_shaft":
            y += 1
        assert placed[x, y + 1, z][0].startswith("column_capital")
        assert region.material((x, y + 2, z)).firm


def test_upper_floors_are_looted_and_deep_ones_sealed(world, tomb):
    lowest, top = (names_in(tomb, world.floor(index).box) for index in (0, -1))
    assert has(lowest, *SPOILED, "planks", "shoring") == 0
    goods = [name for name in top if has([name], "vase", "amphora", "chest", "sarcophagus")]
    assert has(goods, *SPOILED) > len(goods) / 2
    assert has(lowest, "vase", "amphora", "chest")
    assert has(top, "planks", "shoring")


def test_floors_differ_in_colour_and_walls_keep_their_strata(world, tomb):
    colours = []
    for index in range(6):
        floor = world.floor(index)
        walls = tomb.part(floor.box.layers(floor.y + 1, floor.y + floor.headroom))
        assert not has(materials(walls), "frieze")
        paving = materials(tomb.part(floor.box.layers(floor.y, floor.y + 1)))
        (colour,) = (name.removeprefix("mosaic_") for name in paving if "mosaic" in name)
        assert f"frieze_{colour}" in materials(tomb.part(floor.box))
        colours.append(colour)
    assert len(set(colours)) == 6


@pytest.mark.parametrize("name", FURNISHINGS)
def test_a_prop_is_cheap_and_its_spoiled_form_fits_its_spot(name):
    furnishing = FURNISHINGS[name]
    forms = [make(ROYAL_LOOK) for make in (furnishing.whole, furnishing.spoiled) if make]
    cells = [{piece.offset for piece in prop.pieces} for prop in forms]
    assert cells[-1] <= cells[0]
    for prop in forms:
        assert max(2 * len(mesh_model(piece.model)) for piece in prop.pieces) <= 700


def test_the_prop_sheet(tmp_path):
    script = Path(__file__).parents[3] / "examples" / "prop_sheet.py"
    subprocess.run([sys.executable, script, tmp_path / "props.png"], check=True, timeout=100)
    assert len(Image.open(tmp_path / "props.png").getcolors()) > 100
