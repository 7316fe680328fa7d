"""The upright box of a player or a creature. It walks, falls, swims and climbs single steps."""

import itertools
import math
import operator
from dataclasses import dataclass, field

from levelsmith.game.ground import Ground
from levelsmith.voxel.box import Cell

TICKS_PER_SECOND = 30
TICK = 1 / TICKS_PER_SECOND

Point = tuple[float, float, float]

# Speeds are in cells a second.
_GRAVITY, _FASTEST_FALL, _JUMP = 28.0, 45.0, 9.0
_SINKING, _RISING, _DRAG_IN_FLUID = 1.4, 3.6, 0.6
# A body stops this far short of a wall, so that rounding never puts it inside.
_SKIN = 1e-3


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


@dataclass
class Body:
    half_width: float
    height: float
    feet: list[float] = field(default_factory=lambda: [0.0, 0.0, 0.0])
    rising: float = 0.0
    grounded: bool = False
    fallen: float = 0.0
    """How far it has dropped since it last stood or swam."""
    landed: float = 0.0
    """The height of the fall that ended in this tick, if one did."""

    @property
    def cell(self) -> Cell:
        x, y, z = self.feet
        return math.floor(x), math.floor(y + 2 * _SKIN), math.floor(z)

    def point(self, share_of_height: float) -> Point:
        x, y, z = self.feet
        return x, y + self.height * share_of_height, z

    def stand_in(self, cell: Cell) -> None:
        self.feet = [cell[0] + 0.5, float(cell[1]), cell[2] + 0.5]
        self.rising = self.fallen = self.landed = 0.0

    def spans(self) -> list[range]:
        """The cells that it overlaps, along x, y and z."""
        (x, y, z), half, floor = self.feet, self.half_width, math.floor
        return [
            range(floor(x - half), floor(x + half) + 1),
            range(floor(y), floor(y + self.height) + 1),
            range(floor(z - half), floor(z + half) + 1),
        ]

    def step(self, ground: Ground, east: float, south: float, jump: bool = False) -> None:
        """Move for one tick, trying for these speeds."""
        swims = ground.material(self.cell).kind in ("water", "lava")
        if swims:
            east, south = east * _DRAG_IN_FLUID, south * _DRAG_IN_FLUID
            self.rising += ((_RISING if jump else -_SINKING) - self.rising) / 3
            self.fallen = 0.0
        elif jump and self.grounded:
            self.rising = _JUMP
        else:
            self.rising = max(self.rising - _GRAVITY * TICK, -_FASTEST_FALL)
        for axis, speed in ((0, east), (2, south)):
            if speed and not self._slide(ground, axis, speed * TICK) and (self.grounded or swims):
                self._climb(ground, axis, speed * TICK)
        before = self.feet[1]
        stopped = not self._slide(ground, 1, self.rising * TICK)
        self.grounded = stopped and self.rising < 0
        self.fallen += max(before - self.feet[1], 0.0)
        self.landed = self.fallen if self.grounded else 0.0
        if stopped:
            self.rising = 0.0
        if self.grounded:
            self.fallen = 0.0

    def keep_out_of(self, other: "Body", ground: Ground) -> None:
        """Step out of another body by the shorter way, or by the longer if a wall bars that."""
        east, up, south = map(operator.sub, self.feet, other.feet)
        apart = self.half_width + other.half_width
        if max(abs(east), abs(south)) >= apart or not -self.height < up < other.height:
            return
        for axis, gap in sorted(((0, east), (2, south)), key=lambda way: -abs(way[1])):
            if self._slide(ground, axis, math.copysign(apart + _SKIN, gap) - gap):
                return

    def _climb(self, ground: Ground, axis: int, distance: float) -> None:
        """Go up onto the step ahead, if it is one high and there is headroom."""
        before = list(self.feet)
        rise = self.cell[1] + 1 + _SKIN - self.feet[1]
        if not (self._slide(ground, 1, rise) and self._slide(ground, axis, distance)):
            self.feet = before

    def _slide(self, ground: Ground, axis: int, distance: float) -> bool:
        """Move along one axis until something solid is in the way. True if nothing was."""
        spans, sign = self.spans(), 1 if distance > 0 else -1
        reach = sign * self.half_width if axis != 1 else self.height * (sign > 0)
        edge = self.feet[axis] + reach
        for layer in range(math.floor(edge) + sign, math.floor(edge + distance) + sign, sign):
            spans[axis] = range(layer, layer + 1)
            if any(itertools.starmap(ground.is_solid, itertools.product(*spans))):
                self.feet[axis] = layer + (sign < 0) - reach - sign * _SKIN
                return False
        self.feet[axis] += distance
        return True
