"""Baked light: worked out a column at a time, and turned into vertex colours."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import Box, cells_within
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.light import REACH, Light, light_of
from levelsmith.voxel.materials import Material
from levelsmith.voxel.mesh import FACE, NORMALS, SHADES, Quads
from levelsmith.voxel.mesh_shades import SHADE_BITS, Shades
from levelsmith.voxel.region import Region

# All in linear light.
_AMBIENT = np.array([0.085, 0.078, 0.085], np.float32)
_DAYLIGHT = np.array([0.92, 0.9, 0.86], np.float32)
_FIRELIGHT = np.array([1.45, 0.98, 0.54], np.float32)
_CAVE_LIGHT = np.array([0.72, 1, 1.35], np.float32)
# A material that reflects less than the first share is lit until it sends back the second.
_DARK, _LEAST_RADIANCE, _MOST_FILL, _GAMMA = 0.3, 0.055, 0.5, 2.2
# Without lamps, faces of one colour could not be told apart. So each direction of `NORMALS` gets
# a different share of the light.
_FACE_SHARES = np.array([0.72, 0.56, 1, 0.5, 0.84, 0.46], np.float32)
_FIRE_SHARES = (1 + _FACE_SHARES) / 2


class ColumnLight:
    """Lights a region piece by piece, since light takes several times the memory of voxels."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._positions = np.array([each.position for each in region.markers]).reshape(-1, 3)

    def around(self, column: Box) -> Light:
        """The light in a box, and in the cells beside it.

        Cells outside the region get full daylight. It lights the region's sides and no more.
        """
        region, near = self._region, column.grown(1, 1, 1)
        box = column.grown(REACH, REACH, REACH).overlap(region.box)
        markers = [region.markers[i] for i in cells_within(self._positions, box).tolist()]
        part = Region.holding(box, region.part(box).voxels, region.palette, markers=markers)
        known = light_of(part).part(near.overlap(box))
        sky, glow = np.full(near.shape, REACH, np.uint8), np.zeros(near.shape, np.uint8)
        clear, cells = np.ones(near.shape, bool), known.box.slices(near.lo)
        sky[cells], glow[cells], clear[cells] = known.sky, known.glow, known.clear
        return Light(near, sky, glow, clear)


def levels_at(light: Light, cells: NDArray[np.int64]) -> NDArray[np.uint8]:
    """The [sky, glow] of models. One that stops light takes its brightest neighbour's."""
    x, y, z = np.moveaxis(cells[:, None] + np.vstack([(0, 0, 0), NORMALS]) - light.box.lo, 2, 0)
    levels = np.stack([light.sky[y, z, x], light.glow[y, z, x]], axis=2)
    return np.where(light.clear[y, z, x][:, :1], levels[:, 0], levels.max(axis=1))


def baked_colors(quads: Quads, material: Material) -> NDArray[np.float32]:
    """[quad, corner, 3] colours, with occlusion."""
    rows = (quads[:, FACE, None].astype(np.intp) << SHADE_BITS) + quads[:, SHADES]
    colors = _color_of_each_shade().take(rows, axis=0)
    if fill := _fill_for(material):
        colors += fill * _fill_of_each_shade().take(rows, axis=0)
    return colors.clip(0, 1)


def _fill_for(material: Material) -> float:
    """How much more light dark rock needs for its shapes to show where no flame reaches."""
    albedo = sum((channel / 255) ** _GAMMA for channel in rgb(material.color)) / 3
    return min(_LEAST_RADIANCE / max(albedo, 0.01), _MOST_FILL) * (albedo < _DARK)


@functools.cache
def _fill_of_each_shade() -> NDArray[np.float32]:
    every = Shades.unpack(np.arange(2**SHADE_BITS, dtype=np.int16)[None])
    darkness = (1 - every.sky / REACH) * (1 - np.square(every.glow / REACH)) * every.brightness
    colors = darkness[..., None] * _FACE_SHARES[:, None, None] * _CAVE_LIGHT
    return np.asarray(colors, np.float32).reshape(-1, 3)


@functools.cache
def _color_of_each_shade() -> NDArray[np.float32]:
    every = Shades.unpack(np.arange(2**SHADE_BITS, dtype=np.int16)[None])
    colors = light_colors(every.sky, every.glow, np.arange(len(NORMALS)))
    return np.asarray(colors * every.brightness[..., None], np.float32).reshape(-1, 3)


def light_colors(sky: NDArray[Any], glow: NDArray[Any], faces: NDArray[Any]) -> NDArray[Any]:
    """[quad, corner, 3] colours, from [quad, corner] levels and each quad's face."""
    share, fire_share = _FACE_SHARES[faces, None, None], _FIRE_SHARES[faces, None, None]
    day, fire = (np.square(levels[..., None] / np.float32(REACH)) for levels in (sky, glow))
    # Fire adds little where the sun already shines.
    firelight = fire * (1 - day) * _FIRELIGHT * fire_share
    return np.asarray(np.minimum((_AMBIENT + day * _DAYLIGHT) * share + firelight, 1))
