"""The painter: features describe shapes, props and markers to it, and it records them as rows."""

import array
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.core.kernels import kernel
from levelsmith.core.randomness import decision_key, odds
from levelsmith.voxel.box import FACINGS, Box, Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import MOST_MATERIALS, Material, Palette
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting import operations as op
from levelsmith.voxel.painting.anchors import WISH_COLUMNS, Fixture, expand, things_of
from levelsmith.voxel.painting.drawing import Recording
from levelsmith.voxel.painting.operations import Table
from levelsmith.voxel.painting.rules import Rule, fill
from levelsmith.voxel.promises import Gate, Pickup, Source

# A material or its name stands for the rule that fills with it.
Paint = Rule | Material | str

_TO_THE_CORE = 1 << 40
_NO_PARAMETERS = (0,) * 6


class Painter:
    """Records operations in order. A later one paints over an earlier one of its layer."""

    def __init__(self, palette: Palette, key: int) -> None:
        self.palette = palette
        self._seed_key = key
        self._operations = array.array("q")
        self._wishes = array.array("q")
        self._data = array.array("q")
        self._changes: dict[tuple[tuple[str, ...], str], int] = {}
        self._fixtures: dict[Fixture, int] = {}
        self._markers: list[tuple[int, Marker]] = []
        self._promises: list[Gate | Pickup] = []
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

    def repeat(self, box: Box, cells: ArrayLike, paint: Paint) -> None:
        """One box at many places: its corners count from each row of (x, y, z)."""
        row = (*map(int, (*box.lo, *box.hi)), *self._rule(paint), op.BOX, 0, 0, *_NO_PARAMETERS)
        self._operations.frombytes(_repeated(row, _cells(cells)).data)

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
        depth, width = np.broadcast(bottom, top).shape
        spans = np.empty((depth, width, 2), np.int64)
        spans[..., 0], spans[..., 1] = bottom, top
        filled = spans.reshape(-1, 2).compress((spans[..., 0] < spans[..., 1]).ravel(), axis=0)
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
        rows = rows[(rows[:, op.FILL] == 0) & where(rows)]
        rows[:, op.X0 : op.LAYER] += (-1, -1, -1, 1, 1, 1)
        rows[:, op.LAYER : op.SHAPE] = self._rule(paint)
        rows[:, op.GROWN] = 1
        self._operations.frombytes(rows.tobytes())

    def prop(self, prop: Prop, cell: Cell, turn: int = 0, marker: str | None = None) -> None:
        """Stand a prop in the air at `cell`, facing `FACINGS[turn]`, once the masonry is done."""
        self._wishes.fromlist([*cell, self._layer, self._fixture(prop, marker), turn % 4])

    def props(
        self, prop: Prop, cells: ArrayLike, turns: ArrayLike = 0, marker: str | None = None
    ) -> None:
        """Many of one prop, from an array with a row of (x, y, z) for each."""
        self._wish_all(self._fixture(prop, marker), cells, turns)

    def assorted(
        self, props: Sequence[Prop], which: ArrayLike, cells: ArrayLike, turns: ArrayLike
    ) -> None:
        """Many props at once: `props[which[i]]` in `cells[i]`."""
        fixtures = np.array([self._fixture(prop, None) for prop in props], np.int64)
        self._wish_all(fixtures[np.asarray(which)], cells, turns)

    def hang(self, marker: str, cells: ArrayLike, turns: ArrayLike) -> None:
        """Mark those of the cells that end up open, with a firm wall behind the way they face."""
        self._wish_all(self._fixture(None, marker), cells, turns)

    def mark(self, kind: str, position: Cell, **data: Any) -> None:
        """Mark a place."""
        self._markers.append((self._layer, Marker(kind, _whole_numbers(position), data)))

    def gate(
        self,
        box: Box,
        paint: Paint | None,
        needs: str = "",
        count: int = 1,
        consumes: bool = False,
        id: str = "",
    ) -> None:
        """Fill an upright doorway with a gate, which opens for `count` of the item that it `needs`.

        One that needs nothing is a secret. With no `paint`, the gate is whatever else is put there.
        """
        lo, hi = map(_whole_numbers, box)
        gate = Gate(id=id, lo=lo, hi=hi, needs=needs, count=count, consumes=bool(consumes))
        self._promises.append(gate)
        if paint is not None:
            self.box(gate.box, paint)

    def pickup(
        self,
        item: str,
        cell: Cell,
        source: Source = "chest",
        count: int = 1,
        code: str = "",
        id: str = "",
    ) -> None:
        """Give an item once, to a player who stands in a cell. Games draw its `source` there."""
        position = _whole_numbers(cell)
        self._promises.append(
            Pickup(id=id, position=position, item=item, count=count, source=source, code=code)
        )

    def finish(self) -> Recording:
        """What was recorded. The painter takes nothing more after this."""
        changes = [self.palette.change(old, new) for old, new in self._changes]
        return Recording(
            _table(self._operations, op.COLUMNS),
            np.array(changes, np.uint8).reshape(-1, MOST_MATERIALS),
            np.frombuffer(self._data, np.int64),
            *expand(_table(self._wishes, WISH_COLUMNS), list(self._fixtures), self.palette),
            tuple(self._markers),
            tuple(self._promises),
        )

    def _record(
        self, box: Box, paint: Paint, shape: int, parameters: tuple[int, ...], data: int = 0
    ) -> None:
        lo, hi = box
        self._operations.fromlist([*lo, *hi, *self._rule(paint), shape, 0, data, *parameters])

    def _rule(self, paint: Paint) -> tuple[int, ...]:
        """The columns from LAYER to SALT."""
        if paint not in self._rules:
            new, old, chance = paint if isinstance(paint, Rule) else fill(paint)
            change = self._changes.setdefault((old, new), len(self._changes))
            value = self.palette.value(new)
            salt = self.key(new) if chance < 1 else 0
            self._rules[paint] = (self._layer, change, -1 if old else value, odds(chance), salt)
        return self._rules[paint]

    def _store(self, values: Table) -> int:
        start = len(self._data)
        self._data.frombytes(values.tobytes())
        return start

    def _fixture(self, prop: Prop | None, marker: str | None) -> int:
        fixture = prop, marker
        if fixture not in self._fixtures:
            # A mistake is reported while the feature that made it is still running.
            for thing in things_of(*fixture)[0]:
                self.palette.value(thing.host)
            self._fixtures[fixture] = len(self._fixtures)
        return self._fixtures[fixture]

    def _wish_all(self, fixture: ArrayLike, cells: ArrayLike, turns: ArrayLike) -> None:
        at = _cells(cells)
        rows = np.empty((len(at), WISH_COLUMNS), np.int64)
        rows[:, :3], rows[:, 3], rows[:, 4], rows[:, 5] = at, self._layer, fixture, turns
        self._wishes.frombytes(rows.tobytes())


def _whole_numbers(cell: Cell) -> Cell:
    x, y, z = map(operator.index, cell)
    return x, y, z


def _cells(cells: ArrayLike) -> Table:
    return np.ascontiguousarray(cells, np.int64).reshape(-1, 3)


@kernel
def _repeated(row: tuple[int, ...], cells: Table) -> NDArray[np.uint8]:
    """The bytes of an operation's row, moved to each of the cells."""
    rows = np.empty(len(cells) * op.COLUMNS, np.int64)
    for number in range(len(cells)):
        for column in range(op.COLUMNS):
            shift = cells[number, column % 3] if column < op.LAYER else 0
            rows[number * op.COLUMNS + column] = row[column] + shift
    return rows.view(np.uint8)


def _table(values: "array.array[int]", columns: int) -> Table:
    return np.frombuffer(values, np.int64).reshape(-1, columns)
