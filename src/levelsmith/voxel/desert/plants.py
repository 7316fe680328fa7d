"""Palms, reeds and grass in microvoxels. They are built coarse, to keep their meshes small."""

import itertools

from levelsmith.voxel.microvoxels import MICRO, Prop
from levelsmith.voxel.sculpture import Sculpture

# How many cells a crown spreads on each side of its trunk.
CROWN_REACH = 3

_BARK = ("#8f6a42", "#75532f")
_LEAF, _YOUNG_LEAF, _OLD_LEAF = "#3c8a3a", "#66b043", "#2c6f37"
_GRAIN = 4
# A frond from the stem out, in grains: its height and half its width at each step.
_SPREADING = ((5, 0), (6, 0), (7, 0), (7, 1), (8, 1), (8, 1), (8, 1), (7, 1), (7, 1), (6, 1),
              (5, 1), (4, 0), (3, 0))  # fmt: skip
_RISING = ((7, 0), (8, 0), (9, 0), (10, 0), (11, 0), (11, 0))
# The heights of a diagonal frond, which is two grains wide all along.
_DROOPING = (5, 5, 6, 6, 6, 5, 4, 3)


def _trunk(height: int) -> Prop:
    """Ringed, and curving from the edge of its cell to the middle."""
    trunk = Sculpture(height=height)
    rings = 2 * height
    for ring in range(rings):
        x = 8 + 4 * (rings - ring) ** 2 // rings**2
        half = 4 if ring < height else 3
        trunk.box(
            (x - half, 8 * ring, 8 - half), (x + half, 8 * ring + 8, 8 + half), _BARK[ring % 2]
        )
    return trunk.prop(f"palm_trunk_{height}", "palm_trunk", support=None)


def _crown() -> Prop:
    """Its lowest layer hangs around the top cell of the trunk."""
    side = 2 * CROWN_REACH + 1
    crown = Sculpture(side, 3, side)
    middle = side * MICRO // 2

    def lump(dx: int, y: int, dz: int, color: str, half: int = _GRAIN // 2) -> None:
        x, z = middle + dx * _GRAIN, middle + dz * _GRAIN
        crown.box((x - half, y * _GRAIN, z - half), (x + half, (y + 1) * _GRAIN, z + half), color)

    for dx, dz in itertools.product((-1, 0, 1), repeat=2):
        if dx and dz:
            for out, y in enumerate(_DROOPING, 1):
                lump(out * dx, y, out * dz, _OLD_LEAF, _GRAIN)
            lump(dx, 4, dz, "#c9772b")
        elif dx or dz:
            for frond, color in ((_SPREADING, _LEAF), (_RISING, _YOUNG_LEAF)):
                for out, (y, half) in enumerate(frond, 1):
                    for aside in range(-half, half + 1):
                        rib = half and not aside
                        shade = _YOUNG_LEAF if rib else color
                        lump(out * dx + aside * dz, y, out * dz + aside * dx, shade)
    for y, color in ((4, _BARK[1]), (5, _OLD_LEAF), (6, _LEAF)):
        lump(0, y, 0, color, 3)
    return crown.prop("palm_crown", "palm_frond", support=None)


def _reeds() -> Prop:
    reeds = Sculpture(height=2)
    stalks = (
        (2, 3, 22),
        (7, 1, 14),
        (12, 4, 27),
        (5, 8, 30),
        (10, 10, 15),
        (2, 13, 12),
        (13, 13, 23),
    )
    for x, z, height in stalks:
        headed = height > MICRO
        reeds.box((x, 0, z), (x + 2, height, z + 2), "#7fa844" if headed else "#4f8f3c")
        if headed:
            reeds.box((x, height - 5, z), (x + 2, height, z + 2), "#6b4226")
    return reeds.prop("reeds", "reeds", support=None)


def _tuft() -> Prop:
    tuft = Sculpture()
    for x, z, height in ((4, 6, 5), (7, 7, 9), (10, 5, 6), (8, 10, 4)):
        tuft.box((x, 0, z), (x + 2, height, z + 2), "#5c9a3a" if height % 2 else "#8fb84c")
    return tuft.prop("grass_tuft", "reeds", support=None)


TRUNKS = {height: _trunk(height) for height in range(5, 9)}
CROWN, REEDS, TUFT = _crown(), _reeds(), _tuft()
