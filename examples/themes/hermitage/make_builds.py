"""Writes this theme's builds beside itself. Yours would come from Minecraft, Luanti or an editor.

Each picture shows the layers side by side from the bottom up, with north at the top.
"""

from pathlib import Path

import numpy as np

import levelsmith
from levelsmith.voxel.blocks import region_of_blocks

SCRIPTORIUM = """
########### ####ODO#### ####OdO#### ####OOO#### ########### ###########
#=========# #BB.....BB# #BB.....BB# #BB.....BB# #w.......v# ###########
#===***===# OB...r...BO OB.......BO OB.L...L.BO O---------O ###########
#===***===# #..c.r.c..# #.........# #.........# #w.......v# ###########
#===***===# #B.t.r.t..E #B.l......e #B........O #w.......v# ###########
#===***===# OB...r...BO OB.......BO OB.L...L.BO O---------O ###########
#=========# #BB..A..BB# #BB.....BB# #BB.....BB# #w.......v# ###########
########### ########### ########### ########### ########### ###########
"""
HUT = """
,,,,,,,,, ......... ......... ......... sssssssss ......... ......... .........
,#######, .O#####O. .OPPGPPO. .OPPPPPO. .PPPPPPP. sssssssss ......... .........
,#=====#, .#FB..C#. .P.B...P. .P.....P. .P.....P. .PPPPPPP. sMsssssss .M.......
,#=====#, .#.....#. .G.....G. .P..L..P. .O-----O. .G.....G. PPPPPPPPP _________
,#=====#, .#ct...#. .P.....P. .P.....P. .P.....P. .PPPPPPP. nnnnnnnnn .........
,#######, .O##D##O. .OGPdPGO. .OPPPPPO. .PPPPPPP. nnnnnnnnn ......... .........
,,,,:,,,, .f!...!f. .l.....l. ......... nnnnnnnnn ......... ......... .........
,,,,:,,,, ......... ......... ......... ......... ......... ......... .........
"""
_DOOR = "spruce_door[facing={},half={},hinge=left,open=false,powered=false]"
_STAIRS = "{}_stairs[facing={},half={},shape=straight,waterlogged=false]"
BLOCKS = {
    ".": "air",
    "#": "stone_bricks",
    "=": "spruce_planks",
    "*": "red_terracotta",
    ",": "moss_block",
    ":": "gravel",
    "!": "fern",
    "-": "spruce_log[axis=x]",
    "_": "dark_oak_slab[type=bottom,waterlogged=false]",
    "A": "lectern[facing=north,has_book=false,powered=false]",
    "B": "bookshelf",
    "C": "barrel[facing=up,open=false]",
    "F": "furnace[facing=south,lit=true]",
    "G": "glass",
    "L": "lantern[hanging=true,waterlogged=false]",
    "l": "lantern[hanging=false,waterlogged=false]",
    "M": "cobblestone",
    "O": "spruce_log[axis=y]",
    "P": "birch_planks",
    "f": "spruce_fence",
    "r": "red_carpet",
    "t": "crafting_table",
    "c": _STAIRS.format("spruce", "north", "bottom"),
    "s": _STAIRS.format("dark_oak", "south", "bottom"),
    "n": _STAIRS.format("dark_oak", "north", "bottom"),
    "w": _STAIRS.format("stone_brick", "west", "top"),
    "v": _STAIRS.format("stone_brick", "east", "top"),
    "D": _DOOR.format("south", "lower"),
    "d": _DOOR.format("south", "upper"),
    "E": _DOOR.format("west", "lower"),
    "e": _DOOR.format("west", "upper"),
}

for name, picture in (("scriptorium", SCRIPTORIUM), ("hut", HUT)):
    rows = [line.split() for line in picture.strip().splitlines()]
    numbers = [[[list(BLOCKS).index(each) for each in layer] for layer in row] for row in rows]
    build = region_of_blocks("minecraft", list(BLOCKS.values()), np.array(numbers).swapaxes(0, 1))
    levelsmith.save(build, Path(__file__).with_name(f"{name}.schem"))
