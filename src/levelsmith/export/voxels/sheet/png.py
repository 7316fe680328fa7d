"""A large picture as a PNG file, packed in bands on several cores.

Pillow would try every filter on every row, on one core. That takes three times the work, for a file
that is a twentieth smaller.
"""

import struct
import zlib
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np
from PIL import Image

from levelsmith.core.threads import side_by_side
from levelsmith.export.voxels.sheet.cards import Page

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB, _FILTER_UP = 8, 2, 2
_BAND_ROWS, _LEVEL = 128, 2
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"
_ADLER_PRIME = 65521


def write_png(picture: Image.Image | Page, file: BinaryIO, texts: Mapping[str, str]) -> None:
    """Write an RGB picture, with notes in ASCII. The bytes are the same on any number of cores."""
    header = struct.pack(">IIBBBBB", picture.width, picture.height, _BITS, _RGB, 0, 0, 0)
    file.write(_SIGNATURE + _chunk(b"IHDR", header))
    for key, text in texts.items():
        file.write(_chunk(b"tEXt", f"{key}\0{text}".encode("ascii")))
    file.write(_chunk(b"IDAT", _ZLIB_HEADER))
    tops, checksum = range(0, picture.height, _BAND_ROWS), zlib.adler32(b"")
    for chunk, own_checksum, length in side_by_side(lambda top: _band(picture, top), tops):
        file.write(chunk)
        checksum = _joined_checksum(checksum, own_checksum, length)
    file.write(_chunk(b"IDAT", _LAST_BLOCK + struct.pack(">I", checksum)) + _chunk(b"IEND", b""))


def _band(picture: Image.Image | Page, top: int) -> tuple[bytes, int, int]:
    """The chunk of the rows from `top` on, and the checksum and the length of what it packs."""
    # Each row is stored as its change from the one above.
    part = picture.crop((0, top - 1, picture.width, min(top + _BAND_ROWS, picture.height)))
    rows = np.asarray(part).reshape(part.height, -1)
    filtered = np.empty((len(rows) - 1, 1 + rows.shape[1]), np.uint8)
    filtered[:, 0] = _FILTER_UP
    np.subtract(rows[1:], rows[:-1], out=filtered[:, 1:])
    if top == 0:
        filtered[0, 1:] = rows[1]
    packer = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
    # This flush ends on a whole byte and leaves the stream open, so the next band can follow.
    packed = packer.compress(filtered.data) + packer.flush(zlib.Z_SYNC_FLUSH)
    return _chunk(b"IDAT", packed), zlib.adler32(filtered.data), filtered.size


def _joined_checksum(first: int, second: int, second_length: int) -> int:
    """The Adler-32 of two runs of bytes, one after the other, from that of each."""
    (first_high, first_low), (high, low) = divmod(first, 2**16), divmod(second, 2**16)
    high += first_high + second_length * (first_low - 1)
    return high % _ADLER_PRIME << 16 | (low + first_low - 1) % _ADLER_PRIME


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
