from levelsmith import pyramid
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.game.ground import Edit
from levelsmith.game.kit import Goal
from tests.game.arena import flat_world, kinds, place_of, play


def test_the_door_says_what_is_missing_then_takes_the_price_and_the_vault_wins():
    game = Game(flat_world(), KIT)
    game.teleport(place_of(game, "vault_door").position)
    game.player.give("gold", 13)
    events = play(game, 8, hit=True, yaw=0, forward=1)
    assert [e["missing"] for e in events if e["kind"] == "gate_refused"] == [7, 7]
    game.player.give("gold", 9)
    assert not game.component(Goal).won
    events = kinds(play(game, 8, hit=True, yaw=0) + play(game, 20, yaw=0, forward=1))
    assert (events.count("gate_opened"), events.count("won"), game.view()["gold"]) == (1, 1, 2)


def test_a_teleport_into_the_vault_is_no_win_however_the_player_moves_there():
    game = Game(flat_world(), KIT)
    game.teleport(place_of(game, "vault").position)
    events = [kinds(play(game, 40, yaw=yaw, forward=1, jump=True)) for yaw in range(12)]
    assert [each.count("trespassed") for each in events] == [1] + 11 * [0]
    assert not game.view()["won"]


def test_with_no_river_walking_into_the_burial_chamber_wins():
    game = Game(pyramid.create_world(7, {**SHORT_TOMB, "river.enabled": False}), KIT)
    game.teleport(place_of(game, "burial_chamber").position)
    assert "won" not in kinds(play(game, 2))
    x, y, z = place_of(game, "burial_chamber").position
    while game.world.plan.burial_chamber.holds((x, y, z)):
        z += 1
    game.ground.edit((x, y, z), Edit(0))
    game.ground.edit((x, y + 1, z), Edit(0))
    game.teleport((x, y, z))
    assert kinds(play(game, 15, yaw=0, forward=1)).count("won") == 1
