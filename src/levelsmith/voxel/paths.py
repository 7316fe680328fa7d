"""Shortest walks over the moves that a `Walk` found."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.voxel.box import Box, Cell

Numbers = NDArray[np.int32]

UNREACHED = -1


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
    """Numbered cells of a box. Cell n has a move to each of `ends[firsts[n] : firsts[n + 1]]`."""

    box: Box
    indices: Numbers
    """Where each cell lies in the box's flattened array, in rising order."""
    firsts: Numbers
    ends: Numbers

    def number(self, cell: Cell) -> int | None:
        """None where the walker never stands."""
        if not self.box.holds(cell):
            return None
        (x, y, z), (_, depth, width) = map(operator.sub, cell, self.box.lo), self.box.shape
        index = np.int32((y * depth + z) * width + x)
        number = int(self.indices.searchsorted(index))
        return number if number < len(self.indices) and self.indices[number] == index else None

    def cells(self, numbers: Sequence[int]) -> list[Cell]:
        return [(x, y, z) for x, y, z in cells_at(self.box, self.indices[numbers]).tolist()]

    def backwards(self) -> "Moves":
        """Every move turned round."""
        numbers = np.arange(len(self.firsts), dtype=np.int32)
        order = np.argsort(self.ends, kind="stable")
        firsts = self.ends[order].searchsorted(numbers).astype(np.int32)
        return self._replace(firsts=firsts, ends=numbers[:-1].repeat(np.diff(self.firsts))[order])

    def tree(self, sources: list[int], *, reversible: bool = False) -> Tree:
        """The shortest walks from the nearest source; if `reversible`, by moves that one undoes."""
        tree = Tree(*np.full((3, len(self.indices)), UNREACHED, np.int32))
        tree.source[sources], tree.distance[sources] = np.arange(len(sources)), 0
        self._grow(tree, np.unique(sources), reversible)
        return tree

    def grown(self, tree: Tree) -> Tree:
        """A copy of the tree, carried on by any move to the cells that it lacks."""
        grown = Tree(*(column.copy() for column in tree))
        starts, ends = self.crossings(tree.source, tree.source)
        self._grow(grown, np.unique(starts[tree.source[ends] == UNREACHED]), reversible=False)
        return grown

    def crossings(self, before: Numbers, after: Numbers) -> tuple[Numbers, Numbers]:
        """The start and end of each move whose start, `before`, is not as its end is `after`."""
        starts, ends = np.empty_like(self.ends), np.empty_like(self.ends)
        count = _list_crossings(self.firsts, self.ends, before, after, starts, ends)
        return starts[:count], ends[:count]

    def path(self, start: Cell, goal: Cell) -> list[Cell]:
        """The cells of a shortest walk, both ends included; none if there is no such walk."""
        first, last = self.number(start), self.number(goal)
        return [] if first is None or last is None else self.cells(self.tree([first]).trail(last))

    def _grow(self, tree: Tree, edge: Numbers, reversible: bool) -> None:
        queue = np.empty_like(self.indices)
        queue[: len(edge)] = edge
        _grow(self.firsts, self.ends, queue, len(edge), reversible, *tree)


def cells_at(box: Box, indices: Numbers) -> NDArray[np.int64]:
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
    source: Numbers,
    distance: Numbers,
    previous: Numbers,
) -> None:
    done = 0
    while done < count:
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
    before: Numbers,
    after: Numbers,
    found_starts: Numbers,
    found_ends: Numbers,
) -> int:
    count = 0
    for cell in range(len(before)):
        for move in range(firsts[cell], firsts[cell + 1]):
            if before[cell] != after[ends[move]]:
                found_starts[count], found_ends[count] = cell, ends[move]
                count += 1
    return count
