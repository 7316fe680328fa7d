"""Drawings: what a painter recorded, merged and binned so that any box is painted quickly."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import CHUNK, FACINGS, Box, cells_within
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.microvoxels.placements import Placements
from levelsmith.voxel.painting.anchors import (
    ANCHOR_COLUMNS,
    ANCHOR_REACH,
    HOST,
    SUPPORT_X,
    THING,
    TURN,
    Thing,
    anchors_in,
    place_anchors,
)
from levelsmith.voxel.painting.bins import Bins, gathered
from levelsmith.voxel.painting.operations import (
    CHANGE,
    COLUMNS,
    DATA,
    LAYER,
    X0,
    X1,
    Y0,
    Y1,
    Z0,
    Table,
    paint_operations,
)
from levelsmith.voxel.promises import Gate, Pickup
from levelsmith.voxel.world.canvas import Canvas

EVERY_LAYER = 1 << 30

# Thousands are made at a time, and this is a third of the cost of calling the class.
_new_marker = functools.partial(tuple.__new__, Marker)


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
    promises: Sequence[Gate | Pickup]

    @functools.cached_property
    def heights(self) -> range:
        """The values of y that it touches."""
        tables = [table for table in (self.operations, self.anchors) if len(table)]
        marked = [marker.position[1] for _, marker in self.markers]
        ends = [int(y) for rows in tables for y in (rows[:, Y0].min(), rows[:, Y1].max() - 1)]
        return range(min(ends + marked, default=0), max(ends + marked, default=-1) + 1)


class Drawing:
    """Recordings merged layer by layer, and cut to a range of heights."""

    def __init__(self, recordings: Sequence[Recording], heights: range) -> None:
        self._heights = heights
        self._changes = np.concatenate([each.changes for each in recordings])
        data = [each.data for each in recordings if len(each.data)] or [recordings[0].data]
        # A monument's data is large, and in most of its slabs there is no other.
        self._data = data[0] if len(data) == 1 else np.concatenate(data)
        self._things = [thing for each in recordings for thing in each.things]
        self._thing_models = [thing.model for thing in self._things]
        self._has_model = np.array([thing.model is not None for thing in self._things], bool)
        self._has_marker = np.array([thing.marker is not None for thing in self._things], bool)
        self._marked = [
            pair for each in recordings for pair in each.markers if pair[1].position[1] in heights
        ]
        # Each recording's rows point into its own part of the joined tables.
        sizes = [(len(each.changes), len(each.data), len(each.things)) for each in recordings]
        before = np.cumsum([(0, 0, 0), *sizes[:-1]], axis=0)
        offsets = np.zeros((len(recordings), COLUMNS), np.int64)
        offsets[:, CHANGE], offsets[:, DATA] = before[:, 0], before[:, 1]
        self._operations = gathered([each.operations for each in recordings], offsets, heights)
        self._operation_bins = Bins.of(self._operations, self._operations[:, LAYER])
        offsets = np.zeros((len(recordings), ANCHOR_COLUMNS), np.int64)
        offsets[:, THING] = before[:, 2]
        anchors = gathered([each.anchors for each in recordings], offsets, heights)
        self._anchors = _clear_of_locks(anchors, recordings, heights)
        # What only hangs in a cell comes last, so that it yields to whatever fills that cell.
        hangs = self._anchors[:, HOST] == 0
        self._anchor_bins = Bins.of(self._anchors, self._anchors[:, LAYER] + hangs * EVERY_LAYER)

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
        kept = np.empty((len(placed), ANCHOR_COLUMNS), np.int64)
        return kept[: anchors_in(self._anchors, placed, *box, wanted, kept)]

    def _markers(self, placed: Table, last_layer: int, box: Box) -> list[Marker]:
        found = [
            each for layer, each in self._marked if layer <= last_layer and box.holds(each.position)
        ]
        rows = self._placed_in(placed, box, self._has_marker)
        if not len(rows):
            return found
        # Sorted here, they come to the region in runs, which it merges quickly.
        rows = _first_in_each_cell(rows[np.lexsort(rows.T[[Z0, Y0, X0]])])
        xs, ys, zs, numbers, turns = rows.T[[X0, Y0, Z0, THING, TURN]].tolist()
        things = [self._things[number] for number in numbers]
        data = [
            {} if one.model else {"facing": FACINGS[turn]}
            for one, turn in zip(things, turns, strict=True)
        ]
        cells = zip(xs, ys, zs, strict=True)
        return found + list(
            map(_new_marker, zip([one.marker for one in things], cells, data, strict=True))
        )

    def _models(self, placed: Table, box: Box) -> Placements:
        rows = self._placed_in(placed, box, self._has_model)
        return Placements(self._thing_models, rows.take([X0, Y0, Z0, THING, TURN, HOST], axis=1))


def _clear_of_locks(anchors: Table, recordings: Sequence[Recording], heights: range) -> Table:
    """Without the anchors that a locked gate would hold up, since opening it takes it away."""
    reach = ANCHOR_REACH[1]
    promises = (promise for each in recordings for promise in each.promises)
    for gate in (each for each in promises if isinstance(each, Gate) and not each.is_secret):
        if gate.lo[1] - reach < heights.stop and heights.start < gate.hi[1] + reach:
            supports = anchors[:, X0:X1] + anchors[:, SUPPORT_X : SUPPORT_X + 3]
            resting = cells_within(supports, gate.box)
            # An anchor that needs no support names its own cell, and may be part of the gate.
            needs_support = anchors[resting, SUPPORT_X : SUPPORT_X + 3].any(axis=1)
            if needs_support.any():
                anchors = np.delete(anchors, resting[needs_support], axis=0)
    return anchors


def _first_in_each_cell(anchors: Table) -> Table:
    """Of anchors sorted by cell. A torch fills no voxel, so two can be placed in one corner."""
    cells = anchors[:, X0:X1]
    is_first = np.concatenate([[True], (cells[1:] != cells[:-1]).any(axis=1)])
    return anchors.compress(is_first, axis=0)


def paint(canvas: Canvas, drawings: Sequence[Drawing], last_layer: int = EVERY_LAYER) -> None:
    """Paint drawings on a canvas: all their masonry first, then what is anchored on it."""
    for drawing in drawings:
        drawing._paint(canvas, last_layer)
    for drawing in drawings:
        drawing._place(canvas, last_layer)
