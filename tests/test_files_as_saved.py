"""Files as editors and other programs save them read the same as clean ones."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from levelsmith import InputError, puzzle, pyramid, save, voxel
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain.heightmap import Heightmap

STORED = Path(__file__).parent / "fixtures/version1"
SHADES = np.arange(256, dtype=np.uint8).reshape(16, 16)
GREY = Image.fromarray(SHADES)
TORCH = {"kind": "torch", "position": [-10, -34, -2]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["pack.json", "pack.jsonl", "pack.codes", "settings.toml"])
def test_text_from_windows(tmp_path, name, encoding):
    read = pyramid.load_settings if name == "settings.toml" else puzzle.load
    text = "\n" + (STORED / name).read_text("utf-8").replace("\n", "\n\n")
    (tmp_path / name.upper()).write_text(text, encoding, newline="\r\n")
    assert read(tmp_path / name.upper()) == read(STORED / name)


@pytest.mark.parametrize("spelling", [r'"\1"', r"\1.0"])
def test_a_pack_with_its_numbers_spelled_otherwise(tmp_path, spelling):
    text = json.dumps(json.loads((STORED / "pack.json").read_bytes()))
    (tmp_path / "pack.json").write_text(re.sub(r"(?<=: )(\d+)(?=[,}])", spelling, text))
    assert puzzle.load(tmp_path / "pack.json") == puzzle.load(STORED / "pack.json")


@pytest.mark.parametrize("width", [True, 4.5, "4,0", "257"])
def test_what_is_not_plainly_a_width_is_refused(tmp_path, width):
    pack = json.loads((STORED / "pack.json").read_bytes())
    pack["levels"][0] |= {"width": width, "height": "3"}
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    with pytest.raises(InputError, match="level 1: width is"):
        puzzle.load(tmp_path / "pack.json")


def test_words_of_choice_in_any_case(tmp_path):
    level = puzzle.generate(4, 5, True, difficulty=" Easy", moves="SLIDE", seed=1)
    assert level == puzzle.generate(4, 5, True, difficulty="easy", seed=1)
    for name in ("pack.json", "GameData.txt"):
        save(level, tmp_path / name)
        clean, text = puzzle.load(tmp_path / name), (tmp_path / name).read_text()
        (tmp_path / name).write_text(re.sub("easy|EASY|slide", lambda m: m[0].title(), text))
        assert puzzle.load(tmp_path / name) == clean


def test_a_cell_typed_as_a_pair_is_told_its_keys(tmp_path):
    pack = json.loads((STORED / "pack.json").read_bytes())
    pack["levels"][0]["pieces"][0]["cells"] = [[0, 0]]
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    with pytest.raises(InputError, match="a JSON object, with the keys x, y, quarters"):
        puzzle.load(tmp_path / "pack.json")


@pytest.mark.parametrize("board", [".##\n###", "\n    .##\r\n    ###\r\n", [".XX", "XXX"]])
def test_a_board_typed_into_a_script(board):
    level = puzzle.generate(board=board, blocks=2, seed=1)
    assert (level.width, level.height, level.blocked) == (3, 2, ((0, 0),))


@pytest.mark.parametrize(
    "name", ["solve", "count_solutions", "is_unique", "hint", "grade", "check", "to_code", "remake"]
)
def test_a_loaded_pack_in_place_of_a_level(name):
    with pytest.raises(InputError, match="one level, not a pack"):
        getattr(puzzle, name)(puzzle.load(STORED / "pack.json"))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (
            r'terrain.heightmap = "C:\Users\me\map.png"',
            r'C:\Users\me\map.png"; write a path with /',
        ),
        (r'terrain.heightmap = "maps\tomb.png"', "a backslash was read as an escape"),
        ("materials.sand.color = #ff0000", "= #ff0000; put text and colours in quotes"),
        ('materials.sand.color = "red"', "is 'red'; write it as #rrggbb"),
        ("materials.sand.color = \u201c#ff0000\u201d", "use straight quotes"),
        ("river.enabled = False", "true or false, in small letters"),
        ("floors.complexity = 0,8", "write numbers as 0.8"),
        ("shape.height =\u00a080", "a special space"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\r\n[decor]\r\n"])
def test_a_slip_in_toml_gets_advice(tmp_path, line, advice, ending):
    (tmp_path / "a.toml").write_bytes(f"# Mine\r\n{line}{ending}".encode())
    with pytest.raises(InputError, match=re.escape(advice)):
        pyramid.create_world(1, pyramid.load_settings(tmp_path / "a.toml"))


@pytest.mark.parametrize(
    ("name", "image"),
    [
        *((f"{mode}.PNG", GREY.convert(mode)) for mode in ("LA", "P", "RGB", "RGBA")),
        *((f"grey.{ending}", GREY) for ending in ("BMP", "gif", "tga", "TIF", "pgm")),
        ("deep.png", Image.fromarray(SHADES * np.uint16(257))),
        ("deep.tif", Image.fromarray(SHADES * np.uint16(257))),
        ("float.tif", Image.fromarray(SHADES / np.float32(255))),
    ],
)
def test_a_heightmap_of_any_depth_and_format(tmp_path, name, image):
    image.save(tmp_path / name)
    heightmap = Heightmap(tmp_path / name, {"heightmap_height": 255})
    assert np.array_equal(heightmap.heights(Box((-8, 0, -8), (8, 1, 8))), SHADES)


def test_an_npz_saved_again_with_other_types_of_integer(tmp_path):
    arrays, clean = dict(np.load(STORED / "chamber.npz")), voxel.load(STORED / "chamber.npz")
    arrays["meta"] = json.dumps(json.loads(str(arrays["meta"])) | {"version": "1"}, indent=2)
    arrays |= {"voxels": arrays["voxels"].astype(np.int64), "origin": np.int32(arrays["origin"])}
    np.savez(tmp_path / "edited.npz", **arrays)
    edited = voxel.load(tmp_path / "edited.npz")
    assert (edited.box, edited.voxels.tobytes()) == (clean.box, clean.voxels.tobytes())
    np.savez(tmp_path / "edited.npz", **arrays | {"voxels": arrays["voxels"] + 256})
    with pytest.raises(InputError, match=r"voxels is int64 .* must be uint8"):
        voxel.load(tmp_path / "edited.npz")


@pytest.mark.parametrize(
    ("change", "output", "message"),
    [
        ({"markers": [TORCH | {"facing": None}]}, "a.schem", "must face one of"),
        ({"markers": [TORCH | {"facing": [1, {}]}]}, "a.schem", "must face one of"),
        ({"models": [{"name": "jar", "colors": ["\ud800"]}]}, "a.voxpack", "models.0.colors.0"),
        ({"materials": [{"name": "tin", "color": "red", "resistance": 256}]}, "a.npz", "0 to 255"),
    ],
)
def test_an_npz_edited_wrongly(tmp_path, change, output, message):
    arrays = dict(np.load(STORED / "chamber.npz"))
    arrays["meta"] = json.dumps(json.loads(str(arrays["meta"])) | change)
    np.savez(tmp_path / "edited.npz", **arrays)
    with pytest.raises(InputError, match=message):
        save(voxel.load(tmp_path / "edited.npz"), tmp_path / output)
