"""Generators that say where they read, so that a region needs no margin beyond that."""

import numpy as np

from levelsmith.voxel import Box, DetailGenerator, Enclosure, HeightFunction, Spawner, World
from tests.voxel.helpers import MATERIALS

EVERY_SPOT = {"density": 1, "bands": [[0, 25, ["bat"]]]}
FLAT = HeightFunction(lambda x, z: 0, arrays=True)


class Paving(DetailGenerator):
    """Puts stone over the ground within its extent, and notes the box of each canvas."""

    materials = MATERIALS
    reach = (0, 1, 0)

    def __init__(self, extent):
        self.extent, self.canvases = extent, []

    def touches(self, box):
        return True

    def detail(self, canvas):
        self.canvases.append(canvas.box)
        inside = canvas.voxels[Box((-9, 0, -9), (9, 4, 9)).slices(canvas.box.lo)]
        inside[1:][inside[:-1] == canvas.palette.value("sand")] = canvas.palette.value("stone")


def test_an_extent_spares_a_region_its_margin_and_changes_nothing():
    def world_with(extent):
        spawner = Spawner(1, range(1, 3), EVERY_SPOT, Enclosure((0, 0), lambda y: 8))
        return World(FLAT, [Paving(extent), spawner])

    plain, bounded = world_with(None), world_with(Box((-9, 0, -9), (9, 4, 9)))
    around, through = Box((-9, 0, -9), (10, 4, 10)), Box((0, 1, -20), (20, 3, 5))
    for box in (around, through):
        expected, region = plain.region(*box), bounded.region(*box)
        assert np.array_equal(region.voxels, expected.voxels)
        assert region.markers == expected.markers != []
    assert bounded.generators[0].canvases[0] == around != plain.generators[0].canvases[0]
