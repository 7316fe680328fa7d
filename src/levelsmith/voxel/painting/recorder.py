"""The rows that a painter's shapes and props become, and the recording that is made of them."""

import struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import CERTAIN, decision_key, odds
from levelsmith.voxel.box import Box
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import MOST_MATERIALS, Palette
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting import operations as op
from levelsmith.voxel.painting.anchors import (
    PROP_COLUMNS,
    PROP_LAYER,
    PROP_NUMBER,
    PROP_TURN,
    MarkedProp,
    Pieces,
    anchors_for,
    split,
)
from levelsmith.voxel.painting.builds import PastedBuild
from levelsmith.voxel.painting.drawing import Recording
from levelsmith.voxel.painting.operations import Frustum
from levelsmith.voxel.painting.rules import Paint, Rule, fill
from levelsmith.voxel.painting.strokes import (
    LAYER,
    NUMBER,
    STROKE_COLUMNS,
    X0,
    X1,
    Y0,
    Y1,
    Table,
    table_of,
)
from levelsmith.voxel.promises import Gate, Pickup

_WORD = 8
pack_stroke = struct.Struct(f"{STROKE_COLUMNS}q").pack
# An operation's row is its rule and then its shape.
_pack_rule = struct.Struct(f"{op.SHAPE}q").pack
_pack_shape = struct.Struct(f"{op.COLUMNS - op.SHAPE}q").pack
pack_prop = struct.Struct(f"{PROP_COLUMNS}q").pack
_PLAIN_BOX = _pack_shape(op.BOX, 0, 0, *(0,) * 6)


class Recorder:
    """Packs strokes, their operations and props into rows. `Painter` adds the shapes."""

    def __init__(self, palette: Palette, key: int) -> None:
        self.palette = palette
        self._seed_key = key
        # These packed rows of int64 grow cheaply, and become arrays at the end. No array may view
        # them sooner: one that a profiler or a debugger keeps alive would stop them growing.
        self._strokes = bytearray()
        self._operations = bytearray()
        self._prop_rows = bytearray()
        self._data = bytearray()
        # Rows refer to a change of materials and to a prop by number, in the order of first use.
        self._change_numbers: dict[tuple[tuple[str, ...], str], int] = {}
        self._prop_numbers: dict[MarkedProp, int] = {}
        self._pieces_by_prop: list[Pieces] = []
        self._markers: list[tuple[int, Marker]] = []
        self._promises: list[Gate | Pickup] = []
        self._builds: list[tuple[int, PastedBuild]] = []
        self.begin(0, "")

    def begin(self, layer: int, feature: str) -> None:
        """Start a feature. Lower layers are painted first, and the name keys its draws."""
        self._layer = layer
        self._feature = feature
        self._rules: dict[Paint, bytes] = {}
        self._box_operations: dict[Paint, int] = {}

    def key(self, decision: str, *parts: Any) -> Any:
        """The draw for a named decision of this feature, about whatever the integers `parts` name.

        If any of the parts are arrays, so is the result.
        """
        return decision_key(self._seed_key, f"{self._feature}.{decision}", *parts)

    def finish(self) -> Recording:
        """Hand over all that was recorded. The painter takes nothing more after this."""
        changes = b"".join([self.palette.change(*each).data for each in self._change_numbers])
        prop_rows = table_of(self._prop_rows, PROP_COLUMNS)
        pieces = Pieces.joined(self._pieces_by_prop)
        piece_counts = [len(each.hosts) for each in self._pieces_by_prop]
        return Recording(
            strokes=table_of(self._strokes, STROKE_COLUMNS),
            operations=table_of(self._operations, op.COLUMNS),
            changes=np.frombuffer(changes, np.uint8).reshape(-1, MOST_MATERIALS),
            data=np.frombuffer(self._data, np.int64),
            anchors=anchors_for(prop_rows, piece_counts, pieces.pose_table()),
            pieces=pieces,
            markers=tuple(self._markers),
            promises=tuple(self._promises),
            builds=tuple(self._builds),
        )

    def _record(
        self, box: Box, paint: Paint, shape: int, parameters: tuple[int, ...], data: int = 0
    ) -> None:
        """Record a stroke with an operation of its own."""
        (x0, y0, z0), (x1, y1, z1) = box
        operation = self._rule(paint) + _pack_shape(shape, 0, data, *parameters)
        self._strokes += pack_stroke(x0, y0, z0, x1, y1, z1, self._layer, self._operation_count())
        self._operations += operation

    def _record_copies(self, box: Box, cells: Table, heights: Table, paint: Paint) -> None:
        (x0, y0, z0), (x1, y1, z1) = box
        stroke = pack_stroke(x0, y0, z0, x1, y1, z1, self._layer, self._box_operation(paint))
        if len(cells):
            copies = np.frombuffer(bytearray(stroke) * len(cells), np.int64)
            self._strokes += copies[: _move_copies(copies, cells, heights)].data

    def _record_linings(self, paint: Paint, except_in: Frustum | None) -> None:
        rule = np.frombuffer(self._rule(paint), np.int64)
        strokes, operations = self._carves(except_in)
        if not len(strokes):
            return
        strokes[:, X0:LAYER] += (-1, -1, -1, 1, 1, 1)
        strokes[:, LAYER] = self._layer
        strokes[:, NUMBER] = np.arange(len(strokes)) + self._operation_count()
        operations[:, : op.SHAPE], operations[:, op.GROWN] = rule, 1
        self._strokes += strokes.data
        self._operations += operations.data

    def _operation_count(self) -> int:
        return len(self._operations) // (_WORD * op.COLUMNS)

    def _box_operation(self, paint: Paint) -> int:
        """The number of the operation that all of this feature's plain boxes of a paint share."""
        number = self._box_operations.get(paint)
        if number is None:
            operation = self._rule(paint) + _PLAIN_BOX
            number = self._box_operations[paint] = self._operation_count()
            self._operations += operation
        return number

    def _rule(self, paint: Paint) -> bytes:
        """The part of an operation's row that a paint decides: the columns before SHAPE."""
        rule = self._rules.get(paint)
        if rule is None:
            new, old, chance = paint if isinstance(paint, Rule) else fill(paint)
            change = self._change_numbers.setdefault((old, new), len(self._change_numbers))
            value = self.palette.value(new)
            only_result = -1 if old else value
            threshold, salt = (odds(chance), self.key(new)) if chance < 1 else (CERTAIN, 0)
            rule = self._rules[paint] = _pack_rule(change, only_result, threshold, salt)
        return rule

    def _carves(self, except_in: Frustum | None) -> tuple[Table, Table]:
        """Copies of the strokes so far that carve, and of the operation of each."""
        strokes = table_of(self._strokes.copy(), STROKE_COLUMNS)
        operations = table_of(self._operations.copy(), op.COLUMNS)
        if except_in is None:
            chosen = np.flatnonzero(operations[strokes[:, NUMBER], op.FILL] == 0)
        else:
            found = np.empty(len(strokes), np.int64)
            chosen = found[: op.carves_outside(strokes, operations, *except_in, found)]
        carves = strokes.take(chosen, axis=0)
        return carves, operations.take(carves[:, NUMBER], axis=0)

    def _store(self, values: NDArray[Any]) -> int:
        """Keep the numbers of a shape, and return the word of the data at which they start."""
        start = len(self._data) // _WORD
        self._data += values.tobytes()
        self._data += bytes(-values.nbytes % _WORD)
        return start

    def _prop_number(self, prop: Prop | None, marker: str | None) -> int:
        number = self._prop_numbers.get((prop, marker))
        if number is None:
            self._pieces_by_prop.append(split(prop, marker, self.palette))
            number = self._prop_numbers[prop, marker] = len(self._prop_numbers)
        return number

    def _record_props(self, numbers: ArrayLike, cells: ArrayLike, turns: ArrayLike) -> None:
        first_cells = np.asarray(cells, np.int64).reshape(-1, 3)
        rows = np.empty((len(first_cells), PROP_COLUMNS), np.int64)
        rows[:, :PROP_LAYER] = first_cells
        rows[:, PROP_LAYER], rows[:, PROP_NUMBER], rows[:, PROP_TURN] = self._layer, numbers, turns
        self._prop_rows += rows.data


@lean_kernel
def _move_copies(copies: Table, cells: Table, heights: Table) -> int:
    """Move each copy of a stroke to its cell, and return how many of the numbers are in use.

    If there are `heights`, each copy is given its own, and one that has none is left out.
    """
    end = 0
    for number in range(len(cells)):
        if len(heights) and heights[number] <= 0:
            continue
        for axis in range(3):
            copies[end + X0 + axis] += cells[number, axis]
            copies[end + X1 + axis] += cells[number, axis]
        if len(heights):
            copies[end + Y1] = copies[end + Y0] + heights[number]
        end += STROKE_COLUMNS
    return end
