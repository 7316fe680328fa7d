"""Anchors: the pieces of props, which are placed only once the masonry is finished.

A painter records each prop as one row. That row is later split into an anchor for each piece of
the prop. An anchor holds if its cell is air and the cell that supports it is firm. A marker that
hangs on a wall, such as a torch, is treated as a prop of one piece that has no model.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.box import ORIGIN, Cell, turned
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.microvoxels import Model, Piece, Prop
from levelsmith.voxel.painting.strokes import (
    LAYER,
    NUMBER,
    STROKE_COLUMNS,
    X0,
    X1,
    Y0,
    Z0,
    Strokes,
    Table,
)

# A prop's row starts with the x, y and z of its first cell. PROP_NUMBER counts among the marked
# props of its painter.
PROP_LAYER, PROP_NUMBER, PROP_TURN = range(3, 6)
PROP_COLUMNS = 6

# An anchor is a stroke of one cell. Its number is that of its pose, which is a piece at one turn:
# TURNS times the number of the piece, plus the turn.
TURNS = 4
# A pose's row has the step from the prop's cell to the piece, and then the step from the piece to
# the cell that must be firm. That is all zeros if it needs no support.
Poses = NDArray[np.int32]
SUPPORT_X, SUPPORT_Y, SUPPORT_Z = range(3, 6)
POSE_COLUMNS = 6

# How far a support may lie from the cell that needs it, along x, y and z.
ANCHOR_REACH = (1, 2, 1)

# A prop, with the kind of marker that it leaves. Either may be None, but not both.
MarkedProp = tuple[Prop | None, str | None]

# What a piece may have, as bits.
MODEL, MARKER = 1, 2

_WALL_BEHIND = (0, 0, -1)


class Pieces(NamedTuple):
    """The pieces of one marked prop or of many. Each field has something for every piece."""

    models: Sequence[Model | None]
    markers: Sequence[str | None]
    hosts: bytes
    """The voxel value that each writes. A marker that only hangs in the air has 0."""
    parts: bytes
    """Whether each has a MODEL, a MARKER or both."""
    poses: bytes

    @classmethod
    def joined(cls, several: Sequence["Pieces"]) -> "Pieces":
        models, markers, hosts, parts, poses = zip(_NO_PIECES, *several, strict=True)
        chained, join = itertools.chain.from_iterable, b"".join
        return cls([*chained(models)], [*chained(markers)], join(hosts), join(parts), join(poses))

    def pose_table(self) -> Poses:
        return np.frombuffer(self.poses, np.int32).reshape(-1, POSE_COLUMNS)


_NO_PIECES = Pieces((), (), b"", b"", b"")


@functools.lru_cache(maxsize=2048)
def split(prop: Prop | None, marker: str | None, palette: Palette) -> Pieces:
    """Take a marked prop apart."""
    if prop is None:
        return Pieces([None], [marker], b"\0", bytes([MARKER]), _poses([(ORIGIN, _WALL_BEHIND)]))
    pieces = prop.pieces
    # Only the first piece carries the marker, so that the prop is marked once.
    markers = [None if number else marker for number in range(len(pieces))]
    return Pieces(
        [piece.model for piece in pieces],
        markers,
        bytes(palette.value(piece.host) for piece in pieces),
        bytes(MODEL if each is None else MODEL | MARKER for each in markers),
        _poses([(piece.offset, _step_to_support(prop, piece)) for piece in pieces]),
    )


def _poses(facing_south: Sequence[tuple[Cell, Cell]]) -> bytes:
    rows = [
        (*_turned(offset, turn), *_turned(to_support, turn))
        for offset, to_support in facing_south
        for turn in range(TURNS)
    ]
    return np.array(rows, np.int32).tobytes()


def anchors_for(prop_rows: Table, piece_counts: Sequence[int], poses: Poses) -> Table:
    """An anchor for each piece of each recorded prop. Pieces are numbered prop after prop."""
    firsts = np.array([*itertools.accumulate(piece_counts, initial=0)], np.int64)
    count = (firsts[1:] - firsts[:-1]).take(prop_rows[:, PROP_NUMBER]).sum()
    anchors = np.empty((count, STROKE_COLUMNS), np.int64)
    _fill_anchors(prop_rows, firsts, poses, anchors)
    return anchors


@lean_kernel
def _fill_anchors(prop_rows: Table, first_pieces: Table, poses: Poses, anchors: Table) -> None:
    count = 0
    for row in range(len(prop_rows)):
        prop = prop_rows[row, PROP_NUMBER]
        for piece in range(first_pieces[prop], first_pieces[prop + 1]):
            pose = piece * TURNS + prop_rows[row, PROP_TURN] % TURNS
            for axis in range(3):
                place = prop_rows[row, axis] + poses[pose, axis]
                anchors[count, X0 + axis], anchors[count, X1 + axis] = place, place + 1
            anchors[count, LAYER], anchors[count, NUMBER] = prop_rows[row, PROP_LAYER], pose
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


@lean_kernel
def place_anchors(
    voxels: NDArray[np.uint8],
    origin: Cell,
    bottom: int,
    top: int,
    last_layer: int,
    anchors: Strokes,
    poses: Poses,
    hosts: NDArray[np.uint8],
    firm: NDArray[np.uint8],
    placed: NDArray[np.int32],
) -> int:
    """Try the anchors, list the rows of those that hold in `placed`, and count them.

    Each that holds writes its host into the voxels. A host is never firm, so no prop rests on
    another, and the only way in which one affects another is by taking its cell first.
    """
    origin_x, origin_y, origin_z = origin
    height, depth, width = voxels.shape
    count = 0
    for row in range(len(anchors)):
        x, y, z = anchors[row, X0] - origin_x, anchors[row, Y0], anchors[row, Z0] - origin_z
        if x < 0 or x >= width or y < bottom or y >= top or z < 0 or z >= depth:
            continue
        y -= origin_y
        pose = anchors[row, NUMBER]
        east, up, south = poses[pose, SUPPORT_X], poses[pose, SUPPORT_Y], poses[pose, SUPPORT_Z]
        # An anchor whose support is off the canvas lies in the margin, which is cut off anyway.
        if min(x + east, y + up, z + south) < 0:
            continue
        if x + east >= width or y + up >= height or z + south >= depth:
            continue
        if (east | up | south) and not firm[voxels[y + up, z + south, x + east]]:
            continue
        if voxels[y, z, x] == 0 and anchors[row, LAYER] <= last_layer:
            voxels[y, z, x] = hosts[pose // TURNS]
            placed[count] = row
            count += 1
    return count


# `anchors_in` lists an anchor as `Placements` does: its x, y and z, and then these.
PIECE, TURN, HOST = range(3, 6)


@lean_kernel
def anchors_in(
    anchors: Strokes,
    rows: NDArray[np.int32],
    lo: Cell,
    hi: Cell,
    hosts: NDArray[np.uint8],
    parts: NDArray[np.uint8],
    wanted: int,
    kept: Table,
) -> int:
    """List in `kept` the anchors of some rows that lie in a box and have the wanted part.

    Returns how many there are.
    """
    (x0, y0, z0), (x1, y1, z1) = lo, hi
    count = 0
    for row in rows:
        x, y, z, pose = anchors[row, X0], anchors[row, Y0], anchors[row, Z0], anchors[row, NUMBER]
        piece = pose // TURNS
        is_inside = (x0 <= x) & (x < x1) & (y0 <= y) & (y < y1) & (z0 <= z) & (z < z1)
        if is_inside and parts[piece] & wanted:
            kept[count, X0], kept[count, Y0], kept[count, Z0] = x, y, z
            kept[count, PIECE], kept[count, TURN] = piece, pose % TURNS
            kept[count, HOST] = hosts[piece]
            count += 1
    return count
