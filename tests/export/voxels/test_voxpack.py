"""A .voxpack, read by its specification. tests/readers reads it with the C# reader."""

import dataclasses
import gzip
import itertools
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith import pyramid
from levelsmith.core.errors import InputError
from levelsmith.export.voxpack_chunks import chunk_bytes, model_id
from levelsmith.voxel import Box, Marker, load
from levelsmith.voxel.files.archive import json_text
from tests.export.voxels.keep import QUEST, STOREYS, keep
from tests.export.voxels.samples import hook, lopsided, region_of, small_tomb


class Pack:
    def __init__(self, region, folder, **options):
        levelsmith.save(region, folder / "level.voxpack", **options)
        self.read(folder / "level.voxpack")

    @classmethod
    def stored(cls, path):
        pack = cls.__new__(cls)
        pack.read(path)
        return pack

    def read(self, path):
        self.path = path
        with zipfile.ZipFile(self.path) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}
        self.manifest = json.loads(self.members["manifest.json"])
        xs, ys, zs = map(range, self.manifest["chunk_lo"], self.manifest["chunk_hi"])
        index = np.frombuffer(self.members["index.bin"], "<u2").tolist()
        self.chunks = {
            (x, y, z): self.members[f"chunks/{x}_{y}_{z}"] if entry == 256 else bytes([entry])
            for (y, z, x), entry in zip(itertools.product(ys, zs, xs), index, strict=True)
        }

    def assert_holds(self, region):
        whole = Box(*(tuple(16 * n for n in self.manifest[k]) for k in ("chunk_lo", "chunk_hi")))
        voxels, records, markers = np.zeros(whole.shape, np.uint8), [], []
        for at, data in self.chunks.items():
            plain = data * 4096 if len(data) == 1 else gzip.decompress(data)
            box = Box(tuple(16 * n for n in at), tuple(16 * n + 16 for n in at))
            voxels[box.slices(whole.lo)] = np.frombuffer(plain[:4096], np.uint8).reshape(box.shape)
            if plain[4096:]:
                rest = json.loads(plain[4096:])
                assert all(box.holds(e["position"]) for e in rest["records"] + rest["markers"])
                records += rest["records"]
                markers += rest["markers"]
        assert np.array_equal(voxels[region.box.slices(whole.lo)], region.voxels)
        assert np.count_nonzero(voxels) == np.count_nonzero(region.voxels)
        expected = plain_json([marker.as_json() for marker in region.markers])
        assert self.manifest["markers"] == expected
        assert sorted(markers, key=lambda m: (m["kind"], m["position"])) == expected
        shapes = np.frombuffer(self.members["models.bin"], np.uint8).reshape(-1, 4096)
        looks = {
            entry["id"]: (entry["name"], tuple(entry["colors"]), shape.tobytes())
            for entry, shape in zip(self.manifest["models"], shapes, strict=True)
        }
        models, cells, numbers, turns = region.microvoxels
        given_looks = [(each.name, each.colors, each.cells.tobytes()) for each in models]
        assert sorted((r["position"], looks[r["model"]], r["turn"]) for r in records) == sorted(
            zip(cells.tolist(), [given_looks[n] for n in numbers], turns.tolist(), strict=True)
        )


def plain_json(values):
    return json.loads(json_text(values))


@pytest.fixture(scope="module")
def tomb_pack(tmp_path_factory):
    return Pack(small_tomb(), tmp_path_factory.mktemp("pack"))


@given(origin=st.tuples(*[st.integers(-40, 40) | st.integers(-(10**9), 10**9)] * 3))
def test_a_lopsided_volume_reads_back_from_anywhere(origin, tmp_path_factory):
    Pack(lopsided(origin), tmp_path_factory.mktemp("pack")).assert_holds(lopsided(origin))


def test_the_manifest_says_what_made_it_and_how_to_mine_it(tmp_path):
    manifest = Pack(lopsided(), tmp_path).manifest
    assert (manifest["format"], manifest["version"]) == ("levelsmith-voxpack", 1)
    assert manifest["about"] == {"seed": "9007199254740993"}
    moss, lava = manifest["materials"][2], manifest["materials"][4]
    assert (moss["drops"], moss["resistance"]) == ("spore", 4)
    assert (lava["kind"], lava["light"]) == ("lava", 12)
    assert manifest["items"] == [{"name": "spore", "color": "#00ff00", "light": 2}]
    assert "graph" not in manifest


def test_a_tomb_reads_back_with_its_graph(tomb_pack):
    tomb_pack.assert_holds(small_tomb())
    assert tomb_pack.manifest["graph"] == pyramid.place_graph(small_tomb()).as_json()
    assert tomb_pack.manifest["graph"]["doors"][0]["price"] > 0


def test_a_hand_built_level_has_its_quest_storeys_and_graph(tmp_path):
    pack = Pack(keep(), tmp_path)
    pack.assert_holds(keep())
    quest, names = pack.manifest["quest"], {e["id"]: e["name"] for e in pack.manifest["models"]}
    for kind in ("gates", "pickups"):
        pairs = zip(QUEST.as_json()[kind], quest[kind], strict=True)
        assert all(given.items() <= found.items() for given, found in pairs)
    assert names[quest["pickups"][0]["model"]] == "pedestal_" + quest["gates"][0]["color"][1:]
    assert pack.manifest["storeys"] == STOREYS
    route = [(cell["x"], cell["y"], cell["z"]) for cell in pack.manifest["graph"]["route"]]
    assert {QUEST.start, QUEST.goal, *(each.position for each in QUEST.pickups)} <= set(route)


def test_a_pack_of_the_first_release_reads_by_the_same_specification():
    stored = Path(__file__).parents[2] / "fixtures/version1"
    Pack.stored(stored / "tomb.voxpack").assert_holds(load(stored / "tomb.npz"))


def test_a_tomb_without_its_desert_keeps_its_graph(tomb_pack, tmp_path):
    bare = Pack(small_tomb(), tmp_path, desert=False)
    assert bare.manifest["graph"] == tomb_pack.manifest["graph"]
    corner = min(bare.chunks)
    assert bare.chunks[corner] == b"\0" != tomb_pack.chunks[corner]


def test_part_of_a_tomb_has_no_graph(tmp_path):
    part = small_tomb().part(Box((-20, -30, -9), (11, 5, 40)))
    pack = Pack(part, tmp_path)
    pack.assert_holds(part)
    assert "graph" not in pack.manifest


def test_a_chunk_made_alone_has_the_bytes_that_the_pack_holds(tomb_pack):
    world = pyramid.create_world(seed=7, settings={"shape": {"height": 80}})
    chunks = {at: world.chunk(*at) for at in tomb_pack.chunks}
    inner = {at: c for at, c in chunks.items() if c.box.overlap(world.whole_box) == c.box}
    assert any(len(chunk.microvoxels.cells) and chunk.markers for chunk in inner.values())
    assert [at for at, chunk in inner.items() if chunk_bytes(chunk) != tomb_pack.chunks[at]] == []


@pytest.mark.parametrize(("shape", "origin"), [((16, 16, 16), (0, 8, 0)), ((16, 8, 32), (0, 0, 0))])
def test_only_a_chunk_has_chunk_bytes(shape, origin):
    with pytest.raises(InputError, match="is no chunk"):
        chunk_bytes(region_of(np.ones(shape), origin))


def test_uniform_chunks_cost_next_to_nothing_but_keep_their_markers(tmp_path):
    voxels = np.ones((64, 256, 256), np.uint8)
    voxels[32:] = 0
    region = region_of(voxels, markers=[Marker("spawn", (17, 40, 3))])
    pack = Pack(region, tmp_path)
    pack.assert_holds(region)
    assert [name for name in pack.members if name.startswith("chunks/")] == ["chunks/1_2_0"]
    assert pack.path.stat().st_size < 2000


def test_a_model_id_depends_on_its_looks_alone():
    others = [
        dataclasses.replace(hook(), colors=("#000000", "#ffffff")),
        dataclasses.replace(hook(), cells=hook().turned(1)),
    ]
    assert len({model_id(model) for model in [hook(), hook(), *others]}) == 3


def test_another_process_and_a_loaded_archive_give_the_same_bytes(
    tomb_pack, levelsmith_command, tmp_path
):
    arguments = "pyramid generate --seed 7 --set shape.height=80 -o a.voxpack -o a.npz"
    done = levelsmith_command(*arguments.split(), PYTHONHASHSEED="5")
    assert done.returncode == 0, done.stderr
    world = pyramid.create_world(7, {"shape.height": 80})
    levelsmith.save(world, tmp_path / "b.voxpack")
    assert (tmp_path / "a.voxpack").read_bytes() == (tmp_path / "b.voxpack").read_bytes()
    assert Pack(load(tmp_path / "a.npz"), tmp_path).members == tomb_pack.members


def test_every_chunk_of_a_saved_world_is_the_streamed_one_at_its_edges_too(tmp_path):
    world = pyramid.create_world(7, {"shape.height": 64})
    levelsmith.save(world, tmp_path / "a.voxpack")
    with zipfile.ZipFile(tmp_path / "a.voxpack") as pack:
        names = [name for name in pack.namelist() if name.startswith("chunks/")]
        assert len(names) > 300
        for name in names:
            at = map(int, name.removeprefix("chunks/").split("_"))
            assert pack.read(name) == chunk_bytes(world.chunk(*at))
