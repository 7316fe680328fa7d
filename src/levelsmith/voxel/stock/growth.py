"""What time has hung from the ceilings: vines and cobwebs. A body passes through both."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import DARK_LEAF, INKS

# Each strand's x, z and length.
_STRANDS = ((3, 5, 20), (8, 9, 30), (12, 4, 14))
_WEB = """
    ################
    ##...#....#...#.
    #.#..#....#...#.
    #..###....#...#.
    #..##....#....#.
    ####.#...#...#..
    #.....#.#....#..
    #......#.....#..
    #.....#.#...#...
    #...##...#.##...
    #####.....#.....
    #........#.#....
    #......###......
    #...###.........
    #####...........
    #...............
"""


@functools.cache
def vine() -> Prop:
    it = Sculpture(height=2)
    it.box((2, 31, 3), (14, 32, 11), DARK_LEAF)
    for x, z, length in _STRANDS:
        it.box((x, 32 - length, z), (x + 1, 32, z + 1), DARK_LEAF)
        for number, y in enumerate(range(32 - length, 29, 4)):
            side = 1 if number % 2 else -3
            if number % 3 == 2:
                it.profile("VVV VVV", INKS, (x, y, z + side))
            else:
                it.picture("VVV VVV .V.", INKS, (x + side, y - 1, z))
    return it.prop("vine", "vine", "ceiling")


@functools.cache
def cobweb() -> Prop:
    """Spun in the angle between the wall behind it and the ceiling."""
    it = Sculpture()
    it.profile(_WEB, {"#": "#eceae4"}, (8, 0, 0))
    return it.prop("cobweb", "cobweb", "wall")
