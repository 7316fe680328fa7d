"""The recipe by which rooms are built."""

from collections.abc import Sequence

from levelsmith.dungeon import layers
from levelsmith.dungeon.rooms.room import Room
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import Theme
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter


def build_rooms(rooms: Sequence[Room], theme: Theme, settings: Settings, painter: Painter) -> None:
    """Record every room, with its pickups and markers."""
    painter.begin(layers.SHELL, "rooms")
    for room in rooms:
        painter.box(room.space.grown(1, 1, 1), theme.roles.wall)
    painter.begin(layers.ARCHITECTURE, "rooms")
    for room in rooms:
        air = room.space.layers(room.y, room.space.hi[1])
        painter.box(air.layer(room.y - 1), theme.roles.floor)
        painter.box(air, "air")
        _mark(room, air, painter)


def _mark(room: Room, air: Box, painter: Painter) -> None:
    (x0, y, z0), (x1, _, z1) = air
    middle = (x0 + x1) // 2, y, (z0 + z1) // 2
    kind = room.design.kind.name
    painter.mark(
        "room", middle, name=room.name, room_kind=kind, floor=room.floor, lo=air.lo, hi=air.hi
    )
    if room.is_start:
        painter.mark("entrance", middle)
    if room.is_goal:
        painter.mark("goal", middle)
    cells = air.grown(-1, 0, -1).layer(y).cells()
    for held, cell in zip(room.holds, cells, strict=False):
        painter.pickup(held.item, cell, held.source, held.count, held.code)
