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
    PIECE,
    SUPPORT_X,
    TURN,
    MarkedPiece,
    anchors_in,
    place_anchors,
)
from levelsmith.voxel.painting.bins import Bins, gathered
from levelsmith.voxel.painting.builds import PastedBuild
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

# This layer is higher than any feature's.
EVERY_LAYER = 1 << 30

# Markers are made thousands at a time, and this takes a third as long as calling the class.
_new_marker = functools.partial(tuple.__new__, Marker)


@dataclass(frozen=True)
class Recording:
    """One painter's rows, in the order of recording, with the tables that they point into."""

    operations: Table
    changes: NDArray[np.uint8]
    """For each change of materials, the new voxel value for each old one."""
    data: Table
    """The heights of columns and the values of stamps, one shape after another."""
    anchors: Table
    pieces: Sequence[MarkedPiece]
    markers: Sequence[tuple[int, Marker]]
    """Each marked place, after the layer of the feature that marked it."""
    promises: Sequence[Gate | Pickup]
    builds: Sequence[tuple[int, PastedBuild]] = ()
    """Each pasted region, after the layer of the feature that pasted it."""

    @functools.cached_property
    def heights(self) -> range:
        """The range of y that it touches."""
        ys = [marker.position[1] for _, marker in self.markers]
        for table in (self.operations, self.anchors):
            if len(table):
                ys += [int(table[:, Y0].min()), int(table[:, Y1].max()) - 1]
        return range(min(ys, default=0), max(ys, default=-1) + 1)


class Drawing:
    """Several recordings, merged layer by layer and cut to a range of heights."""

    def __init__(self, recordings: Sequence[Recording], heights: range) -> None:
        self._heights = heights
        self._changes = np.concatenate([each.changes for each in recordings])
        self._data = _joined_data(recordings)
        self._pieces = [piece for each in recordings for piece in each.pieces]
        self._piece_models = [piece.model for piece in self._pieces]
        self._has_model = np.array([piece.model is not None for piece in self._pieces], bool)
        self._has_marker = np.array([piece.marker is not None for piece in self._pieces], bool)
        self._places = [
            (layer, marker)
            for each in recordings
            for layer, marker in each.markers
            if marker.position[1] in heights
        ]
        builds = (build for each in recordings for build in each.builds)
        self._builds = sorted(builds, key=lambda build: build[0])
        # The recordings' tables were joined end to end, so a row that points into one of them
        # must now skip the parts of the recordings before its own.
        sizes = [(len(each.changes), len(each.data), len(each.pieces)) for each in recordings]
        first_changes, first_data, first_pieces = np.cumsum([(0, 0, 0), *sizes[:-1]], axis=0).T

        offsets = np.zeros((len(recordings), COLUMNS), np.int64)
        offsets[:, CHANGE], offsets[:, DATA] = first_changes, first_data
        self._operations = gathered([each.operations for each in recordings], offsets, heights)
        self._operation_bins = Bins.of(self._operations, self._operations[:, LAYER])

        offsets = np.zeros((len(recordings), ANCHOR_COLUMNS), np.int64)
        offsets[:, PIECE] = first_pieces
        anchors = gathered([each.anchors for each in recordings], offsets, heights)
        self._anchors = _not_resting_on_gates(anchors, recordings, heights)
        # Hung markers are tried after all props, so that each yields to a prop in its cell.
        is_hung = self._anchors[:, HOST] == 0
        self._anchor_bins = Bins.of(self._anchors, self._anchors[:, LAYER] + is_hung * EVERY_LAYER)

    def _heights_on(self, canvas: Canvas) -> tuple[int, int]:
        """The bottom and top of the heights that the drawing and the canvas share."""
        lo, hi = canvas.box
        return max(lo[1], self._heights.start), min(hi[1], self._heights.stop)

    def _paint(self, canvas: Canvas, last_layer: int) -> None:
        starts, rows, spans, first_z = self._operation_bins
        paint_operations(
            canvas.voxels, canvas.box.lo, *self._heights_on(canvas), last_layer,
            self._operations, starts, rows, spans, first_z, CHUNK, self._changes, self._data,
        )  # fmt: skip

    def _place(self, canvas: Canvas, last_layer: int) -> None:
        rows, spans = self._anchor_bins.over(canvas.box)
        placed = place_anchors(
            canvas.voxels, canvas.box.lo, *self._heights_on(canvas), last_layer,
            self._anchors, rows, spans, canvas.palette.firm,
        )  # fmt: skip
        canvas.marker_sources.append(functools.partial(self._markers, placed, last_layer))
        if len(placed):
            canvas.model_sources.append(functools.partial(self._models, placed))
        if self._builds:
            self._add_builds(canvas, last_layer)

    def _add_builds(self, canvas: Canvas, last_layer: int) -> None:
        """A build that is cut by the drawing's heights brings only what lies within them."""
        bottom, top = self._heights_on(canvas)
        drawn = canvas.box.layers(bottom, top)
        for layer, build in self._builds:
            if layer <= last_layer and bottom < top and build.box.meets(drawn):
                canvas.model_sources.append(functools.partial(build.models_in, drawn))
                canvas.memories += [each for each in build.memories if each.box.meets(drawn)]

    def _placed_in(self, placed: Table, box: Box, wanted: NDArray[np.bool_]) -> Table:
        """Those of the placed anchors that lie in a box and whose piece is wanted."""
        kept = np.empty((len(placed), ANCHOR_COLUMNS), np.int64)
        return kept[: anchors_in(self._anchors, placed, *box, wanted, kept)]

    def _markers(self, placed: Table, last_layer: int, box: Box) -> list[Marker]:
        """The marked places in a box, and the markers of the anchors that held there."""
        places = [
            marker
            for layer, marker in self._places
            if layer <= last_layer and box.holds(marker.position)
        ]
        anchors = self._placed_in(placed, box, self._has_marker)
        if not len(anchors):
            return places
        # The region sorts its markers by position, which is quick if they come in sorted runs.
        by_position = np.lexsort(anchors.T[[Z0, Y0, X0]])
        anchors = _first_in_each_cell(anchors[by_position])
        xs, ys, zs, numbers, turns = anchors.T[[X0, Y0, Z0, PIECE, TURN]].tolist()
        pieces = [self._pieces[number] for number in numbers]
        kinds = [piece.marker for piece in pieces]
        positions = zip(xs, ys, zs, strict=True)
        # A prop's turn is kept with its model, so only a hung marker needs a facing.
        data = [
            {} if piece.model else {"facing": FACINGS[turn]}
            for piece, turn in zip(pieces, turns, strict=True)
        ]
        return places + list(map(_new_marker, zip(kinds, positions, data, strict=True)))

    def _models(self, placed: Table, box: Box) -> Placements:
        rows = self._placed_in(placed, box, self._has_model)
        return Placements(self._piece_models, rows.take([X0, Y0, Z0, PIECE, TURN, HOST], axis=1))


def _joined_data(recordings: Sequence[Recording]) -> Table:
    tables = [each.data for each in recordings if len(each.data)] or [recordings[0].data]
    # A monument's data is large and most slabs have no other, so a lone table is not copied.
    return tables[0] if len(tables) == 1 else np.concatenate(tables)


def _not_resting_on_gates(anchors: Table, recordings: Sequence[Recording], heights: range) -> Table:
    """Drop the anchors that a locked gate would support. They would float once it is opened."""
    reach = ANCHOR_REACH[1]
    promises = (promise for each in recordings for promise in each.promises)
    locks = [
        each.box
        for each in promises
        if isinstance(each, Gate) and not each.is_secret
        if each.lo[1] - reach < heights.stop and heights.start < each.hi[1] + reach
    ]
    if not locks:
        return anchors
    steps_to_support = anchors[:, SUPPORT_X : SUPPORT_X + 3]
    supports = anchors[:, X0:X1] + steps_to_support
    # With the supports sorted from west to east, each lock need look at only a few of them.
    by_x = np.argsort(supports[:, 0])
    spans = np.searchsorted(supports[by_x, 0], [(lock.lo[0], lock.hi[0]) for lock in locks])
    nearby = (by_x[first:end] for first, end in spans.tolist())
    on_locks = np.concatenate(
        [rows[cells_within(supports[rows], lock)] for rows, lock in zip(nearby, locks, strict=True)]
    )
    # An anchor that needs no support has a step of zero. It may be part of the gate itself.
    floating = on_locks[steps_to_support[on_locks].any(axis=1)]
    return np.delete(anchors, floating, axis=0) if len(floating) else anchors


def _first_in_each_cell(anchors: Table) -> Table:
    """Keep one anchor in each cell, of anchors that are sorted by cell.

    A hung marker fills no voxel, so two torches can both hold in the corner where their walls meet.
    """
    cells = anchors[:, X0:X1]
    is_first = np.concatenate([[True], (cells[1:] != cells[:-1]).any(axis=1)])
    return anchors.compress(is_first, axis=0)


def paint(canvas: Canvas, drawings: Sequence[Drawing], last_layer: int = EVERY_LAYER) -> None:
    """Paint drawings on a canvas: the masonry of all of them first, and then their props.

    Features in layers after `last_layer` are left out.
    """
    for drawing in drawings:
        drawing._paint(canvas, last_layer)
    for drawing in drawings:
        drawing._place(canvas, last_layer)
