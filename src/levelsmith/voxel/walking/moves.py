"""The moves that a `Walk` found, as a graph: its shortest walks, and its zones."""

import operator
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.walking.cell_table import NONE, CellTable, Indices, Numbers, look_up
from levelsmith.voxel.walking.zones import Zones, find_zones

UNREACHED = NONE


class Tree(NamedTuple):
    """For each cell, its nearest source, how many moves it lies from it, and the cell before."""

    source: Numbers
    distance: Numbers
    previous: Numbers

    def trail(self, end: int) -> list[int]:
        """The cells from a source to this one; none if it is not reached."""
        trail = [] if self.source[end] == UNREACHED else [end]
        while trail and self.previous[trail[-1]] != UNREACHED:
            trail.append(int(self.previous[trail[-1]]))
        return trail[::-1]


class Moves(NamedTuple):
    """Numbered cells of a box. Cell n has a move to each of `ends[firsts[n] : firsts[n + 1]]`.

    Cell 0 is where the walk started. A move is named by its place in `ends`.
    """

    box: Box
    indices: Indices
    """Where each cell lies in the box's flattened array."""
    numbers: CellTable
    """The other way round: the number of the cell at each place of that array."""
    firsts: Numbers
    ends: Numbers
    through_gates: Numbers
    """A row of start, move and gate for each gate that a move needs open."""

    def number(self, cell: Cell) -> int | None:
        """None where the walker never stands."""
        if not self.box.holds(cell):
            return None
        (x, y, z), (_, depth, width) = map(operator.sub, cell, self.box.lo), self.box.shape
        number = look_up(self.numbers, (y * depth + z) * width + x)
        return None if number == NONE else number

    def cells(self, numbers: Sequence[int] | Numbers) -> list[Cell]:
        return [(x, y, z) for x, y, z in cells_at(self.box, self.indices[numbers]).tolist()]

    def cell_at(self, index: int) -> Cell:
        """The cell at a place of the box's flattened array."""
        [(x, y, z)] = cells_at(self.box, np.array([index])).tolist()
        return x, y, z

    def with_shut(self, gates: Collection[int]) -> "Moves":
        """The same cells, with each move that needs one of these gates leading nowhere."""
        is_shut = np.isin(self.through_gates[:, 2], list(gates))
        starts, moves, _ = self.through_gates[is_shut].T
        ends = self.ends.copy()
        ends[moves] = starts
        return self._replace(ends=ends, through_gates=self.through_gates[~is_shut])

    def backwards(self) -> "Moves":
        """Every move turned round. It no longer knows its gates, so shut those first."""
        numbers = np.arange(len(self.firsts), dtype=np.int32)
        order = np.argsort(self.ends, kind="stable")
        firsts = self.ends[order].searchsorted(numbers).astype(np.int32)
        starts = numbers[:-1].repeat(np.diff(self.firsts))
        return self._replace(
            firsts=firsts, ends=starts[order], through_gates=self.through_gates[:0]
        )

    def zones(self) -> Zones:
        """The groups of cells within which one can walk from any cell to any other."""
        return find_zones(self.firsts, self.ends)

    def tree(self, sources: list[int], *, reversible: bool = False, until: int = NONE) -> Tree:
        """The shortest walks from the nearest source; if `reversible`, by moves that one undoes.

        It grows no further once it has come to the cell `until`.
        """
        tree = Tree(*np.full((3, len(self.indices)), UNREACHED, np.int32))
        tree.source[sources], tree.distance[sources] = np.arange(len(sources)), 0
        self._grow(tree, np.unique(sources), reversible, until)
        return tree

    def grown(self, tree: Tree) -> Tree:
        """A copy of the tree, carried on by any move to the cells that it lacks."""
        grown = Tree(*(column.copy() for column in tree))
        starts, moves = self.crossings(tree.source, tree.source)
        at_the_edge = starts[tree.source[self.ends[moves]] == UNREACHED]
        self._grow(grown, np.unique(at_the_edge), reversible=False)
        return grown

    def crossings(self, start_labels: Numbers, end_labels: Numbers) -> tuple[Numbers, Numbers]:
        """The moves that cross a border, and before them the cells that they start from.

        Both arguments label every cell. A move crosses a border if the label of its start in the
        first differs from the label of its end in the second.
        """
        starts, moves = np.empty_like(self.ends), np.empty_like(self.ends)
        count = _list_crossings(self.firsts, self.ends, start_labels, end_labels, starts, moves)
        return starts[:count], moves[:count]

    def path(self, start: Cell, goal: Cell) -> list[Cell]:
        """The cells of a shortest walk, both ends included; none if there is no such walk."""
        first, last = self.number(start), self.number(goal)
        if first is None or last is None:
            return []
        return self.cells(self.tree([first], until=last).trail(last))

    def _grow(self, tree: Tree, edge: Numbers, reversible: bool, until: int = NONE) -> None:
        queue = np.empty(len(self.indices), np.int32)
        queue[: len(edge)] = edge
        _grow(self.firsts, self.ends, queue, len(edge), reversible, until, *tree)


def cells_at(box: Box, indices: Indices) -> NDArray[np.int64]:
    """The (x, y, z) at each place of the box's flattened array."""
    y, z, x = np.unravel_index(indices, box.shape)
    return np.asarray(np.column_stack([x, y, z]) + box.lo, np.int64)


@jitable
def _leads(firsts: Numbers, ends: Numbers, start: int, end: int) -> bool:
    found = False
    for move in range(firsts[start], firsts[start + 1]):
        found |= ends[move] == end
    return found


@lean_kernel
def _grow(
    firsts: Numbers,
    ends: Numbers,
    queue: Numbers,
    count: int,
    reversible: bool,
    until: int,
    source: Numbers,
    distance: Numbers,
    previous: Numbers,
) -> None:
    done = 0
    while done < count and queue[done] != until:
        cell = queue[done]
        done += 1
        for move in range(firsts[cell], firsts[cell + 1]):
            end = ends[move]
            if source[end] == UNREACHED and (not reversible or _leads(firsts, ends, end, cell)):
                source[end], distance[end], previous[end] = source[cell], distance[cell] + 1, cell
                queue[count] = end
                count += 1


@lean_kernel
def _list_crossings(
    firsts: Numbers,
    ends: Numbers,
    start_labels: Numbers,
    end_labels: Numbers,
    found_starts: Numbers,
    found_moves: Numbers,
) -> int:
    count = 0
    for cell in range(len(start_labels)):
        for move in range(firsts[cell], firsts[cell + 1]):
            if start_labels[cell] != end_labels[ends[move]]:
                found_starts[count], found_moves[count] = cell, move
                count += 1
    return count
