"""The scene graph of a `.vox`: where each model stands, and how it is turned or mirrored."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.voxel.files.limits import DEEPEST_NESTING, MOST_SCENE_NODES
from levelsmith.voxel.files.vox.chunks import Chunk, Chunks

_TRANSLATION = re.compile(r"\s*(-?[0-9]{1,10})\s+(-?[0-9]{1,10})\s+(-?[0-9]{1,10})\s*")
_ROOT = 0


class Transform(NamedTuple):
    """Along each axis i of the scene, a point p lands at `signs[i] * p[axes[i]] + shift[i]`."""

    axes: tuple[int, ...] = (0, 1, 2)
    signs: tuple[int, ...] = (1, 1, 1)
    shift: tuple[int, ...] = (0, 0, 0)

    def after(self, inner: "Transform") -> "Transform":
        rows = list(zip(*self, strict=True))
        return Transform(
            tuple(inner.axes[axis] for axis in self.axes),
            tuple(sign * inner.signs[axis] for axis, sign, _ in rows),
            tuple(sign * inner.shift[axis] + shift for axis, sign, shift in rows),
        )


class Instance(NamedTuple):
    model: int
    transform: Transform


class _Node(NamedTuple):
    children: Sequence[int] = ()
    transform: Transform = Transform()
    model: int | None = None


def instances_in(chunks: Chunks) -> list[Instance]:
    """Every model that the scene places, hidden or not. An animation gives its first frame."""
    readers = {b"nTRN": _transform_node, b"nGRP": _group_node, b"nSHP": _shape_node}
    nodes = {}
    for name, reader in readers.items():
        for chunk in chunks[name]:
            number, _ = chunk.integer(), chunk.properties()
            nodes[number] = reader(chunk)
    if not nodes:
        # Before there were scenes, the models of a file were the frames of an animation.
        return [Instance(0, Transform())]
    _count_under(nodes, [_ROOT], {})
    return list(_instances_under(nodes, _ROOT, Transform()))


def _count_under(nodes: dict[int, _Node], path: list[int], counts: dict[int, int]) -> int:
    """How many nodes the last of `path` unfolds into, without unfolding it. Refuses a bad graph."""
    number = path[-1]
    if number not in nodes:
        raise InputError(f"its scene uses node {number}, which it does not hold")
    if number in path[:-1]:
        raise InputError(f"its scene has a cycle: node {number} contains itself")
    if len(path) > DEEPEST_NESTING:
        raise InputError(f"its scene nests deeper than the limit of {DEEPEST_NESTING} levels")
    count = 1
    for child in nodes[number].children:
        count += counts.get(child) or _count_under(nodes, [*path, child], counts)
        if count > MOST_SCENE_NODES:
            raise InputError(
                f"its scene unfolds into more than the limit of {MOST_SCENE_NODES:,} nodes"
            )
    counts[number] = count
    return count


def _instances_under(nodes: dict[int, _Node], root: int, outer: Transform) -> Iterator[Instance]:
    waiting = [(root, outer)]
    while waiting:
        number, outer = waiting.pop()
        node = nodes[number]
        transform = outer.after(node.transform)
        if node.model is not None:
            yield Instance(node.model, transform)
        waiting += [(child, transform) for child in reversed(node.children)]


def _transform_node(chunk: Chunk) -> _Node:
    child, _reserved, _layer, frames = chunk.unpack("<4i")
    frame = chunk.properties() if frames > 0 else {}
    if not (shift := _TRANSLATION.fullmatch(frame.get("_t", "0 0 0"))):
        raise InputError(f"a node is moved by {quoted(frame['_t'])}, not by three whole numbers")
    rotation = _rotation(frame["_r"]) if "_r" in frame else Transform()
    return _Node([child], rotation._replace(shift=tuple(map(int, shift.groups()))))


def _rotation(text: str) -> Transform:
    """Two bits each give the first two axes, and the next three bits say which are reversed."""
    bits = int(text) if re.fullmatch("[0-9]{1,3}", text) else 0
    first, second = bits & 3, bits >> 2 & 3
    if first == second or 3 in (first, second):
        raise InputError(f"a node has the rotation {quoted(text)}, which does not exist")
    signs = tuple(-1 if bits >> bit & 1 else 1 for bit in (4, 5, 6))
    return Transform((first, second, 3 - first - second), signs)


def _group_node(chunk: Chunk) -> _Node:
    count = chunk.count(MOST_SCENE_NODES, "nodes")
    return _Node(chunk.take(4 * count).cast("i"))


def _shape_node(chunk: Chunk) -> _Node:
    return _Node(model=chunk.integer()) if chunk.integer() > 0 else _Node()
