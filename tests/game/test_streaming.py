from levelsmith.game.streaming import Streamer
from tests.game.arena import X, Z, arena, build


def test_a_box_is_lacking_until_its_first_mesh_is_delivered():
    game = arena()
    streamer = Streamer(game)
    streamer.update()
    lacking = streamer.lacks_nearby()
    at = streamer.take()
    assert streamer.lacks_nearby() == lacking
    assert streamer.deliver(at)
    assert streamer.lacks_nearby() == lacking - 1
    build(game, "gold", 2, 2, 0)
    streamer.update()
    assert (streamer.take(), streamer.lacks_nearby()) == (at, lacking - 1)


def test_a_box_that_is_dropped_on_its_way_is_not_delivered():
    game = arena()
    streamer = Streamer(game)
    streamer.update()
    at = streamer.take()
    game.teleport((X + 5000, 1, Z))
    assert streamer.update() == [at]
    assert not streamer.deliver(at)
