"""A board drawn in an image: whatever is opaque, or else whatever is dark on light."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.images import opened_image

# Most commands read no image, so Pillow is imported where it is used.
if TYPE_CHECKING:
    from PIL import Image

# Whether there is a cell at each [y, x].
Shape = NDArray[np.bool_]

IMAGE_ENDINGS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".tga")
LARGEST_IMAGE_SIDE = 4096
# More cells than this along a side were surely not meant as cells.
LARGEST_UNSAMPLED_SIDE = 64

# A shape this small may be a pixel to a cell, even if its edges all fall on a coarser grid.
_SMALL_SIDE = 24
_FEWEST_LIKELY_CELLS = 12
# Less contrast than this is noise on one colour.
_LEAST_CONTRAST = 24


def shape_of_image(data: bytes, size: tuple[int, ...] | None, name: str) -> Shape:
    """The cells of an image. `size` is a width and a height, or the longer side alone."""
    marked = _marked(_opened(data))
    if not marked.any():
        raise InputError("it shows no shape; draw it dark on light, or on a transparent ground")
    pixels = cropped(marked)
    return _sampled(pixels, size) if size else _unscaled(pixels, name)


def cropped(shape: Shape) -> Shape:
    """A shape without the empty rows and columns around it."""
    rows, columns = np.flatnonzero(shape.any(axis=1)), np.flatnonzero(shape.any(axis=0))
    return shape[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _opened(data: bytes) -> "Image.Image":
    from PIL import ImageOps

    with opened_image(data, "it", LARGEST_IMAGE_SIDE) as image:
        return ImageOps.exif_transpose(image)


def _marked(image: "Image.Image") -> Shape:
    from PIL import Image

    if image.mode[0] in "IF":
        # Pillow's own conversion would clip these depths instead of scaling them.
        values = np.nan_to_num(np.asarray(image, np.float32))
        opaque = values != image.info.get("transparency", np.nan)
        shades = (values * 255 / max(values.max(), 1)).clip(0, 255).astype(np.uint8)
        image = Image.fromarray(np.dstack([shades, opaque * np.uint8(255)]))
    image = image.convert("RGBA")
    alpha = np.asarray(image.getchannel("A"))
    if not alpha.max() or alpha.min() < alpha.max() // 2:
        return np.asarray(alpha > alpha.max() // 2)
    colors = np.asarray(image)[..., :3]
    ground = colors[np.unravel_index(np.asarray(image.convert("L")).argmax(), alpha.shape)]
    # Ink is the distance from the lightest colour, so that yellow counts as much as black.
    ink = np.zeros_like(alpha)
    for channel, light in zip(np.moveaxis(colors, 2, 0), ground, strict=True):
        ink = np.maximum(ink, np.maximum(channel, light) - np.minimum(channel, light))
    if ink.max() < _LEAST_CONTRAST:
        return np.full(alpha.shape, ground.min() < 128)
    return np.asarray(ink > ink.max() // 2)


def _sampled(pixels: Shape, size: tuple[int, ...]) -> Shape:
    from PIL import Image

    if len(size) == 1:
        longer = max(pixels.shape)
        size = tuple(max(1, (side * size[0] + longer // 2) // longer) for side in pixels.T.shape)
    cover = Image.fromarray(pixels).convert("L").resize((size[0], size[1]), Image.Resampling.BOX)
    shape = np.asarray(cover) >= 128
    if not shape.any():
        raise InputError(f"at {size[0]}x{size[1]} it covers no cell by half; fill the shape in")
    return shape


def _unscaled(pixels: Shape, name: str) -> Shape:
    """Pixel art at one pixel a cell, whatever whole factor it was enlarged by."""
    height, width = pixels.shape
    edges = [np.flatnonzero(np.diff(each, axis=0).any(axis=1)) + 1 for each in (pixels, pixels.T)]
    factor = int(np.gcd.reduce(np.concatenate([*edges, pixels.shape])))
    cells = pixels[::factor, ::factor]
    if max(height, width) <= _SMALL_SIDE:
        if factor == 1 or cells.all() or cells.sum() < _FEWEST_LIKELY_CELLS:
            return pixels
        raise InputError(
            f"a cell may be 1 pixel or {factor}; choose with {name}:{width}x{height} "
            f"or {name}:{width // factor}x{height // factor}"
        )
    if cells.all() or max(cells.shape) > LARGEST_UNSAMPLED_SIDE:
        raise InputError(
            f"its shape is {width}x{height} pixels and shows no grid of cells; "
            f"give a size to sample it to, as in {name}:12 or {name}:12x10"
        )
    return cells
