"""All that is drawn as a model in place of a cube: props, torches and ladders."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.export.voxels.ladders import ladders_in
from levelsmith.voxel.box import Cell
from levelsmith.voxel.colors import as_hex, darkened
from levelsmith.voxel.materials import Material
from levelsmith.voxel.mesh_region import model_instances
from levelsmith.voxel.microvoxels import MICRO, Model
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.region import Region
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.textures import glows

_RAIL_SHADE = 0.72
_RUNG_SPACING = 4


class PlacedModel(NamedTuple):
    model: Model
    glowing: tuple[bool, ...]
    """For each of the model's colours, whether it is drawn at full brightness in the dark."""
    cell: Cell
    turn: int
    is_solid: bool


def props_of(region: Region) -> list[PlacedModel]:
    return [*_props_and_torches(region), *_ladders(region)]


def _props_and_torches(region: Region) -> Iterator[PlacedModel]:
    for model, glowing, cells, turns in model_instances(region):
        # Every model of a group has the same material under it.
        is_solid = model is not torch_model() and region.material(tuple(cells[0])).kind == "solid"
        for (x, y, z), turn in zip(cells.tolist(), turns.tolist(), strict=True):
            yield PlacedModel(model, glowing, (x, y, z), turn, is_solid)


def _ladders(region: Region) -> Iterator[PlacedModel]:
    """A ladder that brings no model of its own gets rails and rungs in its material's colour."""
    ladders = ladders_in(region)
    if not len(ladders.cells):
        return
    modelled = set(map(tuple, region.microvoxels.cells.tolist()))
    for (x, y, z), turn in zip(ladders.cells.tolist(), ladders.turns.tolist(), strict=True):
        if (x, y, z) not in modelled:
            material = region.material((x, y, z))
            model = _ladder_model(material)
            glowing = (glows(material),) * len(model.colors)
            yield PlacedModel(model, glowing, (x, y, z), turn, is_solid=False)


@functools.lru_cache(64)
def _ladder_model(material: Material) -> Model:
    """It stands against the north wall of its cell."""
    ladder, color = Sculpture(), as_hex(material.color)
    for y in range(1, MICRO, _RUNG_SPACING):
        ladder.box((4, y, 1), (12, y + 1, 2), color)
    for x in (2, 12):
        ladder.box((x, 0, 0), (x + 2, MICRO, 3), darkened(color, _RAIL_SHADE))
    return ladder.prop(material.name).pieces[0].model
