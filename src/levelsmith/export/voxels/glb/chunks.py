"""A region cut into the chunks of its storeys, meshed and lit, before any of it is written."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.glb.baking import ColumnLight, levels_at
from levelsmith.export.voxels.glb.document import QUAD_BYTES, check_length
from levelsmith.export.voxels.glb.gates import corners_of, with_gates_open
from levelsmith.export.voxels.glb.storeys import storey_boxes
from levelsmith.quest import Gate
from levelsmith.voxel.box import Box, Cell, Cells, cells_within
from levelsmith.voxel.materials import Kind, Material
from levelsmith.voxel.mesh import CELL, CLEAR, FACE, NORMALS, VALUE, Quads, look_of
from levelsmith.voxel.mesh_region import BLOCK, blocks_of, mesh_box
from levelsmith.voxel.region import Region

# Light is worked out with a margin around each column. A wider column spends less on margins.
_COLUMN = 2 * BLOCK
_PARTS = (*get_args(Kind), "ceiling")


class Chunk(NamedTuple):
    storey: str
    number: Cell
    """Its place on the grid of blocks."""
    origin: Cell
    """The world cell from which its quads count."""
    quads: Quads
    props: NDArray[np.intp]
    """The numbers of the props that stand in it."""

    @property
    def name(self) -> str:
        return "{}_chunk_{}_{}_{}".format(self.storey, *self.number)


class Meshed(NamedTuple):
    chunks: dict[str, list[Chunk]]
    """By the name of their storey."""
    prop_light: NDArray[np.uint8]
    """The [sky, glow] at each prop's cell. Zeros where light is not baked."""


def mesh_chunks(
    region: Region, gates: Sequence[Gate], prop_cells: Cells, lighting: ColumnLight | None
) -> Meshed:
    """All cubes but the gates'. Refuses as soon as there are more faces than a file holds."""
    storeys, looks = storey_boxes(region), region.palette.table(_look)
    meshed = Meshed({name: [] for name in storeys}, np.zeros((len(prop_cells), 2), np.uint8))
    quad_count, corners = 0, corners_of(gates)
    for column in _columns(region.box):
        props = cells_within(prop_cells, column)
        light = lighting.around(column) if lighting else None
        if light is not None:
            meshed.prop_light[props] = levels_at(light, prop_cells[props])
        for storey, storey_box in storeys.items():
            on_storey = props[cells_within(prop_cells[props], storey_box)]
            for (x, y, z), box in blocks_of(storey_box.overlap(column)):
                quads = mesh_box(with_gates_open(region, box, corners), box, light, looks=looks)
                quad_count += len(quads)
                check_length(quad_count * QUAD_BYTES)
                held = on_storey[cells_within(prop_cells[on_storey], box)]
                if len(quads) or len(held):
                    number = x // BLOCK, y // BLOCK, z // BLOCK
                    meshed.chunks[storey].append(Chunk(storey, number, box.lo, quads, held))
    for chunks in meshed.chunks.values():
        chunks.sort(key=lambda chunk: chunk.number)
    return meshed


def count_faces(region: Region, box: Box, baked_light: bool) -> int:
    """The quads that `mesh_chunks` would make in a box of the region."""
    light = ColumnLight(region).around(box) if baked_light else None
    looks = region.palette.table(_look)
    return sum(len(mesh_box(region, block, light, looks=looks)) for _, block in blocks_of(box))


def by_part(
    chunk: Chunk, materials: tuple[Material, ...], in_the_ground: Region | None
) -> dict[str, Quads]:
    """A chunk's quads by their material's kind. Solid ones that face down are the ceiling.

    So are the roofs of a level that was dug out of the ground, which would hide it from above.
    """
    quads = chunk.quads
    parts = np.array([_PARTS.index(each.kind) for each in materials])[quads[:, VALUE]]
    rise = NORMALS[quads[:, FACE], 1]
    is_overhead = rise < 0
    if in_the_ground is not None:
        is_overhead |= (rise > 0) & _lies_under_terrain(chunk, in_the_ground)
    parts[is_overhead & (parts == _PARTS.index("solid"))] = _PARTS.index("ceiling")
    return {_PARTS[part]: quads[parts == part] for part in np.unique(parts).tolist()}


def _lies_under_terrain(chunk: Chunk, region: Region) -> NDArray[np.bool_]:
    """For each quad, whether the cell over its first one is terrain."""
    x, y, z = (chunk.quads[:, CELL] + np.subtract(chunk.origin, region.origin)).T
    above = region.voxels[np.minimum(y + 1, len(region.voxels) - 1), z, x]
    is_terrain = region.palette.table(lambda material: "terrain" in material.tags) != 0
    return np.asarray(is_terrain[above])


def _columns(box: Box) -> Iterator[Box]:
    for _, footprint in blocks_of(box.layers(0, 1), _COLUMN):
        yield footprint.layers(box.lo[1], box.hi[1])


def _look(material: Material) -> int:
    # Lava must not hide the bed that a body collides with.
    return CLEAR if material.kind == "lava" else look_of(material)
