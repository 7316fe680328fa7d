"""A region cut into its storeys, which a designer shows and hides one by one."""

from levelsmith.quest.grounds import grounds_of
from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import storeys_in


def storey_boxes(region: Region) -> dict[str, Box]:
    """Boxes that fill the region, lowest first, by name. With no storeys, one holds it all."""
    storeys = storeys_in(region.about)
    names = [storey.name for storey in storeys]
    if not storeys or len(set(names)) < len(names):
        return {"region": region.box}
    bottom, top = region.box.lo[1], region.box.hi[1]
    # The lowest storey takes all that lies under it too.
    cuts = [min(max(storey.bottom, bottom), top) for storey in storeys[1:]]
    if (grounds := grounds_of(region)) and grounds.lo[1] > max(cuts, default=bottom):
        names, cuts = [*names, "surface"], [*cuts, grounds.lo[1]]
    layers = zip(names, [bottom, *cuts], [*cuts, top], strict=True)
    return {name: region.box.layers(low, high) for name, low, high in layers if low < high}
