"""The wall torch that pictures and meshes draw at each `torch` marker."""

import functools

from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.sculpture import Sculpture

_IRON, _WOOD, _BRONZE = "#3a3230", "#6b4526", "#b9812f"
_RED, _ORANGE, _YELLOW = FLAME_COLORS = "#e8481c", "#ff9a24", "#ffe27a"


@functools.cache
def torch_model() -> Model:
    """A brand that leans out of an iron bracket on the north wall of its cell."""
    it = Sculpture()
    it.box((6, 1, 0), (10, 7, 1), _IRON)
    it.box((7, 4, 1), (9, 5, 3), _IRON)
    it.box((7, 0, 2), (9, 3, 4), _WOOD)
    it.box((7, 3, 3), (9, 7, 5), _WOOD)
    it.box((6, 7, 2), (10, 9, 6), _BRONZE)
    it.box((6, 9, 2), (10, 10, 6), _RED)
    it.box((6, 10, 2), (10, 12, 6), _ORANGE)
    it.box((7, 12, 3), (9, 15, 5), _YELLOW)
    it.box((7, 15, 3), (8, 16, 4), _YELLOW)
    return it.prop("torch").pieces[0].model
