"""The hollow of each room, and the stepped basin of a pit room."""

from levelsmith.pyramid.floors.layout import Floor, Room
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import ROOM_HALF
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

_BASIN_DEPTH = 3
# Any deeper, and a basin of the lowest floor could break through the undercroft's roof.
_LOWEST_BASIN_DEPTH = 2


def basin_layers(floor: Floor, room: Room) -> list[Box]:
    """The hollow of a basin from the slab down. Each layer is a step, so it can be climbed dry."""
    depth = _BASIN_DEPTH if floor.index else _LOWEST_BASIN_DEPTH
    return [
        room.core.grown(-step, 0, -step).layers(floor.y - step, floor.y - step + 1)
        for step in range(depth)
    ]


@floor_feature("interior")
def rooms(floor: Floor, painter: Painter) -> None:
    for room in floor.rooms:
        painter.box(room.box, CARVE)
        if room.kind.sunken:
            layers = basin_layers(floor, room)
            for layer in layers:
                painter.box(layer.grown(1, 0, 1).layers(layer.lo[1] - 1, layer.hi[1]), "basalt")
            for layer in layers:
                painter.box(layer, CARVE)
        lo, hi = room.box
        on_south_lane = (room.center[0], lo[1], hi[2] - 1 - ROOM_HALF)
        painter.mark(
            "room", on_south_lane, floor=floor.index, room_kind=room.kind.name, lo=lo, hi=hi
        )


@floor_feature("fluids", when=lambda settings: settings.fluids.basins)
def basin_water(floor: Floor, painter: Painter) -> None:
    for room in floor.rooms:
        for layer in basin_layers(floor, room) if room.kind.sunken else ():
            painter.box(layer, "water")


@floor_feature("dressing")
def furnished_rooms(floor: Floor, painter: Painter) -> None:
    """Rooms of a kind that furnishes itself, as a plugin's does."""
    for room in floor.rooms:
        if room.kind.furnish:
            room.kind.furnish(room, painter)
