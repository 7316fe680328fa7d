"""The outline of a finished tomb, as the plan in its region's `about` records it."""

from typing import Any

from pydantic import BaseModel, ValidationError

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.painting.operations import section_half
from levelsmith.voxel.region import Region


class TombOutline(BaseModel, defer_build=True):
    center: tuple[int, int]
    foundation_y: int
    apex_y: int
    half_width: int
    bounds: Box
    opening: Box

    def half_at(self, y: int) -> int:
        return section_half(self.apex_y, self.half_width, y) if y >= self.foundation_y else -1

    def depth_of(self, cell: Cell) -> int:
        """How far in from the faces a cell lies. It is negative outside the body."""
        (x, y, z), (axis_x, axis_z) = cell, self.center
        return self.half_at(y) - max(abs(x - axis_x), abs(z - axis_z))


def outline_of(region: Region) -> TombOutline:
    """Refuses a region that holds less than a whole tomb with desert around it."""
    plan: Any = region.about.get("plan")
    if plan is None:
        raise InputError("this region has no plan, so it holds no tomb to check")
    try:
        outline = TombOutline.model_validate(plan)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"this region's plan is damaged at {place or 'its top'}") from None
    if not region.box.contains(outline.bounds.grown(1, 1, 1)):
        raise InputError("only a whole tomb, with the desert around it, can be checked")
    return outline
