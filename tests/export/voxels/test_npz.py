import json

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError, voxel
from tests.export.voxels.samples import lopsided, region_of, small_tomb


@pytest.fixture
def path(tmp_path):
    return tmp_path / "level.npz"


def test_numpy_alone_reads_a_tomb(path):
    tomb = small_tomb()
    levelsmith.save(tomb, path)
    with np.load(path, allow_pickle=False) as data:
        meta, voxels, origin = json.loads(str(data["meta"])), data["voxels"], data["origin"]
        x, y, z = (data["micro_cells"] - origin).T
        assert data["micro_models"].shape == (len(meta["models"]), 16, 16, 16)
    assert voxels.dtype == np.uint8
    assert np.array_equal(voxels, tomb.voxels)
    assert tuple(origin) == tomb.origin
    assert (meta["format"], meta["version"], meta["seed"]) == ("levelsmith-voxels", 1, "7")
    assert meta["settings"]["shape"]["height"] == 80
    assert {"center", "base_y", "apex_y", "ground_y", "half_width", "floors"} <= set(meta["plan"])
    assert all({"name", "kind", "light", "resistance"} <= set(each) for each in meta["materials"])
    assert {"cracked_slab", "secret_panel"} <= {
        meta["materials"][value]["name"] for value in voxels[y, z, x]
    }
    (entrance,) = (each["position"] for each in meta["markers"] if each["kind"] == "entrance")
    x, y, z = entrance - origin
    assert [meta["materials"][v]["kind"] for v in voxels[y - 1 : y + 1, z, x]] == ["solid", "air"]


@pytest.mark.parametrize("make", [lopsided, small_tomb, lambda: region_of(np.zeros((1, 1, 1)))])
def test_a_region_comes_back_whole_and_saves_to_the_same_bytes(make, path):
    region = make()
    levelsmith.save(region, path)
    first, loaded = path.read_bytes(), voxel.load(path)
    assert (loaded.box, loaded.about, loaded.markers) == (region.box, region.about, region.markers)
    assert np.array_equal(loaded.voxels, region.voxels)
    assert loaded.palette.materials == region.palette.materials
    assert loaded.palette.items == region.palette.items
    for one, other in zip(loaded.microvoxels.models, region.microvoxels.models, strict=True):
        assert (one.name, one.colors) == (other.name, other.colors)
        assert np.array_equal(one.cells, other.cells)
    assert all(map(np.array_equal, loaded.microvoxels[1:], region.microvoxels[1:]))
    levelsmith.save(loaded, path)
    assert path.read_bytes() == first


@pytest.mark.parametrize(
    ("arrays", "meta", "message"),
    [
        ({}, {"version": 2}, "format version 2"),
        ({}, {"format": "other"}, "does not name the format"),
        ({}, {"materials": []}, "start with air"),
        ({}, {"markers": [{"kind": "torch", "position": [1]}]}, "meta.markers.0.position"),
        ({}, {"models": []}, "differ in length"),
        ({}, {"models": [{"name": "hook", "colors": []}]}, "a colour that it does not list"),
        ({"voxels": None}, {}, "no array named voxels"),
        ({"voxels": np.zeros((7, 9, 13))}, {}, "voxels is float64"),
        ({"voxels": np.full((7, 9, 13), 99, np.uint8)}, {}, "the value 99"),
        ({"voxels": np.array([{}])}, {}, "damaged"),
        ({"origin": np.array([2**62, 0, 0])}, {}, "not within"),
        ({"origin": np.array([900, 0, 0])}, {}, "microvoxel record"),
        ({"micro_turn": np.full(4, 4, np.uint8)}, {}, "microvoxel record"),
    ],
)
def test_a_spoiled_file_is_refused_with_the_cause(arrays, meta, message, path):
    levelsmith.save(lopsided(), path)
    with np.load(path) as data:
        changed = {**data, **arrays, "meta": json.dumps(json.loads(str(data["meta"])) | meta)}
    np.savez(path, **{name: array for name, array in changed.items() if array is not None})
    with pytest.raises(InputError, match=f"level.npz.*{message}"):
        voxel.load(path)


def test_damaged_bytes_are_refused_or_harmless(path):
    region = lopsided()
    levelsmith.save(region, path)
    whole, refused = path.read_bytes(), 0
    places = range(0, len(whole), 7)
    for at in places:
        path.write_bytes(whole[:at])
        with pytest.raises(InputError, match="cannot load"):
            voxel.load(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert np.array_equal(voxel.load(path).voxels, region.voxels)
        except InputError:
            refused += 1
    assert refused > len(places) / 2


@pytest.mark.parametrize("extension", ["npz", "glb", "png"])
def test_a_region_that_cannot_be_saved_leaves_no_file(extension, tmp_path):
    path = tmp_path / f"level.{extension}"
    with pytest.raises(InputError, match="the value 77"):
        levelsmith.save(region_of(np.full((2, 2, 2), 77)), path)
    with pytest.raises(InputError, match="not a JSON value"):
        levelsmith.save(region_of(np.ones((2, 2, 2)), about={"odd": {1}}), path)
    assert not list(tmp_path.iterdir())


def test_the_refusal_of_a_damaged_name_is_short(path):
    levelsmith.save(lopsided(), path)
    data = bytearray(path.read_bytes())
    # The high byte of the length of the first member's name.
    data[27] = 3
    path.write_bytes(data)
    with pytest.raises(InputError, match="it is damaged") as refusal:
        voxel.load(path)
    assert len(str(refusal.value)) < len(str(path)) + 120
