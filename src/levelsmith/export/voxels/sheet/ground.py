"""The ground of a map: a colour for each column, read from the voxels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.sheet.building import Building, roofs_of, terrain_in
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.lettering import CARD
from levelsmith.export.voxels.sheet.symbols import label_of
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import Box
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops, smoothed, sunshine_on

Mask = NDArray[np.bool_]
Colors = NDArray[np.uint8]

# Each by its label in the legend.
TINTS = {
    "Passage": "#eadbb8",
    "Rubble or step": "#a8906c",
    "Open to below": "#7c7f8e",
    "Furnishing": "#8a5a3c",
    "Ladder": "#5d9b45",
    "Water": "#3f97dc",
    "Lava": "#ff6a1f",
}
# How much of its own colour a wall keeps, the terrain around the walls, and the land outside.
_WALL_STRENGTH, _TERRAIN_STRENGTH, _LAND_STRENGTH = 0.36, 0.1, 0.85
_PLAIN_WALL, _PLAIN_PASSAGE = "#352c2e", "#85755f"
_SHADOW = 0.86
# Ore shows if it lies in one of this many layers over the slab.
_ORE_LAYERS = 3
_NORTH_WEST_SUN = (-0.5, 0.7, -0.5)


class Ground(NamedTuple):
    colors: Colors
    """RGB, indexed [z, x]."""
    shown: Mask
    """The columns worth showing."""
    walls: Mask
    """The columns that are drawn as solid."""
    fineness: int = 1
    """How many of the colours lie along the side of a column."""
    beyond: str = CARD
    """The colour of what lies outside it."""


def overhead_ground(region: Region, legend: Legend) -> Ground:
    """The top of every column, shaded as if lit from the north-west."""
    tops = column_tops(region.voxels, region.palette.table(lambda each: each.kind != "air"))
    values = np.take_along_axis(region.voxels, (tops[None] - 1).clip(0), axis=0)[0]
    colors = np.array([rgb(each.color) for each in region.palette.materials])[values]
    light = 0.55 + 0.55 * sunshine_on(smoothed(tops, 1), _NORTH_WEST_SUN)
    colors = np.where(tops[..., None] > 0, colors * light[..., None], rgb(CARD))
    for label, is_fluid in _fluids(region.palette).items():
        if is_fluid[values].any():
            colors[is_fluid[values]] = rgb(TINTS[label])
            legend.add_tint(label, TINTS[label])
    return Ground(colors.clip(0, 255).astype(np.uint8), tops > 0, np.zeros(tops.shape, bool))


def storey_ground(
    region: Region, slab: int, markers: Sequence[Marker], indoors: Mask, legend: Legend
) -> Ground:
    """What a body that stands on this layer meets. Space that is not `indoors` is left blank."""
    hollow = hollow_columns(region, slab)
    wall_colors = np.array([_wall_color(each) for each in region.palette.materials], np.uint8)
    colors = wall_colors[layer(region, slab + 2)]
    colors[hollow & ~indoors] = rgb(CARD)
    hollow &= indoors
    tints = [
        ("Passage", TINTS["Passage"], hollow),
        *_room_tints(region.box, markers, hollow, legend),
        *((label, TINTS[label], where & hollow) for label, where in _obstacles(region, slab)),
        *_ore_tints(region, slab),
    ]
    paint(colors, tints, legend)
    _cast_shadows(colors, hollow)
    return Ground(colors, hollow, ~hollow)


def entrance_ground(
    region: Region, building: Building, markers: Sequence[Marker], legend: Legend
) -> Ground:
    """The ground storey of a building, with the land around it as seen from above."""
    slab, head = building.ground, building.ground + 2
    is_paved = region.palette.firm > terrain_in(region.palette)
    is_porch = is_paved[layer(region, slab)] & (roofs_of(region) > head + 1)
    indoors = building.section(head) | is_porch
    inside = storey_ground(region, slab, markers, indoors, legend)
    land = overhead_ground(region.part(region.box.layers(region.origin[1], head + 1)), Legend())
    colors = np.where(indoors[..., None], inside.colors, land.colors * _LAND_STRENGTH)
    return Ground(colors.astype(np.uint8), building.section(head), inside.walls & indoors)


def plain_ground(
    region: Region, slab: int, markers: Sequence[Marker], indoors: Mask, legend: Legend
) -> Ground:
    """Only walls, passages and rooms, in dim colours over which a small map's route stands out."""
    hollow = hollow_columns(region, slab) & indoors & (layer(region, slab) != 0)
    colors = np.where(hollow[..., None], rgb(_PLAIN_PASSAGE), rgb(_PLAIN_WALL)).astype(np.uint8)
    paint(colors, _room_tints(region.box, markers, indoors, legend), legend)
    return Ground(colors, hollow, ~hollow)


def layer(region: Region, y: int) -> NDArray[np.uint8]:
    """The voxels at a world height, or those of the region's nearest layer."""
    return np.asarray(region.voxels[min(max(y - region.origin[1], 0), len(region.voxels) - 1)])


def hollow_columns(region: Region, slab: int) -> Mask:
    """Where there is no wall for a body that stands on this layer."""
    is_heap = region.palette.table(lambda each: each.pattern == "rubble") != 0
    return np.asarray(~walled_columns(region, slab) | is_heap[layer(region, slab + 1)])


def walled_columns(region: Region, slab: int) -> Mask:
    """Where the two cells over this layer look solid, be it masonry or a heap of rubble."""
    is_wall = _walls(region.palette)
    return np.asarray(is_wall[layer(region, slab + 1)] & is_wall[layer(region, slab + 2)])


def _room_tints(
    box: Box, markers: Sequence[Marker], hollow: Mask, legend: Legend
) -> list[tuple[str, str, Mask]]:
    """The label, the colour and the columns of each kind of room."""
    kinds: dict[str, Mask] = {}
    for room in rooms_among(markers):
        kind = str(room.data.get("room_kind", "room"))
        inside = kinds.setdefault(kind, np.zeros(hollow.shape, bool))
        inside[Box(room.lo, room.hi).slices(box.lo)[1:]] = True
    return [(label_of(kind), legend.room_tint(kind), kinds[kind] & hollow) for kind in kinds]


def rooms_among(markers: Sequence[Marker]) -> list[Marker]:
    return [each for each in markers if each.kind == "room" and {"lo", "hi"} <= each.data.keys()]


def paint(colors: Colors, tints: Sequence[tuple[str, str, Mask]], legend: Legend) -> None:
    """Lay each tint over those before it. One that is wholly covered is not in the legend."""
    uppermost = np.full(colors.shape[:2], -1)
    for number, (_, color, where) in enumerate(tints):
        colors[where], uppermost[where] = rgb(color), number
    for number in np.unique(uppermost[uppermost >= 0]).tolist():
        label, color, _ = tints[number]
        legend.add_tint(label, color)


def _cast_shadows(colors: Colors, hollow: Mask) -> None:
    """Darken the floor that has a wall to its north or west, which makes the walls stand up."""
    in_shadow = np.zeros_like(hollow)
    in_shadow[1:] |= hollow[1:] & ~hollow[:-1]
    in_shadow[:, 1:] |= hollow[:, 1:] & ~hollow[:, :-1]
    colors[in_shadow] = colors[in_shadow] * _SHADOW


def _fluids(palette: Palette) -> dict[str, Mask]:
    """For each fluid's label, which voxel values are of it."""
    kinds = np.array([each.kind for each in palette.materials])
    return {"Water": kinds == "water", "Lava": kinds == "lava"}


def _obstacles(region: Region, slab: int) -> Iterator[tuple[str, Mask]]:
    """The label and the columns of all that is not plain floor, the most telling last."""
    palette, is_wall = region.palette, _walls(region.palette)
    floor, feet, head = (layer(region, slab + up) for up in range(3))
    yield "Open to below", ~is_wall[floor]
    yield "Rubble or step", is_wall[feet] | is_wall[head]
    yield "Furnishing", palette.table(lambda each: each.host and each.kind == "solid")[feet] != 0
    yield "Ladder", palette.table(lambda each: each.kind == "ladder")[feet] != 0
    for label, is_fluid in _fluids(palette).items():
        yield label, is_fluid[feet] | (is_fluid[floor] & ~is_wall[feet])


def _ore_tints(region: Region, slab: int) -> Iterator[tuple[str, str, Mask]]:
    """Veins lie in the walls, so these are the only tints that go on walls."""
    palette = region.palette
    layers = np.stack([layer(region, slab + 1 + up) for up in range(_ORE_LAYERS)])
    drops = np.array([each.drops or "" for each in palette.materials])
    for item in sorted(set(drops.tolist()) - {""}):
        yield label_of(item), item_color(palette, item), (drops == item)[layers].any(axis=0)


def _walls(palette: Palette) -> Mask:
    """Which voxel values look solid. A secret panel does, and a slab that crumbles does not."""
    return np.asarray(palette.table(lambda m: m.firm or (m.screens and not m.crumbles)) != 0)


def _wall_color(material: Material) -> NDArray[np.float64]:
    strength = _TERRAIN_STRENGTH if "terrain" in material.tags else _WALL_STRENGTH
    return np.multiply(rgb(material.color), strength) + np.multiply(rgb(CARD), 1 - strength)
