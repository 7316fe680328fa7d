"""Lines of sight, through voxels, microvoxels and bodies."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelsmith.game.body import Body, Point
from levelsmith.game.ground import Ground
from levelsmith.voxel.box import Cell
from levelsmith.voxel.microvoxels import MICRO, Model


class Hit(NamedTuple):
    cell: Cell
    before: Cell
    """The cell that the ray came from."""
    distance: float
    microvoxel: Cell = (0, 0, 0)
    """Within the cell, if the ray was cast finely."""


def direction_of(yaw: float, pitch: float) -> Point:
    """Yaw 0 looks north and turns anticlockwise as seen from above. Pitch looks up."""
    flat = math.cos(pitch)
    return -math.sin(yaw) * flat, math.sin(pitch), -math.cos(yaw) * flat


def angles_to(eye: Sequence[float], target: Sequence[float]) -> tuple[float, float]:
    dx, dy, dz = (to - start for start, to in zip(eye, target, strict=True))
    return math.atan2(-dx, -dz), math.atan2(dy, math.hypot(dx, dz))


def cells_along(
    start: Sequence[float], direction: Point, reach: float
) -> Iterator[tuple[Cell, float]]:
    """Each cell that a ray enters, with how far along it does so."""
    cell = [math.floor(part) for part in start]
    # For each axis, how far along the ray it next crosses from one cell to another.
    crossings = [
        (cell[axis] + (step > 0) - start[axis]) / step if step else math.inf
        for axis, step in enumerate(direction)
    ]
    distance = 0.0
    while distance <= reach:
        yield (cell[0], cell[1], cell[2]), distance
        distance = min(crossings)
        axis = crossings.index(distance)
        cell[axis] += 1 if direction[axis] > 0 else -1
        crossings[axis] += 1 / abs(direction[axis])


def cast(
    ground: Ground, eye: Point, direction: Point, reach: float, finely: bool = False
) -> Hit | None:
    """The first thing that can be struck. A fine ray passes through the gaps of a model."""
    before = None
    for cell, distance in cells_along(eye, direction, reach):
        if ground.material(cell).kind in ("solid", "passable"):
            if not finely:
                return Hit(cell, before or cell, distance)
            entry = [
                (start + step * distance - corner) * MICRO
                for start, step, corner in zip(eye, direction, cell, strict=True)
            ]
            if microvoxel := _first_microvoxel(ground.model(cell), entry, direction):
                return Hit(cell, before or cell, distance, microvoxel)
        before = cell
    return None


def sees(ground: Ground, eye: Point, target: Point) -> bool:
    distance = math.dist(eye, target)
    cells = cells_along(eye, direction_of(*angles_to(eye, target)), distance)
    return not any(ground.is_solid(*cell) for cell, _ in cells)


def distance_to(body: Body, eye: Point, direction: Point, leeway: float) -> float:
    """How far along a ray it meets the body, grown by `leeway`; infinity if it misses."""
    near, far = 0.0, math.inf
    halves = (body.half_width + leeway, body.height / 2 + leeway, body.half_width + leeway)
    for middle, half, start, step in zip(body.point(0.5), halves, eye, direction, strict=True):
        ends = sorted((middle + side * half - start) / (step or 1e-12) for side in (-1, 1))
        near, far = max(near, ends[0]), min(far, ends[1])
    return near if near <= far else math.inf


def _first_microvoxel(model: Model | None, entry: list[float], direction: Point) -> Cell | None:
    start = [min(max(part, 0.001), MICRO - 0.001) for part in entry]
    for (x, y, z), _ in cells_along(start, direction, 2 * MICRO):
        if not 0 <= min(x, y, z) <= max(x, y, z) < MICRO:
            break
        if model is None or model.cells[y, z, x]:
            return x, y, z
    return None
