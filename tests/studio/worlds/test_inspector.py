import shlex

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.voxel import Box, World, load
from levelsmith.voxel.mesh_region import mesh_blocks, model_instances
from levelsmith.voxel.mesh_wire import kit_bytes, mesh_bytes
from tests.studio.worlds.outlines import cells_in
from tests.voxel.test_mesh_wire import read_meshes

SMALL = {"seed": "7", "set": "shape.height=64"}


@pytest.fixture(scope="module")
def world():
    return pyramid.create_world(7, {"shape": {"height": 64}})


@pytest.fixture
def get(client):
    return lambda path, **query: client.get(f"/api/pyramid/{path}", params=SMALL | query)


def test_the_maps_are_the_layouts_and_paint_no_voxel(get, world, monkeypatch):
    monkeypatch.setattr(World, "_region", lambda *_: pytest.fail("a voxel was painted"))
    floors = get("floors").json()["floors"]
    assert [floor["y"] for floor in floors] == list(world.plan.floors)
    for floor in floors:
        layout = world.floor(floor["index"])
        for name, grid in zip(
            ("cells", "east", "south"), (layout.cells, *layout.links), strict=True
        ):
            assert list(map(int, floor[name])) == grid.ravel().tolist()
        assert [room["kind"] for room in floor["rooms"]] == [r.kind.name for r in layout.rooms]


@pytest.mark.parametrize("switch", ["true", "false"])
def test_secret_passages_are_mapped_only_if_they_are_built(get, switch):
    floors = get("floors", set=f"floors.secret_passages={switch}").json()["floors"]
    assert any("3" in floor["east"] for floor in floors) == (switch == "true")


def test_the_command_line_gives_the_same_tomb(get, levelsmith_command, tmp_path):
    seed = "-it's $HOME"
    preview = get("floors", seed=seed, set=["shape.height=64", "shape.center=[40, -9]"]).json()
    done = levelsmith_command(*shlex.split(preview["command"])[1:-1], "tomb.npz")
    assert done.returncode == 0, done.stderr
    about = load(tmp_path / "tomb.npz").about
    assert about["seed"] == seed
    assert (about["settings"], about["plan"]) == (preview["settings"], preview["plan"])


@pytest.mark.parametrize(("river", "goal"), [("true", "vault"), ("false", "burial_chamber")])
def test_the_route_runs_from_the_entrance_to_the_goal(get, river, goal):
    overrides = ["shape.height=64", f"river.enabled={river}"]
    proof, plan = (get(path, set=overrides).json() for path in ("proof", "plan"))
    places = {place["kind"]: place["position"] for place in plan["places"]}
    assert (proof["ok"], proof["goal"]) == (True, goal)
    assert [proof["route"][0], proof["route"][-1]] == [places["entrance"], places[goal]]


@pytest.mark.parametrize("lit", [True, False])
def test_a_chunk_and_its_box_are_the_librarys_mesh(get, world, lit):
    box = Box((0, 0, 16), (16, 16, 32))
    near = box.grown(1, 1, 1)
    expected = mesh_bytes(world.region(*near), box, world.light(*near) if lit else None)
    assert len(read_meshes(expected)[0]["opaque"])
    assert get("meshes/0/0/1", lit=lit).content == expected
    assert get("mesh", lo="0,0,16", hi="16,16,32", lit=lit).content == expected
    assert get("kit").content == kit_bytes(world.palette)


@pytest.mark.parametrize("until", ["interior", "dressing"])
def test_the_scene_holds_every_face_and_model_of_its_phase_once(get, world, until):
    boxes, region = read_meshes(get("scene", until=until).content), world.whole(until)
    sizes = np.concatenate([box[part]["size"] for box in boxes for part in ("opaque", "clear")])
    faces = sum(block.quads[:, 3:6].prod(axis=1).sum() for block in mesh_blocks(region))
    assert sizes.prod(axis=1).sum() == faces
    count = sum(len(rows) for box in boxes for rows in box["models"].values())
    assert count == sum(len(each.cells) for each in model_instances(region))


def test_a_section_covers_the_stone_and_leaves_the_galleries_open(get, world):
    y = world.plan.floors[0] + 3
    boxes = read_meshes(get("section", y=y).content)
    layer = world.region(*world.whole_box.layers(y - 1, y))
    cubes = np.count_nonzero(layer.voxels) - len(layer.microvoxels.cells)
    areas = [box[part]["size"].prod(axis=1).sum() for box in boxes for part in ("opaque", "clear")]
    assert sum(areas) == cubes < layer.voxels.size


@pytest.mark.parametrize(
    ("path", "query", "named"),
    [
        ("mesh", {"lo": "0,0", "hi": "1,1,1"}, "lo"),
        ("mesh", {"lo": "0,0,0", "hi": "129,1,1"}, "hi"),
        ("mesh", {"lo": "0,0,0", "hi": "0,1,1"}, "hi"),
        ("mesh", {"lo": "9999999999,0,0", "hi": "1,1,1"}, "lo"),
        ("meshes/0/999999999/0", {}, "cy"),
        ("scene", {"until": "paint"}, "until"),
        ("scene", {"set": "shape.height=1024"}, "shape.height"),
        ("proof", {"set": "shape.height=1024"}, "shape.height"),
        ("floors", {"set": "shape.height=1024"}, "shape.height"),
        ("floors", {"set": "floors.complexity=2"}, "floors.complexity"),
        ("section", {"y": "high"}, "y"),
    ],
)
def test_a_refusal_names_the_field(get, path, query, named):
    reply = get(path, **query)
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith(named)


@pytest.mark.parametrize(
    ("overrides", "ends"),
    [
        ([], (64, 280)),
        (["shape.height=900", "shape.above_ground=150"], (182, 280)),
        (["floors.per_chunk_max=1", "shape.half_width=64"], (80, 1024)),
    ],
)
def test_the_heights_are_those_at_which_a_tomb_can_be_shown(get, overrides, ends):
    def can_be_shown(height):
        plan = get("plan", set=[*overrides, f"shape.height={height}"])
        return plan.is_success and plan.json()["exportable"]

    lowest, highest = ends
    assert get("ranges", set=overrides).json()["shape.height"] == {
        "lowest": lowest,
        "highest": highest,
    }
    tried = (lowest - 1, lowest, highest, highest + 1)
    assert list(map(can_be_shown, tried)) == [False, True, True, False]


def test_a_floors_map_is_where_its_voxels_are_open(get, monkeypatch):
    overrides = ["shape.height=80", "shape.center=[40, -9]"]
    world = pyramid.create_world(7, pyramid.load_settings(None, overrides))
    region = world.whole("interior")
    monkeypatch.setattr(World, "_region", lambda *_: pytest.fail("a voxel was painted"))
    maps = get("maps", set=overrides).json()["maps"]
    assert [each["storey"]["slab"] for each in maps] == list(world.plan.floors)
    for each in maps:
        drawn = set().union(*(cells_in(area["path"]) for area in each["areas"]))
        (west, north), (east, south), y = each["lo"], each["hi"], each["storey"]["slab"] + 2
        layer = region.voxels[Box((west, y, north), (east, y + 1, south)).slices(region.origin)][0]
        is_open = {(west + x, north + z) for z, x in np.argwhere(layer == 0).tolist()}
        # Stairs are wedges and not rectangles, and rooms have pillars.
        assert len(drawn & is_open) > 0.85 * len(drawn | is_open)


@pytest.mark.parametrize("overrides", [[], ["seals.count=3"], ["floors.per_chunk_max=1"]])
def test_each_range_ends_where_a_tomb_is_refused(get, overrides):
    ranges = get("ranges", set=["shape.height=128", *overrides]).json()
    assert set(ranges) == {"shape.height", "seals.count"}
    for key, ends in ranges.items():
        tried = (ends["lowest"] - 1, ends["lowest"], ends["highest"], ends["highest"] + 1)
        plans = [get("plan", set=["shape.height=128", *overrides, f"{key}={n}"]) for n in tried]
        shown = [plan.is_success and plan.json()["exportable"] for plan in plans]
        assert shown == [False, True, True, False], key


def test_the_route_of_a_sealed_tomb_fetches_its_key(get):
    overrides = ["shape.height=80", "seals.count=1"]
    quest = get("quest", set=overrides).json()
    assert quest == pyramid.create_world(7, pyramid.load_settings(None, overrides)).quest.as_json()
    [key] = [each for each in quest["pickups"] if each["item"] == "ruby_key"]
    assert key["position"] in get("proof", set=overrides).json()["route"]
    assert get("item-colors", set=overrides).json()["ruby_key"] == "#d1283c"
