"""The layers of a region that a designer shows and hides together."""

from typing import NamedTuple

from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region


class Floor(NamedTuple):
    name: str
    box: Box


def floors_of(region: Region) -> list[Floor]:
    """Slices that fill the region, lowest first. A floor runs from its slab up to the next."""
    match region.about.get("plan"):
        case {"floors": [*slabs, int(last)], "pitch": int(pitch)} if all(
            isinstance(slab, int) for slab in slabs
        ):
            cuts = sorted([*slabs, last, last + pitch])
        case _:
            return [Floor("region", region.box)]
    bottom, top = region.box.lo[1], region.box.hi[1]
    names = ["undercroft", *(f"floor_{number}" for number in range(len(cuts) - 1)), "above"]
    heights = [bottom, *(min(max(cut, bottom), top) for cut in cuts), top]
    return [
        Floor(name, region.box.layers(low, high))
        for name, low, high in zip(names, heights, heights[1:], strict=False)
        if low < high
    ]
