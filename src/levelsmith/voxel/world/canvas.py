"""The canvas that detail generators work on while a region is being made."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.region import MarkerSource, ModelSource

if TYPE_CHECKING:
    from levelsmith.voxel.blocks.memory import Memory


@dataclass(slots=True)
class Canvas:
    """The asked box with a margin for the generators' reach. The margin is cut off afterwards."""

    box: Box
    voxels: NDArray[np.uint8]
    palette: Palette
    until: str | None = None
    """The last phase to draw, or None for all."""
    marker_sources: list[MarkerSource] = field(default_factory=list)
    model_sources: list[ModelSource] = field(default_factory=list)
    memories: list["Memory"] = field(default_factory=list)
