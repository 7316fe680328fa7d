"""Models as generators put them on a canvas, and how they become a region's `Microvoxels`."""

import operator
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.box import Box, Cell, cells_within, turned
from levelsmith.voxel.microvoxels import Microvoxels, Model

PlacementRows = NDArray[np.int64]

# After x, y and z: which of the models it is, its turn, and the voxel value of its host.
MODEL, TURN, HOST = range(3, 6)


class Placements(NamedTuple):
    models: Sequence[Model | None]
    rows: PlacementRows
    in_order: bool = False
    """Whether rows run by y, z and x, and the models are all different and run by name."""

    @classmethod
    def of(cls, records: Microvoxels, voxels: NDArray[np.uint8], origin: Cell) -> "Placements":
        """Records that lie among the voxels, each on the host that it has there."""
        x, y, z = (records.cells - origin).T
        rows = np.column_stack([records.cells, records.model, records.turn, voxels[y, z, x]])
        return cls(records.models, rows.astype(np.int64, copy=False))

    def turned(self, turn: int, offset: Cell) -> "Placements":
        """After quarter turns about the column at x=0, z=0, and then a move."""
        rows = self.rows.copy()
        rows[:, [0, 2]] = rows[:, [0, 2]] @ np.array([turned(1, 0, turn), turned(0, 1, turn)])
        rows[:, :MODEL] += offset
        rows[:, TURN] = (rows[:, TURN] + turn) % 4
        return Placements(self.models, rows)

    def within(self, box: Box) -> "Placements":
        return self._replace(rows=self.rows[cells_within(self.rows[:, :MODEL], box)])


NO_PLACEMENTS = Placements((), np.zeros((0, HOST + 1), np.int64), in_order=True)
_NO_RECORDS = np.zeros((0, 3), np.int64), np.zeros(0, np.uint16), np.zeros(0, np.uint8)


def standing(several: list[Placements], voxels: NDArray[np.uint8], box: Box) -> Microvoxels:
    """Those whose hosts are still in the box's voxels: a later generator may paint over one."""
    ready = len(several) == 1 and several[0].in_order
    models, rows, _ = several[0] if ready else merged(several, box)
    if not len(rows):
        return Microvoxels([], *_NO_RECORDS)
    hosts = voxels.flat[_places(rows, box.lo, box.shape)]
    ranks, cells = np.zeros(len(models), np.int64), np.empty((len(rows), 3), np.int64)
    numbers, turns = np.empty(len(rows), np.uint16), np.empty(len(rows), np.uint8)
    count = _keep_on_hosts(rows, hosts, ranks, cells, numbers, turns)
    used = cast(list[Model], [models[each] for each in ranks.nonzero()[0].tolist()])
    return Microvoxels(used, cells[:count], numbers[:count], turns[:count])


def merged(several: list[Placements], box: Box) -> Placements:
    """All as one, in order."""
    several = [each for each in several if len(each.rows)]
    if not several:
        return NO_PLACEMENTS
    used = [np.bincount(each.rows[:, MODEL]).nonzero()[0] for each in several]
    chosen = [
        cast(list[Model], [each.models[number] for number in numbers.tolist()])
        for each, numbers in zip(several, used, strict=True)
    ]
    every = dict.fromkeys(model for models in chosen for model in models)
    by_name = sorted(every, key=operator.attrgetter("name", "colors"))
    rank_of = {model: rank for rank, model in enumerate(by_name)}
    ranks = []
    for each, numbers, models in zip(several, used, chosen, strict=True):
        renumbered = np.zeros(len(each.models), np.int64)
        renumbered[numbers] = [rank_of[model] for model in models]
        ranks.append(renumbered[each.rows[:, MODEL]])
    rows = np.concatenate([each.rows for each in several])
    rows[:, MODEL] = np.concatenate(ranks)
    order = _places(rows, box.lo, box.shape).argsort(kind="stable")
    return Placements(by_name, rows.take(order, axis=0), in_order=True)


def _places(rows: PlacementRows, origin: Cell, shape: Cell) -> NDArray[np.int64]:
    """Where each row's cell lies in a flattened array."""
    (x, y, z), (_, depth, width) = origin, shape
    return np.asarray(rows[:, :MODEL] @ (1, depth * width, width) - ((y * depth + z) * width + x))


@lean_kernel
def _keep_on_hosts(
    rows: PlacementRows,
    hosts: NDArray[np.uint8],
    ranks: NDArray[np.int64],
    cells: NDArray[np.int64],
    numbers: NDArray[np.uint16],
    turns: NDArray[np.uint8],
) -> int:
    """Rank the models that are left from 1, fill the columns of `Microvoxels`, and count rows."""
    count = kinds = 0
    for row in range(len(rows)):
        ranks[rows[row, MODEL]] |= rows[row, HOST] == hosts[row]
    for model in range(len(ranks)):
        kinds += ranks[model]
        ranks[model] *= kinds
    for row in range(len(rows)):
        if rows[row, HOST] == hosts[row]:
            for axis in range(3):
                cells[count, axis] = rows[row, axis]
            numbers[count], turns[count] = ranks[rows[row, MODEL]] - 1, rows[row, TURN]
            count += 1
    return count
