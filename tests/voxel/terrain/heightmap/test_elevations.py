"""Heightmaps as GIS tools and terrain editors write them."""

import hashlib
import io
import re
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from levelsmith import InputError, pyramid
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain.heightmap import Heightmap, decode_heightmap

NO_DATA, PHOTOMETRIC, PLANES = 42113, 262, 284


def hills(depth, width):
    """Lopsided ground from 0 to 1."""
    z, x = np.mgrid[:depth, :width]
    ground = np.sin(x / 7) * np.cos(z / 5 + 1) + x / 20 + z / 30
    return (ground - ground.min()) / np.ptp(ground)


# Whole cells from 0 to 48, at ten metres each.
CELLS = np.rint(hills(30, 44) * 48).astype(int)
METRES = 320 + 10 * CELLS


def tiff(values, dtype, deflated=False, tags=None):
    dtype, (depth, width) = np.dtype(dtype), values.shape
    order = ">" if dtype.byteorder == ">" else "<"
    body = values.astype(dtype).tobytes()
    body = zlib.compress(body) if deflated else body
    fields = {
        256: width, 257: depth, 258: 8 * dtype.itemsize, 259: 8 if deflated else 1, PHOTOMETRIC: 1,
        273: 8, 277: 1, 278: depth, 279: len(body), 339: " uif".index(dtype.kind), **(tags or {}),
    }  # fmt: skip
    entries = b""
    for tag, value in sorted(fields.items()):
        if isinstance(value, str):
            entries += struct.pack(f"{order}2H2I", tag, 2, 32, 8 + len(body))
            body += value.encode().ljust(32, b"\0")
        else:
            entries += struct.pack(f"{order}2HI2H", tag, 3, 1, value, 0)
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(body))
    return start + body + struct.pack(f"{order}H", len(fields)) + entries + bytes(4)


def saved(values, format="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(values).save(file, format, **options)
    return file.getvalue()


def heights(data, name="in the body", **settings):
    image = decode_heightmap(data, name)
    depth, width = image.shades.shape
    west, north = -(width // 2), -(depth // 2)
    box = Box((west, 0, north), (west + width, 1, north + depth))
    return Heightmap(image, settings).heights(box)


@pytest.mark.parametrize("storage", [{}, {"deflated": True}, {"tags": {PLANES: 2}}], ids=str)
@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("i1", CELLS - 20),
        ("i2", METRES),
        ("i2", METRES - 700),
        ("i4", METRES * 1000),
        ("u4", METRES * 5_000_000),
        ("f4", METRES + 0.25),
        ("f4", CELLS / 24 - 1),
        ("f8", METRES - 400.5),
    ],
)
def test_elevations_run_from_lowest_to_highest(kind, values, order, storage):
    assert np.array_equal(heights(tiff(values, order + kind, **storage)), CELLS)


@pytest.mark.parametrize(
    ("dtype", "white"), [("u1", 255), ("<u2", 65535), (">u2", 65535), ("f4", 1)]
)
def test_a_tiff_in_which_zero_is_white(dtype, white):
    data = tiff((1 - CELLS / 48) * white, dtype, tags={PHOTOMETRIC: 0})
    assert np.array_equal(heights(data), CELLS)


@pytest.mark.parametrize(
    ("dtype", "mark", "stated"),
    [
        ("f4", np.nan, None),
        ("f4", np.nan, "nan"),
        ("f4", -9999, None),
        ("f4", -3.4028235e38, "-3.40282346638529e+38"),
        ("f4", 1.70141e38, None),
        ("f4", -88.8, "-88.8"),
        ("f8", -1.7976931348623157e308, "-1.7976931348623157e+308"),
        ("i2", -32768, None),
        ("i2", 0, "0"),
        ("i4", -(2**31), None),
        ("u2", 65535, None),
        ("u2", 0, "0"),
    ],
)
def test_no_data_is_filled_from_the_ground_around_it(dtype, mark, stated):
    voids = np.zeros(CELLS.shape, bool)
    voids[14:17, 20:23] = voids[:2, -2:] = True
    data = tiff(np.where(voids, mark, METRES), dtype, tags=stated and {NO_DATA: stated})
    read = heights(data, heightmap_range=(320, 800) if dtype == "u2" else None)
    assert np.array_equal(read[~voids], CELLS[~voids])
    assert np.abs(read - CELLS).max() <= 3


def test_the_transparent_shade_of_a_deep_png_is_no_data():
    metres = METRES.astype(np.uint16)
    metres[9, 9] = 20_000
    read = heights(saved(metres, transparency=20_000), heightmap_range=(320, 800))
    assert np.abs(read - CELLS).max() <= 2


@pytest.mark.parametrize(
    "data",
    [
        saved(METRES.astype(np.uint16)),
        saved(METRES.astype(np.uint16) * 5),
        saved(METRES.astype(np.uint16) + 32_000),
        saved(np.float32(0.5 + CELLS / 4800), "TIFF"),
        METRES.astype("<u2").tobytes(),
    ],
    ids=["hills", "mountains", "about mid-grey", "floats", "raw"],
)
def test_relief_that_would_be_lost_is_refused_with_the_range_that_shows_it(data):
    with pytest.raises(InputError, match="would be flat") as refusal:
        heights(data)
    advice, to_keep_flat = re.findall(r"\[.*?\]", str(refusal.value))
    assert f"terrain.heightmap_range={advice}" in str(refusal.value)
    for ends, is_right in [(advice, CELLS.__eq__), (to_keep_flat, lambda h: h - h.min() <= 2)]:
        settings = pyramid.load_settings(None, [f"terrain.heightmap_range={ends}"])
        assert is_right(heights(data, **settings.terrain.model_dump())).all()


@pytest.mark.parametrize(
    ("shades", "height"),
    [
        (METRES, 4096),
        (METRES, 0),
        (CELLS * 600, 2),
        (CELLS * 60 + 30_000, 48),
        (CELLS * 0 + 500, 48),
        (CELLS % 2 + 32_767, 48),
        (CELLS // 20 * 257, 48),
        (np.where(CELLS > 30, 65535, 0), 48),
    ],
)
@pytest.mark.parametrize("format", ["PNG", "TIFF", "PPM"])
def test_a_16_bit_picture_keeps_its_heights_and_its_digest(shades, height, format):
    data = saved(shades.astype(np.uint16), format)
    assert np.array_equal(heights(data, heightmap_height=height), np.rint(shades * height / 65535))
    digest = hashlib.sha256(shades.astype("<u2").tobytes()).hexdigest()
    assert decode_heightmap(data, "a").sha256 == digest


@pytest.mark.parametrize(
    ("data", "ends"),
    [
        (saved(CELLS.astype(np.uint8)), (10, 34)),
        (saved(METRES.astype(np.uint16)), (420, 660)),
        (tiff(METRES - 500.0, "f4"), (-80, 160)),
    ],
    ids=["8 bits", "16 bits", "floats"],
)
def test_a_range_is_in_the_files_own_values_and_survives_saving(data, ends):
    image = decode_heightmap(data, "a")
    assert decode_heightmap(image.png(), "a.png").sha256 == image.sha256
    for each in (data, image.png()):
        read = heights(each, heightmap_range=ends, heightmap_height=24)
        assert np.array_equal(read, (CELLS - 10).clip(0, 24))


@pytest.mark.parametrize(
    "ends", ["[800,200]", "[5,5]", "200,800", "[1]", "7", "[0,inf]", "[0,'a']"]
)
def test_a_bad_range_is_explained(ends):
    with pytest.raises(InputError, match=r"terrain.heightmap_range is .* as in \[200, 800\]"):
        pyramid.load_settings(None, [f"terrain.heightmap_range={ends}"])


def test_elevations_that_give_no_ground_are_refused():
    with pytest.raises(InputError, match=r"outside it.* \[320,800\]"):
        heights(tiff(METRES, "f4"), heightmap_range=(0, 1))
    with pytest.raises(InputError, match="every pixel is marked as no data"):
        heights(tiff(METRES * np.nan, "f4"))


@pytest.mark.parametrize("name", ["terrain.r16", "TERRAIN.RAW", "in the body"])
@pytest.mark.parametrize("shape", [(33, 33), (64, 64), (30, 44), (32, 128), (129, 65)])
@pytest.mark.parametrize(("dtype", "white"), [("<u2", 65535), (">u2", 65535), ("u1", 255)])
def test_a_raw_file_of_any_depth_order_and_width(name, shape, dtype, white):
    values = (hills(*shape) * white).astype(dtype)
    shades = decode_heightmap(values.tobytes(), name).shades
    assert np.array_equal(shades, values.astype(int) * (65535 // white))


@pytest.mark.parametrize("dtype", ["<i2", ">i2"])
def test_a_raw_file_that_goes_below_sea_level(dtype):
    assert np.array_equal(heights((METRES - 400).astype(dtype).tobytes()), CELLS)


@pytest.mark.parametrize(
    "values",
    [
        np.zeros((33, 33)),
        np.pad(np.full((11, 11), 65535), 11),
        np.rint(hills(33, 33) * 255) * 257,
        np.rint(hills(33, 33) * 255) * 256,
        np.mgrid[:64, :64][0] * 1000,
        np.mgrid[:64, :64][1] * 1000,
        np.random.default_rng(1).integers(0, 65536, (33, 33)),
    ],
    ids=["level", "mesa", "widened", "shifted", "slope south", "slope east", "noise"],
)
def test_a_raw_square_with_little_to_go_by(values):
    assert np.array_equal(decode_heightmap(values.astype("<u2").tobytes(), "a.raw").shades, values)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        ((hills(65, 65) * 65535).astype("<u2").tobytes()[:-2], "cut.r16", "cannot be told"),
        (hills(33, 33).astype("<f4").tobytes(), "floats.raw", "cannot be told"),
        (b"", "empty.raw", "cannot be told"),
        (np.random.default_rng(1).bytes(2 * 33 * 33), "in the body", "not an image"),
        (tiff(METRES, "i2")[: 2 * 44 * 20], "in the body", "damaged"),
    ],
    ids=["cut", "floats", "empty", "noise", "cut tiff"],
)
def test_what_is_no_raw_ground_is_refused(data, name, cause):
    with pytest.raises(InputError, match=cause):
        decode_heightmap(data, name)
