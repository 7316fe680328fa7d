"""A finished tomb as the proof sees it: voxels, markers, and the outline that the plan records."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.pyramid.proof.verdict import Failure
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Material
from levelsmith.voxel.operations import section_half
from levelsmith.voxel.region import Region

# Every other kind of marker is a place: a cell to stand in.
_THINGS = ("torch", "brazier", "spawn", "oasis")
# One fault can spoil thousands of cells, so only one is reported in each cube of this side.
_SAME_FAULT_WITHIN = 16
_MOST_REPORTS = 20


class Tomb:
    def __init__(self, region: Region) -> None:
        if "plan" not in region.about:
            raise InputError("this region has no plan, so it holds no tomb to check")
        self.region = region
        self.plan = region.about["plan"]
        self.bounds = self.planned_box("bounds")
        (x0, y0, z0), (x1, y1, z1) = self.bounds.grown(1, 1, 1)
        if not (region.box.holds((x0, y0, z0)) and region.box.holds((x1 - 1, y1 - 1, z1 - 1))):
            raise InputError("only a whole tomb, with the desert around it, can be checked")
        self.places = [marker for marker in region.markers if marker.kind not in _THINGS]

    def planned_box(self, name: str) -> Box:
        match self.plan.get(name) if isinstance(self.plan, dict) else None:
            case {"lo": [int(x0), int(y0), int(z0)], "hi": [int(x1), int(y1), int(z1)]}:
                return Box((x0, y0, z0), (x1, y1, z1))
        raise InputError(f"this region's plan is damaged: it has no box named {name}")

    def marked(self, kind: str) -> list[Marker]:
        return [marker for marker in self.region.markers if marker.kind == kind]

    def positions(self, kind: str) -> NDArray[np.int64]:
        return np.array([marker.position for marker in self.marked(kind)], np.int64).reshape(-1, 3)

    def cells_of(self, wanted: Callable[[Material], bool]) -> NDArray[np.int64]:
        """The (x, y, z) of every voxel of the wanted materials."""
        voxels, materials = self.region.voxels, self.region.palette.materials
        found = [np.flatnonzero(voxels == n) for n, each in enumerate(materials) if wanted(each)]
        y, z, x = np.unravel_index(np.concatenate([np.zeros(0, np.int64), *found]), voxels.shape)
        return np.asarray(np.column_stack([x, y, z]) + self.region.origin, np.int64)

    def look_up(
        self, table: NDArray[np.uint8], cells: NDArray[np.int64], steps: list[Cell]
    ) -> NDArray[np.bool_]:
        """For each step from each cell, whether the table holds for the voxel there, if any."""
        at = cells + np.array(steps)[:, None] - self.region.origin
        height, depth, width = self.region.voxels.shape
        inside = ((at >= 0) & (at < (width, height, depth))).all(axis=2)
        x, y, z = np.moveaxis(at * inside[..., None], 2, 0)
        return np.asarray(inside & (table[self.region.voxels[y, z, x]] != 0), np.bool_)

    def half_at(self, y: int) -> int:
        if y < self.plan["foundation_y"]:
            return -1
        return section_half(self.plan["apex_y"], self.plan["half_width"], y)

    def depths(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        """How far in from the faces each (x, y, z) lies; negative outside the body."""
        (_, bottom, _), (_, top, _) = self.region.box
        halves = np.array([self.half_at(y) for y in range(bottom, top)], np.int64)
        x, z = self.plan["center"]
        off_axis = np.maximum(np.abs(cells[:, 0] - x), np.abs(cells[:, 2] - z))
        return np.asarray(halves[cells[:, 1] - bottom] - off_axis, np.int64)

    def failures_at(self, cells: NDArray[np.int64], rule: str, problem: str) -> list[Failure]:
        """A failure for the first cell in each neighbourhood, named by the nearest place."""
        if not len(cells):
            return []
        _, firsts = np.unique(cells // _SAME_FAULT_WITHIN, axis=0, return_index=True)
        chosen = cells[np.sort(firsts)[:_MOST_REPORTS]].tolist()
        return [Failure(rule, self._near((x, y, z)), (x, y, z), problem) for x, y, z in chosen]

    def _near(self, cell: Cell) -> str:
        def distance(place: Marker) -> int:
            # A place on another floor is far, however thin the slab between.
            dx, dy, dz = (abs(a - b) for a, b in zip(place.position, cell, strict=True))
            return dx + dz + 4 * dy

        return f"near {name_of(min(self.places, key=distance))}" if self.places else "the tomb"


def name_of(place: Marker) -> str:
    """A place in words, such as "the pit room on floor 3"."""
    name = "the " + place.data.get("room_kind", place.kind).replace("_", " ")
    return f"{name} on floor {place.floor}" if place.data.get("floor", -1) >= 0 else str(name)
