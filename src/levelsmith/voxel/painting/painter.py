"""The painter: features describe shapes, props and markers to it, in the order of painting."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.voxel.box import FACINGS, Box, Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting import operations as op
from levelsmith.voxel.painting.builds import PastedBuild
from levelsmith.voxel.painting.operations import Frustum
from levelsmith.voxel.painting.recorder import Recorder, pack_prop, pack_stroke
from levelsmith.voxel.painting.rules import Paint, Rule
from levelsmith.voxel.painting.strokes import LAYER, NUMBER, STROKE_COLUMNS, X0, X1, Table
from levelsmith.voxel.promises import Gate, Pickup, Source
from levelsmith.voxel.region import Region

# This depth lies past the middle of any frustum.
_TO_THE_CORE = 1 << 40
# A paste brings its own values, so its rule is never applied.
_UNCHANGED = Rule("air", ("air",))
_ONE_CELL = Box((0, 0, 0), (1, 1, 1))
_NO_HEIGHTS = np.zeros(0, np.int64)


class Painter(Recorder):
    """Records strokes in order. A later one paints over an earlier one of its layer."""

    def box(self, box: Box, paint: Paint) -> None:
        """Paint one box."""
        (x0, y0, z0), (x1, y1, z1) = box
        number = self._box_operation(paint)
        self._strokes += pack_stroke(x0, y0, z0, x1, y1, z1, self._layer, number)

    def boxes(self, lo: ArrayLike, hi: ArrayLike, paint: Paint) -> None:
        """Paint many boxes at once. `lo` and `hi` each have a row of (x, y, z) for every box."""
        rows = np.empty((len(np.asarray(lo)), STROKE_COLUMNS), np.int64)
        rows[:, X0:X1], rows[:, X1:LAYER] = lo, hi
        rows[:, LAYER], rows[:, NUMBER] = self._layer, self._box_operation(paint)
        self._strokes += rows.data

    def repeat(self, box: Box, cells: ArrayLike, paint: Paint) -> None:
        """Paint one box at many places. Its corners count from each of the cells in turn."""
        self._record_copies(box, _cells(cells), _NO_HEIGHTS, paint)

    def stacks(self, cells: ArrayLike, heights: ArrayLike, paint: Paint) -> None:
        """Paint a stack of voxels up from each cell. A height of 0 or less paints nothing."""
        bottoms = _cells(cells)
        each_height = np.empty(len(bottoms), np.int64)
        each_height[:] = heights
        self._record_copies(_ONE_CELL, bottoms, each_height, paint)

    def outline(self, box: Box, paint: Paint) -> None:
        """Paint the four upright sides of a box, one cell thick."""
        (x0, y0, z0), (x1, y1, z1) = box
        layer, number = self._layer, self._box_operation(paint)
        for x, z in ((x0, z0), (x1 - 1, z1 - 1)):
            self._strokes += pack_stroke(x, y0, z0, x + 1, y1, z1, layer, number)
            self._strokes += pack_stroke(x0, y0, z, x1, y1, z + 1, layer, number)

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
        ends = np.empty((2, depth, width), np.int64)
        ends[0], ends[1] = bottom, top
        is_painted = ends[0] < ends[1]
        bottoms, tops = ends[0][is_painted], ends[1][is_painted]
        if len(bottoms):
            box = Box((x, int(bottoms.min()), z), (x + width, int(tops.max()), z + depth))
            self._record(box, paint, op.HEIGHTS, (x, 0, z, width, depth, 0), self._store(ends))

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
        start = self._store(np.asarray(voxels, np.uint8))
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
        self._record_linings(paint, except_in)

    def prop(self, prop: Prop, cell: Cell, turn: int = 0, marker: str | None = None) -> None:
        """Stand a prop at `cell`, facing `FACINGS[turn]`, and with it a marker of the kind given.

        Each piece of it is placed only if its cell ends up as air and its support as firm masonry.
        """
        self._prop_rows += pack_prop(*cell, self._layer, self._prop_number(prop, marker), turn % 4)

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
        marker = tuple.__new__(Marker, (kind, _whole_numbers(position), data))
        self._markers.append((self._layer, marker))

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


def _whole_numbers(cell: Cell) -> Cell:
    x, y, z = cell
    return operator.index(x), operator.index(y), operator.index(z)


def _cells(cells: ArrayLike) -> Table:
    table = np.ascontiguousarray(cells, np.int64)
    return table if table.shape[1:] == (3,) else table.reshape(-1, 3)
