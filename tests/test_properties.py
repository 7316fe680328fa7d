"""Any input works or is refused by name. `--hypothesis-profile long` tries many more."""

import copy
import functools
import io
import json
import operator
from pathlib import Path

import numpy as np
import pytest
from hypothesis import event, given
from hypothesis import settings as profile
from hypothesis import strategies as st

import levelsmith
from levelsmith import InputError, puzzle, pyramid, voxel
from levelsmith.core.settings import limits
from levelsmith.core.settings.files import commented_toml
from levelsmith.puzzle.formats.loading import load_bytes
from tests.puzzle import oracle

STORED = Path(__file__).parent / "fixtures/version1"
WORDS = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12)
SEEDS = st.integers() | WORDS
EDGES = [-1, 0, 1, 255, 256, 2**31, 2**63, -(2**63) - 1, 10**400, 1e308, "7", "", "\0", "\ud800"]
ANYTHING = st.recursive(
    st.sampled_from(EDGES) | st.none() | st.booleans() | st.floats() | st.integers(-9, 40) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
# For examples that cost tenths of a second each.
fewer = profile(max_examples=profile().max_examples // 2)
TOMB_FIELDS = dict(pyramid.Settings.fields())
BAND = st.tuples(st.floats(0, 1), st.floats(0, 25), st.lists(WORDS, min_size=1, max_size=3))
# The settings with no plain range, and the sizes, kept small. `make sweep` takes those further.
TOMB_CHOICES = {
    "generator": st.just(pyramid.GENERATOR_VERSION),
    "shape.center": st.tuples(*[st.integers(-(10**9), 10**9)] * 2),
    "shape.height": st.integers(64, 112),
    "shape.half_width": st.integers(64, 128),
    "shape.above_ground": st.integers(20, 48),
    "floors.per_chunk_min": st.integers(1, 2),
    "spawner.bands": st.lists(BAND, min_size=1, max_size=3).map(sorted),
    "terrain.heightmap": st.just("hills.png"),
    "terrain.heightmap_range": st.tuples(st.floats(-50, 100), st.floats(150, 300)),
    "terrain.bottom": st.integers(-(10**6), 0),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    from PIL import Image

    folder = tmp_path_factory.mktemp("properties")
    wave = np.sin(np.arange(256) / 40)
    Image.fromarray((np.outer(wave, wave) * 120 + 128).astype(np.uint8)).save(folder / "hills.png")
    return folder


def choices_of(name):
    field = TOMB_FIELDS[name]
    if name in TOMB_CHOICES:
        return TOMB_CHOICES[name]
    if name.endswith(".color"):
        return st.integers(0, 2**24 - 1).map("#{:06x}".format)
    if field.annotation is bool:
        return st.booleans()
    return (st.floats if field.annotation is float else st.integers)(*limits(field))


@st.composite
def tomb_settings(draw):
    materials = [name for name in TOMB_FIELDS if name.startswith("materials.")]
    others = {name: choices_of(name) for name in TOMB_FIELDS if name not in materials}
    height = {"shape.height": others.pop("shape.height")}
    chosen = draw(st.fixed_dictionaries(height, optional=others))
    names = draw(st.lists(st.sampled_from(materials), max_size=3))
    return chosen | {name: draw(choices_of(name)) for name in names}


@st.composite
def puzzle_settings(draw):
    width, height = draw(st.integers(2, 5)), draw(st.integers(2, 5))
    row = st.text("#.", min_size=width, max_size=width) | st.just("#" * width)
    picture = st.lists(row, min_size=height, max_size=height).map("/".join)
    boards = [{"grid": width}, {"board": f"{width}x{height}"}, {"board": draw(picture)}]
    rarely = st.sampled_from([False, False, True])
    triangles = draw(st.booleans())
    return draw(st.sampled_from(boards)) | {
        "blocks": draw(st.integers(1, 7)),
        "triangles": triangles,
        "cuts": draw(st.none() | st.integers(0, 3)) if triangles else None,
        "moves": draw(st.sampled_from(["slide", "rotate", "flip"])),
        "unique": draw(rarely),
        "balanced": draw(rarely),
        "difficulty": draw(st.sampled_from([None] * 6 + ["easy", "medium", "hard"])),
    }


def unless_refused(action, *arguments, **options):
    """The result, or None after a short refusal. Any other exception fails the test."""
    try:
        result = action(*arguments, **options)
    except InputError as error:
        message = str(error)
    else:
        event("accepted")
        return result
    event("refused")
    assert 10 < len(message) < 2000
    return None


def places_in(value, path=()):
    keys = range(len(value)) if isinstance(value, list) else value if type(value) is dict else ()
    for key in keys:
        yield (*path, key)
        yield from places_in(value[key], (*path, key))


@st.composite
def damaged_json(draw, whole):
    """One value replaced or removed. Each kind of place is as likely, however many there are."""
    kinds = {}
    for place in places_in(whole):
        kinds.setdefault(tuple(key if type(key) is str else 0 for key in place), []).append(place)
    *path, last = draw(st.sampled_from(kinds[draw(st.sampled_from(list(kinds)))]))
    damaged = copy.deepcopy(whole)
    holder = functools.reduce(operator.getitem, path, damaged)
    if draw(st.integers(0, 5)) == 5:
        del holder[last]
    else:
        holder[last] = draw(ANYTHING)
    return json.dumps(damaged)


@st.composite
def damaged_bytes(draw, whole):
    start = draw(st.integers(0, len(whole) - 1))
    end = start + draw(st.sampled_from([0, 1, 2, 16, len(whole)]))
    return whole[:start] + draw(st.binary(max_size=3)) + whole[end:]


@given(tomb_settings(), SEEDS)
def test_any_choice_of_every_setting_gives_a_playable_tomb(folder, settings, seed):
    if "terrain.heightmap" in settings:
        settings["terrain.heightmap"] = folder / "hills.png"
    if verdict := unless_refused(lambda: [pyramid.check(pyramid.create_world(seed, settings))]):
        assert verdict[0].failures == ()


@given(st.sampled_from([name for name in TOMB_FIELDS if name.count(".") < 2]), ANYTHING, ANYTHING)
def test_any_value_or_seed_at_all_gives_a_plan_or_a_message(name, value, seed):
    for arguments in [(1, {"shape.height": 64, name: value}), (seed, {"shape.height": 64})]:
        if world := unless_refused(pyramid.create_world, *arguments):
            assert world.plan.floors


@fewer
@given(tomb_settings())
def test_printed_settings_come_back(folder, values):
    values.pop("terrain.heightmap", None)
    if settings := unless_refused(pyramid.Settings.parse, values):
        (folder / "tomb.toml").write_text(commented_toml(settings), "utf-8")
        (folder / "tomb.json").write_text(settings.model_dump_json(), "utf-8")
        assert pyramid.load_settings(folder / "tomb.toml") == settings
        assert pyramid.load_settings(folder / "tomb.json") == settings


@fewer
@given(puzzle_settings(), SEEDS)
def test_any_choice_gives_a_valid_puzzle_that_comes_back(folder, settings, seed):
    if not (level := unless_refused(puzzle.generate, **settings, seed=seed)):
        return
    rows = [
        "".join("." if (x, y) in level.blocked else "#" for x in range(level.width))
        for y in range(level.height)
    ]
    oracle.assert_guarantees(level, rows, settings["blocks"], settings["triangles"])
    assert puzzle.check(level).ok
    assert settings["cuts"] in (None, oracle.cut_count(level))
    if settings["unique"] or settings["balanced"] or settings["difficulty"]:
        assert oracle.is_unique(level)
        assert settings["difficulty"] in (None, level.grade.band)
    for name in ("pack.json", "pack.jsonl"):
        levelsmith.save([level], folder / name)
        assert puzzle.load(folder / name) == [level]
    decoded = puzzle.from_code(puzzle.to_code(level))
    assert oracle.shapes(decoded, "slide") == oracle.shapes(level, "slide")


@given(st.sampled_from([*puzzle.Settings.model_fields, "seed"]), ANYTHING)
def test_any_value_at_all_gives_a_puzzle_or_a_message(name, value):
    settings = {"grid": None if name == "board" else 4, "blocks": 4, "triangles": True, "seed": 1}
    if level := unless_refused(puzzle.generate, **settings | {name: value}):
        assert puzzle.check(level).ok


@given(st.data())
@pytest.mark.parametrize("name", ["pack.json", "pack.jsonl", "pack.codes", "GameData.txt"])
def test_a_damaged_pack_is_refused_or_can_be_judged_and_saved(folder, name, data):
    whole = STORED / name
    if not whole.exists() and not (whole := folder / name).exists():
        levelsmith.save(list(puzzle.generate_many(4, 5, True, seed=1, count=2)), whole)
    damage = damaged_bytes(whole.read_bytes())
    if whole.suffix in (".json", ".txt"):
        damage |= damaged_json(json.loads(whole.read_bytes())).map(str.encode)
    for level in unless_refused(load_bytes, data.draw(damage)) or ():
        if puzzle.check(level).ok:
            assert all(oracle.is_connected(oracle.points(piece.cells)) for piece in level.pieces)
        for output in ("saved.json", "saved.codes", "saved.txt", "saved.svg"):
            unless_refused(levelsmith.save, [level], folder / output)


@fewer
@given(st.data())
def test_a_damaged_npz_is_refused_or_can_be_saved(folder, data):
    whole = (STORED / "chamber.npz").read_bytes()
    arrays = dict(np.load(io.BytesIO(whole)))
    name = data.draw(st.sampled_from(["meta"] * 6 + [*arrays, "bytes"]))
    if name == "meta":
        arrays[name] = data.draw(damaged_json(json.loads(str(arrays[name]))))
    elif name != "bytes":
        ends = np.iinfo(arrays[name].dtype)
        at = data.draw(st.integers(0, arrays[name].size - 1))
        arrays[name].flat[at] = data.draw(st.sampled_from([ends.min, 3, 200, ends.max]))
    np.savez(folder / "damaged.npz", **arrays)
    if name == "bytes":
        (folder / "damaged.npz").write_bytes(data.draw(damaged_bytes(whole)))
    if region := unless_refused(voxel.load, folder / "damaged.npz"):
        for output in ("saved.npz", "saved.voxpack", "saved.vox", "saved.schem", "saved.glb"):
            unless_refused(levelsmith.save, region, folder / output)
