"""Makes neighbouring chunks together. A chunk alone costs several times its share of a block."""

import functools
import itertools
import threading
from collections import OrderedDict
from collections.abc import Callable

import numpy as np

from levelsmith.voxel.box import CHUNK, Box, Cell, chunk_of
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.microvoxels.placements import NO_PLACEMENTS, Placements, merged
from levelsmith.voxel.region import Region

_SIDE = 4 * CHUNK
_BLOCKS_KEPT = 128
# How often a block is asked for before it is made. The first waits for a sign that neighbours are
# wanted. Once the cache is full, one must have cost as much in single chunks, so nothing thrashes.
_ASKS_WHEN_EMPTY, _ASKS_WHEN_FULL = 2, 8


class _CachedBlock:
    """A region whose markers and models are dealt out to its chunks when first read."""

    def __init__(self, region: Region) -> None:
        self.region = region

    def markers_in(self, chunk: Box, part: Box) -> list[Marker]:
        markers = self._markers.get(chunk_of(chunk.lo), [])
        return markers if part == chunk else [each for each in markers if part.holds(each.position)]

    def models_in(self, chunk: Box, part: Box) -> Placements:
        placements = self._models.get(chunk_of(chunk.lo), NO_PLACEMENTS)
        return placements if part == chunk else placements.within(part)

    @functools.cached_property
    def _markers(self) -> dict[Cell, list[Marker]]:
        by_chunk: dict[Cell, list[Marker]] = {}
        for source in self.region.marker_sources:
            for marker in source(self.region.box):
                by_chunk.setdefault(chunk_of(marker.position), []).append(marker)
        return by_chunk

    @functools.cached_property
    def _models(self) -> dict[Cell, Placements]:
        region = self.region
        models, rows, _ = merged([each(region.box) for each in region.model_sources], region.box)
        # Any numbers will do that tell the block's chunks apart.
        numbers = (rows[:, :3] - region.origin) // CHUNK @ (1, _SIDE, _SIDE * _SIDE)
        order = numbers.argsort(kind="stable")
        rows, starts = rows.take(order, axis=0), np.diff(numbers[order], prepend=-1).nonzero()[0]
        spans = itertools.pairwise([*starts.tolist(), len(rows)])
        return {
            chunk_of(first): Placements(models, rows[start:end], in_order=True)
            for first, (start, end) in zip(rows[starts, :3].tolist(), spans, strict=True)
        }


class BlockCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: OrderedDict[Cell, _CachedBlock] = OrderedDict()
        self._asks: OrderedDict[Cell, int] = OrderedDict()

    def chunk(self, box: Box, make: Callable[[Box], Region]) -> Region:
        """The same as `make(box)`, for a box on the grid of chunks."""
        x, y, z = box.lo
        dx, dy, dz = x % _SIDE, y % _SIDE, z % _SIDE
        corner = x, y, z = x - dx, y - dy, z - dz
        with self._lock:
            block = self._blocks.get(corner)
            if block is not None:
                self._blocks.move_to_end(corner)
            worth_making = block is None and self._count_ask(corner)
        if worth_making:
            block = _CachedBlock(make(Box(corner, (x + _SIDE, y + _SIDE, z + _SIDE))))
            with self._lock:
                self._blocks[corner] = block
                if len(self._blocks) > _BLOCKS_KEPT:
                    self._blocks.popitem(last=False)
        if block is None:
            return make(box)
        region = block.region
        voxels = region.voxels[dy : dy + CHUNK, dz : dz + CHUNK, dx : dx + CHUNK].copy()
        markers = [functools.partial(block.markers_in, box)] if region.marker_sources else ()
        models = [functools.partial(block.models_in, box)] if region.model_sources else ()
        return Region(box, voxels, region.palette, region.about, markers, models)

    def _count_ask(self, corner: Cell) -> bool:
        asks = self._asks.pop(corner, 0) + 1
        if asks >= {0: _ASKS_WHEN_EMPTY, _BLOCKS_KEPT: _ASKS_WHEN_FULL}.get(len(self._blocks), 1):
            return True
        self._asks[corner] = asks
        if len(self._asks) > _BLOCKS_KEPT:
            self._asks.popitem(last=False)
        return False
