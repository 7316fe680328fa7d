"""A room's plan: an array of parts that each piece of architecture edits in turn."""

from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import lean_kernel
from levelsmith.dungeon.rooms.architecture.outlines import Grid, Mask, outline_of
from levelsmith.dungeon.rooms.parts import WALL, Parts
from levelsmith.themes.kinds import Ceiling, Depths, Feature, Paving, Shape


class Style(NamedTuple):
    """What a room kind says of its architecture. `RoomKind` explains the fields."""

    paving: Paving
    has_runner: bool
    has_dais: bool
    has_pillars: bool
    has_trim: bool
    depths: Depths
    is_corbelled: bool
    has_frieze: bool
    has_drifts: bool
    is_timbered: bool
    plinth: int
    is_shored: bool


class Form(NamedTuple):
    """All that a room's architecture depends on. Its doorways are no part of that."""

    shape: Shape
    ceiling: Ceiling
    feature: Feature | None
    style: Style
    width: int
    depth: int
    """Both include the shell."""
    y: int
    """The layer of the feet of one who stands on the slab."""
    height: int
    """How many layers of air there are from there up, at most."""
    variant: int

    @property
    def is_timbered(self) -> bool:
        """Timbers are straight, so a room of any other shape is built as a mason would."""
        return self.style.is_timbered and self.style.has_trim and self.shape == "rectangle"


class Plan:
    """The head of the room is to the north. It starts as solid wall."""

    def __init__(self, form: Form) -> None:
        self.form, self.y = form, form.y
        self.outline = outline_of(form.shape, form.width, form.depth, form.variant)
        self.parts: Parts = np.full((form.y + form.height + 1, form.depth, form.width), WALL, "u1")
        self.slab: Parts = self.parts[form.y - 1]
        self.least_side = min(form.width, form.depth) - 2
        self.lowest = form.y
        """The lowest layer that is hollow."""
        self.landings: Mask = np.zeros((form.depth, form.width), np.bool_)
        """Where one may fall or step from above, and so where no furniture may stand."""
        self.gallery: tuple[int, int, int] | None = None
        """The (x, y, z) at which one arrives on its gallery."""

    def fill(self, where: Mask, bottom: int, top: int, part: int) -> None:
        """In each chosen column, fill the layers from `bottom` up to `top`."""
        _fill(self.parts, where, bottom, top, part)

    def fill_up_to(self, where: Mask, bottom: int, tops: Grid, part: int) -> None:
        """The same, with a top for each column."""
        _fill_up_to(self.parts, where, bottom, tops, part)

    def lower_ceiling(self, where: Mask, layers: int, part: int) -> None:
        """In each chosen column, fill the highest layers of air."""
        _lower_ceiling(self.parts, where, layers, part)


@lean_kernel
def _fill(parts: Parts, where: Mask, bottom: int, top: int, part: int) -> None:
    for z, x in np.ndindex(where.shape):
        if where[z, x]:
            for y in range(max(bottom, 0), min(top, len(parts))):
                parts[y, z, x] = part


@lean_kernel
def _fill_up_to(parts: Parts, where: Mask, bottom: int, tops: Grid, part: int) -> None:
    for z, x in np.ndindex(where.shape):
        if where[z, x]:
            for y in range(max(bottom, 0), min(int(tops[z, x]), len(parts))):
                parts[y, z, x] = part


@lean_kernel
def _lower_ceiling(parts: Parts, where: Mask, layers: int, part: int) -> None:
    for z, x in np.ndindex(where.shape):
        y = len(parts) - 1
        while where[z, x] and y >= 0 and parts[y, z, x]:
            y -= 1
        if where[z, x]:
            for layer in range(max(y + 1 - layers, 0), y + 1):
                parts[layer, z, x] = part
