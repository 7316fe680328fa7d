"""What every built-in theme must keep to."""

from typing import get_args

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.themes.props.gates import GateStyle
from levelsmith.themes.sources import BUILT_IN
from levelsmith.voxel import MICRO, UNBREAKABLE, Painter, Palette
from levelsmith.voxel.blocks.states import GAMES
from levelsmith.voxel.mesh_region import mesh_model

RED = "#d8342f"


@pytest.fixture(params=built_in_themes())
def theme(request):
    return load_theme(request.param)


def material(theme, name):
    return next(each for each in theme.materials if each.name == name)


def test_it_passes_the_checks_that_a_users_theme_gets(theme):
    assert load_theme(BUILT_IN / theme.name).digest == theme.digest


def test_its_ground_is_terrain(theme):
    assert {each for each in theme.materials if "terrain" in each.tags} == set(theme.ground)


@pytest.mark.parametrize("game", GAMES)
def test_its_blocks_exist_and_stop_a_body_where_the_proof_does(theme, game):
    block_map = BlockMap(game)
    block_map.check_materials(Palette(theme.materials))
    shapes = {"solid": {"cube", "solid"}, "passable": {"open"}, "ladder": {"open", "solid"}}
    for each in theme.materials:
        block = block_map.material(each)
        # A carpet is a sixteenth of a cell high, so a player walks over it under any ceiling.
        is_walked_over = each.kind == "passable" and block.name.endswith("_carpet")
        assert is_walked_over or block.shape in shapes.get(each.kind, {each.kind}), each.name


def test_every_prop_can_be_painted_and_is_cheap(theme):
    painter = Painter(Palette(theme.materials), 0)
    for name, prop in theme.props.items():
        painter.prop(prop, (0, 0, 0))
        assert max(2 * len(mesh_model(piece.model)) for piece in prop.pieces) <= 700, name
    assert len(painter.finish().anchors) == sum(len(each.pieces) for each in theme.props.values())


@pytest.mark.parametrize("style", get_args(GateStyle))
def test_a_gate_seals_its_doorway_and_shows_its_colour_on_both_sides(theme, style):
    gate = theme.gate(RED, style)
    assert gate.support is None
    assert {piece.offset for piece in gate.pieces} == {(x, y, 0) for x, y in np.ndindex(3, 3)}
    for host in (material(theme, piece.host) for piece in gate.pieces):
        assert (host.kind, host.host, host.resistance) == ("solid", True, UNBREAKABLE)
    for cells in (gate.cells, gate.cells[:, ::-1]):
        nearest = np.take_along_axis(cells, (cells > 0).argmax(axis=1)[:, None], axis=1)
        assert (nearest == gate.colors.index(RED) + 1).sum() > 100
    assert theme.gate("#3466e0", style).name != gate.name


@pytest.mark.parametrize("style", get_args(GateStyle))
@pytest.mark.parametrize("game", GAMES)
def test_a_gate_keeps_its_colour_as_blocks(theme, game, style):
    block_map = BlockMap(game)
    for color, word in ((RED, "red"), ("#3466e0", "blue")):
        pieces = theme.gate(color, style).pieces
        blocks = [block_map.prop(each.model, material(theme, each.host))[0] for each in pieces]
        assert {block.shape for block in blocks} == {"cube"}
        assert any(word in block.name for block in blocks)


def test_an_unknown_style_of_gate_is_refused(theme):
    with pytest.raises(InputError, match="did you mean lever"):
        theme.gate(RED, "levr")


def test_a_secret_fills_its_cell_and_gives_way(theme):
    (piece,) = theme.secret.pieces
    host = material(theme, piece.host)
    assert (host.kind, host.host, host.screens, host.resistance) == ("solid", True, True, 1)
    assert np.count_nonzero(piece.model.cells) == MICRO**3
    assert theme.secret.support is None
    wall = material(theme, theme.roles.wall)
    assert host.minecraft != wall.minecraft
    assert host.luanti != wall.luanti
