"""The recipe by which rooms are built."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.randomness import mix
from levelsmith.dungeon import layers
from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.rooms.finds import creatures_of, free_loot, loot_of
from levelsmith.dungeon.rooms.furnishing import guests, placed
from levelsmith.dungeon.rooms.furnishing.catalog import Catalog, catalog_of
from levelsmith.dungeon.rooms.furnishing.recipe import furnish
from levelsmith.dungeon.rooms.interior import Interior
from levelsmith.dungeon.rooms.masonry import Masonry, masonry_of, voxels_of
from levelsmith.dungeon.rooms.room import Room
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import Theme
from levelsmith.voxel.box import FACINGS, Cell
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.promises import Source

_WISH_OF_SOURCE: dict[Source, int] = {
    "pedestal": guests.OF_HONOUR,
    "puzzle": guests.IN_THE_OPEN,
    "boss": guests.IN_THE_OPEN,
}
_LAYOUT, _FURNITURE, _LOOT, _CREATURES = range(4)


class _Contents(NamedTuple):
    loot: list[Holding]
    creatures: list[str]


def build_rooms(
    rooms: Sequence[Room], theme: Theme, settings: Settings, painter: Painter
) -> list[Interior]:
    """Record every room: its architecture, furniture, lights, pickups, creatures and markers."""
    painter.begin(layers.ARCHITECTURE, "rooms")
    key = painter.key("rooms")
    loot = free_loot(theme.definition.loot, rooms)
    masonries: dict[str, Masonry] = {}
    furnished = []
    for room in sorted(rooms, key=lambda room: _order_of_painting(room, theme)):
        kind, room_key = room.design.kind, mix(key, room.number)
        interior = Interior(room, mix(room_key, _LAYOUT))
        contents = _Contents(
            loot_of(room, loot, settings.loot, mix(room_key, _LOOT)),
            creatures_of(
                room, theme.definition.creatures, settings.creatures, mix(room_key, _CREATURES)
            ),
        )
        catalog = _catalog(theme, kind.name, settings.furniture)
        things, cells = _furnish(interior, catalog, contents, mix(room_key, _FURNITURE))
        if kind.name not in masonries:
            masonries[kind.name] = masonry_of(kind, theme, painter.palette)
        voxels = voxels_of(interior.floors[0].parts, interior.frame, masonries[kind.name])
        painter.paste(room.space.grown(1, 1, 1).lo, voxels)
        furnished.append((interior, contents, things, cells))

    painter.begin(layers.FURNITURE, "rooms")
    furnished.sort(key=lambda each: each[0].room.number)
    for interior, contents, _, cells in furnished:
        _record_guests(interior, contents, cells, painter)
    if furnished:
        _record_props(
            [each[0] for each in furnished], [each[2] for each in furnished], theme, painter
        )
    return [each[0] for each in furnished]


def _order_of_painting(room: Room, theme: Theme) -> tuple[bool, bool, int]:
    """Neighbours share a shell, which the later one paints.

    Rock or bone in a built room would look worse than a built wall in a cave, and a floor is
    looked at more than the ceiling under it.
    """
    return room.design.kind.roles.wall == theme.roles.wall, not room.design.is_deep, room.y


@functools.lru_cache(maxsize=256)
def _catalog(theme: Theme, kind: str, amount: float) -> Catalog:
    furniture = theme.kinds[kind].furniture + theme.definition.furniture
    return catalog_of(furniture, theme.props.tables, theme.definition.lamp, amount)


def _furnish(
    interior: Interior, catalog: Catalog, contents: _Contents, key: int
) -> tuple[placed.Placed, list[Cell | None]]:
    """Its props and torches, and a cell for each guest in the order of `_record_guests`."""
    room = interior.room
    wishes = [guests.OF_HONOUR] * room.is_goal
    wishes += [_WISH_OF_SOURCE.get(each.source, guests.BY_A_WALL) for each in room.holds]
    wishes.append(guests.ON_THE_AXIS)
    for number, each in enumerate(contents.loot):
        by_a_wall = guests.BY_A_WALL if number else guests.UPSTAIRS
        wishes.append(_WISH_OF_SOURCE.get(each.source, by_a_wall))
    wishes += [guests.TO_LURK] * len(contents.creatures)
    table = np.array([(wish, 0, guests.REFUSED, 0) for wish in wishes], np.int64)
    things = placed.empty_list(interior.plan.parts.size)
    for floor in reversed(interior.floors):
        is_gallery = floor is not interior.floors[0]
        furnish(floor, things, catalog, table, is_gallery, room.design.kind.torches, key)
    cells = [
        None if y == guests.REFUSED else interior.in_world(x, y, z) for _, x, y, z in table.tolist()
    ]
    return things[1 : 1 + things[0, 0]].copy(), cells


def _record_guests(
    interior: Interior, contents: _Contents, cells: list[Cell | None], painter: Painter
) -> None:
    room, remaining = interior.room, iter(cells)
    # Only a creature is ever refused a cell, and creatures come last.
    seats = (cell for cell in remaining if cell is not None)
    if room.is_goal:
        painter.mark("goal", next(seats))
    for each in room.holds:
        painter.pickup(each.item, next(seats), each.source, each.count, each.code)
    cell, (lo, hi), kind = next(seats), interior.air, room.design.kind.name
    painter.mark(
        "room", cell, name=room.name, room_kind=kind, floor=room.floor, lo=list(lo), hi=list(hi)
    )
    if room.is_start:
        painter.mark("entrance", cell)
    for number, each in enumerate(contents.loot, 1):
        name = f"loot_{room.number}_{number}"
        painter.pickup(each.item, next(seats), each.source, each.count, id=name)
    for creature, cell in zip(contents.creatures, seats, strict=False):
        painter.mark("spawn", cell, creature=creature, id="{},{},{}".format(*cell))


def _record_props(
    interiors: list[Interior], lists: list[placed.Placed], theme: Theme, painter: Painter
) -> None:
    """Turn the props and torches of all rooms into the world at once."""
    x, y, z, turns, what = np.concatenate(lists).T
    frames = np.array([each.frame for each in interiors]).repeat(list(map(len, lists)), axis=0)
    middle_x, bottom, middle_z, room_turns, width, depth = frames.T
    east, south = x - width // 2, z - depth // 2
    sine, cosine = np.array(FACINGS)[room_turns].T
    cells = np.column_stack(
        [
            middle_x + east * cosine + south * sine,
            bottom + y,
            middle_z + south * cosine - east * sine,
        ]
    )
    turns = (turns + room_turns) % 4
    is_torch = what == placed.TORCH
    painter.hang("torch", cells[is_torch], turns[is_torch])
    used, which = np.unique(what[~is_torch], return_inverse=True)
    names = list(theme.props)
    props = [theme.props[names[number]] for number in used.tolist()]
    painter.assorted(props, which, cells[~is_torch], turns[~is_torch])
