"""A material's own image. It is kept in the material as text, so it goes wherever that goes."""

import base64
import io
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.images import opened_image, upright_rgba
from levelsmith.voxel.materials import Material

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_SIDE_READ, _LARGEST_SIDE_KEPT = 2048, 256


class PackedTexture(NamedTuple):
    text: str
    """For `Material.texture`."""
    color: str
    """The mean of what is not clear."""


def packed_texture(data: bytes, subject: str = "the texture") -> PackedTexture:
    """From the content of an image file. `subject` starts each message."""
    from PIL import Image

    with opened_image(data, subject, _LARGEST_SIDE_READ) as opened:
        image = upright_rgba(opened)
    image.thumbnail((_LARGEST_SIDE_KEPT, _LARGEST_SIDE_KEPT), Image.Resampling.BOX)
    pixels = np.array(image)
    colors, alpha = pixels[..., :3], pixels[..., 3]
    if not alpha.any():
        raise InputError(f"{subject} is wholly transparent")
    mean = np.average(colors.reshape(-1, 3), 0, alpha.ravel().astype(float)).round()
    # A solid cube is drawn without holes, and editors leave any colour under a clear pixel.
    colors[alpha == 0] = mean
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    color = "#" + bytes(mean.astype(np.uint8)).hex()
    return PackedTexture(base64.b64encode(file.getvalue()).decode(), color)


def own_texture(material: Material) -> "Image":
    """The RGBA image of a material that has one. It covers one face of a voxel."""
    subject = f"the texture of {quoted(material.name)}"
    try:
        data = base64.b64decode(material.texture, validate=True)
    except ValueError:
        raise InputError(f"{subject} must be a PNG file in base64") from None
    with opened_image(data, subject, _LARGEST_SIDE_KEPT) as image:
        return upright_rgba(image)
