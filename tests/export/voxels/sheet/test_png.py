import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from levelsmith.export.voxels.sheet.png import write_png


@pytest.mark.parametrize("height", [1, 128, 129, 700])
def test_a_picture_in_bands_reads_back_whole(height):
    pixels = np.random.default_rng(height).integers(0, 256, (height, 211, 3), np.uint8)
    file = io.BytesIO()
    write_png(Image.fromarray(pixels), file, {"note": "hello"})
    with Image.open(file) as picture:
        assert np.array_equal(picture, pixels)
        assert picture.text == {"note": "hello"}

    # Pillow skips both kinds of checksum, which stricter readers test.
    data, packed = file.getvalue()[8:], b""
    while data:
        end = 8 + struct.unpack(">I", data[:4])[0]
        assert data[end : end + 4] == struct.pack(">I", zlib.crc32(data[4:end]))
        packed += data[8:end] if data[4:8] == b"IDAT" else b""
        data = data[end + 4 :]
    assert len(zlib.decompress(packed)) == height * (1 + 3 * 211)
