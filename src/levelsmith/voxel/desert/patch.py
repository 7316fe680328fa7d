"""A patch: the square of ground that one oasis, outcrop or ruin has to itself."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, decision_key, happens, odds
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE
from levelsmith.voxel.terrain.ground import Heights, Terrain

# How far a patch may be dug under its lowest ground, and built over its highest.
DEEPEST, TALLEST = 4, 16

_TOPSOIL = 2


class Patch:
    """A square of odd width. Its arrays are indexed [z, x], and its offsets are from its middle."""

    def __init__(self, box: Box, key: int, terrain: Terrain, painter: Painter) -> None:
        self.box = box
        self.painter = painter
        self.ground = terrain.heights(box)
        self.half = len(self.ground) // 2
        self.dx = np.arange(-self.half, self.half + 1)
        self.dz = self.dx[:, None]
        self._key = key
        self._soil = terrain.materials[0].name

    @property
    def walkable(self) -> bool:
        """Whether no step is over one cell. Only there is there a way round whatever is built."""
        ground = self.ground
        steps = ground[1:] - ground[:-1], ground[:, 1:] - ground[:, :-1]
        return all(np.abs(step).max() <= 1 for step in steps)

    def draw(self, decision: str, *parts: Any) -> Any:
        return decision_key(self._key, decision, *parts)

    def pick(self, least: int, most: int, decision: str, *parts: Any) -> Any:
        """A whole number from `least` to `most`; arrays among the parts give an array."""
        return least + below(self.draw(decision, *parts), most - least + 1)

    def scatter(self, chance: float, decision: str) -> NDArray[np.bool_]:
        """A mask that picks each column with the given chance."""
        return np.asarray(happens(self.draw(decision, self.dz, self.dx), odds(chance)))

    def at(self, dx: int, y: int, dz: int) -> Cell:
        x, _, z = self.box.lo
        return x + self.half + dx, y, z + self.half + dz

    def distances(self, dx: int, dz: int) -> Heights:
        """How many cells each column lies from the given one. All processors round roots alike."""
        return np.asarray(np.sqrt((self.dx - dx) ** 2 + (self.dz - dz) ** 2) + 0.5, np.int64)

    def columns(self, bottom: Any, top: Any, material: str, where: Any = None) -> None:
        x, _, z = self.box.lo
        self.painter.columns(x, z, bottom, top, material, where)

    def level(self, y: int, leeway: Heights) -> bool:
        """Cut and fill the ground to within `leeway` of `y`, unless that would reach the rim.

        A leeway that changes by one a step at most leaves walkable ground walkable.
        """
        old = self.ground
        new = np.minimum(np.maximum(old, y - leeway), y + leeway)
        moved = new != old
        rim_has_moved = moved.sum() != moved[1:-1, 1:-1].sum()
        if rim_has_moved:
            return False
        self.columns(new + 1, old + 1, CARVE.new)
        self.columns(np.minimum(old, new - _TOPSOIL) + 1, new + 1, self._soil, where=moved)
        self.ground = new
        return True
