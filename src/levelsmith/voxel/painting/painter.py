"""The painter: features describe shapes, props and markers to it, and it records them as rows."""

import array
import operator
from collections.abc import Mapping, Sequence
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
from levelsmith.voxel.painting.anchors import (
    PROP_COLUMNS,
    PROP_LAYER,
    PROP_NUMBER,
    PROP_TURN,
    MarkedProp,
    anchors_for,
    split,
)
from levelsmith.voxel.painting.builds import PastedBuild
from levelsmith.voxel.painting.drawing import Recording
from levelsmith.voxel.painting.operations import Frustum, Table
from levelsmith.voxel.painting.rules import Rule, fill
from levelsmith.voxel.promises import Gate, Pickup, Source
from levelsmith.voxel.region import Region

# A material or its name stands for the rule that fills with it.
Paint = Rule | Material | str

# This depth lies past the middle of any frustum.
_TO_THE_CORE = 1 << 40
_NO_PARAMETERS = (0,) * 6
# A paste brings its own values, so its rule is never applied.
_UNCHANGED = Rule("air", ("air",))
_ONE_CELL = Box((0, 0, 0), (1, 1, 1))


class Painter:
    """Records operations in order. A later one paints over an earlier one of its layer."""

    def __init__(self, palette: Palette, key: int) -> None:
        self.palette = palette
        self._seed_key = key
        # These flat lists of int64 grow cheaply, and become arrays at the end.
        self._operations = array.array("q")
        self._prop_rows = array.array("q")
        self._data = array.array("q")
        # Rows refer to a change of materials and to a prop by number, in the order of first use.
        self._change_numbers: dict[tuple[tuple[str, ...], str], int] = {}
        self._prop_numbers: dict[MarkedProp, int] = {}
        self._markers: list[tuple[int, Marker]] = []
        self._promises: list[Gate | Pickup] = []
        self._builds: list[tuple[int, PastedBuild]] = []
        self.begin(0, "")

    def begin(self, layer: int, feature: str) -> None:
        """Start a feature. Lower layers are painted first, and the name keys its draws."""
        self._layer = layer
        self._feature = feature
        self._rules: dict[Paint, tuple[int, ...]] = {}

    def key(self, decision: str, *parts: Any) -> Any:
        """The draw for a named decision of this feature, about whatever the integers `parts` name.

        If any of the parts are arrays, so is the result.
        """
        return decision_key(self._seed_key, f"{self._feature}.{decision}", *parts)

    def box(self, box: Box, paint: Paint) -> None:
        """Paint one box."""
        self._record(box, paint, op.BOX, _NO_PARAMETERS)

    def boxes(self, lo: ArrayLike, hi: ArrayLike, paint: Paint) -> None:
        """Paint many boxes at once. `lo` and `hi` each have a row of (x, y, z) for every box."""
        rows = np.zeros((len(np.asarray(lo)), op.COLUMNS), np.int64)
        rows[:, op.X0 : op.X1], rows[:, op.X1 : op.LAYER] = lo, hi
        rows[:, op.LAYER : op.SHAPE] = self._rule(paint)
        self._operations.frombytes(rows.tobytes())

    def repeat(self, box: Box, cells: ArrayLike, paint: Paint) -> None:
        """Paint one box at many places. Its corners count from each of the cells in turn."""
        self._operations.frombytes(_repeated(self._box_row(box, paint), _cells(cells)).data)

    def stacks(self, cells: ArrayLike, heights: ArrayLike, paint: Paint) -> None:
        """Paint a stack of voxels up from each cell. A height of 0 or less paints nothing."""
        bottoms = _cells(cells)
        each_height = np.empty(len(bottoms), np.int64)
        each_height[:] = heights
        row = self._box_row(_ONE_CELL, paint)
        self._operations.frombytes(_stacked(row, bottoms, each_height).data)

    def outline(self, box: Box, paint: Paint) -> None:
        """Paint the four upright sides of a box, one cell thick."""
        (x0, y0, z0), (x1, y1, z1) = box
        for x, z in ((x0, z0), (x1 - 1, z1 - 1)):
            self.box(Box((x, y0, z0), (x + 1, y1, z1)), paint)
            self.box(Box((x0, y0, z), (x1, y1, z + 1)), paint)

    def frustum(
        self, box: Box, apex: Cell, half_width: int, paint: Paint, depths: range | None = None
    ) -> None:
        """Paint what lies in `box` of a square pyramid of 45 degrees, no wider than `half_width`.

        With `depths`, only a skin is painted: the cells that lie so far in from the faces. The
        outermost cells have the depth 0.
        """
        skin = (0, _TO_THE_CORE) if depths is None else (depths.start, depths.stop)
        self._record(box, paint, op.FRUSTUM, (*apex, half_width, *skin))

    def ramp(
        self, first: Cell, turn: int, steps: int, half: int, span: range, paint: Paint
    ) -> None:
        """Paint a flight that climbs one cell a step from `first`, the way that `turn` faces.

        It is `2 * half + 1` wide. `span` gives the heights to paint, counted from each step:
        `range(1)` is the steps themselves, and `range(1, 4)` is three cells of air over them.
        """
        if steps <= 0 or not span:
            return
        x, y, z = first
        dx, dz = FACINGS[turn % 4]
        last_step_y = y + steps - 1
        box = Box.strip(first, turn, steps, half).layers(y + span.start, last_step_y + span.stop)
        y_at_origin = y - dx * x - dz * z
        self._record(box, paint, op.RAMP, (dx, dz, y_at_origin, span.start, span.stop, 0))

    def ellipsoid(self, box: Box, paint: Paint) -> None:
        """Paint the ellipsoid that fits in `box`."""
        doubled_middle = [lo + hi - 1 for lo, hi in zip(*box, strict=True)]
        scale = [op.ELLIPSOID_UNIT // max(hi - lo, 1) for lo, hi in zip(*box, strict=True)]
        self._record(box, paint, op.ELLIPSOID, (*doubled_middle, *scale))

    def columns(
        self,
        x: int,
        z: int,
        bottom: ArrayLike,
        top: ArrayLike,
        paint: Paint,
        where: ArrayLike | None = None,
    ) -> None:
        """Paint each column of a [z, x] grid that starts at (x, z), from `bottom` up to `top`.

        With `where`, only the columns in which that is true are painted.
        """
        if where is not None:
            top = np.where(where, top, bottom)
        depth, width = np.broadcast(bottom, top).shape
        ends = np.empty((depth, width, 2), np.int64)
        ends[..., 0], ends[..., 1] = bottom, top
        is_painted = ends[..., 0] < ends[..., 1]
        painted = ends.reshape(-1, 2).compress(is_painted.ravel(), axis=0)
        if len(painted):
            box = Box((x, int(painted.min()), z), (x + width, int(painted.max()), z + depth))
            self._record(box, paint, op.HEIGHTS, (x, 0, z, width, 0, 0), self._store(ends))

    def stamp(self, lo: Cell, values: ArrayLike, paints: Mapping[int, Paint]) -> None:
        """Paint a [y, z, x] array from `lo` on. Each cell gets the paint for its value, if any."""
        cells = np.asarray(values, np.int64)
        height, depth, width = cells.shape
        box = Box(lo, (lo[0] + width, lo[1] + height, lo[2] + depth))
        start = self._store(cells)
        for value, paint in paints.items():
            self._record(box, paint, op.STAMP, (*lo, width, depth, value), start)

    def paste(self, lo: Cell, voxels: NDArray[np.uint8], skipped: int = -1) -> None:
        """Copy a [y, z, x] array of this palette's voxel values, air included, from `lo` on.

        Cells with the value `skipped` leave the world as it is.
        """
        height, depth, width = voxels.shape
        box = Box(lo, (lo[0] + width, lo[1] + height, lo[2] + depth))
        start = len(self._data)
        padding = bytes(-voxels.size % self._data.itemsize)
        self._data.frombytes(np.asarray(voxels, np.uint8).tobytes() + padding)
        self._record(box, _UNCHANGED, op.PASTE, (*lo, width, depth, skipped), start)

    def build(self, region: Region, lo: Cell, turn: int = 0, *, air: bool = True) -> Box:
        """Paste a region, turned, with its models and remembered blocks, and return its box.

        `lo` is the first cell of that box. The palette needs what `materials_for` lists.
        Structure voids leave the world as it is, and with `air=False` so does air.
        """
        pasted = PastedBuild.of(region.turned(turn, _whole_numbers(lo)), self.palette, air)
        voxels, skipped = pasted.values[pasted.region.voxels], -1 if air else 0
        if air and (voids := pasted.voids()).any():
            rarest_value = np.bincount(pasted.values, minlength=MOST_MATERIALS).argmin()
            voxels[voids] = skipped = int(rarest_value)
        self.paste(pasted.box.lo, voxels, skipped)
        self._builds.append((self._layer, pasted))
        return pasted.box

    def line_carves(self, paint: Paint, except_in: Frustum | None = None) -> None:
        """Paint over every carve so far and over the cells that touch it, as a lining does.

        Carves that lie wholly within `except_in`, with those cells, are skipped to save time.
        """
        rows = _table(self._operations, op.COLUMNS)
        chosen = rows[:, op.FILL] == 0 if except_in is None else op.carves_outside(rows, *except_in)
        # This makes a copy, and so lets go of the list, which could not grow while it is in view.
        rows = rows[chosen]
        rows[:, op.X0 : op.LAYER] += (-1, -1, -1, 1, 1, 1)
        rows[:, op.LAYER : op.SHAPE] = self._rule(paint)
        rows[:, op.GROWN] = 1
        self._operations.frombytes(rows.tobytes())

    def prop(self, prop: Prop, cell: Cell, turn: int = 0, marker: str | None = None) -> None:
        """Stand a prop at `cell`, facing `FACINGS[turn]`, and with it a marker of the kind given.

        Each piece of it is placed only if its cell ends up as air and its support as firm masonry.
        """
        self._prop_rows.fromlist([*cell, self._layer, self._prop_number(prop, marker), turn % 4])

    def props(
        self, prop: Prop, cells: ArrayLike, turns: ArrayLike = 0, marker: str | None = None
    ) -> None:
        """Stand the same prop in many cells. `turns` is one turn for all, or one for each cell."""
        self._record_props(self._prop_number(prop, marker), cells, turns)

    def assorted(
        self, props: Sequence[Prop], which: ArrayLike, cells: ArrayLike, turns: ArrayLike
    ) -> None:
        """Stand different props in many cells: `props[which[i]]` goes in `cells[i]`."""
        numbers = np.array([self._prop_number(prop, None) for prop in props], np.int64)
        self._record_props(numbers[np.asarray(which)], cells, turns)

    def hang(self, marker: str, cells: ArrayLike, turns: ArrayLike) -> None:
        """Hang a marker, such as a torch, in each cell that ends up as air before a firm wall."""
        self._record_props(self._prop_number(None, marker), cells, turns)

    def mark(self, kind: str, position: Cell, **data: Any) -> None:
        """Mark a place. Unlike a hung marker, it is there whatever is painted over it."""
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
        """Hand over all that was recorded. The painter takes nothing more after this."""
        changes = [self.palette.change(old, new) for old, new in self._change_numbers]
        props = list(self._prop_numbers)
        anchors, pieces = anchors_for(_table(self._prop_rows, PROP_COLUMNS), props, self.palette)
        return Recording(
            operations=_table(self._operations, op.COLUMNS),
            changes=np.array(changes, np.uint8).reshape(-1, MOST_MATERIALS),
            data=np.frombuffer(self._data, np.int64),
            anchors=anchors,
            pieces=pieces,
            markers=tuple(self._markers),
            promises=tuple(self._promises),
            builds=tuple(self._builds),
        )

    def _record(
        self, box: Box, paint: Paint, shape: int, parameters: tuple[int, ...], data: int = 0
    ) -> None:
        lo, hi = box
        self._operations.fromlist([*lo, *hi, *self._rule(paint), shape, 0, data, *parameters])

    def _box_row(self, box: Box, paint: Paint) -> tuple[int, ...]:
        """The row of a plain box. A kernel takes a tuple only if all its items are of one type."""
        corners = map(int, (*box.lo, *box.hi))
        return *corners, *self._rule(paint), op.BOX, 0, 0, *_NO_PARAMETERS

    def _rule(self, paint: Paint) -> tuple[int, ...]:
        """The part of an operation's row that a paint decides: the columns from LAYER to SALT."""
        if paint not in self._rules:
            new, old, chance = paint if isinstance(paint, Rule) else fill(paint)
            change = self._change_numbers.setdefault((old, new), len(self._change_numbers))
            value = self.palette.value(new)
            only_result = -1 if old else value
            salt = self.key(new) if chance < 1 else 0
            self._rules[paint] = (self._layer, change, only_result, odds(chance), salt)
        return self._rules[paint]

    def _store(self, values: Table) -> int:
        """Keep the numbers of a shape, and return where they start in the data."""
        start = len(self._data)
        self._data.frombytes(values.tobytes())
        return start

    def _prop_number(self, prop: Prop | None, marker: str | None) -> int:
        if (prop, marker) not in self._prop_numbers:
            # The prop is checked now, so that a mistake is blamed on the feature that made it.
            for piece in split(prop, marker).pieces:
                self.palette.value(piece.host)
            self._prop_numbers[prop, marker] = len(self._prop_numbers)
        return self._prop_numbers[prop, marker]

    def _record_props(self, numbers: ArrayLike, cells: ArrayLike, turns: ArrayLike) -> None:
        first_cells = _cells(cells)
        rows = np.empty((len(first_cells), PROP_COLUMNS), np.int64)
        rows[:, :PROP_LAYER] = first_cells
        rows[:, PROP_LAYER], rows[:, PROP_NUMBER], rows[:, PROP_TURN] = self._layer, numbers, turns
        self._prop_rows.frombytes(rows.tobytes())


def _whole_numbers(cell: Cell) -> Cell:
    x, y, z = map(operator.index, cell)
    return x, y, z


def _cells(cells: ArrayLike) -> Table:
    return np.ascontiguousarray(cells, np.int64).reshape(-1, 3)


@kernel
def _repeated(row: tuple[int, ...], cells: Table) -> NDArray[np.uint8]:
    """Copies of an operation's row as bytes, with its box moved to each of the cells in turn."""
    rows = np.empty(len(cells) * op.COLUMNS, np.int64)
    for number in range(len(cells)):
        for column in range(op.COLUMNS):
            shift = cells[number, column % 3] if column < op.LAYER else 0
            rows[number * op.COLUMNS + column] = row[column] + shift
    return rows.view(np.uint8)


@kernel
def _stacked(row: tuple[int, ...], cells: Table, heights: Table) -> NDArray[np.uint8]:
    """Like `_repeated`, but each box has a height of its own. Those that have none are left out."""
    rows = np.empty(len(cells) * op.COLUMNS, np.int64)
    end = 0
    for number in range(len(cells)):
        if heights[number] > 0:
            for column in range(op.COLUMNS):
                shift = cells[number, column % 3] if column < op.LAYER else 0
                rows[end + column] = row[column] + shift
            rows[end + op.Y1] = rows[end + op.Y0] + heights[number]
            end += op.COLUMNS
    return rows[:end].view(np.uint8)


def _table(values: "array.array[int]", columns: int) -> Table:
    return np.frombuffer(values, np.int64).reshape(-1, columns)
