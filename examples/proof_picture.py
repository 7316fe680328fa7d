"""Spoil a small level in three ways, and draw its proof: python proof_picture.py OUT.png"""

import sys
from pathlib import Path

import numpy as np

from levelsmith import quest
from levelsmith.export.voxels.sheet import proof
from levelsmith.voxel import Box, Material, Palette, Region

# S is the start and G the goal. Each K is a door that uses up a small key, k. R is the red door,
# and r its key. The o is a pit that is too deep to climb out of, and c is gold that was walled in.
PLAN = """
############################################
#.......####.........#######.......#########
#.......####....k....#######.......#########
#.......K............#######...r...###.....#
#.......####.........#######.......###.....#
#.......####.........#######.......###..G..#
################.##############.######.....#
################.##############.######.....#
#.......####.........#######.......#####.###
#.......####.........#######.......#####R###
#...S....................K...............###
#.......####.........#######.......#########
#.......####.........#######.......#########
################.##############.############
################.##############.############
############.........#######.......#.......#
############..ooo....#######.......#...c...#
############..ooo....#######.......#.......#
############.........#######.......#.......#
############################################
"""
FEET, HEIGHT = 4, 8

letters = np.array([list(row) for row in PLAN.split()])
palette = Palette([Material("stone", "#8d8a86"), Material("door", "#8a5730")])
voxels = np.full((HEIGHT, *letters.shape), palette.value("stone"), np.uint8)
voxels[FEET:-1, letters != "#"] = 0
voxels[FEET:-1, np.isin(letters, ["K", "R"])] = palette.value("door")
voxels[1:FEET, letters == "o"] = 0
region = Region(Box((0, 0, 0), (letters.shape[1], HEIGHT, letters.shape[0])), voxels, palette)


def cells(letter: str) -> list[tuple[int, int, int]]:
    return [(x, FEET, z) for z, x in np.argwhere(letters == letter).tolist()]


gates, pickups = [], []
for letter, item in (("k", "silver_key"), ("r", "red_key"), ("c", "gold")):
    pickups += [quest.Pickup(position=cell, item=item) for cell in cells(letter)]
    gates += [
        quest.Gate(lo=(x, y, z), hi=(x + 1, y + 3, z + 1), needs=item, consumes=letter == "k")
        for x, y, z in cells(letter.upper())
    ]
promised = quest.Quest(cells("S")[0], cells("G")[0], tuple(gates), tuple(pickups))

verdict = quest.check(region, promised)
print(verdict)
with Path(sys.argv[1]).open("wb") as file:
    proof.write(quest.Survey(region, promised), verdict, file)
