"""Light on a raster: textures, sun with cast shadows, and sky that corners and hollows dim."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, lean_kernel
from levelsmith.core.threads import side_by_side
from levelsmith.export.isometric.camera import Camera, Direction, Floats
from levelsmith.export.isometric.raster import Projection, Raster, bands_of
from levelsmith.export.isometric.scene import FACE_BITS, GLOW, OPACITY, TERRAIN, Scene
from levelsmith.voxel.light import REACH, LightLevels
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import NORMALS, OPAQUE, RIGHTS, UPS, look_of
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops, smoothed, sunshine_on
from levelsmith.voxel.textures import SPAN

# The light that level ground gets from the sun. A low sun is made brighter so that the ground still
# gets as much, until the sine of its elevation falls under the second number.
_SUNLIGHT, _LOWEST_SUN = np.array([0.46, 0.41, 0.3]), 0.5
# Light from the sky on each face. Sides differ, so that shapes still read in shadow.
_SKYLIGHT = np.outer([1, 1, 1, 0.7, 0.88, 0.88], [0.6, 0.59, 0.66])
_CORNER_SHADE = 0.55
# A point this far under the land around it gets the least light.
_HOLLOW_REACH, _HOLLOW_DEPTH, _HOLLOW_SHADE = 3, 5.0, 0.3
# How many of the sun's pixels a point is lifted off its face, so that it does not shade itself.
_SHADOW_LIFT = 1.6
_SUN_PIXELS = 2600
# The tops of cut walls lean to one dark colour, so that the floor between them stands out.
_CUT_COLOR, _CUT_SHARE = (92.0, 66.0, 52.0), 0.45
# Terrain within this depth of its surface is lit mostly as the smooth slope that its steps follow.
_SLOPE_REACH, _SLOPE_DEPTH, _SLOPE_SHARE, _SLOPE_LIFT = 2, 1.5, 0.8, 1.2
# By night: the share of the sun and of the sky that is left, and the light beside a flame.
_MOONLIGHT, _NIGHT_SKY = np.array([0.42, 0.52, 0.85]), np.array([0.72, 0.78, 0.9])
_FIRELIGHT, _FIRELIGHT_FALLOFF = np.array([1.5, 1.02, 0.42]), 1.9
_NIGHT_CUT_COLOR, _NIGHT_CUT_SHARE = (78.0, 72.0, 84.0), 0.85
_FIRELIGHT_OF_LEVEL = ((np.arange(256) / REACH) ** _FIRELIGHT_FALLOFF).astype(np.float32)
# Each face's normal, and the directions of its texture's columns and rows.
_FRAMES = np.ascontiguousarray(np.stack([NORMALS, RIGHTS, -UPS], axis=1), np.float64)
_FACE_MASK = 2**FACE_BITS - 1
# What is known of each column, in heights from the region's origin: the layer over its top, how
# high the land stands around it, and its smooth height and the sun on that before it was cut.
_TOP, _RIM, _SLOPE_HEIGHT, _SLOPE_SUN = range(4)

_index = np.uint64


class Lighting:
    """One sun over one scene."""

    def __init__(
        self,
        region: Region,
        ceiling: NDArray[np.int64],
        scene: Scene,
        textures: NDArray[np.uint8],
        sun: Direction,
        scale: float,
        glow: LightLevels | None = None,
    ) -> None:
        """`scale` is that of the pictures to be shaded, in pixels to a voxel."""
        self._paints, self._textures = scene.paints, textures
        extremes = scene.extremes(sun.axes)
        side = int(np.clip(np.ptp(extremes, axis=0).max() * scale, 16, _SUN_PIXELS))
        self._sun = Camera.framing(extremes, sun, side, side)
        self._sunlit = _nearness_to(self._sun, scene)
        self._facing_sun = (NORMALS @ sun.axes[2]).clip(0)
        self._sunlight = _SUNLIGHT / max(sun.axes[2, 1], _LOWEST_SUN)
        blocks_light = region.palette.table(lambda each: look_of(each) == OPAQUE and not each.host)
        voxels = np.require(region.voxels, requirements=("C", "W"))
        tops = column_tops(voxels, blocks_light, ceiling - region.origin[1])
        uncut = smoothed(column_tops(voxels, blocks_light), _SLOPE_REACH)
        # Capped, so that a tall wall darkens at its foot only.
        rims = np.minimum(smoothed(tops, _HOLLOW_REACH), tops + _HOLLOW_DEPTH)
        columns = np.stack([tops, rims, uncut, sunshine_on(uncut, sun.axes[2])], axis=2)
        self._skylight, levels = _SKYLIGHT, np.zeros(0, np.uint8)
        self._cut = np.array([*_CUT_COLOR, _CUT_SHARE])
        if glow is not None:
            self._sunlight, self._skylight = self._sunlight * _MOONLIGHT, _SKYLIGHT * _NIGHT_SKY
            levels = np.array(glow, np.uint8).ravel()
            self._cut = np.array([*_NIGHT_CUT_COLOR, _NIGHT_CUT_SHARE])
        self._shape, self._voxels = region.box.shape, voxels.ravel()
        self._blocks_light, self._columns, self._glow = blocks_light, columns.reshape(-1, 4), levels

    def shade(self, raster: Raster, camera: Camera) -> NDArray[np.uint8]:
        """RGBA pixels, transparent where the raster is empty."""
        pixels = np.zeros((*raster.surface.shape, 4), np.uint8)
        to_world = np.linalg.inv(camera.affine()).astype(np.float64)
        _shade(
            *raster, _numbers(to_world), self._paints, self._textures, self._cut,
            _numbers(self._sun.affine()), self._sunlit, _SHADOW_LIFT / self._sun.scale,
            self._facing_sun, self._sunlight, self._skylight,
            self._shape, self._voxels, self._blocks_light, self._columns, self._glow, pixels,
        )  # fmt: skip
        return pixels


def _nearness_to(sun: Camera, scene: Scene) -> NDArray[np.float32]:
    """That of whatever the sun meets first, in each of its pixels."""
    solid, nearness = Projection(scene.solid, sun), np.empty((sun.height, sun.width), np.float32)

    def draw_band(rows: range) -> None:
        band = nearness[rows.start : rows.stop]
        band[:] = -np.inf
        solid.draw(Raster(rows.start, band, np.empty(band.shape, np.int32)))

    side_by_side(draw_band, bands_of(sun))
    return nearness


def _numbers(affine: Floats) -> tuple[float, ...]:
    """A kernel reads a tuple sooner than an array, and compiles sooner too."""
    return tuple(affine[:3].ravel().tolist())


@inlined
def _transformed(by: tuple[float, ...], x: float, y: float, z: float) -> tuple[float, float, float]:
    return (
        by[0] * x + by[1] * y + by[2] * z + by[3],
        by[4] * x + by[5] * y + by[6] * z + by[7],
        by[8] * x + by[9] * y + by[10] * z + by[11],
    )


@inlined
def _between(position: float, count: int) -> tuple[tuple[Any, float], tuple[Any, float]]:
    """The two cells between whose middles a position lies, each with its share.

    One that is not among the `count` cells has no share, and is given as cell 0.
    """
    before = np.floor(position - 0.5)
    past, first = position - 0.5 - before, np.int64(before)
    has_first = np.uint64(first) < np.uint64(count)
    has_second = np.uint64(first + 1) < np.uint64(count)
    return (
        (first, 1 - past) if has_first else (0, 0.0),
        (first + 1, past) if has_second else (0, 0.0),
    )


@inlined
def _cell(position: float, count: int) -> int:
    """The nearest of `count` cells."""
    return math.floor(0.0 if position < 0 else position if position < count else count - 1.0)


@lean_kernel
def _shade(
    top: int,
    nearness: NDArray[np.float32],
    surface: NDArray[np.int32],
    to_world: tuple[float, ...],
    paints: Floats,
    textures: NDArray[np.uint8],
    cut_color_and_share: Floats,
    to_sun: tuple[float, ...],
    sunlit: NDArray[np.float32],
    lift: float,
    facing_sun: Floats,
    sunlight: Floats,
    skylight: Floats,
    shape: tuple[int, int, int],
    voxels: NDArray[np.uint8],
    blocks_light: NDArray[np.uint8],
    columns: Floats,
    glow: LightLevels,
    pixels: NDArray[np.uint8],
) -> None:
    """`voxels`, `columns` and `glow` are flattened from `shape`. By day, `glow` is empty.

    Indices are unsigned, which spares each a test for counting from the end.
    """
    (height, depth, width), side = shape, textures.shape[1]
    for row in range(surface.shape[0]):
        for column in range(surface.shape[1]):
            paint = _index(surface[row, column] >> FACE_BITS)
            if not paint:
                continue
            face, is_cube = surface[row, column] & _FACE_MASK, paint < MOST_MATERIALS
            near = np.float64(nearness[row, column])
            x, y, z = _transformed(to_world, column + 0.5, top + row + 0.5, near)
            nx, ny, nz = _FRAMES[face, 0, 0], _FRAMES[face, 0, 1], _FRAMES[face, 0, 2]
            own_column = _cell(z, depth) * width + _cell(x, width)

            # Terrain near its surface is lit mostly as a smooth slope.
            on_surface = y > columns[_index(own_column), _SLOPE_HEIGHT] - _SLOPE_DEPTH
            smooth = _SLOPE_SHARE * paints[paint, TERRAIN] * on_surface

            # Sky and firelight are blended from the cells around a point half a voxel off the face.
            x0, x1 = _between(x + nx / 2, width)
            y0, y1 = _between(y + ny / 2, height)
            z0, z1 = _between(z + nz / 2, depth)
            walled = buried = fire = 0.0
            for corner in range(4):
                (cx, across), (cz, along) = x1 if corner & 1 else x0, z1 if corner & 2 else z0
                place, share = cz * width + cx, across * along
                buried += share * (columns[_index(place), _RIM] - (y + ny / 2))
                for upper in range(2):
                    cy, up = y1 if upper else y0
                    if cy < columns[_index(place), _TOP]:
                        value = voxels[_index(cy * len(columns) + place)]
                        walled += share * up * blocks_light[value]
            if len(glow):
                for corner in range(8):
                    (cx, across), (cz, along) = x1 if corner & 1 else x0, z1 if corner & 2 else z0
                    cy, up = y1 if corner & 4 else y0
                    level = glow[_index((cy * depth + cz) * width + cx)]
                    fire += across * along * up * _FIRELIGHT_OF_LEVEL[level]
            hollow = buried / _HOLLOW_DEPTH
            hollow = 0.0 if hollow < 0 else hollow if hollow < 1 else 1.0
            openness = (1 - _CORNER_SHADE * walled) * (1 - _HOLLOW_SHADE * hollow)
            sky = smooth + (1 - smooth) * openness

            # The sun is blended from the four of its pixels around the point.
            sun = smooth * columns[_index(own_column), _SLOPE_SUN] + (1 - smooth) * facing_sun[face]
            lifted_y = y + ny * lift + smooth * _SLOPE_LIFT
            sun_x, sun_y, sun_z = _transformed(to_sun, x + nx * lift, lifted_y, z + nz * lift)
            x0, x1 = _between(sun_x, sunlit.shape[1])
            y0, y1 = _between(sun_y, sunlit.shape[0])
            shine = 1.0
            for corner in range(4):
                (cx, across), (cy, down) = x1 if corner & 1 else x0, y1 if corner & 2 else y0
                shine -= across * down * (sunlit[_index(cy), _index(cx)] > sun_z)
            sun *= shine * (1 + sky) / 2

            # A top face is a cut if masonry lay on it.
            cut = 0.0
            if is_cube & (ny > 0) & (x >= 0) & (x < width) & (z >= 0) & (z < depth):
                above = voxels[_index(_cell(y + 0.5, height) * len(columns) + own_column)]
                is_masonry = (blocks_light[above] != 0) & (paints[above, TERRAIN] == 0)
                cut = cut_color_and_share[3] * (is_masonry & (y >= 0) & (y < height - 0.5))

            u = x * _FRAMES[face, 1, 0] + z * _FRAMES[face, 1, 2]
            v = y * _FRAMES[face, 2, 1] + z * _FRAMES[face, 2, 2]
            # The side is a power of two.
            texel_x = _index(math.floor(u * side / SPAN) & (side - 1))
            texel_y = _index(math.floor(v * side / SPAN) & (side - 1))
            least = paints[paint, GLOW]
            for channel in range(3):
                color = paints[paint, channel]
                if is_cube:
                    color = textures[paint, texel_y, texel_x, channel]
                color += cut * (cut_color_and_share[channel] - color)
                light = skylight[face, channel] * sky + sunlight[channel] * sun
                light += _FIRELIGHT[channel] * fire
                color *= light if light > least else least
                pixels[row, column, channel] = color if color < 255 else 255.0
            pixels[row, column, 3] = 255 * paints[paint, OPACITY]
