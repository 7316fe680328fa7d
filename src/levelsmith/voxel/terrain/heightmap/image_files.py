"""The samples of a grey image, at the full depth that it was saved in."""

import re
import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps, TiffImagePlugin
from PIL.ExifTags import Base as Tag

from levelsmith.core.errors import InputError
from levelsmith.core.images import opened_image
from levelsmith.voxel.terrain.heightmap.samples import LARGEST_SIDE, Samples

# The text in one of our own PNGs that says which values its black and white stand for.
ENDS_KEY = "levelsmith:black and white"

# Lossy formats tint grey a little. Any more colour than this may stand for height, or may not.
_MOST_TINT = 8
# Pillow's names for layouts of 16-bit samples, which end in the byte order: big, little or native.
_DEEP_LAYOUT = re.compile(r"(RGB[AX]?);16([BLN])")
_OTHER_ORDER = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}

_GREY_MODES = ("L", "I", "I;16", "I;16B", "F")
_GDAL_NO_DATA = 42113
_WHITE_IS_ZERO, _BLACK_IS_ZERO = 0, 1
_UNSIGNED, _SIGNED, _FLOAT = 1, 2, 3
_SEPARATE_PLANES = 2
# Pillow's names for layouts of grey samples, with a place for the byte order.
_GREY_LAYOUTS = {
    (_UNSIGNED, 16): "I;16{}",
    (_SIGNED, 16): "I;16{}S",
    (_UNSIGNED, 32): "I;32{}",
    (_SIGNED, 32): "I;32{}S",
    (_FLOAT, 32): "F;32{}F",
    (_FLOAT, 64): "F;64{}F",
}
# Pillow can unpack these kinds of TIFF, which GIS tools write, but its table of kinds omits them.
_MORE_TIFFS = (
    (b"II", _BLACK_IS_ZERO, _FLOAT, 64, "F", "F;64F"),
    (b"MM", _BLACK_IS_ZERO, _FLOAT, 64, "F", "F;64BF"),
    (b"MM", _BLACK_IS_ZERO, _UNSIGNED, 32, "I", "I;32B"),
    (b"MM", _WHITE_IS_ZERO, _UNSIGNED, 16, "I;16B", "I;16B"),
)
for _order, _zero, _kind, _bits, _mode, _layout in _MORE_TIFFS:
    TiffImagePlugin.OPEN_INFO.setdefault(
        (_order, _zero, (_kind,), 1, (_bits,), ()), (_mode, _layout)
    )


def image_samples(data: bytes, subject: str) -> Samples:
    """Read an image file's content. `subject` starts each message."""
    with opened_image(data, subject, LARGEST_SIDE) as opened:
        if isinstance(opened, TiffImagePlugin.TiffImageFile) and opened.mode in _GREY_MODES:
            return _grey_tiff(opened)
        is_deep = _is_deep(opened)
        image = ImageOps.exif_transpose(opened)
        ends = _stated_ends(image)
    if image.mode[0] in "IF":
        values = np.asarray(image, np.float32 if image.mode == "F" else np.uint16)
        # GDAL saves its no-data value in a PNG as the transparent shade.
        return Samples(values, ends, no_data=image.info.get("transparency"))
    image = image.convert("RGBA")
    _check_opaque_grey(image, subject)
    if not is_deep:
        return Samples(np.asarray(image.convert("L")))
    # Green is most of brightness, and in grey the three channels are alike.
    return Samples(np.asarray(image.getchannel("G")) * np.uint16(256) + _low_bytes(data, subject))


def _grey_tiff(image: TiffImagePlugin.TiffImageFile) -> Samples:
    tags = dict(image.getexif())
    kind = int(np.max(tags.get(Tag.SampleFormat, _UNSIGNED)))
    bits = int(np.max(tags[Tag.BitsPerSample]))
    if layout := _GREY_LAYOUTS.get((kind, bits)):
        _correct_layout(image, layout)
    values = np.asarray(ImageOps.exif_transpose(image))
    # Pillow has one type for each size of integer, whether or not the file's has a sign.
    if (kind, bits) == (_UNSIGNED, 32):
        values = values.view(np.uint32)
    elif (kind, bits) == (_SIGNED, 8):
        values = values.view(np.int8)
    elif image.mode.startswith("I;16"):
        values = values.astype(np.uint16, copy=False)
    no_data = str(tags.get(_GDAL_NO_DATA, "")).strip("\0 ")
    return Samples(
        values,
        no_data=float(no_data) if no_data else None,
        # Pillow itself turns over samples of up to 8 bits.
        white_is_zero=bits > 8 and tags.get(Tag.PhotometricInterpretation) == _WHITE_IS_ZERO,
    )


def _correct_layout(image: TiffImagePlugin.TiffImageFile, layout: str) -> None:
    """Set the layout of a TIFF's deep samples in the two cases where Pillow mistakes it."""
    if image.tile[0].codec_name == "libtiff":
        # Unpacking puts the bytes in this machine's order, and Pillow would swap them again.
        order = "N"
    elif image.tag_v2.get(Tag.PlanarConfiguration) == _SEPARATE_PLANES:
        # Of a band that is stored as a plane, Pillow forgets the depth and the order.
        order = "B" if image.tag_v2.prefix == b"MM" else ""
    else:
        return
    for index, tile in enumerate(image.tile):
        if isinstance(tile.args, tuple):
            image.tile[index] = tile._replace(args=(layout.format(order), *tile.args[1:]))


def _stated_ends(image: Image.Image) -> tuple[float, float] | None:
    if ENDS_KEY not in image.info:
        return None
    black, white = map(float, image.info[ENDS_KEY].split())
    if not (np.isfinite(white - black) and black <= white):
        raise ValueError(ENDS_KEY)
    return black, white


def _check_opaque_grey(image: Image.Image, subject: str) -> None:
    red, green, blue, alpha = map(np.asarray, image.split())
    if alpha.min() <= alpha.max() // 2:
        raise InputError(
            f"{subject} has transparent parts, whose height is unclear; flatten it onto grey"
        )
    tint = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    if tint.max() > _MOST_TINT:
        raise InputError(f"{subject} is in colour, so it is unclear what is high; save it in grey")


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
        is_planar = (
            image.format == "TIFF"
            and image.getexif().get(Tag.PlanarConfiguration) == _SEPARATE_PLANES
        )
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
