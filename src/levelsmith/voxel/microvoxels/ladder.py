"""The rails and rungs that pictures and meshes draw in each cell of a ladder."""

import functools

from levelsmith.voxel.colors import as_hex, darkened
from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import MICRO, Model
from levelsmith.voxel.sculpture import Sculpture

_RAIL_SHADE = 0.72
_RUNG_SPACING = 4


@functools.lru_cache(64)
def ladder_model(material: Material) -> Model:
    """It has the material's colour, and stands against the north wall of its cell."""
    ladder, color = Sculpture(), as_hex(material.color)
    for y in range(1, MICRO, _RUNG_SPACING):
        ladder.box((4, y, 1), (12, y + 1, 2), color)
    for x in (2, 12):
        ladder.box((x, 0, 0), (x + 2, MICRO, 3), darkened(color, _RAIL_SHADE))
    # The suffix keeps it apart from any prop that has the material's name.
    return ladder.prop(f"{material.name}.rungs").pieces[0].model
