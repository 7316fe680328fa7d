"""The orders in which a flow's rooms can be placed. A room follows one that it is linked to."""

import numpy as np

from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.layout.grid import Numbers


def outwards(flow: Flow) -> Numbers:
    """Nearest the start first, so that both arms of a cycle grow together and can meet."""
    return np.array(list(_children(flow)), np.int64)


def branch_by_branch(flow: Flow) -> Numbers:
    """Each branch to its end, the smallest first. This makes room for a flow that fans out."""
    children = _children(flow)
    sizes: dict[int, int] = {}
    for room in reversed(children):
        sizes[room] = 1 + sum(sizes[child] for child in children[room])
    order, waiting = [], [flow.numbers[flow.start]]
    while waiting:
        order.append(waiting.pop())
        waiting += sorted(children[order[-1]], key=sizes.__getitem__, reverse=True)
    return np.array(order, np.int64)


def _children(flow: Flow) -> dict[int, list[int]]:
    """The tree of the shortest ways from the start, nearest rooms first."""
    neighbours: list[list[int]] = [[] for _ in flow.rooms]
    for first, last in flow.ends:
        neighbours[first].append(last)
        neighbours[last].append(first)
    queue = [flow.numbers[flow.start]]
    children: dict[int, list[int]] = {queue[0]: []}
    for room in queue:
        for other in neighbours[room]:
            if other not in children:
                children[other] = []
                children[room].append(other)
                queue.append(other)
    return children
