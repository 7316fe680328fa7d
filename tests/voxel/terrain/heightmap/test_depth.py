"""Heightmaps of 16 bits in layouts that Pillow cannot write, and those with no clear height."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from levelsmith import InputError
from levelsmith.voxel.terrain.heightmap import decode_heightmap

SHADES = np.random.default_rng(1).integers(0, 2**16, (5, 7)).astype(np.uint16)
OPAQUE = np.full_like(SHADES, 2**16 - 1)
RGB, RGBA = [SHADES] * 3, [SHADES] * 3 + [OPAQUE]


def png(channels):
    rows = np.dstack(channels).astype(">u2").view(np.uint8).reshape(len(SHADES), -1)
    # Each row is stored as its difference from the one above.
    filtered = b"".join(b"\2" + row.tobytes() for row in np.diff(rows, axis=0, prepend=np.uint8(0)))
    header = struct.pack(">2I5B", *SHADES.T.shape, 16, (0, 4, 2, 6)[len(channels) - 1], 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(filtered), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def tiff(channels, order="<", deflated=False, planar=False):
    planes = channels if planar else [np.dstack(channels)]
    strips = [plane.astype(f"{order}u2").tobytes() for plane in planes]
    strips = list(map(zlib.compress, strips)) if deflated else strips
    sizes, (height, width) = list(map(len, strips)), SHADES.shape
    tags = {
        256: [width], 257: [height], 258: [16] * len(channels), 259: [8 if deflated else 1],
        262: [2], 273: np.cumsum([8, *sizes[:-1]]), 277: [len(channels)], 278: [height],
        279: sizes, 284: [1 + planar], **({338: [2]} if len(channels) == 4 else {}),
    }  # fmt: skip
    body, entries = b"".join(strips), b""
    for tag, values in tags.items():
        packed = struct.pack(f"{order}{len(values)}H", *values)
        place = struct.pack(f"{order}I", 8 + len(body))
        entries += struct.pack(f"{order}2HI", tag, 3, len(values))
        entries += place if len(packed) > 4 else packed.ljust(4, b"\0")
        body += packed
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(body))
    return start + body + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


DEEP = {
    "grey.png": png([SHADES]),
    "grey and alpha.png": png([SHADES, OPAQUE]),
    "rgb.png": png(RGB),
    "rgba.png": png(RGBA),
    "rgb.tif": tiff(RGB),
    "big-endian.tif": tiff(RGBA, ">"),
    "deflated.tif": tiff(RGBA, deflated=True),
    "deflated big-endian.tif": tiff(RGB, ">", deflated=True),
    "grey.pgm": b"P5 7 5 65535\n" + SHADES.astype(">u2").tobytes(),
}


@pytest.mark.parametrize("name", DEEP)
def test_all_sixteen_bits_are_read(name):
    assert np.array_equal(decode_heightmap(DEEP[name], name).shades, SHADES)


def painted_on_a_clear_layer():
    image, file = Image.new("LA", (4, 4)), io.BytesIO()
    image.putpixel((1, 1), (0, 90))
    image.save(file, "PNG")
    return file.getvalue()


REFUSED = {
    "planar.tif": (tiff(RGB, planar=True), "full depth"),
    "deflated planar.tif": (tiff(RGB, deflated=True, planar=True), "full depth"),
    "rgb.ppm": (b"P6 7 5 65535\n" + np.dstack(RGB).astype(">u2").tobytes(), "full depth"),
    "colour.png": (png([SHADES, SHADES, OPAQUE]), "in colour"),
    "holes.png": (png([*RGB, SHADES]), "transparent parts"),
    "layer.png": (painted_on_a_clear_layer(), "transparent parts"),
    "cut.png": (png(RGB)[:80], "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_would_be_misread_is_refused(name):
    data, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"the heightmap {name} .*{cause}"):
        decode_heightmap(data, name)
