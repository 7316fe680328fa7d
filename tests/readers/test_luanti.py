"""A real Luanti server places our files through our mod, and says what it then holds."""

import numpy as np
import pytest

import levelsmith
from levelsmith import dungeon
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.blocks.build import Build
from levelsmith.voxel.blocks import GameBlock, region_of_blocks
from levelsmith.voxel.blocks.catalog import catalog, packaged_text
from levelsmith.voxel.blocks.describing import describe
from tests.export.voxels.blocks import samples
from tests.export.voxels.keep import LADDER, QUEST, keep
from tests.export.voxels.samples import small_tomb
from tests.readers.luanti_server import node_lines, serve
from tests.voxel.blocks.builds import every_block

# Each distinct node is described once, by the game's own functions. Cells are 16-bit indices.
READ_BACK = """
local function read_back(lo, hi)
  local map = VoxelManip(lo, hi)
  local first, last = map:get_emerged_area()
  local area = VoxelArea:new({MinEdge = first, MaxEdge = last})
  local content, param2, light = map:get_data(), map:get_param2_data(), map:get_light_data()
  local nodes, numbers = {}, {}
  local cells, lights = io.open(world .. "/cells", "wb"), io.open(world .. "/lights", "wb")
  for i in area:iterp(lo, hi) do
    local key = content[i] * 256 + param2[i]
    if not numbers[key] then
      local name = minetest.get_name_from_content_id(content[i])
      local node = minetest.registered_nodes[name]
      local to_dir = minetest[node.paramtype2 .. "_to_dir"]
      numbers[key] = string.char(#nodes % 256, math.floor(#nodes / 256))
      table.insert(nodes, {
        name = name, param2 = param2[i], solid = node.walkable, back = to_dir and to_dir(param2[i]),
        falls = node.groups.falling_node ~= nil,
      })
    end
    cells:write(numbers[key])
    lights:write(string.char(light[i]))
  end
  cells:close()
  lights:close()
  return {nodes = nodes, lo = lo, hi = hi}
end
"""
PLACE_BY_FUNCTION = """
assert(levelsmith.place(world .. "/schems/it.mts", vector.new(7, 3, -20), function(placed, lo, hi)
  assert(placed, lo)
  local found = read_back(lo, hi)
  local chest = minetest.find_nodes_in_area(lo, vector.new(hi.x, lo.y + 40, hi.z), "default:chest")
  found.chest_slots = minetest.get_meta(chest[1]):get_inventory():get_size("main")
  answer(found)
end))
"""
PLACE_AND_READ = """
assert(levelsmith.place(world .. "/schems/it.mts", vector.new(7, 3, -20), function(placed, lo, hi)
  assert(placed, lo)
  answer(read_back(lo, hi))
end))
"""
PLACE_BY_COMMAND = """
local command, refusals = minetest.registered_chatcommands.levelsmith.func, {}
local bad = {"lost 0,0,0", "cut 0,0,0", "foreign 0,0,0", "it 31000,0,0", "../it 0,0,0"}
for _, text in ipairs(bad) do
  local started, problem = command("admin", text)
  table.insert(refusals, {started, problem or "usage"})
end
function minetest.chat_send_player(_, message)
  local lo = vector.new(100 - 3, -20 - 2, 30 - 5)
  local found = read_back(lo, vector.offset(lo, 16, 8, 10))
  found.message, found.refusals = message, refusals
  answer(found)
end
assert(command("admin", "it.mts 100,-20,30"))
"""
# Since 5.11 the game throws when the mapblocks of one placement hold over 150 million nodes. That
# many are too slow for a test, so each call is held to the side of a cube of that volume.
PLACE_WITHIN_THE_LIMIT = """
local function check(lo, hi)
  for _, axis in ipairs({"x", "y", "z"}) do
    local side = 16 * (math.floor(hi[axis] / 16) - math.floor(lo[axis] / 16) + 1)
    assert(side ^ 3 <= 150e6, "Area volume exceeds allowed value of 150000000")
  end
end
local at_once, on_vmanip = minetest.place_schematic, minetest.place_schematic_on_vmanip
function minetest.place_schematic(lo, path, ...)
  check(lo, vector.add(lo, vector.subtract(minetest.read_schematic(path, {}).size, 1)))
  return at_once(lo, path, ...)
end
function minetest.place_schematic_on_vmanip(map, ...)
  check(map:get_emerged_area())
  return on_vmanip(map, ...)
end
assert(levelsmith.place(world .. "/schems/it.mts", vector.new(-301, -7, 9), function(placed, lo, hi)
  assert(placed, lo)
  answer(read_back(lo, hi))
end))
"""
PLACE_OVER_AN_OLDER_FILE = """
local path, here = world .. "/schems/it.mts", vector.new(0, 0, 0)
local newer = io.open(path, "rb"):read("*a")
minetest.safe_file_write(path, io.open(world .. "/older.mts", "rb"):read("*a"))
assert(levelsmith.place(path, here, function()
  minetest.safe_file_write(path, newer)
  assert(levelsmith.place(path, here, function(_, lo, hi) answer(read_back(lo, hi)) end))
end))
"""
PLACE_PLAINLY = """
assert(levelsmith.place(world .. "/schems/it.mts", vector.new(0, 0, 0), function(_, lo, hi)
  answer(read_back(lo, hi))
end))
"""
SHORT_NAMES = {
    "desert_stone": "granite",
    "stone_with_gold": "gold",
    "water_source": "water",
    "lava_source": "lava",
    "sandstone": "steady sand",
    "glass": "water dam",
    "obsidian": "lava dam",
}
ROLES = {
    "default:water_source": "water",
    "default:lava_source": "lava",
    "default:stone_with_gold": "gold",
    "default:bronzeblock": "vault_door",
    "levelsmith:cracked_slab": "hatch",
}


def placed(world, region, script, mapgen="singlenode", **options):
    """The server's answer, with its cells in our axes."""
    (world / "schems").mkdir(exist_ok=True)
    levelsmith.save(region, world / "schems/it.mts", **options)
    found = serve(world, READ_BACK + script, mapgen)
    height, depth, width = region.voxels.shape
    for name, dtype in ("cells", "<u2"), ("lights", "u1"):
        values = np.fromfile(world / name, dtype).reshape(depth, height, width)
        found[name] = values[::-1].transpose(1, 0, 2)
    return found


def names_of(found):
    return np.array([node["name"] for node in found["nodes"]])[found["cells"]]


def way_of(node, sign=1):
    """The compass point of a node's back, or with -1 of its front. North is +z in Luanti."""
    return samples.COMPASS[sign * node["back"]["x"], -sign * node["back"]["z"]]


def test_the_command_places_a_lopsided_volume_in_solid_ground_and_refuses_bad_files(tmp_path):
    region, expected = samples.lopsided()
    (tmp_path / "schems").mkdir()
    (tmp_path / "map.toml").write_text('[luanti.materials]\ngold = "absent:ore"')
    levelsmith.save(region, tmp_path / "schems/foreign.mts", block_map=tmp_path / "map.toml")
    (tmp_path / "schems/cut.mts").write_bytes((tmp_path / "schems/foreign.mts").read_bytes()[:400])
    found = placed(tmp_path, region, PLACE_BY_COMMAND, "v7")
    names = [node["name"].removeprefix("default:") for node in found["nodes"]]
    names = [
        f"torch {way_of(node, -1)}" if name == "torch_wall" else SHORT_NAMES.get(name, name)
        for name, node in zip(names, found["nodes"], strict=True)
    ]
    assert (np.array(names, object)[found["cells"]] == expected).all()
    assert found["message"] == "Placed it.mts."
    causes = "Cannot read", "is damaged", "no node absent:ore", "edge of the map", "usage"
    for (started, problem), cause in zip(found["refusals"], causes, strict=True):
        assert not started
        assert cause in problem


def test_a_dungeon_arrives_whole(tmp_path):
    crypt = dungeon.create_world(7).whole()
    found = placed(tmp_path, crypt, PLACE_AND_READ)
    build = Build(crypt, BlockMap("luanti"))
    written = [(block.name, block.param2) for block in build.blocks]
    numbers = np.array([written.index((node["name"], node["param2"])) for node in found["nodes"]])
    assert (numbers[found["cells"]] == build.ids).all()
    is_solid = np.array([node["solid"] for node in found["nodes"]])[found["cells"]]
    for room in (marker for marker in crypt.markers if marker.kind == "room"):
        y, z, x = crypt.index(room.position)
        assert is_solid[y - 1 : y + 2, z, x].tolist() == [True, False, False]


def test_a_tomb_arrives_whole_lit_and_playable(tmp_path):
    tomb = small_tomb()
    found = placed(tmp_path, tomb, PLACE_BY_FUNCTION, "singlenode")
    nodes, cells = found["nodes"], found["cells"]
    build = Build(tomb, BlockMap("luanti"))
    written = [(block.name, block.param2) for block in build.blocks]
    numbers = np.array([written.index((node["name"], node["param2"])) for node in nodes])
    assert (numbers[cells] == build.ids).all()

    for marker in tomb.markers:
        y, z, x = at = tomb.index(marker.position)
        if marker.kind == "entrance":
            assert (found["lo"]["x"] + x, found["lo"]["y"] + y, found["hi"]["z"] - z) == (7, 3, -20)
        if marker.kind == "torch":
            assert nodes[cells[at]]["name"] == "default:torch_wall"
            assert way_of(nodes[cells[at]], -1) == samples.COMPASS[marker.facing]
            assert found["lights"][y, z + marker.facing[1], x + marker.facing[0]] >> 4 >= 11
        if marker.kind == "brazier":
            assert found["lights"][y + 1, z, x] >> 4 == 14
        if marker.kind == "burial_chamber":
            assert found["lights"][at] & 15 == found["lights"][at] >> 4, "daylight in the depths"
    for where, way, rise in samples.flights(tomb):
        steps = [nodes[n] for n in cells[where].ravel() if "stairs:stair" in nodes[n]["name"]]
        assert [way_of(step) for step in steps] == [way] * rise
    solid, falls = (np.array([node[key] for node in nodes])[cells] for key in ("solid", "falls"))
    assert solid[:-1][falls[1:]].all()
    assert found["chest_slots"] == 32

    kinds = [ROLES.get(node["name"], "solid" if node["solid"] else "air") for node in nodes]
    for fallen in False, True:
        assert samples.walk_problems(tomb, cells, kinds, fallen) == []


@pytest.mark.parametrize("shape", [(600, 3, 5), (3, 600, 5), (3, 5, 1100)])
def test_a_large_file_is_placed_in_parts_that_todays_game_takes(tmp_path, shape):
    voxels = np.random.default_rng(5).integers(0, 3, shape)
    found = placed(tmp_path, samples.region_of(voxels), PLACE_WITHIN_THE_LIMIT)
    names = np.array(["air", "default:desert_stone", "default:stone_with_gold"])
    assert (names_of(found) == names[voxels]).all()


def test_a_file_that_is_exported_again_is_read_again(tmp_path):
    levelsmith.save(samples.region_of(np.full((2, 2, 2), 2)), tmp_path / "older.mts")
    found = placed(tmp_path, samples.region_of(np.ones((2, 2, 2))), PLACE_OVER_AN_OLDER_FILE)
    assert (names_of(found) == "default:desert_stone").all()


def test_a_game_may_lack_the_nodes_of_materials_that_are_not_there(tmp_path):
    (tmp_path / "map.toml").write_text('[luanti.materials]\ngold = "absent:ore"')
    region = samples.region_of(np.ones((2, 2, 2)))
    found = placed(tmp_path, region, PLACE_PLAINLY, block_map=tmp_path / "map.toml")
    assert (names_of(found) == "default:desert_stone").all()


def test_the_game_has_every_node_that_we_list(tmp_path):
    ours = {line for line in packaged_text("luanti_blocks.txt").splitlines() if line[0] != "#"}
    assert ours <= set(node_lines(tmp_path))


def test_a_hand_built_level_has_its_gate_its_pickups_and_a_ladder_on_the_wall(tmp_path):
    region = keep()
    found = placed(tmp_path, region, PLACE_PLAINLY)
    nodes = np.array(found["nodes"], object)[found["cells"]]
    assert nodes[region.index(QUEST.gates[0].lo)]["name"] == "wool:red"
    for pickup in QUEST.pickups:
        node = nodes[region.index(pickup.position)]
        assert (node["name"], node["solid"]) == ("levelsmith:pickup", False)
    rungs = nodes[LADDER.slices(region.origin)].ravel()
    assert {(node["name"], way_of(node)) for node in rungs} == {("default:ladder_wood", "east")}


DESCRIBE_NODES = """
local nodes = {}
for name, node in pairs(minetest.registered_nodes) do
  nodes[name] = {solid = node.walkable, climbable = node.climbable, light = node.light_source}
end
answer(nodes)
"""
# The game turns clockwise, so its three quarter turns are our one. Constructors are taken away,
# since some change their node.
PLACE_TURNED_AND_TURN_IN_THE_GAME = """
for _, node in pairs(minetest.registered_nodes) do rawset(node, "on_construct", nil) end
assert(levelsmith.place(world .. "/schems/it.mts", vector.new(0, 0, 0), function(_, lo, hi)
  local found, map = read_back(lo, hi), VoxelManip(lo, hi)
  local our_nodes, our_param2 = map:get_data(), map:get_param2_data()
  minetest.place_schematic_on_vmanip(map, lo, world .. "/unturned.mts", "270", nil, true)
  local nodes, param2 = map:get_data(), map:get_param2_data()
  found.differing = 0
  for i = 1, #nodes do
    if nodes[i] ~= our_nodes[i] or param2[i] ~= our_param2[i] then
      found.differing = found.differing + 1
    end
  end
  answer(found)
end))
"""


def test_each_node_is_to_the_walker_what_it_is_in_the_game(tmp_path):
    nodes = serve(tmp_path, DESCRIBE_NODES)
    for name in catalog("luanti"):
        form, material, _ = describe(GameBlock("luanti", name))
        assert material.light == nodes[name]["light"] or form in ("lava", "unseen"), name
        # These open, or are so thin or small that a player walks over them.
        if form not in ("door", "trapdoor", "gate", "carpet"):
            assert (material.kind == "solid") == nodes[name]["solid"], name
            assert (material.kind == "ladder") == nodes[name]["climbable"], name


@pytest.mark.parametrize(("turn", "agrees"), [(1, True), (3, False)])
def test_a_build_turns_as_the_game_turns_it(tmp_path, turn, agrees):
    build = every_block("luanti")
    levelsmith.save(build, tmp_path / "unturned.mts")
    found = placed(tmp_path, build.turned(turn), PLACE_TURNED_AND_TURN_IN_THE_GAME)
    assert (found["differing"] == 0) == agrees


def test_minecrafts_stairs_and_torches_face_the_same_way_in_luanti(tmp_path):
    ways = ["north", "east", "south", "west"]
    kinds = ["oak_stairs[half=bottom,", "oak_stairs[half=top,", "oak_door[", "wall_torch["]
    names = [f"{kind}facing={way}]" for kind in kinds for way in ways]
    build = region_of_blocks("minecraft", names, np.arange(16).reshape(1, 4, 4))
    found = placed(tmp_path, build, PLACE_PLAINLY)
    *rows, torches = np.array(found["nodes"], object)[found["cells"]][0]
    for row in rows:
        assert [way_of(node) for node in row] == ways
    assert [way_of(node, -1) for node in torches] == ways


def test_the_mod_names_every_node_and_mod_that_the_game_lacks(tmp_path):
    names = ["cottages:bench", "default:stone", "cottages:table", "ropes:rope"]
    (tmp_path / "schems").mkdir()
    build = region_of_blocks("luanti", names, np.arange(4).reshape(1, 1, 4))
    levelsmith.save(build, tmp_path / "schems/it.mts")
    script = 'answer({levelsmith.place(world .. "/schems/it.mts", vector.new(0, 0, 0))})'
    started, problem = serve(tmp_path, script)
    assert not started
    assert "cottages:bench, cottages:table, ropes:rope" in problem
    assert "(cottages, ropes)" in problem
