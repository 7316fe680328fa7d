"""A room's plan: an array of parts that each piece of architecture edits in turn."""

from typing import NamedTuple

import numpy as np

from levelsmith.dungeon.rooms.architecture.outlines import Grid, Mask, outline_of
from levelsmith.dungeon.rooms.parts import AIR, WALL, Parts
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
        self.parts[max(bottom, 0) : max(top, 0), where] = part

    def fill_up_to(self, where: Mask, bottom: int, tops: Grid, part: int) -> None:
        """The same, with a top for each column."""
        y = self._layers()
        self.parts[where & (y >= bottom) & (y < tops)] = part

    def lower_ceiling(self, where: Mask, layers: int, part: int) -> None:
        """In each chosen column, fill the highest layers of air."""
        y = self._layers()
        highest_air = np.where(self.parts == AIR, y, -1).max(axis=0)
        self.parts[where & (y > highest_air - layers) & (y <= highest_air)] = part

    def _layers(self) -> Grid:
        """The number of each layer, shaped to be compared with a map of columns."""
        return np.arange(len(self.parts))[:, None, None]
