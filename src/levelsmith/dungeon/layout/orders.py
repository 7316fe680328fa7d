"""The orders in which a flow's rooms can be placed. A room follows one that it is linked to.

A room that waits long for its last neighbour gets buried. So each branch is placed to its end
before the next, and the smallest first.
"""

from collections.abc import Callable

import numpy as np

from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.layout.grid import Numbers


def cycle_by_cycle(flow: Flow) -> Numbers:
    """Both arms of a cycle grow together, so that they can be steered to meet."""
    tree = _Tree(flow)
    in_cycles = tree.rooms_in_cycles()
    return tree.in_order(lambda room: room in in_cycles or not tree.children[room])


def branch_by_branch(flow: Flow) -> Numbers:
    """It makes more room for a flow that is all cycles."""
    return _Tree(flow).in_order(lambda room: False)


class _Tree:
    """The shortest ways from the start."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._start = flow, flow.numbers[flow.start]
        neighbours: list[list[int]] = [[] for _ in flow.rooms]
        for first, last in flow.ends:
            neighbours[first].append(last)
            neighbours[last].append(first)
        self.children: list[list[int]] = [[] for _ in flow.rooms]
        self._parents, self._depths = {self._start: self._start}, {self._start: 0}
        queue = [self._start]
        for room in queue:
            for other in neighbours[room]:
                if other not in self._parents:
                    self._parents[other], self._depths[other] = room, self._depths[room] + 1
                    self.children[room].append(other)
                    queue.append(other)
        self._sizes = [1] * len(queue)
        for room in queue[:0:-1]:
            self._sizes[self._parents[room]] += self._sizes[room]

    def rooms_in_cycles(self) -> set[int]:
        """Those whose link to their parent is part of a cycle."""
        found = set()
        for first, last in self._flow.ends:
            if first != self._parents[last] and last != self._parents[first]:
                while first != last:
                    if self._depths[first] < self._depths[last]:
                        first, last = last, first
                    found.add(first)
                    first = self._parents[first]
        return found

    def in_order(self, joins_its_parent: Callable[[int], bool]) -> Numbers:
        """Rooms that join their parents are placed as one group, nearest first."""
        order, waiting = [], [self._start]
        while waiting:
            group = [waiting.pop()]
            branches: list[int] = []
            for room in group:
                for child in self.children[room]:
                    (group if joins_its_parent(child) else branches).append(child)
            order += group
            waiting += sorted(branches, key=self._sizes.__getitem__, reverse=True)
        return np.array(order, np.int64)
