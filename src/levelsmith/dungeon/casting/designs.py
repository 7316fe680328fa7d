"""Giving each room of a known kind its shape, ceiling, feature and size."""

import functools
from collections.abc import Sequence
from typing import TypeVar

from levelsmith.dungeon.casting.situations import Situation, fractions
from levelsmith.dungeon.hand_made.designs import design_for
from levelsmith.dungeon.hand_made.plots import takes
from levelsmith.dungeon.layout.tiles import TILE, tiles_for
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes.kinds import Ceiling, Feature, RoomKind

Option = TypeVar("Option")

# One room in so many may be tall, or deep. Those take the tiers that stairs and crossings need.
_ROOMS_FOR_A_TALL_ONE = 4
_ROOMS_FOR_A_DEEP_ONE = 10

# A gallery, a chasm or a cross needs sides of this many tiles.
_WIDE = tiles_for(11)
_NEEDS_WIDTH = ("gallery", "chasm")
# How common a side of so many tiles is, against a longer one.
_COMMONNESS = {tiles_for(7): 6, tiles_for(11): 8, tiles_for(15): 3}
_LINKS_AT_A_GREAT_HUB = 6


def choose_designs(
    situations: Sequence[Situation], kinds: Sequence[RoomKind], key: int
) -> list[Design]:
    """A design for each room, by its number."""
    tall_left = max(len(kinds) // _ROOMS_FOR_A_TALL_ONE, 1)
    deep_left = max(len(kinds) // _ROOMS_FOR_A_DEEP_ONE, 1)
    draws = fractions(key, "design", len(kinds), 6)
    designs = {}
    for situation in situations:
        number = situation.number
        design = _design(situation, kinds[number], draws[number], tall_left > 0, deep_left > 0)
        tall_left -= design.is_tall
        deep_left -= design.is_deep
        designs[number] = design
    return [designs[number] for number in range(len(kinds))]


def _design(
    situation: Situation, kind: RoomKind, draws: list[float], may_be_tall: bool, may_be_deep: bool
) -> Design:
    shape_draw, ceiling_draw, chance_draw, feature_draw, *side_draws = draws
    given = situation.room.size
    if kind.file:
        suited = [build for build in kind.builds if takes(build, situation.doorways)]
        build = _one_of(suited or kind.builds, feature_draw)
        hall = _one_of(kind.shapes, shape_draw), _one_of(kind.ceilings, ceiling_draw)
        return design_for(kind, build, situation.doorways, *hall, given)
    is_narrow = given is not None and tiles_for(min(given)) < _WIDE
    feature = None
    if kind.features and chance_draw < kind.feature_chance:
        is_start = situation.part.is_start
        features = _features(kind.features, is_start, is_narrow, may_be_tall, may_be_deep)
        feature = _one_of(features, feature_draw)
    ceiling = _one_of(kind.ceilings if may_be_tall else _low(kind.ceilings), ceiling_draw)
    shape = _one_of(kind.shapes, shape_draw)
    if shape == "cross" and is_narrow:
        shape = "rectangle"

    if given is not None:
        width, depth = tiles_for(given[0]), tiles_for(given[1])
    else:
        is_wide = shape == "cross" or feature in _NEEDS_WIDTH
        is_great = (
            situation.part.purpose == "boss" or len(situation.neighbours) >= _LINKS_AT_A_GREAT_HUB
        )
        width, depth = _drawn_sides(kind.size, is_wide, is_great, *side_draws)
    width, depth = _with_room_for(situation, width, depth)
    if shape == "round" and given is None:
        width = depth = max(width, depth)
    return Design(kind, shape, ceiling, feature, (width * TILE - 1, depth * TILE - 1))


def _one_of(options: Sequence[Option], draw: float) -> Option:
    return options[int(draw * len(options))]


@functools.lru_cache(1024)
def _features(
    features: tuple[Feature, ...],
    is_start: bool,
    is_narrow: bool,
    may_be_tall: bool,
    may_be_deep: bool,
) -> Sequence[Feature | None]:
    """Those of a kind's features that a room can have."""
    is_possible = {
        "gallery": may_be_tall and not is_narrow,
        "chasm": may_be_deep and not is_narrow and not is_start,
        "lava": not is_start,
    }
    return [feature for feature in features if is_possible.get(feature, True)] or [None]


@functools.lru_cache(256)
def _low(ceilings: tuple[Ceiling, ...]) -> Sequence[Ceiling]:
    return [ceiling for ceiling in ceilings if ceiling != "double"] or ["vaulted"]


def _drawn_sides(
    size: tuple[int, int], is_wide: bool, is_great: bool, width_draw: float, depth_draw: float
) -> tuple[int, int]:
    """In tiles. Neither is more than twice the other, or the room would be a corridor."""
    sides = _sides(size, is_wide, is_great)
    width, depth = _one_of(sides, width_draw), _one_of(sides, depth_draw)
    return min(width, 2 * depth), min(depth, 2 * width)


@functools.lru_cache(1024)
def _sides(size: tuple[int, int], is_wide: bool, is_great: bool) -> Sequence[int]:
    """The sides to draw from, in tiles. The common ones are listed several times."""
    least = max(tiles_for(size[0]), _WIDE if is_wide else 1)
    most = max(tiles_for(size[1]), least)
    if is_great:
        return [max(most - 1, least), most, most]
    return [side for side in range(least, most + 1) for _ in range(_COMMONNESS.get(side, 1))]


def _with_room_for(situation: Situation, width: int, depth: int) -> tuple[int, int]:
    """Grown until there are two tiles of wall for each link, and one of floor for each pickup."""
    while width + depth < len(situation.neighbours) or width * depth < len(situation.room.holds):
        width, depth = (width + 1, depth) if width < depth else (width, depth + 1)
    return width, depth
