"""What gives light: markers such as torches, and voxels that glow."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from levelsmith.export.voxels.script.cells import cells_of
from levelsmith.voxel.box import Cell
from levelsmith.voxel.colors import as_hex, rgb
from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.region import Region

# A prop that is black or empty says nothing of its light.
_FLAME = "#ffb24a"
_STRESS_ON_BRIGHTNESS = 16
# A lake of lava has one lamp in each cube of this side.
_POOL_SPACING = 6


@dataclass(frozen=True)
class Lamp:
    position: Cell
    kind: str
    """That of its marker, or the name of its material."""
    reach: int
    """In cells, up to 15."""
    color: str
    is_solid: bool
    """Whether its own cell is solid, so that a light is better put in the cell above."""


def lamps_of(region: Region) -> tuple[Lamp, ...]:
    return (*_of_markers(region), *_of_voxels(region))


def _of_markers(region: Region) -> list[Lamp]:
    items = {item.name: item for item in region.palette.items if item.light}
    return [
        Lamp(marker.position, marker.kind, item.light, as_hex(item.color), is_solid=False)
        for marker in region.markers
        if (item := items.get(marker.kind)) and region.material(marker.position).kind != "solid"
    ]


def _of_voxels(region: Region) -> Iterator[Lamp]:
    glowing = {cell: region.material(cell) for cell in cells_of(region, _gives_light)}
    models = _glowing_models(region)
    lit_cubes = set()
    for (x, y, z), material in glowing.items():
        cube = material.name, x // _POOL_SPACING, y // _POOL_SPACING, z // _POOL_SPACING
        if material.host:
            # A prop of several cells has one lamp, in the first of them.
            earlier = (x - 1, y, z), (x, y - 1, z), (x, y, z - 1)
            if any(glowing.get(cell) is material for cell in earlier):
                continue
        elif cube in lit_cubes or glowing.get((x, y + 1, z)) is material:
            continue
        lit_cubes.add(cube)
        model = models.get((x, y, z))
        color = _glow_of(model) if model else as_hex(material.color)
        is_solid = material.kind in ("solid", "lava")
        yield Lamp((x, y, z), material.name, material.light, color, is_solid)


def _gives_light(material: Material) -> bool:
    return material.light > 0


def _glowing_models(region: Region) -> dict[Cell, Model]:
    models, cells, numbers, _ = region.microvoxels
    x, y, z = (cells - region.origin).T
    glows = region.palette.table(_gives_light)[region.voxels[y, z, x]] > 0
    chosen = zip(cells[glows].tolist(), numbers[glows].tolist(), strict=True)
    return {(x, y, z): models[number] for (x, y, z), number in chosen}


@functools.lru_cache(maxsize=256)
def _glow_of(model: Model) -> str:
    """The colour of a model's brightest parts, such as the flame of a lantern, at full strength."""
    colors = np.array([rgb(color) for color in model.colors]) / 255
    counts = np.bincount(model.cells.ravel(), minlength=len(colors) + 1)[1:]
    glow = (counts * colors.max(axis=1) ** _STRESS_ON_BRIGHTNESS) @ colors
    if not glow.any():
        return _FLAME
    return "#" + bytes(round(255 * channel) for channel in glow / glow.max()).hex()
