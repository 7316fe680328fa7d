"""Ladders as the mesher, the light, the textures and the spawner see them."""

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.voxel import (
    CARVE,
    EAST,
    Box,
    HeightFunction,
    Material,
    Palette,
    Sculpture,
    Spawner,
    World,
    stepped,
)
from levelsmith.voxel.mesh_region import mesh_box, model_instances
from levelsmith.voxel.mesh_wire import mesh_bytes
from levelsmith.voxel.textures import texture
from tests.voxel.helpers import Sketch
from tests.voxel.test_mesh_wire import read_meshes

LADDER = Material("ladder", "#a08040", kind="ladder")
ROPE = Material("rope", "#a08040", kind="ladder", host=True)
AROUND = Box((-4, -8, -4), (5, 8, 5))
RUNGS = Box((0, 0, 0), (1, 4, 1))


class Climb(Sketch):
    materials = (*Sketch.materials, LADDER, ROPE)


def world_of(draw, *later):
    return World(HeightFunction(lambda x, z: -1, arrays=True), [Climb(draw), *later])


def against_a_wall(turn, paint="ladder"):
    """Four cells of ladder, the last of which rises over the wall behind it."""

    def draw(painter):
        painter.box(Box.doorway(stepped(RUNGS.lo, turn, -1), turn, half=1, height=3), "stone")
        painter.box(RUNGS, paint)

    return world_of(draw).region(*AROUND)


@pytest.mark.parametrize("turn", range(4))
def test_a_ladder_is_drawn_against_its_wall_and_hides_none_of_it(turn):
    region = against_a_wall(turn)
    [drawn] = model_instances(region)
    assert sorted(map(tuple, drawn.cells.tolist())) == RUNGS.cells()
    assert drawn.turns.tolist() == [turn] * 4
    without = against_a_wall(turn, CARVE)
    assert np.array_equal(mesh_box(region, AROUND), mesh_box(without, AROUND))


def test_a_ladder_finds_its_wall_beyond_the_box_that_is_meshed():
    [message] = read_meshes(mesh_bytes(against_a_wall(EAST), RUNGS))
    [instances] = message["models"].values()
    assert instances["turn"].tolist() == [EAST] * 4


def test_a_ladder_with_a_model_of_its_own_gets_no_rungs():
    rope = Sculpture()
    rope.box((7, 0, 7), (9, 16, 9), "#a08040")

    def draw(painter):
        painter.props(rope.prop("rope", host="rope", support=None), RUNGS.cells())

    drawn = model_instances(world_of(draw).region(*AROUND))
    assert [(each.model.name, len(each.cells)) for each in drawn] == [("rope", 4)]


@pytest.mark.parametrize(("filling", "sky"), [("ladder", 15), ("stone", 0)])
def test_the_sky_shines_down_a_ladder_shaft(filling, sky):
    world = world_of(lambda painter: painter.box(RUNGS.layers(-6, 0), filling))
    assert world.light(*AROUND).at((0, -6, 0)) == (sky, 0)


def test_no_creature_appears_on_a_ladder_or_in_its_way():
    def spawns(paint):
        def draw(painter):
            painter.repeat(RUNGS, [(0, 0, 0), (3, 0, 2)], paint)

        everywhere = Spawner(1, range(6), {"density": 1, "bands": [[0, 25, ["bat"]]]})
        return {each.position for each in world_of(draw, everywhere).region(*AROUND).markers}

    assert spawns(CARVE) - spawns("ladder") == {(0, 0, 0), (2, 0, 2), (4, 0, 2)}
    assert spawns("ladder") < spawns(CARVE)


def test_a_ladders_texture_shows_rungs():
    between_the_rails = texture(LADDER)[:16, 8, 0]
    assert np.count_nonzero(between_the_rails > 0xA0 / 2) == 4


def test_a_misspelled_kind_is_named():
    with pytest.raises(InputError, match="did you mean ladder"):
        Palette([Material("rungs", "#a08040", kind="ladders")])
