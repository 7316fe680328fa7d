"""Builds that the tests make themselves, as [y, z, x] arrays of block names, and themes of them."""

import numpy as np

from levelsmith.themes import load_theme
from tests.voxel.files import writers

AIR, BRICK, PLANKS, WATER = (
    f"minecraft:{name}" for name in ("air", "stone_bricks", "oak_planks", "water[level=0]")
)
LADDER = "minecraft:ladder[facing=south,waterlogged=false]"


def box(width, height, depth, floor=1):
    """Closed on every side. `floor` is how many layers thick its floor is."""
    blocks = np.full((height, depth, width), BRICK, object)
    blocks[floor:-1, 1:-1, 1:-1] = AIR
    return blocks


def passage_room():
    """Of even sides, with a door one cell wide to the north and an arch off centre to the east."""
    blocks = box(10, 6, 8)
    blocks[1:3, 0, 2] = blocks[1:4, 3:6, -1] = AIR
    return blocks


def tower():
    """Five tiers high on a thick floor. Ladders lead to a doorway that lies eight cells up."""
    blocks = box(7, 38, 9, floor=9)
    blocks[9:11, -1, 1] = blocks[9:12, 4:6, 0] = blocks[17:19, 2, -1] = AIR
    blocks[16, 1:4, 1:-1] = PLANKS
    blocks[9:17, 1, 3] = LADDER
    return blocks


def open_top():
    blocks = box(13, 5, 6)[:-1]
    blocks[1:, 0, 1:3] = blocks[1:, 0, 5] = blocks[1:, 0, 10] = blocks[1:, 2, 0] = AIR
    return blocks


def cottage():
    """A gabled house with its door to the east, on two layers of lawn, with a leaking trough."""
    blocks = np.full((11, 10, 13), AIR, object)
    blocks[:2] = "minecraft:dirt"
    blocks[1:7, 1:8, 2:10] = box(8, 6, 7)
    for layer in range(4):
        blocks[7 + layer, 1 + layer : 8 - layer, 1:11] = PLANKS
    blocks[2:4, 3, 9] = AIR
    blocks[2, 9, 4:7] = WATER
    return blocks


def schem(blocks):
    return writers.gzipped(writers.nbt(writers.schem_tags(blocks), "Schematic"))


def vox(is_solid):
    """Of a [y, z, x] array of colour numbers."""
    height, depth, width = is_solid.shape
    voxels = [(x, depth - 1 - z, y, is_solid[y, z, x]) for y, z, x in np.argwhere(is_solid)]
    return writers.vox(writers.model((width, depth, height), voxels))


def theme_with(folder, text, **files):
    """`chapel_schem=...` writes chapel.schem. An array is written as a .schem."""
    for name, content in files.items():
        path = folder / ".".join(name.rsplit("_", 1))
        path.write_bytes(schem(content) if isinstance(content, np.ndarray) else content)
    (folder / "theme.toml").write_text(f'extends = "crypt"\n{text}', encoding="utf-8")
    return load_theme(folder)


def theme_of_all(folder, weight=6):
    """Each of the builds as a common kind, and once more as the start and the goal."""
    files = {f"{make.__name__}_schem": make() for make in (passage_room, tower, open_top, cottage)}
    files["closed_schem"] = box(9, 6, 12)
    names = [name.removesuffix("_schem") for name in files]
    text = "".join(f'[kinds.{name}]\nfile = "{name}.schem"\nweight = {weight}\n' for name in names)
    listed = [f"{name}.schem" for name in names]
    text += f"[kinds.ends]\nfile = {listed}\nstart = true\ngoal = true\nweight = {weight}\n"
    text += 'shapes = ["cave", "round", "cross", "rectangle"]\nceilings = ["vaulted", "flat"]\n'
    return theme_with(folder, text, **files)
