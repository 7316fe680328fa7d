"""The ways in which each move rule lets a piece lie.

A *way* is one of the eight orientations of a piece. Ways 0 to 3 are that many quarter turns
clockwise, and ways 4 to 7 are the same turns of the mirrored piece.
"""

import functools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.level import SIDE_STEPS, WHOLE, Cell
from levelsmith.puzzle.settings import Moves

# In the table of `ways`, column `q` holds what the quarters `q` become. These last four columns
# hold where a step east and a step south lead.
EAST_X, EAST_Y, SOUTH_X, SOUTH_Y = range(WHOLE + 1, WHOLE + 5)

_WAY_COUNTS = {"slide": 1, "rotate": 4, "flip": 8}


@functools.cache
def ways(moves: Moves) -> NDArray[np.int64]:
    """A table with a row for each way that `moves` allows."""
    rows = []
    for way in range(_WAY_COUNTS[moves]):
        is_mirrored = way >= 4
        # Side `s` comes to lie at `sides[s]`. A mirror makes the sides run anticlockwise.
        sides = [(way + (-side if is_mirrored else side)) % 4 for side in range(4)]
        turned = [
            sum(1 << sides[side] for side in range(4) if quarters >> side & 1)
            for quarters in range(WHOLE + 1)
        ]
        _, east, south, _ = sides
        rows.append([*turned, *SIDE_STEPS[east], *SIDE_STEPS[south]])
    return np.array(rows, np.int64)


def oriented(cells: Iterable[Cell], way: int) -> list[Cell]:
    """The cells turned about (0, 0) by one of the eight ways, in their own order."""
    row = ways("flip")[way].tolist()
    east_x, east_y, south_x, south_y = row[EAST_X:]
    return [Cell(x * east_x + y * south_x, x * east_y + y * south_y, row[q]) for x, y, q in cells]


def normalized(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """The cells merged, sorted and slid to (0, 0), so that equal shapes compare as equal."""
    held: dict[tuple[int, int], int] = {}
    for x, y, quarters in cells:
        held[x, y] = held.get((x, y), 0) | quarters
    left, top = (min((cell[axis] for cell in held), default=0) for axis in (0, 1))
    return tuple(sorted(Cell(x - left, y - top, quarters) for (x, y), quarters in held.items()))


def shapes_of(cells: Iterable[Cell], moves: Moves) -> set[tuple[Cell, ...]]:
    """Every shape that the moves can give a piece."""
    own = list(cells)
    return {normalized(oriented(own, way)) for way in range(_WAY_COUNTS[moves])}
