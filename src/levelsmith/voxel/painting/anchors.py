"""Anchors: the pieces of props, which are placed only once the masonry is finished.

A painter records each prop as one row. That row is later split into an anchor for each piece of
the prop. An anchor holds if its cell is air and the cell that supports it is firm. A marker that
hangs on a wall, such as a torch, is treated as a prop of one piece that has no model.
"""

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
from levelsmith.voxel.painting.operations import (
    LAYER,
    SPAN_X0,
    SPAN_Y0,
    X0,
    X1,
    Y0,
    Z0,
    Spans,
    Table,
)

# A prop's row starts with the x, y and z of its first cell. PROP_NUMBER counts among the marked
# props of its painter.
PROP_LAYER, PROP_NUMBER, PROP_TURN = range(3, 6)
PROP_COLUMNS = 6

# An anchor's row starts as an operation's does, with a box (of one cell) and a layer. Then come:
#   SUPPORT_X, _Y, _Z  the step to the cell that must be firm, or zeros if it needs no support
#   HOST               the voxel value to write, or 0 for a marker that only hangs in the air
#   PIECE              the number of its `MarkedPiece`
#   TURN               the way that it faces
SUPPORT_X, SUPPORT_Y, SUPPORT_Z, HOST, PIECE, TURN = range(7, 13)
ANCHOR_COLUMNS = 13

# How far a support may lie from the cell that needs it, along x, y and z.
ANCHOR_REACH = (1, 2, 1)

# A prop, with the kind of marker that it leaves. Either may be None, but not both.
MarkedProp = tuple[Prop | None, str | None]

_WALL_BEHIND = (0, 0, -1)


class MarkedPiece(NamedTuple):
    """What an anchor leaves in its cell if it holds."""

    model: Model | None
    marker: str | None
    host: str = "air"


class Split(NamedTuple):
    """A marked prop, taken apart into its pieces."""

    pieces: list[MarkedPiece]
    steps: Table
    """Indexed [piece, turn]: its (x, y, z) from the prop's cell, then the step to its support."""


@functools.lru_cache(maxsize=1024)
def split(prop: Prop | None, marker: str | None) -> Split:
    if prop is None:
        pieces = [MarkedPiece(None, marker)]
        facing_south = [((0, 0, 0), _WALL_BEHIND)]
    else:
        # Only the first piece carries the marker, so that the prop is marked once.
        pieces = [
            MarkedPiece(piece.model, None if number else marker, piece.host)
            for number, piece in enumerate(prop.pieces)
        ]
        facing_south = [(piece.offset, _step_to_support(prop, piece)) for piece in prop.pieces]
    steps = [
        [(*_turned(offset, turn), *_turned(to_support, turn)) for turn in range(4)]
        for offset, to_support in facing_south
    ]
    return Split(pieces, np.array(steps, np.int64).reshape(-1, 4, 6))


def anchors_for(
    prop_rows: Table, props: Sequence[MarkedProp], palette: Palette
) -> tuple[Table, list[MarkedPiece]]:
    """An anchor for each piece of each recorded prop, and the pieces that the anchors number."""
    splits = [split(prop, marker) for prop, marker in props]
    pieces = [piece for each in splits for piece in each.pieces]
    no_steps = np.zeros((0, 4, 6), np.int64)
    steps = np.concatenate([no_steps, *(each.steps for each in splits)])
    piece_counts = np.array([len(each.pieces) for each in splits], np.int64)
    hosts = np.array([palette.value(piece.host) for piece in pieces], np.int64)
    anchor_count = piece_counts[prop_rows[:, PROP_NUMBER]].sum()
    anchors = np.empty((anchor_count, ANCHOR_COLUMNS), np.int64)
    _fill_anchors(prop_rows, piece_counts, piece_counts.cumsum(), steps, hosts, anchors)
    return anchors, pieces


@lean_kernel
def _fill_anchors(
    prop_rows: Table, piece_counts: Table, ends: Table, steps: Table, hosts: Table, anchors: Table
) -> None:
    """The pieces of all props are numbered in one list, in which prop n's stop at `ends[n]`."""
    count = 0
    for row in prop_rows:
        prop, turn = row[PROP_NUMBER], row[PROP_TURN] & 3
        for piece in range(ends[prop] - piece_counts[prop], ends[prop]):
            anchor = anchors[count]
            for axis in range(3):
                anchor[X0 + axis] = row[axis] + steps[piece, turn, axis]
                anchor[X1 + axis] = anchor[X0 + axis] + 1
                anchor[SUPPORT_X + axis] = steps[piece, turn, 3 + axis]
            anchor[LAYER] = row[PROP_LAYER]
            anchor[HOST] = hosts[piece]
            anchor[PIECE] = piece
            anchor[TURN] = turn
            count += 1


def _turned(step: Cell, turn: int) -> Cell:
    x, z = turned(step[0], step[2], turn)
    return x, step[1], z


def _step_to_support(prop: Prop, piece: Piece) -> Cell:
    """The step from a piece to the cell that holds it up, while the prop faces south."""
    _, y, z = piece.offset
    prop_height = prop.pieces[-1].offset[1] + 1
    step = {
        None: (0, 0, 0),
        "floor": (0, -1 - y, 0),
        "ceiling": (0, prop_height - y, 0),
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
    origin: Cell,
    bottom: int,
    top: int,
    last_layer: int,
    anchors: Table,
    rows: Table,
    spans: Spans,
    firm: NDArray[np.uint8],
) -> Table:
    """Try the anchors that `rows` lists, and return the rows of those that hold.

    Each that holds writes its host into the voxels. A host is never firm, so no prop rests on
    another, and the only way in which one affects another is by taking its cell first.
    """
    origin_x, origin_y, origin_z = origin
    height, depth, width = voxels.shape
    placed = np.empty(len(rows), np.int64)
    count = 0
    for entry, row in enumerate(rows):
        within_width = origin_x <= spans[entry, SPAN_X0] < origin_x + width
        if not (within_width and bottom <= spans[entry, SPAN_Y0] < top):
            continue
        anchor = anchors[row]
        x, y, z = anchor[X0] - origin_x, anchor[Y0] - origin_y, anchor[Z0] - origin_z
        support_x = x + anchor[SUPPORT_X]
        support_y = y + anchor[SUPPORT_Y]
        support_z = z + anchor[SUPPORT_Z]
        # An anchor whose support is off the canvas lies in the margin, which is cut off anyway.
        sees_support = 0 <= support_x < width and 0 <= support_y < height and 0 <= support_z < depth
        if not (sees_support and 0 <= z < depth):
            continue
        needs_no_support = support_x == x and support_y == y and support_z == z
        supported = needs_no_support or firm[voxels[support_y, support_z, support_x]] != 0
        if supported and voxels[y, z, x] == 0 and anchor[LAYER] <= last_layer:
            voxels[y, z, x] = anchor[HOST]
            placed[count] = row
            count += 1
    return placed[:count]


@lean_kernel
def anchors_in(
    anchors: Table, rows: Table, lo: Cell, hi: Cell, wanted: NDArray[np.bool_], kept: Table
) -> int:
    """Copy to `kept` the listed anchors that lie in a box and whose piece is wanted.

    Returns how many were copied.
    """
    count = 0
    for row in rows:
        x, y, z = anchors[row, X0], anchors[row, Y0], anchors[row, Z0]
        inside = lo[0] <= x < hi[0] and lo[1] <= y < hi[1] and lo[2] <= z < hi[2]
        if inside and wanted[anchors[row, PIECE]]:
            for column in range(ANCHOR_COLUMNS):
                kept[count, column] = anchors[row, column]
            count += 1
    return count
