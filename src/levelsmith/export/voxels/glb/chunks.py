"""A region cut into the chunks of its floors, meshed and lit, before any of it is written."""

from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.glb.baking import ColumnLight, levels_at
from levelsmith.export.voxels.glb.document import QUAD_BYTES, check_length
from levelsmith.export.voxels.glb.floors import floors_of
from levelsmith.voxel.box import Box, Cell, cells_within
from levelsmith.voxel.materials import Kind, Material
from levelsmith.voxel.mesh import (
    CELL,
    CLEAR,
    FACE,
    NORMALS,
    OPAQUE,
    SHADES,
    UNSEEN,
    VALUE,
    Quads,
    look_of,
)
from levelsmith.voxel.mesh_region import BLOCK, blocks_of, mesh_box
from levelsmith.voxel.region import Region

DOOR = "vault_door"

# Light needs a margin, which costs less around a wider column.
_COLUMN = 2 * BLOCK
_PARTS = (*get_args(Kind), "ceiling")


class Chunk(NamedTuple):
    floor: str
    number: Cell
    """Its place on the grid of blocks."""
    origin: Cell
    """The world cell from which its quads count."""
    quads: Quads
    props: NDArray[np.intp]
    """Which of the props' cells it holds."""

    @property
    def name(self) -> str:
        return "{}_chunk_{}_{}_{}".format(self.floor, *self.number)


class Meshed(NamedTuple):
    chunks: list[Chunk]
    """Floor by floor, from the bottom up."""
    door: Quads
    """Its cells count from the region's origin."""
    prop_light: NDArray[np.uint8]
    """The [sky, glow] at each prop's cell. Zeros where light is not baked."""


def mesh_chunks(region: Region, prop_cells: NDArray[np.int64], baked_light: bool) -> Meshed:
    """Refuses as soon as there are more faces than a file holds."""
    floors, palette = floors_of(region), region.palette
    looks = palette.table(_look)
    door_looks = palette.table(lambda each: OPAQUE if each.name == DOOR else UNSEEN)
    door_value = int(door_looks.argmax())
    lighting = ColumnLight(region) if baked_light else None
    prop_light = np.zeros((len(prop_cells), 2), np.uint8)
    chunks: dict[str, list[Chunk]] = {floor.name: [] for floor in floors}
    door, count = [np.zeros((0, SHADES.stop), np.int16)], 0
    for _, footprint in blocks_of(region.box.layers(0, 1), _COLUMN):
        column = footprint.layers(region.box.lo[1], region.box.hi[1])
        props = cells_within(prop_cells, column)
        cells = prop_cells[props]
        light = lighting.around(column) if lighting else None
        if light is not None:
            prop_light[props] = levels_at(light, cells)
        props = props[np.argsort(cells[:, 1], kind="stable")]
        heights = prop_cells[props, 1]
        for floor in floors:
            first, end = heights.searchsorted([floor.box.lo[1], floor.box.hi[1]])
            on_floor = np.sort(props[first:end])
            for (x, y, z), box in blocks_of(floor.box.overlap(column)):
                quads = mesh_box(region, box, light, looks=looks)
                if door_value and _holds(region, box, door_value):
                    door.append(mesh_box(region, box, light, looks=door_looks))
                    door[-1][:, CELL] += np.subtract(box.lo, region.origin).astype(np.int16)
                count += len(quads)
                check_length(count * QUAD_BYTES)
                number = x // BLOCK, y // BLOCK, z // BLOCK
                held = on_floor[cells_within(prop_cells[on_floor], box)]
                if len(quads) or len(held):
                    chunks[floor.name].append(Chunk(floor.name, number, box.lo, quads, held))
    ordered = [each for some in chunks.values() for each in sorted(some, key=lambda c: c.number)]
    return Meshed(ordered, np.concatenate(door), prop_light)


def count_faces(region: Region, box: Box, baked_light: bool) -> int:
    """The quads that `mesh_chunks` would make in a box of the region."""
    light = ColumnLight(region).around(box) if baked_light else None
    looks = region.palette.table(_look)
    return sum(len(mesh_box(region, block, light, looks=looks)) for _, block in blocks_of(box))


def by_part(quads: Quads, materials: tuple[Material, ...]) -> dict[str, Quads]:
    """A chunk's quads by their material's kind. Solid ones that face down are the ceiling."""
    parts = np.array([_PARTS.index(each.kind) for each in materials])[quads[:, VALUE]]
    downward = NORMALS[quads[:, FACE], 1] < 0
    parts[downward & (parts == _PARTS.index("solid"))] = _PARTS.index("ceiling")
    return {_PARTS[part]: quads[parts == part] for part in np.unique(parts).tolist()}


def _look(material: Material) -> int:
    # The door's frame must be whole once the door is gone, and lava needs a bed to collide with.
    if material.name == DOOR:
        return UNSEEN
    return CLEAR if material.kind == "lava" else look_of(material)


def _holds(region: Region, box: Box, value: int) -> bool:
    return bool((region.voxels[box.slices(region.origin)] == value).any())
