"""A level's rooms as its markers give them, and which room each cell lies in."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import lean_kernel
from levelsmith.quest.proof.survey import Survey
from levelsmith.voxel.walking.cell_table import NONE, CellTable, Numbers, look_up

NO_ROOM = NONE


class Rooms:
    """The rooms are the `room` markers that have a box. All other ground counts as corridor."""

    def __init__(self, survey: Survey) -> None:
        self.markers = [
            place
            for place in survey.places
            if place.kind == "room" and {"lo", "hi"} <= {*place.data}
        ]
        if not self.markers:
            raise InputError("no room marker of this level has a box, so it cannot be explored")
        moves = survey.moves
        corners = np.array([(each.lo, each.hi) for each in self.markers], np.int64)
        _, depth, width = moves.box.shape
        boxes = corners.clip(*moves.box) - moves.box.lo
        self.of_cell = np.full(len(moves.indices), NO_ROOM, np.int32)
        self._cells = np.empty_like(self.of_cell)
        self._firsts = np.zeros(len(boxes) + 1, np.int32)
        _sort(moves.numbers, depth, width, boxes, self.of_cell, self._cells, self._firsts)

    def cells_of(self, room: int) -> Numbers:
        return self._cells[self._firsts[room] : self._firsts[room + 1]]


@lean_kernel
def _sort(
    numbers: CellTable,
    depth: int,
    width: int,
    boxes: NDArray[np.int64],
    of_cell: Numbers,
    cells: Numbers,
    firsts: Numbers,
) -> None:
    """List the cells of each box in turn. Where boxes overlap, a cell belongs to the first."""
    count = 0
    for room in range(len(boxes)):
        for y in range(boxes[room, 0, 1], boxes[room, 1, 1]):
            for z in range(boxes[room, 0, 2], boxes[room, 1, 2]):
                for x in range(boxes[room, 0, 0], boxes[room, 1, 0]):
                    cell = look_up(numbers, (y * depth + z) * width + x)
                    if cell != NONE and of_cell[cell] == NO_ROOM:
                        of_cell[cell], cells[count] = room, cell
                        count += 1
        firsts[room + 1] = count
