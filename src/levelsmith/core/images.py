"""Opening users' images: heightmaps, boards and textures."""

import contextlib
import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from levelsmith.core.errors import InputError

# Most commands read no image, so Pillow is imported where it is used.
if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

# Some of Pillow's other readers write a file or start a program.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "DDS", "TGA")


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
        raise InputError(f"{subject} is not an image, or is damaged; save it as a PNG") from None
