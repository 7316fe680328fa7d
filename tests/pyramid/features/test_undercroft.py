"""The river, the vault, the fluids and the gold."""

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.voxel import UNBREAKABLE, Walk
from tests.pyramid.extremes import pitch, settings_of


def is_material(region, box, name):
    return region.voxels[box.slices(region.origin)] == region.palette.value(name)


def place(world, kind):
    [found] = [each for each in world.places if each.kind == kind]
    return found


def test_the_river_winds_over_basalt_between_banks_at_the_chambers_level(world, tomb):
    plan = world.plan
    surface = plan.grotto.layers(plan.chamber_y, plan.chamber_y + 1)
    [water] = is_material(tomb, surface, "water")
    assert (water.sum(axis=0) == 7).all()
    assert np.ptp(water.argmax(axis=0)) == 8
    assert np.abs(np.diff(water.argmax(axis=0))).max() == 1
    under = plan.grotto.layers(plan.chamber_y - 2, plan.chamber_y)
    assert (is_material(tomb, under, "basalt").sum(axis=0)[water] == 1).all()
    levels = {place(world, kind).position[1] for kind in ("burial_chamber", "vault_door", "vault")}
    assert levels == {plan.chamber_y + 1}


def test_the_bridge_crosses_dry_shod(world):
    undercroft = world.region(*world.plan.section(world.plan.base_y, world.plan.floors[0]))
    undercroft.voxels[undercroft.voxels == undercroft.palette.value("water")] = (
        undercroft.palette.value("lava")
    )
    walk = Walk(undercroft, place(world, "burial_chamber").position)
    assert walk.returns_from(place(world, "vault_door").position)


def test_the_doors_box_comes_from_the_plan_and_nothing_around_the_vault_can_be_mined(world, tomb):
    plan = world.plan
    assert is_material(tomb, plan.door, "vault_door").all()
    assert is_material(tomb, tomb.box, "vault_door").sum() == plan.door.volume
    resistance = tomb.palette.table(lambda material: material.resistance)
    walls = resistance[tomb.voxels[plan.vault.grown(1, 1, 1).slices(tomb.origin)]]
    walls[1:-1, 1:-1, 1:-1] = UNBREAKABLE
    assert (walls == UNBREAKABLE).all()
    assert place(world, "vault_door").price == 20


def test_gold_is_a_material_and_the_item_that_it_drops(world):
    gold = world.palette.materials[world.palette.value("gold")]
    assert gold.drops in [item.name for item in world.palette.items]


def test_deep_floors_hold_more_gold(world, tomb):
    gold = [is_material(tomb, world.floor(index).box, "gold").sum() for index in (0, 1, -2, -1)]
    assert min(gold[:2]) > 5 * max(gold[2:])


@pytest.mark.parametrize("layers", [4, 8, 16])
def test_the_smallest_poorest_tomb_can_pay_the_highest_price(layers):
    height = 80 if layers == 16 else 64
    overrides = ["gold.door_price=50", "gold.richness=0", "floors.complexity=0", "decor.density=1"]
    settings = settings_of(
        [*overrides, "floors.room_density=1", f"shape.height={height}", *pitch(layers)]
    )
    assert [verdict.failures for verdict in pyramid.check_seeds(range(12), settings)] == [()] * 12


def test_lava_and_embers_give_light_and_water_does_not(world, tomb):
    light = {material.name: material.light for material in world.palette.materials}
    assert min(light["lava"], light["ember"]) > light["water"] == 0
    for fluid in ("water", "lava"):
        assert is_material(tomb, world.plan.cavern, fluid).sum() == 0
        assert is_material(tomb, world.plan.cavern.grown(0, 1, 0), fluid).sum() > 40


def test_every_pit_room_holds_water(world, tomb):
    rooms = [room for room in world.floor(0).rooms + world.floor(1).rooms if room.kind.sunken]
    assert rooms
    for room in rooms:
        y = room.box.lo[1]
        assert is_material(tomb, room.core.layers(y - 1, y), "water").all()
