"""All that is drawn as a model in place of a cube: props, torches and ladders."""

from typing import NamedTuple

from levelsmith.voxel.box import Cell
from levelsmith.voxel.mesh_region import model_instances
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.region import Region


class PlacedModel(NamedTuple):
    model: Model
    glowing: tuple[bool, ...]
    """For each of the model's colours, whether it is drawn at full brightness in the dark."""
    cell: Cell
    turn: int
    is_solid: bool


def props_of(region: Region) -> list[PlacedModel]:
    placed = []
    for model, glowing, cells, turns in model_instances(region):
        # Every model of a group has the same material under it.
        is_solid = model is not torch_model() and region.material(tuple(cells[0])).kind == "solid"
        for (x, y, z), turn in zip(cells.tolist(), turns.tolist(), strict=True):
            placed.append(PlacedModel(model, glowing, (x, y, z), turn, is_solid))
    return placed
