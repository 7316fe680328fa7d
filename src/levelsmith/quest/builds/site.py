"""A build as it would stand in a world: on flat ground, under an open sky."""

import functools
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.quest.body import Body
from levelsmith.voxel.box import Box, Cell, Cells
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops
from levelsmith.voxel.walking.floors import indices_of, standing_cells

# The y in which a body stands beside the build; or none is laid; or that of its lowest way in.
Ground = int | Literal["none", "auto"]

_MARGIN = 2
_SOIL = Material("ground", "#6f8f4f")


class Site:
    """`region` is the build with the ground and the sky round it, in the build's own cells."""

    def __init__(self, build: Region, body: Body, ground: Ground) -> None:
        self.build, self.body = build, body
        if ground == "auto":
            ground = _lowest_way_in(build, body)
        self.ground = None if ground == "none" else ground
        self.region = _placed(build, self.ground)

    @functools.cached_property
    def standing(self) -> Cells:
        """Where the body can stand, on the ground round the build too."""
        return standing_cells(self.region, self.body.height)

    @functools.cached_property
    def floor(self) -> Cells:
        """Where the body can stand in or on the build."""
        return self.standing.compress(self.are_within(self.standing), axis=0)

    @functools.cached_property
    def indoor_floor(self) -> Cells:
        """The part of `floor` that has something solid overhead."""
        is_solid = self.region.palette.table(lambda material: material.kind == "solid")
        roofs = column_tops(self.region.voxels, is_solid)
        x, y, z = (self.floor - self.region.origin).T
        return self.floor.compress(y < roofs[z, x], axis=0)

    def are_within(self, cells: Cells) -> NDArray[np.bool_]:
        """Which cells lie in the build's own columns, and not on the ground round it."""
        (x0, _, z0), (x1, _, z1) = self.build.box
        x, _, z = cells.T
        return np.asarray((x0 <= x) & (x < x1) & (z0 <= z) & (z < z1))

    def are_among(self, cells: Cells, indices: NDArray[np.integer[Any]]) -> NDArray[np.bool_]:
        """Which cells are at these places of the region's flattened array."""
        # By default NumPy would sort both, which takes many times as long.
        return np.isin(indices_of(self.region.box, cells), indices, kind="table")

    def is_within(self, cell: Cell) -> bool:
        return bool(self.are_within(np.array([cell]))[0])

    @property
    def outside(self) -> Cell | None:
        """A cell on the ground, at the middle of the south side."""
        (x0, _, _), (x1, _, z1) = self.build.box
        return None if self.ground is None else ((x0 + x1 - 1) // 2, self.ground, z1)


def _lowest_way_in(build: Region, body: Body) -> int:
    """The lowest floor at the build's edge, such as a threshold or a lawn; or else its bottom."""
    bottom, top = build.box.lo[1], build.box.hi[1]
    (x0, _, z0), (x1, _, z1) = build.box
    x, y, z = standing_cells(_placed(build, bottom), body.height).T
    is_within = (x0 <= x) & (x < x1) & (z0 <= z) & (z < z1)
    is_at_edge = is_within & (np.isin(x, (x0, x1 - 1)) | np.isin(z, (z0, z1 - 1)))
    lowest = int(y[is_at_edge].min(initial=top))
    return bottom if lowest == top else lowest


def _placed(build: Region, ground: int | None) -> Region:
    (x0, y0, z0), (x1, y1, z1) = build.box
    if ground is not None and not y0 <= ground <= y1:
        raise InputError(f"the ground is at y = {ground}; for this build it must be {y0} to {y1}")
    margin, below = (0, 0) if ground is None else (_MARGIN, 1)
    # One layer of sky is enough to stand on the roof, since the walker takes all above as open.
    box = Box((x0 - margin, y0 - below, z0 - margin), (x1 + margin, y1 + 1, z1 + margin))
    voxels, palette = np.zeros(box.shape, np.uint8), build.palette
    if ground is not None:
        # A palette may be full, so any plain cube that it has will do for the ground.
        soil = next((each for each in palette.materials if each.firm and not each.tall), _SOIL)
        palette = Palette([*palette.materials, soil], palette.items)
        voxels[: ground - box.lo[1]] = palette.value(soil.name)
    own = voxels[build.box.slices(box.lo)]
    np.copyto(own, build.voxels, where=~_void_cells(build))
    return Region(box, voxels, palette, build.about)


def _void_cells(build: Region) -> NDArray[np.bool_]:
    """Placing a build leaves these as they were, so below the ground they are solid."""
    is_void = np.zeros(build.voxels.shape, np.bool_)
    for memory in build.memories:
        if memory.box == build.box and any(block.is_void for block in memory.blocks):
            is_void |= np.array([block.is_void for block in memory.blocks])[memory.numbers]
    return np.asarray(is_void & (build.voxels == 0))
