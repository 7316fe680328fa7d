"""The limits on a build's file. Each is tested before the memory that it guards is taken."""

from collections.abc import Collection

from levelsmith.core.errors import InputError, quoted
from levelsmith.voxel.world import LONGEST_SIDE

LARGEST_FILE = 2**29
LARGEST_UNPACKED = 2**28
MOST_CELLS = 512**3
# A cell holds the number of its block state in 16 bits.
MOST_STATES = 65_535
# Minecraft has about 1,100 blocks, and each that a file names is looked up and described.
MOST_BLOCKS = 4_096
LONGEST_STATE = 1_000
DEEPEST_NESTING = 100
# Each tag of NBT becomes a Python object. A structure of 64 cells a side has 1.6 million.
MOST_TAGS = 2_000_000
MOST_SCENE_NODES = 50_000


def checked_shape(width: int, height: int, depth: int) -> tuple[int, int, int]:
    """The shape of the [y, z, x] array for a size that a file claims, if a build may have it."""
    size = f"{width:,} x {height:,} x {depth:,}"
    if min(width, height, depth) < 1:
        raise InputError(f"its size is {size}, which holds no cell")
    if width * height * depth > MOST_CELLS or max(width, height, depth) > LONGEST_SIDE:
        raise InputError(
            f"it spans {size} cells; the limit is {MOST_CELLS:,} in all and {LONGEST_SIDE:,} a "
            "side, so save a smaller part of it"
        )
    return height, depth, width


def check_states(states: Collection[str]) -> None:
    """Refuse a palette with too many entries, too many different blocks, or too long a name."""
    if len(states) > MOST_STATES:
        raise InputError(f"it lists {len(states):,} block states; the limit is {MOST_STATES:,}")
    if len(longest := max(states, key=len, default="")) > LONGEST_STATE:
        raise InputError(
            f"the block {quoted(longest)} is longer than the limit of {LONGEST_STATE:,} characters"
        )
    if (count := len({state.partition("[")[0] for state in states})) > MOST_BLOCKS:
        raise InputError(f"it names {count:,} different blocks; the limit is {MOST_BLOCKS:,}")
