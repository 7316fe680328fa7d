"""The shaped stones of the ruins, in microvoxels."""

import numpy as np

from levelsmith.voxel.microvoxels import MICRO, Prop
from levelsmith.voxel.sculpture import Sculpture

_STONE, _SHADED, _BROKEN = "#e4d6b6", "#cdbb96", "#b39c76"
_RED, _BLUE, _GILT = "#b9674a", "#4f8fa0", "#e0b445"


def _carving(sculpture: Sculpture, name: str) -> Prop:
    return sculpture.prop(name, "ruin_carving", support=None)


def _drum(stone: Sculpture, bottom: int, top: int, color: str, half: int = 6) -> None:
    """Two crossed boxes, which look round from a step away and mesh into few faces."""
    stone.box((8 - half, bottom, 10 - half), (8 + half, top, 6 + half), color)
    stone.box((10 - half, bottom, 8 - half), (6 + half, top, 8 + half), color)


def _column(height: int, whole: bool) -> Prop:
    column = Sculpture(height=height)
    top = height * MICRO
    for bottom in range(0, top, MICRO):
        _drum(column, bottom, bottom + MICRO, _STONE)
        _drum(column, bottom, bottom + 1, _SHADED)
    column.box((0, 0, 0), (MICRO, 3, MICRO), _SHADED)
    _drum(column, 8, 10, _RED)
    if whole:
        for down, color, half in ((18, _BLUE, 6), (15, _RED, 6), (12, _STONE, 7), (8, _BLUE, 8)):
            _drum(column, top - down, top - down + 4, color, half)
        column.box((0, top - 4, 0), (MICRO, top, MICRO), _STONE)
    else:
        _drum(column, top - 5, top, _BROKEN)
        for x, z, lost in ((0, 0, 4), (5, 6, 2), (9, 0, 3)):
            column.box((x, top - lost, z), (x + 7, top, z + 10), None)
    return _carving(column, f"{'whole' if whole else 'broken'}_column_{height}")


def _fallen_column() -> Prop:
    """Three drums that lie apart, from north to south."""
    row = Sculpture(height=3)
    for bottom, top in ((1, 15), (17, 30), (34, 47)):
        _drum(row, bottom, top, _BROKEN)
        _drum(row, bottom + 1, top - 1, _STONE)
    _drum(row, 39, 43, _BLUE)
    row.cells = np.roll(row.cells.swapaxes(0, 1), -2, axis=0)
    return _carving(row, "fallen_column")


def _obelisk(height: int) -> Prop:
    """It tapers to a gilded point, with a line of signs down each face."""
    obelisk = Sculpture(2, height, 2)
    point = height * MICRO - MICRO
    for y in range(0, point, 8):
        inset = 2 + 6 * (y // 24 * 24) // point
        near, far = inset, 2 * MICRO - inset
        obelisk.box((near, y, near), (far, y + 8, far), "#bd8468")
        half = 2 + y // 8 * 5 % 3
        obelisk.box((MICRO - half, y + 3, near), (MICRO + half, y + 7, far), "#7d4c3b")
        obelisk.box((near, y + 3, MICRO - half), (far, y + 7, MICRO + half), "#7d4c3b")
    for step in range(8):
        near, far, y = 8 + step, 2 * MICRO - 8 - step, point + 2 * step
        obelisk.box((near, y, near), (far, y + 2, far), _GILT)
    return _carving(obelisk, "obelisk")


COLUMN_HEIGHT = 5
WHOLE_COLUMN = _column(COLUMN_HEIGHT, whole=True)
BROKEN_COLUMNS = tuple(_column(height, whole=False) for height in (1, 2, 3))
FALLEN_COLUMN = _fallen_column()
OBELISK = _obelisk(10)
