"""Drawings: what a painter recorded, merged and binned so that any box is painted quickly."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.ordering import stable_order
from levelsmith.voxel.box import FACINGS, Box, cells_within
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.microvoxels.placements import Placements
from levelsmith.voxel.painting.anchors import (
    ANCHOR_REACH,
    HOST,
    MARKER,
    MODEL,
    PIECE,
    SUPPORT_X,
    TURNS,
    Pieces,
    Poses,
    anchors_in,
    place_anchors,
)
from levelsmith.voxel.painting.bins import Bins, gathered
from levelsmith.voxel.painting.builds import PastedBuild
from levelsmith.voxel.painting.operations import CHANGE, DATA, paint_strokes
from levelsmith.voxel.painting.strokes import LAYER, NUMBER, X0, X1, Y0, Y1, Z0, Strokes, Table
from levelsmith.voxel.promises import Gate, Pickup
from levelsmith.voxel.world.canvas import Canvas

# This layer is higher than any feature's.
EVERY_LAYER = 1 << 30

# The data of a marker that hangs at each turn, and last that of a prop's, whose model has its turn.
_MARKER_DATA = np.array([*({"facing": facing} for facing in FACINGS), {}])

# The rows of a drawing's anchors that held on one canvas.
_Held = NDArray[np.int32]


@dataclass(frozen=True)
class Recording:
    """One painter's rows, in the order of recording, with the tables that they point into."""

    strokes: Table
    operations: Table
    changes: NDArray[np.uint8]
    """For each change of materials, the new voxel value for each old one."""
    data: Table
    """The heights of columns and the values of stamps, one shape after another."""
    anchors: Table
    pieces: Pieces
    markers: Sequence[tuple[int, Marker]]
    """Each marked place, after the layer of the feature that marked it."""
    promises: Sequence[Gate | Pickup]
    builds: Sequence[tuple[int, PastedBuild]] = ()
    """Each pasted region, after the layer of the feature that pasted it."""

    @functools.cached_property
    def heights(self) -> range:
        """The range of y that it touches."""
        ys = [marker.position[1] for _, marker in self.markers]
        for table in (self.strokes, self.anchors):
            if len(table):
                ys += [int(table[:, Y0].min()), int(table[:, Y1].max()) - 1]
        return range(min(ys, default=0), max(ys, default=-1) + 1)


class Drawing:
    """Several recordings, merged layer by layer and cut to a range of heights."""

    def __init__(self, recordings: Sequence[Recording], heights: range) -> None:
        self._heights = heights
        self._places = [
            place
            for each in recordings
            for place in each.markers
            if place[1].position[1] in heights
        ]
        builds = (build for each in recordings for build in each.builds)
        self._builds = sorted(builds, key=lambda build: build[0])
        self._join_masonry(recordings)
        self._join_props(recordings)

    def _join_masonry(self, recordings: Sequence[Recording]) -> None:
        # The recordings' tables are joined end to end, so a row that points into one of them must
        # then skip the parts of the recordings before its own.
        self._changes = np.concatenate([each.changes for each in recordings])
        self._data = _joined_data(recordings)
        self._data_bytes = self._data.view(np.uint8)
        self._operations = np.concatenate([each.operations for each in recordings])
        counts = [len(each.operations) for each in recordings]
        sizes = np.array([(len(each.changes), len(each.data)) for each in recordings])
        skipped = np.repeat(sizes.cumsum(axis=0) - sizes, counts, axis=0)
        self._operations[:, CHANGE] += skipped[:, 0]
        self._operations[:, DATA] += skipped[:, 1]
        first_operations = itertools.accumulate(counts, initial=0)
        strokes = gathered([each.strokes for each in recordings], first_operations, self._heights)
        self._stroke_bins = Bins.of(strokes, strokes[:, LAYER])

    def _join_props(self, recordings: Sequence[Recording]) -> None:
        pieces = Pieces.joined([each.pieces for each in recordings])
        self._poses, self._hosts = pieces.pose_table(), np.frombuffer(pieces.hosts, np.uint8)
        self._parts = np.frombuffer(pieces.parts, np.uint8)
        self._piece_models, self._piece_markers = pieces.models, pieces.markers
        pose_counts = (TURNS * len(each.pieces.hosts) for each in recordings)
        first_poses = itertools.accumulate(pose_counts, initial=0)
        anchors = gathered([each.anchors for each in recordings], first_poses, self._heights)
        # Hung markers are tried after all props, so that each yields to a prop in its cell.
        delays = np.repeat((self._hosts == 0) * np.int32(EVERY_LAYER), TURNS)
        rank = anchors[:, LAYER] + delays.take(anchors[:, NUMBER])
        if locks := _locks(recordings, self._heights):
            anchors[_resting_on(locks, anchors, self._poses), LAYER] = EVERY_LAYER + 1
        self._anchor_bins = Bins.of(anchors, rank)

    def _heights_on(self, canvas: Canvas) -> tuple[int, int]:
        """The bottom and top of the heights that the drawing and the canvas share."""
        lo, hi = canvas.box
        return max(lo[1], self._heights.start), min(hi[1], self._heights.stop)

    def _paint(self, canvas: Canvas, last_layer: int) -> None:
        starts, strokes, first_z = self._stroke_bins
        paint_strokes(
            canvas.voxels, canvas.box.lo, *self._heights_on(canvas), last_layer,
            starts, strokes, first_z, self._operations, self._changes, self._data, self._data_bytes,
        )  # fmt: skip

    def _place(self, canvas: Canvas, last_layer: int) -> None:
        anchors = self._anchor_bins.over(canvas.box)
        held = np.empty(len(anchors), np.int32)
        count = place_anchors(
            canvas.voxels, canvas.box.lo, *self._heights_on(canvas), min(last_layer, EVERY_LAYER),
            anchors, self._poses, self._hosts, canvas.palette.firm, held,
        )  # fmt: skip
        if self._places:
            canvas.marker_sources.append(functools.partial(self._places_in, last_layer))
        if count:
            held = held[:count].copy()
            canvas.marker_sources.append(functools.partial(self._markers, anchors, held))
            canvas.model_sources.append(functools.partial(self._models, anchors, held))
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

    def _held_in(self, anchors: Strokes, held: _Held, box: Box, part: int) -> Table:
        """Those of the anchors that held which lie in a box, and whose piece has a part."""
        kept = np.empty((len(held), HOST + 1), np.int64)
        return kept[: anchors_in(anchors, held, *box, self._hosts, self._parts, part, kept)]

    def _places_in(self, last_layer: int, box: Box) -> list[Marker]:
        holds = box.holds
        return [
            marker for layer, marker in self._places if holds(marker[1]) and layer <= last_layer
        ]

    def _markers(self, anchors: Strokes, held: _Held, box: Box) -> list[Marker]:
        """The markers of the anchors that held in a box."""
        rows = self._held_in(anchors, held, box, MARKER)
        if not len(rows):
            return []
        order = _first_in_each_cell(rows, box)
        # The region sorts its markers by kind and position, which is quick if they come in runs.
        # Hung markers are nearly all torches.
        is_hung = self._parts.take(rows[:, PIECE].take(order)) == MARKER
        on_props, hung = order.compress(~is_hung), order.compress(is_hung)
        xs, ys, zs, pieces, turns, _ = rows.take(np.concatenate([on_props, hung]), axis=0).T
        kinds = map(self._piece_markers.__getitem__, pieces.tolist())
        positions = zip(xs.tolist(), ys.tolist(), zs.tolist(), strict=True)
        turns[: len(on_props)] = TURNS
        data = map(dict.copy, _MARKER_DATA.take(turns).tolist())
        fields = zip(kinds, positions, data, strict=True)
        # Markers are made thousands at a time, and this takes a third as long as calling the class.
        return list(map(tuple.__new__, itertools.repeat(Marker), fields))

    def _models(self, anchors: Strokes, held: _Held, box: Box) -> Placements:
        return Placements(self._piece_models, self._held_in(anchors, held, box, MODEL))


def _joined_data(recordings: Sequence[Recording]) -> Table:
    tables = [each.data for each in recordings if len(each.data)] or [recordings[0].data]
    # A monument's data is large and most slabs have no other, so a lone table is not copied.
    return tables[0] if len(tables) == 1 else np.concatenate(tables)


def _locks(recordings: Sequence[Recording], heights: range) -> list[Box]:
    """The box of each locked gate that could support an anchor in a range of heights."""
    reach = ANCHOR_REACH[1]
    return [
        promise.box
        for each in recordings
        for promise in each.promises
        if isinstance(promise, Gate) and promise.needs
        if promise.lo[1] - reach < heights.stop and heights.start < promise.hi[1] + reach
    ]


def _resting_on(locks: list[Box], anchors: Strokes, poses: Poses) -> NDArray[np.intp]:
    """The rows of the anchors that a lock would support. They would float once it is opened."""
    (_, low, north), (_, high, south) = functools.reduce(Box.joined, locks).grown(*ANCHOR_REACH)
    ys = anchors[:, Y0]
    near = np.flatnonzero((ys >= low) & (ys < high))
    zs = anchors[near, Z0]
    near = near[(zs >= north) & (zs < south)]
    steps = poses[anchors[near, NUMBER], SUPPORT_X:]
    supports = anchors[near, X0:X1] + steps
    # With the supports sorted from west to east, each lock need look at only a few of them.
    by_x = np.argsort(supports[:, 0])
    spans = np.searchsorted(supports[by_x, 0], [(lock.lo[0], lock.hi[0]) for lock in locks])
    nearby = (by_x[first:end] for first, end in spans.tolist())
    on_locks = np.concatenate(
        [rows[cells_within(supports[rows], lock)] for rows, lock in zip(nearby, locks, strict=True)]
    )
    # An anchor that needs no support has a step of zero. It may be part of the gate itself.
    return np.asarray(near[on_locks[steps[on_locks].any(axis=1)]], np.intp)


def _first_in_each_cell(rows: Table, box: Box) -> NDArray[np.int64]:
    """The first row in each cell of a box that has any, in the order of x, then y, then z.

    A hung marker fills no voxel, so two torches can both hold in the corner where their walls meet.
    """
    (x0, y0, z0), (height, depth, _) = box.lo, box.shape
    places = ((rows[:, X0] - x0) * height + (rows[:, Y0] - y0)) * depth + (rows[:, Z0] - z0)
    order = stable_order(places)
    places = places.take(order)
    return order.compress(np.concatenate([[True], places[1:] != places[:-1]]))


def paint(canvas: Canvas, drawings: Sequence[Drawing], last_layer: int = EVERY_LAYER) -> None:
    """Paint drawings on a canvas: the masonry of all of them first, and then their props.

    Features in layers after `last_layer` are left out.
    """
    for drawing in drawings:
        drawing._paint(canvas, last_layer)
    for drawing in drawings:
        drawing._place(canvas, last_layer)
