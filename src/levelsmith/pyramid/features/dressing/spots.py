"""Spots: the cells where furnishings may stand, and the draws that fill them or leave them empty.

Spots come from the layout alone and never share a cell. So switching one kind of furnishing off
empties its spots and changes nothing else.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import CERTAIN, below, happens, odds
from levelsmith.pyramid.decor import Decor
from levelsmith.pyramid.features.dressing.furnishings import FURNISHINGS
from levelsmith.pyramid.features.dressing.looks import Look
from levelsmith.voxel.box import SOUTH, Cell, Cells, turned
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.strokes import Table
from levelsmith.voxel.stock.vessels import CANOPIC_HEADS

# A spot is a row of x, y and z, then the way that it faces, the number of its furnishing, and its
# odds of being filled at the usual density.
TURN, FURNISHING, ODDS = range(3, 6)
# A spot with this chance is filled at every density.
ALWAYS = 1.0
# Wall art hangs from here up where it can, over the torches.
ABOVE_TORCHES = 3

_USUAL_DENSITY = 0.5
_EMPTY = -1
_NUMBERS = {name: number for number, name in enumerate(FURNISHINGS)}
_BY_NUMBER = tuple(FURNISHINGS.values())
_FRAILTY = np.array([odds(each.frailty) for each in _BY_NUMBER])


class Arrangement:
    """Spots around a square `size` wide, whose north-west cell is (0, 0), under a ceiling.

    At a size of 1, places simply count from the middle.
    """

    def __init__(self, height: int, size: int = 1) -> None:
        self.height = height
        self.size = size
        self.side = 0
        """Every spot that is put from now on is turned this far about the middle."""
        self._rows: list[tuple[int, ...]] = []

    def put(
        self, name: str, x: int, z: int, turn: int = SOUTH, chance: float = ALWAYS, y: int = 0
    ) -> None:
        """A spot for a furnishing, with the middle of its back row at (x, z)."""
        dx, dz = turned(-(FURNISHINGS[name].width // 2), 0, turn)
        last = self.size - 1
        # Doubled, since the middle of an even square lies between cells.
        x, z = turned(2 * (x + dx) - last, 2 * (z + dz) - last, self.side)
        place = (x + last) // 2, y, (z + last) // 2
        self._rows.append((*place, (turn + self.side) % 4, _NUMBERS[name], odds(chance)))

    def column(self, x: int, z: int) -> None:
        parts = ["column_base", *["column_shaft"] * (self.height - 2), "column_capital"]
        for y, part in enumerate(parts):
            self.put(part, x, z, y=y)

    def jars(self, xs: tuple[int, int], zs: tuple[int, int], y: int = 0) -> None:
        """The four canopic jars, at the corners of a rectangle."""
        for head, (x, z) in zip(CANOPIC_HEADS, itertools.product(xs, zs), strict=True):
            self.put(f"{head}_jar", x, z, y=y)

    def spots(self) -> Table:
        return np.array(self._rows, np.int64).reshape(-1, ODDS + 1)


def moved(spots: Table, offset: Cell) -> Table:
    return spots + np.array([*offset, 0, 0, 0], np.int64)


def repeated(patterns: Table, which: Table, origins: Cells) -> Table:
    """The spots of `patterns[which[i]]`, counted from `origins[i]`, for every i."""
    spots = patterns.take(which, axis=0)
    # One axis at a time is quicker, since NumPy is slow on rows as short as three.
    for axis in range(3):
        spots[..., axis] += origins[:, axis, None]
    return spots.reshape(-1, spots.shape[-1])


def columns_of(spots: Table) -> tuple[Table, Table]:
    """The x and the z of each spot."""
    return spots[:, 0], spots[:, 2]


def furnish(painter: Painter, decor: Decor, look: Look, spots: Table, draws: Table) -> None:
    """Fill spots that are in world cells.

    A spot's draw decides whether it is filled, and whether its furnishing is whole or spoiled. Each
    furnishing has two forms: the whole one has twice its number, and the spoiled one the next.
    """
    forms, is_used = np.empty(len(spots), np.int64), np.zeros(2 * len(_BY_NUMBER), bool)
    density = odds(decor.density / _USUAL_DENSITY)
    spoiling_odds = _FRAILTY * odds(look.looted) // CERTAIN
    _choose_forms(spots, draws, density, spoiling_odds, forms, is_used)
    props: list[Prop] = []
    # The extra entry at the end is the one that `_EMPTY` looks up.
    prop_of_form = np.full(len(is_used) + 1, _EMPTY)
    for form in np.flatnonzero(is_used).tolist():
        number, is_spoiled = divmod(form, 2)
        furnishing = _BY_NUMBER[number]
        make = furnishing.spoiled if is_spoiled else furnishing.whole
        if make and getattr(decor, furnishing.toggle):
            prop_of_form[form] = len(props)
            props.append(make(look))
    which = prop_of_form[forms]
    is_filled = which != _EMPTY
    filled = spots.compress(is_filled, axis=0)
    painter.assorted(props, which[is_filled], filled[:, :TURN], filled[:, TURN])


@lean_kernel
def _choose_forms(
    spots: Table,
    draws: Table,
    density: int,
    spoiling_odds: Table,
    forms: Table,
    is_used: NDArray[np.bool_],
) -> None:
    """Write each spot's form into `forms`, and note in `is_used` which forms occur."""
    for spot in range(len(spots)):
        usual_odds, furnishing, draw = spots[spot, ODDS], spots[spot, FURNISHING], draws[spot]
        forms[spot] = _EMPTY
        if usual_odds == CERTAIN or happens(draw, usual_odds * density // CERTAIN):
            is_spoiled = below(draw, CERTAIN) < spoiling_odds[furnishing]
            forms[spot] = 2 * furnishing + is_spoiled
            is_used[forms[spot]] = True
