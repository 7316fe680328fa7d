"""From an image file to the cells of a board."""

from typing import TYPE_CHECKING

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.core.images import opened_image
from levelsmith.puzzle.boards.images.cells import cells_shown, sampled
from levelsmith.puzzle.boards.images.colors import Pixels, opaque_in
from levelsmith.puzzle.boards.images.ground import canvas_of, ground_of
from levelsmith.puzzle.boards.images.ink import ink_on
from levelsmith.puzzle.boards.images.masks import Mask, cropped
from levelsmith.puzzle.boards.images.ruling import ruled_cells

# Most commands read no image, so Pillow is imported where it is used.
if TYPE_CHECKING:
    from PIL import Image

LARGEST_IMAGE_SIDE = 4096

# An image of more colours than this has been blurred, or saved with loss.
_MOST_CRISP_COLORS = 12


def shape_of_image(data: bytes, size: tuple[int, ...] | None, name: str) -> Mask:
    """The cells of an image. `size` is a width and a height, or the longer side alone."""
    image = _opened(data)
    pixels = canvas_of(np.asarray(image))
    ruled = ruled_cells(pixels)
    if ruled is not None and (cells := _drawn(canvas_of(ruled), is_crisp=True)).any():
        return sampled(cropped(cells), size) if size else cells
    is_crisp = image.getcolors(_MOST_CRISP_COLORS) is not None
    drawn = _drawn(pixels, is_crisp)
    if not drawn.any():
        raise InputError("it shows no shape; draw it on a ground of another colour, or on none")
    return sampled(cropped(drawn), size) if size else cells_shown(cropped(drawn), name, is_crisp)


def _opened(data: bytes) -> "Image.Image":
    """The image upright, in RGBA."""
    from PIL import Image, ImageOps

    with opened_image(data, "it", LARGEST_IMAGE_SIDE) as opened:
        image = ImageOps.exif_transpose(opened)
    has_over_eight_bits = image.mode.startswith(("I", "F"))
    if has_over_eight_bits:
        # Pillow's own conversion would clip these depths instead of scaling them.
        values = np.nan_to_num(np.asarray(image, np.float32))
        opaque = values != image.info.get("transparency", np.nan)
        greys = (values * 255 / max(values.max(), 1)).clip(0, 255).astype(np.uint8)
        image = Image.fromarray(np.dstack([greys, opaque * np.uint8(255)]))
    return image.convert("RGBA")


def _drawn(pixels: Pixels, is_crisp: bool) -> Mask:
    """The pixels that belong to the shape and not to its ground."""
    opaque, ground = opaque_in(pixels), ground_of(pixels)
    if ground is None:
        return opaque
    if not opaque.all():
        pixels = np.where(opaque[..., None], pixels, ground)
    return ink_on(pixels, ground, is_crisp)
