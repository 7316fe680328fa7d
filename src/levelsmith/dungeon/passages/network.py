"""All corridors of a dungeon as arrays, so that each thing in them is painted in one call."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.dungeon.layout.parts import Parts
from levelsmith.voxel.box import FACINGS, Cell, Cells

Turns = NDArray[np.int64]

STEPS = np.array([(dx, 0, dz) for dx, dz in FACINGS], np.int64)
"""One step, for each turn."""
UP = np.array((0, 1, 0), np.int64)


def cells_and_turns(places: Sequence[tuple[Cell, int]]) -> tuple[Cells, Turns]:
    rows = np.array([(*cell, turn) for cell, turn in places], np.int64).reshape(-1, 4)
    return rows[:, :3], rows[:, 3]


def left_of(cells: Cells, turns: Turns) -> Cells:
    """The first cells of props that are three wide, and have their middles in these cells."""
    return cells - STEPS[(turns + 1) % 4]


class Network:
    def __init__(self, parts: Parts) -> None:
        rows = np.array([(*cell, *rest) for cell, *rest in parts.corridors], np.int64)
        rows = rows.reshape(-1, 6)
        self.middles, self.back, self.onward = rows[:, :3], rows[:, 3], rows[:, 4]
        """Of each tile, with the turns by which it is left. A shaft's end has one, given twice."""
        self.is_level = rows[:, 5] == 0
        """False at the top and the bottom of a shaft."""
        self.joints, self.joint_turns = cells_and_turns(parts.arches)
        """The cell between each two tiles."""
        self.feet, self.flight_turns = cells_and_turns(parts.flights)
        self.arm_turns = np.concatenate([self.back, self.onward])
        self.arms = np.concatenate([self.middles, self.middles]) + STEPS[self.arm_turns]
        """The cells between the middle of each tile and its two ends."""
        self.centre_line = np.concatenate([self.middles, self.arms, self.joints])

    def on_flights(self, steps: range) -> tuple[Cells, Turns]:
        """Where one stands so many steps up each flight, and the way up."""
        climb = STEPS[self.flight_turns] + UP
        cells = self.feet + np.array(steps)[:, None, None] * climb
        return cells.reshape(-1, 3), np.tile(self.flight_turns, len(steps))
