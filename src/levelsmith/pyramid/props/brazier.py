"""The pyramid's brazier, whose stand and coals are materials that its settings can restyle."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.stock.brazier import fire_on_a_stand


@functools.cache
def brazier() -> Prop:
    return fire_on_a_stand().prop("brazier", host=("brazier", "ember"))
