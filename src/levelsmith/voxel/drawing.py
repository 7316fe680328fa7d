"""Drawings: what a painter recorded, merged and binned so that any box is painted quickly."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.anchors import HOST, THING, TURN, Thing, place_anchors
from levelsmith.voxel.box import CHUNK, FACINGS, Box
from levelsmith.voxel.canvas import Canvas, Placements
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.operations import (
    CHANGE,
    DATA,
    LAYER,
    X0,
    X1,
    Y0,
    Y1,
    Z0,
    Z1,
    Table,
    paint_operations,
)

EVERY_LAYER = 1 << 30
_FARTHEST = 2**31 - 1


@dataclass(frozen=True)
class Recording:
    """One painter's rows, in the order of recording, with the tables that they point into."""

    operations: Table
    changes: NDArray[np.uint8]
    data: Table
    anchors: Table
    things: Sequence[Thing]
    markers: Sequence[tuple[int, Marker]]
    """Each with its layer."""

    @functools.cached_property
    def heights(self) -> range:
        """The values of y that it touches."""
        rows = np.concatenate([self.operations[:, :LAYER], self.anchors[:, :LAYER]])
        marked = [marker.position[1] for _, marker in self.markers]
        ends = [int(rows[:, Y0].min()), int(rows[:, Y1].max()) - 1] if len(rows) else []
        return range(min(ends + marked, default=0), max(ends + marked, default=-1) + 1)


class Drawing:
    """Recordings merged layer by layer, and cut to a range of heights."""

    def __init__(self, recordings: Sequence[Recording], heights: range) -> None:
        self._heights = heights
        self._changes = np.concatenate([each.changes for each in recordings])
        self._data = np.concatenate([each.data for each in recordings])
        self._things = [thing for each in recordings for thing in each.things]
        self._thing_models = [thing.model for thing in self._things]
        self._has_model = np.array([thing.model is not None for thing in self._things], bool)
        self._has_marker = np.array([thing.marker is not None for thing in self._things], bool)
        self._marked = [pair for each in recordings for pair in each.markers]
        operations, anchors = [], []
        changes = data = things = 0
        for each in recordings:
            operations.append(_within(each.operations, heights))
            operations[-1][:, CHANGE] += changes
            operations[-1][:, DATA] += data
            anchors.append(_within(each.anchors, heights))
            anchors[-1][:, THING] += things
            changes += len(each.changes)
            data += len(each.data)
            things += len(each.things)
        self._operations = np.concatenate(operations)
        self._operation_bins = _Bins.of(self._operations, self._operations[:, LAYER])
        self._anchors = np.concatenate(anchors)
        # What only hangs in a cell comes last, so that it yields to whatever fills that cell.
        hangs = self._anchors[:, HOST] == 0
        self._anchor_bins = _Bins.of(self._anchors, self._anchors[:, LAYER] + hangs * EVERY_LAYER)

    def _cut(self, canvas: Canvas) -> tuple[int, int]:
        lo, hi = canvas.box
        return max(lo[1], self._heights.start), min(hi[1], self._heights.stop)

    def _paint(self, canvas: Canvas, last_layer: int) -> None:
        starts, rows, spans, first_z = self._operation_bins
        paint_operations(
            canvas.voxels, canvas.box.lo, *self._cut(canvas), last_layer,
            self._operations, starts, rows, spans, first_z, CHUNK, self._changes, self._data,
        )  # fmt: skip

    def _place(self, canvas: Canvas, last_layer: int) -> None:
        rows, spans = self._anchor_bins.over(canvas.box)
        placed = place_anchors(
            canvas.voxels, canvas.box.lo, *self._cut(canvas), last_layer,
            self._anchors, rows, spans, canvas.palette.firm,
        )  # fmt: skip
        canvas.marker_sources.append(functools.partial(self._markers, placed, last_layer))
        if len(placed):
            canvas.model_sources.append(functools.partial(self._models, placed))

    def _placed_in(self, placed: Table, box: Box, wanted: NDArray[np.bool_]) -> Table:
        rows = self._anchors[placed]
        cells = rows[:, X0:X1]
        inside = ((cells >= box.lo) & (cells < box.hi)).all(axis=1)
        return rows[inside & wanted[rows[:, THING]]]

    def _markers(self, placed: Table, last_layer: int, box: Box) -> Iterator[Marker]:
        for layer, marker in self._marked:
            in_drawing = marker.position[1] in self._heights and layer <= last_layer
            if in_drawing and box.holds(marker.position):
                yield marker
        if not len(placed):
            return
        rows = self._placed_in(placed, box, self._has_marker)
        for x, y, z, number, turn in rows[:, [X0, Y0, Z0, THING, TURN]].tolist():
            model, kind, _ = self._things[number]
            yield Marker(str(kind), (x, y, z), {} if model else {"facing": FACINGS[turn]})

    def _models(self, placed: Table, box: Box) -> Placements:
        rows, models = self._placed_in(placed, box, self._has_model), self._thing_models
        return Placements(models, rows[:, X0:X1], rows[:, THING], rows[:, TURN], rows[:, HOST])


def paint(canvas: Canvas, drawings: Sequence[Drawing], last_layer: int = EVERY_LAYER) -> None:
    """Paint drawings on a canvas: all their masonry first, then what is anchored on it."""
    for drawing in drawings:
        drawing._paint(canvas, last_layer)
    for drawing in drawings:
        drawing._place(canvas, last_layer)


def _within(rows: Table, heights: range) -> Table:
    keep = (rows[:, Y0] < heights.stop) & (rows[:, Y1] > heights.start)
    return np.compress(keep & (rows[:, Z0] < rows[:, Z1]), rows, axis=0)


class _Bins(NamedTuple):
    """For each row of chunks from north to south, the table rows that touch it, in order."""

    starts: Table
    rows: Table
    spans: NDArray[np.int32]
    """Each entry's x and y ranges, packed so that a kernel passes over the far ones quickly."""
    first_z: int

    @classmethod
    def of(cls, table: Table, rank: Table) -> "_Bins":
        if not len(table):
            return cls(np.zeros(1, np.int64), np.zeros(0, np.int64), np.zeros((0, 4), np.int32), 0)
        order = np.argsort(rank, kind="stable")
        first, last = table[order, Z0] // CHUNK, (table[order, Z1] - 1) // CHUNK
        counts = last - first + 1
        northmost = int(first.min())
        bins = np.repeat(first - northmost - (counts.cumsum() - counts), counts)
        bins += np.arange(len(bins))
        rows = np.repeat(order, counts)[
            np.argsort(bins.astype(np.min_scalar_type(bins.max())), kind="stable")
        ]
        spans = table[:, [X0, X1, Y0, Y1]].clip(-_FARTHEST, _FARTHEST).astype(np.int32, order="C")
        starts = np.concatenate([[0], np.bincount(bins).cumsum()])
        return cls(starts, rows, spans.take(rows, axis=0), northmost * CHUNK)

    def over(self, box: Box) -> tuple[Table, NDArray[np.int32]]:
        """The rows and spans of every bin that the box touches."""
        count = len(self.starts) - 1
        first = min(max((box.lo[2] - self.first_z) // CHUNK, 0), count)
        end = min(max((box.hi[2] - 1 - self.first_z) // CHUNK + 1, 0), count)
        entries = slice(self.starts[first], self.starts[end])
        return self.rows[entries], self.spans[entries]
