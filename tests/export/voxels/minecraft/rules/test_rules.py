"""The rules, played in a small interpreter of Minecraft's commands."""

import dataclasses
import json
import re

import numpy as np
import pytest
from nbtlib import parse_nbt

from levelsmith import InputError, dungeon, pyramid
from levelsmith.export.voxels.minecraft.rules import rules_for
from levelsmith.export.voxels.script import Script, script_of
from levelsmith.quest import Pickup
from levelsmith.voxel import Box, Region
from tests.export.voxels.minecraft.rules.interpreter.syntax import words_of
from tests.export.voxels.minecraft.rules.interpreter.world import Entity
from tests.export.voxels.minecraft.rules.playing import (
    BEAT,
    has_won,
    script_from,
    structures_of,
    tokens_of,
    world_of,
)
from tests.export.voxels.standing import cells_beside
from tests.fixtures.gate_cases import CASES, outcomes_of, quest_of_case
from tests.quest.levels import PALETTE, hub, plan_view, side_view

_ODD_NAME = "a\"b'c\\ $(run) §k\n@e ]} é"


@pytest.fixture(scope="module")
def crypt():
    """It has a lever, a key and a boss."""
    return script_of(dungeon.create_world(7).whole())


def with_pickup(level, **changes):
    region, quest = level
    pickups = (dataclasses.replace(quest.pickups[0], **changes), *quest.pickups[1:])
    return Script(region, dataclasses.replace(quest, pickups=pickups))


@pytest.fixture
def lair():
    world = world_of(with_pickup(plan_view("S" + "." * 30 + "b.B.G"), source="boss"))
    return world, world.join()


@pytest.mark.parametrize("count", [1, 2])
def test_a_party_wins_a_dungeon(crypt, count):
    world = world_of(crypt)
    players = [world.join((0, 200, 0)) for _ in range(count)]
    for player in players:
        assert (world.cell_of(player), player.gamemode) == (crypt.start, "adventure")
        assert any("iron_sword" in item for item in player.items)
        assert not has_won(player)
    world.win(*players)
    assert all(map(has_won, players))


def test_a_tomb_is_won_with_its_gold():
    world = world_of(script_of(pyramid.create_world(7, {"shape.height": 64}).whole()))
    player = world.join()
    world.win(player)
    assert has_won(player)


def test_turned_copies_are_won_one_by_one(crypt):
    copies = structures_of(crypt, 1, 2, 3)
    for number, copy in enumerate(copies):
        assert not copy.opened()
        player = copy.join()
        copy.win(player)
        copy.game.tick()
        assert has_won(player), number
        assert player.gamemode == "survival"
        copy.game.entities.remove(player)


def test_each_lock_refuses_a_player_with_nothing(crypt):
    world = world_of(crypt)
    player = world.join()
    for gate in (gate for gate in crypt.gates if not gate.is_secret):
        world.stand(player, cells_beside(gate, crypt)[0], BEAT)
        world.crouch(player)
        assert gate.hint in player.read
    assert not world.opened()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_shared_rule_for_gates(case):
    quest = quest_of_case(case)
    box = Box((-8, 0, -8), (12, 9, 9))
    region = Region(box, np.zeros(box.shape, np.uint8), PALETTE)
    region.voxels[0] = PALETTE.value("stone")
    for gate in quest.gates:
        region.voxels[gate.box.slices(box.lo)] = PALETTE.value("door")
    script = Script(region, quest)
    # The fixture's veins lie too close together to have ore of their own.
    script.pickups = tuple(
        dataclasses.replace(each, count=given.count, source="chest")
        if each.source == "vein"
        else each
        for each, given in zip(script.pickups, quest.pickups, strict=True)
    )
    world = world_of(script)
    player, scores = world.join(), world.game.scores["levelsmith.level.party"]
    for step, (opened, held) in zip(case["steps"], outcomes_of(case), strict=True):
        if step["action"] == "take":
            world.take(player, next(p for p in script.pickups if p.id == step["pickup"]))
        world.stand(player, step["at"])
        if step["action"] == "use":
            world.crouch(player)
        counts = {item: scores[f"#item_{n}"] for n, item in enumerate(script.items)}
        assert (world.opened(), {k: n for k, n in counts.items() if n}) == (set(opened), held)


def test_creeping_up_to_a_door_spends_no_key():
    world = world_of(script_from(plan_view("Sk...K.G", small_keys="k")))
    player = world.join()
    player.is_sneaking = True
    for x in range(5):
        world.stand(player, (x, 2, 0), BEAT)
    assert not world.opened()
    assert "Crouch at the gate to spend 1 × K" in player.read


def test_a_key_outlasts_its_item_and_its_finder():
    world = world_of(script_from(plan_view("S...k...K.G")))
    finder, friend = world.join(), world.join()
    world.stand(finder, (4, 2, 0), BEAT)
    assert tokens_of(finder) == tokens_of(friend) == 1
    dropped = Entity("minecraft:item", {"Pos": finder.nbt["Pos"]}, items=finder.items.copy())
    world.game.entities.append(dropped)
    finder.items.clear()
    world.game.tick(BEAT)
    assert tokens_of(finder) == 1
    assert dropped not in world.game.entities
    world.game.entities.remove(finder)
    world.stand(friend, (7, 2, 0))
    assert world.opened() == {"gate_1"}


def test_an_item_alone_opens_nothing():
    first, second = structures_of(script_from(plan_view("S...k...K.G")), 0, 1)
    player = first.join()
    first.stand(player, (4, 2, 0), BEAT)
    second.stand(player, (0, 2, 0))
    second.stand(player, (7, 2, 0), BEAT)
    assert not second.opened()
    assert not tokens_of(player)


def test_a_lever_s_gate_that_was_not_loaded_opens_when_it_is_reached():
    world = world_of(with_pickup(plan_view("Sl" + "." * 20 + "L.G"), source="lever"))
    player = world.join()
    world.game.is_loaded = lambda position: position[0] < world.offset[0] + 16
    world.take(player, world.script.pickups[0])
    assert not world.opened()
    world.game.is_loaded = lambda position: True
    world.stand(player, (21, 2, 0))
    assert world.opened() == {"gate_1"}


def test_nothing_is_taken_through_a_gate():
    world = world_of(with_pickup(plan_view("S.Ll.G"), source="lever"))
    player = world.join()
    world.game.blocks[world.placed((3, 2, 0))] = "minecraft:lever[powered=true]"
    world.stand(player, (1, 2, 0), BEAT)
    assert not world.opened()


def test_a_boss_that_vanishes_comes_back_and_gives_nothing(lair):
    world, player = lair
    world.game.tick(BEAT)
    assert not world.bosses()
    world.stand(player, (27, 2, 0), 3 * BEAT)
    [boss] = world.bosses()
    world.game.entities.remove(boss)
    world.game.tick(BEAT)
    world.game.entities.append(boss)
    world.game.tick(BEAT)
    [boss] = world.bosses()
    assert not world.opened()
    world.game.slay(player, boss)
    world.game.tick(2 * BEAT)
    assert (world.opened(), world.bosses(), world.game.bars) == ({"gate_1"}, [], {})


def test_a_boss_keeps_to_its_lair_and_so_does_its_bar(lair):
    world, player = lair
    world.stand(player, (27, 2, 0), 2 * BEAT)
    [boss] = world.bosses()
    boss.nbt |= {"Health": 31.5, "Pos": world.feet((2, 2, 0))}
    world.game.tick(BEAT)
    [bar] = world.game.bars.values()
    assert (bar["name"], bar["value"], bar["players"]) == (
        world.script.bosses[0].title,
        "31",
        [player],
    )
    assert world.cell_of(boss) == (31, 2, 0)
    world.die(player, world.script.start)
    world.game.tick(BEAT)
    assert not world.game.bars


def test_a_boss_yields_on_peaceful(lair):
    world, player = lair
    world.stand(player, (31, 2, 0))
    assert not world.opened()
    world.game.difficulty = 0
    world.game.tick()
    assert world.opened() == {"gate_1"}


@pytest.fixture
def cliff():
    """The key below is for the door below. The door above would waste it."""
    return script_from(
        side_view(
            "#.K.......###### #.K.S.....###### #########.###### #########.###### "
            "#########....K.. #########.k..K.G ################",
            small_keys="k",
        )
    )


def test_the_party_takes_a_final_drop_as_one(cliff):
    world = world_of(cliff)
    first, second, absent = world.join(), world.join(), world.join()
    world.game.entities.remove(absent)
    world.die(second, (0, 50, 0))
    assert world.cell_of(second) == cliff.start
    world.stand(first, (8, 5, 0))
    world.stand(first, (9, 1, 0), 2)
    world.game.entities.append(absent)
    world.die(first, cliff.start)
    for player in (first, second, absent, world.join()):
        assert world.cell_of(player) == (9, 1, 0)
        assert player.modifiers


def test_a_drop_that_can_be_climbed_parts_nobody():
    world = world_of(script_from(side_view("#.....# #S..H.# ####H.# ####H.# ####HG# #######")))
    first, second = world.join(), world.join()
    world.stand(first, (4, 4, 0))
    world.stand(first, (5, 1, 0), 2)
    assert world.cell_of(second) == world.script.start


def test_a_trap_outside_the_way_holds_nobody():
    world = world_of(script_from(side_view(".....# .S..G# .##### .##### .##### ######")))
    player = world.join()
    world.stand(player, (0, 1, 0), 2)
    assert world.cell_of(player) == world.script.start


def test_a_stuck_player_can_ask_to_be_fetched(cliff):
    world = world_of(cliff)
    player = world.join()
    for _ in range(2):
        world.stand(player, (40, 1, 40))
        world.game.trigger(player, "levelsmith.stuck")
        world.game.tick()
        assert world.cell_of(player) == cliff.start


def test_a_cover_gives_way_soon_after_it_is_stood_on():
    world = world_of(script_from(side_view("...... S....G #--#-# ######")))
    player = world.join()
    world.stand(player, (0, 2, 0), 20)
    world.stand(player, (1, 2, 0), 3)
    assert not world.is_air((1, 1, 0))
    world.stand(player, (3, 2, 0), 5)
    assert [world.is_air((x, 1, 0)) for x in range(6)] == [False, True, True, False, False, False]


def test_a_vein_is_dug_once_and_leaves_no_hole():
    region, quest = side_view(".$$... ...... S....G ######")
    vein = Pickup(position=(1, 1, 0), item="gold", count=2, source="vein")
    world = world_of(Script(region, dataclasses.replace(quest, pickups=(vein,))))
    player = world.join()
    for _ in range(2):
        world.take(player, world.script.pickups[0])
    assert player.read.count("Dug: Gold (2)") == 1
    assert world.game.blocks[world.placed((2, 3, 0))] == "minecraft:cobblestone"


@pytest.fixture
def vault():
    [copy] = structures_of(script_from(plan_view("S" + "." * 19 + "k....K...G")), 3)
    return copy, copy.join()


def test_survival_mode_is_taken_at_the_entrance_and_given_back(vault):
    copy, player = vault
    for x in (*range(20), *range(20, 5, -1)):
        copy.stand(player, (x, 2, 0))
        assert copy.cell_of(player) == (x, 2, 0)
        assert player.gamemode == ("adventure" if x >= 14 else "survival")
    assert not player.modifiers
    assert not tokens_of(player)


def test_digging_in_behind_a_gate_leads_to_the_entrance(vault):
    copy, player = vault
    copy.stand(player, copy.script.quest.goal, 2)
    assert copy.cell_of(player) == (14, 2, 0)
    assert not has_won(player)


def test_no_hole_fruit_or_pearl_leads_past_a_gate(vault):
    copy, player = vault
    copy.stand(player, (14, 2, 0), 2)
    copy.stand(player, (24, 2, 0))
    copy.stand(player, (25, 2, 0))
    assert copy.cell_of(player) == (24, 2, 0)
    pearl = Entity("minecraft:ender_pearl", {"Pos": player.nbt["Pos"]})
    copy.game.entities.append(pearl)
    copy.game.count(player, "minecraft.used:minecraft.chorus_fruit")
    copy.stand(player, copy.script.quest.goal, 2)
    assert copy.cell_of(player) == (24, 2, 0)
    assert pearl not in copy.game.entities
    assert not has_won(player)


def test_a_gate_that_is_built_as_a_door_cannot_be_opened_by_hand():
    world = world_of(script_from(plan_view("k...S.K.G")))
    player = world.join()
    for x in (5, 6):
        world.stand(player, (x, 2, 0))
    assert world.cell_of(player) == (5, 2, 0)


def test_any_name_stays_text():
    region, quest = plan_view("S...k...K.G")
    gates = (dataclasses.replace(quest.gates[0], id=_ODD_NAME, needs=_ODD_NAME, count=2),)
    script = with_pickup((region, dataclasses.replace(quest, gates=gates)), item=_ODD_NAME)
    world = world_of(script)
    player = world.join()
    world.stand(player, (4, 2, 0), BEAT)
    world.stand(player, (7, 2, 0), BEAT)
    assert player.read[-1] == f"{script.gates[0].hint.replace('§', '')} (1 of 2)"
    [token] = (item for item in player.items if "token" in item)
    name = words_of(token.partition("[")[2][:-1], ",")[-1].partition("=")[2]
    assert json.loads(parse_nbt(name))[0]["text"] == script.items[_ODD_NAME].title.replace("§", "")


def test_a_tick_stays_cheap_with_hundreds_of_gates():
    world = world_of(script_from(hub(400, 1)))
    player = world.join()
    world.stand(player, (400, 2, 2), 2 * BEAT)
    before = world.game.commands_run
    world.game.tick(BEAT)
    assert (world.game.commands_run - before) / BEAT < 100


def test_loot_holds_no_block_and_nothing_to_teleport_with(crypt, node):
    tables = "".join(text for path, text in rules_for(crypt).files.items() if "loot_table" in path)
    items = set(re.findall(r'"name": "minecraft:(\w+)"', tables))
    assert len(items) > 20
    assert not items & set(node("minecraft_ids.js")["registries"]["block"])
    assert not re.search("pearl|chorus|bucket|pickaxe|charge|potion|boat|flint", " ".join(items))


def test_levels_of_one_pack_share_files_without_a_clash(crypt, cliff):
    one, other = rules_for(crypt, level="one").files, rules_for(cliff, level="other").files
    assert all(one[path] == other[path] for path in one.keys() & other.keys())


def test_a_name_that_minecraft_would_not_take_is_refused(cliff):
    with pytest.raises(InputError, match="cannot be a name"):
        rules_for(cliff, namespace="My pack")
