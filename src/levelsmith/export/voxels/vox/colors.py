"""The 255 colours of a `.vox`: one for each material, and the rest for props and pickups."""

import collections
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.promises import pickups_in
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import Cell
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.microvoxels.torch import FLAME_COLORS
from levelsmith.voxel.region import Region
from levelsmith.voxel.textures import glows

MOST_COLORS = 255

# MagicaVoxel's material properties. Some are given twice, since its versions read different keys.
FINISHES = {
    "matte": {"_type": "_diffuse"},
    "glass": {
        "_type": "_glass", "_trans": "0.6", "_alpha": "0.6", "_weight": "0.6", "_rough": "0.1",
        "_ior": "0.33", "_ri": "1.33",
    },
    "glowing": {"_type": "_emit", "_emit": "0.6", "_weight": "0.6", "_flux": "2"},
}  # fmt: skip


class Swatch(NamedTuple):
    rgb: tuple[int, ...]
    finish: str


class Coloring(NamedTuple):
    swatches: list[Swatch]
    """Colour n is `swatches[n - 1]`. A material's colour has the number of its voxel value."""
    cells: NDArray[np.int64]
    """The world (x, y, z) of props, torches and pickups, which lack their voxel's colour."""
    colors: NDArray[np.uint8]
    """The colour of each of `cells`."""


def coloring_of(region: Region) -> Coloring:
    swatches = [_swatch(each.color, each) for each in region.palette.materials[1:]]
    wanted = _cells_with_own_colors(region)
    numbers = {}
    # The commonest are added first. If the colours run out, the rest take the nearest one.
    for swatch, _ in collections.Counter(wanted.values()).most_common():
        if swatch not in swatches and len(swatches) < MOST_COLORS:
            swatches.append(swatch)
        numbers[swatch] = 1 + _nearest(swatch, swatches)
    cells = np.array(list(wanted), np.int64).reshape(-1, 3)
    return Coloring(swatches, cells, np.array([numbers[s] for s in wanted.values()], np.uint8))


def _cells_with_own_colors(region: Region) -> dict[Cell, Swatch]:
    models, cells, numbers, _ = region.microvoxels
    dominant = [_dominant_color(model) for model in models]
    wanted = {}
    for (x, y, z), number in zip(cells.tolist(), numbers.tolist(), strict=True):
        host = region.material((x, y, z))
        wanted[x, y, z] = _swatch(dominant[number] or host.color, host)
    flame = Swatch(rgb(FLAME_COLORS[1]), "glowing")
    for marker in region.markers:
        if marker.kind == "torch" and region.material(marker.position).kind == "air":
            wanted[marker.position] = flame
    for pickup in pickups_in(region):
        if pickup.source != "vein":
            color = item_color(region.palette, pickup.item)
            wanted[pickup.position] = Swatch(rgb(color), "glowing")
    return wanted


def _swatch(color: str, material: Material) -> Swatch:
    finish = "glowing" if glows(material) else "glass" if material.kind == "water" else "matte"
    return Swatch(rgb(color), finish)


def _dominant_color(model: Model) -> str | None:
    """The colour of most of its faces, since what is buried inside does not show."""
    padded = np.pad(model.cells, 1)
    faces = [padded[np.roll(padded, step, axis) == 0] for axis in range(3) for step in (1, -1)]
    counts = np.bincount(np.concatenate(faces))[1:]
    return model.colors[int(counts.argmax())] if counts.any() else None


def _nearest(wanted: Swatch, swatches: list[Swatch]) -> int:
    distances = [
        (each.finish != wanted.finish, np.square(np.subtract(each.rgb, wanted.rgb)).sum())
        for each in swatches
    ]
    return distances.index(min(distances))
