"""Which boxes of the world a screen should hold around the player, and their lit meshes."""

import itertools
import math

from levelsmith.game.chipped import CHIPPED, prop_name
from levelsmith.game.game import Game
from levelsmith.game.skyline import TILE
from levelsmith.voxel.box import Box, Cell, cube_at
from levelsmith.voxel.light import REACH, light_of
from levelsmith.voxel.mesh_region import mesh_box, model_instances
from levelsmith.voxel.mesh_wire import model_name, packed_mesh

# Lighting a box means making its margin too, so eight chunks go together.
SIDE = TILE
# In cells from the player: all is shown nearby, and the surface as far as the haze.
NEAR, NEAR_ABOVE_AND_BELOW, FAR = 56, 20, 150

# The boxes are chosen again each time the player has gone about this far.
_STRIDE = 8
# A box is dropped only this much further away than it is sent, so that none comes and goes.
_KEPT_FURTHER = 24
_SURFACE_SEEN_FROM_DEPTH = 12
# Palms and ruins stand up to this far over the terrain, and oases lie up to this far under it.
_TALLEST_DRESSING, _DEEPEST_HOLLOW = 20, 4
# The skyline leaves out props, which stand on it.
_TALLEST_PROP = 4


class Streamer:
    """Call `update` after each tick. Then `take`, `mesh` (on any thread) and `deliver` a box."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.held: set[Cell] = set()
        """The boxes that the screen has, on a grid of `SIDE`."""
        self.waiting: list[Cell] = []
        """Those that it lacks or has out of date, the next one last."""
        self._first_time_meshing: list[Cell] = []
        """The box that is being meshed, if the screen has never had it."""
        self._planned_at: Cell | None = None
        self._surfaces: dict[tuple[int, int], range] = {}
        self._known_shapes: set[str] = set()

    def update(self) -> list[Cell]:
        """Follow the player and their edits. Returns the boxes that the screen should drop."""
        ground, here = self.game.ground, self.game.player.body.cell
        spot = here[0] // _STRIDE, here[1] // _STRIDE, here[2] // _STRIDE
        if spot == self._planned_at and not ground.changed:
            return []
        dropped: list[Cell] = []
        waiting = set(self.waiting)
        if spot != self._planned_at:
            self._planned_at = spot
            dropped = sorted(self.held - self._wanted(here, _KEPT_FURTHER))
            self.held.difference_update(dropped)
            waiting = (waiting & self.held) | (self._wanted(here, 0) - self.held)
        for cell in ground.changed:
            relit = self._relit_by(cell)
            waiting |= {at for at in self.held if cube_at(at, SIDE).meets(relit)}
        ground.changed.clear()
        self.waiting = sorted(waiting, key=lambda at: (-_distance(at, here), at))
        return dropped

    def take(self) -> Cell:
        """The nearest waiting box, which from now on counts as held."""
        at = self.waiting.pop()
        self._first_time_meshing = [] if at in self.held else [at]
        self.held.add(at)
        return at

    def lacks_nearby(self) -> int:
        """How many boxes close to the player the screen has yet to get."""
        here = self.game.player.body.cell
        lacked = {at for at in self.waiting if at not in self.held}.union(self._first_time_meshing)
        return sum(_distance(at, here) <= NEAR for at in lacked)

    def mesh(self, at: Cell) -> bytes:
        """A box with the player's edits, lit, as `voxel.mesh_wire` packs it."""
        ground, box = self.game.ground, cube_at(at, SIDE)
        around = ground.region(box.grown(REACH, REACH, REACH))
        light = light_of(around, ground.sky_above(around.box))
        quads, instances = mesh_box(around, box, light), list(model_instances(around, box))
        # A chipped block is a model, but it is still drawn in the texture of its material.
        textured = {
            model_name(each): int(around.voxels[around.index(each.cells[0])])
            for each in instances
            if not prop_name(each.model)
        }
        notes = {"textured": textured} if textured else None
        data = packed_mesh(around.palette, box, quads, instances, light, self._known_shapes, notes)
        # Each chip makes a new shape, which a screen need not keep.
        self._known_shapes -= {name for name in self._known_shapes if name.startswith(CHIPPED)}
        return data

    def deliver(self, at: Cell) -> bool:
        """Whether to send the mesh of the box last taken, which may have been dropped since."""
        self._first_time_meshing = []
        if at not in self.held:
            # The mesh may hold the only copy of some shapes.
            self._known_shapes.clear()
        return at in self.held

    def _wanted(self, here: Cell, further: int) -> set[Cell]:
        x, y, z = here
        terrain = self.game.world.terrain
        outdoors = y + further >= terrain.height(x, z) - _SURFACE_SEEN_FROM_DEPTH
        reach, rise = (FAR if outdoors else NEAR) + further, NEAR_ABOVE_AND_BELOW + further
        wanted = set()
        surfaces = {}
        for bx, bz in itertools.product(_span(x - reach, x + reach), _span(z - reach, z + reach)):
            distance = _distance((bx, y // SIDE, bz), here)
            if distance <= NEAR + further:
                wanted |= {(bx, by, bz) for by in _span(y - rise, y + rise)}
            if outdoors and distance <= reach:
                surfaces[bx, bz] = self._surfaces.get((bx, bz)) or self._surface(bx, bz)
                wanted |= {(bx, by, bz) for by in surfaces[bx, bz] if abs(by * SIDE - y) < 2 * FAR}
        if further:
            self._surfaces = surfaces
        return wanted

    def _surface(self, bx: int, bz: int) -> range:
        """The boxes of a column that can be seen from outside."""
        heights = self.game.world.terrain.heights(cube_at((bx, 0, bz), SIDE).grown(1, 0, 1))
        highest = max(
            int(heights.max()) + _TALLEST_DRESSING,
            self.game.skyline.highest_in(bx, bz) + _TALLEST_PROP,
        )
        return _span(int(heights.min()) - _DEEPEST_HOLLOW, highest)

    def _relit_by(self, cell: Cell) -> Box:
        """Where an edit can change the light: around it, and around any shaft of sky under it."""
        ground, (x, y, z) = self.game.ground, cell
        bottom = y
        while y - bottom < FAR and not ground.material((x, bottom - 1, z)).firm:
            bottom -= 1
        return Box.spanning((x, bottom, z), cell).grown(REACH, REACH, REACH)


def _span(low: int, high: int) -> range:
    return range(low // SIDE, high // SIDE + 1)


def _distance(at: Cell, cell: Cell) -> float:
    """From a cell to the nearest part of a box."""
    gaps = (max(SIDE * a - c, c - SIDE * a - SIDE + 1, 0) for a, c in zip(at, cell, strict=True))
    return math.hypot(*gaps)
