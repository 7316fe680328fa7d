"""Caves under a plain, with creatures in them and no pyramid: python examples/cave_world.py"""

from collections import Counter

import numpy as np

from levelsmith.voxel import Band, DetailGenerator, HeightFunction, Spawner, World

CAVE_HEIGHTS = range(-48, 0)


class Caves(DetailGenerator):
    """Endless vaulted caverns between pillars, on three levels."""

    def touches(self, box):
        return box.lo[1] < CAVE_HEIGHTS.stop and box.hi[1] > CAVE_HEIGHTS.start

    def detail(self, canvas):
        (x0, y0, z0), (x1, y1, z1) = canvas.box
        y, z, x = np.ogrid[y0:y1, z0:z1, x0:x1]
        level, over_floor = np.divmod(y, 16)
        dx, dz = (x + 7 * level) % 24 - 12, (z + 11 * level) % 20 - 10
        hollow = dx**2 + dz**2 + 2 * over_floor**2 < 170
        canvas.voxels[hollow & (y >= CAVE_HEIGHTS.start) & (y < CAVE_HEIGHTS.stop)] = 0


def cave_world(seed):
    bands = [
        Band(depth=0, crowding=1, creatures=("bat", "bat", "rat")),
        Band(depth=0.4, crowding=2, creatures=("bat", "spider")),
        Band(depth=0.7, crowding=3, creatures=("spider", "troll")),
    ]
    spawner = Spawner(seed, CAVE_HEIGHTS, {"density": 0.5, "bands": bands})
    return World(HeightFunction(lambda x, z: 0), [Caves(), spawner])


if __name__ == "__main__":
    region = cave_world(seed=7).region((0, -50, 0), (96, 4, 96))
    census = Counter((spawn.position[1], spawn.creature) for spawn in region.markers)
    for (y, creature), count in sorted(census.items(), reverse=True):
        print(f"y={y}: {count} x {creature}")
