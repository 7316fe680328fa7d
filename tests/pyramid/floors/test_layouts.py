"""The rates and rules by which floors are laid out, and the room that they leave for a body."""

import dataclasses
import functools

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.pyramid.floors import maze
from levelsmith.voxel import Box
from tests.pyramid.extremes import pitch, settings_of


@functools.cache
def tombs(*overrides):
    """The floors of each of a dozen tombs."""
    worlds = (pyramid.create_world(seed, settings_of(overrides)) for seed in range(12))
    return [[world.floor(index) for index in range(len(world.plan.floors))] for world in worlds]


def floors(*overrides):
    return [floor for tomb in tombs(*overrides) for floor in tomb]


def links_between(floor, chosen):
    """The links that have a chosen cell at both ends."""
    east, south = floor.links
    return np.concatenate(
        [east[:, :-1][chosen[:, :-1] & chosen[:, 1:]], south[:-1][chosen[:-1] & chosen[1:]]]
    )


def is_air(region, box):
    return region.voxels[box.slices(region.origin)] == 0


def test_secrets_take_eight_in_a_hundred_walls_and_only_between_plain_corridors():
    links = np.concatenate([links_between(f, f.cells == maze.CORRIDOR) for f in floors()])
    secrets, walls = (links == maze.SECRET).sum(), (links == maze.WALL).sum()
    assert secrets / (secrets + walls) == pytest.approx(0.08, abs=0.01)
    assert secrets == sum((floor.links == maze.SECRET).sum() for floor in floors())


@pytest.mark.parametrize(("complexity", "share"), [(0, 0.01), (1, 0.06)])
def test_the_braid_reopens_its_share_of_the_walls(complexity, share):
    loops = walls = 0
    for floor in floors(f"floors.complexity={complexity}", "floors.room_density=0"):
        cells = floor.cells != maze.BLOCKED
        links = links_between(floor, cells)
        tree = cells.sum() - 1
        loops += (links == maze.OPEN).sum() - tree
        walls += len(links) - tree
    assert loops / walls == pytest.approx(share, rel=0.25)


def test_complexity_brings_more_pits():
    def share(complexity):
        chosen = floors(f"floors.complexity={complexity}", "floors.room_density=0")
        return np.mean([(floor.cells == maze.PIT).mean() for floor in chosen])

    assert share(1) > 3 * share(0) > 0


def test_room_density_brings_more_rooms_up_to_24_a_floor():
    none, few, many = (
        [len(floor.rooms) for floor in floors(f"floors.room_density={density}")]
        for density in (0, 0.2, 1)
    )
    assert 0 == sum(none) < sum(few) < sum(many)
    assert max(many) == 24


def test_a_room_is_two_or_three_cells_square_with_corridor_all_around():
    sizes = set()
    for floor in floors("floors.room_density=1"):
        padded = np.pad(floor.cells, 1, constant_values=maze.CORRIDOR)
        for room in floor.rooms:
            rows, columns = room.rect.slices(floor.radius)
            own = floor.cells[rows, columns]
            ringed = padded[rows.start : rows.stop + 2, columns.start : columns.stop + 2]
            sizes.add(own.shape)
            assert np.isin(ringed, [maze.ROOM, maze.ONE_DOOR_ROOM, maze.BLOCKED]).sum() == own.size
    assert sizes == {(2, 2), (3, 3)}


def test_tall_rooms_and_pit_rooms_take_their_cells_from_the_next_floor():
    seen = set()
    for tomb in tombs():
        for floor in tomb:
            for room in floor.rooms:
                step = {"tall_room": 1, "pit_room": -1}.get(room.kind.name)
                if step and floor.index + step >= 0:
                    other = tomb[floor.index + step]
                    assert room.rect.fits(other.radius)
                    assert (other.cells[room.rect.slices(other.radius)] == maze.BLOCKED).all()
                    seen.add(step)
    assert seen == {1, -1}


def test_a_tall_room_with_no_floor_above_becomes_a_hall():
    @pyramid.room(weight=10_000, tall=True)
    def shaft(room, painter):
        pass

    world = pyramid.create_world(1, {"floors.room_density": 1}, plugins=[shaft])
    assert {room.kind.name for room in world.floor(-1).rooms} == {"hall"}
    assert "shaft" in {room.kind.name for room in world.floor(0).rooms}


def test_a_preview_cannot_change_a_plan_or_a_layout(world):
    floor = world.floor(0)
    assert world.floor(0) is floor
    for thing, name in ((world.plan, "ground_y"), (floor, "rooms")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, name, None)
    for array in (floor.cells, floor.links):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


@pytest.fixture(scope="module", params=[4, 8, 16])
def carved(request):
    """A tomb at each pitch, and its masonry."""
    world = pyramid.create_world(3, settings_of(["shape.height=96", *pitch(request.param)]))
    return world, world.whole(until="liner")


def test_grids_line_up_on_the_axis_and_keep_six_cells_from_the_faces(carved):
    world, _ = carved
    plan = world.plan
    for index, y in enumerate(plan.floors):
        floor = world.floor(index)
        assert floor.cells.shape == (2 * floor.radius + 1,) * 2
        assert floor.middle(1, -2) == plan.at(plan.cell_pitch, y + 1, -2 * plan.cell_pitch)
        margin = plan.half_at(y + plan.pitch - 1) - (floor.box.hi[0] - 1 - plan.center[0])
        assert 6 <= margin < 6 + plan.cell_pitch


def test_corridors_are_three_wide_or_more_and_as_high_as_the_pitch_less_two(carved):
    world, masonry = carved
    layers = world.plan.pitch
    for index in range(len(world.plan.floors)):
        floor = world.floor(index)
        roofed = []
        for x, y, z in floor.middles(floor.cells == maze.CORRIDOR).tolist():
            assert masonry.material((x, y - 1, z)).firm
            way = Box((x - 1, y, z - 1), (x + 2, y + layers - 2, z + 2))
            assert is_air(masonry, way).all()
            roofed.append(masonry.material((x, y + layers - 2, z)).firm)
        # Pits open the rest.
        assert np.mean(roofed) > 0.8


def test_a_stair_rises_a_cell_a_step_under_three_clear_cells(carved):
    world, masonry = carved
    stairs = [place for place in world.places if place.kind == "stair" and place.floor >= 0]
    assert stairs
    for stair in stairs:
        (x, y, z), (top_x, top_y, top_z) = stair.position, stair.top
        dx, dz = int(np.sign(top_x - x)), int(np.sign(top_z - z))
        while (x, z) != (top_x, top_z):
            if masonry.material((x + dx, y, z + dz)).firm:
                assert is_air(masonry, Box.spanning((x, y, z), (x, y + 2, z))).all()
                y += 1
                assert is_air(
                    masonry, Box.spanning((x + dx, y, z + dz), (x + dx, y + 2, z + dz))
                ).all()
            x, z = x + dx, z + dz
            assert masonry.material((x, y - 1, z)).firm
        assert y == top_y


def test_the_way_in_is_on_the_datum_by_the_south_face_and_fills_no_carve(carved):
    world, _ = carved
    plan = world.plan
    at = {place.kind: place.position for place in world.places}
    assert at["entrance"][1] == at["plaza"][1] == plan.ground_y + 1
    assert at["entrance"][0] == plan.center[0]
    assert 0 < at["entrance"][2] - plan.center[1] - plan.half_at(plan.ground_y + 1) <= 12
    buried = plan.section(plan.base_y, plan.floors[-1] + plan.pitch)
    before, after = (world.region(*buried, until=phase) for phase in ("river", "entrance"))
    for index in range(len(plan.floors)):
        box = world.floor(index).box
        assert is_air(after, box)[is_air(before, box)].all()


def test_the_half_width_is_no_more_than_the_height():
    plan = pyramid.create_world(1, {"shape": {"height": 70, "half_width": 500}}).plan
    assert plan.half_width == plan.half_at(plan.base_y) == plan.half_at(plan.foundation_y) == 70


def test_a_whole_tomb_has_desert_on_every_side(world, tomb):
    bare = world.terrain.voxels(tomb.box, world.palette)
    outside = np.ones(bare.shape, bool)
    outside[world.bounds.slices(tomb.origin)] = False
    assert all(outside.take(end, axis).all() for axis in range(3) for end in (0, -1))
    assert (tomb.voxels == bare)[outside].all()


def test_a_new_feature_shifts_no_draw_of_another():
    @pyramid.feature("mass")
    def gilding(site, painter):
        painter.box(site.plan.section(site.plan.apex_y, site.plan.apex_y + 1), "basalt")

    plain, gilded = (
        pyramid.create_world(1, {"shape.height": 64}, plugins=plugins).whole()
        for plugins in ([], [gilding])
    )
    assert (plain.voxels != gilded.voxels).sum() == 1
    assert plain.markers == gilded.markers
