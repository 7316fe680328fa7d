import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.game.kit import Mining, Swinging
from levelsmith.game.streaming import SIDE, Streamer
from levelsmith.voxel import Box, light_of
from tests.game.arena import EAST, X, Z, arena, build, flat_world, kinds, looking_at, place_of, play


def swings_to_break(game, **controls):
    events = []
    while "broke" not in kinds(events):
        events += play(game, 1, hit=True, **controls)
        assert game.tick < 3000
    return kinds(events).count("swung")


@pytest.mark.parametrize(
    ("material", "swings", "drop"),
    [("granite", 8, "granite"), ("gold", 3, "gold"), ("secret_panel", 1, None)],
)
def test_a_voxel_takes_as_many_hits_as_its_resistance_and_drops(material, swings, drop):
    game = arena()
    build(game, material, 2, 2, 0)
    assert swings_to_break(game) == swings
    assert game.ground.material((X + 2, 2, Z)).name == "air"
    assert game.player.inventory == {"torch": 8} | ({drop: 1} if drop else {})


def test_the_vault_wall_cannot_be_mined_or_chipped():
    game = arena()
    build(game, "vault_wall", 2, 2, 0)
    assert "broke" not in kinds(
        play(game, 2200, hit=True) + play(game, 60, hit=True, chipping=True)
    )
    assert game.ground.model((X + 2, 2, Z)) is None


def test_chipping_is_quicker_and_takes_microvoxels_until_the_voxel_falls_apart():
    game, cell = arena(), (X + 2, 2, Z)
    assert kinds(play(game, 48, hit=True)).count("swung") == 6
    assert kinds(play(game, 48, hit=True, chipping=True)).count("swung") == 16
    build(game, "sand", 2, 2, 0)
    play(game, 3, hit=True, chipping=True)
    cells = game.ground.model(cell).cells
    assert 3000 < np.count_nonzero(cells) < 4096
    assert cells[:, :, -1].all()
    assert not cells[9, 8, 0]
    for yaw, pitch in np.random.default_rng(0).uniform((-1.9, -0.4), (-1.25, 0.25), (150, 2)):
        play(game, 3, hit=True, chipping=True, yaw=yaw, pitch=pitch)
    assert game.ground.material(cell).name == "air"


def test_a_shared_model_is_copied_on_its_first_chip():
    game = Game(flat_world(), KIT)
    x, y, z = cup = game.world.plan.burial_chamber.lo
    before = game.ground.model(cup).cells.copy()
    game.teleport((x + 1, y, z + 1))
    play(game, 3, hit=True, chipping=True, **looking_at(game, cup))
    assert len(game.ground.edits()) == 1
    assert (Game(flat_world(), KIT).ground.model(cup).cells == before).all()


def test_placing_uses_the_hotbar_and_never_buries_the_player():
    game = arena()
    game.player.give("granite")
    play(game, 10, place=True, slot=1, pitch=-1.55)
    assert game.ground.edits() == {}
    play(game, 30, place=True, slot=1, **looking_at(game, (X + 3, 0, Z)))
    assert game.ground.material((X + 2, 1, Z)).name == "granite"
    assert game.player.hotbar == [("torch", 8), ("granite", 0)]


def test_a_stack_that_runs_out_keeps_its_slot_so_a_held_click_places_nothing_else():
    game = arena()
    game.player.give("granite")
    game.player.give("gold", 5)
    held = {"place": True, "slot": 1, **looking_at(game, (X + 4, 0, Z))}
    events = play(game, 30, **held)
    game.player.give("basalt")
    events += play(game, 30, **held)
    assert [each["item"] for each in events if each["kind"] == "placed"] == ["granite"]
    assert game.view()["hotbar"] == [("torch", 8), ("granite", 0), ("gold", 5), ("basalt", 1)]


def test_every_kind_that_is_carried_has_a_slot_and_can_be_placed():
    game = arena()
    blocks = [each.name for each in game.ground.materials if each.firm]
    for name in blocks:
        game.player.give(name)
    assert [item for item, _ in game.view()["hotbar"]] == ["torch", *blocks]
    play(game, 1, place=True, slot=len(blocks), **looking_at(game, (X + 3, 0, Z)))
    assert game.ground.material((X + 2, 1, Z)).name == blocks[-1]


def torches_near(game, cell):
    around = game.ground.region(Box.spanning(cell, cell).grown(1, 1, 1))
    return [each.position for each in around.markers if each.kind == "torch"]


def test_a_torch_comes_back_once_when_its_wall_is_mined():
    game, wall = arena(), (X + 2, 2, Z)
    build(game, "sand", 2, 2, 0)
    play(game, 1, place=True)
    assert game.player.inventory["torch"] == 7
    for _ in range(2):
        swings_to_break(game)
        build(game, "sand", 2, 2, 0)
        assert (game.player.inventory["torch"], torches_near(game, wall)) == (8, [])


def test_a_torch_comes_back_when_it_is_built_over_and_no_other_replaces_it():
    game, cell = arena(), (X + 2, 2, Z)
    build(game, "sand", 3, 2, 0)
    build(game, "sand", 2, 2, 1)
    play(game, 1, place=True)
    play(game, 20, place=True, yaw=EAST - 0.25)
    assert (game.player.inventory["torch"], torches_near(game, cell)) == (7, [cell])
    game.player.give("granite")
    play(game, 10, place=True, slot=1)
    assert (game.player.inventory["torch"], torches_near(game, cell)) == (8, [])


def test_a_torch_of_the_tomb_goes_to_whoever_mines_its_wall():
    game = Game(flat_world(), [Swinging, Mining])
    room = place_of(game, "room")
    torch = next(m for m in game.world.region(room.lo, room.hi).markers if m.kind == "torch")
    (x, y, z), (dx, dz) = torch.position, torch.facing
    game.teleport((x, y - 1, z))
    swings_to_break(game, **looking_at(game, (x - dx, y, z - dz)))
    assert (game.player.inventory["torch"], torches_near(game, torch.position)) == (9, [])


def test_a_torch_on_the_offering_door_comes_back_when_the_door_opens():
    game = Game(flat_world(), KIT)
    game.teleport(place_of(game, "vault_door").position)
    game.player.give("gold", 20)
    assert "placed" in kinds(play(game, 1, place=True, yaw=0))
    assert "gate_opened" in kinds(play(game, 1, hit=True, yaw=0))
    assert game.player.inventory["torch"] == 8


def test_a_chipped_prop_keeps_its_name_and_a_chipped_block_that_of_its_material():
    game = Game(flat_world(), [Swinging, Mining])
    game.teleport(place_of(game, "burial_chamber").position)
    for pitch, name in ((0, "royal_sarcophagus"), (-0.4, "basalt")):
        play(game, 6, hit=True, chipping=True, yaw=0, pitch=pitch)
        aim = game.view()["aim"]
        assert aim["cell"] in game.ground.edits()
        assert aim["material"] == name


def glow(game, cell):
    around = game.ground.region(Box.spanning(cell, cell).grown(15, 15, 15))
    return light_of(around, game.ground.sky_above(around.box)).at(cell)


def test_light_follows_a_hung_torch_its_mined_wall_and_a_roof_far_above():
    game, cell = arena(), (X + 1, 2, Z)
    build(game, "sand", 2, 2, 0)
    play(game, 20, place=True)
    assert (glow(game, cell), game.player.inventory) == ((15, 13), {"torch": 7})
    swings_to_break(game)
    build(game, "granite", 1, 60, 0)
    assert glow(game, cell) == (14, 0)


def test_edits_outlive_their_chunks_unloading():
    game = arena()
    build(game, "gold", 2, 2, 0)
    streamer = Streamer(game)
    at = X // SIDE, 0, Z // SIDE
    streamer.update()
    assert streamer.take() == at
    edited = streamer.mesh(at)
    game.teleport((X + 5000, 1, Z))
    assert streamer.update() == [at]
    for step in range(1200):
        game.ground.value(X + 16 * step + 100, 0, Z)
    assert game.ground.material((X + 2, 2, Z)).name == "gold"
    assert streamer.mesh(at) == edited != Streamer(arena()).mesh(at)


def test_a_hollow_in_the_dunes_is_the_surface_and_a_prop_has_its_own_name():
    game = Game(pyramid.create_world(7, SHORT_TOMB, lambda x, z: -9 if x == 70 else 0), KIT)
    game.teleport((70, -8, 0))
    play(game, 2)
    assert (game.view()["depth"], game.view()["floor"]) == (0, len(game.world.plan.floors))
    x, y, z = game.world.plan.burial_chamber.lo
    game.teleport((x + 1, y, z + 1))
    play(game, 2, **looking_at(game, (x, y + 1, z)))
    assert game.view()["aim"]["material"] == "brazier"


def test_water_stays_still_when_its_basin_is_mined():
    game = arena()
    build(game, "sand", 2, 2, 0)
    build(game, "water", 3, 2, 0)
    swings_to_break(game)
    play(game, 60)
    around = game.ground.region(Box.spanning((X + 3, 2, Z), (X + 3, 2, Z)).grown(2, 2, 2))
    assert around.material((X + 2, 2, Z)).name == "air"
    assert around.material((X + 3, 2, Z)).name == "water"
    assert (around.voxels == around.palette.value("water")).sum() == 1
