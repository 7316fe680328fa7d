import copy

import pytest

import levelsmith
from levelsmith import dungeon
from levelsmith.export.voxels.minecraft.rules import rules_for
from levelsmith.export.voxels.script import script_of
from tests.export.voxels.minecraft.datapack.assembling import Pack, assembled, offset_by_markers
from tests.export.voxels.minecraft.datapack.judging import problems
from tests.export.voxels.minecraft.rules.interpreter.functions import Minecraft
from tests.export.voxels.minecraft.rules.interpreter.world import Entity
from tests.export.voxels.minecraft.rules.playing import Copy
from tests.readers.minecraft.pack_checks import command_faults, json_faults, needs_schemas


@pytest.fixture(scope="module")
def worlds():
    return [dungeon.create_world(0), dungeon.create_world(1, {"rooms": 4, "floors": 1, "locks": 1})]


@pytest.fixture(scope="module")
def pack(worlds, node, tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "pack.zip"
    levelsmith.save(worlds, path, "minecraft-datapack")
    return Pack(path, node)


def test_a_dungeon_of_many_pieces_is_proved_in_every_turn(pack, worlds):
    assert problems(pack, pack.ids[0], worlds[0].whole()) == []


def test_every_function_parses(pack):
    assert any(path.endswith(".mcfunction") for path in pack.files)
    assert command_faults(pack.files) == []


@needs_schemas
def test_every_json_file_passes_its_schema(pack):
    path = "data/levelsmith/worldgen/structure/spoiled.json"
    sound = pack.files[f"data/{pack.ids[0].replace(':', '/worldgen/structure/')}.json"]
    spoiled = sound.replace(b'"max_distance_from_center": 116', b'"max_distance_from_center": 117')
    [fault] = json_faults(pack.files | {path: spoiled})
    assert "spoiled.json" in fault


@pytest.mark.parametrize("turn", range(4))
def test_the_packs_own_functions_and_markers_play_a_level_to_its_win(pack, worlds, turn):
    name, script = pack.ids[1], script_of(worlds[1].whole())
    pieces = assembled(pack, name, turn)
    texts = {path: each.decode() for path, each in pack.files.items() if not path.endswith(".nbt")}
    game = Minecraft(texts)
    for piece in pieces:
        for each in piece.template["entities"]:
            place = {
                "Pos": (piece.at(each["blockPos"]) + 0.5).tolist(),
                "Rotation": [-90 * turn, 0],
            }
            game.entities.append(Entity(each["nbt"]["id"], copy.deepcopy(each["nbt"]) | place))
    blocks_only = rules_for(script, level=name.partition(":")[2])._replace(markers={})
    level = Copy(game, script, blocks_only, offset_by_markers(pieces), -turn % 4)
    player = level.join()
    assert level.opened() == set()
    level.win(player)
    assert level.opened()
    assert "You win" in player.read
