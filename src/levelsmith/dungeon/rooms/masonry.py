"""From a plan's parts to voxels: each part gets its material, some of it worn."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import below, mix
from levelsmith.dungeon.rooms import parts as part
from levelsmith.dungeon.rooms.architecture.veins import vein_numbers
from levelsmith.dungeon.rooms.frame import Frame, turned
from levelsmith.dungeon.rooms.parts import Parts
from levelsmith.themes import RoomKind, Theme
from levelsmith.themes.kinds import MOST_VEINS
from levelsmith.voxel.materials import Palette

# For each part, so many voxel values. A cell takes one of them by its place in the world.
# The shades come once for plain rock, and once more for each vein.
Masonry = NDArray[np.uint8]
_SHADES = 32

_SIDE = 32
_CELLS = np.arange(_SIDE**3, dtype=np.int64).reshape(_SIDE, _SIDE, _SIDE)
# Half of each draw is shared by a cube of eight cells, so that wear comes in patches.
_NOISE = np.argsort(
    np.argsort(
        (below(mix(1, _CELLS), 1000) + below(mix(2, _CELLS & 0b11110_11110_11110), 1000)).ravel(),
        kind="stable",
    )
)
_SHADE_AT = (_NOISE * _SHADES // _SIDE**3).astype(np.uint8).reshape(_CELLS.shape)
_SHADE_AT += _SHADES * vein_numbers(_SIDE)
_VEINED = [part.DOORWAY, part.WALL, part.CEILING]
# So many shades of a vein stay rock, which frays its edges.
_BARREN = 5


def masonry_of(kind: RoomKind, theme: Theme, palette: Palette) -> Masonry:
    roles = kind.roles
    names = {
        part.LADDER: roles.ladder,
        part.WATER: roles.water,
        part.LAVA: roles.lava,
        part.DOORWAY: roles.wall,
        part.WALL: roles.wall,
        part.FLOOR: roles.floor,
        part.CEILING: roles.ceiling,
        part.TRIM: roles.trim,
        part.PILLAR: roles.pillar,
        part.STAIR: roles.stair,
        part.INLAY: kind.inlay or roles.trim,
        part.RUNNER: kind.runner or roles.floor,
        part.FRIEZE: kind.frieze or roles.wall,
    }
    masonry = np.zeros((part.COUNT, _SHADES), np.uint8)
    for number, name in names.items():
        masonry[number] = palette.value(name)
        if name in theme.definition.worn and number >= part.DOORWAY:
            masonry[number, : round(kind.wear * _SHADES)] = palette.value(
                theme.definition.worn[name]
            )
    masonry = np.tile(masonry, 1 + MOST_VEINS)
    for vein, name in enumerate(kind.veins, 1):
        masonry[_VEINED, vein * _SHADES + _BARREN : (vein + 1) * _SHADES] = palette.value(name)
    return masonry


def voxels_of(parts: Parts, frame: Frame, masonry: Masonry) -> NDArray[np.uint8]:
    """The plan as it lies in the world."""
    height, depth, width = parts.shape
    voxels = np.empty((height, width, depth) if frame.turn % 2 else parts.shape, np.uint8)
    _lay_masonry(parts, *frame[:4], masonry, _SHADE_AT, voxels)
    return voxels


@lean_kernel
def _lay_masonry(
    parts: Parts, x0: int, y0: int, z0: int, turn: int,
    masonry: Masonry, shades: NDArray[np.uint8], voxels: NDArray[np.uint8],
) -> None:  # fmt: skip
    height, depth, width = voxels.shape
    _, plan_depth, plan_width = parts.shape
    step_x, step_z = turned(1, 0, -turn)
    for z in range(depth):
        dx, dz = turned(-(width // 2), z - depth // 2, -turn)
        for x in range(width):
            plan_x, plan_z = plan_width // 2 + dx + x * step_x, plan_depth // 2 + dz + x * step_z
            for y in range(height):
                shade = shades[(y0 + y) % _SIDE, (z0 + z) % _SIDE, (x0 + x) % _SIDE]
                voxels[y, z, x] = masonry[parts[y, plan_z, plan_x], shade]
