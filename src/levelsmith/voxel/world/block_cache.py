"""Neighbouring chunks are made together in blocks, since each alone costs several times as much."""

import functools
import itertools
import threading
from collections.abc import Callable

import numpy as np
from cachetools import LRUCache

from levelsmith.voxel.box import CHUNK, Box, Cell, chunk_of
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.microvoxels.placements import NO_PLACEMENTS, Placements, merged
from levelsmith.voxel.region import Region

_SIDE = 4 * CHUNK
_BLOCKS_KEPT = 128
# A block is made only once its chunks have been asked for often enough. The first block waits for
# a sign that neighbours are wanted. In a full cache, a block waits until its single chunks have
# cost as much as it would, so that scattered requests do not keep pushing blocks out.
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
        # The rows are sorted by chunk. Any numbers will do that tell the block's chunks apart.
        numbers = (rows[:, :3] - region.origin) // CHUNK @ (1, _SIDE, _SIDE * _SIDE)
        order = numbers.argsort(kind="stable")
        rows = rows.take(order, axis=0)
        starts = np.flatnonzero(np.diff(numbers[order], prepend=-1))
        spans = itertools.pairwise([*starts.tolist(), len(rows)])
        return {
            chunk_of(first): Placements(models, rows[start:end], in_order=True)
            for first, (start, end) in zip(rows[starts, :3].tolist(), spans, strict=True)
        }


class BlockCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: LRUCache[Cell, _CachedBlock] = LRUCache(_BLOCKS_KEPT)
        self._asks: LRUCache[Cell, int] = LRUCache(_BLOCKS_KEPT)

    def chunk(self, box: Box, make: Callable[[Box], Region]) -> Region:
        """The same as `make(box)`, for a box on the grid of chunks."""
        x, y, z = box.lo
        dx, dy, dz = x % _SIDE, y % _SIDE, z % _SIDE
        corner = x, y, z = x - dx, y - dy, z - dz
        with self._lock:
            block = self._blocks.get(corner)
            worth_making = block is None and self._count_ask(corner)
        if worth_making:
            block = _CachedBlock(make(Box(corner, (x + _SIDE, y + _SIDE, z + _SIDE))))
            with self._lock:
                self._blocks[corner] = block
        if block is None:
            return make(box)
        region = block.region
        voxels = region.voxels[dy : dy + CHUNK, dz : dz + CHUNK, dx : dx + CHUNK].copy()
        markers = [functools.partial(block.markers_in, box)] if region.marker_sources else ()
        models = [functools.partial(block.models_in, box)] if region.model_sources else ()
        return Region(box, voxels, region.palette, region.about, markers, models, region.memories)

    def _count_ask(self, corner: Cell) -> bool:
        """Count a request for a block that is not kept, and say whether to make it now."""
        asks = self._asks.pop(corner, 0) + 1
        if asks >= self._asks_needed():
            return True
        self._asks[corner] = asks
        return False

    def _asks_needed(self) -> int:
        if not self._blocks:
            return _ASKS_WHEN_EMPTY
        return _ASKS_WHEN_FULL if len(self._blocks) == _BLOCKS_KEPT else 1
