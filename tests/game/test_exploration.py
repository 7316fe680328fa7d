import functools
import math

import pytest

from levelsmith import pyramid
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.game.bot import Bot
from levelsmith.game.ground import Edit
from levelsmith.game.kit import Exploration, Movement
from tests.game.arena import flat_world, place_of, play


def painted(events):
    """The map that a screen would hold after these events, by level, x and z."""
    return {
        (event["floor"], x, z): kind
        for event in events
        if event["kind"] == "explored"
        for x, z, kind in event["cells"]
    }


@functools.cache
def world_with(floors_a_chunk):
    return pyramid.create_world(7, {**SHORT_TOMB, "floors.per_chunk_max": floors_a_chunk})


def test_only_what_is_near_and_not_behind_a_wall_is_mapped():
    game = Game(flat_world(), KIT)
    x, _, z = place_of(game, "vault_door").position
    game.teleport(place_of(game, "vault_door").position)
    [event] = [each for each in play(game, 5) if each["kind"] == "explored"]
    assert event["floor"] == -1
    assert {(x, z, "solid"), (x + 3, z + 2, "solid")} <= set(event["cells"])
    assert all(z <= b <= z + 10 for _, b, _ in event["cells"])


@pytest.mark.parametrize("floors_a_chunk", [2, 4])
def test_floor_seen_from_a_stair_is_floor_and_the_steps_are_marked(floors_a_chunk):
    game = Game(world_with(floors_a_chunk), [Movement, Exploration])
    stair = next(each for each in game.world.places if each.kind == "stair")
    (x, y, z), (top_x, top_y, top_z) = stair.position, stair.top
    game.teleport(stair.top)
    events, steps = [], set()
    while game.player.body.cell != stair.position:
        events += play(game, 1, forward=1, yaw=math.atan2(top_x - x, top_z - z))
        a, height, b = game.player.body.cell
        if game.ground.is_solid(a, height - 1, b) and y < height < top_y:
            steps.add((a, b))
        assert game.tick < 300
    shown = painted(events)
    assert shown[stair.floor, x, z] == shown[stair.floor + 1, top_x, top_z] == "solid"
    assert [at for at, kind in shown.items() if kind == "air"] == []
    marks = {(level, kind) for (level, *column), kind in shown.items() if tuple(column) in steps}
    assert {(stair.floor, "stair_up"), (stair.floor + 1, "stair_down")} <= marks
    stairs = {(a, b) for (_, a, b), kind in shown.items() if kind.startswith("stair")}
    assert steps <= stairs
    assert len(stairs) == 3 * (top_y - y - 1)


def test_a_whole_game_marks_the_switchbacks_and_paints_no_floor_as_a_drop():
    game = Game(flat_world(), KIT)
    bot, events = Bot(game), []
    while not game.view()["won"]:
        game.step(bot.controls())
        events += game.events
    shown, floors = painted(events), game.world.plan.floors
    marks = {(level, kind) for (level, _, _), kind in shown.items() if kind.startswith("stair")}
    assert marks == {
        *((level, "stair_up") for level in range(-1, len(floors))),
        *((level, "stair_down") for level in range(len(floors) + 1)),
    }
    slabs = [*floors, game.world.plan.ground_y]
    for (level, x, z), kind in shown.items():
        if kind == "air":
            assert level >= 0
            assert not game.ground.is_solid(x, slabs[level], z)


def test_a_hole_to_the_level_below_is_a_drop_until_it_is_filled():
    game = Game(flat_world(), [Exploration])
    x, y, z = place_of(game, "plaza").position

    def seen_from(east):
        game.teleport((x + east, y, z))
        return painted(play(game, 1))[game.view()["floor"], x, z + 2]

    assert seen_from(0) == "solid"
    for depth in range(1, 9):
        game.ground.edit((x, y - depth, z + 2), Edit(0))
    assert seen_from(2) == "air"
    game.ground.edit((x, y - 1, z + 2), Edit(game.world.palette.value("granite")))
    assert seen_from(0) == "solid"
