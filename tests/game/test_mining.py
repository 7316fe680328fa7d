import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.game.streaming import SIDE, Streamer
from levelsmith.voxel import Box, light_of
from tests.game.arena import X, Z, arena, build, flat_world, kinds, looking_at, place_of, play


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
    assert game.player.hotbar == [("torch", 8)]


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
    assert (game.view()["depth"], game.view()["level"]) == (0, len(game.world.plan.floors))
    x, y, z = game.world.plan.burial_chamber.lo
    game.teleport((x + 1, y, z + 1))
    play(game, 2, **looking_at(game, (x, y + 1, z)))
    assert game.view()["aim"]["material"] == "brazier"


def test_only_what_is_near_and_not_behind_a_wall_is_mapped():
    game = Game(flat_world(), KIT)
    x, _, z = place_of(game, "vault_door").position
    game.teleport(place_of(game, "vault_door").position)
    [event] = [each for each in play(game, 5) if each["kind"] == "explored"]
    assert event["level"] == -1
    assert {(x, z, "solid"), (x + 3, z + 2, "solid")} <= set(event["cells"])
    assert all(z <= b <= z + 10 for _, b, _ in event["cells"])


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
