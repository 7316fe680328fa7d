"""Shortest walks over the moves that a `Walk` found."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import kernel
from levelsmith.voxel.box import Cell

Numbers = NDArray[np.int64]

UNREACHED = -1


class Tree(NamedTuple):
    """For each cell, its nearest source, how many moves it lies from it, and the cell before."""

    source: Numbers
    distance: Numbers
    previous: Numbers


class Moves(NamedTuple):
    """Move i leads from `cells[starts[i]]` to `cells[ends[i]]`. Cells are sorted by y, z, x."""

    cells: Numbers
    starts: Numbers
    ends: Numbers

    def number(self, cell: Cell) -> int:
        """Where a cell is in `cells`."""
        first, end = 0, len(self.cells)
        for axis in (1, 2, 0):
            column = self.cells[first:end, axis]
            first, end = (
                first + bisect_left(column, cell[axis]),
                first + bisect_right(column, cell[axis]),
            )
        if first == end:
            raise InputError(f"the walker never gets to {cell}")
        return first

    def reversible(self) -> "Moves":
        """Only the moves that one move undoes."""
        size = len(self.cells)
        # np.isin hashes first, which for millions of moves is many times slower.
        known, undoing = np.sort(self.starts * size + self.ends), self.ends * size + self.starts
        kept = known.take(known.searchsorted(undoing), mode="clip") == undoing
        return Moves(self.cells, self.starts[kept], self.ends[kept])

    def tree(self, sources: Sequence[Cell]) -> Tree:
        """The shortest walks from whichever of the sources is nearest."""
        tree = Tree(*np.full((3, len(self.cells)), UNREACHED, np.int64))
        numbers = [self.number(cell) for cell in sources]
        tree.source[numbers], tree.distance[numbers] = np.arange(len(numbers)), 0
        return self.grown(tree)

    def grown(self, tree: Tree) -> Tree:
        """A copy of the tree, carried on by these moves to the cells that it lacks."""
        order = np.argsort(self.starts, kind="stable")
        firsts = np.searchsorted(self.starts[order], np.arange(len(self.cells) + 1))
        queue = np.argsort(tree.source == UNREACHED, kind="stable")
        grown = Tree(*(column.copy() for column in tree))
        _grow(firsts, self.ends[order], queue, int((tree.source != UNREACHED).sum()), *grown)
        return grown

    def path(self, start: Cell, goal: Cell) -> list[Cell]:
        """The cells of a shortest walk, both ends included; none if there is no such walk."""
        tree, trail = self.tree([start]), [self.number(goal)]
        if tree.source[trail[0]] == UNREACHED:
            return []
        while tree.previous[trail[-1]] != UNREACHED:
            trail.append(int(tree.previous[trail[-1]]))
        return [(x, y, z) for x, y, z in self.cells[trail[::-1]].tolist()]


@kernel
def _grow(
    firsts: Numbers,
    ends: Numbers,
    queue: Numbers,
    count: int,
    source: Numbers,
    distance: Numbers,
    previous: Numbers,
) -> None:
    done = 0
    while done < count:
        cell = queue[done]
        done += 1
        for end in ends[firsts[cell] : firsts[cell + 1]]:
            if source[end] == UNREACHED:
                source[end], distance[end], previous[end] = source[cell], distance[cell] + 1, cell
                queue[count] = end
                count += 1
