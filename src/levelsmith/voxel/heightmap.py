"""Terrain from a greyscale image: black is low, white is high, and the top edge is north."""

import hashlib
import re
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps
from PIL.ExifTags import Base as Tag

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, read_bytes
from levelsmith.core.images import opened_image
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain import Heights, Terrain, TerrainSettings

LARGEST_SIDE = 8193
_LARGEST_FILE = 2**28
_WHITE = 65535
# Lossy formats tint grey a little. Any more colour than this may stand for height, or may not.
_MOST_TINT = 8
# Pillow's names for layouts of 16-bit samples, which end in the byte order: big, little or native.
_DEEP_LAYOUT = re.compile(r"(RGB[AX]?);16([BLN])")
_OTHER_ORDER = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}


class HeightImage(NamedTuple):
    shades: NDArray[np.uint16]
    """The brightness from 0 to 65535, whatever depth and mode it was saved in."""
    sha256: str


def decode_heightmap(data: bytes, name: str) -> HeightImage:
    """An image file's content. Messages call it `name`."""
    shades = _shades(data, f"the heightmap {name}")
    return HeightImage(shades, hashlib.sha256(shades.astype("<u2").tobytes()).hexdigest())


class Heightmap(Terrain):
    """The image lies with its middle on x=0, z=0, and is mirrored beyond its edges without end."""

    def __init__(
        self, image: PathLike | HeightImage, settings: TerrainSettings | None = None
    ) -> None:
        self._settings = TerrainSettings.parse(settings)
        if not isinstance(image, HeightImage):
            image = decode_heightmap(read_bytes(image, _LARGEST_FILE), str(image))
        self._shades = image.shades
        self.bottom = self._settings.bottom
        self.about = {"heightmap_sha256": image.sha256}

    def heights(self, box: Box) -> Heights:
        (x0, _, z0), (x1, _, z1) = box
        scale, (depth, width) = self._settings.heightmap_scale, self._shades.shape
        row, south = np.divmod(np.arange(z0, z1)[:, None] + depth * scale // 2, scale)
        column, east = np.divmod(np.arange(x0, x1) + width * scale // 2, scale)
        blended = sum(
            self._shades[_mirrored(row + down, depth), _mirrored(column + across, width)]
            * (south if down else scale - south)
            * (east if across else scale - east)
            for down in (0, 1)
            for across in (0, 1)
        )
        white = _WHITE * scale * scale
        rise = (blended * self._settings.heightmap_height + white // 2) // white
        return np.asarray(self._settings.level + rise, np.int64)


def _mirrored(index: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    folded = index % (2 * count)
    return np.minimum(folded, 2 * count - 1 - folded)


def _shades(data: bytes, subject: str) -> NDArray[np.uint16]:
    with opened_image(data, subject, LARGEST_SIDE) as opened:
        is_deep = _is_deep(opened)
        image = ImageOps.exif_transpose(opened)
    if image.mode[0] in "IF":
        return _deep_grey(image, subject)
    red, green, blue, alpha = map(np.asarray, image.convert("RGBA").split())
    if alpha.min() <= alpha.max() // 2:
        raise InputError(
            f"{subject} has transparent parts, whose height is unclear; flatten it onto grey"
        )
    tint = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    if tint.max() > _MOST_TINT:
        raise InputError(f"{subject} is in colour, so it is unclear what is high; save it in grey")
    if not is_deep:
        return np.asarray(image.convert("RGBA").convert("L"), np.uint16) * np.uint16(_WHITE // 255)
    # Green is most of brightness, and in grey the three channels are alike.
    return np.asarray(green * np.uint16(256) + _low_bytes(data, subject), np.uint16)


def _deep_grey(image: Image.Image, subject: str) -> NDArray[np.uint16]:
    values = np.asarray(image)
    white = 1 if image.mode == "F" else _WHITE
    if not 0 <= values.min() <= values.max() <= white:
        raise InputError(
            f"{subject} has values from {values.min():g} to {values.max():g}; "
            "save it as 8-bit or 16-bit grey"
        )
    return np.asarray(np.rint(values * _WHITE) if image.mode == "F" else values, np.uint16)


def _is_deep(image: ImageFile.ImageFile) -> bool:
    """Whether the file has more than 8 bits to a sample."""
    if image.format == "TIFF":
        return bool(np.max(image.getexif().get(Tag.BitsPerSample, 1)) > 8)
    if image.format == "PPM":
        arguments = image.tile[0].args
        return isinstance(arguments, tuple) and int(arguments[-1]) > 255
    return image.format == "PNG" and ";16" in str(image.tile[0].args)


def _low_bytes(data: bytes, subject: str) -> NDArray[np.uint8]:
    """The low byte of each 16-bit green, or grey beside alpha.

    Pillow keeps only the high bytes of such an image. Told that they come in the other order, it
    gives the low ones.
    """
    with opened_image(data, subject, LARGEST_SIDE) as image:
        is_planar = image.format == "TIFF" and image.getexif().get(Tag.PlanarConfiguration) == 2
        for index, tile in enumerate(image.tile):
            layout, *rest = tile.args if isinstance(tile.args, tuple) else (tile.args,)
            if layout == "LA;16B":
                other = "RGBA"
            elif not is_planar and (deep := _DEEP_LAYOUT.fullmatch(str(layout))):
                other = f"{deep[1]};16{_OTHER_ORDER[deep[2]]}"
            else:
                raise InputError(f"{subject} cannot be read at its full depth; save it as a PNG")
            image.tile[index] = tile._replace(args=(other, *rest) if rest else other)
        return np.asarray(ImageOps.exif_transpose(image).getchannel("G"))
