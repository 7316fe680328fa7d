"""Simple models for the blocks that are no cubes, so that an imported build looks like itself."""

import functools

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.blocks.describing import describe
from levelsmith.voxel.blocks.memory import Memory
from levelsmith.voxel.blocks.poses import Pose, poses_in
from levelsmith.voxel.box import Box
from levelsmith.voxel.colors import darkened
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.microvoxels import MICRO, Model
from levelsmith.voxel.microvoxels.placements import NO_PLACEMENTS, Placements

# A part is a box of microvoxels, (x0, y0, z0, x1, y1, z1), and its colour. Models face south.
Part = tuple[int, int, int, int, int, int, int]
OWN, DARK, WOOD, IRON, LEAF, LINEN, GOLD = range(1, 8)
_SHARED_COLORS = ("#6e5431", "#3f4046", "#4a7a2c", "#e9e6dc", "#e0c050")


def _tufts(color: int) -> list[Part]:
    stalks = [(3, 4, 8), (7, 7, 12), (12, 3, 7), (11, 11, 10), (4, 12, 6)]
    return [
        part
        for x, z, top in stalks
        for part in ((x, 0, z, x + 1, top, z + 1, color), (x, top - 3, z, x + 2, top, z + 2, OWN))
    ]


_FRAME: list[Part] = [(0, 0, 0, 16, 16, 16, OWN), (1, 1, 0, 15, 15, 16, 0)]
_FRAME += [(0, 1, 1, 16, 15, 15, 0), (1, 0, 1, 15, 16, 15, 0)]
_RUNGS: list[Part] = [(2, y, 1, 14, y + 2, 2, OWN) for y in (1, 5, 9, 13)]
_SLEEPERS: list[Part] = [(1, 0, z, 15, 1, z + 2, WOOD) for z in (1, 5, 9, 13)]
_PARTS: dict[str, list[Part]] = {
    "unseen": [],
    "slab": [(0, 0, 0, 16, 8, 16, OWN)],
    "stairs": [(0, 0, 0, 16, 8, 16, OWN), (0, 8, 8, 16, 16, 16, OWN)],
    "fence": [(6, 0, 6, 10, 16, 10, OWN)],
    "wall": [(4, 0, 4, 12, 16, 12, OWN)],
    "pane": [(7, 0, 7, 9, 16, 9, OWN)],
    "glass": _FRAME,
    "scaffolding": [*_FRAME, (0, 14, 0, 16, 16, 16, OWN)],
    "door": [(0, 0, 0, 16, 16, 3, OWN), (3, 3, 0, 13, 13, 3, 0), (3, 3, 1, 13, 13, 2, DARK)],
    "trapdoor": [(0, 0, 0, 16, 3, 16, OWN), (3, 0, 3, 13, 3, 13, DARK)],
    "gate": [(0, 5, 7, 16, 15, 9, OWN), (2, 8, 7, 7, 12, 9, 0), (9, 8, 7, 14, 12, 9, 0)],
    "carpet": [(0, 0, 0, 16, 1, 16, OWN)],
    "plate": [(2, 0, 2, 14, 1, 14, OWN)],
    "rail": [*_SLEEPERS, (3, 1, 0, 5, 2, 16, OWN), (11, 1, 0, 13, 2, 16, OWN)],
    "button": [(5, 0, 6, 11, 2, 10, OWN)],
    "torch": [(7, 0, 7, 9, 8, 9, WOOD), (7, 8, 7, 9, 11, 9, OWN)],
    "sign": [(7, 0, 7, 9, 8, 9, DARK), (0, 8, 7, 16, 16, 9, OWN)],
    "banner": [(7, 0, 6, 9, 16, 8, WOOD), (2, 3, 8, 14, 16, 9, OWN)],
    "ladder": [(2, 0, 0, 4, 16, 2, DARK), (12, 0, 0, 14, 16, 2, DARK), *_RUNGS],
    "vine": [(6, 0, 7, 8, 16, 9, DARK), (8, 2, 6, 11, 6, 9, OWN), (4, 9, 7, 7, 13, 10, OWN)],
    "plant": _tufts(LEAF),
    "hanging_plant": [(x, 16 - y1, z, x1, 16 - y, z1, c) for x, y, z, x1, y1, z1, c in _tufts(OWN)],
    "fire": _tufts(GOLD),
    "web": [(n, n, 7, n + 1, n + 1, 8, OWN) for n in range(16)]
    + [(n, 15 - n, 7, n + 1, 16 - n, 8, OWN) for n in range(16)]
    + [(4, 4, 7, 12, 5, 8, OWN), (4, 11, 7, 12, 12, 8, OWN), (4, 4, 7, 5, 12, 8, OWN)]
    + [(11, 4, 7, 12, 12, 8, OWN)],
    "bed": [(0, 0, 0, 16, 4, 16, WOOD), (0, 4, 0, 16, 9, 16, OWN)],
    "chest": [(1, 0, 1, 15, 14, 15, OWN), (1, 9, 1, 15, 10, 15, DARK), (7, 7, 15, 9, 11, 16, GOLD)],
    "trinket": [(5, 0, 5, 11, 6, 11, OWN), (7, 6, 7, 9, 8, 9, DARK)],
    "lantern": [(5, 0, 5, 11, 7, 11, OWN), (6, 7, 6, 10, 9, 10, IRON)],
    "post": [(7, 0, 7, 9, 16, 9, OWN)],
    "low": [(0, 0, 0, 16, 4, 16, DARK), (2, 4, 2, 14, 7, 14, OWN)],
}
# What stands on the floor above is drawn like this when it hangs on the wall behind it.
_ON_WALL: dict[str, list[Part]] = {
    "torch": [(7, 3, 0, 9, 7, 2, WOOD), (7, 6, 1, 9, 11, 3, WOOD), (7, 11, 2, 9, 14, 4, OWN)],
    "sign": [(0, 4, 0, 16, 12, 2, OWN)],
    "banner": [(1, 14, 0, 15, 16, 2, WOOD), (2, 0, 1, 14, 14, 2, OWN)],
    "button": [(5, 6, 0, 11, 10, 2, OWN)],
    "lantern": [(4, 4, 0, 12, 12, 8, OWN)],
}
_OPEN: dict[str, list[Part]] = {
    "door": [(13, 0, 0, 16, 16, 16, OWN)],
    "trapdoor": [(0, 0, 0, 16, 16, 3, OWN), (3, 3, 0, 13, 13, 3, DARK)],
    "gate": [(0, 5, 7, 2, 15, 15, OWN), (14, 5, 7, 16, 15, 15, OWN)],
}
_UPPER: dict[str, list[Part]] = {
    "bed": [*_PARTS["bed"], (1, 9, 9, 15, 11, 15, LINEN)],
    "lantern": [(5, 2, 5, 11, 9, 11, OWN), (6, 9, 6, 10, 11, 10, IRON), (7, 9, 7, 9, 16, 9, IRON)],
}
_UPSIDE_DOWN_FORMS = ("slab", "stairs", "trapdoor", "button", "torch")
# What reaches out to the south side. It is turned to each side that has one.
_ARMS: dict[str, list[Part]] = {
    "fence": [(7, 6, 10, 9, 9, 16, OWN), (7, 12, 10, 9, 15, 16, OWN)],
    "wall": [(5, 0, 12, 11, 14, 16, OWN)],
    "pane": [(7, 0, 9, 9, 16, 16, OWN), (7, 1, 9, 9, 15, 12, 0), (7, 1, 13, 9, 15, 16, 0)],
    "vine": [(x, y, 15, x + 3, 16, 16, OWN) for x, y in ((1, 2), (6, 0), (12, 5))],
}
# Stairs that rise to the south have their left in the east.
_CORNERS: dict[str, Part] = {
    "inner_left": (8, 8, 0, 16, 16, 8, OWN),
    "inner_right": (0, 8, 0, 8, 16, 8, OWN),
    "outer_left": (0, 8, 8, 8, 16, 16, 0),
    "outer_right": (8, 8, 8, 16, 16, 16, 0),
}


def models_in(memory: Memory, palette: Palette, box: Box) -> Placements:
    """The model of each block in a box, on the host that the block became."""
    if not box.meets(memory.box):
        return NO_PLACEMENTS
    # A fence at the edge of the box joins its neighbour beyond it.
    near = memory.within(box.grown(1, 1, 1))
    hosts, rows = near.values_in(palette), [NO_PLACEMENTS.rows]
    models: list[Model] = []
    for block, pose, cells in poses_in(near, lambda each: each.material.host):
        form, material, _ = describe(block)
        x, y, z = (cells - near.box.lo).T
        # The sides are named by the compass, so a model that has any is not turned again.
        turn = 0 if pose.sides else pose.turn
        columns = np.broadcast_arrays(len(models), turn, hosts[near.numbers[y, z, x]])
        rows.append(np.column_stack([cells, *columns]).astype(np.int64))
        models.append(model_of(form, material.color, pose._replace(turn=0)))
    return Placements(models, np.concatenate(rows)).within(box)


@functools.lru_cache(4096)
def model_of(form: str, color: str, pose: Pose) -> Model:
    variants = (pose.on_wall, _ON_WALL), (pose.open, _OPEN), (pose.upper, _UPPER), (True, _PARTS)
    parts = next(table[form] for applies, table in variants if applies and form in table)
    if form == "vine" and pose.sides:
        parts = []
    if form == "stairs" and pose.corner in _CORNERS:
        parts = [*parts, _CORNERS[pose.corner]]
    cells = _carved(parts)
    for side in pose.sides:
        cells = np.maximum(cells, np.rot90(_carved(_ARMS.get(form, [])), side, axes=(1, 2)))
    if pose.upper and form in _UPSIDE_DOWN_FORMS:
        cells = cells[::-1].copy()
    words = [name for name in ("upper", "open", "on_wall") if getattr(pose, name)]
    words += [*map(str, pose.sides), pose.corner if pose.corner in _CORNERS else ""]
    name = "_".join(filter(None, ["block", form, *words, color.removeprefix("#")]))
    return Model(name, cells, (color, darkened(color, 0.72), *_SHARED_COLORS))


def _carved(parts: list[Part]) -> NDArray[np.uint8]:
    cells = np.zeros((MICRO, MICRO, MICRO), np.uint8)
    for x0, y0, z0, x1, y1, z1, color in parts:
        cells[y0:y1, z0:z1, x0:x1] = color
    return cells
