"""Torches and braziers."""

import collections
import itertools

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.pyramid.floors import maze
from levelsmith.voxel import CARVE, Box


def strides_along_east_west_runs(torches):
    """The gaps between torches within each straight corridor that has no side opening."""
    settings = {"torches": torches, "decor": {"enabled": False}, "floors": {"room_density": 0}}
    worlds = [pyramid.create_world(seed, settings) for seed in range(5)]
    gaps = []
    for world, index in itertools.product(worlds, range(4)):
        floor = world.floor(index)
        by_row = collections.defaultdict(list)
        for torch in world.region(*floor.box).markers:
            if torch.kind == "torch" and torch.facing[1]:
                by_row[round(torch.position[2] / world.plan.cell_pitch)].append(torch.position[0])
        east, south = floor.links
        for row, xs in by_row.items():
            r = row + floor.radius
            for a, b in itertools.pairwise(xs):
                first, last = (round(x / world.plan.cell_pitch) + floor.radius for x in (a, b))
                plain = not south[max(r - 1, 0) : r + 1, first : last + 1].any()
                plain &= (floor.cells[r, first : last + 1] == maze.CORRIDOR).all()
                if plain and (east[r, first:last] == maze.OPEN).all():
                    gaps.append(b - a)
    return np.array(gaps)


@pytest.mark.parametrize(("density", "widest"), [(0, 13), (0.5, 9), (1, 5)])
def test_torches_keep_a_jittered_stride_that_density_tightens(density, widest):
    gaps = strides_along_east_west_runs({"spacing_min": 5, "spacing_max": 13, "density": density})
    assert set(gaps.tolist()) == set(range(5, widest + 1))


def test_every_room_and_the_way_in_have_torches(world, tomb):
    torches = [marker.position for marker in tomb.markers if marker.kind == "torch"]
    boxes = [Box(place.lo, place.hi) for place in world.places if place.kind == "room"]
    for box in [*boxes, world.plan.burial_chamber, world.plan.opening.grown(0, 0, 20)]:
        assert any(map(box.holds, torches))


def test_a_brazier_is_a_cup_under_glowing_coals(tomb):
    braziers = [marker.position for marker in tomb.markers if marker.kind == "brazier"]
    assert len(braziers) > 100
    for x, y, z in braziers:
        cup, coals = tomb.material((x, y, z)), tomb.material((x, y + 1, z))
        assert (cup.name, cup.host, cup.light) == ("brazier", True, 0)
        assert (coals.name, coals.host) == ("ember", True)


def test_a_brazier_whose_floor_is_gone_is_dropped_whole(world):
    x, y, z = corner = world.plan.burial_chamber.lo

    @pyramid.feature("interior")
    def hole(site, painter):
        painter.box(Box((x, y - 1, z), (x + 1, y, z + 1)), CARVE)

    box = Box(corner, (x + 1, y + 2, z + 1))
    whole, undermined = world.region(*box), pyramid.create_world(7, plugins=[hole]).region(*box)
    assert [marker.kind for marker in whole.markers] == ["brazier"]
    assert not undermined.markers
    assert not undermined.voxels.any()


@pytest.mark.parametrize("seed", [1, 7])
def test_a_corner_holds_one_torch(seed):
    markers = pyramid.create_world(seed).whole().markers
    cells = [marker.position for marker in markers if marker.kind == "torch"]
    assert len(set(cells)) == len(cells) > 1000
