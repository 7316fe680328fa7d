"""Makes neighbouring chunks together. A chunk alone costs several times its share of a block."""

import threading
from collections import OrderedDict
from collections.abc import Callable

from levelsmith.voxel.box import CHUNK, Box, Cell
from levelsmith.voxel.region import Region

_SIDE = 4 * CHUNK
_BLOCKS_KEPT = 128
# How often a block is asked for before it is made: at once while there is room for it, and after
# that only when it has cost as much in single chunks, so that no order of asking can thrash.
_ASKS_WITH_ROOM, _ASKS_WHEN_FULL = 2, 8


class BlockCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: OrderedDict[Cell, Region] = OrderedDict()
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
            block = make(Box(corner, (x + _SIDE, y + _SIDE, z + _SIDE)))
            with self._lock:
                self._blocks[corner] = block
                if len(self._blocks) > _BLOCKS_KEPT:
                    self._blocks.popitem(last=False)
        if block is None:
            return make(box)
        voxels = block.voxels[dy : dy + CHUNK, dz : dz + CHUNK, dx : dx + CHUNK].copy()
        sources = block.marker_sources, block.model_sources
        return Region(box, voxels, block.palette, block.about, *sources)

    def _count_ask(self, corner: Cell) -> bool:
        asks = self._asks.pop(corner, 0) + 1
        if asks >= (_ASKS_WITH_ROOM if len(self._blocks) < _BLOCKS_KEPT else _ASKS_WHEN_FULL):
            return True
        self._asks[corner] = asks
        if len(self._asks) > _BLOCKS_KEPT:
            self._asks.popitem(last=False)
        return False
