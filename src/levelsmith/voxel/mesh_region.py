"""A region as meshes: its cubes in blocks, and one shared mesh for each microvoxel model."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import FACINGS, Box, Cell, cells_within
from levelsmith.voxel.ladders import ladders_in
from levelsmith.voxel.light import Light
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import (
    CELL,
    LARGEST_BLOCK,
    OPAQUE,
    UNSEEN,
    Quads,
    greedy_mesh,
    greedy_meshes,
    look_of,
)
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.microvoxels.ladder import ladder_model
from levelsmith.voxel.microvoxels.torch import FLAME_COLORS, torch_model
from levelsmith.voxel.region import Region
from levelsmith.voxel.textures import glows

BLOCK = 64

_MODELS_AT_ONCE = 48
_MODEL_LOOKS = np.array([UNSEEN] + [OPAQUE] * (MOST_MATERIALS - 1), np.uint8)


class BlockMesh(NamedTuple):
    """Quads whose cells count from `origin`, a world cell on the grid of blocks."""

    origin: Cell
    quads: Quads


class Instances(NamedTuple):
    """Every world cell where one model stands, and its turn there."""

    model: Model
    glowing: tuple[bool, ...]
    """For each of its colours, whether it is drawn at full brightness in the dark."""
    cells: NDArray[np.int64]
    turns: NDArray[np.uint8]


def mesh_blocks(
    region: Region,
    ceiling: NDArray[np.int64] | None = None,
    *,
    light: Light | None = None,
    occlusion: bool = True,
) -> Iterator[BlockMesh]:
    """The faces of all cubes, closed at the region's sides. A cell with a model has no cube.

    `ceiling`, indexed [z, x], is the world y from which each column is cut away. `light` covers
    the region; its sides are dark unless it covers one cell more.
    """
    looks = region.palette.table(look_of)
    for origin, box in blocks_of(region.box):
        near = box.grown(1, 1, 1)
        padded = cubes_in(region, near)
        if ceiling is not None:
            heights = np.arange(near.lo[1], near.hi[1])[:, None, None]
            source, target = near.slices(region.origin), region.box.slices(near.lo)
            padded[:, *target[1:]] *= heights < ceiling[source[1:]]
        if not padded.any():
            continue
        quads = greedy_mesh(padded, looks, _light_in(region, near, light), occlusion=occlusion)
        if box.lo != origin:
            quads[:, CELL] += np.subtract(box.lo, origin).astype(np.int16)
        if len(quads):
            yield BlockMesh(origin, quads)


def mesh_box(
    region: Region,
    box: Box,
    light: Light | None = None,
    *,
    occlusion: bool = True,
    looks: NDArray[np.uint8] | None = None,
) -> Quads:
    """The quads of one box of a region, such as a chunk, with cells that count from its corner.

    The cells around the box hide and shade its faces, so neighbouring boxes fit without a seam.
    `looks`, as for `greedy_mesh`, replaces those of the region's materials.
    """
    if region.box.overlap(box) != box or not 0 < min(box.shape) <= max(box.shape) <= LARGEST_BLOCK:
        raise InputError(
            f"{box.lo} to {box.hi} must lie within the region, {region.box.lo} to "
            f"{region.box.hi}, with sides from 1 to {LARGEST_BLOCK}"
        )
    near = box.grown(1, 1, 1)
    looks = region.palette.table(look_of) if looks is None else looks
    lit = _light_in(region, near, light)
    return greedy_mesh(cubes_in(region, near), looks, lit, occlusion=occlusion)


def mesh_model(model: Model, turn: int = 0) -> Quads:
    """A model's quads, measured in microvoxels. The value n stands for `model.colors[n - 1]`."""
    return mesh_models([(model, turn)])[0]


def mesh_models(turned: Sequence[tuple[Model, int]]) -> list[Quads]:
    """`mesh_model` of each model and turn, which is much quicker than one at a time."""
    meshes = []
    for first in range(0, len(turned), _MODELS_AT_ONCE):
        cells = [model.turned(turn) for model, turn in turned[first : first + _MODELS_AT_ONCE]]
        meshes += greedy_meshes(np.array(cells, np.uint8), _MODEL_LOOKS)
    return meshes


def model_instances(region: Region, box: Box | None = None) -> Iterator[Instances]:
    """The props, torches and ladders of a region, in groups that share a mesh. None is empty.

    With a `box`, only those in it are given. A ladder there may still lean on a wall outside it.
    """
    part = region if box is None else region.part(box)
    yield from _props(part)
    yield from _torches(part)
    yield from _ladders(region, part)


def _props(region: Region) -> Iterator[Instances]:
    models, cells, numbers, turns = region.microvoxels
    x, y, z = (cells - region.origin).T
    groups = numbers.astype(np.int64) * MOST_MATERIALS + region.voxels[y, z, x]
    for group in np.unique(groups).tolist():
        number, host = divmod(group, MOST_MATERIALS)
        chosen = groups == group
        if models[number].cells.any():
            glowing = (glows(region.palette.materials[host]),) * len(models[number].colors)
            yield Instances(models[number], glowing, cells[chosen], turns[chosen])


def _torches(region: Region) -> Iterator[Instances]:
    torches = [
        (*marker.position, turn)
        for marker in region.markers
        if marker.kind == "torch" and (turn := turn_of(marker)) is not None
    ]
    if torches:
        rows, torch = np.array(torches, np.int64), torch_model()
        glowing = tuple(color in FLAME_COLORS for color in torch.colors)
        yield Instances(torch, glowing, rows[:, :3], rows[:, 3].astype(np.uint8))


def _ladders(region: Region, part: Region) -> Iterator[Instances]:
    """Rails and rungs for each ladder cell in a part of the region that has no model of its own."""
    materials = region.palette.materials
    if not any(material.kind == "ladder" for material in materials):
        return
    ladders = ladders_in(region)
    inside = cells_within(ladders.cells, part.box)
    if not len(inside):
        return
    cells, turns = ladders.cells[inside], ladders.turns[inside]
    x, y, z = (cells - part.origin).T
    # A cell that holds a prop reads as air here.
    values = cubes_in(part, part.box)[y, z, x]
    for value in np.unique(values[values != 0]).tolist():
        model, chosen = ladder_model(materials[value]), values == value
        glowing = (glows(materials[value]),) * len(model.colors)
        yield Instances(model, glowing, cells[chosen], turns[chosen])


def turn_of(marker: Marker) -> int | None:
    """The quarter turns from south to a marker's `facing`, if it has one along an axis."""
    facing = marker.data.get("facing")
    step = tuple(facing) if isinstance(facing, tuple | list | np.ndarray) else None
    return FACINGS.index(step) if step in FACINGS else None


def cubes_in(region: Region, box: Box) -> NDArray[np.uint8]:
    """The voxels of a box, with air outside the region and in place of models."""
    voxels = np.zeros(box.shape, np.uint8)
    voxels[region.box.slices(box.lo)] = region.voxels[box.slices(region.origin)]
    modelled = region.microvoxels.cells
    first, end = np.searchsorted(modelled[:, 1], (box.lo[1], box.hi[1]))
    x, y, z = (modelled[first:end] - box.lo).T
    _, depth, width = box.shape
    inside = (x >= 0) & (x < width) & (z >= 0) & (z < depth)
    voxels[y[inside], z[inside], x[inside]] = 0
    return voxels


def _light_in(region: Region, box: Box, light: Light | None) -> Light | None:
    """The light in a box. It may be missing only outside the region, where it counts as dark."""
    if light is None:
        return None
    light.part(box.overlap(region.box))
    known = light.part(box.overlap(light.box))
    if known.box == box:
        return known
    sky, glow = np.zeros((2, *box.shape), np.uint8)
    clear, cells = np.zeros(box.shape, bool), known.box.slices(box.lo)
    sky[cells], glow[cells], clear[cells] = known.sky, known.glow, known.clear
    return Light(box, sky, glow, clear)


def blocks_of(box: Box, side: int = BLOCK) -> Iterator[tuple[Cell, Box]]:
    """The first cell of each block that the box meets, and the part of the box within it."""
    (x0, y0, z0), (x1, y1, z1) = box
    xs, ys, zs = (range(lo - lo % side, hi, side) for lo, hi in zip(*box, strict=True))
    for y, z, x in itertools.product(ys, zs, xs):
        hi = min(x + side, x1), min(y + side, y1), min(z + side, z1)
        yield (x, y, z), Box((max(x, x0), max(y, y0), max(z, z0)), hi)
