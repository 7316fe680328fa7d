"""A theme's creatures reach the game, saved files and the .glb."""

import json
import struct

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError, dungeon, voxel
from levelsmith.game import KIT, Game
from levelsmith.game.kit import Creatures
from levelsmith.quest.creatures import bestiary_of
from levelsmith.studio.play.opening import opening_of


@pytest.fixture(scope="module")
def world():
    return dungeon.create_world(7, {"rooms": 12})


def test_the_game_has_the_themes_numbers_and_figures(world):
    creatures = Game(world, KIT).component(Creatures)
    creatures.add(voxel.Marker("spawn", world.quest.start, {"creature": "bat", "id": "it"}))
    assert (creatures.living["it"].kind, creatures.living["it"].health) == ("bat", 3)
    opening = opening_of(world)
    assert {"skeleton", "ghoul", "bat", "mummy"} <= set(opening["figures"])
    assert any(part["swing"][1] for part in opening["figures"]["bat"])
    assert opening["boss"]


def test_limbs_lose_and_repeat_nothing_of_the_sculpture(world):
    for name, table in world.theme.definition.creatures.items():
        figure = bestiary_of(world.about).species[name].figure
        sculpted = np.count_nonzero(world.theme.props.sculpt(table).cells)
        assert sum(np.count_nonzero(part.sculpture.cells) for part in figure.parts) == sculpted
        assert sum(np.count_nonzero(model.cells) for _, model, _ in figure.at_rest) == sculpted


def test_a_saved_level_keeps_them_and_a_glb_shows_them(world, tmp_path):
    levelsmith.save(world, tmp_path / "level.npz")
    levelsmith.save(voxel.load(tmp_path / "level.npz"), tmp_path / "level.glb")
    data = (tmp_path / "level.glb").read_bytes()
    nodes = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["nodes"]
    shown = [
        (node["extras"].get("creature", "lich"), nodes[node["children"][0]]["name"])
        for node in nodes
        if {"spawn", "boss"} & {node.get("extras", {}).get(key) for key in ("kind", "source")}
    ]
    assert len({name for name, _ in shown}) >= 3
    assert all(piece == f"{name}_piece_0" for name, piece in shown)
    assert "surface" in {node["name"] for node in nodes}


def test_a_damaged_record_is_refused(world):
    record = json.loads(json.dumps(world.about["bestiary"]))
    record["boss"]["parts"][0]["cells"] = "AAAA"
    with pytest.raises(InputError, match="damaged"):
        bestiary_of({"bestiary": record})
