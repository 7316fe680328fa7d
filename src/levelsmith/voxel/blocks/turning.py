"""A block after quarter turns about y, anticlockwise as seen from above."""

import functools
import re
from collections.abc import Mapping
from typing import Any, Literal

from levelsmith.voxel.blocks.catalog import catalog, default_state
from levelsmith.voxel.blocks.states import COMPASS, GameBlock

Facing = Literal["facedir", "wallmounted"]

# Each value of `param2` becomes the next in its cycle. Luanti's north is +z, where ours is -z, so
# these cycles are written by the compass: north, west, south, east.
_CYCLES: dict[Facing, tuple[tuple[int, ...], ...]] = {
    "facedir": (
        (0, 3, 2, 1), (4, 19, 10, 13), (5, 16, 11, 14), (6, 17, 8, 15), (7, 18, 9, 12),
        (20, 21, 22, 23),
        # No facedir has these values, so the node is a `4dir` whose higher bits hold a colour.
        (24, 27, 26, 25), (28, 31, 30, 29),
    ),
    "wallmounted": ((4, 3, 5, 2),),
}  # fmt: skip
# The higher bits hold a colour.
FACING_BITS: dict[Facing, int] = {"facedir": 0b11111, "wallmounted": 0b111}

# A file does not say how a node uses its `param2`, so for another mod's node the name decides.
_ON_A_WALL = re.compile(r"torch(?!flower)|ladder|wall_sign|sign_wall|vine|button|lichen")
_WITHOUT_FACING = re.compile(
    r"^(air|ignore)$|leaves|needles|grass|fern|flower|sapling|dirt|water|lava|wool|carpet"
    r"|(stone|sand|cobble|gravel|glass|fence)$|stone_with|_ore"
)
_WITH_FACING = re.compile(r"stair|slab|door|gate|_flat$")

# A jigsaw block's entity has this tag, whose text is a block.
FINAL_STATE = "final_state"

_TURNING_PROPERTIES = ("facing", "axis", "rotation", "shape", "orientation")
_SIXTEENTHS_IN_A_TURN = 4
_OTHER_AXIS = {"x": "z", "z": "x"}
# A rail's two ends have one spelling.
_RAIL_SPELLINGS = {
    "south_north": "north_south",
    "west_east": "east_west",
    "east_north": "north_east",
    "west_north": "north_west",
    "east_south": "south_east",
    "west_south": "south_west",
}


@functools.lru_cache(2**14)
def turned_block(block: GameBlock, turn: int) -> GameBlock:
    for _ in range(turn % 4):
        block = _turned_state(block) if block.game == "minecraft" else _turned_node(block)
    return block


def turned_entity(tags: Mapping[str, Any], turn: int) -> Mapping[str, Any]:
    if not isinstance(final := tags.get(FINAL_STATE), str):
        return tags
    state, brace, rest = final.partition("{")
    text = turned_block(GameBlock("minecraft", state), turn % 4).text + brace + rest
    return {**tags, FINAL_STATE: type(final)(text)}


def facing_of(name: str) -> Facing | None:
    """How a Luanti node keeps its facing in its `param2`, if it has one."""
    if listing := catalog("luanti").get(name):
        return next((each for each in FACING_BITS if each in listing.properties), None)
    if _ON_A_WALL.search(name):
        return "wallmounted"
    # A node that has no use for its `param2` comes to no harm if that is turned.
    return "facedir" if _WITH_FACING.search(name) or not _WITHOUT_FACING.search(name) else None


def _turned_node(block: GameBlock) -> GameBlock:
    if facing := facing_of(block.name):
        old = block.param2 & FACING_BITS[facing]
        for cycle in _CYCLES[facing]:
            if old in cycle:
                return block._replace(param2=block.param2 - old + cycle[cycle.index(old) - 3])
    return block


def _turned_state(block: GameBlock) -> GameBlock:
    state = block.state
    for key, usual in default_state(block.game, block.name).items():
        if key in _TURNING_PROPERTIES and _turned_value(key, usual) != usual:
            state.setdefault(key, usual)
    turned = {_turned_words(key): _turned_value(key, value) for key, value in state.items()}
    if turned == block.state:
        return block
    # The properties keep their order, so that four turns give the same text.
    return block.with_state({key: turned[key] for key in state if key in turned} | turned)


def _turned_value(key: str, value: str) -> str:
    if key == "axis":
        return _OTHER_AXIS.get(value, value)
    if key == "rotation" and re.fullmatch("[0-9]{1,2}", value):
        return str((int(value) - _SIXTEENTHS_IN_A_TURN) % 16)
    turned = _turned_words(value)
    return _RAIL_SPELLINGS.get(turned, turned) if key == "shape" else turned


def _turned_words(text: str) -> str:
    words = text.split("_")
    return "_".join(COMPASS[COMPASS.index(w) - 3] if w in COMPASS else w for w in words)
