import dataclasses
import itertools
import math

import numpy as np

from levelsmith import dungeon
from levelsmith.export.voxels.script import script_of
from levelsmith.quest import Pickup, Quest
from levelsmith.voxel import Box, Material, Palette, Region
from levelsmith.voxel.colors import rgb
from tests.export.voxels.keep import keep
from tests.export.voxels.standing import cells_beside
from tests.export.voxels.with_json import small_dungeon


def yard(fills, quest=None):
    """A floor of stone from (0, 0, 0) to (16, 1, 4), with boxes of other materials."""
    materials = [
        Material("stone", "#888888"),
        Material("slab", "#aaaaaa", crumbles=True),
        Material("ore", "#ffcc00", drops="gold"),
        Material("lava", "#ff6a14", kind="lava", light=15),
    ]
    box, quest = Box((0, 0, 0), (16, 4, 4)), quest or Quest((0, 1, 0), (15, 1, 0))
    region = Region(
        box, np.zeros(box.shape, np.uint8), Palette(materials), {"quest": quest.as_json()}
    )
    for name, lo, hi in [("stone", *box.layer(0)), *fills]:
        region.part(Box(lo, hi)).voxels[:] = region.palette.value(name)
    return script_of(region)


def test_a_gate_knows_its_cells_where_to_stand_and_what_to_say():
    script = script_of(keep())
    door, secret, grate = script.gates
    assert sorted(door.solid) == sorted(door.box.cells())
    assert set(cells_beside(door, script)) == {(x, -2, z) for x in (-1, 1) for z in (-1, 0, 1)}
    assert (door.title, door.hint, door.opened_by) == ("Red key gate", "Needs the red key", "key")
    assert (secret.opened_by, secret.color, grate.count) == ("search", "", 2)


def test_only_levers_and_bosses_open_gates_from_afar_and_a_boss_keeps_to_its_room():
    script = script_of(small_dungeon())
    gate_of = {gate.needs: gate.id for gate in script.gates}
    opens = {each.item: each.opens for each in script.pickups if not each.is_loot}
    assert opens == {
        "small_key": (),
        "red_lever": (gate_of["red_lever"],),
        "skull": (gate_of["skull"],),
    }
    [boss] = script.bosses
    assert [room.name for room in script.rooms if room.box == boss.room] == ["lair"]
    depths = {room.name: room.depth for room in script.rooms}
    assert 0 <= depths["hall"] < depths["lair"] < depths["end"] <= 1


def test_slabs_that_touch_are_one_cover():
    script = yard([("slab", (2, 0, 0), (4, 1, 2)), ("slab", (4, 0, 2), (5, 1, 3))])
    assert [len(cover) for cover in script.covers] == [4, 1]


def test_a_vein_gives_only_the_ore_that_is_there():
    vein = Pickup(position=(5, 1, 1), item="gold", count=9, source="vein")
    quest = dataclasses.replace(Quest((0, 1, 0), (15, 1, 0)), pickups=(vein,))
    [found] = yard([("ore", (5, 1, 2), (7, 2, 3))], quest).veins
    assert (found.count, found.ore) == (2, ((5, 1, 2), (6, 1, 2)))


def test_a_prop_has_one_light_in_the_colour_of_its_glow():
    def colors(theme, prop):
        lights = script_of(dungeon.create_world(7, theme=theme).whole()).lights
        return {lamp.position: rgb(lamp.color) for lamp in lights if lamp.kind.startswith(prop)}

    fires = colors("keep", "fireplace")
    assert fires
    assert all(math.dist(*pair) > 3 for pair in itertools.combinations(fires, 2))
    assert all(red > green > blue for red, green, blue in fires.values())
    assert {np.argmax(color) for color in colors("mine", "beryl").values()} == {2}


def test_a_pool_of_lava_has_a_few_lights_on_its_surface():
    lights = yard([("lava", (0, 0, 1), (16, 2, 4))]).lights
    assert [lamp.position for lamp in lights] == [(0, 1, 1), (6, 1, 1), (12, 1, 1)]
