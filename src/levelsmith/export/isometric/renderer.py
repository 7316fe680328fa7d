"""From a region to a picture: mesh it, rasterize it for the sun and the eye, and shade it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelsmith.core.errors import InputError
from levelsmith.core.threads import side_by_side
from levelsmith.export.isometric.camera import Camera, Direction
from levelsmith.export.isometric.raster import Projection, Raster, bands_of
from levelsmith.export.isometric.scene import Scene
from levelsmith.export.isometric.shading import Lighting
from levelsmith.voxel.box import Cell
from levelsmith.voxel.light import LightLevels
from levelsmith.voxel.mesh_region import Instances
from levelsmith.voxel.region import Region

SOUTH_EAST = Direction(45, 30)
AFTERNOON = Direction(-25, 45)
SIDES = range(8, 4097)

# Each pixel is the mean of this many samples squared.
_SAMPLES = 2
_CELL_CORNERS = np.array(list(np.ndindex(2, 2, 2)), np.float64)


def render(
    region: Region,
    size: tuple[int, int],
    *,
    eye: Direction = SOUTH_EAST,
    sun: Direction = AFTERNOON,
    ceiling: NDArray[np.int64] | None = None,
    focus: Sequence[Cell] = (),
    glow: LightLevels | None = None,
    extras: Sequence[Instances] = (),
    textured: bool = True,
) -> Image.Image:
    """An RGBA picture of the region on a clear ground, cropped close and no larger than `size`.

    `ceiling`, indexed [z, x], is the world y from which each column is cut away. With `focus`, the
    picture has all of `size` and comes as close as keeps those world cells in view.

    With `glow`, a level of light for each voxel as `light_of` gives it, the scene is lit by that,
    and the sun is dimmed to a moon. `extras` are models to draw besides the region's own.
    A picture that is too small to show textures is made sooner if it is not `textured`.
    """
    region.validate()
    footprint = region.box.shape[1:]
    if any(side not in SIDES for side in size):
        raise InputError(f"a picture of {size} needs sides from {SIDES[0]} to {SIDES[-1]} pixels")
    if ceiling is None:
        ceiling = np.full(footprint, region.box.hi[1])
    if ceiling.shape != footprint:
        raise InputError(f"the ceiling is {ceiling.shape}; the region's columns are {footprint}")
    if glow is not None and glow.shape != region.box.shape:
        raise InputError(f"the glow is {glow.shape}; the region's voxels are {region.box.shape}")
    scene = Scene(region, ceiling, extras)
    if scene.is_empty:
        return Image.new("RGBA", size)
    width, height = (side * _SAMPLES for side in size)
    if len(focus):
        points = np.subtract(focus, region.origin)[:, None] + _CELL_CORNERS
        camera = Camera.framing(points.reshape(-1, 3), eye, width, height).widened(width, height)
    else:
        camera = Camera.framing(scene.extremes(eye.axes), eye, width, height)
    textures = scene.textures(camera.scale) if textured else scene.plain_colors()
    lighting = Lighting(region, ceiling, scene, textures, sun, camera.scale, glow)
    return _drawn(scene, lighting, camera)


def _drawn(scene: Scene, lighting: Lighting, camera: Camera) -> Image.Image:
    """Band by band, so that the samples of the whole picture are never held at once."""
    solid, clear = Projection(scene.solid, camera), Projection(scene.clear, camera)
    picture = Image.new("RGBA", (-(-camera.width // _SAMPLES), -(-camera.height // _SAMPLES)))

    def draw_band(rows: range) -> None:
        raster = Raster.blank(rows, camera.width)
        solid.draw(raster)
        band = Image.fromarray(lighting.shade(raster, camera))
        raster.surface[:] = 0
        if clear.draw(raster):
            band = Image.alpha_composite(band, Image.fromarray(lighting.shade(raster, camera)))
        picture.paste(band.reduce(_SAMPLES), (0, rows.start // _SAMPLES))

    side_by_side(draw_band, bands_of(camera, _SAMPLES))
    return picture
