"""Imported builds come back block for block in their own game, and alike in the other."""

import itertools

import nbtlib
import numpy as np
import pytest

import levelsmith
from levelsmith import InputError
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.quest.looks import item_color
from levelsmith.themes import load_theme
from levelsmith.themes.props.gates import GATE_HOST
from levelsmith.voxel import Palette, load
from levelsmith.voxel.blocks import region_of_blocks
from levelsmith.voxel.blocks.describing import describe
from levelsmith.voxel.blocks.states import GAMES
from tests.voxel.blocks.builds import blocks_of, every_block, world_with

ENDINGS = {"minecraft": ".schem", "luanti": ".mts"}
CHEST = '{id: "minecraft:chest", Items: [{Slot: 3b, id: "minecraft:apple", Count: 7b}], Lock: "é"}'


def saved_and_loaded(region, path, **options):
    levelsmith.save(region, path, **options)
    return load(path)


def room(data_version=3465):
    names = ["air", "minecraft:chest[facing=south,type=single,waterlogged=false]", "grass_path"]
    entities = [((0, 0, 1), nbtlib.parse_nbt(CHEST))]
    about = {"source": {"data_version": data_version}}
    cells = np.array([[[2, 0], [1, 0], [0, 0]]])
    return region_of_blocks("minecraft", names, cells, entities=entities, about=about)


@pytest.mark.parametrize("game", GAMES)
def test_every_block_comes_back_turned_through_an_archive(tmp_path, game):
    turned = every_block(game).turned(3)
    archived = saved_and_loaded(turned, tmp_path / "it.npz")
    assert blocks_of(archived) == blocks_of(turned)
    found = saved_and_loaded(archived, tmp_path / f"it{ENDINGS[game]}")
    assert blocks_of(found) == blocks_of(turned)


def test_another_reader_finds_a_pasted_chest_turned_and_full(tmp_path, node):
    region = world_with([room()], [((1, 0, 1), 1)]).region((0, 0, 0), (5, 2, 4))
    levelsmith.save(saved_and_loaded(region, tmp_path / "it.npz"), tmp_path / "it.schem")
    found = node("read_schem.js", tmp_path / "it.schem", tmp_path / "cells")
    chest = found["palette"][np.fromfile(tmp_path / "cells", np.uint16).reshape(2, 4, 5)[0, 2, 2]]
    assert (chest["name"], chest["state"]["facing"]) == ("chest", "east")
    items = [{"Slot": 3, "id": "minecraft:apple", "Count": 7}]
    entity = {"Id": "minecraft:chest", "Pos": [2, 0, 2], "Items": items, "Lock": "é"}
    assert found["tags"]["BlockEntities"] == [entity]


def test_a_changed_cell_loses_its_block_and_its_entity(tmp_path):
    build = room()
    build.voxels[0, 1, 0] = 0
    found = saved_and_loaded(build, tmp_path / "it.schem")
    assert found.block((0, 0, 1)).name == "minecraft:air"
    assert not found.memories[0].entities


def test_an_old_build_keeps_its_version_alone_and_is_renamed_among_newer_blocks(tmp_path):
    alone = saved_and_loaded(room(2584), tmp_path / "alone.schem")
    assert alone.about["source"]["data_version"] == 2584
    assert alone.block((0, 0, 0)).name == "minecraft:grass_path"
    region = world_with([room(2584)], [((0, 0, 0), 0)]).region((0, 0, 0), (4, 4, 4))
    pasted = saved_and_loaded(region, tmp_path / "pasted.schem")
    assert pasted.about["source"]["data_version"] == 3465
    assert pasted.block((0, 0, 0)).name == "minecraft:dirt_path"


def test_a_build_of_twenty_thousand_states_comes_back(tmp_path):
    names = [f"mod:dial[at={number}]" for number in range(20_000)]
    build = region_of_blocks("minecraft", names, np.arange(20_000).reshape(2, 100, 100))
    [memory] = saved_and_loaded(build, tmp_path / "it.schem").memories
    assert [memory.blocks[number].text for number in memory.numbers.ravel()] == names


def test_a_block_map_replaces_a_mods_node(tmp_path):
    (tmp_path / "map.toml").write_text('[luanti.materials]\nores_tin = "default:tinblock"')
    build = region_of_blocks("luanti", ["ores:tin"], np.zeros((1, 1, 1), int))
    found = saved_and_loaded(build, tmp_path / "it.mts", block_map=tmp_path / "map.toml")
    assert found.block((0, 0, 0)).name == "default:tinblock"


@pytest.mark.parametrize(("game", "other"), [GAMES, GAMES[::-1]])
def test_in_the_other_game_each_block_keeps_its_kind(tmp_path, game, other):
    build = every_block(game)
    found = saved_and_loaded(build, tmp_path / f"it{ENDINGS[other]}")
    assert not found.about["unknown_blocks"]
    for cell, block in blocks_of(build).items():
        (form, before, _), after = describe(block), found.material(cell)
        # Lone fluid is dammed, and the top of a Luanti door is the same for wood and steel.
        if form not in ("water", "lava") and "hidden" not in block.name + after.name:
            assert after.kind in (before.kind, "air" if before.kind == "passable" else ""), block
        if form in ("stairs", "slab", "fence", "wall", "gate", "ladder"):
            assert describe(found.block(cell)).form == form, block


def test_stairs_keep_their_shape_in_luanti(tmp_path):
    ways, halves = ["north", "east", "south", "west"], ["top", "bottom"]
    shapes = ["straight", "inner_left", "inner_right", "outer_left", "outer_right"]
    states = itertools.product(ways, halves, shapes)
    names = [f"oak_stairs[facing={way},half={half},shape={shape}]" for way, half, shape in states]
    build = region_of_blocks("minecraft", names, np.arange(40).reshape(1, 1, 40))
    there = saved_and_loaded(build, tmp_path / "it.mts")
    back = saved_and_loaded(there, tmp_path / "it.schem")

    def shapes_of(region):
        models, _, numbers, turns = region.microvoxels
        return [models[n].turned(turn) > 0 for n, turn in zip(numbers, turns, strict=True)]

    assert np.array_equal(shapes_of(build), shapes_of(there))
    assert np.array_equal(shapes_of(build), shapes_of(back))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("blocks_0", np.full((1, 3, 2), 9, np.uint16), "a block that its meta does not list"),
        ("blocks_0", np.zeros((1, 1, 1), np.uint16), "it must be uint16"),
        ("block_entities_0", np.array([10, 0, 0, 9], np.uint8), "cannot load"),
    ],
)
def test_an_archive_with_damaged_blocks_is_refused(tmp_path, name, content, message):
    levelsmith.save(room(), tmp_path / "it.npz")
    np.savez(tmp_path / "bad.npz", **{**np.load(tmp_path / "it.npz"), name: content})
    with pytest.raises(InputError, match=message):
        load(tmp_path / "bad.npz")


@pytest.mark.parametrize("game", GAMES)
def test_a_gate_has_a_block_of_its_keys_colour(game):
    colors = ["red", "blue", "yellow", "purple", "green", "orange", "cyan", "magenta", "white"]
    theme, block_map, names = load_theme("crypt"), BlockMap(game), []
    for color in [*colors, "teal", "pink", "bronze"]:
        gate = theme.gate(item_color(Palette([]), f"{color}_key"))
        [name] = {block_map.prop(piece.model, GATE_HOST)[0].name for piece in gate.pieces}
        names.append(name)
    assert len(set(names)) == 12
    assert "yellow" in names[2]
    assert names[4] in ("wool:green", "minecraft:lime_concrete")
