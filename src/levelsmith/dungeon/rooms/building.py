"""The recipe by which rooms are built."""

import contextlib
import functools
from collections.abc import Collection, Sequence

import numpy as np

from levelsmith.core.randomness import mix
from levelsmith.dungeon import layers
from levelsmith.dungeon.hand_made.halls import Hall
from levelsmith.dungeon.hand_made.interior import HandMadeInterior
from levelsmith.dungeon.hand_made.pieces import paste_pieces
from levelsmith.dungeon.hand_made.walled import Walled
from levelsmith.dungeon.rooms.finds import free_loot
from levelsmith.dungeon.rooms.furnishing.catalog import Catalog, catalog_of
from levelsmith.dungeon.rooms.furnishing.placed import TORCH
from levelsmith.dungeon.rooms.guest_list import guests_of
from levelsmith.dungeon.rooms.interior import Interior
from levelsmith.dungeon.rooms.masonry import masonry_of, voxels_of
from levelsmith.dungeon.rooms.room import Room
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import Theme
from levelsmith.voxel.box import FACINGS
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.region import Region

_LAYOUT, _GUESTS, _FURNITURE = range(3)


def build_rooms(
    rooms: Sequence[Room],
    theme: Theme,
    settings: Settings,
    painter: Painter,
    unfinished: Collection[str] = (),
) -> list[Interior]:
    """Record every room: its architecture, furniture, lights, pickups, creatures and markers.

    Plugins will draw in the rooms of the `unfinished` kinds, and so get the middle of each.
    """
    if not rooms:
        return []
    painter.begin(layers.FURNITURE, "rooms")
    rooms_key = painter.key("rooms")
    creatures, loot = theme.definition.creatures, free_loot(theme.definition.loot, rooms)
    interiors = []
    for room in rooms:
        key = mix(rooms_key, room.number)
        interior = _interior_of(room, mix(key, _LAYOUT))
        guests = guests_of(room, interior.air, creatures, loot, settings, mix(key, _GUESTS))
        catalog = _catalog(theme, room.design.kind.name, settings.furniture)
        is_spared = room.design.kind.name in unfinished and not _fills_its_middle(room)
        with interior.middle_kept_free() if is_spared else contextlib.nullcontext():
            cells = interior.furnish(catalog, [each.wish for each in guests], mix(key, _FURNITURE))
        for guest, cell in zip(guests, cells, strict=True):
            if cell is not None:
                guest.record(painter, cell)
        interiors.append(interior)
    _record_props(interiors, theme, painter)
    _record_masonry(interiors, theme, painter)
    return interiors


def _fills_its_middle(room: Room) -> bool:
    has_centrepiece = any(each.at == "centre" for each in room.design.kind.furniture)
    return has_centrepiece or room.design.plot is not None


def _interior_of(room: Room, key: int) -> Interior:
    if room.design.plot is None:
        return Interior(room, key)
    return Hall(room, key) if room.design.plot.build.stands == "hall" else Walled(room, key)


@functools.lru_cache(maxsize=256)
def _catalog(theme: Theme, kind: str, amount: float) -> Catalog:
    furniture = theme.kinds[kind].furniture + theme.definition.furniture
    return catalog_of(furniture, theme.props, theme.definition.lamp, amount)


def _record_masonry(interiors: Sequence[Interior], theme: Theme, painter: Painter) -> None:
    def order_of_painting(interior: Interior) -> tuple[bool, bool, int]:
        # Neighbours share a shell, which the later one paints. Rock in a built room looks worse
        # than a built wall in a cave, and a floor is looked at more than the ceiling under it.
        design = interior.room.design
        return design.kind.roles.wall == theme.roles.wall, not design.is_deep, interior.room.y

    painter.begin(layers.ARCHITECTURE, "rooms")
    kinds = {each.room.design.kind.name: each.room.design.kind for each in interiors}
    masonries = {name: masonry_of(kind, theme, painter.palette) for name, kind in kinds.items()}
    for interior in sorted(interiors, key=order_of_painting):
        masonry = masonries[interior.room.design.kind.name]
        voxels = voxels_of(interior.parts, interior.frame, masonry)
        painter.paste(interior.room.space.grown(1, 1, 1).lo, voxels)
        if isinstance(interior, HandMadeInterior):
            interior.paste(painter)


def _record_props(interiors: Sequence[Interior], theme: Theme, painter: Painter) -> None:
    """Turn the props and torches of all rooms into the world at once."""
    x, y, z, turns, what, stretch = np.concatenate([each.placed for each in interiors]).T
    counts = [len(each.placed) for each in interiors]
    frames = np.array([each.frame for each in interiors]).repeat(counts, axis=0)
    middle_x, bottom, middle_z, room_turns, width, depth = frames.T
    east, south = x - width // 2, z - depth // 2
    sine, cosine = np.array(FACINGS)[room_turns].T
    world_x = middle_x + east * cosine + south * sine
    world_z = middle_z + south * cosine - east * sine
    cells, turns = np.column_stack([world_x, bottom + y, world_z]), (turns + room_turns) % 4
    is_torch = what == TORCH
    painter.hang("torch", cells[is_torch], turns[is_torch])
    names, is_prop = list(theme.props), ~is_torch
    for number, piece in _pieces_of(theme):
        is_prop &= what != number
        paste_pieces(piece, cells[what == number], turns[what == number], painter)
    used, which = np.unique((stretch * len(names) + what)[is_prop], return_inverse=True)
    forms = [divmod(each, len(names)) for each in used.tolist()]
    props = [theme.props.stretched(names[number], more) for more, number in forms]
    painter.assorted(props, which, cells[is_prop], turns[is_prop])


@functools.lru_cache(maxsize=16)
def _pieces_of(theme: Theme) -> list[tuple[int, Region]]:
    """The props that are a game's blocks, by their numbers."""
    tables = enumerate(theme.props.tables.values())
    return [(number, table.piece.region) for number, table in tables if table.piece]
