"""Hand-made props: a model becomes microvoxels, and a game's blocks stay blocks."""

import functools
from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.themes.hand_made.blocks import (
    loose_water,
    trimmed,
    with_running_water,
)
from levelsmith.themes.hand_made.files import File
from levelsmith.themes.hand_made.mockup import Mockup
from levelsmith.themes.hand_made.scaling import shrunk
from levelsmith.voxel.box import Cell
from levelsmith.voxel.microvoxels import MICRO
from levelsmith.voxel.region import Region
from levelsmith.voxel.sculpture import Sculpture

LONGEST_SIDE = 8


class Piece(NamedTuple):
    """A small build that is placed as furniture is. Its front is to the south."""

    region: Region
    is_left_in_front: bool
    """Whether one who climbs into it can always leave by its front. If not, it must stand free."""


class Model(NamedTuple):
    """What a prop's file holds, without the emptiness around it."""

    region: Region
    scale: int
    """How many of its voxels go to a cell."""
    piece: Piece | None

    @property
    def size(self) -> Cell:
        height, depth, width = (-(-side // self.scale) for side in self.region.box.shape)
        return width, height, depth


@functools.lru_cache(256)
def model_of(file: File, scale: int | None) -> Model:
    region = trimmed(file.region, [])
    if region.memories and scale is not None:
        raise InputError(
            "it is made of a game's blocks, which are one to a cell; leave out `scale`"
        )
    model = Model(region, 1 if region.memories else scale or MICRO, None)
    if max(model.size) > LONGEST_SIDE:
        advice = "make it a room" if region.memories else "give it a greater `scale`"
        raise InputError(
            "it takes {} x {} x {} cells, ".format(*model.size)
            + f"and a prop may take {LONGEST_SIDE} each way; {advice}"
        )
    return model._replace(piece=_piece_of(region)) if region.memories else model


def sculpture_of(model: Model, size: Cell, support: str) -> Sculpture:
    """In the middle of its footprint, and against what holds it."""
    region, scale = model.region, model.scale
    # Whole cubes of voxels are merged first, so that thin parts are not lost between samples.
    merged = max(scale // MICRO, 1)
    voxels = shrunk(region, merged).voxels
    sides = [max(side * MICRO // scale, 1) for side in region.box.shape]
    samples = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for new, old in zip(sides, voxels.shape, strict=True)
    )
    sculpture, placed = Sculpture(*size), voxels[np.ix_(*samples)]
    over, before, beside = np.subtract(sculpture.cells.shape, sides).tolist()
    y, z, x = over * (support == "ceiling"), before // 2 * (support != "wall"), beside // 2
    cells = np.pad(placed, [(y, over - y), (z, before - z), (x, beside - x)])
    for value in np.unique(placed[placed > 0]).tolist():
        sculpture.fill(cells == value, region.palette.materials[value].color)
    return sculpture


def _piece_of(region: Region) -> Piece:
    free = Mockup(region, region.origin[1])
    is_loose = loose_water(free)
    (west, bottom, _), (_, _, south) = region.box
    before = west, bottom, south
    # One may come to it from a higher floor, or fall on it from a gallery.
    is_sheltered = np.logical_or.accumulate(free.is_solid[::-1])[::-1]
    is_sheltered &= free.mask_of(region.box.grown(-1, 0, -1))
    is_wet = free.where(lambda material: material.kind in ("water", "ladder"))
    entered = np.zeros_like(is_wet)
    for cell in free.cells_of((free.is_floor | is_wet) & ~is_sheltered):
        if not free.at(entered, cell):
            entered |= free.mask_of(free.walk(cell).cells())
    cells = free.cells_of(entered & free.mask_of(region.box.grown(0, 1, 0)))
    for cell in cells:
        if not free.walk(cell).reaches(before):
            raise InputError(
                f"a walker can get to {cell} and never get out; cover it or add a step"
            )
    is_open = free.mask_of(region.box.layers(bottom, free.box.hi[1]).grown(0, 0, 1))
    is_open[:, 0] = False
    free.fill(~is_open)
    is_left_in_front = all(free.walk(cell).reaches(before) for cell in cells)
    return Piece(with_running_water(region, free.within(is_loose)), is_left_in_front)
