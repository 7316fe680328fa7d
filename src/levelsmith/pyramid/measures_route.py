"""The shortest walk through a tomb, worked out from its layouts alone.

A shortest walk hugs the walls, so it is sought among the four corners of each grid cell. It knows
the stairs and the drop-pits, and takes secret panels as shut, as the proof's walker does. It knows
nothing of furniture and rubble, which is why it is an estimate.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import kernel
from levelsmith.pyramid.features.descent import LANDING
from levelsmith.pyramid.features.stairs import STAIR_HALF
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.plan.switchback import FLIGHT_RUN, Switchback, crypt_stair, descent
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import FACINGS

Numbers = NDArray[np.int64]

_ACROSS_CELL = 2 * CORRIDOR_HALF
# A doorway or a stair is narrower than a corridor, so one steps away from the wall to take it.
_SIDESTEP = 1
# From one landing of a switchback to the next, and across it to the other lane.
_FLIGHT = FLIGHT_RUN + 1 + 2 * STAIR_HALF
# From the face out to the entrance, less what is saved by jumping onto the descent's first flight.
_PORCH = 6
# How far south of the axis the walk ends in the burial chamber, and how far behind the door.
_CHAMBER_GOAL, _BEHIND_DOOR = 5, 2
_FAR = 1 << 40


class Route(NamedTuple):
    length: int
    """In moves of the walker, from the entrance to the vault, or else to the burial chamber."""
    corners: Numbers
    """The (floor, x, z) of each corner that it touches in the mazes; x and z are from the axis."""


def layout_route(site: Site) -> Route:
    """Estimate `place_graph(...).route` without painting a voxel."""
    plan, stack = site.plan, _Stack(site)
    top, bottom = descent(plan), crypt_stair(plan)
    way_in, way_out = top.landings[-1][0], bottom.landings[0][0]
    distance = np.full(4 * stack.links[0].size, _FAR, np.int64)
    previous = np.full(len(distance), -1, np.int64)
    distance[stack.edge(len(plan.floors) - 1, 2 * way_in, top.row, -way_in, 0)] = 0
    _relax(
        stack.links.reshape(2, -1), stack.side, plan.cell_pitch, stack.jumps(), distance, previous
    )
    trail = [min(stack.edge(0, 2 * way_out, bottom.row, -way_out, 0), key=distance.__getitem__)]
    while previous[trail[-1]] >= 0:
        trail.append(int(previous[trail[-1]]))

    goal = _CHAMBER_GOAL
    if site.settings.river.enabled:
        goal = plan.door.lo[2] - plan.center[1] - _BEHIND_DOOR
    above = plan.face + _PORCH + _switchback(top, plan.cell_pitch)
    to_axis = LANDING - 2 * STAIR_HALF
    below = _switchback(bottom, plan.cell_pitch) + to_axis + bottom.row * plan.cell_pitch - goal
    return Route(above + int(distance[trail[0]]) + below, stack.places(np.array(trail[::-1])))


def _switchback(stair: Switchback, cell_pitch: int) -> int:
    """Its flights, and the passage that joins it to the maze."""
    passage = 2 * cell_pitch - CORRIDOR_HALF - LANDING + STAIR_HALF
    return (len(stair.landings) - 1) * _FLIGHT + passage


class _Stack:
    """Every floor on one grid. A node is 4 * cell + corner; bit 0 is east, and bit 1 south."""

    def __init__(self, site: Site) -> None:
        self._cell_pitch = site.plan.cell_pitch
        self._floors = [site.floor(index) for index in range(len(site.plan.floors))]
        # A rim of walls keeps every step inside its own floor.
        self._radius = self._floors[0].radius + 1
        self.side = 2 * self._radius + 1
        self.links = np.zeros((2, len(self._floors), self.side, self.side), np.uint8)
        for floor in self._floors:
            span = slice(self._radius - floor.radius, self._radius + floor.radius + 1)
            self.links[:, floor.index, span, span] = floor.links

    def edge(self, floor: int, column: int, row: int, dx: int, dz: int) -> list[int]:
        """The two corners on the side of a cell that faces (dx, dz)."""
        first = self._first_corner(floor, column, row) + (dx > 0) + 2 * (dz > 0)
        return [first, first + (2 if dx else 1)]

    def jumps(self) -> Numbers:
        """The (from, to, length) of each way between floors: stairs both ways, pits only down."""
        jumps = []
        for floor in self._floors:
            for stair in floor.stairs:
                dx, dz = FACINGS[stair.turn]
                length = (stair.length + 1) * self._cell_pitch - _ACROSS_CELL + _SIDESTEP
                feet = self.edge(floor.index, *stair.foot, dx, dz)
                heads = self.edge(floor.index + 1, *stair.head, -dx, -dz)
                for foot, head in zip(feet, heads, strict=True):
                    jumps += [(foot, head, length), (head, foot, length)]
            for row, column in (np.argwhere(floor.cells == maze.PIT) - floor.radius).tolist():
                rim = self._first_corner(floor.index, column, row)
                under = self._first_corner(floor.index - 1, column, row)
                jumps += [(rim + corner, under + corner, 2 * _SIDESTEP) for corner in range(4)]
        return np.array(jumps, np.int64).reshape(-1, 3)

    def places(self, nodes: Numbers) -> Numbers:
        floor, row, column = np.unravel_index(nodes >> 2, self.links.shape[1:])
        x, z = (
            (cell - self._radius) * self._cell_pitch + (nodes >> axis & 1) * _ACROSS_CELL
            for axis, cell in enumerate((column, row))
        )
        return np.column_stack([floor, x - CORRIDOR_HALF, z - CORRIDOR_HALF])

    def _first_corner(self, floor: int, column: int, row: int) -> int:
        return 4 * ((floor * self.side + row + self._radius) * self.side + column + self._radius)


@kernel
def _relax(
    links: maze.Grid,
    side: int,
    cell_pitch: int,
    jumps: Numbers,
    distance: Numbers,
    previous: Numbers,
) -> None:
    """Shorten distances until none can be: over the floors, then by the jumps, and so on."""
    size = len(distance)
    queue, waiting = np.empty(size, np.int64), np.zeros(size, np.bool_)
    first = count = 0
    for node in range(size):
        if distance[node] < _FAR:
            queue[count], waiting[node] = node, True
            count += 1
    while count:
        node = int(queue[first])
        first, count, waiting[node] = (first + 1) % size, count - 1, False
        # Two moves cross the cell and two leave it. The jumps wait until the floors have settled.
        for move in range(4 + len(jumps) * (count == 0)):
            if move < 4:
                axis = move & 1
                start, end, length = node, node ^ (1 << axis), _ACROSS_CELL
                if move >= 2:
                    step = (side if axis else 1) * (1 if node >> axis & 1 else -1)
                    link = links[axis, (node >> 2) + min(step, 0)]
                    if link in (maze.WALL, maze.SECRET):
                        continue
                    end += 4 * step
                    length = cell_pitch - _ACROSS_CELL + _SIDESTEP * (link == maze.DOOR)
            else:
                start, end, length = jumps[move - 4, 0], jumps[move - 4, 1], jumps[move - 4, 2]
            if distance[start] + length < distance[end]:
                distance[end], previous[end] = distance[start] + length, start
                if not waiting[end]:
                    queue[(first + count) % size], waiting[end] = end, True
                    count += 1
