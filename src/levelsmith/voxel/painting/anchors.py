"""Anchored things as rows of integers, and the kernel that tests them against the masonry."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import kernel, lean_kernel
from levelsmith.voxel.box import Cell, turned
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.microvoxels import Model, Piece, Prop
from levelsmith.voxel.painting.operations import LAYER, X0, X1, Y0, Z0, Table

# After the box (one cell) and the layer: the step to the cell that must be firm, or zeros; the
# material to write, or 0 for a thing that only hangs there; which thing it is; and its turn.
SUPPORT_X, SUPPORT_Y, SUPPORT_Z, HOST, THING, TURN = range(7, 13)
ANCHOR_COLUMNS = 13

# How far a support may lie from the cell that needs it.
ANCHOR_REACH = (1, 2, 1)

# A fixture is a prop, a marker of some kind, or both. A wish for one is a row of x, y, z, layer,
# the fixture's number, and its turn.
Fixture = tuple[Prop | None, str | None]
WISH_COLUMNS = 6


class Thing(NamedTuple):
    """What an anchor leaves in its one cell, if it holds."""

    model: Model | None
    marker: str | None
    host: str = "air"


@functools.lru_cache(maxsize=1024)
def things_of(prop: Prop | None, marker: str | None) -> tuple[list[Thing], Table]:
    """A fixture's things, and for each one and each turn its offset and the step to its support."""
    things, steps = [Thing(None, marker)], [((0, 0, 0), (0, 0, -1))]
    if prop is not None:
        first = prop.pieces[:1]
        things = [Thing(p.model, marker if p in first else None, p.host) for p in prop.pieces]
        steps = [(piece.offset, _support(prop, piece)) for piece in prop.pieces]
    turns = [[_turned(step, turn) for turn in range(4) for step in pair] for pair in steps]
    return things, np.array(turns, np.int64).reshape(-1, 4, 6)


def expand(
    wishes: Table, fixtures: Sequence[Fixture], palette: Palette
) -> tuple[Table, list[Thing]]:
    """An anchor for each cell of each wish, and the things that the anchors are numbered by."""
    parts = [things_of(*fixture) for fixture in fixtures]
    things = [thing for of_fixture, _ in parts for thing in of_fixture]
    steps = np.concatenate([np.zeros((0, 4, 6), np.int64), *(steps for _, steps in parts)])
    sizes = np.array([len(of_fixture) for of_fixture, _ in parts], np.int64)
    hosts = np.array([palette.value(each.host) for each in things], np.int64)
    anchors = np.empty((sizes[wishes[:, 4]].sum(), ANCHOR_COLUMNS), np.int64)
    _expand(wishes, sizes, sizes.cumsum(), steps, hosts, anchors)
    return anchors, things


@lean_kernel
def _expand(
    wishes: Table, sizes: Table, ends: Table, steps: Table, hosts: Table, anchors: Table
) -> None:
    count = 0
    for wish in wishes:
        layer, fixture, turn = wish[3], wish[4], wish[5] & 3
        for thing in range(ends[fixture] - sizes[fixture], ends[fixture]):
            anchor = anchors[count]
            for axis in range(3):
                anchor[X0 + axis] = wish[axis] + steps[thing, turn, axis]
                anchor[X1 + axis] = anchor[X0 + axis] + 1
                anchor[SUPPORT_X + axis] = steps[thing, turn, 3 + axis]
            anchor[LAYER], anchor[HOST], anchor[THING], anchor[TURN] = (
                layer,
                hosts[thing],
                thing,
                turn,
            )
            count += 1


def _turned(step: Cell, turn: int) -> Cell:
    x, z = turned(step[0], step[2], turn)
    return x, step[1], z


def _support(prop: Prop, piece: Piece) -> Cell:
    """The step from a piece to the cell that holds it up."""
    _, y, z = piece.offset
    layers = prop.pieces[-1].offset[1] + 1
    step = {
        None: (0, 0, 0),
        "floor": (0, -1 - y, 0),
        "ceiling": (0, layers - y, 0),
        "wall": (0, 0, -1 - z),
    }[prop.support]
    if any(abs(part) > reach for part, reach in zip(step, ANCHOR_REACH, strict=True)):
        raise InputError(
            f"prop {prop.name} reaches too far from its {prop.support}: it may be "
            f"{ANCHOR_REACH[1]} voxels from a floor or ceiling and {ANCHOR_REACH[2]} from a wall. "
            "Give a larger one support=None"
        )
    return step


@kernel
def place_anchors(
    voxels: NDArray[np.uint8],
    origin: tuple[int, int, int],
    bottom: int,
    top: int,
    last_layer: int,
    anchors: Table,
    rows: Table,
    spans: NDArray[np.int32],
    firm: NDArray[np.uint8],
) -> Table:
    """Place each of the rows whose cell is air and whose support is firm. Returns those rows.

    A host is never firm, so one thing can cost another only its own cell.
    """
    ox, oy, oz = origin
    height, depth, width = voxels.shape
    placed = np.empty(len(rows), np.int64)
    count = 0
    for entry, row in enumerate(rows):
        if not (ox <= spans[entry, 0] < ox + width and bottom <= spans[entry, 2] < top):
            continue
        anchor = anchors[row]
        x, y, z = anchor[X0] - ox, anchor[Y0] - oy, anchor[Z0] - oz
        sx, sy, sz = x + anchor[SUPPORT_X], y + anchor[SUPPORT_Y], z + anchor[SUPPORT_Z]
        if not (0 <= sx < width and 0 <= sy < height and 0 <= sz < depth and 0 <= z < depth):
            continue
        supported = (sx == x and sy == y and sz == z) or firm[voxels[sy, sz, sx]] != 0
        if supported and voxels[y, z, x] == 0 and anchor[LAYER] <= last_layer:
            voxels[y, z, x] = anchor[HOST]
            placed[count] = row
            count += 1
    return placed[:count]


@lean_kernel
def anchors_in(
    anchors: Table, rows: Table, lo: Cell, hi: Cell, wanted: NDArray[np.bool_], kept: Table
) -> int:
    """Copy to `kept` those of the rows that are of a wanted thing and in a box. Counts them."""
    count = 0
    for row in rows:
        x, y, z = anchors[row, X0], anchors[row, Y0], anchors[row, Z0]
        inside = lo[0] <= x < hi[0] and lo[1] <= y < hi[1] and lo[2] <= z < hi[2]
        if inside and wanted[anchors[row, THING]]:
            for column in range(ANCHOR_COLUMNS):
                kept[count, column] = anchors[row, column]
            count += 1
    return count
