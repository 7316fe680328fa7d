"""The brazier: a dark cup on a stand, and over it the coals that give its light."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture


@functools.cache
def brazier() -> Prop:
    it = Sculpture(height=2)
    it.lathe(0, [5, 4, 2, 2, 1.5, 1.5, 1.5, 2, 2, 3, 4, 5, 6, 7, 7, 7.5], "#2f2a2b")
    it.lathe(14, [7.5], "#7a5a2c")
    it.lathe(16, [6, 5], "#c8321a")
    it.lathe(17, [4, 4, 3.5, 3, 2], "#ff8a1e")
    it.lathe(20, [2, 2, 2, 1.5, 1, 1], "#ffd84d")
    return it.prop("brazier", host=("brazier", "ember"))
