"""A room's guests: the markers, pickups and creatures that each need a cell to stand in."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from levelsmith.core.randomness import mix
from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.rooms.finds import creatures_of, loot_of
from levelsmith.dungeon.rooms.furnishing.seating import (
    BY_A_WALL,
    IN_THE_OPEN,
    OF_HONOUR,
    ON_THE_AXIS,
    TO_LURK,
    UPSTAIRS,
)
from levelsmith.dungeon.rooms.room import Room
from levelsmith.dungeon.settings import Settings
from levelsmith.themes.finds import Find, Loot
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.promises import Source

_WISH_OF_SOURCE: dict[Source, int] = {
    "pedestal": OF_HONOUR,
    "puzzle": IN_THE_OPEN,
    "boss": IN_THE_OPEN,
}


class Guest(NamedTuple):
    wish: int
    record: Callable[[Painter, Cell], None]
    """What to do once it has its cell."""


def guests_of(
    room: Room,
    air: Box,
    creatures: Mapping[str, Find],
    loot: Mapping[str, Loot],
    settings: Settings,
    key: int,
) -> list[Guest]:
    """In the order in which they choose their cells."""
    guests = [_GOAL] if room.is_goal else []
    guests += [_pickup(holding, BY_A_WALL) for holding in room.holds]
    guests.append(_room_marker(room, air))
    for number, holding in enumerate(loot_of(room, loot, settings.loot, mix(key, 0)), 1):
        # The first chest rewards the climb to a gallery.
        wish = UPSTAIRS if number == 1 else BY_A_WALL
        guests.append(_pickup(holding, wish, f"loot_{room.number}_{number}"))
    return guests + list(
        map(_spawn, creatures_of(room, creatures, settings.creatures, mix(key, 1)))
    )


_GOAL = Guest(OF_HONOUR, lambda painter, cell: painter.mark("goal", cell))


def _pickup(holding: Holding, usual_wish: int, name: str = "") -> Guest:
    def record(painter: Painter, cell: Cell) -> None:
        painter.pickup(holding.item, cell, holding.source, holding.count, holding.code, name)

    return Guest(_WISH_OF_SOURCE.get(holding.source, usual_wish), record)


def _room_marker(room: Room, air: Box) -> Guest:
    def record(painter: Painter, cell: Cell) -> None:
        kind, lo, hi = room.design.kind.name, list(air.lo), list(air.hi)
        painter.mark("room", cell, name=room.name, room_kind=kind, floor=room.floor, lo=lo, hi=hi)
        if room.is_start:
            painter.mark("entrance", cell)

    return Guest(ON_THE_AXIS, record)


def _spawn(creature: str) -> Guest:
    def record(painter: Painter, cell: Cell) -> None:
        painter.mark("spawn", cell, creature=creature, id="{},{},{}".format(*cell))

    return Guest(TO_LURK, record)
