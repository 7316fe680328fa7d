"""Spots: where furnishings may stand, as rows of integers, and the draws that fill them.

Spots come from the layout alone and never share a cell. A toggle only leaves its own empty.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import CERTAIN, below, happens, odds
from levelsmith.pyramid.decor import Decor
from levelsmith.pyramid.features.dressing.furnishings import FURNISHINGS
from levelsmith.pyramid.features.dressing.looks import Look
from levelsmith.pyramid.props.vessels import CANOPIC_HEADS
from levelsmith.voxel.box import turned
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting.operations import Table
from levelsmith.voxel.painting.painter import Painter

# After x, y and z: the way it faces, which furnishing it is, and its odds at the usual density.
TURN, WHAT, ODDS = range(3, 6)
SOUTH, EAST, NORTH, WEST = range(4)
# The chance of a landmark, which stands at every density.
ALWAYS = 1.0
# Wall art hangs from here up where it can, over the torches.
ABOVE_TORCHES = 3

_USUAL_DENSITY = 0.5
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
        """Quarter turns about the middle, which every spot put from now on is given."""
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


def furnish(painter: Painter, decor: Decor, look: Look, spots: Table, draws: Table) -> None:
    """Fill spots that are in world cells. Each one's draw says if it is taken, and if spoiled."""
    states, seen = np.empty(len(spots), np.int64), np.zeros(2 * len(_BY_NUMBER), bool)
    scale = odds(decor.density / _USUAL_DENSITY)
    _decide(spots, draws, scale, _FRAILTY * odds(look.looted) // CERTAIN, states, seen)
    props: list[Prop] = []
    # The last is for the spots that are not taken.
    numbers = np.full(len(seen) + 1, -1)
    for state in np.flatnonzero(seen).tolist():
        furnishing = _BY_NUMBER[state // 2]
        make = furnishing.spoiled if state % 2 else furnishing.whole
        if make and getattr(decor, furnishing.toggle):
            numbers[state] = len(props)
            props.append(make(look))
    which = numbers[states]
    shown = which >= 0
    spots = spots.compress(shown, axis=0)
    painter.assorted(props, which[shown], spots[:, :TURN], spots[:, TURN])


@lean_kernel
def _decide(
    spots: Table, draws: Table, scale: int, spoiling: Table, states: Table, seen: NDArray[np.bool_]
) -> None:
    """A spot's state is -1 if it stays empty, or twice its furnishing, plus 1 if spoiled."""
    for spot in range(len(spots)):
        chance, what, draw = spots[spot, ODDS], spots[spot, WHAT], draws[spot]
        states[spot] = -1
        if chance == CERTAIN or happens(draw, chance * scale // CERTAIN):
            states[spot] = 2 * what + (below(draw, CERTAIN) < spoiling[what])
            seen[states[spot]] = True
