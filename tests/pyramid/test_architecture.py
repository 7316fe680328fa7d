import collections
import itertools

import numpy as np
import pytest

from levelsmith import InputError, pyramid
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.phases import PHASES
from levelsmith.voxel import Box
from tests.pyramid.extremes import pitch, settings_of


def names_in(region, box):
    values = np.unique(region.voxels[box.slices(region.origin)])
    return {region.palette.materials[value].name for value in values}


def places(world, kind):
    return [place for place in world.places if place.kind == kind]


def test_the_datum_is_the_highest_of_five_samples():
    plan = pyramid.create_world(
        1, terrain=lambda x, z: {(-128, 128): 9, (5, 5): 30}.get((x, z), 2)
    ).plan
    assert (plan.ground_y, plan.apex_y, plan.base_y) == (9, 49, -79)


def test_the_body_follows_the_half_width_function():
    settings = {"shape": {"half_width": 70}, "exterior": {"ruin": 0}}
    world = pyramid.create_world(1, settings)
    plan, mass = world.plan, world.whole(until="mass")
    is_stone = mass.palette.table(lambda material: "stone" in material.tags)
    for y in range(mass.box.lo[1], mass.box.hi[1]):
        half = min(plan.apex_y - y, 70) if y >= plan.foundation_y else -1
        assert max(plan.half_at(y), -1) == max(half, -1)
        assert is_stone[mass.voxels[y - mass.origin[1]]].sum() == max(2 * half + 1, 0) ** 2


def test_chunks_off_the_body_are_rejected_cheaply(world):
    high_corner = Box((100, 20, 100), (116, 36, 116))
    assert high_corner.meets(world.bounds)
    assert not world.monument.touches(high_corner)
    assert not world.monument.touches(Box((500, 0, 0), (516, 16, 16)))
    assert world.monument.touches(world.plan.apron)


def test_strata_rise_in_order_with_dithered_boundaries(world):
    plan, mass = world.plan, world.whole(until="mass")
    layers = [
        names_in(mass, plan.box((-9, y, -9), (9, y, 9))) for y in range(plan.base_y, plan.ground_y)
    ]
    assert [names for names, _ in itertools.groupby(layers)] == [
        {"granite"}, {"granite", "rock"}, {"rock"}, {"rock", "sandstone"}, {"sandstone"},
    ]  # fmt: skip


def test_the_casing_is_weathered_and_reaches_16_below_the_ground(world, tomb):
    plan = world.plan

    def on_north_face(y):
        half = plan.half_at(y)
        return names_in(tomb, plan.box((-half, y, -half), (half, y, -half)))

    assert on_north_face(plan.ground_y - 16) <= {"casing", "casing_worn"}
    assert on_north_face(plan.ground_y - 17) == {"sandstone"}
    above = set().union(*map(on_north_face, range(plan.ground_y, plan.apex_y)))
    assert {"casing_band", "casing_cracked", "air"} <= above


@pytest.mark.parametrize(("least", "most", "layers"), [(1, 1, 16), (1, 3, 8), (3, 8, 4)])
def test_floors_align_to_their_pitch_and_narrow_upward(least, most, layers):
    world = pyramid.create_world(1, {"floors": {"per_chunk_min": least, "per_chunk_max": most}})
    plan = world.plan
    assert plan.floors[0] - plan.base_y in range(16, 16 + layers)
    assert plan.floors == tuple(range(plan.floors[0], plan.ground_y - layers + 1, layers))
    assert plan.floors[0] % layers == 0
    radii = [world.floor(index).radius for index in range(len(plan.floors))]
    assert radii == sorted(radii, reverse=True)
    assert radii[0] > radii[-1] >= 2


@pytest.fixture(scope="module")
def many():
    return [pyramid.create_world(seed) for seed in range(30)]


def floors_of(world):
    return [world.floor(index) for index in range(len(world.plan.floors))]


def test_rooms_are_drawn_by_depth_and_most_tombs_have_every_kind(many):
    complete = 0
    for world in many:
        depths = collections.defaultdict(list)
        for floor in floors_of(world):
            assert len(floor.rooms) <= 24
            for room in floor.rooms:
                depths[room.kind.name].append(floor.depth)
        complete += len(depths) == 5
        assert min(depths["pit_room"] + depths["treasure_vault"]) >= 0.5
    assert complete >= 27


def test_each_pair_of_floors_has_one_to_three_stairs(many):
    counts = {len(floor.stairs) for world in many for floor in floors_of(world)[:-1]}
    assert counts == {1, 2, 3}


def test_rubble_thins_with_depth_and_the_lowest_floor_has_no_pit(many):
    def share(index, kind):
        return np.mean([(world.floor(index).cells == kind).mean() for world in many])

    assert share(-1, maze.RUBBLE) > share(3, maze.RUBBLE) > share(0, maze.RUBBLE) > 0
    assert share(1, maze.PIT) > share(0, maze.PIT) == 0


def test_complexity_narrows_cells_and_braids_in_loops():
    def measures(complexity):
        world = pyramid.create_world(1, {"floors": {"complexity": complexity, "room_density": 0}})
        floor = world.floor(0)
        loops = (floor.links == maze.OPEN).sum() - (floor.cells != maze.BLOCKED).sum() + 1
        return world.plan.cell_pitch, loops

    (wide, few), (narrow, more) = measures(0), measures(1)
    assert (wide, narrow) == (11, 8)
    assert 0 < few < more


@pytest.mark.parametrize("complexity", [0, 1])
@pytest.mark.parametrize("room_density", [0, 1])
def test_no_layout_has_an_isolated_cell(complexity, room_density):
    overrides = [f"floors.complexity={complexity}", f"floors.room_density={room_density}"]
    settings = pyramid.Settings.parse(settings_of([*overrides, "shape.height=96", *pitch(4)]))
    for floor in (f for seed in range(60) for f in floors_of(pyramid.create_world(seed, settings))):
        east, south = np.isin(floor.links, [maze.OPEN, maze.DOOR, maze.INSIDE]).tolist()
        left = {tuple(cell) for cell in np.argwhere(floor.cells != maze.BLOCKED).tolist()}
        frontier = [left.pop()]
        for r, c in frontier:
            ways = [(r, c + 1, east[r][c]), (r + 1, c, south[r][c])]
            ways += [(r, c - 1, east[r][c - 1]), (r - 1, c, south[r - 1][c])]
            found = {(row, column) for row, column, is_open in ways if is_open} & left
            left -= found
            frontier += found
        assert not left


def test_a_tall_room_has_no_slab_over_it(world, tomb):
    tall = [room for room in places(world, "room") if room.room_kind == "tall_room"]
    assert tall
    for room in tall:
        x, y, z = room.position
        assert names_in(tomb, Box.spanning((x, y, z), (x, y + 2 * world.plan.pitch - 3, z))) == {
            "air"
        }


def model_at(tomb, cell):
    models, cells, model, turn = tomb.microvoxels
    [record] = np.flatnonzero((cells == cell).all(axis=1))
    return models[model[record]].turned(turn[record]) != 0


def test_a_pit_has_a_flush_quarter_cover_and_lands_on_open_corridor(world, tomb):
    assert places(world, "pit")
    for pit in places(world, "pit"):
        x, y, z = pit.hole
        assert tomb.material(pit.hole).name == "cracked_slab"
        assert model_at(tomb, pit.hole).mean(axis=(1, 2)).tolist() == [0] * 12 + [1] * 4
        shaft = Box.spanning((x - 1, y - 1, z - 1), (x + 1, y + 1 - world.plan.pitch, z + 1))
        assert names_in(tomb, shaft) == {"air"}
        assert tomb.material((x, y - world.plan.pitch, z)).firm


def test_a_secret_panel_is_thin_and_spans_a_real_passage(world, tomb):
    assert places(world, "secret_passage")
    for secret in places(world, "secret_passage"):
        (x, y, z), (dx, dz) = secret.position, secret.facing
        column = Box.spanning((x + dx, y, z + dz), (x + dx, y + world.plan.pitch - 3, z + dz))
        assert names_in(tomb, column.grown(dz, 0, dx)) == {"secret_panel"}
        assert tomb.material((x + 2 * dx, y, z + 2 * dz)).kind == "air"
        through = model_at(tomb, column.lo).sum(axis=2 if dx else 1)
        assert (through == 4).all()


def test_the_liner_faces_cut_terrain_and_leaves_the_strata():
    world = pyramid.create_world(1, terrain=lambda x, z: 12 if 30 < z < 70 else 0)
    before, after = world.whole(until="seal"), world.whole(until="liner")
    changed = before.voxels != after.voxels
    terrain = before.palette.table(lambda material: "terrain" in material.tags)
    assert changed.any()
    assert terrain[before.voxels[changed]].all()
    wall = world.plan.at(world.plan.apron.hi[0], 5, world.plan.apron.lo[2] + 9)
    assert (before.material(wall).name, after.material(wall).name) == ("hardpan", "masonry")


def test_until_stops_after_a_phase(world):
    air = [
        (world.region(*world.plan.section(-60, 10), until=phase).voxels == 0).sum()
        for phase in PHASES
    ]
    assert air[0] < air[1] < air[3]
    with pytest.raises(InputError, match="did you mean liner"):
        world.chunk(0, 0, 0, until="linr")


def test_places_come_from_the_plan_and_match_the_markers(world, tomb):
    things = ("torch", "brazier", "spawn", "oasis")
    assert set(world.places) == {marker for marker in tomb.markers if marker.kind not in things}
