"""The ground of a map: a colour for each column, read from the voxels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, seed_key
from levelsmith.export.voxels.sheet.lettering import CARD
from levelsmith.voxel.box import Box
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops, smoothed, sunshine_on

Mask = NDArray[np.bool_]

# Each by its label in the legend.
TINTS = {
    "Passage": "#eadbb8",
    "Rubble or step": "#a8906c",
    "Open to below": "#7c7f8e",
    "Furnishing": "#8a5a3c",
    "Water": "#3f97dc",
    "Lava": "#ff6a1f",
    "Gold": "#ffc400",
}
ROOM_TINTS = {
    "hall": "#eeb27c",
    "chamber": "#a9cf9a",
    "tall_room": "#9fcfe0",
    "pit_room": "#cba6dd",
    "treasure_vault": "#f7ee8a",
}
_SPARE_ROOM_TINTS = ("#f0a3b5", "#86d6c3", "#c9d66f", "#a9aef2", "#e0907a")
# How much of its own colour a wall keeps, and the desert around the walls.
_WALL_STRENGTH, _TERRAIN_STRENGTH = 0.36, 0.1
_SHADOW = 0.86
# Gold shows if it lies in one of this many layers over the slab.
_GOLD_LAYERS = 3
_NORTH_WEST_SUN = (-0.5, 0.7, -0.5)


class Ground(NamedTuple):
    colors: NDArray[np.uint8]
    """RGB, indexed [z, x]."""
    shown: Mask
    """The columns worth showing."""
    tints: dict[str, str]
    """The legend's entries for what is on it."""
    walls: Mask
    """The columns that are drawn as solid."""


def overhead_ground(region: Region) -> Ground:
    """The top of every column, shaded as if lit from the north-west."""
    tops = column_tops(region.voxels, region.palette.table(lambda each: each.kind != "air"))
    values = np.take_along_axis(region.voxels, (tops[None] - 1).clip(0), axis=0)[0]
    colors = np.array([rgb(each.color) for each in region.palette.materials])[values]
    light = 0.55 + 0.55 * sunshine_on(smoothed(tops, 1), _NORTH_WEST_SUN)
    colors = np.where(tops[..., None] > 0, colors * light[..., None], rgb(CARD))
    tints = {}
    for label, fluid in _fluids(region.palette).items():
        if fluid[values].any():
            colors[fluid[values]], tints[label] = rgb(TINTS[label]), TINTS[label]
    return Ground(colors.clip(0, 255).astype(np.uint8), tops > 0, tints, np.zeros(tops.shape, bool))


def level_ground(region: Region, slab_y: int, markers: Sequence[Marker], indoors: Mask) -> Ground:
    """What a body that stands on this layer meets. Only `indoors` counts for the legend."""
    first, top = slab_y - region.origin[1], len(region.voxels) - 1
    slab, feet, head = (region.voxels[min(first + up, top)] for up in range(3))
    palette = region.palette
    firm = palette.table(lambda each: each.firm or (each.screens and not each.crumbles)) != 0
    golden = palette.table(lambda each: "gold" in (each.name, each.drops)) != 0
    heaped = palette.table(lambda each: each.pattern == "rubble") != 0
    prop = palette.table(lambda each: each.host and each.kind == "solid") != 0
    hollow = ~(firm[feet] & firm[head]) | heaped[feet]
    colors = np.array([_wall_color(each) for each in palette.materials], np.uint8)[head]
    tints: dict[str, str] = {}

    def tint(label: str, color: str, where: Mask) -> None:
        colors[where & hollow] = rgb(color)
        tints[label] = color

    tint("Passage", TINTS["Passage"], hollow)
    for kind, inside in _rooms(region, markers).items():
        tint(room_label(kind), room_tint(kind), inside)
    for label, where in (
        ("Open to below", ~firm[slab]),
        ("Rubble or step", firm[feet] | firm[head]),
        ("Furnishing", prop[feet]),
    ):
        tint(label, TINTS[label], where)
    for label, fluid in _fluids(palette).items():
        tint(label, TINTS[label], fluid[feet] | (fluid[slab] & ~firm[feet]))
    # Veins lie in the walls, so this is the one tint that goes on them.
    gold = golden[region.voxels[first + 1 : first + 1 + _GOLD_LAYERS]].any(axis=0)
    colors[gold] = rgb(TINTS["Gold"])
    tints["Gold"] = TINTS["Gold"]
    # A tint may be wholly covered by later ones.
    seen = colors[(hollow | gold) & indoors]
    tints = {label: each for label, each in tints.items() if (seen == rgb(each)).all(axis=1).any()}
    in_shadow = hollow & ~(np.roll(hollow, 1, 0) & np.roll(hollow, 1, 1))
    colors[in_shadow] = colors[in_shadow] * _SHADOW
    return Ground(colors, hollow & indoors, tints, ~hollow)


def room_tint(kind: str) -> str:
    spare: str = _SPARE_ROOM_TINTS[below(seed_key(kind), len(_SPARE_ROOM_TINTS))]
    return ROOM_TINTS.get(kind, spare)


def room_label(kind: str) -> str:
    return kind.replace("_", " ").capitalize()


def _fluids(palette: Palette) -> dict[str, Mask]:
    """For each fluid's label, which voxel values are of it."""
    kinds = np.array([each.kind for each in palette.materials])
    return {"Water": kinds == "water", "Lava": kinds == "lava"}


def _wall_color(material: Material) -> NDArray[np.float64]:
    strength = _TERRAIN_STRENGTH if "terrain" in material.tags else _WALL_STRENGTH
    return np.multiply(rgb(material.color), strength) + np.multiply(rgb(CARD), 1 - strength)


def _rooms(region: Region, markers: Sequence[Marker]) -> dict[str, Mask]:
    """The columns of each kind of room."""
    kinds: dict[str, Mask] = {}
    for marker in markers:
        if marker.kind == "room" and {"lo", "hi"} <= marker.data.keys():
            kind = str(marker.data.get("room_kind", "room"))
            inside = kinds.setdefault(kind, np.zeros(region.box.shape[1:], bool))
            inside[Box(marker.lo, marker.hi).slices(region.origin)[1:]] = True
    return kinds
