"""A generator that is not the pyramid gets every route from its description alone."""

import io

import httpx
import numpy as np
import pytest

from tests.studio.worlds import cellar
from tests.studio.worlds.outlines import cells_in
from tests.voxel.test_mesh_wire import read_meshes


@pytest.fixture(scope="module")
def address():
    with cellar.studio_with_cellars() as address:
        yield address


@pytest.fixture
def get(address):
    def get(route, **query):
        url = f"{address}/api/cellar/{route}"
        return httpx.get(url, params={"seed": 1} | query, timeout=120, trust_env=False)

    return get


@pytest.mark.parametrize(
    "route",
    ["plan", "check", "settings.toml", "models", "chunks/0/-1/0", "meshes/0/-1/0", "kit", "ranges"],
)
def test_each_route_answers(get, route):
    assert get(route).status_code == 200


def test_the_quest_its_colours_and_its_route(get):
    quest = get("quest").json()
    assert quest == cellar.Cellar("1", cellar.Settings()).quest.as_json()
    assert get("item-colors").json() == {"red_key": "#d8342f", "blue_key": "#3466e0"}
    proof = get("proof").json()
    assert proof["ok"]
    assert all(pickup["position"] in proof["route"] for pickup in quest["pickups"])
    assert proof["route"][-1] == quest["goal"]
    assert proof["command"] == "levelsmith cellar generate --seed 1 -o cellar.glb"


def test_a_failure_comes_with_the_walk_of_its_play(get):
    failure = get("proof", set="blue_key_room=2").json()["failures"][0]
    assert [step["action"] for step in failure["play"]] == ["take", "open"]
    assert failure["walk"][0] == get("quest").json()["start"]
    assert all(step["cell"] in failure["walk"] for step in failure["play"])
    assert failure["walk"][-1] == [14, -7, 4], "it ends in front of the blue door"
    assert np.abs(np.diff(failure["walk"], axis=0)).max() == 1
    assert get("export/npz", set="blue_key_room=2").status_code == 422


def test_a_map_is_drawn_from_the_voxels_and_the_rooms(get):
    [drawn] = get("maps").json()["maps"]
    ground, rooms = (cells_in(area["path"]) for area in drawn["areas"])
    assert rooms == {
        (x, z) for lo, hi in cellar.ROOMS for x in range(lo[0], hi[0]) for z in range(lo[2], hi[2])
    }
    assert ground == rooms | {(8, 4), (16, 4)}


def test_the_scene_holds_the_pickups(get):
    names = {name for box in read_meshes(get("scene").content) for name in box["models"]}
    assert {name.removesuffix(":glowing") for name in names} == {"pedestal_d8342f", "chest_3466e0"}


def test_an_export_is_named_after_the_generators_noun(get):
    reply = get("export/npz")
    assert 'filename="cellar-1.npz"' in reply.headers["content-disposition"]
    assert "voxels" in np.load(io.BytesIO(reply.content))


def test_what_it_does_not_take_is_refused(get, address, tmp_path):
    upload = httpx.post(f"{address}/api/heightmaps", content="P2 1 1 255\n9\n", trust_env=False)
    assert "takes none" in get("plan", heightmap=upload.json()["digest"]).text
    assert "notes names a file" in get("plan", set=f"notes='{tmp_path}'").text
    assert get("scene", until="mass").json()["detail"].startswith("until")
    assert "this is version 3" in get("plan", generator=1).json()["warnings"][0]
    assert get("floors").status_code == 404
