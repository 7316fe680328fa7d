import itertools
import json
import runpy
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.core.errors import InputError
from levelsmith.core.settings.files import commented_toml
from levelsmith.pyramid.plan import WALL_BAND
from levelsmith.voxel import (
    Box,
    DetailGenerator,
    Enclosure,
    HeightFunction,
    Spawner,
    SpawnerSettings,
    World,
)
from tests.voxel.helpers import MATERIALS

EVERY_SPOT = {"density": 1, "bands": [[0, 25, ["bat"]]]}
SIDES = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
SHARES = {"air": 150, "web": 20, "stone": 15, "decor": 3, "cover": 3, "water": 3, "lava": 3}
FLAT = HeightFunction(lambda x, z: 0, arrays=True)


class Jumble(DetailGenerator):
    """Every kind of material at random, repeating every 32 cells."""

    materials = MATERIALS

    def __init__(self, seed):
        chances = np.array(list(SHARES.values())) / sum(SHARES.values())
        self.block = np.random.default_rng(seed).choice(len(SHARES), (32, 32, 32), p=chances)

    def touches(self, box):
        return True

    def detail(self, canvas):
        (x0, y0, z0), (x1, y1, z1) = canvas.box
        y, z, x = np.ogrid[y0:y1, z0:z1, x0:x1]
        values = np.array([canvas.palette.value(name) for name in SHARES])
        canvas.voxels[:] = values[self.block[y % 32, z % 32, x % 32]]


def is_spot(region, x, y, z):
    def kind(dx, dy, dz):
        return region.material((x + dx, y + dy, z + dz)).kind

    return (
        x % 2 == z % 2 == 0
        and region.material((x, y - 1, z)).firm
        and all(kind(dx, dy, dz) in ("air", "passable") for dx, dz in SIDES for dy in (0, 1))
        and all(kind(*step) != "lava" for step in itertools.product((-1, 0, 1), repeat=3))
    )


def spawns(region):
    found = [marker for marker in region.markers if marker.kind == "spawn"]
    return {marker.position: (marker.creature, marker.id) for marker in found}


def jumble(settings, seed=1, heights=range(-40, 40), enclosure=None):
    return World(FLAT, [Jumble(seed), Spawner(seed, heights, settings, enclosure)])


@pytest.mark.parametrize(("seed", "x", "z"), [(1, 0, 0), (2, -17, 7), (3, 10**9 + 1, -(10**9))])
@pytest.mark.parametrize("enclosed", [False, True])
def test_the_scan_finds_what_a_slow_search_does(seed, x, z, enclosed):
    enclosure = Enclosure((x, z), lambda y: 6 - y) if enclosed else None
    world = jumble(EVERY_SPOT, seed, range(-9, 10), enclosure)
    box = Box((x - 15, -12, z - 14), (x + 16, 13, z + 15))
    around = world.region(*box.grown(1, 1, 1))
    expected = {
        (cx, cy, cz)
        for cx, cy, cz in itertools.product(*map(range, *box))
        if -9 <= cy < 10
        and (not enclosed or max(abs(cx - x), abs(cz - z)) <= 6 - cy)
        and is_spot(around, cx, cy, cz)
    }
    assert len(expected) > 10
    assert set(spawns(world.region(*box))) == expected


def test_chunks_and_single_cells_hold_the_spawns_of_one_region():
    enclosure = Enclosure((1, -1), lambda y: 16 - y)
    world = jumble({"density": 1, "bands": [[0, 12, ["bat", "rat"]]]}, enclosure=enclosure)
    whole = world.region((-32, -32, -32), (32, 32, 32))
    chunks = [world.chunk(*at) for at in itertools.product(range(-2, 2), repeat=3)]
    markers = [marker for chunk in chunks for marker in chunk.markers]
    assert len(markers) > 100
    assert sorted(markers, key=lambda marker: marker.position) == whole.markers
    for marker in markers:
        assert world.region(*Box.spanning(marker.position, marker.position)).markers == [marker]


def test_density_only_adds_or_removes_and_the_seed_matters():
    def population(seed, **settings):
        world = World(FLAT, [Spawner(seed, range(1, 2), settings)])
        return spawns(world.region((-200, 0, -200), (200, 3, 200)))

    sparse, dense = population(7, density=0.25), population(7, density=1)
    assert sparse.items() < dense.items()
    assert 3.3 < len(dense) / len(sparse) < 4.7
    assert len(population(8, density=1).keys() & dense.keys()) < len(dense) / 10
    assert population(7, density=0) == population(7, enabled=False) == {}


def test_each_band_has_its_own_population():
    bands = [[0.25, 5, ["bat", "bat", "bat", "rat"]], [0.5, 0, ["ghost"]], [0.75, 20, ["troll"]]]
    world = jumble({"density": 1, "bands": bands}, heights=range(-128, 0))
    found = spawns(world.region((0, -140, 0), (128, 10, 128)))
    census = Counter(((-1 - y) // 32, name) for (_, y, _), (name, _) in found.items())
    assert set(census) == {(1, "bat"), (1, "rat"), (3, "troll")}
    assert 2.2 < census[1, "bat"] / census[1, "rat"] < 4
    assert 3.3 < census[3, "troll"] / (census[1, "bat"] + census[1, "rat"]) < 4.7


def test_it_changes_no_voxel_and_rejects_what_it_cannot_touch():
    world = jumble(EVERY_SPOT, enclosure=Enclosure((0, 0), lambda y: 20))
    bare = World(FLAT, [Jumble(1)])
    assert (world.chunk(0, 0, 0).voxels == bare.chunk(0, 0, 0).voxels).all()
    cells = [(20, 39, -20), (21, 0, 0), (0, 40, 0), (0, -41, 0), (0, 0, -21)]
    touched = [world.generators[1].touches(Box.spanning(cell, cell)) for cell in cells]
    assert touched == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("bands", "message"),
    [
        ([], "depths rise"),
        ([[0.5, 1, ["a"]], [0.2, 1, ["b"]]], "depths rise"),
        ([[1, 1, ["a"]]], "depths rise"),
        ([[0, -1, ["a"]]], "crowding"),
        ([[0, 1, []]], "name its creatures"),
        ([[0, 1]], "list of bands"),
        ([[float("nan"), 1, ["a"]]], "bands"),
        ("bats", "list of bands"),
    ],
)
def test_bad_bands_are_refused(bands, message):
    with pytest.raises(InputError, match=message):
        Spawner(1, range(9), {"bands": bands})


@pytest.mark.parametrize("heights", [range(0), range(0, 9, 2), range(-(10**30), 0)])
def test_bad_heights_are_refused(heights):
    with pytest.raises(InputError, match="heights"):
        Spawner(1, heights)


def test_bands_survive_a_settings_file():
    settings = SpawnerSettings.parse({"bands": [{"depth": 0, "crowding": 2, "creatures": ["é"]}]})
    assert SpawnerSettings.parse(tomllib.loads(commented_toml(settings))) == settings


@pytest.mark.parametrize("seed", [7, 8])
def test_a_tomb_is_safe_to_enter_and_worse_further_down(seed):
    world = pyramid.create_world(seed)
    plan, tomb = world.plan, world.whole()
    found = spawns(tomb)
    assert 150 < len(found) < 600
    for x, y, z in found:
        assert is_spot(tomb, x, y, z)
        assert y <= plan.floors[-1] + 1 < plan.ground_y
        assert max(abs(x), abs(z)) <= plan.half_at(y) - WALL_BAND
    ids = json.loads(json.dumps([identity for _, identity in found.values()]))
    assert len({identity for identity in ids if isinstance(identity, str)}) == len(found)
    upper = Counter(name for (_, y, _), (name, _) in found.items() if y > plan.floors[-2])
    lower = Counter(name for (_, y, _), (name, _) in found.items() if y < plan.floors[1])
    assert set(upper) == {"scarab", "cobra"}
    assert lower.most_common(1)[0][0] == "mummy"


@pytest.mark.parametrize("group", ["decor", "torches", "river", "desert"])
def test_a_toggle_changes_only_the_spawns_beside_its_voxels(group):
    settings = {"shape": {"height": 64}, "spawner": EVERY_SPOT}
    on = pyramid.create_world(5, settings).whole()
    off = pyramid.create_world(5, {**settings, group: {"enabled": False}}).whole()
    before, after = spawns(on), spawns(off)
    assert len(before.items() & after.items()) > 100
    for cell, _ in before.items() ^ after.items():
        near = Box.spanning(cell, cell).grown(1, 1, 1).slices(on.origin)
        assert (on.voxels[near] != off.voxels[near]).any()


def test_the_cave_example_populates_every_level(capsys):
    path = Path(__file__).parents[2] / "examples" / "cave_world.py"
    example = runpy.run_path(str(path), run_name="__main__")
    printed = capsys.readouterr().out
    assert all(name in printed for name in ("bat", "rat", "spider", "troll"))
    region = example["cave_world"](3).region((-41, -50, -41), (42, 4, 42))
    found = spawns(region.part(region.box.grown(-1, 0, -1)))
    assert {y for _, y, _ in found} == {-16, -32, -48}
    assert all(is_spot(region, *cell) for cell in found)
