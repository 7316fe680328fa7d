"""Desert dressing: oases, rocks and ruins, without end, on any terrain."""

from levelsmith.voxel.desert.generator import Desert
from levelsmith.voxel.desert.settings import DesertSettings

__all__ = ["Desert", "DesertSettings"]
