"""Files of format version 1, which every later release must open whole. Never remake them."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError, puzzle, pyramid, voxel

STORED = Path(__file__).parent / "fixtures/version1"


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


@pytest.mark.parametrize("name", ["pack.json", "pack.jsonl"])
def test_a_pack(name):
    first, second = puzzle.load(STORED / name)
    assert (first.width, first.height, first.moves, first.unique) == (4, 3, "rotate", True)
    assert first.pieces[2] == puzzle.Piece(((1, 0, 8), (0, 0, 15)), "#ffd23f")
    assert first.grade == (2.32, "easy", 2, 8, 1)
    assert (first.origin.seed, first.origin.settings.board) == ("9007199254740993", "4x3")
    assert [puzzle.check(level).problems for level in (first, second)] == [[], []]


def test_grades_of_the_first_model_load_and_pass_even_after_saving(tmp_path):
    levels = puzzle.load(STORED / "graded.json")
    *_, turning, seedless = levels
    assert seedless.origin is None
    assert puzzle.grade(seedless).score > seedless.grade.score == turning.grade.score
    levelsmith.save(levels, tmp_path / "again.json")
    assert puzzle.load(tmp_path / "again.json") == levels
    verdicts = [puzzle.check(level) for level in levels]
    assert all(verdicts)
    unchecked = [[note.split()[1] for note in verdict.notes] for verdict in verdicts]
    assert unchecked == [[], ["grade"], [], ["seed", "grade"], ["grade"]]


def test_seeds_of_the_first_generator_keep_their_pieces_and_are_still_checked():
    plain, unique, banded, *_ = puzzle.load(STORED / "graded.json")
    assert puzzle.remake(plain) == plain
    for level in (plain, unique, banded):
        assert puzzle.generate(seed=1, **level.origin.settings.stored()).pieces == level.pieces
        assert not puzzle.check(replace(level, origin=replace(level.origin, seed="2")))
    assert not puzzle.check(replace(banded, grade=banded.grade._replace(score=9)))


def test_level_codes():
    def shapes(name):
        return [[set(p.cells) for p in level.pieces] for level in puzzle.load(STORED / name)]

    assert shapes("pack.codes") == shapes("pack.json")


def test_settings():
    settings = pyramid.load_settings(STORED / "settings.toml")
    assert (settings.shape.height, settings.floors.complexity) == (64, 0.8)
    assert settings.materials.granite.color == "#806050"


def test_voxels():
    region = voxel.load(STORED / "chamber.npz")
    assert (region.origin, region.voxels.shape) == ((-11, -37, -8), (10, 17, 23))
    assert digest(region.voxels.tobytes()) == "02294d3887cb4c0d"
    assert (region.about["seed"], region.material(region.origin).name) == ("scarab", "paving")
    assert len(region.markers) == 10
    assert voxel.Marker("torch", (-10, -34, -2), {"facing": (1, 0)}) in region.markers
    models, cells, _, _ = region.microvoxels
    assert len(cells) == 103
    assert digest(b"".join(model.cells.tobytes() for model in models)) == "db1d00384a449c83"


def test_a_newer_version_is_refused_by_name(tmp_path):
    pack = json.loads((STORED / "pack.json").read_text())
    (tmp_path / "a.json").write_text(json.dumps(pack | {"version": 99}))
    with pytest.raises(InputError, match="version 99"):
        puzzle.load(tmp_path / "a.json")
    arrays = dict(np.load(STORED / "chamber.npz"))
    arrays["meta"] = json.dumps(json.loads(str(arrays["meta"])) | {"version": 99})
    np.savez(tmp_path / "a.npz", **arrays)
    with pytest.raises(InputError, match="version 99"):
        voxel.load(tmp_path / "a.npz")
