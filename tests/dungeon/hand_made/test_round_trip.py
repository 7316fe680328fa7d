"""A room or a piece of furniture comes back to its own game block for block, in every turn.

The files are written and read by code that is not Levelsmith's, and so is each block's turn.
"""

import itertools
import struct
import zlib

import numpy as np
import pytest

import levelsmith
from levelsmith import dungeon
from tests.themes.hand_made import made_builds as made
from tests.voxel.files import writers

ANTICLOCKWISE = ["south", "east", "north", "west"]
# Luanti's param2 for a node that turns about y, and for one on a wall, in the same order.
FACEDIRS, WALLS = [2, 1, 0, 3], [5, 2, 4, 3]
SEEDS = range(40)


def minecraft_room(turn=0):
    def facing(way):
        return f"facing={ANTICLOCKWISE[(ANTICLOCKWISE.index(way) + turn) % 4]}"

    blocks = made.passage_room()
    blocks[0, 1, 1] = "minecraft:gold_ore"
    blocks[1, 6, 1] = (
        f"minecraft:oak_stairs[{facing('west')},half=bottom,shape=straight,waterlogged=false]"
    )
    blocks[3, 1, 5] = f"minecraft:wall_torch[{facing('south')}]"
    blocks[1, 6, 7] = f"minecraft:chest[{facing('north')},type=single,waterlogged=false]"
    blocks[4, 3, 1:-1] = f"minecraft:oak_log[axis={'xz'[turn % 2]}]"
    for y, half in enumerate(("lower", "upper"), 1):
        state = f"{facing('south')},half={half},hinge=left,open=false,powered=false"
        blocks[y, 0, 2] = f"minecraft:oak_door[{state}]"
    return np.rot90(blocks, turn, axes=(1, 2))


def luanti_room(turn=0):
    """Each node as its name, a space and its param2."""
    blocks = np.where(made.passage_room() == made.AIR, "air 0", "default:cobble 0").astype(object)
    blocks[0, 1, 1] = "default:stone_with_mese 0"
    blocks[1, 6, 1] = f"stairs:stair_wood {FACEDIRS[(3 + turn) % 4]}"
    blocks[3, 1, 5] = f"default:torch_wall {WALLS[(2 + turn) % 4]}"
    blocks[1, 6, 7] = f"default:chest {FACEDIRS[turn]}"
    blocks[1, 0, 2] = f"doors:door_wood_a {FACEDIRS[turn]}"
    blocks[2, 0, 2] = f"doors:hidden {FACEDIRS[turn]}"
    return np.rot90(blocks, turn, axes=(1, 2))


def as_mts(blocks):
    names, param2 = (np.vectorize(lambda text, n=n: text.split()[n])(blocks) for n in (0, 1))
    return writers.mts(names.astype(object), param2=param2.astype(int))


def read_mts(path, node):
    data = path.read_bytes()
    width, height, depth = struct.unpack_from(">3H", data, 6)
    at, names = 14 + height, []
    for _ in range(struct.unpack_from(">H", data, at - 2)[0]):
        length = struct.unpack_from(">H", data, at)[0]
        names.append(data[at + 2 : at + 2 + length].decode())
        at += 2 + length
    nodes, count = zlib.decompressobj().decompress(data[at:]), width * height * depth
    ids, param2 = np.frombuffer(nodes, ">u2", count), np.frombuffer(nodes, "u1", count, 3 * count)
    texts = [f"{names[number]} {byte}" for number, byte in zip(ids, param2, strict=True)]
    return np.array(texts, object).reshape(depth, height, width).transpose(1, 0, 2)[:, ::-1]


def read_schem(path, node):
    found = node("read_schem.js", path, path.with_suffix(".cells"))
    ids = np.fromfile(path.with_suffix(".cells"), np.uint16)
    texts = []
    for block in found["palette"]:
        state = ",".join(f"{k}={str(v).lower()}" for k, v in sorted(block["state"].items()))
        texts.append(f"minecraft:{block['name']}" + (f"[{state}]" if state else ""))
    return np.array(texts, object)[ids.reshape([found["size"][axis] for axis in "yzx"])]


def turns_found(blocks, make, landmark):
    """For each copy of the landmark, the turn in which the whole build lies round it, or None."""
    found = []
    for cell in np.argwhere(blocks == landmark):
        matches = None
        for turn in range(4):
            expected = make(turn)
            lo = cell - np.argwhere(expected == landmark)[0]
            there = blocks[tuple(map(slice, lo, lo + expected.shape))]
            matches = turn if np.array_equal(there, expected) else matches
        found.append(matches)
    return found


@pytest.mark.parametrize(
    ("ending", "make", "write", "read"),
    [("schem", minecraft_room, made.schem, read_schem), ("mts", luanti_room, as_mts, read_mts)],
)
@pytest.mark.parametrize("stands", ["walled", "hall"])
def test_a_room_comes_back_in_all_four_turns(tmp_path, node, ending, make, write, read, stands):
    text = f'[kinds.own]\nfile = "own.{ending}"\nexactly = 6\nstands = "{stands}"\n'
    text += "torches = false\ncreatures = 0\nloot = 0"
    theme = made.theme_with(tmp_path, text, **{f"own_{ending}": write(make())})
    names = [f"room_{number}" for number in range(8)]
    links = [{"from": one, "to": other} for one, other in itertools.pairwise(names)]
    flow = {"start": names[0], "goal": names[-1], "rooms": [{"name": n} for n in names]}
    turns = set()
    for seed in SEEDS:
        world = dungeon.create_world(seed, {"floors": 1}, flow=flow | {"links": links}, theme=theme)
        levelsmith.save(world.whole(), tmp_path / f"dungeon.{ending}")
        found = turns_found(read(tmp_path / f"dungeon.{ending}", node), make, make()[0, 1, 1])
        assert len(found) == 6
        assert None not in found
        turns.update(found)
        if len(turns) == 4:
            break
    assert len(turns) == 4


def test_a_piece_of_furniture_comes_back_in_all_four_turns(tmp_path, node):
    def desk(turn=0):
        state = f"facing={ANTICLOCKWISE[(2 + turn) % 4]},half=top,shape=straight,waterlogged=false"
        blocks = [[["minecraft:gold_ore", f"minecraft:oak_stairs[{state}]"]]]
        return np.rot90(np.array(blocks, object), turn, axes=(1, 2))

    text = 'furniture = [{ at = "walls", props = "desk" }]\nprops.desk.file = "desk.schem"'
    theme = made.theme_with(tmp_path, text, desk_schem=desk())
    levelsmith.save(
        dungeon.create_world(1, {"rooms": 20}, theme=theme).whole(), tmp_path / "d.schem"
    )
    found = turns_found(read_schem(tmp_path / "d.schem", node), desk, "minecraft:gold_ore")
    assert set(found) == {0, 1, 2, 3}
