"""The colour of what each ray meets. The figures follow the game's shader and its lighting."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import kernel
from levelsmith.export.eye.rays import Floats, Hits, cast
from levelsmith.export.eye.scene import Scene
from levelsmith.export.voxels.terrain import is_buried
from levelsmith.voxel.light import REACH, light_of
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import NORMALS, RIGHTS, UPS
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import storeys_in
from levelsmith.voxel.textures import SIDE, TEXELS, texture

# Colours are in linear light.
_SUN = np.array([-0.74, 0.48, 0.42]) / np.linalg.norm([-0.74, 0.48, 0.42])
_SUNLIGHT, _SKYLIGHT = np.array([1.85, 1.08, 0.5]), np.array([0.34, 0.31, 0.44])
_TORCHLIGHT, _TORCH_FADING = np.array([2.3, 1.3, 0.56]), np.array([3.3, 3.65, 4.0])
_AMBIENT = np.array([0.035, 0.05, 0.1])
_CAVE_LIGHT, _BURIED_LIGHT = np.array([0.2, 0.58, 1.15]), np.array([0.14, 0.24, 0.4])
_LANTERN, _LANTERN_REACH = np.array([0.27, 0.19, 0.12]), 16
_HORIZON, _ZENITH = np.array([0.92, 0.74, 0.51]), np.array([0.05, 0.24, 0.67])
_FACING = np.array([0.74, 0.66, 1.0, 0.55, 0.86, 0.8])
_EXPOSURE_OUTDOORS, _EXPOSURE_INDOORS = 0.6, 0.86
_GAMMA = 2.2
_OPACITY, _GLOW = 3, 4


class Shader:
    def __init__(self, region: Region, scene: Scene, eye: Floats) -> None:
        """`eye` counts from the region's origin."""
        self._scene, self._eye = scene, eye
        _, sky, glow, clear = light_of(region)
        self._fields = np.stack([sky, glow, clear], axis=3)
        pictures = np.stack([texture(each) for each in region.palette.materials])
        self._textures = (pictures.astype(np.float32) / 255) ** _GAMMA
        self._flows = region.palette.table(lambda each: each.kind in ("water", "lava")) > 0
        self._cave_light = _cave_light(region, region.origin[1] + eye[1])
        sky_at_the_eye, _, _ = self._light_at(eye[None])
        self._darkness = 1 - np.clip((sky_at_the_eye[0] - 0.3) / 0.6, 0, 1)

    def colors(self, rays: Floats) -> Floats:
        """For each ray of length 1, a colour from 0 to 1 as a screen shows it."""
        rise = 1 - np.exp(-4.2 * np.maximum(rays[:, 1:2] - 0.02, 0))
        colors = _HORIZON + (_ZENITH - _HORIZON) * rise
        for hits in cast(self._scene.solids, self._eye, rays):
            met = hits.paint.nonzero()[0]
            color = self._lit(Hits(hits.paint[met], hits.distance[met], hits.face[met]), rays[met])
            colors[met] += (color - colors[met]) * self._scene.paints[
                hits.paint[met], _OPACITY, None
            ]
        return np.asarray(colors ** (1 / _GAMMA))

    def _lit(self, hits: Hits, rays: Floats) -> Floats:
        points, normals = (
            self._eye + rays * hits.distance[:, None],
            NORMALS[hits.face].astype(float),
        )
        is_cube = hits.paint < MOST_MATERIALS
        albedo = self._albedo(hits, points, is_cube)
        sky, glow, openness = self._light_at(points + normals * np.where(is_cube, 0.5, 0)[:, None])
        torch = _TORCHLIGHT * (1.25 * glow[:, None] ** _TORCH_FADING + 0.06 * glow[:, None])
        cave = self._cave_light * ((1 - glow * glow) * (1 - glow) * (1 - sky))[:, None]
        light = (_SKYLIGHT * sky[:, None] ** 3 + _AMBIENT + cave + torch) * _FACING[hits.face, None]
        light += _SUNLIGHT * self._sunshine(points, normals, sky)[:, None]
        carried = np.maximum(1 - hits.distance / _LANTERN_REACH, 0) ** 2
        squareness = 0.45 + 0.55 * abs((normals * rays).sum(axis=1))
        light += _LANTERN * (self._darkness * carried * squareness)[:, None]
        # Eyes adjust, so that black stone shows its grain.
        adjusted = albedo * np.clip(1.6 * albedo.sum(axis=1, keepdims=True), 0.02, 1) ** -0.42
        color = adjusted * light * np.where(is_cube, 0.1 + 0.9 * openness, 1)[:, None]
        flows = (is_cube & self._flows[hits.paint * is_cube])[:, None]
        color = np.where(flows, albedo * (0.3 * light.sum(axis=1, keepdims=True) + 0.1), color)
        color = np.where(self._scene.paints[hits.paint, _GLOW, None], 2 * albedo, color)
        color *= _EXPOSURE_OUTDOORS + (_EXPOSURE_INDOORS - _EXPOSURE_OUTDOORS) * self._darkness
        return np.asarray(
            color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14)
        ).clip(0, 1)

    def _albedo(self, hits: Hits, points: Floats, is_cube: NDArray[np.bool_]) -> Floats:
        column, row = (
            np.floor((points * axes[hits.face]).sum(axis=1) * TEXELS).astype(np.intp) % SIDE
            for axes in (RIGHTS, -UPS)
        )
        plain = ((self._scene.paints[:, :_OPACITY] / 255) ** _GAMMA)[hits.paint]
        return np.where(is_cube[:, None], self._textures[hits.paint * is_cube, row, column], plain)

    def _light_at(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The sky and the glow from 0 to 1, and the share of the cells around that are open."""
        sky, glow, openness = _blended(self._fields, points)
        full = REACH * np.maximum(openness, 1e-6)
        return sky / full, glow / full, openness

    def _sunshine(self, points: Floats, normals: Floats, sky: Floats) -> Floats:
        shine = np.maximum(normals @ _SUN, 0) * np.clip((sky - 0.1) / 0.3, 0, 1)
        lit = shine.nonzero()[0]
        starts = points[lit] + 0.01 * normals[lit]
        shadows, _ = cast(self._scene.solids, starts, np.tile(_SUN, (len(lit), 1)))
        shine[lit] *= shadows.paint == 0
        return np.asarray(shine)


def _cave_light(region: Region, y: float) -> Floats:
    """What fills the dark of a level under the ground, or of a tomb's storeys under its floor 0."""
    if is_buried(region):
        return _BURIED_LIGHT
    floors = [storey.bottom for storey in storeys_in(region.about) if storey.floor >= 0]
    return _CAVE_LIGHT if y < min(floors, default=y) else np.zeros(3)


@kernel
def _blended(fields: NDArray[np.uint8], points: Floats) -> Floats:
    """Each of the [y, z, x, field] values at each point, blended from the eight cells around."""
    height, depth, width, count = fields.shape
    values = np.zeros((count, len(points)))
    for i in range(len(points)):
        x, y, z = points[i, 0] - 0.5, points[i, 1] - 0.5, points[i, 2] - 0.5
        for corner in range(8):
            cx = int(np.floor(x)) + (corner & 1)
            cy = int(np.floor(y)) + (corner >> 1 & 1)
            cz = int(np.floor(z)) + (corner >> 2)
            if 0 <= cx < width and 0 <= cy < height and 0 <= cz < depth:
                share = (1 - abs(x - cx)) * (1 - abs(y - cy)) * (1 - abs(z - cz))
                for field in range(count):
                    values[field, i] += share * fields[cy, cz, cx, field]
    return values
