"""Maps of storeys, as outlines that a page only has to fill. Points are (x, z), in cells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest import LevelWorld
from levelsmith.voxel.storeys import Storey

Point = tuple[float, float]

CORRIDOR_COLOR, ROOM_COLOR = "#b39d78", "#eadfc4"


class Area(NamedTuple):
    """All that is drawn on a map in one colour."""

    name: str
    """What the legend calls it. One with no name is left out of the legend."""
    color: str
    path: str
    """Its outlines, as the data of an SVG path."""


@dataclass(frozen=True)
class StoreyMap:
    storey: Storey
    lo: Point
    hi: Point
    areas: list[Area]
    """Each is drawn over those before it."""

    def as_json(self) -> dict[str, object]:
        areas = [area._asdict() for area in self.areas]
        return {"storey": vars(self.storey), "lo": self.lo, "hi": self.hi, "areas": areas}


def map_from_voxels(world: LevelWorld, storey: Storey) -> StoreyMap:
    """Where there is room to stand on the storey's slab, and the boxes of its rooms."""
    box = world.bounds.layers(storey.slab, storey.slab + 2)
    is_solid = world.palette.table(lambda material: material.kind == "solid").astype(bool)
    slab, above_slab = is_solid[world.region(*box).voxels]
    (west, _, north), (east, _, south) = box
    ground = (
        ((west + first, north + row), (west + last + 1, north + row + 1))
        for row, first, last in runs_in_rows(slab & ~above_slab)
    )
    rooms = (
        ((place.lo[0], place.lo[2]), (place.hi[0], place.hi[2]))
        for place in world.places
        if place.kind == "room" and place.data.get("floor") == storey.floor and "lo" in place.data
    )
    areas = [
        Area("", CORRIDOR_COLOR, rectangles(ground)),
        Area("Room", ROOM_COLOR, rectangles(rooms)),
    ]
    return StoreyMap(storey, (west, north), (east, south), areas)


def runs_in_rows(mask: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, the first column and the last column of each unbroken run of true cells."""
    changes = np.diff(mask.astype(np.int8), axis=1, prepend=0, append=0)
    rows, firsts = np.nonzero(changes > 0)
    _, ends = np.nonzero(changes < 0)
    return zip(rows.tolist(), firsts.tolist(), (ends - 1).tolist(), strict=True)


def rectangles(corners: Iterable[tuple[Point, Point]]) -> str:
    """A path round each rectangle, given by its north-west and south-east corners."""
    return "".join(
        f"M{west} {north}H{east}V{south}H{west}Z" for (west, north), (east, south) in corners
    )


def polygons(outlines: Iterable[Iterable[Point]]) -> str:
    return "".join("M" + "L".join(f"{x} {z}" for x, z in points) + "Z" for points in outlines)
