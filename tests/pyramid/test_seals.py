"""Seals shut the way down until their keys are fetched."""

import dataclasses

import pytest

from levelsmith import InputError, pyramid, quest
from levelsmith.voxel import Box, Walk
from tests.pyramid.extremes import pitch, settings_of


def sealed(seed, count, *overrides):
    return pyramid.create_world(seed, settings_of([f"seals.count={count}", *overrides]))


def keys_of(world):
    return [pickup for pickup in world.quest.pickups if pickup.source == "pedestal"]


def slabs_of(world, key):
    return [gate for gate in world.quest.gates if gate.needs == key.item]


@pytest.mark.parametrize("layers", [4, 8, 16])
def test_each_seal_shuts_every_way_down_and_its_key_lies_above(layers):
    for seed in range(3):
        world = sealed(seed, 2, "floors.complexity=1", "floors.room_density=1", *pitch(layers))
        tomb = world.whole()
        assert pyramid.check(tomb).failures == ()
        assert [key.item for key in keys_of(world)] == ["ruby_key", "turquoise_key"]
        for key in keys_of(world):
            slabs = slabs_of(world, key)
            others = [gate.box for gate in world.quest.gates if gate not in slabs]
            walk, upper = Walk(tomb, world.quest.start, gates=others), slabs[0].lo[1]
            assert walk.reaches(key.position)
            inside = [place.position for place in world.places if place.kind != "entrance"]
            assert [walk.reaches(cell) for cell in inside] == [y >= upper for _, y, _ in inside]


def test_a_key_lies_in_the_room_farthest_from_the_stairs():
    world = sealed(7, 3)
    rooms = [place for place in world.places if place.kind == "room"]
    stairs = [place for place in world.places if place.kind == "stair"]
    ends = [cell for stair in stairs for cell in (stair.position, stair.top)]
    for key in keys_of(world):
        x, y, z = key.position
        assert any(Box(room.lo, room.hi).holds(key.position) for room in rooms)
        assert (
            min(abs(x - a) + abs(z - c) for a, b, c in ends if b == y) > 3 * world.plan.cell_pitch
        )


def test_with_no_rooms_a_key_lies_in_a_corridor():
    world = sealed(1, 7, "floors.room_density=0")
    assert len({key.position[1] for key in keys_of(world)}) == 7
    assert pyramid.check(world).failures == ()


def test_the_route_fetches_each_key_before_its_seal():
    world = sealed(7, 2)
    route = pyramid.place_graph(world.whole()).route
    for key in keys_of(world):
        passing = [
            n
            for n, cell in enumerate(route)
            if any(s.box.holds(cell) for s in slabs_of(world, key))
        ]
        assert route.index(key.position) < min(passing)
    assert route[-1] == world.quest.goal


def test_no_torch_hangs_on_a_seal():
    world = sealed(7, 7, "torches.spacing_min=2", "torches.spacing_max=2")
    slabs = [gate.box for gate in world.quest.gates if gate.needs]
    for torch in (marker for marker in world.whole().markers if marker.kind == "torch"):
        (x, y, z), (dx, dz) = torch.position, torch.facing
        assert not any(slab.holds((x - dx, y, z - dz)) for slab in slabs)


def test_chunks_of_a_sealed_tomb_come_in_any_order():
    world = sealed(3, 2)
    whole = world.whole()
    for promise in [*keys_of(world), *slabs_of(world, keys_of(world)[0])]:
        cell = getattr(promise, "position", None) or promise.lo
        chunk = sealed(3, 2).chunk(*(part // 16 for part in cell))
        assert (chunk.voxels == whole.part(chunk.box).voxels).all()
        assert chunk.markers == whole.part(chunk.box).markers


def test_a_hole_beside_a_seal_fails():
    world = sealed(7, 1)
    tomb = world.whole()
    [key] = keys_of(world)
    # A shaft from the room of the key down through the floor below the seal.
    (x, y, z), under = key.position, slabs_of(world, key)[0].lo[1] - world.plan.pitch
    shaft = Box((x + 2, under, z - 9), (x + 3, y + 1, z + 9))
    tomb.voxels[shaft.slices(tomb.origin)] = 0
    assert ("door", "the ruby seal") in {
        (each.rule, each.place) for each in pyramid.check(tomb).failures
    }


def test_a_key_moved_under_its_seal_fails():
    world = sealed(7, 1)
    [key] = keys_of(world)
    chamber = next(place for place in world.places if place.kind == "burial_chamber")
    pickups = [
        dataclasses.replace(p, position=chamber.position) if p == key else p
        for p in world.quest.pickups
    ]
    verdict = quest.check(world.whole(), dataclasses.replace(world.quest, pickups=tuple(pickups)))
    assert verdict.failures[0].rule == "unwinnable"
    assert "needs 1 ruby_key, and no play comes to it with one" in verdict.failures[0].problem


@pytest.mark.parametrize("seed", range(8))
def test_more_seals_than_any_seed_has_room_for_are_refused(seed):
    with pytest.raises(InputError, match=r"seals.count is 8.*ask for at most 7"):
        sealed(seed, 8)


def test_a_key_takes_its_seals_colour():
    world = sealed(1, 1, 'materials.ruby_seal.color="#123456"')
    assert {item.name: item.color for item in world.palette.items}["ruby_key"] == "#123456"
