"""The colour of what each ray meets. The figures follow the game's shader and its lighting."""

import math

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.export.eye.rays import Floats, Hits, cast
from levelsmith.export.eye.scene import Scene
from levelsmith.export.voxels.terrain import is_buried
from levelsmith.voxel.light import REACH, light_of
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import NORMALS, RIGHTS, UPS
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import storeys_in
from levelsmith.voxel.textures import SIDE, TEXELS, texture


def _column(*values: float) -> Floats:
    return np.array(values, np.float32)[:, None]


# Colours are in linear light.
_SUN = _column(-0.74, 0.48, 0.42) / math.hypot(-0.74, 0.48, 0.42)
_SUNLIGHT, _SKYLIGHT = _column(1.85, 1.08, 0.5), _column(0.34, 0.31, 0.44)
_TORCHLIGHT, _TORCH_FADING = _column(2.3, 1.3, 0.56), _column(3.3, 3.65, 4.0)
_AMBIENT = _column(0.035, 0.05, 0.1)
_CAVE_LIGHT, _BURIED_LIGHT = _column(0.2, 0.58, 1.15), _column(0.14, 0.24, 0.4)
_LANTERN, _LANTERN_REACH = _column(0.27, 0.19, 0.12), 16
_HORIZON, _ZENITH = _column(0.92, 0.74, 0.51), _column(0.05, 0.24, 0.67)
_FACING = np.array([0.74, 0.66, 1.0, 0.55, 0.86, 0.8], np.float32)
_EXPOSURE_OUTDOORS, _EXPOSURE_INDOORS = 0.6, 0.86
_GAMMA = 2.2
_OPACITY, _GLOW = 3, 4
_NORMALS = np.array(NORMALS.T, np.float32)
# For each face, the directions of its texture's rows and columns.
_TEXTURE_AXES = np.ascontiguousarray(np.stack([-UPS, RIGHTS], axis=1), np.float32)


class Shader:
    def __init__(self, region: Region, scene: Scene, eye: NDArray[np.float64]) -> None:
        """`eye` counts from the region's origin."""
        self._solids, self._eye = scene.solids, _column(*eye)
        _, sky, glow, clear = light_of(region)
        # The dark rim spares each point a test for each of the cells around it.
        self._fields = np.pad(np.stack([sky, glow, clear], axis=3), [(1, 1)] * 3 + [(0, 0)])
        self._textures = np.stack([texture(each) for each in region.palette.materials])
        self._linear = (np.linspace(0, 1, 256) ** _GAMMA).astype(np.float32)
        self._paints = scene.paints
        self._flows = np.zeros(len(scene.paints), bool)
        self._flows[:MOST_MATERIALS] = region.palette.table(lambda it: it.kind in ("water", "lava"))
        self._cave_light = _cave_light(region, region.origin[1] + eye[1])
        sky_at_the_eye, _, _ = self._light_at(self._eye)
        self._darkness = 1 - float(np.clip((sky_at_the_eye[0] - 0.3) / 0.6, 0, 1))

    def colors(self, rays: Floats) -> Floats:
        """For each ray of length 1, a colour from 0 to 1 as a screen shows it."""
        rise = 1 - np.exp(-4.2 * np.maximum(rays[1] - 0.02, 0))
        colors = _HORIZON + (_ZENITH - _HORIZON) * rise
        for hits in cast(self._solids, self._eye, rays):
            # Indoors every ray meets something, and then nothing need be picked out.
            met = slice(None) if hits.paint.all() else hits.paint.nonzero()[0]
            color = self._lit(
                Hits(hits.paint[met], hits.distance[met], hits.face[met]), rays[:, met]
            )
            opacity = self._paints[:, _OPACITY].take(hits.paint[met])
            colors[:, met] += (color - colors[:, met]) * opacity
        return _power(colors, 1 / _GAMMA)

    def _lit(self, hits: Hits, rays: Floats) -> Floats:
        points = np.ascontiguousarray(self._eye + rays * hits.distance)
        normals = _NORMALS.take(hits.face, axis=1)
        is_cube = (hits.paint < MOST_MATERIALS).astype(np.float32)
        albedo = np.empty(points.shape, np.float32)
        _find_albedo(hits, points, self._textures, self._paints, self._linear, albedo)
        sky, glow, openness = self._light_at(points + normals * (0.5 * is_cube))
        torch = _TORCHLIGHT * (1.25 * _power(glow, _TORCH_FADING) + 0.06 * glow)
        cave = self._cave_light * ((1 - glow * glow) * (1 - glow) * (1 - sky))
        light = (_SKYLIGHT * (sky * sky * sky) + _AMBIENT + cave + torch) * _FACING.take(hits.face)
        light += _SUNLIGHT * self._sunshine(points, normals, sky)
        carried = np.maximum(1 - hits.distance / _LANTERN_REACH, 0) ** 2
        squareness = 0.45 + 0.55 * abs((normals * rays).sum(axis=0))
        light += _LANTERN * (self._darkness * carried * squareness)
        # Eyes adjust, so that black stone shows its grain.
        adjustment = _power(np.clip(1.6 * albedo.sum(axis=0), 0.02, 1), -0.42)
        color = albedo * light * (adjustment * (1 - 0.9 * is_cube * (1 - openness)))
        flows = self._flows.take(hits.paint).nonzero()[0]
        color[:, flows] = albedo[:, flows] * (0.3 * light[:, flows].sum(axis=0) + 0.1)
        glows = self._paints[:, _GLOW].take(hits.paint).nonzero()[0]
        color[:, glows] = 2 * albedo[:, glows]
        color *= _EXPOSURE_OUTDOORS + (_EXPOSURE_INDOORS - _EXPOSURE_OUTDOORS) * self._darkness
        return np.asarray(
            color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14)
        ).clip(0, 1)

    def _light_at(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The sky and the glow from 0 to 1, and the share of the cells around that are open."""
        sky, glow, openness = values = np.zeros(points.shape, np.float32)
        _blend(self._fields, np.ascontiguousarray(points), values)
        full = REACH * np.maximum(openness, 1e-6)
        return sky / full, glow / full, openness

    def _sunshine(self, points: Floats, normals: Floats, sky: Floats) -> Floats:
        shine = np.maximum((normals * _SUN).sum(axis=0), 0) * np.clip((sky - 0.1) / 0.3, 0, 1)
        lit = shine.nonzero()[0]
        shadows, _ = cast(self._solids, points[:, lit] + 0.01 * normals[:, lit], _SUN)
        shine[lit] *= shadows.paint == 0
        return np.asarray(shine)


def _power(values: Floats, exponent: Floats | float) -> Floats:
    """NumPy takes several logarithms at once, but powers one by one."""
    return np.asarray(np.exp(exponent * np.log(np.maximum(values, 1e-8))))


def _cave_light(region: Region, y: float) -> Floats:
    """What fills the dark of a level under the ground, or of a tomb's storeys under its floor 0."""
    if is_buried(region):
        return _BURIED_LIGHT
    floors = [storey.bottom for storey in storeys_in(region.about) if storey.floor >= 0]
    return _CAVE_LIGHT if y < min(floors, default=y) else _column(0, 0, 0)


@lean_kernel
def _find_albedo(
    hits: Hits,
    points: Floats,
    textures: NDArray[np.uint8],
    paints: Floats,
    linear: Floats,
    albedo: Floats,
) -> None:
    """The colour of each point, in linear light: a cube's texel, or else a model's paint."""
    for i in range(points.shape[1]):
        paint, row, column = hits.paint[i], 0.0, 0.0
        for axis in range(3):
            row += points[axis, i] * _TEXTURE_AXES[hits.face[i], 0, axis]
            column += points[axis, i] * _TEXTURE_AXES[hits.face[i], 1, axis]
        v, u = math.floor(row * TEXELS) % SIDE, math.floor(column * TEXELS) % SIDE
        for channel in range(3):
            if paint < MOST_MATERIALS:
                albedo[channel, i] = linear[textures[paint, v, u, channel]]
            else:
                albedo[channel, i] = linear[int(paints[paint, channel])]


@lean_kernel
def _blend(fields: NDArray[np.uint8], points: Floats, values: Floats) -> None:
    """The three [y, z, x, field] values at each point, from the eight cells around it.

    `fields` has a rim of one cell.
    """
    height, depth, width, _ = fields.shape
    for i in range(points.shape[1]):
        x, y, z = points[0, i] + 0.5, points[1, i] + 0.5, points[2, i] + 0.5
        if 0 <= x < width - 1 and 0 <= y < height - 1 and 0 <= z < depth - 1:
            sky = glow = clear = 0.0
            for corner in range(8):
                cx, cy, cz = (
                    int(x) + (corner & 1),
                    int(y) + (corner >> 1 & 1),
                    int(z) + (corner >> 2),
                )
                share = (1 - abs(x - cx)) * (1 - abs(y - cy)) * (1 - abs(z - cz))
                sky += share * fields[cy, cz, cx, 0]
                glow += share * fields[cy, cz, cx, 1]
                clear += share * fields[cy, cz, cx, 2]
            values[0, i], values[1, i], values[2, i] = sky, glow, clear
