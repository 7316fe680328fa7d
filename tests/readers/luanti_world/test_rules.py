"""The runtime on a real server, played by puppets."""

import dataclasses
import json
import shutil
from pathlib import Path

import numpy as np

from benchmarks.luanti import GAME
from levelsmith import dungeon, pyramid
from levelsmith.export.voxels.luanti.nodes import NodeSet
from levelsmith.export.voxels.luanti.rules import level_files
from levelsmith.export.voxels.luanti.world import MOD
from levelsmith.quest import Gate, Pickup, Quest, Survey, check, route, winning_play
from levelsmith.quest.routes import walk_of
from levelsmith.quest.veins import ore_of
from levelsmith.voxel import Box, Material, Palette, Region
from tests.export.voxels.keep import PALETTE, QUEST, RED_DOOR, SLATE, keep
from tests.readers.luanti_world.running import ask, cells_in, unpacked

CASES = json.loads((Path(__file__).parents[2] / "fixtures/gates.json").read_text())["cases"]

RUN_THE_CASES = """
local alpha, outcomes = join("Alpha"), {}
for number, case in ipairs(given.cases) do
  local within = runtime.play(case.level, vector.new(100 * number, 0, 0))
  outcomes[number] = {}
  for index, step in ipairs(case.steps) do
    alpha:stand(step.cell, within)
    if step.action == "use" then alpha:punch_node(vector.offset(step.cell, 0, -9, 0), within) end
    if step.action == "take" and within.level.pickups[step.pickup].source ~= "vein" then
      runtime.pickups.take(within, step.pickup, alpha)
    end
    for _, ore in ipairs(within.level.ore) do
      for _ = 1, ore.vein == step.pickup and 3 or 0 do alpha:punch_node(ore.cell, within) end
    end
    local opened = {}
    for gate in ipairs(within.level.gates) do opened[gate] = within.state.opened[gate] or false end
    outcomes[number][index] = {opened = opened, held = table.copy(within.state.items)}
  end
end
return outcomes
"""


def level_of(case):
    """Open air with the case's gates. Its pickups and ore lie out of the way."""
    box, corner = Box((-30, -12, -30), (30, 20, 30)), (-29, 14, -29)
    gates = [Gate(**each | {"lo": (*each["lo"],), "hi": (*each["hi"],)}) for each in case["gates"]]
    pickups = [
        Pickup(**each, position=(6 * n - 20, 16, -25), code="any" * (each["source"] == "puzzle"))
        for n, each in enumerate(case["pickups"])
    ]
    voxels = np.zeros(box.shape, np.uint8)
    voxels[box.layers(17, 19).slices(box.lo)][:, :8, :40] = any(p.source == "vein" for p in pickups)
    about = {"quest": Quest(corner, (-28, 14, -29), gates, pickups).as_json()}
    about["quest"]["body"] = {"height": case["height"]}
    return Region.holding(box, voxels, Palette([Material("ore", "#f6c62f", drops="gold")]), about)


def test_the_gate_rule_is_that_of_the_shared_fixture(tmp_path):
    world, cases = unpacked(keep(), tmp_path), []
    for number, case in enumerate(CASES):
        region, ids = level_of(case), ["", *(each["id"] for each in case["pickups"])]
        for path, content in level_files(f"case{number}", region, NodeSet(MOD)).items():
            (world / "worldmods" / MOD / path).write_bytes(content)
        steps = [
            step | {"cell": cells_in(region, [step["at"]])[0], "pickup": ids.index(step["pickup"])}
            for step in case["steps"]
        ]
        cases.append({"level": f"case{number}", "steps": steps})
    for case, outcomes in zip(CASES, ask(world, RUN_THE_CASES, cases=cases), strict=True):
        for step, outcome in zip(case["steps"], outcomes, strict=True):
            gates = zip(case["gates"], outcome["opened"], strict=True)
            assert {gate["id"] for gate, is_open in gates if is_open} == {*step["opened"]}, case
            held = {item: count for item, count in (outcome["held"] or {}).items() if count}
            assert held == {each["item"]: each["count"] for each in step["held"]}, case


def test_a_party_shares_its_keys_and_keeps_them_over_a_death_and_a_restart(tmp_path):
    region = keep()
    world, way = unpacked(region, tmp_path), cells_in(region, route(Survey(region)))
    [key, door] = cells_in(region, [QUEST.pickups[0].position, (0, -2, 0)])
    to_door = cells_in(region, [(x, -2, 0) for x in range(-3, 2)])
    first = """
    generate_the_level()
    local alpha, beta = join("Alpha"), join("Beta")
    local stopped, read = beta:walk(given.to_door), beta:reads()
    beta:stand(run.level.start)
    alpha:stand(given.key)
    alpha:die()
    local woke = runtime.visit_of(alpha).cell
    return {stopped = stopped, read = read, woke = woke, then_read = beta:reads()}
    """
    before = ask(world, first, key=key, to_door=to_door)
    assert before["stopped"] == door
    assert "Needs the red key" in before["read"]
    assert "Red key" in before["then_read"]
    assert [before["woke"]] == cells_in(region, [QUEST.start])

    second = """
    generate_the_level()
    local beta, cy = join("Beta"), join("Cy")
    local stopped = beta:walk(given.to_door) or beta:walk(given.way)
    return {stopped = stopped, coins = run.state.items.coin, read = cy:reads()}
    """
    after = ask(world, second, to_door=to_door, way=way)
    assert "stopped" not in after
    assert after["coins"] == 0
    assert "You have won" in after["read"]


def two_doors_over_a_drop():
    """A small key lies on each side of a drop. Above are two closets, and below is the goal."""
    box = Box((0, 0, 0), (14, 8, 7))
    voxels = np.full(box.shape, SLATE, np.uint8)
    above, below = Box((1, 5, 1), (7, 7, 2)), Box((6, 1, 1), (13, 3, 2))
    closets = [Box((x, 5, 2), (x + 1, 7, 5)) for x in (2, 4)]
    for air in (above, below, Box((6, 1, 1), (7, 7, 2)), *closets):
        voxels[air.slices(box.lo)] = 0
    doors = [((2, 5, 2), (3, 7, 3)), ((4, 5, 2), (5, 7, 3)), ((10, 1, 1), (11, 3, 2))]
    gates = [Gate(lo=lo, hi=hi, needs="small_key", consumes=True) for lo, hi in doors]
    for gate in gates:
        voxels[gate.box.slices(box.lo)] = RED_DOOR
    keys = [Pickup(position=cell, item="small_key") for cell in ((3, 5, 1), (8, 1, 1))]
    quest = Quest((1, 5, 1), (12, 1, 1), gates, keys)
    return Region.holding(box, voxels, PALETTE, {"quest": quest.as_json()})


def test_the_key_from_under_a_drop_cannot_be_wasted_above_it(tmp_path):
    region = two_doors_over_a_drop()
    assert check(region).ok
    script = """
    generate_the_level()
    local alpha = join("Alpha")
    alpha:walk(given.keys)
    alpha:die()
    local stopped = {first = alpha:walk(given.first), second = alpha:walk(given.second)}
    local read = alpha:reads()
    stopped.below = alpha:walk(given.below)
    return {stopped = stopped, read = read, won = run.state.won}
    """
    walks = {
        "keys": [(3, 5, 1), (8, 1, 1)],
        "first": [(2, 5, 1), (2, 5, 2)],
        "second": [(4, 5, 1), (4, 5, 2)],
        "below": [(x, 1, 1) for x in range(9, 13)],
    }
    walks = {name: cells_in(region, cells) for name, cells in walks.items()}
    outcome = ask(unpacked(region, tmp_path), script, **walks)
    assert outcome["stopped"] == {"second": walks["second"][1]}
    assert "Not yet: your party needs that for another gate" in outcome["read"]
    assert outcome["won"]


def test_in_minetest_game_nothing_is_dug_or_built_and_text_stays_text(tmp_path):
    title = 'K\x1b(c@red)]]..os.exit()--"\n\u00e9\ud800'
    item = 'a"]] \x1b(c@red)\u00e9'
    quest = dataclasses.replace(
        QUEST,
        gates=[dataclasses.replace(QUEST.gates[0], needs=item), *QUEST.gates[1:]],
        pickups=[dataclasses.replace(QUEST.pickups[0], item=item), *QUEST.pickups[1:]],
    )
    region = dataclasses.replace(keep(), about={"title": title, "quest": quest.as_json()})
    world = unpacked(region, tmp_path)
    shutil.rmtree(world / "game")
    shutil.copytree(GAME, world / "game")
    script = """
    generate_the_level()
    local alpha = join("Alpha")
    local greeting, floor = alpha:reads(), run:in_world(vector.offset(run.level.start, 0, -1, 0))
    minetest.node_dig(floor, minetest.get_node(floor), alpha)
    local above = vector.offset(floor, 0, 1, 0)
    local aim = {type = "node", under = floor, above = above}
    minetest.item_place_node(ItemStack("default:dirt"), alpha, aim)
    local built = minetest.get_node(above).name
    tnt.boom(above, {radius = 2})
    local found = {minetest.get_node(floor).name, built}
    alpha:stand(given.key)
    local holding = alpha:reads()
    alpha:walk(given.way)
    return {greeting = greeting, holding = holding, found = found, won = run.state.won}
    """
    [key], way = cells_in(region, [QUEST.pickups[0].position]), route(Survey(region))
    outcome = ask(world, script, key=key, way=cells_in(region, way))
    assert outcome["found"] == [f"{MOD}:slate", "air"]
    assert 'K (c@red)]]..os.exit()--" \u00e9' in outcome["greeting"]
    assert 'A"]] (c@red)\u00e9' in outcome["holding"]
    assert outcome["won"]


FIGHT_THE_BOSS = """
generate_the_level()
local data, seen = run.level.bosses[1], {}
minetest.forceload_block(run:in_world(data.cell), true)
minetest.forceload_block(run:feet_in(data.cell), true)
local alpha = join("Alpha")
repeat
  wait(0.1)
  assert(runtime.now < 20, "the boss never came")
  alpha:stand(vector.offset(data.cell, 1, 0, 0))
until runtime.figures.shown(run, data)
local boss = runtime.figures.shown(run, data)
local sword = alpha:get_wielded_item():get_tool_capabilities()
local function fight_until(is_over)
  repeat
    tick()
    boss:on_step()
    boss:on_punch(alpha, 1, sword)
    assert(runtime.now < 300, boss.doing)
  until is_over()
end
fight_until(function() return boss.doing == "warning" end)
seen.at_first = boss.health / data.health
fight_until(function() return boss.health < data.health / 2 end)
alpha:stand(vector.offset(data.room.lo, -1, 0, 0))
tick(40)
boss:on_step()
seen.when_left, seen.wounds = boss.health / data.health, alpha.wounds
seen.opened_before = count(run.state.opened)
alpha:stand(vector.offset(data.cell, 1, 0, 0))
fight_until(function() return run.state.taken[data.pickup] end)
tick(10)
seen.opened, seen.is_back = count(run.state.opened), runtime.figures.shown(run, data) and true
return seen
"""


def test_a_boss_hurts_heals_when_left_and_opens_its_gate_as_it_falls(tmp_path):
    world = dungeon.create_world(seed=7, settings={"rooms": 7, "floors": 1, "locks": 2})
    seen = ask(unpacked(world, tmp_path), FIGHT_THE_BOSS)
    assert seen.pop("wounds") > 0
    assert seen == {"at_first": 1, "when_left": 1, "opened_before": 0, "opened": 1}


WIN_THE_TOMB = """
generate_the_level()
local alpha, seen = join("Alpha"), {}
seen.stopped, seen.read = alpha:walk(given.straight), alpha:reads()
for _, vein in ipairs(given.veins) do
  assert(not alpha:walk(vein.way))
  for _, cell in ipairs(vein.ore) do
    for _ = 1, 4 do alpha:punch_node(cell) end
  end
end
seen.mined = run.state.items.gold
assert(not alpha:walk(given.rest))
seen.left, seen.won = run.state.items.gold, run.state.won

table.sort(run.level.chests, function(a, b)
  return (a.is_rifled and 0 or a.depth) > (b.is_rifled and 0 or b.depth)
end)
alpha:punch_node(run.level.chests[1].cell)
local coins = run.state.coins
alpha:punch_node(run.level.chests[1].cell)
seen.coins, seen.sword = {coins, run.state.coins}, runtime.sword_of(alpha)

local slab = run.level.covers[1][1]
seen.slab = {is_solid(slab)}
alpha:stand(vector.offset(slab, 0, 1, 0))
wait(0.5)
seen.slab[2] = is_solid(slab)
return seen
"""


def tomb_walks(region):
    """The straight way to the goal, and the winning play's way by its veins."""
    survey = Survey(region)
    play, ore = winning_play(survey), ore_of(region, survey.quest.pickups)
    cells, veins = walk_of(survey, play, survey.quest.goal), []
    for step in (step for step in play if step.id in ore):
        arrival = cells.index(step.cell)
        way, cells = cells[: arrival + 1], cells[arrival:]
        veins.append({"way": cells_in(region, way), "ore": cells_in(region, ore[step.id])})
    straight = cells_in(region, route(survey))
    return {"straight": straight, "veins": veins, "rest": cells_in(region, cells)}


def test_a_tomb_is_won_with_gold_and_has_loot_and_covers(tmp_path):
    world = pyramid.create_world(seed=7)
    region = world.region(*world.whole_box)
    [door] = [gate for gate in world.quest.gates if gate.consumes]
    walks = tomb_walks(region)
    seen = ask(unpacked(region, tmp_path), WIN_THE_TOMB, **walks)
    assert seen["stopped"] in cells_in(region, door.box.cells())
    assert f"Needs {door.count} gold (you have 0)" in seen["read"]
    assert seen["mined"] == sum(len(vein["ore"]) for vein in walks["veins"])
    assert seen["left"] == seen["mined"] - door.count
    assert seen["won"]
    assert seen["coins"][0] == seen["coins"][1] > 20
    assert seen["sword"] == 3
    assert seen["slab"] == [True, False]
