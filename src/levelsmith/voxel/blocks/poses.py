"""How a block lies in its cell, in terms that both games share."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.blocks.catalog import default_state
from levelsmith.voxel.blocks.describing import Description, describe, is_open
from levelsmith.voxel.blocks.memory import Memory, cells_with
from levelsmith.voxel.blocks.states import COMPASS, GameBlock
from levelsmith.voxel.blocks.turning import FACING_BITS, facing_of
from levelsmith.voxel.box import EAST, FACINGS, NORTH, SOUTH, WEST, Cells

# The turn of each `facedir`, the right way up and upside down, and of each `wallmounted`.
FACEDIR_TURNS = {0: NORTH, 1: EAST, 2: SOUTH, 3: WEST, 20: NORTH, 21: WEST, 22: SOUTH, 23: EAST}
WALLMOUNTED_TURNS = {2: EAST, 3: WEST, 4: NORTH, 5: SOUTH}
FIRST_UPSIDE_DOWN = 20
# For these forms both games name the same direction. For others Luanti names the back.
FACING_ALIKE = ("stairs", "slab", "door", "gate", "bed")

_JOINING_FORMS = ("fence", "wall", "pane")
_JOINED_FORMS = (*_JOINING_FORMS, "cube", "glass", "gate")
_SIDEWAYS = [(dx, 0, dz) for dx, dz in FACINGS]
_UPPER_DOOR = "doors:hidden"


class Pose(NamedTuple):
    turn: int = SOUTH
    """The way that it faces, as Minecraft names it: for stairs, the way up."""
    upper: bool = False
    """Whether it is upside down or on the ceiling, a door's upper half, or a bed's head."""
    open: bool = False
    on_wall: bool = False
    sides: tuple[int, ...] = ()
    """The turns towards which a fence or the like reaches out, or on which a vine grows."""
    corner: str = "straight"
    """The shape of stairs, as Minecraft names it."""


def poses_in(
    memory: Memory, wanted: Callable[[Description], bool]
) -> Iterator[tuple[GameBlock, Pose, Cells]]:
    """The wanted blocks, each in every pose that it has, with the cells where it has that."""
    is_wanted = np.array([wanted(describe(block)) for block in memory.blocks])
    joins = _joins(memory)
    for number, cells in cells_with(memory, is_wanted):
        yield from _poses_at(memory, memory.blocks[number], cells, joins)


def poses_by_block(
    memory: Memory, wanted: Callable[[Description], bool]
) -> Iterator[tuple[int, GameBlock, Pose, Cells | None]]:
    """The same after each block's index, with no cells for a block that has only one pose."""
    is_held = np.zeros(len(memory.blocks), np.bool_)
    for layer in memory.numbers:
        is_held[layer] = True
    is_wanted = is_held & [wanted(describe(block)) for block in memory.blocks]
    varies = is_wanted & [_depends_on_neighbours(block) for block in memory.blocks]
    cells_of, joins = dict(cells_with(memory, varies)) if varies.any() else {}, _joins(memory)
    for number in np.flatnonzero(is_wanted).tolist():
        block = memory.blocks[number]
        if varies[number]:
            for posed in _poses_at(memory, block, cells_of[number], joins):
                yield number, *posed
        else:
            yield number, block, _pose_of(block), None


def _joins(memory: Memory) -> NDArray[np.bool_]:
    return np.array([describe(block).form in _JOINED_FORMS for block in memory.blocks])


def _depends_on_neighbours(block: GameBlock) -> bool:
    """A Luanti node keeps neither its joins nor the upper half of its door."""
    is_joining = block.game == "luanti" and describe(block).form in _JOINING_FORMS
    return block.name == _UPPER_DOOR or (is_joining and not _pose_of(block).sides)


def _poses_at(
    memory: Memory, block: GameBlock, cells: Cells, joins: NDArray[np.bool_]
) -> Iterator[tuple[GameBlock, Pose, Cells]]:
    pose = _pose_of(block)
    if not _depends_on_neighbours(block):
        yield block, pose, cells
    elif block.name == _UPPER_DOOR:
        below = _numbers_at(memory, cells - (0, 1, 0))
        for each in np.unique(below).tolist():
            door = memory.blocks[each]
            door = door if describe(door).form == "door" else block
            yield door, _pose_of(door)._replace(upper=True), cells[below == each]
    else:
        beside = [joins[_numbers_at(memory, cells + step)] for step in _SIDEWAYS]
        joined, which = np.unique(np.column_stack(beside), axis=0, return_inverse=True)
        for row, sides in enumerate(joined):
            turns = tuple(np.flatnonzero(sides).tolist())
            yield block, pose._replace(sides=turns), cells[which.ravel() == row]


def _numbers_at(memory: Memory, cells: Cells) -> NDArray[np.intp]:
    """A cell outside the box reads as the nearest one inside."""
    lo, hi = memory.box
    x, y, z = (cells.clip(lo, np.subtract(hi, 1)) - lo).T
    return np.asarray(memory.numbers[y, z, x], np.intp)


def _pose_of(block: GameBlock) -> Pose:
    return _pose_of_state(block) if block.game == "minecraft" else _pose_of_node(block)


def _pose_of_state(block: GameBlock) -> Pose:
    state = default_state(block.game, block.name) | block.state
    facing, rotation = state.get("facing", ""), state.get("rotation", "")
    turn = COMPASS.index(facing) if facing in COMPASS else SOUTH
    if len(rotation) <= 2 and rotation.isdecimal():
        turn = -((int(rotation) + 2) // 4) % 4
    elif state.get("axis") == "x" or state.get("shape", "").endswith(("_west", "ascending_east")):
        turn = EAST
    marks = {state.get(key) for key in ("half", "type", "part", "face")}
    return Pose(
        turn,
        upper=bool(marks & {"top", "upper", "head", "ceiling"}) or state.get("hanging") == "true",
        open=is_open("", state),
        on_wall="wall_" in block.name or "wall" in marks or block.name.endswith("ladder"),
        sides=tuple(
            turn for turn, way in enumerate(COMPASS) if state.get(way) in ("true", "low", "tall")
        ),
        corner=state.get("shape", "straight") if "stairs" in block.name else "straight",
    )


def _pose_of_node(block: GameBlock) -> Pose:
    name, facing = block.name, facing_of(block.name)
    if facing is None:
        return Pose()
    value = block.param2 & FACING_BITS[facing]
    if facing == "wallmounted":
        on_wall = value in WALLMOUNTED_TURNS
        turn = (WALLMOUNTED_TURNS[value] + 2) % 4 if on_wall else SOUTH
        return Pose(turn, upper=value == 0, on_wall=on_wall)
    turn, form = FACEDIR_TURNS.get(value, SOUTH), describe(block).form
    is_upside_down = value >= FIRST_UPSIDE_DOWN
    # A corner's high quarter is on its left, which is on the right once it is upside down.
    hand = "right" if is_upside_down else "left"
    return Pose(
        turn if form in FACING_ALIKE else (turn + 2) % 4,
        upper=is_upside_down or name.endswith("bed_top"),
        open=is_open(name, {}),
        sides=((turn + 1) % 4, (turn + 3) % 4) if name.endswith("_flat") else (),
        corner=next((f"{way}_{hand}" for way in ("inner", "outer") if way in name), "straight"),
    )
