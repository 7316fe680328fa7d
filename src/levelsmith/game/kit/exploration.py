"""The map of what the player has seen of each level of the tomb."""

import bisect
from typing import Any

from levelsmith.game.game import Component, Game
from levelsmith.voxel.box import FACINGS, Cell

_SIGHT = 10
_STRIDE = 2


class Exploration(Component):
    """Level -1 is the undercroft, then come the floors, and last the ground."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        plan = game.world.plan
        self.explored: dict[int, set[tuple[int, int]]] = {}
        self.level = len(plan.floors)
        # A level starts a little under its slab, where its basins are.
        self._starts = [y - 2 for y in (*plan.floors, plan.ground_y)]
        self._looked_from: Cell | None = None

    def step(self) -> None:
        x, y, z = cell = self.game.player.body.cell
        self.level = (
            bisect.bisect(self._starts, y) - 1 if self.game.depth else len(self._starts) - 1
        )
        spot = x // _STRIDE, y, z // _STRIDE
        if spot == self._looked_from or not self.game.world.bounds.holds(cell):
            return
        self._looked_from = spot
        known = self.explored.setdefault(self.level, set())
        fresh = [(a, b, kind) for (a, b), kind in self._around(cell).items() if (a, b) not in known]
        known.update((a, b) for a, b, _ in fresh)
        if fresh:
            self.game.tell("explored", level=self.level, cells=fresh)

    def view(self) -> dict[str, Any]:
        return {"level": self.level}

    def _around(self, cell: Cell) -> dict[tuple[int, int], str]:
        """The nearby columns that are open at head height, with the kind of each one's floor."""
        ground, (x0, y, z0) = self.game.ground, cell
        seen: dict[tuple[int, int], str] = {}
        frontier = [(x0, z0)]
        while frontier:
            x, z = column = frontier.pop()
            near = (x - x0) ** 2 + (z - z0) ** 2 <= _SIGHT**2
            if near and column not in seen and not ground.is_solid(x, y + 1, z):
                seen[column] = ground.material((x, y - 1, z)).kind
                frontier += [(x + dx, z + dz) for dx, dz in FACINGS]
        return seen
