"""A game on open, flat sand far from the tomb, where a test builds what it needs."""

import functools
import itertools
import math

from levelsmith import pyramid
from levelsmith.game import KIT, SHORT_TOMB, Controls, Game
from levelsmith.game.ground import Edit
from levelsmith.game.rays import angles_to

EAST = -math.pi / 2
X = Z = 1000


@functools.cache
def flat_world():
    return pyramid.create_world(
        7, {**SHORT_TOMB, "terrain.dune_height": 0, "desert.enabled": False}
    )


def arena(kit=KIT):
    """The player stands in (X, 1, Z)."""
    game = Game(flat_world(), kit)
    game.teleport((X, 1, Z))
    play(game, 2)
    return game


def build(game, material, east, up, south=range(-2, 3)):
    spans = ([part] if isinstance(part, int) else part for part in (east, up, south))
    for dx, y, dz in itertools.product(*spans):
        game.ground.edit((X + dx, y, Z + dz), Edit(game.world.palette.value(material)))


def play(game, ticks, **controls):
    """Returns the events."""
    events = []
    for _ in range(ticks):
        game.step(Controls(**{"yaw": EAST, **controls}))
        events += game.events
    return events


def kinds(events):
    return [event["kind"] for event in events]


def looking_at(game, cell):
    yaw, pitch = angles_to(game.player.eye, [part + 0.5 for part in cell])
    return {"yaw": yaw, "pitch": pitch}


def place_of(game, kind):
    return next(place for place in game.world.places if place.kind == kind)
