"""A region as meshes: its cubes in blocks, and one shared mesh for each microvoxel model."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.materials import MOST_MATERIALS, Material
from levelsmith.voxel.mesh import CELL, OPAQUE, UNSEEN, Quads, greedy_mesh, look_of
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.region import Region

BLOCK = 64

_MODEL_LOOKS = np.array([UNSEEN] + [OPAQUE] * (MOST_MATERIALS - 1), np.uint8)


class Block(NamedTuple):
    """Quads whose cells count from `origin`, a world cell on the grid of blocks."""

    origin: Cell
    quads: Quads


class Instances(NamedTuple):
    """Every world cell where one model stands on one host material, and its turn there."""

    model: Model
    host: Material
    cells: NDArray[np.int64]
    turns: NDArray[np.uint8]


def mesh_blocks(region: Region, ceiling: NDArray[np.int64] | None = None) -> Iterator[Block]:
    """The faces of all cubes, closed at the region's sides. A cell with a model has no cube.

    `ceiling`, indexed [z, x], is the world y from which each column is cut away.
    """
    looks = region.palette.table(look_of)
    modelled = region.microvoxels.cells
    for origin, box in _blocks(region.box):
        near = box.grown(1, 1, 1)
        source, target = near.slices(region.origin), region.box.slices(near.lo)
        padded = np.zeros(near.shape, np.uint8)
        padded[target] = region.voxels[source]
        if ceiling is not None:
            heights = np.arange(near.lo[1], near.hi[1])[:, None, None]
            padded[:, *target[1:]] *= heights < ceiling[source[1:]]
        if not padded.any():
            continue
        first, end = np.searchsorted(modelled[:, 1], (near.lo[1], near.hi[1]))
        cells = modelled[first:end]
        x, y, z = (cells[((cells >= near.lo) & (cells < near.hi)).all(axis=1)] - near.lo).T
        padded[y, z, x] = 0
        quads = greedy_mesh(padded, looks)
        quads[:, CELL] += np.subtract(box.lo, origin).astype(np.int16)
        if len(quads):
            yield Block(origin, quads)


def mesh_model(model: Model, turn: int = 0) -> Quads:
    """A model's quads, measured in microvoxels. The value n stands for `model.colors[n - 1]`."""
    return greedy_mesh(np.pad(model.turned(turn), 1), _MODEL_LOOKS)


def model_instances(region: Region) -> Iterator[Instances]:
    """The region's microvoxel records in groups that can share a mesh. No model is empty."""
    models, cells, numbers, turns = region.microvoxels
    x, y, z = (cells - region.origin).T
    groups = numbers.astype(np.int64) * MOST_MATERIALS + region.voxels[y, z, x]
    for group in np.unique(groups).tolist():
        number, host = divmod(group, MOST_MATERIALS)
        chosen = groups == group
        if models[number].cells.any():
            material = region.palette.materials[host]
            yield Instances(models[number], material, cells[chosen], turns[chosen])


def _blocks(box: Box) -> Iterator[tuple[Cell, Box]]:
    """The first cell of each block that the box meets, and the part of the box within it."""
    (x0, y0, z0), (x1, y1, z1) = box
    xs, ys, zs = (range(lo - lo % BLOCK, hi, BLOCK) for lo, hi in zip(*box, strict=True))
    for y, z, x in itertools.product(ys, zs, xs):
        hi = min(x + BLOCK, x1), min(y + BLOCK, y1), min(z + BLOCK, z1)
        yield (x, y, z), Box((max(x, x0), max(y, y0), max(z, z0)), hi)
