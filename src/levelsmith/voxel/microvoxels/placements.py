"""Models as generators put them on a canvas, and how they become a region's `Microvoxels`."""

import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.ordering import stable_order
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
    hosts = (voxels.ravel() if voxels.flags.c_contiguous else voxels.flat)[_places(rows, box)]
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
    every = list(itertools.chain.from_iterable(each.models for each in several))
    rows = several[0].rows
    numbers = rows[:, MODEL]
    if len(several) > 1:
        rows = np.concatenate([each.rows for each in several])
        firsts = itertools.accumulate((len(each.models) for each in several), initial=0)
        pairs = zip(several, firsts, strict=False)
        numbers = np.concatenate([each.rows[:, MODEL] + first for each, first in pairs])
    used = np.bincount(numbers).nonzero()[0]
    by_name, ranks = _ranked(cast(list[Model], [every[number] for number in used.tolist()]))
    renumbered = np.empty(len(every), np.int64)
    renumbered[used] = ranks
    order = stable_order(_places(rows, box))
    rows = rows.take(order, axis=0)
    rows[:, MODEL] = renumbered.take(numbers.take(order))
    return Placements(by_name, rows, in_order=True)


def _ranked(models: list[Model]) -> tuple[list[Model], list[int]]:
    """The different models in the order of their names, and where each of `models` is in it."""
    names = list(map(operator.attrgetter("name"), models))
    named = dict(zip(names, models, strict=True))
    # Names are much quicker to compare than models, and nearly always tell them apart.
    if all(map(operator.is_, models, map(named.get, names))):
        rank_of_name = dict(zip(sorted(named), itertools.count()))
        return [*map(named.__getitem__, rank_of_name)], [*map(rank_of_name.__getitem__, names)]
    by_name = sorted(dict.fromkeys(models), key=operator.attrgetter("name", "colors"))
    rank_of = dict(zip(by_name, itertools.count()))
    return by_name, [rank_of[model] for model in models]


def _places(rows: PlacementRows, box: Box) -> NDArray[np.int64]:
    """Where each row's cell lies in the box's flattened voxels."""
    (x, y, z), (_, depth, width) = box.lo, box.shape
    places = (rows[:, 1] * depth + rows[:, 2]) * width + rows[:, 0]
    return np.asarray(places - ((y * depth + z) * width + x))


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
