"""What a ray can meet: cubes, and the models of props, torches, pickups and creatures."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.promises import pickups_in
from levelsmith.quest.creatures import Figure, bestiary_of
from levelsmith.quest.looks import model_of
from levelsmith.voxel.box import Box, Cell, turned
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import look_of
from levelsmith.voxel.mesh_region import model_instances
from levelsmith.voxel.microvoxels import MICRO, Model
from levelsmith.voxel.region import Region
from levelsmith.voxel.textures import glows, opacity

_Placed = tuple[Model, tuple[bool, ...], int, Cell]
"""A model, which of its colours shine, its turn and its cell."""


class Solids(NamedTuple):
    """Arrays are indexed [y, z, x]."""

    cubes: NDArray[np.uint8]
    """Voxel values, with air in place of models."""
    looks: NDArray[np.uint8]
    model_at: NDArray[np.int16]
    """A number among the `models`, or 0 for none."""
    models: NDArray[np.int32]
    """Each microvoxel's paint, or 0."""
    bounds: NDArray[np.int64]
    """[model, least or end, xyz] of the microvoxels that each model fills."""


class Scene(NamedTuple):
    solids: Solids
    paints: NDArray[np.float32]
    """Rows of red, green, blue, opacity and glow. The first are the materials, by voxel value."""


def scene_of(region: Region, box: Box, eye: Cell) -> Scene:
    """The part of a region in a box. Creatures face the eye."""
    part = region.part(box)
    cubes, model_at = part.voxels.copy(), np.zeros(box.shape, np.int16)
    paints = [(*rgb(each.color), opacity(each), glows(each)) for each in region.palette.materials]
    paints += paints[:1] * (MOST_MATERIALS - len(paints))
    models, numbers = [np.zeros((MICRO,) * 3, np.int32)], {}

    def number_of(model: Model, glowing: tuple[bool, ...], turn: int) -> int:
        if (model, glowing, turn) not in numbers:
            numbers[model, glowing, turn] = len(models)
            cells = model.turned(turn).astype(np.int32)
            models.append((cells + len(paints) - 1) * (cells > 0))
            shades = zip(model.colors, glowing, strict=True)
            paints.extend((*rgb(color), 1, glow) for color, glow in shades)
        return numbers[model, glowing, turn]

    for model, glowing, cells, turns in model_instances(region, box):
        for turn in np.unique(turns).tolist():
            x, y, z = (cells[turns == turn] - box.lo).T
            cubes[y, z, x], model_at[y, z, x] = 0, number_of(model, glowing, turn)
    looks = region.palette.table(look_of)
    for model, glowing, turn, cell in _guests(region, part, eye):
        if box.holds(cell) and not region.palette.firm[cubes[part.index(cell)]]:
            model_at[part.index(cell)] = number_of(model, glowing, turn)
    solids = Solids(cubes, looks, model_at, np.stack(models), _bounds_of(np.stack(models) > 0))
    return Scene(solids, np.array(paints, np.float32))


def _bounds_of(filled: NDArray[np.bool_]) -> NDArray[np.int64]:
    along = np.stack([filled.any(axis=others) for others in ((1, 2), (2, 3), (1, 3))], axis=1)
    return np.stack([along.argmax(axis=2), MICRO - along[..., ::-1].argmax(axis=2)], axis=1)


def _guests(region: Region, part: Region, eye: Cell) -> Iterator[_Placed]:
    bestiary = bestiary_of(region.about)
    for pickup in pickups_in(region):
        if pickup.source == "boss" and bestiary.boss:
            yield from _standing(bestiary.boss, pickup.position, eye)
        elif model := model_of(pickup, region):
            yield model, (False,) * len(model.colors), 0, pickup.position
    for marker in part.markers:
        if marker.kind == "spawn":
            figure = bestiary.species[bestiary.kind_of(marker.data)].figure
            yield from _standing(figure, marker.position, eye)


def _standing(figure: Figure, feet: Cell, eye: Cell) -> Iterator[_Placed]:
    x, y, z = feet
    turn = round(np.arctan2(eye[0] - x, eye[2] - z) / (np.pi / 2)) % 4
    for (right, up, forward), model, glowing in figure.at_rest:
        east, south = turned(right, forward, turn)
        yield model, glowing, turn, (x + east, y + up, z + south)
