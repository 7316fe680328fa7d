import math

import pytest

from levelsmith import pyramid
from levelsmith.game import SHORT_TOMB, Game
from levelsmith.game.arrival import view_of
from levelsmith.game.rays import cells_along, direction_of
from levelsmith.voxel import Marker
from tests.game.arena import X, Z, arena, build


def looked_at(game, place):
    """The first cell that is not open along the line of sight on arrival."""
    game.teleport(place.position)
    look = direction_of(*view_of(place, game.ground, game.player.eye))
    cells = (cell for cell, _ in cells_along(game.player.eye, look, 200))
    return next(c for c in cells if game.ground.material(c).kind not in ("air", "passable"))


@pytest.mark.parametrize("floors_a_chunk", [1, 2, 4])
def test_every_place_is_faced_on_arrival(floors_a_chunk):
    settings = {**SHORT_TOMB, "floors.per_chunk_max": floors_a_chunk}
    game = Game(pyramid.create_world(3, settings), [])
    materials = {
        "lake": "water",
        "lava": "lava",
        "pit": "cracked_slab",
        "secret_passage": "secret_panel",
        "vault_door": "vault_door",
        "bridge": "vault_door",
        "vault": "gold",
    }
    for place in game.world.places:
        x, y, z = cell = looked_at(game, place)
        material = game.ground.material(cell).name
        if place.kind in materials:
            assert material == materials[place.kind], place
        elif place.kind == "stair":
            assert material == "paving", place
            assert place.position[1] <= y < place.top[1], place
        elif place.kind == "descent":
            assert y < place.position[1], place
            assert x > place.position[0], place
        elif place.kind == "room":
            assert z < place.position[2], place
            assert place.lo[0] <= x < place.hi[0], place


@pytest.mark.parametrize(
    "data", [{}, {"top": "gilded", "lo": 3, "hi": None, "facing": "up"}, {"top": (X, 90, Z)}]
)
def test_a_place_that_names_no_direction_faces_north_unless_a_wall_is_there(data):
    game, place = arena([]), Marker("altar", (X, 1, Z), data)
    assert view_of(place, game.ground, game.player.eye) == (0, 0)
    build(game, "granite", range(-1, 2), range(1, 4), [-1, 1])
    build(game, "granite", 3, range(1, 4), 0)
    assert view_of(place, game.ground, game.player.eye) == (math.pi / 2, 0)
