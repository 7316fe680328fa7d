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
