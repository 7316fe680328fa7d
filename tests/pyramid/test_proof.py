"""The proof fails on tombs that were spoiled on purpose, and says where."""

import pytest

from levelsmith import InputError, pyramid
from levelsmith.voxel import Box


def overwrite(tomb, box, material):
    tomb.voxels[box.slices(tomb.origin)] = tomb.palette.value(material)


def marked(tomb, kind, **data):
    return [m for m in tomb.markers if m.kind == kind and data.items() <= m.data.items()]


def broken(tomb, rule):
    return [failure for failure in pyramid.check(tomb).failures if failure.rule == rule]


def test_an_unspoiled_tomb_passes(tomb):
    verdict = pyramid.check(tomb)
    assert verdict
    assert verdict.places > 100


def test_every_stair_between_two_floors_walled_up(tomb):
    for stair in marked(tomb, "stair", floor=3):
        (x0, y0, z0), (x1, y1, z1) = stair.position, stair.top
        x, z = (x0 + x1) // 2, (z0 + z1) // 2
        overwrite(tomb, Box.spanning((x - 1, y0, z - 1), (x + 1, y1 + 4, z + 1)), "granite")
    for pit in marked(tomb, "pit", floor=4):
        overwrite(tomb, Box.spanning(pit.hole, pit.hole).grown(1, 0, 1), "granite")
    unreached = {failure.cell: failure.place for failure in broken(tomb, "unreached")}
    assert unreached[marked(tomb, "burial_chamber")[0].position] == "the burial chamber"
    assert all(room.position in unreached for room in marked(tomb, "room", floor=3))
    assert not any(room.position in unreached for room in marked(tomb, "room", floor=5))


def test_a_pit_with_no_way_out(world, tomb):
    pit = marked(tomb, "pit")[0]
    x, y, z = pit.hole
    landing = Box.spanning((x, y - 2, z), (x, y + 1 - world.plan.pitch, z))
    overwrite(tomb, landing.grown(2, 0, 2), "granite")
    overwrite(tomb, landing.grown(1, 0, 1), "air")
    assert any(landing.grown(1, 0, 1).holds(failure.cell) for failure in broken(tomb, "trap"))


@pytest.mark.parametrize("above_ground", [3, -30])
def test_a_hole_in_the_shell(world, tomb, above_ground):
    y = world.plan.ground_y + above_ground
    tunnel = world.plan.box((0, y, 1), (world.plan.half_at(y), y, 1))
    overwrite(tomb, tunnel, "air")
    [failure] = broken(tomb, "shell")
    assert tunnel.holds(failure.cell)
    assert str(failure.cell) in str(failure)


def test_an_entrance_cut_off_from_the_desert(world, tomb):
    entrance = marked(tomb, "entrance")[0].position
    spot = Box.spanning(entrance, entrance)
    overwrite(tomb, spot.grown(1, 3, 1), "granite")
    overwrite(tomb, spot.layers(entrance[1], entrance[1] + 2), "air")
    assert [failure.cell for failure in broken(tomb, "entrance")] == [entrance]


def test_part_of_a_tomb_is_refused(world):
    with pytest.raises(InputError, match="whole tomb"):
        pyramid.check(world.chunk(0, 0, 0))


def cell_box(cell, dx=0, dy=0, dz=0):
    moved = (cell[0] + dx, cell[1] + dy, cell[2] + dz)
    return Box.spanning(moved, moved)


def test_a_way_round_the_door(world, tomb):
    x, y, z = world.plan.door.lo
    overwrite(tomb, Box.spanning((x - 1, y, z), (x - 1, y + 1, z)), "air")
    assert [failure.place for failure in broken(tomb, "door")] == ["the vault"]


def test_a_wall_behind_the_door(world, tomb):
    (x0, y0, z), (x1, y1, _) = world.plan.door
    overwrite(tomb, Box((x0, y0, z - 1), (x1, y1, z)), "vault_wall")
    assert [failure.place for failure in broken(tomb, "unwinnable")] == ["the goal"]
    assert [failure.place for failure in broken(tomb, "unreached")] == ["the vault"]


def test_another_place_behind_the_door(world):
    @pyramid.feature("dressing")
    def shrine(site, painter):
        x, y, z = site.plan.door.lo
        painter.mark("shrine", (x, y, z - 2))

    [failure] = pyramid.check(pyramid.create_world(7, plugins=[shrine])).failures
    assert (failure.rule, failure.place) == ("unreached", "the shrine")
    assert "shut" in failure.problem


def test_a_door_that_the_quest_does_not_know_is_a_wall(world, tomb):
    x, y, z = world.plan.burial_chamber.hi[0], world.plan.chamber_y + 1, world.plan.center[1]
    overwrite(tomb, Box.spanning((x + 1, y, z), (x + 1, y + 5, z + 8)), "vault_door")
    assert {failure.place for failure in broken(tomb, "unreached")} == {"the lake", "the lava"}


@pytest.mark.parametrize(("left", "passes"), [(39, False), (40, True)])
def test_too_little_gold_outside_the_vault(world, tomb, left, passes):
    hoard = tomb.voxels[world.plan.vault.slices(tomb.origin)].copy()
    tomb.voxels[tomb.voxels == tomb.palette.value("gold")] = tomb.palette.value("granite")
    tomb.voxels[world.plan.vault.slices(tomb.origin)] = hoard
    # A row of gold on the sand, along the north edge of the bounds.
    x0, _, z = world.bounds.lo
    for x in range(x0, x0 + left):
        overwrite(tomb, cell_box((x, world.terrain.height(x, z) + 1, z)), "gold")
    overwrite(tomb, cell_box(world.plan.at(0, world.plan.base_y, 0)), "gold")
    assert (broken(tomb, "gold") == []) == passes


@pytest.mark.parametrize("kind", ["lake", "lava"])
def test_a_standing_wall_of_fluid(tomb, kind):
    [shore] = marked(tomb, kind)
    overwrite(tomb, cell_box(shore.position, dy=-1), "air")
    [failure] = broken(tomb, "fluid")
    assert failure.place == f"near the {kind}"
    assert cell_box(shore.position).grown(1, 1, 1).holds(failure.cell)


def test_water_over_a_hollow(world, tomb):
    x, _, z = marked(tomb, "bridge")[0].position
    overwrite(tomb, cell_box((x, world.plan.chamber_y - 2, z)), "cobweb")
    assert [failure.cell for failure in broken(tomb, "fluid")] == [(x, world.plan.chamber_y - 1, z)]


def test_a_torch_in_mid_air_and_one_in_a_wall(tomb):
    floating, buried = marked(tomb, "torch")[0], marked(tomb, "torch")[-1]
    dx, dz = floating.facing
    overwrite(tomb, cell_box(floating.position, -dx, 0, -dz), "air")
    overwrite(tomb, cell_box(buried.position), "granite")
    assert [failure.cell for failure in broken(tomb, "torch")] == [
        floating.position,
        buried.position,
    ]


@pytest.mark.parametrize(
    ("kind", "step", "material"),
    [
        ("brazier", (0, -1, 0), "air"),
        ("spawn", (0, -1, 0), "cracked_slab"),
        ("spawn", (1, 1, 0), "granite"),
        ("spawn", (0, 0, 0), "granite"),
    ],
)
def test_a_thing_without_a_floor_or_room(tomb, kind, step, material):
    thing = marked(tomb, kind)[0]
    overwrite(tomb, cell_box(thing.position, *step), material)
    assert [failure.cell for failure in broken(tomb, kind)] == [thing.position]
