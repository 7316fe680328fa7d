"""A floor's layout: its cells, the links between them, its rooms and its stairs. Immutable."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import below, decision_key, happens, mix, odds
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.drafts import FloorDraft
from levelsmith.pyramid.floors.grid import GridRect, KeyPlace, Stair
from levelsmith.pyramid.floors.kinds import RoomKind
from levelsmith.pyramid.floors.maze import Grid, cut_maze
from levelsmith.pyramid.plan import CELL_WALL, ROOM_HALF, Plan
from levelsmith.pyramid.seals import Gem
from levelsmith.pyramid.settings import Settings
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST, Box, Cell, Cells
from levelsmith.voxel.painting.walls import Turns, Walls

# Each chance runs from its first value to its second.
_PIT_CHANCE_BY_COMPLEXITY = (0.01, 0.05)
_RUBBLE_CHANCE_BY_DEPTH = (0.22, 0.02)
_BRAID_CHANCE_BY_COMPLEXITY = (0.01, 0.06)

# For each turn, the opposite one, and the two at right angles.
_OPPOSITE = np.array([NORTH, WEST, SOUTH, EAST])
_BESIDE = np.array([[EAST, NORTH, WEST, SOUTH], [WEST, SOUTH, EAST, NORTH]])
# From the cell that a link leaves to the end of the wall beside it, by the way that the wall faces.
_TO_WALL_BESIDE = CELL_WALL * np.array([(1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, 1)])


@dataclass(frozen=True)
class Room:
    """A room. A lane three wide runs around its core, and from there to each door."""

    kind: RoomKind
    rect: GridRect
    box: Box
    """The air inside it."""
    key: int
    """The key for any draw about this room."""

    @property
    def core(self) -> Box:
        """The middle of the room, where nothing can be in anyone's way."""
        return self.box.grown(-ROOM_HALF - 2, 0, -ROOM_HALF - 2)

    @property
    def center(self) -> Cell:
        """The cell in the middle, just above the slab."""
        (x0, y, z0), (x1, _, z1) = self.box
        return (x0 + x1) // 2, y, (z0 + z1) // 2


class Links(NamedTuple):
    """Links between grid cells, all of which run the same way."""

    turn: int
    starts: Cells
    """The middle of the grid cell that each leaves."""


class ClosedWalls(NamedTuple):
    """Walls of plain corridor cells. Each array has an entry for every wall."""

    middles: Cells
    """The middle of its grid cell."""
    turns: Turns
    ends_a_corridor: NDArray[np.bool_]
    """Whether it is the far wall of a dead end."""


@dataclass(frozen=True, eq=False)
class Floor:
    plan: Plan
    settings: Settings
    index: int
    """0 is the lowest."""
    y: int
    """The layer of its slab."""
    headroom: int
    depth: float
    """From 0 on the top floor to 1 on the lowest."""
    radius: int
    cells: Grid
    """What each cell is, [row, column], in the terms of `maze`."""
    links: Grid
    rooms: tuple[Room, ...]
    stairs: tuple[Stair, ...]
    """Those that lead up from it."""
    stairs_down: tuple[Stair, ...]
    seal: Gem | None
    """What shuts the way down from it, if anything does."""
    keys: tuple[KeyPlace, ...]
    _link_starts: dict[int, tuple[Cells, Cells]] = field(default_factory=dict, repr=False)

    @property
    def box(self) -> Box:
        """Its air and the walls around it."""
        reach = self.radius * self.plan.cell_pitch + ROOM_HALF + 1
        return self.plan.box((-reach, self.y + 1, -reach), (reach, self.y + self.headroom, reach))

    def middle(self, column: int, row: int) -> Cell:
        """The voxel in the middle of a grid cell, just above the slab."""
        plan = self.plan
        return plan.at(column * plan.cell_pitch, self.y + 1, row * plan.cell_pitch)

    def middles(self, chosen: NDArray[np.bool_]) -> Cells:
        """The `middle` of each grid cell that is chosen in a [row, column] mask."""
        return self._middles.compress(chosen.ravel(), axis=0)

    def links_of(self, kind: int) -> tuple[Links, Links]:
        """The links of one kind: those that run east, and those that run south."""
        if kind not in self._link_starts:
            is_of_kind = self.links == kind
            self._link_starts[kind] = self.middles(is_of_kind[0]), self.middles(is_of_kind[1])
        eastward, southward = self._link_starts[kind]
        return Links(EAST, eastward.copy()), Links(SOUTH, southward.copy())

    def walls_beside(self, kind: int) -> Walls:
        """The two walls that flank each link of one kind, between the grid cells that it joins."""
        eastward, southward = self.links_of(kind)
        east, south = eastward.starts, southward.starts
        starts, turns = Walls.facing([(SOUTH, east), (NORTH, east), (EAST, south), (WEST, south)])
        return Walls(starts + _TO_WALL_BESIDE.take(turns, axis=0), turns)

    @functools.cached_property
    def closed_walls(self) -> NDArray[np.bool_]:
        """Whether a plain corridor cell has a wall that faces each way, as [turn, row, column].

        A secret passage is no wall, whether or not it is drawn.
        """
        is_walled = self.links == maze.WALL
        walled_to_the_east, walled_to_the_south = is_walled[0], is_walled[1]
        closed = np.ones((4, *self.cells.shape), bool)
        closed[NORTH], closed[WEST] = walled_to_the_south, walled_to_the_east
        # A cell's other two walls are kept by its neighbours to the north and the west.
        closed[SOUTH, 1:] = walled_to_the_south[:-1]
        closed[EAST, :, 1:] = walled_to_the_east[:, :-1]
        closed &= self.cells == maze.CORRIDOR
        closed.flags.writeable = False
        return closed

    def closed_wall_list(self) -> ClosedWalls:
        """The same walls as in `closed_walls`, one after another."""
        closed = self.closed_walls
        walls = closed.ravel().nonzero()[0]
        turns, cells = np.divmod(walls, self.cells.size)
        opposite, beside = closed.take(_OPPOSITE, axis=0), closed.take(_BESIDE, axis=0)
        ends_a_corridor = beside[0] & beside[1] & ~opposite
        return ClosedWalls(self._middles.take(cells, axis=0), turns, ends_a_corridor.take(walls))

    @functools.cached_property
    def _middles(self) -> Cells:
        return _grid_offsets(self.radius, self.plan.cell_pitch) + self.middle(0, 0)

    def draws(self, key: int, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        """A draw for each row of (x, y, z) on this floor, wherever the pyramid is centred."""
        floor_key = decision_key(key, "cell", self.index)
        cells = np.ascontiguousarray(cells, np.int64)
        draws = np.empty(len(cells), np.int64)
        _draw_for_cells(floor_key, cells, *self.plan.center, draws)
        return draws

    def draws_for_boxes(self, key: int, lo: Cells, hi: Cells) -> NDArray[np.int64]:
        """A draw for each of many boxes on this floor."""
        # The draw belongs to the box's middle, whose distance from the axis is doubled to keep it
        # a whole number.
        return self.draws(key, lo + hi - self.plan.at(0, 0, 0))


@functools.lru_cache(maxsize=64)
def _grid_offsets(radius: int, cell_pitch: int) -> Cells:
    """From a grid's middle to each of its cells, row after row."""
    offsets = np.arange(-radius, radius + 1) * cell_pitch
    cells = np.zeros((len(offsets), len(offsets), 3), np.int64)
    cells[..., 0], cells[..., 2] = offsets, offsets[:, None]
    return cells.reshape(-1, 3)


@lean_kernel
def _draw_for_cells(key: int, cells: Cells, x: int, z: int, draws: NDArray[np.int64]) -> None:
    for number in range(len(cells)):
        draws[number] = mix(key, ((cells[number, 0] - x) << 16) + cells[number, 2] - z)


def lay_out_floor(
    plan: Plan, settings: Settings, key: int, drafts: Sequence[FloorDraft], index: int
) -> Floor:
    """Add hazards to a floor's draft, and cut its maze."""
    draft, complexity = drafts[index], settings.floors.complexity
    cells = _cells_with_hazards(draft, key, complexity).copy()
    # A pit stays only where the floor below has a plain corridor to land in.
    can_land = np.zeros(cells.shape, bool)
    if index and draft.seal is None:
        lower = drafts[index - 1]
        whole_grid = GridRect(-draft.radius, -draft.radius, draft.radius, draft.radius)
        beneath = _cells_with_hazards(lower, key, complexity)[whole_grid.slices(lower.radius)]
        can_land = beneath == maze.CORRIDOR
    cells[(cells == maze.PIT) & ~can_land] = maze.CORRIDOR
    # Only where no pit can lie above, since that one would need this cell to land in.
    if all(each.seal for each in drafts[index + 1 :]):
        for number in range(np.count_nonzero(cells == maze.PIT), settings.floors.pits_min):
            _add_a_pit(cells, can_land, decision_key(key, "sure pit", index, number))
    braid_chance = _between(_BRAID_CHANCE_BY_COMPLEXITY, complexity)
    links = cut_maze(cells, decision_key(key, "maze", index), braid_chance)
    cells.flags.writeable = links.flags.writeable = False
    return Floor(
        plan=plan,
        settings=settings,
        index=index,
        y=plan.floors[index],
        headroom=plan.pitch - 2,
        depth=draft.depth,
        radius=draft.radius,
        cells=cells,
        links=links,
        rooms=tuple(_rooms(plan, key, draft)),
        stairs=tuple(draft.stairs),
        stairs_down=tuple(drafts[index - 1].stairs if index else ()),
        seal=draft.seal,
        keys=tuple(draft.keys),
    )


def _add_a_pit(cells: Grid, can_land: NDArray[np.bool_], draw: int) -> None:
    free = np.flatnonzero(can_land & np.isin(cells, (maze.CORRIDOR, maze.RUBBLE)))
    if len(free):
        cells.flat[free[below(draw, len(free))]] = maze.PIT


def _between(ends: tuple[float, float], fraction: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * fraction


def _cells_with_hazards(draft: FloorDraft, key: int, complexity: float) -> Grid:
    """A floor's cells with every pit that was drawn. The floor above asks for them too."""
    if draft.cells is not None:
        return draft.cells
    side = 2 * draft.radius + 1
    pit_odds = odds(_between(_PIT_CHANCE_BY_COMPLEXITY, complexity))
    rubble_odds = odds(_between(_RUBBLE_CHANCE_BY_DEPTH, draft.depth))
    cells = np.full((side, side), maze.CORRIDOR, np.uint8)
    _strew(cells.ravel(), decision_key(key, "hazards", draft.index), pit_odds, rubble_odds)
    # A key that lies in a corridor needs a plain floor, as a stair's mouth does.
    key_cells = [(place.rect.west, place.rect.north) for place in draft.keys]
    for column, row in [*draft.mouths, *key_cells]:
        cells[row + draft.radius, column + draft.radius] = maze.MOUTH
    for rect in draft.blocked:
        cells[rect.slices(draft.radius)] = maze.BLOCKED
    for rect, kind in draft.rooms.items():
        cells[rect.slices(draft.radius)] = maze.ONE_DOOR_ROOM if kind.one_door else maze.ROOM
    draft.cells = cells
    return cells


@lean_kernel
def _strew(cells: Grid, key: int, pit_odds: int, rubble_odds: int) -> None:
    for cell in range(len(cells)):
        draw = mix(key, cell)
        if happens(draw, pit_odds + rubble_odds):
            cells[cell] = maze.PIT if happens(draw, pit_odds) else maze.RUBBLE


def _rooms(plan: Plan, key: int, draft: FloorDraft) -> Iterator[Room]:
    floor_key, step = decision_key(key, "room", draft.index), plan.cell_pitch
    x, y, z = plan.at(0, plan.floors[draft.index], 0)
    for rect, kind in draft.rooms.items():
        west, north, east, south = rect
        ceiling = y + plan.pitch * (2 if kind.tall else 1) - 1
        lo = x + west * step - ROOM_HALF, y + 1, z + north * step - ROOM_HALF
        hi = x + east * step + ROOM_HALF + 1, ceiling, z + south * step + ROOM_HALF + 1
        yield Room(kind, rect, Box(lo, hi), mix(mix(floor_key, west), north))
