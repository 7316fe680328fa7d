"""Terrain from a greyscale image: black is low, white is high, and the top edge is north."""

import hashlib
import io
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, read_bytes
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain import Heights, Terrain, TerrainSettings

LARGEST_SIDE = 8193
_LARGEST_FILE = 2**28
_WHITE = 65535
# Lossy formats tint grey a little. Any more colour than this may stand for height, or may not.
_MOST_TINT = 8


class HeightImage(NamedTuple):
    shades: NDArray[np.uint16]
    """The brightness from 0 to 65535, whatever depth and mode it was saved in."""
    sha256: str


def decode_heightmap(data: bytes, name: str, formats: tuple[str, ...] | None = None) -> HeightImage:
    """An image file's content. Messages call it `name`; `formats` are Pillow's, by default all."""
    shades = _shades(data, name, formats)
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


def _shades(data: bytes, name: str, formats: tuple[str, ...] | None) -> NDArray[np.uint16]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=formats) as opened,
        ):
            too_large = max(opened.size) > LARGEST_SIDE
            image = opened if too_large else ImageOps.exif_transpose(opened)
    except Image.DecompressionBombError:
        too_large = True
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"the heightmap {name} is not an image, or is damaged") from None
    if too_large:
        raise InputError(f"the heightmap {name} is over {LARGEST_SIDE} pixels wide or high")
    if image.mode[0] in "IF":
        values = np.asarray(image)
        values = values * _WHITE if image.mode == "F" else values
        if not 0 <= values.min() <= values.max() <= _WHITE:
            raise InputError(
                f"the heightmap {name} has values from {image.getextrema()[0]} to "
                f"{image.getextrema()[1]}; save it as 8-bit or 16-bit grey"
            )
        return np.asarray(np.rint(values) if image.mode == "F" else values, np.uint16)
    colors = np.asarray(image.convert("RGBA"))[..., :3]
    if np.ptp(colors, axis=2).max() > _MOST_TINT:
        raise InputError(
            f"the heightmap {name} is in colour, so it is unclear what is high; save it in grey"
        )
    return np.asarray(image.convert("RGBA").convert("L"), np.uint16) * np.uint16(_WHITE // 255)
