"""What stands, hangs and lies in corridors. Nothing solid is put on their centre line."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, happens, mix, odds
from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.tiles import TIER
from levelsmith.dungeon.passages.network import STEPS, UP, Network, Turns
from levelsmith.dungeon.passages.style import TORCH_HEIGHT, style_of
from levelsmith.themes import Theme
from levelsmith.themes.passages import Dressing
from levelsmith.voxel.box import Cells
from levelsmith.voxel.painting.painter import Painter

_CORNERS = np.array([(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)], np.int64)


def dress(network: Network, theme: Theme, painter: Painter, amount: float) -> None:
    """Whatever comes first keeps its cell. `amount` multiplies each rule's chance."""
    table = theme.definition.corridors
    painter.begin(layers.FURNITURE, "corridors")
    tiles, facings = _walls(network)
    if table.torches:
        _torches(network, tiles, facings, table.torches, painter)
    if table.track:
        _track(network, theme, painter)
    for number, rule in enumerate(table.furniture):
        _furnish(network, tiles, facings, rule, theme, painter, number, amount)


def _walls(network: Network) -> tuple[NDArray[np.intp], Turns]:
    """The tile of each wall, and the way that the wall faces."""
    sides = np.arange(len(STEPS))
    is_wall = (sides != network.back[:, None]) & (sides != network.onward[:, None])
    tiles, sides = is_wall.nonzero()
    return tiles, (sides + 2) % 4


def _torches(
    network: Network, tiles: NDArray[np.intp], facings: Turns, every: int, painter: Painter
) -> None:
    """They hang on a tile's first and second wall by turns, and half way up each flight."""
    lit = np.arange(0, len(network.middles), every)
    walls = np.searchsorted(tiles, lit) + np.arange(len(lit)) % 2
    on_stairs, ups = network.on_flights(range(TIER // 2 + 1, TIER // 2 + 2))
    turns = np.concatenate([facings[walls], (ups + 1) % 4])
    cells = np.concatenate([network.middles[lit], on_stairs])
    painter.hang("torch", cells - STEPS[turns] + TORCH_HEIGHT * UP, turns)


def _track(network: Network, theme: Theme, painter: Painter) -> None:
    table, level = theme.definition.corridors, network.is_level
    if table.track_slope:
        cells, ups = network.on_flights(range(TIER))
        painter.props(theme.props[table.track_slope], cells, (ups + 2) % 4)
    middles, back, onward = network.middles[level], network.back[level], network.onward[level]
    if table.track_bend:
        bends = (back - onward) % 2 == 1
        turns = np.where((onward - back) % 4 == 1, back, onward)
        painter.props(theme.props[table.track_bend], middles[bends], turns[bends])
    on_the_level = np.tile(level, 2)
    cells = np.concatenate([middles, network.arms[on_the_level], network.joints])
    turns = np.concatenate([onward, network.arm_turns[on_the_level], network.joint_turns])
    painter.props(theme.props[table.track], cells, turns % 2)


def _furnish(
    network: Network,
    tiles: NDArray[np.intp],
    facings: Turns,
    rule: Dressing,
    theme: Theme,
    painter: Painter,
    number: int,
    amount: float,
) -> None:
    if rule.at != "walls":
        tiles, facings = np.arange(len(network.middles)), network.onward
    draws = painter.key("furniture", number, np.arange(len(tiles)))
    # Counting from the last tile of each run keeps a rule's props off the torches' tiles.
    chosen = network.is_level[tiles] & (tiles % rule.every == rule.every - 1)
    chosen &= happens(draws, odds(min(rule.chance * amount, 1)))
    draws, turns = mix(draws[chosen], 1), facings[chosen]
    cells: Cells = network.middles[tiles[chosen]]
    which = below(draws, len(rule.props))
    sizes = np.array([theme.props.tables[name].size for name in rule.props])[which]
    if rule.at == "walls":
        along = STEPS[(turns + 1) % 4] * (sizes[:, :1] // 2)
        cells = cells - STEPS[turns] - along + rule.height * UP
    elif rule.at == "ceiling":
        cells = cells + (style_of(theme).section.middle - sizes[:, 1:2]) * UP
    else:
        turns = below(mix(draws, 2), 4)
        cells = cells + _CORNERS[below(mix(draws, 3), len(_CORNERS))]
    painter.assorted([theme.props[name] for name in rule.props], which, cells, turns)
