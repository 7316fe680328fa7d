"""The C# reader, compiled and run with Mono, gets back all that a .voxpack was given."""

import base64
import collections
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import levelsmith
from levelsmith import pyramid
from levelsmith.quest import quest_of
from levelsmith.quest.looks import item_color, pickup_model
from levelsmith.voxel import Marker, load
from levelsmith.voxel.files.archive import json_text
from tests.export.voxels.keep import QUEST, keep
from tests.export.voxels.samples import lopsided, region_of, small_tomb
from tests.readers.mono import INTEGRATIONS, compile_csharp, run_csharp

READER = sorted((INTEGRATIONS / "voxpack").glob("*.cs"))


def built(source, folder):
    return compile_csharp([*READER, source], folder / "program.exe", ["System.IO.Compression"])


@pytest.fixture(scope="module")
def dumper(tmp_path_factory):
    return built(Path(__file__).with_name("DumpVoxpack.cs"), tmp_path_factory.mktemp("mono"))


def line(*parts):
    return " ".join(line(*part) if isinstance(part, tuple | list) else str(part) for part in parts)


def dumped(path, dumper, folder):
    """The reader's lines by their first word."""
    facts = collections.defaultdict(list)
    for text in run_csharp(dumper, path, folder / "voxels").stdout.splitlines():
        topic, _, rest = text.partition(" ")
        facts[topic].append(rest)
    return facts


def assert_holds_quest(facts, quest, palette):
    assert facts["ends"] == [line(quest.start, quest.goal, quest.goal_box)]
    assert facts["body"] == [line(quest.body.height, quest.body.step, quest.body.fall)]
    assert facts["gate"] == [
        line(g.id, g.lo, g.hi, g.needs, g.count, g.consumes, g.is_secret) for g in quest.gates
    ]
    models = [pickup_model(p.source, item_color(palette, p.item)) for p in quest.pickups]
    assert facts["pickup"] == [
        line(p.id, p.position, p.item, p.count, p.source, p.code, model and model.name)
        for p, model in zip(quest.pickups, models, strict=True)
    ]


def read_back(region, dumper, folder):
    """Compare everything but the graph, and return what the reader printed."""
    levelsmith.save(region, folder / "level.voxpack")
    facts = dumped(folder / "level.voxpack", dumper, folder)
    voxels = np.fromfile(folder / "voxels", np.uint8).reshape(region.box.shape)
    assert np.array_equal(voxels, region.voxels)
    assert (facts["box"], facts["torch"], facts["outside"]) == (
        [line(region.box)],
        ["torch"],
        ["0"],
    )
    about = json.loads(json_text(region.about))
    if about.pop("quest", None):
        assert_holds_quest(facts, quest_of(region), region.palette)
    assert json.loads(facts["about"][0]) == about
    assert facts["storey"] == [line(*each.values()) for each in about.get("storeys", [])]
    assert facts["material"] == [
        line(m.name, m.kind, m.color, m.resistance, m.light, m.drops or m.name, m.host, m.crumbles)
        for m in region.palette.materials
    ]
    assert facts["item"] == [line(i.name, i.color, i.light) for i in region.palette.items]
    markers = json.loads(json_text([marker.as_json() for marker in region.markers]))
    assert [json.loads(text) for text in facts["marker"]] == markers
    assert sorted(facts["held"]) == sorted(line(m.kind, m.position, True) for m in region.markers)
    models, cells, numbers, turns = region.microvoxels
    records = []
    for cell, number, turn in zip(cells.tolist(), numbers, turns, strict=True):
        model = models[number]
        turned = base64.b64encode(model.turned(turn).tobytes()).decode()
        records.append(line(cell, model.name, ",".join(model.colors), turned))
    assert sorted(facts["record"]) == sorted(records)
    return facts


@pytest.mark.parametrize("origin", [(-5, 60, 58), (-1_999_999_990, -17, 1_999_999_980)])
def test_a_lopsided_volume_reads_back(origin, dumper, tmp_path):
    facts = read_back(lopsided(origin), dumper, tmp_path)
    assert len(facts["record"]) == 4
    assert "place" not in facts


def test_any_json_value_of_a_marker_reads_back(dumper, tmp_path):
    data = {"text": 'a"\\/\n\t é 🐫', "id": 2**63 - 1, "more": [[], {}, None, False, -1.5e-9]}
    region = region_of(np.ones((1, 1, 1)), markers=[Marker("note", (0, 0, 0), data)])
    assert json.loads(read_back(region, dumper, tmp_path)["marker"][0])["id"] == 2**63 - 1


def test_a_tomb_reads_back_with_its_graph_and_the_example_mines_it(dumper, tmp_path):
    facts, graph = read_back(small_tomb(), dumper, tmp_path), pyramid.place_graph(small_tomb())
    assert facts["place"] == [line(place.kind, place.position) for place in graph.places]
    assert facts["link"] == [line(link) for link in graph.links]
    assert facts["door"] == [line(graph.door.price, graph.door.lo, graph.door.hi)]
    assert facts["route"] == [line(cell) for cell in graph.route]
    example = built(INTEGRATIONS / "voxpack/example/Dig.cs", tmp_path)
    said = run_csharp(example, tmp_path / "level.voxpack").stdout.splitlines()
    x, y, z = graph.route[0]
    ground = small_tomb().material((x, y - 1, z))
    assert said[0] == f"{ground.resistance} hits yield {ground.name}"
    assert said[-1].endswith(f"costs {graph.door.price} gold")


def test_a_hand_built_level_reads_back_and_its_keys_open_its_gates(dumper, tmp_path):
    facts = read_back(keep(), dumper, tmp_path)
    assert facts["opens_at_first"] == ["False", "True", "False"]
    assert facts["opens_at_last"] == ["True"] * 3
    assert sorted(facts["left"]) == ["coin 0", "red_key 1"]
    assert (facts["route"][0], facts["route"][-1]) == (line(QUEST.start), line(QUEST.goal))


def test_a_pack_of_the_first_release_opens_with_no_quest(dumper, tmp_path):
    stored = Path(__file__).parents[1] / "fixtures/version1"
    facts, tomb = (
        dumped(stored / "tomb.voxpack", dumper, tmp_path),
        load(stored / "tomb.npz"),
    )
    assert (tmp_path / "voxels").read_bytes() == tomb.voxels.tobytes()
    assert len(facts["marker"]) == len(tomb.markers) > 0
    assert len(facts["door"]) == 1 < len(facts["route"])
    assert not {"ends", "gate", "storey"} & facts.keys()


def test_more_members_than_a_plain_zip_can_count(dumper, tmp_path):
    voxels = np.ones((1, 4096, 4096), np.uint8)
    voxels[0, ::7, ::37] = 2
    read_back(region_of(voxels), dumper, tmp_path)
    with zipfile.ZipFile(tmp_path / "level.voxpack") as pack:
        assert len(pack.namelist()) > 65_535


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        (
            "manifest.json",
            lambda _: b'{"format": "levelsmith-voxpack", "version": 2}',
            "levelsmith-voxpack version 2, and this reader knows version 1",
        ),
        ("manifest.json", lambda _: b'{"name": "other"}', "does not name the format"),
        ("manifest.json", lambda data: data[:-9], "JSON is damaged"),
        ("index.bin", lambda data: data[:-2], "index.bin has the wrong length"),
        ("models.bin", lambda _: None, "no models.bin"),
        ("chunks/0_3_3", lambda _: None, "no chunks/0_3_3"),
        ("chunks/0_3_3", lambda _: b"", "chunk is damaged"),
        ("chunks/0_3_3", lambda data: data[:-6], "chunk is damaged"),
        ("chunks/0_3_3", lambda data: data[:-8] + bytes(4) + data[-4:], "chunk is damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(member, change, message, dumper, tmp_path):
    good, bad = tmp_path / "good.voxpack", tmp_path / "bad.voxpack"
    levelsmith.save(lopsided(), good)
    with zipfile.ZipFile(good) as source, zipfile.ZipFile(bad, "w") as target:
        for name in source.namelist():
            data = change(source.read(name)) if name == member else source.read(name)
            if data is not None:
                target.writestr(name, data)
    done = run_csharp(dumper, bad, tmp_path / "voxels", check=False)
    assert done.returncode == 2, done.stderr
    assert message in done.stderr
