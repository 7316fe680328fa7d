"""The painter: features describe shapes, props and markers to it, and it records them as rows."""

import array
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.randomness import decision_key, odds
from levelsmith.voxel import operations as op
from levelsmith.voxel.anchors import ANCHOR_COLUMNS, ANCHOR_REACH, SUPPORT_X, TURN
from levelsmith.voxel.box import FACINGS, Box, Cell, turned
from levelsmith.voxel.drawing import Recording, Thing
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import MOST_MATERIALS, Palette
from levelsmith.voxel.microvoxels import Piece, Prop
from levelsmith.voxel.operations import Table
from levelsmith.voxel.rules import Rule

# A material's name stands for the rule that fills with it.
Paint = Rule | str

_TO_THE_CORE = 1 << 40
_NO_PARAMETERS = (0,) * 6


class Painter:
    """Records operations in order. A later one paints over an earlier one of its layer."""

    def __init__(self, palette: Palette, key: int) -> None:
        self.palette = palette
        self._seed_key = key
        self._operations = array.array("q")
        self._anchors = array.array("q")
        self._data = array.array("q")
        self._changes: dict[tuple[tuple[str, ...], str], int] = {}
        self._things: dict[Thing, int] = {}
        self._markers: list[tuple[int, Marker]] = []
        self._prop_rows: dict[tuple[Prop, str | None], list[list[tuple[int, ...]]]] = {}
        self.begin(0, "")

    def begin(self, layer: int, feature: str) -> None:
        """Start a feature. Layers are painted in order, and the name salts its dithering."""
        self._layer = layer
        self._feature = feature
        self._rules: dict[Paint, tuple[int, ...]] = {}

    def key(self, decision: str, *parts: Any) -> Any:
        """The draw for a decision of this feature, about the thing at `parts`."""
        return decision_key(self._seed_key, f"{self._feature}.{decision}", *parts)

    def box(self, box: Box, paint: Paint) -> None:
        self._record(box, paint, op.BOX, _NO_PARAMETERS)

    def boxes(self, lo: ArrayLike, hi: ArrayLike, paint: Paint) -> None:
        """Many boxes at once, from arrays with a row of (x, y, z) for each."""
        rows = np.zeros((len(np.asarray(lo)), op.COLUMNS), np.int64)
        rows[:, op.X0 : op.X1], rows[:, op.X1 : op.LAYER] = lo, hi
        rows[:, op.LAYER : op.SHAPE] = self._rule(paint)
        self._operations.frombytes(rows.tobytes())

    def frustum(
        self, box: Box, apex: Cell, half_width: int, paint: Paint, depths: range | None = None
    ) -> None:
        """The part in `box` of a square pyramid of 45 degrees that stops widening at `half_width`.

        With `depths`, only the cells that lie so far in from its faces; the outermost is 0.
        """
        skin = (0, _TO_THE_CORE) if depths is None else (depths.start, depths.stop)
        self._record(box, paint, op.FRUSTUM, (*apex, half_width, *skin))

    def ramp(
        self, first: Cell, turn: int, steps: int, half: int, span: range, paint: Paint
    ) -> None:
        """A flight that climbs one cell a step from `first`, in the direction that `turn` faces.

        It is `2 * half + 1` wide, and covers the heights `span` relative to each step.
        """
        x, y, z = first
        dx, dz = FACINGS[turn % 4]
        box = Box.spanning(
            (x - half * dz, y + span.start, z - half * dx),
            (
                x + (steps - 1) * dx + half * dz,
                y + steps + span.stop - 2,
                z + (steps - 1) * dz + half * dx,
            ),
        )
        if steps > 0 and span:
            self._record(
                box, paint, op.RAMP, (dx, dz, y - dx * x - dz * z, span.start, span.stop, 0)
            )

    def ellipsoid(self, box: Box, paint: Paint) -> None:
        """The ellipsoid that fits in `box`."""
        centre = [lo + hi - 1 for lo, hi in zip(*box, strict=True)]
        scale = [op.ELLIPSOID_UNIT // max(hi - lo, 1) for lo, hi in zip(*box, strict=True)]
        self._record(box, paint, op.ELLIPSOID, (*centre, *scale))

    def columns(self, x: int, z: int, bottom: ArrayLike, top: ArrayLike, paint: Paint) -> None:
        """In each column of a [z, x] grid starting at (x, z), the cells `bottom` up to `top`."""
        spans = np.stack(np.broadcast_arrays(bottom, top), axis=-1).astype(np.int64)
        depth, width, _ = spans.shape
        filled = spans[spans[..., 0] < spans[..., 1]]
        if len(filled):
            box = Box((x, int(filled.min()), z), (x + width, int(filled.max()), z + depth))
            self._record(box, paint, op.HEIGHTS, (x, 0, z, width, 0, 0), self._store(spans))

    def stamp(self, lo: Cell, values: ArrayLike, paints: Mapping[int, Paint]) -> None:
        """A [y, z, x] array that starts at `lo`: each cell gets the paint for its value, if any."""
        cells = np.asarray(values, np.int64)
        height, depth, width = cells.shape
        box = Box(lo, (lo[0] + width, lo[1] + height, lo[2] + depth))
        start = self._store(cells)
        for value, paint in paints.items():
            self._record(box, paint, op.STAMP, (*lo, width, depth, value), start)

    def line_carves(self, paint: Paint, where: Callable[[Table], NDArray[np.bool_]]) -> None:
        """Paint each carve so far again, grown by one cell, where a test of its row holds."""
        rows = _table(self._operations, op.COLUMNS)
        rows = rows[rows[:, op.FILL] == 0]
        rows[:, op.X0 : op.LAYER] += (-1, -1, -1, 1, 1, 1)
        rows = rows[where(rows)]
        rows[:, op.LAYER : op.SHAPE] = self._rule(paint)
        rows[:, op.GROWN] = 1
        self._operations.frombytes(rows.tobytes())

    def prop(self, prop: Prop, cell: Cell, turn: int = 0, marker: str | None = None) -> None:
        """Stand a prop in the air at `cell`, facing `FACINGS[turn]`, once the masonry is done."""
        x, y, z = cell
        for dx, dy, dz, *rest in self._rows_of(prop, marker)[turn % 4]:
            px, py, pz = x + dx, y + dy, z + dz
            self._anchors.extend((px, py, pz, px + 1, py + 1, pz + 1, self._layer, *rest))

    def props(
        self, prop: Prop, cells: ArrayLike, turns: ArrayLike = 0, marker: str | None = None
    ) -> None:
        """Many of one prop, from an array with a row of (x, y, z) for each."""
        self._anchor_all(np.array(self._rows_of(prop, marker)), cells, turns)

    def hang(self, marker: str, cells: ArrayLike, turns: ArrayLike) -> None:
        """Mark those of the cells that end up open, with a firm wall behind the way they face."""
        thing = self._things.setdefault(Thing(None, marker), len(self._things))
        rows = [[(0, 0, 0, -dx, 0, -dz, 0, thing, turn)] for turn, (dx, dz) in enumerate(FACINGS)]
        self._anchor_all(np.array(rows), cells, turns)

    def mark(self, kind: str, position: Cell, **data: Any) -> None:
        """Mark a place."""
        self._markers.append((self._layer, Marker(kind, position, data)))

    def finish(self) -> Recording:
        changes = [self.palette.change(old, new) for old, new in self._changes]
        return Recording(
            _table(self._operations, op.COLUMNS),
            np.array(changes, np.uint8).reshape(-1, MOST_MATERIALS),
            np.array(self._data, np.int64),
            _table(self._anchors, ANCHOR_COLUMNS),
            tuple(self._things),
            tuple(self._markers),
        )

    def _record(
        self, box: Box, paint: Paint, shape: int, parameters: tuple[int, ...], data: int = 0
    ) -> None:
        lo, hi = box
        self._operations.fromlist([*lo, *hi, *self._rule(paint), shape, 0, data, *parameters])

    def _rule(self, paint: Paint) -> tuple[int, ...]:
        """The columns from LAYER to SALT."""
        if paint not in self._rules:
            new, old, chance = Rule(paint) if isinstance(paint, str) else paint
            change = self._changes.setdefault((old, new), len(self._changes))
            value = self.palette.value(new)
            salt = self.key(new) if chance < 1 else 0
            self._rules[paint] = (self._layer, change, -1 if old else value, odds(chance), salt)
        return self._rules[paint]

    def _store(self, values: Table) -> int:
        start = len(self._data)
        self._data.frombytes(values.tobytes())
        return start

    def _rows_of(self, prop: Prop, marker: str | None) -> list[list[tuple[int, ...]]]:
        """For each turn and piece, its offset and then the columns from SUPPORT_X to TURN."""
        if (prop, marker) not in self._prop_rows:
            rows: list[list[tuple[int, ...]]] = [[], [], [], []]
            for piece in prop.pieces:
                thing = Thing(piece.model, marker if piece is prop.pieces[0] else None)
                number = self._things.setdefault(thing, len(self._things))
                host = self.palette.value(piece.host)
                (x, y, z), (sx, sy, sz) = piece.offset, _support(prop, piece)
                for turn, of_turn in enumerate(rows):
                    (dx, dz), (tx, tz) = turned(x, z, turn), turned(sx, sz, turn)
                    of_turn.append((dx, y, dz, tx, sy, tz, host, number, turn))
            self._prop_rows[prop, marker] = rows
        return self._prop_rows[prop, marker]

    def _anchor_all(self, by_turn: Table, cells: ArrayLike, turns: ArrayLike) -> None:
        at = np.asarray(cells, np.int64).reshape(-1, 1, 3)
        pieces = by_turn[np.asarray(turns) % 4]
        rows = np.empty((len(at), by_turn.shape[1], ANCHOR_COLUMNS), np.int64)
        rows[..., op.X0 : op.X1] = at + pieces[..., :3]
        rows[..., op.X1 : op.LAYER] = rows[..., op.X0 : op.X1] + 1
        rows[..., op.LAYER] = self._layer
        rows[..., SUPPORT_X : TURN + 1] = pieces[..., 3:]
        self._anchors.frombytes(rows.tobytes())


def _table(values: "array.array[int]", columns: int) -> Table:
    return np.array(values, np.int64).reshape(-1, columns)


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
