"""A heightmap's file as shades from black to white, whatever it was saved as."""

import hashlib
import io
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from levelsmith.core.errors import InputError
from levelsmith.core.images import IMAGE_ENDINGS, has_image_signature
from levelsmith.voxel.terrain.heightmap.image_files import ENDS_KEY, image_samples
from levelsmith.voxel.terrain.heightmap.raw_files import RAW_ENDINGS, raw_samples
from levelsmith.voxel.terrain.heightmap.samples import WHITE, Samples
from levelsmith.voxel.terrain.heightmap.voids import filled, voids_in

Ends = tuple[float, float]

# The values of black and white in a picture, by its type of number. The rest hold elevations.
_PICTURE_ENDS: dict[str, Ends] = {"uint8": (0, 255), "uint16": (0, WHITE), "float32": (0, 1)}
_ROWS_AT_ONCE = 256


class HeightImage(NamedTuple):
    shades: NDArray[np.uint16]
    """The brightness from 0 to 65535, whatever depth and mode it was saved in."""
    sha256: str
    ends: Ends = (0, WHITE)
    """The file's own values for black and white. Of elevations, the lowest and the highest."""

    def png(self) -> bytes:
        """A 16-bit PNG that reads back as this image."""
        file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
        notes.add_text(ENDS_KEY, "{} {}".format(*self.ends))
        Image.fromarray(self.shades).save(file, "PNG", compress_level=1, pnginfo=notes)
        return file.getvalue()


def decode_heightmap(data: bytes, name: str) -> HeightImage:
    """The content of an image or a RAW file. Messages call it `name`."""
    subject = f"the heightmap {name}"
    samples = _samples(data, PurePath(name).suffix.lower(), subject)
    if samples.ends:
        shades, ends = samples.values.astype(np.uint16), samples.ends
    else:
        shades, ends = _shades(samples, subject)
    digest = hashlib.sha256(shades.astype("<u2").tobytes())
    if ends not in _PICTURE_ENDS.values():
        # The same relief at another altitude lies elsewhere in a given range.
        digest.update(np.array(ends, "<f8").tobytes())
    return HeightImage(shades, digest.hexdigest(), ends)


def stretched(values: NDArray[Any], ends: Ends) -> NDArray[np.uint16]:
    """Values as shades, with the first end black and the second white. The rest are clipped."""
    black, white = ends
    shares = (values.astype(np.float64).clip(black, white) - black) / (white - black or 1)
    return np.asarray(np.rint(shares * WHITE), np.uint16)


def _samples(data: bytes, ending: str, subject: str) -> Samples:
    if ending in IMAGE_ENDINGS or has_image_signature(data):
        return image_samples(data, subject)
    if ending in RAW_ENDINGS:
        if samples := raw_samples(data, is_named_raw=True):
            return samples
        raise InputError(
            f"{subject} has {len(data):,} bytes, and its width and depth cannot be told from "
            "them; export it as a square of 16-bit samples, or as a PNG"
        )
    try:
        # A TGA has no signature either.
        return image_samples(data, subject)
    except InputError:
        if samples := raw_samples(data, is_named_raw=False):
            return samples
        raise


def _shades(samples: Samples, subject: str) -> tuple[NDArray[np.uint16], Ends]:
    values, voids = samples.values, voids_in(samples)
    if voids.all():
        raise InputError(f"{subject} holds no heights: every pixel is marked as no data")
    if voids.any():
        values = np.where(voids, values.flat[voids.argmin()], values)
    lowest, highest = float(values.min()), float(values.max())
    ends = _PICTURE_ENDS.get(values.dtype.name)
    if ends and ends[0] <= lowest and highest <= ends[1]:
        scaled = values * np.uint16(WHITE // ends[1])
        shades = np.rint(scaled).astype(np.uint16) if values.dtype.kind == "f" else scaled
        return filled(WHITE - shades if samples.white_is_zero else shades, voids), ends
    bands = np.split(values, range(_ROWS_AT_ONCE, len(values), _ROWS_AT_ONCE))
    shades = np.vstack([stretched(band, (lowest, highest)) for band in bands])
    return filled(shades, voids), (lowest, highest)
