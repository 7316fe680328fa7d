"""The monument's shape as a region's `about` states it, if the region holds one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region


class Outline(BaseModel):
    """The part of a plan that pictures need. Heights name the layer that one walks on."""

    model_config = ConfigDict(frozen=True)
    center: tuple[int, int]
    base_y: int
    chamber_y: int
    ground_y: int
    apex_y: int
    half_width: int = Field(ge=0)
    floors: tuple[int, ...]

    def offsets(self, box: Box) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """How far east and south of the axis each [z, x] column of the box lies."""
        z, x = np.indices(box.shape[1:], np.int64)
        return x + (box.lo[0] - self.center[0]), z + (box.lo[2] - self.center[1])

    def tops(self, box: Box) -> NDArray[np.int64]:
        """The y just over the body in each [z, x] column, or `base_y` beside it."""
        distance = np.abs(self.offsets(box)).max(axis=0)
        return np.where(distance <= self.half_width, self.apex_y + 1 - distance, self.base_y)

    def around(self, half: int, bottom: int, top: int) -> Box:
        """The box that reaches `half` cells from the axis, with both these layers."""
        x, z = self.center
        return Box.spanning((x - half, bottom, z - half), (x + half, top, z + half))


def outline_of(region: Region) -> Outline | None:
    """None for a region with no plan, or with only a part of its monument."""
    plan: Any = region.about.get("plan")
    try:
        outline = Outline.model_validate(plan)
    except ValidationError:
        return None
    levels = outline.chamber_y, outline.ground_y, *outline.floors
    body = outline.around(outline.half_width, outline.base_y, outline.apex_y)
    sound = all(outline.base_y <= y < outline.apex_y for y in levels)
    return outline if sound and region.box.overlap(body) == body else None
