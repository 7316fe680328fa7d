"""Spots: the cells where furnishings may stand, and the draws that fill them or leave them empty.

Spots come from the layout alone and never share a cell. So switching one kind of furnishing off
empties its spots and changes nothing else.
"""

import functools
import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import CERTAIN, below, happens, odds
from levelsmith.pyramid.decor import Decor
from levelsmith.pyramid.features.dressing.furnishings import FURNISHINGS
from levelsmith.pyramid.features.dressing.looks import Look
from levelsmith.voxel.box import SOUTH, Cell, Cells, turned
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
_NUMBERS = {name: number for number, name in enumerate(FURNISHINGS)}
_FRAILTY = np.array([odds(each.frailty) for each in FURNISHINGS.values()])
# What makes the prop of each form, or None.
_MAKERS: list[Any] = [make for each in FURNISHINGS.values() for make in (each.whole, each.spoiled)]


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
    filled = np.empty((len(spots), FURNISHING + 1), np.int64)
    ranks = np.zeros(len(_MAKERS), np.int64)
    density = odds(decor.density / _USUAL_DENSITY)
    count = _choose_forms(
        spots, draws, density, odds(look.looted), _FRAILTY, _allowed_forms(decor), filled,
        ranks,
    )  # fmt: skip
    props = [_MAKERS[form](look) for form in ranks.nonzero()[0].tolist()]
    which = ranks.take(filled[:count, FURNISHING]) - 1
    painter.assorted(props, which, filled[:count, :TURN], filled[:count, TURN])


@functools.lru_cache(maxsize=16)
def _allowed_forms(decor: Decor) -> NDArray[np.bool_]:
    """Whether each form exists and is switched on."""
    toggles = [getattr(decor, each.toggle) for each in FURNISHINGS.values()]
    return np.array([make is not None and toggles[form // 2] for form, make in enumerate(_MAKERS)])


@lean_kernel
def _choose_forms(
    spots: Table,
    draws: Table,
    density: int,
    looted_odds: int,
    frailty: Table,
    is_allowed: NDArray[np.bool_],
    filled: Table,
    ranks: Table,
) -> int:
    """List the spots that are filled, each with its form, and count them.

    The forms that occur get a rank from 1 up.
    """
    count = 0
    for spot in range(len(spots)):
        usual_odds, furnishing, draw = spots[spot, ODDS], spots[spot, FURNISHING], draws[spot]
        if usual_odds == CERTAIN or happens(draw, usual_odds * density // CERTAIN):
            is_spoiled = below(draw, CERTAIN) < frailty[furnishing] * looted_odds // CERTAIN
            form = 2 * furnishing + is_spoiled
            if is_allowed[form]:
                for column in range(FURNISHING):
                    filled[count, column] = spots[spot, column]
                filled[count, FURNISHING], ranks[form] = form, 1
                count += 1
    rank = 0
    for form in range(len(ranks)):
        rank += ranks[form]
        ranks[form] *= rank
    return count
