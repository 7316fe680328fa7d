"""Ruins: a colonnade, a house, an obelisk or a gate, on a floor that the sand is taking back."""

import numpy as np

from levelsmith.voxel.box import Box, Cell, turned
from levelsmith.voxel.desert import carvings
from levelsmith.voxel.desert.patch import Patch
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting.rules import CARVE, Paint, fill, replace

# The level ground reaches this far from the middle. All is built a cell short of its edge.
_YARD = 8


class _Yard:
    """Level ground, turned some way. Cells are given from its middle, with 0 for the floor."""

    def __init__(self, patch: Patch, y: int) -> None:
        self.patch = patch
        self._y = y
        self._turn: int = patch.pick(0, 3, "turn")

    def box(self, one: Cell, other: Cell, paint: Paint) -> None:
        self.patch.painter.box(Box.spanning(self._at(*one), self._at(*other)), paint)

    def prop(self, prop: Prop, cell: Cell, turn: int = 0) -> None:
        self.patch.painter.prop(prop, self._at(*cell), self._turn + turn)

    def pave(self, half_x: int, half_z: int) -> None:
        """Nearly whole in the middle, and ragged at the edge."""
        for inset, chance in ((0, 0.4), (1, 0.8)):
            x, z = half_x - inset, half_z - inset
            self.box((-x, 0, -z), (x, 0, z), fill("ruin_paving", chance))

    def broken_column(self, x: int, z: int) -> None:
        which = self.patch.pick(0, len(carvings.BROKEN_COLUMNS) - 1, "stump", x, z)
        self.prop(carvings.BROKEN_COLUMNS[which], (x, 1, z), x + z)

    def _at(self, x: int, y: int, z: int) -> Cell:
        dx, dz = turned(x, z, self._turn)
        return self.patch.at(dx, self._y + y, dz)


def ruin(patch: Patch) -> None:
    outside = np.maximum(np.maximum(abs(patch.dx), abs(patch.dz)) - _YARD, 0)
    heights = patch.ground[outside == 0]
    y = int(heights.sum() // len(heights))
    if patch.level(y, outside):
        yard = _Yard(patch, y)
        _KINDS[patch.pick(0, len(_KINDS) - 1, "kind")](yard)
        yard.box((-_YARD, 1, -_YARD), (_YARD, 7, _YARD), replace("ruin_wall", "ruin_cracked", 0.3))


def _colonnade(yard: _Yard) -> None:
    """Two rows of columns. A few at one end of a row still carry their beam."""
    yard.pave(7, 5)
    last_whole = -6 + 3 * yard.patch.pick(1, 2, "standing")
    for x in range(-6, 7, 3):
        for z in (-3, 3):
            if (z < 0 and x <= last_whole) or yard.patch.pick(0, 4, "whole", x, z) == 0:
                yard.prop(carvings.WHOLE_COLUMN, (x, 1, z))
            else:
                yard.broken_column(x, z)
    beam = carvings.COLUMN_HEIGHT + 1
    yard.box((-6, beam, -3), (last_whole, beam, -3), "ruin_frieze")
    yard.prop(carvings.FALLEN_COLUMN, (3, 1, 5))
    yard.prop(carvings.FALLEN_COLUMN, (yard.patch.pick(-4, 2, "fallen"), 1, 0), 1)


def _house(yard: _Yard) -> None:
    """Four walls that crumble away from one corner, with a doorway and windows."""
    yard.pave(6, 5)
    walls = [(x, z) for x in range(-5, 6) for z in range(-4, 5) if abs(x) == 5 or abs(z) == 4]
    wear = yard.patch.pick(0, 1, "wear", np.arange(len(walls)) // 2).tolist()
    for (x, z), lost in zip(walls, wear, strict=True):
        height = 6 - (x + z + 9) * 2 // 7 - lost
        if height > 0:
            yard.box((x, 1, z), (x, height, z), "ruin_wall")
    yard.box((-5, 4, -4), (5, 4, 4), replace("ruin_wall", "ruin_frieze"))
    yard.box((-1, 1, 4), (1, 6, 4), CARVE)
    yard.box((-2, 2, -4), (-2, 3, -4), CARVE)
    yard.box((-5, 1, -1), (-5, 3, -1), CARVE)
    yard.broken_column(-2, 0)
    yard.broken_column(2, 0)


def _obelisk(yard: _Yard) -> None:
    """On a stepped plinth, between four stumps."""
    yard.pave(6, 6)
    yard.box((-2, 1, -2), (3, 1, 3), "ruin_wall")
    yard.box((-1, 2, -1), (2, 2, 2), "ruin_frieze")
    yard.prop(carvings.OBELISK, (0, 3, 0))
    for x in (-4, 5):
        for z in (-4, 5):
            yard.broken_column(x, z)


def _gate(yard: _Yard) -> None:
    """One tower stands, with a stub of the lintel. The rest of it lies before the other."""
    yard.pave(3, 7)
    for x, height in zip(range(-7, -1), (2, 3, 7, 9, 9, 9), strict=True):
        yard.box((x, 1, -2), (x, height, 0), "ruin_wall")
    yard.box((-5, 7, -2), (0, 7, 0), "ruin_frieze")
    yard.box((-2, 8, -2), (-1, 8, 0), "ruin_wall")
    yard.box((-5, 10, -2), (-2, 10, 0), "ruin_cracked")
    for x, height in zip(range(2, 8), (5, 4, 4, 3, 1, 1), strict=True):
        yard.box((x, 1, -2), (x, height, -1), "ruin_wall")
        yard.box((x, 1, 0), (x, max(height - yard.patch.pick(0, 2, "wear", x), 1), 0), "ruin_wall")
    yard.box((-7, 2, -2), (7, 2, 0), replace("ruin_wall", "ruin_frieze"))
    yard.box((1, 1, 3), (4, 1, 4), "ruin_frieze")
    yard.box((6, 1, 4), (6, 1, 6), "ruin_cracked")
    yard.broken_column(-3, 4)
    yard.prop(carvings.FALLEN_COLUMN, (3, 1, -7))


_KINDS = (_colonnade, _house, _obelisk, _gate)
