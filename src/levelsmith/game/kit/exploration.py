"""The map of what the player has seen of each level of the tomb."""

import bisect
import math
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from levelsmith.game.game import Component, Game
from levelsmith.game.stairs import Stair
from levelsmith.voxel.box import FACINGS, Box, Cell

_SIGHT = 10
_STRIDE = 2
# A switchback may lead this far to the side of both its ends.
_STAIR_SPREAD = 16
_DEEPEST_LOOK = 64
_DROP = "air"

Column = tuple[int, int]


class Footing(NamedTuple):
    """What the map shows in a column."""

    height: float
    """Of the feet of someone who stands there. A drop is lower than any floor."""
    kind: str


class Exploration(Component):
    """Level -1 is the undercroft, then come the floors, and last the ground.

    Each floor that is seen goes on the map of its own level, wherever it is seen from.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        plan = game.world.plan
        self.explored: dict[int, dict[Column, Footing]] = {}
        self.level = len(plan.floors)
        # A level starts a little under its slab, where its basins are.
        self._starts = [y - 2 for y in (*plan.floors, plan.ground_y)]
        self._looked_from: Cell | None = None
        stairs = filter(None, map(Stair.marked_by, game.world.places))
        reach = _SIGHT + _STAIR_SPREAD
        self._stairs_ahead = {
            stair: Box.spanning(*stair).grown(reach, 2, reach) for stair in stairs
        }
        """The stairs whose steps have yet to be found, and where each might be seen from."""
        self._steps: dict[Cell, Stair] = {}
        self._kinds = [material.kind for material in game.ground.materials]

    def step(self) -> None:
        x, y, z = cell = self.game.player.body.cell
        self.level = self._level_of(cell)
        spot = x // _STRIDE, y, z // _STRIDE
        if spot == self._looked_from or not self.game.world.bounds.holds(cell):
            return
        self._looked_from = spot
        self._find_steps_near(cell)
        fresh: dict[int, dict[Column, str]] = {}
        for level, column, footing in self._around(cell):
            known = self.explored.setdefault(level, {})
            old = known.get(column)
            if old != footing and (old is None or self._replaces(footing, old, column)):
                known[column] = footing
                if old is None or old.kind != footing.kind:
                    fresh.setdefault(level, {})[column] = footing.kind
        for level, kinds in fresh.items():
            cells = [(*column, kind) for column, kind in kinds.items()]
            self.game.tell("explored", level=level, cells=cells)

    def view(self) -> dict[str, Any]:
        return {"level": self.level}

    def _level_of(self, cell: Cell) -> int:
        level, surface = bisect.bisect(self._starts, cell[1]) - 1, len(self._starts) - 1
        return level if level == surface or self.game.depth_of(cell) else surface

    def _find_steps_near(self, cell: Cell) -> None:
        for stair in [each for each, box in self._stairs_ahead.items() if box.holds(cell)]:
            del self._stairs_ahead[stair]
            self._steps |= dict.fromkeys(stair.steps(self.game.ground), stair)

    def _replaces(self, new: Footing, old: Footing, column: Column) -> bool:
        """The map shows a column's highest floor, for as long as that floor is there."""
        if new.height >= old.height:
            return True
        return self.game.ground.material((column[0], int(old.height) - 1, column[1])).kind == "air"

    def _around(self, start: Cell) -> Iterator[tuple[int, Column, Footing]]:
        """The level and footing of each nearby column that is open, up and down steps too."""
        ground, (x0, y0, z0) = self.game.ground, start
        frontier, seen = deque([start]), {(x0, z0)}
        while frontier:
            x, y, z = entered = frontier.popleft()
            feet, floor = self._landing(entered)
            level = self.level if feet[1] == y0 else self._level_of(feet)
            looking_level = level if feet == entered else self._level_of(entered)
            if stair := self._steps.get(feet):
                # The steps show from the floor that overlooks them, too.
                for each in {level, looking_level}:
                    kind = "stair_up" if each == self._level_of(stair.foot) else "stair_down"
                    yield each, (x, z), Footing(feet[1], kind)
                y = feet[1]
            elif level < looking_level and y - feet[1] > 1:
                yield looking_level, (x, z), Footing(-math.inf, _DROP)
            else:
                y = feet[1]
                yield level, (x, z), Footing(y, floor)
            for dx, dz in FACINGS:
                a, b = column = x + dx, z + dz
                if column in seen or (a - x0) ** 2 + (b - z0) ** 2 > _SIGHT**2:
                    continue
                if not ground.is_solid(a, y + 1, b):
                    seen.add(column)
                    frontier.append((a, y, b))

    def _landing(self, cell: Cell) -> tuple[Cell, str]:
        """Where feet that enter a cell come to rest, over or under it, and on what."""
        ground, (x, y, z) = self.game.ground, cell
        for below in range(y, y - _DEEPEST_LOOK, -1):
            kind = self._kinds[ground.value(x, below, z)]
            if kind not in ("air", "passable"):
                break
        return (x, below + 1, z), kind
