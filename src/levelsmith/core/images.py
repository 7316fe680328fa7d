"""Opening users' images: heightmaps, boards and textures."""

import contextlib
import io
import re
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from levelsmith.core.errors import InputError

# Most commands read no image, so Pillow is imported where it is used.
if TYPE_CHECKING:
    from PIL.Image import Image as Pixels
    from PIL.ImageFile import ImageFile

IMAGE_ENDINGS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".tga")

# Some of Pillow's other readers write a file or start a program.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "DDS", "TGA")
# How a file of each of those formats starts, but for TGA, which has no signature.
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff[\xdb\xe0-\xef]|RIFF|BM.{4}\0{4}|GIF8"
    rb"|II[*+]\0|MM\0[*+]|P[1-6f]\s+[#\d]|DDS ",
    re.DOTALL,
)


def has_image_signature(data: bytes) -> bool:
    """Whether a file's content starts as an image does, even if the rest is damaged."""
    return bool(_SIGNATURE.match(data))


@contextlib.contextmanager
def opened_image(data: bytes, subject: str, largest_side: int) -> Iterator["ImageFile"]:
    """An image whose pixels are not yet read. Damage found within the block is refused too.

    `subject` starts each message, as in "the texture sand.png".
    """
    from PIL import Image

    too_large = InputError(f"{subject} is over {largest_side} pixels wide or high")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if max(image.size) > largest_side:
                raise too_large
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, NotImplementedError):
        if data.startswith((b"II", b"MM")) and has_image_signature(data):
            raise InputError(
                f"{subject} is damaged, or is a rare kind of TIFF; save it as a PNG, or as a TIFF "
                "of one band with LZW compression"
            ) from None
        raise InputError(f"{subject} is not an image, or is damaged; save it as a PNG") from None


def upright_rgba(image: "ImageFile") -> "Pixels":
    """The pixels of an opened image, turned as its camera says, in eight bits a channel."""
    import numpy as np
    from PIL import Image, ImageOps

    upright = ImageOps.exif_transpose(image)
    # Pillow's own conversion would clip deep greys instead of scaling them.
    if upright.mode[0] in "IF":
        scale = 255 if upright.mode == "F" else 1 / 257
        shades = np.nan_to_num(np.asarray(upright, np.float32)) * scale
        upright = Image.fromarray(shades.round().clip(0, 255).astype(np.uint8))
    return upright.convert("RGBA")
